"""The step from format 2 to format 3: a file for each topic, in the order in which they run."""

from bot.upgrades.format3 import (
    contracts,
    earnings,
    events,
    founded,
    ledger_kinds,
    payouts,
    sightings,
    stories,
    veterans,
    waits,
)
from bot.upgrades.saved import Change

CHANGES: tuple[Change, ...] = (
    events.CHANGE,
    founded.CHANGE,
    earnings.CHANGE,
    ledger_kinds.CHANGE,
    sightings.CHANGE,
    contracts.CHANGE,
    waits.CHANGE,
    stories.CHANGE,
    *payouts.CHANGES,
    veterans.CHANGE,
    # A new topic goes here.
)

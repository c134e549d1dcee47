"""The step from format 2 to format 3: a file for each topic, in the order in which they run."""

from bot.upgrades.format3 import (
    contracts,
    earnings,
    events,
    founded,
    incidents,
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
    incidents.CHANGE,  # after the stories, which read the edits in their old form
    *payouts.CHANGES,
    veterans.CHANGE,
    # A new topic goes here.
)

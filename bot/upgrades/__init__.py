"""The numbered steps that bring what an earlier release stored up to today's format.

Opening a guild file, restoring an export and uploading house rules all run them. They work on plain JSON and import
nothing else of the bot, so a step means the same however today's code changes. No other code knows an old format.
"""

import json
from functools import partial

from bot.upgrades import format3
from bot.upgrades.saved import Change, Json, Saved

STEPS: dict[int, tuple[Change, ...]] = {
    2: (),  # only added tables, and fields with defaults
    3: format3.CHANGES,
}
"""By the format that each step leads to."""

FORMAT = max(STEPS)


class Upgrade:
    """All the changes from one format to today's, for one ruleset. Each method changes its argument in place."""

    def __init__(self, ruleset: str, stored_format: int) -> None:
        due = (change for number, step in STEPS.items() if number > stored_format for change in step)
        self._changes = [change for change in due if change.ruleset in (None, ruleset)]

    def records(self, saved: Saved) -> None:
        """Upgrade a campaign's records. This comes before its entries and ledger lines."""
        for change in self._changes:
            if change.house_rules:
                saved.change("house_rules", partial(_change_patch, change))
            if change.records:
                change.records(saved)

    def entry(self, entry: Json, saved: Saved) -> None:
        for change in self._changes:
            if change.entry:
                change.entry(entry, saved)

    def ledger_line(self, line: Json, saved: Saved) -> None:
        for change in self._changes:
            if change.ledger_line:
                change.ledger_line(line, saved)

    def house_rules(self, tables: Json) -> None:
        """Upgrade an uploaded file of house rules."""
        for change in self._changes:
            if change.house_rules:
                change.house_rules(tables)


def _change_patch(change: Change, record: Json) -> None:
    assert change.house_rules
    patch = json.loads(stored := record.get("changes", "{}"))
    change.house_rules(patch)
    if patch != json.loads(stored):
        record["changes"] = json.dumps(patch)

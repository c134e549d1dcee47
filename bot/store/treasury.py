"""A treasury's past, for its chart. What is read does not grow with the ledger."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.actions.treasury_chart import Change
from bot.store.ledger import END
from bot.store.schema import Database

_COLUMNS = "l.entry, l.line, l.minute, l.amount, l.balance, l.note, l.kind, j.action"
_LINES = "ledger l LEFT JOIN journal j ON j.campaign = l.campaign AND j.id = l.entry"
_OWN = "l.campaign = :campaign AND l.company = :company"
_STANDING = f"{_OWN} AND j.undone_by IS NULL AND j.action IS NOT :undo"
_REVERSAL = re.compile(r"Undo of #(\d+): ")


@dataclass(frozen=True)
class Books:
    """One company's ledger, without the entries that were undone and those that undid them."""

    db: Database
    campaign: int
    company: int
    undo: str  # the action's name

    async def _rows(self, query: str, **more: object) -> list[Any]:
        values = {"campaign": self.campaign, "company": self.company, "undo": self.undo}
        return list(await self.db.execute_fetchall(query, values | more))

    async def latest(self, most: int) -> tuple[list[Change], bool]:
        """Read the latest lines, oldest first, and say whether there are earlier ones."""
        query = f"SELECT {_COLUMNS} FROM {_LINES} WHERE {_STANDING} ORDER BY l.entry DESC, l.line DESC LIMIT :most"
        rows = await self._rows(query, most=most + 1)
        return _changes(rows[:most]), len(rows) > most

    async def outline(self, most: int) -> list[Change]:
        """The first line, and others at even steps from there to the last."""
        first = await self._rows(f"SELECT {_COLUMNS} FROM {_LINES} WHERE {_STANDING} ORDER BY l.entry, l.line LIMIT 1")
        last = await self._before([END])
        if not first:
            return []
        ends = await self._before([(entry, END[0]) for entry in _steps(first[0][0], last[0][0], most)])
        # One long advance is one entry, so where entries are few their lines are sampled too.
        each = most // len(ends)
        within = [(entry, step) for entry, line, *_ in ends for step in _steps(0, line, each)] if each > 1 else []
        return _changes({*first, *ends, *await self._before(within)})

    async def _before(self, places: Sequence[tuple[int, int]]) -> list[Any]:
        """The last line at or before each entry and position."""
        return await self._rows(
            f"""
            SELECT DISTINCT {_COLUMNS} FROM json_each(:places) place CROSS JOIN {_LINES}
            WHERE {_OWN} AND (l.entry, l.line) = (
              SELECT l.entry, l.line FROM {_LINES}
              WHERE {_STANDING}
                AND (l.entry, l.line) <= (json_extract(place.value, '$[0]'), json_extract(place.value, '$[1]'))
              ORDER BY l.entry DESC, l.line DESC LIMIT 1
            )
            """,
            places=json.dumps(places),
        )


def _steps(first: int, last: int, count: int) -> list[int]:
    return [first + (last - first) * step // count for step in range(1, count + 1)]


def _changes(rows: Iterable[Any]) -> list[Change]:
    """Sort lines, and drop the undone ones whose entries an export left out. Only their notes tell of the undo."""
    changes, void = sorted(map(Change._make, rows)), set()
    for change in changes:
        if change.action is None and (reversal := _REVERSAL.match(change.note)):
            void |= {str(change.entry), reversal[1]}
    return [change for change in changes if str(change.entry) not in void]

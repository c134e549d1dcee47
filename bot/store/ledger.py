"""The ledger. Lines are only ever added, and each company's lines add up to its treasury."""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from bot.rules.records import LedgerLine
from bot.store.batch import Write
from bot.store.schema import Database
from bot.store.threads import in_thread

_COLUMNS = "entry, line, company, amount, balance, note, minute, kind"
END = (2**62, 0)


class Booked(NamedTuple):
    entry: int
    position: int  # within the entry
    line: LedgerLine


def _booked(row: Any) -> Booked:
    entry, position, company, amount, balance, note, minute, kind = row
    return Booked(
        entry,
        position,
        LedgerLine(company=company, amount=amount, balance=balance, note=note, minute=minute, kind=kind),
    )


def booking(campaign: int, entry: int, lines: Sequence[LedgerLine]) -> Write:
    rows = [
        (campaign, entry, position, line.company, line.amount, line.balance, line.note, line.minute, line.kind)
        for position, line in enumerate(lines)
    ]
    return f"INSERT INTO ledger (campaign, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows


async def latest(db: Database, campaign: int, company: int, limit: int, before: tuple[int, int] = END) -> list[Booked]:
    """Read a company's lines before an entry and position, newest first."""
    rows = await db.execute_fetchall(
        f"SELECT {_COLUMNS} FROM ledger WHERE campaign = ? AND company = ? AND (entry, line) < (?, ?) "
        "ORDER BY entry DESC, line DESC LIMIT ?",
        (campaign, company, *before, limit),
    )
    return list(map(_booked, rows))


async def of_entry(db: Database, campaign: int, entry: int, companies: Collection[int]) -> list[LedgerLine]:
    rows = await db.execute_fetchall(
        f"SELECT {_COLUMNS} FROM ledger WHERE campaign = ? AND company IN (SELECT value FROM json_each(?)) "
        "AND entry = ? ORDER BY line",
        (campaign, json.dumps(list(companies)), entry),
    )
    return await in_thread(lambda: [_booked(row).line for row in rows])

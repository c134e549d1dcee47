"""Reading a whole campaign from a guild's file, and writing one into it, a piece at a time."""

from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from itertools import islice
from typing import Any, TypeVar

from bot.formats.rows import Filed, JournalRow, LedgerRow
from bot.rules.journal import Row
from bot.store import batch, events, journal, previews, records
from bot.store.schema import Database
from bot.store.threads import in_thread

T = TypeVar("T")

PIECE = 250  # rows


async def _pieces(db: Database, make: Callable[[Any], T], query: str, campaign: int) -> AsyncIterator[list[T]]:
    async with db.execute(query, (campaign,)) as cursor:
        while piece := list(map(make, await cursor.fetchmany(PIECE))):
            yield piece


def record_rows(db: Database, campaign: int) -> AsyncIterator[list[Row]]:
    return _pieces(db, Row._make, "SELECT kind, id, body FROM records WHERE campaign = ? ORDER BY kind, id", campaign)


def ledger_rows(db: Database, campaign: int) -> AsyncIterator[list[LedgerRow]]:
    """Read the ledger company by company, oldest line first."""
    query = f"SELECT {', '.join(LedgerRow._fields)} FROM ledger WHERE campaign = ? ORDER BY company, entry, line"
    return _pieces(db, LedgerRow._make, query, campaign)


async def journal_rows(db: Database, campaign: int, before: int) -> list[JournalRow]:
    """Read the piece of the journal that comes just before an entry, newest first and without previews."""
    rows = await db.execute_fetchall(
        f"SELECT {', '.join(JournalRow._fields)} FROM journal "
        f"WHERE campaign = ? AND id < ? AND {previews.NOT_ONE} ORDER BY id DESC LIMIT ?",
        (campaign, before, PIECE),
    )
    return list(map(JournalRow._make, rows))


async def journal_length(db: Database, campaign: int) -> int:
    query = f"SELECT count(*) FROM journal WHERE campaign = ? AND {previews.NOT_ONE}"
    [(length,)] = await db.execute_fetchall(query, (campaign,))
    return int(length)


async def restore(db: Database, campaign: int, contents: Iterable[Row | LedgerRow | Filed]) -> None:
    """Write a campaign into an empty one. The contents are drawn in a thread, as they are read from a file."""
    remaining = iter(contents)
    while piece := await in_thread(lambda: list(islice(remaining, PIECE))):
        await records.write(db, campaign, [item for item in piece if isinstance(item, Row)])
        await batch.each(
            db,
            f"INSERT INTO ledger (campaign, {', '.join(LedgerRow._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [(campaign, *item) for item in piece if isinstance(item, LedgerRow)],
        )
        await _file(db, campaign, [item for item in piece if isinstance(item, Filed)])


async def _file(db: Database, campaign: int, entries: Sequence[Filed]) -> None:
    await batch.each(
        db,
        f"INSERT INTO journal (campaign, audience, title, {', '.join(JournalRow._fields)}) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(campaign, entry.audience, entry.title, *entry.row) for entry in entries],
    )
    await batch.each(
        db,
        journal.ADD_PASSAGE,
        [(campaign, entry.row.id, *passage) for entry in entries for passage in entry.passages],
    )
    await batch.run(db, (write for entry in entries for write in events.writes(campaign, entry.row.id, entry.events)))

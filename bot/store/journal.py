"""The journal: every action's report, the log over them, and what undo needs."""

import json
from collections.abc import Collection, Iterator
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple

from bot.rules import limits
from bot.rules.journal import Entry, Row, Undoable, sequel_mark
from bot.rules.records import Company
from bot.rules.report import Reader, Report
from bot.store import events, ledger, outbox, previews, records
from bot.store.batch import Write
from bot.store.schema import Database
from bot.store.threads import in_thread

ADD_PASSAGE = "INSERT INTO passages VALUES (?, ?, ?, ?, ?)"

_DROP_OLD_UNDO = """
DELETE FROM undo WHERE campaign = ?1 AND entry < min(
    (SELECT entry FROM undo WHERE campaign = ?1 ORDER BY entry DESC LIMIT 1 OFFSET ?2 - 1),
    (SELECT entry FROM undo u CROSS JOIN journal j ON j.campaign = ?1 AND j.id = entry
     WHERE u.campaign = ?1 AND at >= ?3 ORDER BY entry LIMIT 1)
)
"""
_LONG_REPORT = 50_000  # characters


class Stored(NamedTuple):
    report: Report
    undone_by: int | None


class Listing(NamedTuple):
    """An entry as the log lists it for one reader."""

    id: int
    title: str
    undone_by: int | None
    gists: list[str]
    quiet: bool = False  # a tick with no news of anyone


def writes(entry: Entry) -> Iterator[Write]:
    """Yield all the writes that store an entry."""
    key, told = (entry.campaign.id, entry.id), entry.report
    yield from records.writes(entry.campaign.id, entry.rows)
    heading = entry.action, entry.actor, entry.at.isoformat(), told.audience, told.title, entry.button
    yield "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, ?)", [(*key, *heading, entry.report_json)]
    yield ADD_PASSAGE, [(*key, *passage) for passage in entry.passages]
    yield ledger.booking(*key, entry.ledger)
    yield from events.writes(*key, told.events)
    if not told.logged:
        yield previews.noting(*key, entry.at)
    if entry.scope:
        yield "INSERT INTO undo VALUES (?, ?, ?, ?)", [(*key, json.dumps(entry.scope), entry.previous)]
        since = entry.at - timedelta(days=limits.UNDO_DAYS)
        yield _DROP_OLD_UNDO, [(entry.campaign.id, limits.UNDO_DEPTH, since.isoformat())]


async def read(db: Database, campaign: int, entry: int) -> Stored | None:
    rows = await db.execute_fetchall(
        "SELECT report, undone_by FROM journal WHERE campaign = ? AND id = ?", (campaign, entry)
    )
    for text, undone_by in rows:
        is_short = len(text) < _LONG_REPORT
        return Stored(Report.model_validate_json(text) if is_short else await in_thread(_long_report, text), undone_by)
    return None


@lru_cache(maxsize=1)  # someone who opens one turns its pages next
def _long_report(text: str) -> Report:
    return Report.model_validate_json(text)


async def spent_by(db: Database, campaign: int, button: str) -> int | None:
    """The entry that a once-only button made, if it still stands."""
    rows = await db.execute_fetchall(
        "SELECT id FROM journal WHERE campaign = ? AND button = ? AND undone_by IS NULL", (campaign, button)
    )
    return next((entry for (entry,) in rows), None)


async def log(
    db: Database, campaign: int, reader: Reader, words: str, before: int, limit: int, company: Company | None = None
) -> list[Listing]:
    """The newest entries before a number that hold these words in what the reader may see.

    An entry is a company's by its events, or by its title if it has none.
    """
    rows = await db.execute_fetchall(
        """
        WITH heard(audience) AS (SELECT value FROM json_each(:audiences)),
        found AS (
            SELECT DISTINCT entry FROM passages p
            WHERE campaign = :campaign AND entry < :before AND (:gm OR audience IN heard) AND instr(words, :words)
              AND (:gm OR (SELECT audience FROM journal WHERE campaign = :campaign AND id = p.entry) IN heard)
              AND (:company IS NULL OR coalesce(
                (SELECT max(company IS :company AND (:gm OR audience IN heard)) FROM events
                 WHERE campaign = :campaign AND entry = p.entry),
                (SELECT instr(title, :name) FROM journal WHERE campaign = :campaign AND id = p.entry)
              ))
            ORDER BY entry DESC LIMIT :limit
        )
        SELECT j.id, title, undone_by, gist, actor = 0 AND undone_by IS NULL
          AND NOT EXISTS (
            SELECT 1 FROM events WHERE campaign = :campaign AND entry = j.id AND weight NOT IN ('milestone', 'routine')
          )
        FROM found
        CROSS JOIN journal j ON j.campaign = :campaign AND j.id = found.entry
        CROSS JOIN passages p ON p.campaign = :campaign AND p.entry = found.entry
        WHERE :gm OR p.audience IN heard
        ORDER BY j.id DESC, p.audience != j.audience
        """,
        {
            "campaign": campaign,
            "gm": reader.gm,
            "audiences": json.dumps(list(reader.audiences)),
            "words": words,
            "before": before,
            "limit": limit,
            "company": company and company.id,
            "name": company and company.name,
        },
    )
    listings: dict[int, Listing] = {}
    for entry, title, undone_by, gist, quiet in rows:
        listings.setdefault(entry, Listing(entry, title, undone_by, [], bool(quiet))).gists.append(gist)
    return list(listings.values())


async def undone(db: Database, campaign: int, entries: Collection[int]) -> set[int]:
    rows = await db.execute_fetchall(
        "SELECT id FROM journal WHERE campaign = ? AND id IN (SELECT value FROM json_each(?)) AND undone_by",
        (campaign, json.dumps(list(entries))),
    )
    return {entry for (entry,) in rows}


async def undoable(db: Database, campaign: int) -> list[Undoable]:
    rows = await db.execute_fetchall(
        """
        SELECT entry, title, audience, scope FROM undo
        CROSS JOIN journal j ON j.campaign = undo.campaign AND id = entry
        WHERE undo.campaign = ? ORDER BY entry
        """,
        (campaign,),
    )
    return [Undoable(entry, title, audience, frozenset(json.loads(scope))) for entry, title, audience, scope in rows]


async def previous(db: Database, campaign: int, entry: int) -> list[Row]:
    rows = await db.execute_fetchall("SELECT previous FROM undo WHERE campaign = ? AND entry = ?", (campaign, entry))
    return await in_thread(lambda: [Row(*row) for (stored,) in rows for row in json.loads(stored)])


async def mark_undone(db: Database, campaign: int, entry: int, by: int) -> None:
    await db.execute("UPDATE journal SET undone_by = ? WHERE campaign = ? AND id = ?", (by, campaign, entry))
    await db.execute("DELETE FROM undo WHERE campaign = ? AND entry = ?", (campaign, entry))
    await events.remove(db, campaign, entry)
    await outbox.remove(db, campaign, entry)
    while sequel := await spent_by(db, campaign, sequel_mark(entry)):
        await mark_undone(db, campaign, sequel, by)

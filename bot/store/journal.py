"""The journal: every action's report, the log over them, and what undo needs."""

import asyncio
import json
from collections.abc import Iterator
from typing import NamedTuple

from bot.rules import limits
from bot.rules.journal import Entry, Row, Undoable
from bot.rules.report import Reader, Report
from bot.store import ledger, outbox, records
from bot.store.batch import Write
from bot.store.schema import Database

ADD_PASSAGE = "INSERT INTO passages VALUES (?, ?, ?, ?, ?)"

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


def writes(entry: Entry) -> Iterator[Write]:
    """All that an action stores."""
    key, told = (entry.campaign.id, entry.id), entry.report
    yield from records.writes(entry.campaign.id, entry.rows)
    heading = entry.action, entry.actor, entry.at.isoformat(), told.audience, told.title, entry.button
    yield "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, ?)", [(*key, *heading, entry.report_json)]
    yield ADD_PASSAGE, [(*key, *passage) for passage in entry.passages]
    yield ledger.booking(*key, entry.ledger)
    if entry.scope:
        yield "INSERT INTO undo VALUES (?, ?, ?, ?)", [(*key, json.dumps(entry.scope), entry.previous)]
        yield "DELETE FROM undo WHERE campaign = ? AND entry <= ? - ?", [(*key, limits.UNDO_DEPTH)]


async def read(db: Database, campaign: int, entry: int) -> Stored | None:
    rows = await db.execute_fetchall(
        "SELECT report, undone_by FROM journal WHERE campaign = ? AND id = ?", (campaign, entry)
    )
    for text, undone_by in rows:
        parse = Report.model_validate_json
        return Stored(parse(text) if len(text) < _LONG_REPORT else await asyncio.to_thread(parse, text), undone_by)
    return None


async def spent_by(db: Database, campaign: int, button: str) -> int | None:
    """The entry that a once-only button made, if it still stands."""
    rows = await db.execute_fetchall(
        "SELECT id FROM journal WHERE campaign = ? AND button = ? AND undone_by IS NULL", (campaign, button)
    )
    return next((entry for (entry,) in rows), None)


async def log(db: Database, campaign: int, reader: Reader, words: str, before: int, limit: int) -> list[Listing]:
    """The newest entries before a number that hold these words in what the reader may see."""
    rows = await db.execute_fetchall(
        """
        WITH heard(audience) AS (SELECT value FROM json_each(:audiences)),
        found AS (
            SELECT DISTINCT entry FROM passages p
            WHERE campaign = :campaign AND entry < :before AND (:gm OR audience IN heard) AND instr(words, :words)
              AND (:gm OR (SELECT audience FROM journal WHERE campaign = :campaign AND id = p.entry) IN heard)
            ORDER BY entry DESC LIMIT :limit
        )
        SELECT j.id, title, undone_by, gist FROM found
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
        },
    )
    listings: dict[int, Listing] = {}
    for entry, title, undone_by, gist in rows:
        listings.setdefault(entry, Listing(entry, title, undone_by, [])).gists.append(gist)
    return list(listings.values())


async def undoable(db: Database, campaign: int) -> list[Undoable]:
    rows = await db.execute_fetchall(
        """
        SELECT entry, title, audience, scope FROM undo
        CROSS JOIN journal j ON j.campaign = undo.campaign AND id = entry
        WHERE undo.campaign = :campaign AND entry > (SELECT max(id) FROM journal WHERE campaign = :campaign) - :depth
        ORDER BY entry
        """,
        {"campaign": campaign, "depth": limits.UNDO_DEPTH},
    )
    return [Undoable(entry, title, audience, frozenset(json.loads(scope))) for entry, title, audience, scope in rows]


async def previous(db: Database, campaign: int, entry: int) -> list[Row]:
    [(rows,)] = await db.execute_fetchall(
        "SELECT previous FROM undo WHERE campaign = ? AND entry = ?", (campaign, entry)
    )
    return [Row(*row) for row in json.loads(rows)]


async def mark_undone(db: Database, campaign: int, entry: int, by: int) -> None:
    await db.execute("UPDATE journal SET undone_by = ? WHERE campaign = ? AND id = ?", (by, campaign, entry))
    await db.execute("DELETE FROM undo WHERE campaign = ? AND entry = ?", (campaign, entry))
    await outbox.remove(db, campaign, entry)

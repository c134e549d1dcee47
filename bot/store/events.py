"""Events, indexed for a briefing, a merc's history and the chronicle. Each entry's report holds its own too."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from bot.rules.events import Event, Recall
from bot.rules.report import Reader
from bot.store.batch import Write
from bot.store.schema import Database

COLUMNS = "kind, weight, minute, company, audience, text"
SEEN = "(:gm OR audience IN (SELECT value FROM json_each(:audiences)))"


def event_of(row: Any) -> Event:
    kind, weight, minute, company, audience, text = row
    return Event(kind=kind, weight=weight, minute=minute, company=company, audience=audience, text=text)


def parameters(campaign: int, reader: Reader, **more: object) -> dict[str, object]:
    return {"campaign": campaign, "gm": reader.gm, "audiences": json.dumps(list(reader.audiences)), **more}


def writes(campaign: int, entry: int, events: Sequence[Event]) -> Iterator[Write]:
    rows = [
        (campaign, entry, position, e.kind, e.weight, e.minute, e.company, e.audience, e.text)
        for position, e in enumerate(events)
    ]
    yield "INSERT OR REPLACE INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows
    mentions = [(campaign, merc, entry, position) for position, e in enumerate(events) for merc in e.mercs]
    yield "INSERT OR IGNORE INTO mentions VALUES (?, ?, ?, ?)", mentions


async def remove(db: Database, campaign: int, entry: int) -> None:
    await db.execute("DELETE FROM events WHERE campaign = ? AND entry = ?", (campaign, entry))


async def recall(db: Database, campaign: int, reader: Reader, wanted: Recall) -> list[Event]:
    """Read a merc's latest events, newest first, and one more than is wanted if there are more."""
    query = f"""
    SELECT {COLUMNS} FROM mentions m CROSS JOIN events USING (campaign, entry, position)
    WHERE m.campaign = :campaign AND merc = :merc AND {SEEN}
    ORDER BY m.entry DESC, m.position DESC LIMIT :most OFFSET :skip
    """
    rows = await db.execute_fetchall(
        query, parameters(campaign, reader, merc=wanted.merc, most=wanted.most + 1, skip=wanted.skip)
    )
    return list(map(event_of, rows))

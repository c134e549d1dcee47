"""Events, indexed for a briefing, a merc's history and the chronicle. Each entry's report holds its own too."""

import json
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from typing import Any

from bot.rules.events import Event, Recall, Weight
from bot.rules.report import Reader
from bot.store.batch import Write
from bot.store.schema import Database

LOOKS_BACK = 500  # entries, for a briefing: its cost must not grow with the journal
PIECE = 500

_COLUMNS = "kind, weight, minute, company, audience, text"
_SEEN = "(:gm OR audience IN (SELECT value FROM json_each(:audiences)))"


def _event(row: Any) -> Event:
    kind, weight, minute, company, audience, text = row
    return Event(kind=kind, weight=weight, minute=minute, company=company, audience=audience, text=text)


def _for(campaign: int, reader: Reader, **more: object) -> dict[str, object]:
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


async def recall(db: Database, campaign: int, reader: Reader, user: int, wanted: Recall) -> list[Event]:
    """Read the events that a view ends with, newest first. One more than is wanted shows that there are more."""
    if wanted.merc is not None:
        query = f"""
        SELECT {_COLUMNS} FROM mentions m CROSS JOIN events USING (campaign, entry, position)
        WHERE m.campaign = :campaign AND merc = :merc AND {_SEEN}
        ORDER BY m.entry DESC, m.position DESC LIMIT :most
        """
    else:
        query = f"""
        SELECT {_COLUMNS} FROM events
        WHERE campaign = :campaign AND company IN (SELECT value FROM json_each(:companies)) AND {_SEEN}
          AND entry > max(
            (SELECT max(id) FROM journal WHERE campaign = :campaign) - {LOOKS_BACK},
            coalesce((
              SELECT id FROM journal INDEXED BY entries_by_actor WHERE campaign = :campaign AND actor = :user
                AND EXISTS (SELECT 1 FROM passages WHERE campaign = :campaign AND entry = id)
              ORDER BY id DESC LIMIT 1
            ), 0)
          )
        ORDER BY entry DESC, position DESC LIMIT :most
        """
    values = _for(campaign, reader, merc=wanted.merc, companies=json.dumps(wanted.companies), user=user)
    return list(map(_event, await db.execute_fetchall(query, values | {"most": wanted.most + 1})))


async def of_weights(
    db: Database, campaign: int, reader: Reader, weights: Collection[Weight], company: int | None
) -> AsyncIterator[list[Event]]:
    """Read the events of these weights, oldest first and a piece at a time."""
    query = f"""
    SELECT {_COLUMNS} FROM events
    WHERE campaign = :campaign AND weight IN (SELECT value FROM json_each(:weights)) AND {_SEEN}
      AND (:company IS NULL OR company = :company)
    ORDER BY entry, position
    """
    async with db.execute(query, _for(campaign, reader, weights=json.dumps(list(weights)), company=company)) as cursor:
        while piece := list(map(_event, await cursor.fetchmany(PIECE))):
            yield piece

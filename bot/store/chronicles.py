"""The events that a chronicle tells. All but `whole` take a time that does not grow with the campaign's age."""

from collections.abc import AsyncIterator
from datetime import datetime

from bot.rules.events import Event
from bot.rules.report import Reader
from bot.store.briefings import Place
from bot.store.events import COLUMNS, SEEN, event_of, parameters
from bot.store.schema import Database

END: Place = (2**62, 0)
PIECE = 500  # events
MOST_ENTRIES = 5_000  # that are searched for a pause

# A company's chronicle has what was told of everyone too.
_RETOLD = f"""events INDEXED BY retold_events WHERE campaign = :campaign AND weight IN ('grave', 'deed') AND {SEEN}
  AND (:company IS NULL OR company IS NULL OR company = :company)"""


async def latest(
    db: Database, campaign: int, reader: Reader, company: int | None, before: Place, most: int
) -> dict[Place, Event]:
    """Read the events before a place, newest first."""
    rows = await db.execute_fetchall(
        f"""
        SELECT entry, position, {COLUMNS} FROM {_RETOLD} AND (entry, position) < (:entry, :position)
        ORDER BY entry DESC, position DESC LIMIT :most
        """,
        parameters(campaign, reader, company=company, entry=before[0], position=before[1], most=most),
    )
    return {(row[0], row[1]): event_of(row[2:]) for row in rows}


async def whole(db: Database, campaign: int, reader: Reader, company: int | None) -> AsyncIterator[list[Event]]:
    """Read all the events, oldest first and a piece at a time."""
    query = f"SELECT {COLUMNS} FROM {_RETOLD} ORDER BY entry, position"
    async with db.execute(query, parameters(campaign, reader, company=company)) as cursor:
        while piece := list(map(event_of, await cursor.fetchmany(PIECE))):
            yield piece


async def times_of_play(db: Database, campaign: int, since: int) -> dict[int, datetime]:
    """Read when each entry that a person made was made, newest first and back to an entry."""
    rows = await db.execute_fetchall(
        "SELECT id, at FROM journal WHERE campaign = ? AND id >= ? AND actor != 0 ORDER BY id DESC LIMIT ?",
        (campaign, since, MOST_ENTRIES),
    )
    return {entry: datetime.fromisoformat(at) for entry, at in rows}

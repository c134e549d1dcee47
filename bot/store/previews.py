"""Views that are in the journal only because their buttons need it, such as an import's preview. They lapse."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from bot.store.batch import Write
from bot.store.schema import Database

LIFETIME = timedelta(days=1)

NOT_ONE = "NOT EXISTS (SELECT 1 FROM previews p WHERE p.campaign = journal.campaign AND p.entry = journal.id)"
"""A condition on a row of the journal."""


def noting(campaign: int, entry: int, at: datetime) -> Write:
    return "INSERT INTO previews VALUES (?, ?, ?)", [(campaign, entry, at.isoformat())]


def lapsing(now: datetime) -> Iterator[Write]:
    """Yield the writes that delete the lapsed previews of every campaign in the file."""
    oldest = [((now - LIFETIME).isoformat(),)]
    yield "DELETE FROM journal WHERE (campaign, id) IN (SELECT campaign, entry FROM previews WHERE at < ?)", oldest
    yield "DELETE FROM previews WHERE at < ?", oldest


async def has_lapsed(db: Database, campaign: int, entry: int, now: datetime) -> bool:
    """Say whether a preview has lapsed, though it is not deleted yet."""
    query = "SELECT 1 FROM previews WHERE campaign = ? AND entry = ? AND at < ?"
    return bool(await db.execute_fetchall(query, (campaign, entry, (now - LIFETIME).isoformat())))

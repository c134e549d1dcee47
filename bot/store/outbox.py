"""Public cards that have yet to reach their game channel."""

from bot.store.batch import Write
from bot.store.schema import Database


def posting(campaign: int, entry: int) -> Write:
    return "INSERT OR IGNORE INTO outbox VALUES (?, ?)", [(campaign, entry)]


async def remove(db: Database, campaign: int, entry: int) -> None:
    await db.execute("DELETE FROM outbox WHERE campaign = ? AND entry = ?", (campaign, entry))


async def waiting(db: Database, campaign: int) -> list[int]:
    """List the entries whose cards wait to be posted, oldest first."""
    rows = await db.execute_fetchall("SELECT entry FROM outbox WHERE campaign = ? ORDER BY entry", (campaign,))
    return [entry for (entry,) in rows]


async def campaigns_waiting(db: Database) -> list[int]:
    return [campaign for (campaign,) in await db.execute_fetchall("SELECT DISTINCT campaign FROM outbox")]

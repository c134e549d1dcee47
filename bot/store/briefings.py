"""What has happened to a company since an entry, read in a time that does not grow with the campaign's age."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.events import Event, Weight
from bot.rules.report import Reader
from bot.store.events import COLUMNS, SEEN, event_of, parameters
from bot.store.schema import Database

Place = tuple[int, int]
"""An event's entry, and its position there."""

_SINCE = f"campaign = :campaign AND company IS :company AND entry > :since AND {SEEN}"
# A user has seen the cards of their own actions.
_NOT_THEIRS = "NOT EXISTS (SELECT 1 FROM journal j WHERE j.campaign = :campaign AND id = entry AND actor = :user)"
_LATEST = " UNION ALL ".join(
    f"""SELECT * FROM (
        SELECT entry, position, {COLUMNS} FROM events INDEXED BY events_by_company
        WHERE {_SINCE} AND weight = '{weight}' AND {_NOT_THEIRS} ORDER BY entry DESC LIMIT {limit}
    )"""
    for weight, limit in ((Weight.GRAVE, -1), (Weight.DEED, ":most"), (Weight.NEWS, ":most"), (Weight.ROUTINE, ":most"))
)


class Totals(NamedTuple):
    kinds: Counter[str]  # of the grave events and the deeds
    received: int
    paid: int


async def latest(
    db: Database, campaign: int, reader: Reader, user: int, company: int | None, since: int, most: int
) -> dict[Place, Event]:
    """Read every grave event since an entry, and the latest few of each other weight. The user's own are left out."""
    values = parameters(campaign, reader, company=company, user=user, since=since, most=most)
    return {(row[0], row[1]): event_of(row[2:]) for row in await db.execute_fetchall(_LATEST, values)}


async def totals(db: Database, campaign: int, reader: Reader, company: int, since: int) -> Totals:
    values = parameters(campaign, reader, company=company, since=since)
    kinds = await db.execute_fetchall(
        f"SELECT kind, count(*) FROM events INDEXED BY events_by_company "
        f"WHERE {_SINCE} AND weight IN ('grave', 'deed') GROUP BY kind",
        values,
    )
    [(received, paid)] = await db.execute_fetchall(
        """
        SELECT coalesce(sum(max(amount, 0)), 0), coalesce(-sum(min(amount, 0)), 0) FROM ledger
        WHERE campaign = :campaign AND company = :company AND entry > :since AND entry NOT IN (
          SELECT id FROM journal INDEXED BY undone_entries WHERE campaign = :campaign AND undone_by IS NOT NULL
          UNION ALL
          SELECT undone_by FROM journal INDEXED BY undone_entries WHERE campaign = :campaign AND undone_by IS NOT NULL
        )
        """,
        values,
    )
    return Totals(Counter(dict(map(tuple, kinds))), received, paid)


async def page(
    db: Database, campaign: int, reader: Reader, companies: Sequence[int], after: Place, most: int
) -> dict[Place, Event]:
    """Read the events after a place, oldest first. They are these companies', and the whole campaign's."""
    rows = await db.execute_fetchall(
        f"""
        SELECT entry, position, {COLUMNS} FROM events
        WHERE campaign = :campaign AND (entry, position) > (:entry, :position) AND weight != 'milestone' AND {SEEN}
          AND (company IS NULL OR company IN (SELECT value FROM json_each(:companies)))
        ORDER BY entry, position LIMIT :most
        """,
        parameters(campaign, reader, companies=json.dumps(companies), entry=after[0], position=after[1], most=most),
    )
    return {(row[0], row[1]): event_of(row[2:]) for row in rows}

"""Campaigns and their records."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from bot.rules.game import Campaign, PastQuery
from bot.rules.journal import Row
from bot.rules.records import PAST, Charter, Record
from bot.rules.report import company_only
from bot.rules.ruleset import rulesets
from bot.store import batch
from bot.store.schema import Database
from bot.store.threads import in_thread

R = TypeVar("R", bound=Record)

_LATEST_PAST = 25


async def singletons(db: Database, kind: type[R]) -> dict[int, R]:
    """Each campaign's only record of a kind, without loading the campaigns."""
    rows = await db.execute_fetchall(
        "SELECT c.id, body FROM campaigns c CROSS JOIN records r ON campaign = c.id AND kind = ? AND r.id = 0",
        (kind.kind,),
    )
    return {campaign: kind.model_validate_json(body) for campaign, body in rows}


async def charters(db: Database) -> dict[int, Charter]:
    return await singletons(db, Charter)


async def load(db: Database, campaign: int, ruleset: str) -> Campaign:
    rows = await db.execute_fetchall(
        # Two ranges, so that what is put away is not even walked over.
        "SELECT kind, id, body FROM records WHERE campaign = ?1 AND kind < ?2 UNION ALL "
        "SELECT kind, id, body FROM records WHERE campaign = ?1 AND kind > ?2 || '~' ORDER BY kind, id",
        (campaign, PAST),
    )

    def parse() -> Campaign:
        record_class = rulesets()[ruleset].record_class
        records: defaultdict[str, dict[int, Record]] = defaultdict(dict)
        for kind, record_id, body in rows:
            records[kind][record_id] = record_class(kind).model_validate_json(body)
        return Campaign(campaign, dict(records))

    return await in_thread(parse)


async def past(db: Database, campaign: int, kind: type[R], query: PastQuery) -> dict[int, R]:
    """Read the records that `Game.past` asks for."""

    def wanted(rows: Iterable[sqlite3.Row]) -> list[R]:
        parsed = (kind.model_validate_json(body) for (body,) in rows)
        return [one for one in parsed if query.company is None or company_only(query.company) in one.scope]

    of_kind, key = "SELECT body FROM records WHERE campaign = ?1 AND kind = ?2", (campaign, PAST + kind.kind)
    latest: list[R] = []
    async with db.execute(f"{of_kind} AND (?3 IS NULL OR id < ?3) ORDER BY id DESC", (*key, query.before)) as cursor:
        while len(latest) < _LATEST_PAST and (rows := await cursor.fetchmany(_LATEST_PAST)):
            latest += await in_thread(wanted, rows)
    named = await db.execute_fetchall(f"{of_kind} AND id = ?3", (*key, query.record_id))
    found = [*latest[:_LATEST_PAST], *(kind.model_validate_json(body) for (body,) in named)]
    return {record.id: record for record in sorted(found, key=lambda record: record.id)}


def writes(campaign: int, rows: Sequence[Row]) -> Iterator[batch.Write]:
    yield "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", [(campaign, *row) for row in rows if row.body]
    dropped = [(campaign, row.kind, row.id) for row in rows if not row.body]
    yield "DELETE FROM records WHERE campaign = ? AND kind = ? AND id = ?", dropped


async def write(db: Database, campaign: int, rows: Sequence[Row]) -> None:
    await batch.run(db, writes(campaign, rows))


async def last_campaign_id(db: Database) -> int:
    [(last,)] = await db.execute_fetchall("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'campaigns'")
    return int(last)


async def add_campaign(db: Database, campaign: int) -> None:
    await db.execute("INSERT INTO campaigns VALUES (?)", (campaign,))


async def delete_campaign(db: Database, campaign: int) -> None:
    await db.execute("DELETE FROM campaigns WHERE id = ?", (campaign,))

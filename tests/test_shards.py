from functools import partial
from itertools import product

import pytest
import simcord

from bot.client import create_bot
from bot.rules.report import Refusal
from bot.store.home import Home, Shard
from tests.harness import ScriptedDice, Table

DAY = 24 * 60 * 60


async def test_two_processes_tick_disjoint_guilds_and_erase_none_of_the_others(tmp_path, monkeypatch):
    """SimCord connects one bot at a time, so they take turns, each while the other's claim is held."""
    async with simcord.run(create_bot(tmp_path, shard_count=2), settle_timeout=60) as env:
        try:
            tables = {0: [], 1: []}
            for shard in (0, 1, 0, 1):
                monkeypatch.setattr(env, "create_guild", partial(simcord.Env.create_guild, env, shard_id=shard))
                tables[shard].append(table := Table(env, tmp_path, ScriptedDice()))
                await table.gm("campaign start")
                await table.gm("campaign schedule", mode="auto", every="20d")

            def ticks(shard):
                return {t.sql("SELECT count(*) FROM journal WHERE action = 'clock.tick'")[0][0] for t in tables[shard]}

            await env.bot.close()
            with Home(tmp_path).claim([Shard(1, 2)]):
                await env.restart_bot(create_bot(tmp_path, shard_count=2, shard_ids=[0]))
                await env.advance_time(41 * DAY)
                assert (ticks(0), ticks(1)) == ({2}, {0})
                await env.bot.close()
            with Home(tmp_path).claim([Shard(0, 2)]):
                await env.restart_bot(create_bot(tmp_path, shard_count=2, shard_ids=[1]))
                await env.advance_time(40 * DAY)
                assert (ticks(0), ticks(1)) == ({2}, {3})  # one for the time away, and two since
        finally:
            await env.bot.close()


@pytest.mark.parametrize(
    ("running", "count", "ids", "named"),
    [
        (Shard(0, 1), 1, None, "every server"),
        (Shard(0, 1), 2, [1], "every server"),
        (Shard(1, 2), 2, None, "shard 1 of 2"),
        (Shard(1, 2), 4, [0, 3], "shard 1 of 2"),
    ],
)
async def test_a_process_that_would_share_a_guild_is_refused_until_the_other_stops(
    tmp_path, running, count, ids, named
):
    with Home(tmp_path).claim([running]):
        second = create_bot(tmp_path, shard_count=count, shard_ids=ids)
        with pytest.raises(Refusal, match=f"already running for {named}"):
            await simcord.Env(second).start()
        await second.close()
    third = create_bot(tmp_path, shard_count=count, shard_ids=ids)
    async with simcord.run(third):
        with pytest.raises(Refusal, match="already running"):
            Home(tmp_path).claim([running])
        await third.close()
    Home(tmp_path).claim([running]).close()


def test_shards_overlap_just_when_some_guild_is_in_both():
    shards = [Shard(shard, count) for count in range(1, 9) for shard in range(count)]
    guilds = [n << 22 | 12345 for n in range(56)]
    for one, other in product(shards, shards):
        assert one.overlaps(other) == any(one.holds(guild) and other.holds(guild) for guild in guilds)


async def test_a_bot_takes_over_from_its_twin_in_the_same_process(ravens):
    old = ravens.env.bot
    await ravens.env.restart_bot(create_bot(ravens.home))
    await old.close()
    assert "The Ravens" in await ravens.player("company show")
    with pytest.raises(Refusal, match="already running"):
        Home(ravens.home).claim()

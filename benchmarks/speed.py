"""Commands in SimCord, against an empty command on the same bot, and as the journal grows.

    python -m benchmarks.speed [--rounds 300]

A sample runs from just before the simulated user's call until the bot's response call returns. All kinds of
sample are interleaved at random, so that a busy moment of the machine falls on each alike. A bare commit
is timed in turn with them, and is taken off the write, since it is the disk's doing.
"""

import argparse
import asyncio
import random
import sqlite3
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import AsyncExitStack, closing, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any
from unittest.mock import patch

import discord
import simcord

from benchmarks.bench import scratch
from bot.cli import tune_interpreter
from bot.client import create_bot

MERCS = 150
SHORT, LONG = 100, 100_000  # journal entries, and as many ledger lines, events and mentions

EMPTY, BARE, WRITE = "empty command", "bare commit", "/company spend"
TARGETS = {WRITE: 2.7, "/merc show": 2.5, "autocomplete": 1.5}  # times the empty command
FLAT = 1.2  # the most that a long history may multiply a time by
SEARCH, SEARCH_TARGET = "/log search, no hit", 0.1  # seconds, with the long history

Work = Callable[[], Awaitable[object]]


@contextmanager
def response_times() -> Iterator[list[float]]:
    """The moment at which each response call returns."""
    moments: list[float] = []

    def timed(name: str) -> Any:
        original = getattr(discord.InteractionResponse, name)

        async def call(*args: Any, **kwargs: Any) -> None:
            await original(*args, **kwargs)
            moments.append(perf_counter())

        return patch.object(discord.InteractionResponse, name, call)

    with timed("send_message"), timed("autocomplete"):
        yield moments


def lengthen(path: Path, entries: int) -> None:
    """Repeat the last entry, with its ledger line and event, until the journal is this long.

    Each event concerns a merc, and every fifth the newest one.
    """
    with closing(sqlite3.connect(path)) as db, db:
        [(last,)] = db.execute("SELECT max(id) FROM journal")
        for table, number in (("journal", "id"), ("passages", "entry"), ("ledger", "entry"), ("events", "entry")):
            columns = ", ".join(
                "n" if row[1] == number else row[1] for row in db.execute(f"PRAGMA table_info({table})")
            )
            db.execute(
                "WITH RECURSIVE numbers(n) AS (SELECT ?1 + 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?2) "
                f"INSERT INTO {table} SELECT {columns} FROM numbers, {table} WHERE {number} = ?1",
                (last, entries),
            )
        [(newest,)] = db.execute("SELECT max(id) FROM records WHERE kind = 'merc'")
        db.execute(
            "INSERT INTO mentions SELECT campaign, iif(entry % 5, 1 + entry % ?1, ?1), entry, position "
            "FROM events WHERE entry > ?2",
            (newest, last),
        )
        db.execute("UPDATE records SET body = json_set(body, '$.last.entry', ?) WHERE kind = 'counters'", (entries,))


async def campaign(env: simcord.Env, home: Path, entries: int) -> dict[str, Work]:
    guild = env.create_guild()
    channel = guild.create_text_channel("game")
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    gm = guild.add_member(env.create_user("gm"), roles=[managers])
    player, partner, rival = (guild.add_member(env.create_user(name)) for name in ("player", "partner", "rival"))
    await gm.slash(channel, "campaign start")
    await player.slash(channel, "company found", name="The Ravens")
    await player.slash(channel, "company invite", user=partner)
    await rival.slash(channel, "company found", name="The Wolves")
    await gm.slash(channel, "gm enlist", company="The Ravens", role="scout", count=MERCS - 1)
    await gm.slash(channel, "gm enlist", company="The Ravens", role="scout", name="Dagast")
    await gm.slash(channel, "gm money", company="The Ravens", amount=10**7)  # or each payment would ask about payday
    await player.slash(channel, "company spend", amount=1, note="A round of ale for the scouts")
    async with env.bot.runner.guilds.lock(guild.id) as file:  # type: ignore[attr-defined]
        await file.close()
        lengthen(file.path, entries)

    async def first_look() -> None:
        file.histories.clear()
        await player.slash(channel, "merc show", merc="Dagast")

    return {
        EMPTY: partial(player.slash, channel, "empty"),
        WRITE: partial(player.slash, channel, "company spend", amount=1, note="Ale"),
        "/merc show": partial(player.slash, channel, "merc show", merc="Dagast"),
        "/merc show, history not cached": first_look,
        "autocomplete": partial(player.autocomplete, channel, "merc show", "merc", "dag"),
        "/inbox, has just acted": partial(player.slash, channel, "inbox"),
        "/inbox, away from a busy company": partial(partner.slash, channel, "inbox"),
        "/inbox, away from an idle one": partial(rival.slash, channel, "inbox"),
        "/log": partial(player.slash, channel, "log"),
        SEARCH: partial(player.slash, channel, "log", search="zymurgy"),
    }


def bare_commit(db: sqlite3.Connection) -> float:
    start = perf_counter()
    db.execute("INSERT INTO numbers VALUES (1)")
    return perf_counter() - start


async def measure(home: Path, rounds: int) -> None:
    bot = create_bot(home)

    @bot.tree.command()
    async def empty(interaction: discord.Interaction) -> None:
        """Answer with an embed."""
        await interaction.response.send_message(embed=discord.Embed(title="Nothing"))

    samples: defaultdict[tuple[str, int], list[float]] = defaultdict(list)
    with closing(sqlite3.connect(home / "bare.sqlite3", isolation_level=None)) as db, response_times() as moments:
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE numbers (n)")
        async with simcord.run(bot) as env, AsyncExitStack() as cleanup:
            cleanup.push_async_callback(bot.close)
            works = {entries: await campaign(env, home, entries) for entries in (SHORT, LONG)}
            tune_interpreter()
            kinds, shuffle = list(product([BARE, *works[SHORT]], works)), random.Random(1)
            for _ in range(rounds):
                for name, entries in shuffle.sample(kinds, len(kinds)):
                    if name == BARE:
                        samples[name, entries].append(bare_commit(db))
                        continue
                    start = perf_counter()
                    await works[entries][name]()
                    samples[name, entries].append(moments.pop() - start)
    tabulate({kind: median(times) for kind, times in samples.items()}, list(works[SHORT]))


def tabulate(medians: Mapping[tuple[str, int], float], names: Iterable[str]) -> None:
    bare = (medians[BARE, SHORT] + medians[BARE, LONG]) / 2
    print(f"| Work | Median | × empty | Target | With {LONG:,} entries | × {SHORT} entries | Target |\n|{' --- |' * 7}")
    for name in names:
        short, long = medians[name, SHORT], medians[name, LONG]
        times_empty = (short - bare * (name == WRITE)) / medians[EMPTY, SHORT]
        flat = f"{SEARCH_TARGET * 1000:.0f} ms" if name == SEARCH else FLAT
        print(
            f"| {name} | {short * 1000:.2f} ms | {times_empty:.2f} | {TARGETS.get(name, '')} "
            f"| {long * 1000:.2f} ms | {long / short:.2f} | {flat} |"
        )
    print(f"\nA bare commit takes {bare * 1000:.2f} ms, which is taken off the write's × empty.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    with scratch() as folder:
        asyncio.run(measure(Path(folder), parser.parse_args().rounds))

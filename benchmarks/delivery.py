"""Living worlds that all fall due at once, ticked and posted to a stand-in for Discord. Linux only.

python -m benchmarks.delivery [--guilds 5000] [--seconds 400]

The stand-in is that of the tests: it listens on loopback and answers 429 past 50 requests a second. The bot runs in a
process of its own, which can reach nothing else. The run is given up after `--seconds`.
"""

import argparse
import asyncio
import re
import shutil
import sqlite3
import sys
from collections import Counter
from contextlib import closing, suppress
from datetime import timedelta
from importlib import import_module
from pathlib import Path
from time import perf_counter

import discord

from benchmarks.bench import bench
from bot.actions.timetable import schedule
from bot.actions.timetable.schedule import Schedule
from bot.rules.action import call
from bot.store.guilds import Guilds

stand_in = import_module("tests.wire.stand_in")  # by name, since the tests are not typed

TARGET_SECONDS, TARGET_MEGABYTES = 150, 300
MOST_GUILDS = 20_000
ROOT = Path(__file__).parents[1]


def change(path: Path, statement: str, *values: object) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(statement, values)


def copy_worlds(store: Guilds, guilds: range) -> None:
    """Copy the first guild's file for the others, with a game channel for each, and all due from the start."""
    setting = "UPDATE records SET body = json_set(body, ?, ?) WHERE kind = ?"
    due = discord.utils.utcnow() - timedelta(seconds=1)
    change(store.path(1), setting, "$.due", due.isoformat(), Schedule.kind)
    for guild in guilds[1:]:
        shutil.copy(store.path(1), store.path(guild))
        change(store.path(guild), setting, "$.channel", 10**6 + guild, "charter")


def ticks_of(path: Path) -> int:
    with closing(sqlite3.connect(path)) as db:
        return int(db.execute("SELECT count(*) FROM journal WHERE action = 'clock.tick'").fetchone()[0])


def peak_megabytes(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


async def deliver(home: Path, guilds: range, limit: float) -> None:
    async with stand_in.StandIn() as server:
        server.other_guilds = list(guilds)
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.wire.confinement", str(server.port), "run"),
            cwd=home,
            env={
                "PYTHONPATH": str(ROOT),
                "DISCORD_TOKEN": "made-up",
                "SELLSWORD_HOME": ".",
                "LOG_LEVEL": "WARNING",
            },
        )
        try:
            await server.until(lambda: server.commands, 60)
            start = perf_counter()
            with suppress(TimeoutError):
                await server.until(lambda: len(server.messages) >= len(guilds), limit)
            seconds, megabytes = perf_counter() - start, peak_megabytes(process.pid)
        finally:
            process.terminate()
            try:
                await asyncio.wait_for(process.wait(), 30)
            except TimeoutError:
                process.kill()
    print(f"{len(server.messages):,} cards of {len(guilds):,} in {seconds:.1f} s (target {TARGET_SECONDS} s for 5,000)")
    print(f"Answers of 429: {server.too_fast} (target 0)")
    print(f"Peak memory: {megabytes:.0f} MB (target {TARGET_MEGABYTES} MB)")


async def main(count: int, limit: float) -> None:
    guilds = range(1, count + 1)
    async with bench() as table:
        store = table.runner.guilds
        await table.found_world(1, 1)
        await table.act(1, call(schedule.arrange, "auto", every="1d"))
        await store.close()
        copy_worlds(store, guilds)
        await deliver(store.folder.parent.resolve(), guilds, limit)
        ticks = Counter(ticks_of(store.path(guild)) for guild in guilds)
    print(f"Guilds by their number of ticks: {dict(ticks)} (target: one each)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guilds", type=int, default=5000)
    parser.add_argument("--seconds", type=float, default=400)
    args = parser.parse_args()
    asyncio.run(main(min(args.guilds, MOST_GUILDS), args.seconds))

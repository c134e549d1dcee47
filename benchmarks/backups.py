"""Whether the daily round of backups slows play in a crowd of guilds. Linux only.

python -m benchmarks.backups [--guilds 5000] [--world]
"""

import argparse
import asyncio
import resource
import shutil
from collections.abc import Awaitable, Sequence
from datetime import timedelta
from statistics import median
from time import perf_counter
from unittest.mock import patch

import discord

from benchmarks.bench import Bench, bench
from benchmarks.load import CROWD_MERCS
from benchmarks.waits import TARGET, summary, waits_while
from bot.backups import Backups
from bot.rules.ruleset import DEFAULT
from bot.store import backup
from bot.store.home import Home

QUIET_SECONDS = 5


async def play_beside(table: Bench, guilds: Sequence[int], name: str, work: Awaitable[int]) -> None:
    """Send commands to random guilds while the work goes on, and print how long they waited."""
    start, task = perf_counter(), asyncio.ensure_future(work)
    waits = await waits_while(table, guilds, lambda: not task.done())
    copied, seconds = await task, perf_counter() - start
    print(f"| {name} | {copied:,} | {seconds:.1f} s | {median(waits) * 1000:.0f} ms | {summary(waits)} |")


async def crowd(count: int, world: bool) -> None:
    guilds = range(1, count + 1)
    async with bench() as table:
        store = table.runner.guilds
        await (table.found_world(1, 1) if world else table.found(1, DEFAULT, CROWD_MERCS))
        await store.close()
        for guild in guilds[1:]:
            shutil.copy(store.path(1), store.path(guild))
        backups = Backups(Home(store.folder.parent), backup.DAYS)

        print(f"| Meanwhile | Copied | Takes | Median wait | Wait (target {TARGET}) |\n|{' --- |' * 5}")
        await play_beside(table, guilds, "Nothing", asyncio.sleep(QUIET_SECONDS, 0))
        await play_beside(table, guilds, "A round that copies every guild", backups.make_round())
        real_now = discord.utils.utcnow
        with patch("discord.utils.utcnow", lambda: real_now() + timedelta(days=1)):
            await play_beside(table, guilds, "The next day's round", backups.make_round())
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guilds", type=int, default=5000)
    parser.add_argument("--world", action="store_true", help="a crowd of living worlds, each with a lieutenant")
    args = parser.parse_args()
    asyncio.run(crowd(args.guilds, args.world))

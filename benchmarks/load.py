"""How long a command waits while other guilds keep the process busy. Unix only.

python -m benchmarks.load neighbour
python -m benchmarks.load crowd [--guilds 5000]
"""

import argparse
import asyncio
import random
import resource
import shutil
import sqlite3
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from datetime import timedelta
from statistics import quantiles
from time import perf_counter
from unittest.mock import patch

import discord

from benchmarks.bench import COMPANY, Bench, bench
from benchmarks.speed import LONG, lengthen
from bot.actions import ledger, roster_import
from bot.actions.clock import advance, schedule
from bot.formats import export, roster
from bot.rules import limits
from bot.rules.action import call
from bot.rules.report import File
from bot.rules.ruleset import DEFAULT, rulesets
from bot.ticker import Ticker
from bot.ui.store_actions import exports

SPEND = call(ledger.spend, 1, "Ale")
GAP = 0.02  # seconds between commands
CROWD_MERCS = 20


async def waits(table: Bench, guilds: Sequence[int], busy: Callable[[], bool]) -> list[float]:
    """Seconds from the moment at which each command is due until its answer, so that a stalled loop counts."""
    samples, rng = [], random.Random(1)
    while busy():
        due = perf_counter() + GAP
        await asyncio.sleep(GAP)
        await table.act(rng.choice(guilds), SPEND)
        samples.append(perf_counter() - due)
    return samples


async def beside(table: Bench, ruleset: str, name: str, work: Awaitable[object]) -> None:
    start, task = perf_counter(), asyncio.ensure_future(work)
    samples = await waits(table, [1], lambda: not task.done())
    await task
    print(f"| {ruleset} | {name} | {perf_counter() - start:.1f} s | {max(samples) * 1000:.0f} ms |", flush=True)


async def beside_the_largest(table: Bench, key: str) -> None:
    name = rulesets()[key].name
    files: list[File] = []
    await table.found(1, key, 150)
    await table.found(2, key, 0)
    role = await table.first_role(2)
    text = "Name,Role\n" + "".join(f"Merc {n},{role}\n" for n in range(limits.MERCS))

    async def import_roster() -> None:
        rows = await asyncio.to_thread(roster.read, text.encode())
        await table.act(2, call(roster_import.import_roster, rows, COMPANY))
        await table.act(2, call(roster_import.import_roster, rows, COMPANY, confirmed=True))

    async def export_campaign() -> None:
        await table.act(2, call(exports.export_campaign))
        assert table.answer
        files.extend(table.answer.report.files)

    async def restore() -> None:
        await table.act(3, call(exports.restore, await asyncio.to_thread(export.read, files[0].content)))

    await beside(table, name, f"import {limits.MERCS:,} mercs", import_roster())
    await beside(table, name, "the longest advance", table.act(2, call(advance.advance, limits.ADVANCE_STEPS)))
    await export_campaign()
    await beside(table, name, "restore", restore())
    await table.act(2, SPEND)
    async with table.runner.guilds.lock(2) as file:
        await file.close()
        lengthen(file.path, LONG)
    await beside(table, name, f"export, with {LONG:,} entries", export_campaign())


async def neighbour() -> None:
    print(f"| Ruleset | One guild does | Which takes | Another's longest wait |\n|{' --- |' * 4}")
    for key in rulesets():
        async with bench() as table:
            await beside_the_largest(table, key)


async def crowd(count: int) -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024))
    guilds = range(1, count + 1)
    async with bench() as table:
        store = table.runner.guilds
        await table.found(1, DEFAULT, CROWD_MERCS)
        await table.act(1, call(schedule.arrange, "auto", every="1d"))
        await store.close()
        for guild in guilds[1:]:
            shutil.copy(store.path(1), store.path(guild))

        # All are armed first, and fall due together once that is over.
        real_now, lead = discord.utils.utcnow, timedelta(seconds=5 + count / 100)
        shift = timedelta(days=1) - lead
        with patch("discord.utils.utcnow", lambda: real_now() + shift):
            ticker = Ticker(table.runner)
            ticker.watch(guilds)
            while not table.posted:  # noqa: ASYNC110
                await asyncio.sleep(GAP)
            start = perf_counter()
            samples = await waits(table, guilds, lambda: len(table.posted) < count)
            seconds = perf_counter() - start
            await ticker.close()
        await store.close()

        ticks: Counter[int] = Counter()
        for guild in guilds:
            with closing(sqlite3.connect(store.path(guild))) as db:
                ticks.update(db.execute("SELECT count(*) FROM journal WHERE action = 'clock.tick'").fetchone())
    print(f"Guilds by their number of ticks: {dict(ticks)}, in {seconds:.1f} s")
    print(f"{len(samples)} commands: 99th percentile {quantiles(samples, n=100, method='inclusive')[98] * 1000:.0f} ms")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=["neighbour", "crowd"])
    parser.add_argument("--guilds", type=int, default=5000)
    args = parser.parse_args()
    asyncio.run(neighbour() if args.trial == "neighbour" else crowd(args.guilds))

"""How long a command waits while another guild keeps the process busy."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Sequence
from math import ceil
from time import perf_counter

from benchmarks.bench import Bench
from bot.actions import ledger
from bot.rules.action import call

SPEND = call(ledger.spend, 1, "Ale")
GAP = 0.02  # seconds between commands
USUAL, LONGEST = 0.25, 1.0  # the targets, in seconds: for the 99th percentile, and for any command
TARGET = f"{USUAL * 1000:.0f} ms at the 99th percentile, {LONGEST * 1000:,.0f} ms at worst"
QUIET = 10**6  # the guild whose commands wait


def summary(waits: Sequence[float]) -> str:
    """Give the 99th percentile and the longest wait, and say if either misses its target."""
    usual, longest = sorted(waits)[ceil(0.99 * len(waits)) - 1], max(waits)
    verdict = ", **missed**" if usual > USUAL or longest > LONGEST else ""
    return f"{usual * 1000:,.0f} ms, at worst {longest * 1000:,.0f} ms, of {len(waits):,}{verdict}"


async def waits_while(table: Bench, guilds: Sequence[int], busy: Callable[[], bool]) -> list[float]:
    """Seconds from the moment at which each command is due until its answer, so that a stalled loop counts."""
    waits, rng = list[float](), random.Random(1)
    while busy() or not waits:
        due = perf_counter() + GAP
        await asyncio.sleep(GAP)
        await table.act(rng.choice(guilds), SPEND)
        waits.append(perf_counter() - due)
    return waits


async def timed_beside(table: Bench, work: Awaitable[object]) -> tuple[float, list[float]]:
    """The seconds that some work takes, and the waits of the quiet guild meanwhile. That guild needs a company."""

    async def timed() -> float:
        start = perf_counter()
        await work
        return perf_counter() - start

    task = asyncio.create_task(timed())
    waits = await waits_while(table.twin(), [QUIET], lambda: not task.done())
    return await task, waits

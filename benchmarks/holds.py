"""How long the event loop goes without a turn, garbage collection aside."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from time import perf_counter, process_time

TARGET = 0.05  # seconds

_BEAT = 0.001


@dataclass
class Hold:
    longest: float = 0
    longest_cpu: float = 0  # the same in this process's CPU time, which a busy machine does not stretch

    def __str__(self) -> str:
        return f"{self.longest * 1000:.0f} ms ({self.longest_cpu * 1000:.0f})"


class _Collections:
    """The time that garbage collection has taken."""

    def __init__(self) -> None:
        self._times: tuple[float, float | None] = 0, None  # of those that are over, and the start of one that is not

    def __call__(self, phase: str, info: object) -> None:
        self._times = self.seconds, perf_counter() if phase == "start" else None

    @property
    def seconds(self) -> float:
        over, began = self._times
        return over if began is None else over + perf_counter() - began


@asynccontextmanager
async def watching_the_loop() -> AsyncIterator[Hold]:
    hold, collections = Hold(), _Collections()

    async def beat() -> None:
        while watching:
            wall, cpu, collected = perf_counter(), process_time(), collections.seconds
            await asyncio.sleep(_BEAT)
            aside = collections.seconds - collected
            gap = perf_counter() - wall - aside - _BEAT
            hold.longest = max(hold.longest, gap)
            hold.longest_cpu = max(hold.longest_cpu, min(gap, process_time() - cpu - aside))

    watching = True
    gc.callbacks.append(collections)
    task = asyncio.create_task(beat())
    await asyncio.sleep(0)
    try:
        yield hold
    finally:
        watching = False
        await task
        gc.callbacks.remove(collections)

"""Keeping one guild's work from holding up the others: what leaves the event loop, and what waits its turn."""

import asyncio
from collections.abc import Callable
from time import thread_time
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.rules.game import Game
from bot.store.guilds import size
from bot.store.threads import in_thread

T = TypeVar("T")

LARGE = 200  # records; in a larger campaign everything runs in a thread
QUICK = 0.01  # seconds of CPU; an action stays on the loop only if it took less the last time


def is_large(game: Game) -> bool:
    """For a draft that nothing has been done to."""
    return size(game.finish()) > LARGE


class Pace:
    """Runs the steps of one action, all on the loop or all in a thread, and adds up their time."""

    def __init__(self, *, heavy: bool) -> None:
        self.cpu_seconds = 0.0
        self._heavy = heavy

    async def run(self, work: Callable[[], T]) -> T:
        return await in_thread(self._timed, work) if self._heavy else self._timed(work)

    def _timed(self, work: Callable[[], T]) -> T:
        start = thread_time()
        try:
            return work()
        finally:
            self.cpu_seconds += thread_time() - start


class Turns:
    """For work that does not hold the guild's lock: one piece of it at a time in each guild."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def of(self, guild: int) -> asyncio.Lock:
        return self._locks.setdefault(guild, asyncio.Lock())

    async def read(self, guild: int, game: Game, work: Callable[[], T]) -> T:
        """Work on a draft: at once if the campaign is small, and otherwise in turn and in a thread."""
        if not is_large(game):
            return work()
        async with self.of(guild):
            return await in_thread(work)

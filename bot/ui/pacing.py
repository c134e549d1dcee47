"""Keeping one guild's uploads and suggestions from taking every thread."""

import asyncio
from weakref import WeakValueDictionary


class Turns:
    """Lets each guild do one piece of some work at a time, where that work does not hold the guild's lock."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def of(self, guild: int) -> asyncio.Lock:
        return self._locks.setdefault(guild, asyncio.Lock())

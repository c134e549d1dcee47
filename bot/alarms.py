"""Timers that follow the wall clock. The event loop's own timers stand still while the machine sleeps."""

import asyncio
from collections.abc import Callable
from contextvars import Context, copy_context
from datetime import datetime, timedelta
from typing import NamedTuple

import discord

CHECK_SECONDS = 30

_SET_BACK = timedelta(minutes=1)


class _Alarm(NamedTuple):
    due: datetime
    timer: asyncio.TimerHandle


class Alarms:
    """Keeps one alarm for each key. All ring early if the clock is set back, so `ring` must check the time."""

    def __init__(self, ring: Callable[[int], None]) -> None:
        self._ring = ring
        self._alarms: dict[int, _Alarm] = {}
        self._next_check: asyncio.TimerHandle | None = None
        self._last_seen: datetime | None = None
        self._closed = False

    def set(self, key: int, due: datetime | None) -> None:
        if old := self._alarms.pop(key, None):
            old.timer.cancel()
        if due is None or self._closed:
            return
        now = discord.utils.utcnow()
        timer = asyncio.get_running_loop().call_later((due - now).total_seconds(), self._go_off, key)
        self._alarms[key] = _Alarm(due, timer)
        self._last_seen = max(now, self._last_seen or now)
        if not self._next_check:
            self._check_later()

    def check(self) -> None:
        """Ring the alarms that are due by the wall clock."""
        now = discord.utils.utcnow()
        set_back = self._last_seen is not None and now < self._last_seen - _SET_BACK
        self._last_seen = now
        for key in [key for key, alarm in self._alarms.items() if set_back or alarm.due <= now]:
            self._go_off(key)

    def close(self) -> None:
        self._closed = True
        for key in list(self._alarms):
            self.set(key, None)
        if self._next_check:
            self._next_check.cancel()

    def _go_off(self, key: int) -> None:
        self.set(key, None)
        self._ring(key)

    def _check_later(self) -> None:
        def check() -> None:
            self._check_later()
            self.check()

        # Set from an empty context, so that a simulated clock does not play out every check of a month.
        loop = asyncio.get_running_loop()
        self._next_check = Context().run(loop.call_later, CHECK_SECONDS, copy_context().run, check)

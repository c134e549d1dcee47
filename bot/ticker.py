"""Real-time schedules: one timer a campaign, and no polling."""

import asyncio
import logging
from collections.abc import Coroutine, Iterable
from datetime import datetime

import discord

from bot.actions.clock import advance
from bot.actions.clock.schedule import Schedule
from bot.rules.action import call
from bot.rules.report import Refusal
from bot.store import outbox, records
from bot.ui.addresses import Request
from bot.ui.callers import Origin
from bot.ui.runner import Runner

log = logging.getLogger(__name__)

AT_ONCE = 8  # guilds worked on together, which leaves the loop free for commands
RETRY_SECONDS = 300


class Ticker:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._timers: dict[tuple[int, int], asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._watched: set[int] = set()
        runner.on_schedule = lambda guild, campaign, schedule: self._arm(guild, campaign, schedule.due)

    def watch(self, guilds: Iterable[int]) -> None:
        """Take up these guilds' schedules, and whatever waits in their outboxes."""
        for guild in set(guilds) - self._watched:
            self._watched.add(guild)
            self._spawn(self._attend(guild))

    def forget(self, guild: int) -> None:
        """Stop ticking a guild that the bot has left."""
        self._watched.discard(guild)
        for key in [key for key in self._timers if key[0] == guild]:
            self._timers.pop(key).cancel()

    async def close(self) -> None:
        self._runner.closing = True
        for timer in self._timers.values():
            timer.cancel()
        await asyncio.gather(*self._tasks)

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _arm(self, guild: int, campaign: int, due: datetime | None) -> None:
        self._set_timer(guild, campaign, (due - discord.utils.utcnow()).total_seconds() if due else None)

    def _set_timer(self, guild: int, campaign: int, seconds: float | None) -> None:
        if timer := self._timers.pop((guild, campaign), None):
            timer.cancel()
        if seconds is not None and not self._runner.closing:
            self._timers[guild, campaign] = asyncio.get_running_loop().call_later(
                seconds, lambda: self._spawn(self._attend(guild, campaign))
            )

    async def _attend(self, guild: int, timer: int = 0) -> None:
        """Make a guild's due ticks, and set timers for the rest. Whatever goes wrong, try again later."""
        self._set_timer(guild, timer, None)
        async with self._slots:
            if self._runner.closing:
                return
            try:
                async with self._runner.guilds.open(guild) as file:
                    schedules = await records.singletons(file.db, Schedule) if file.is_open else {}
                    waiting = await outbox.campaigns_waiting(file.db) if file.is_open and not timer else []
            except Exception as error:
                self._failed(guild, timer, error)
                return
            for campaign in waiting:
                self._runner.courier.nudge(guild, campaign)
            for campaign, schedule in schedules.items():
                if timer in (0, campaign):
                    await self._tick(guild, campaign, schedule.due)

    async def _tick(self, guild: int, campaign: int, due: datetime | None) -> None:
        # A timer runs on the monotonic clock, and may be early by the real one.
        if due is None or due > discord.utils.utcnow():
            self._arm(guild, campaign, due)
            return
        try:
            await self._runner.act(Origin(guild), Request(call(advance.tick), campaign))
        except Exception as error:
            self._failed(guild, campaign, error)

    def _failed(self, guild: int, timer: int, error: Exception) -> None:
        if not self._runner.closing:
            log.error("No tick in guild %s: %s", guild, error, exc_info=not isinstance(error, Refusal))
            self._set_timer(guild, timer, RETRY_SECONDS)

"""Real-time schedules: one alarm a guild, for the first of its campaigns that falls due."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Coroutine, Iterable
from datetime import datetime, timedelta

import discord

from bot.actions.clock import advance, schedule
from bot.actions.clock.schedule import Schedule
from bot.alarms import Alarms
from bot.rules.action import call
from bot.rules.report import Refusal
from bot.store import outbox, records
from bot.ui.addresses import Request
from bot.ui.callers import Origin
from bot.ui.runner import Runner

log = logging.getLogger(__name__)

AT_ONCE = 3  # guilds worked on together. More gain nothing under one interpreter lock, and starve the loop.
SLOT_SECONDS = 0.5  # after which a busy guild no longer counts among them
RETRY_SECONDS = 300

_WHOLE_GUILD = 0  # in a campaign's place: its file could not be read


class Ticker:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._alarms = Alarms(self._wake)
        self._due: defaultdict[int, dict[int, datetime]] = defaultdict(dict)  # by guild and campaign
        self._tasks: set[asyncio.Task[None]] = set()
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._watched: set[int] = set()
        self._attended: set[int] = set()
        self._left: set[int] = set()
        runner.on_schedule = lambda guild, campaign, plan: self._arm(guild, campaign, plan.due)

    def watch(self, guilds: Iterable[int]) -> None:
        """Start ticking these guilds, and post whatever waits in their outboxes."""
        for guild in set(guilds) - self._watched:
            self._watched.add(guild)
            self._left.discard(guild)
            self._due[guild][_WHOLE_GUILD] = discord.utils.utcnow()
            self._wake(guild)

    def forget(self, guild: int) -> None:
        """Stop ticking a guild that the bot has left."""
        self._watched.discard(guild)
        self._left.add(guild)
        self._set_alarm(guild)

    @property
    def watched(self) -> frozenset[int]:
        return frozenset(self._watched)

    def check_clock(self) -> None:
        """Wake the guilds that are due by the wall clock, in case the machine has slept or its clock was set."""
        self._alarms.check()

    async def close(self) -> None:
        self._runner.closing = True
        self._alarms.close()
        await asyncio.gather(*self._tasks)

    def _spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _arm(self, guild: int, campaign: int, due: datetime | None) -> None:
        if due:
            self._due[guild][campaign] = due
        else:
            self._due[guild].pop(campaign, None)
        self._set_alarm(guild)

    def _set_alarm(self, guild: int) -> None:
        if guild in self._left or not self._due[guild]:
            self._due.pop(guild, None)
            self._alarms.set(guild, None)
        elif guild not in self._attended:  # or else it is set when that is over
            self._alarms.set(guild, min(self._due[guild].values()))

    def _is_stopped(self, guild: int) -> bool:
        return self._runner.closing or guild in self._left

    def _wake(self, guild: int) -> None:
        if guild not in self._attended:
            self._attended.add(guild)
            self._spawn(self._take_turn(guild))

    async def _take_turn(self, guild: int) -> None:
        async with self._slots:
            await self._runner.courier.wait_for_room()
            if not self._runner.closing:
                await asyncio.wait([self._spawn(self._attend(guild))], timeout=SLOT_SECONDS)

    async def _attend(self, guild: int) -> None:
        """Make a guild's due ticks, and set its alarm for the rest. Whatever goes wrong, try again later."""
        try:
            schedules = {} if self._is_stopped(guild) else await self._schedules(guild)
            for campaign, plan in schedules.items():
                await self._tick(guild, campaign, plan)
        except Exception as error:
            self._due[guild].clear()
            self._failed(guild, _WHOLE_GUILD, error)
        finally:
            self._attended.remove(guild)
            self._set_alarm(guild)

    async def _schedules(self, guild: int) -> dict[int, Schedule]:
        async with self._runner.guilds.open(guild) as file:
            schedules = await records.singletons(file.db, Schedule) if file.is_open else {}
            if file.is_open and _WHOLE_GUILD in self._due[guild]:
                for campaign in await outbox.campaigns_waiting(file.db):
                    self._runner.courier.nudge(guild, campaign)
            self._due[guild] = {campaign: plan.due for campaign, plan in schedules.items() if plan.due}
        return schedules

    async def _tick(self, guild: int, campaign: int, plan: Schedule) -> None:
        if plan.due is None or self._is_stopped(guild):
            return
        now = discord.utils.utcnow()
        try:
            if plan.due <= now:
                await self._runner.act(Origin(guild), Request(call(advance.tick), campaign))
            elif plan.is_ahead(now):
                await self._runner.act(Origin(guild), Request(call(schedule.realign), campaign))
        except Exception as error:
            self._failed(guild, campaign, error)

    def _failed(self, guild: int, campaign: int, error: Exception) -> None:
        if not self._runner.closing:
            log.error("No tick in guild %s: %s", guild, error, exc_info=not isinstance(error, Refusal))
            self._due[guild][campaign] = discord.utils.utcnow() + timedelta(seconds=RETRY_SECONDS)

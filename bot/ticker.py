"""Makes the ticks of real-time schedules. Each guild has one alarm, for the first of its campaigns that falls due."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Coroutine, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

import discord

from bot.actions.clock import advance, stalls
from bot.actions.timetable import schedule
from bot.actions.timetable.schedule import Faces, Schedule, Stall
from bot.alarms import Alarms
from bot.rules.action import call
from bot.rules.report import Refusal
from bot.store import outbox, records
from bot.store.schema import FileTrouble
from bot.ui.addresses import Request
from bot.ui.callers import Origin
from bot.ui.runner import Runner

log = logging.getLogger(__name__)

AT_ONCE = 3  # guilds worked on together. More gain nothing under one interpreter lock, and starve the loop.
SLOT_SECONDS = 0.5  # after which a busy guild no longer counts among them
RETRY = timedelta(minutes=stalls.RETRY_MINUTES)
UNSAVED_TRIES = 3  # after which a failure that cannot be stored is told anyway
BLOCKED_RETRY = timedelta(hours=1)  # Discord counts each refused request against the bot
OUTBOX_FIRST = timedelta(minutes=1)  # at a start, to learn whether the cards that wait can be posted

_WHOLE_GUILD = 0  # in a campaign's place: its file could not be read


@dataclass
class _Failure:
    """What is known of a tick that fails. It is kept in memory too, since the file may be what fails."""

    due: datetime
    reference: str
    faces: Faces
    tries: int = 0


class Ticker:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._alarms = Alarms(self._wake)
        self._due: defaultdict[int, dict[int, datetime]] = defaultdict(dict)  # by guild and campaign
        self._failures: dict[tuple[int, int], _Failure] = {}  # by guild and campaign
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
                await self._follow(guild, campaign, plan)
        except Exception as error:
            self._due[guild].clear()
            self._try_later(guild, _WHOLE_GUILD, error, "its file cannot be read")
        finally:
            self._attended.remove(guild)
            self._set_alarm(guild)

    async def _schedules(self, guild: int) -> dict[int, Schedule]:
        async with self._runner.guilds.open(guild) as file:
            schedules = await records.singletons(file.db, Schedule) if file.is_open else {}
            is_start = file.is_open and _WHOLE_GUILD in self._due[guild]
            waiting = await outbox.campaigns_waiting(file.db) if is_start else []
            self._due[guild] = {campaign: plan.due for campaign, plan in schedules.items() if plan.due}
        for campaign in waiting:
            self._runner.courier.nudge(guild, campaign)
            if (due := self._due[guild].get(campaign)) and due <= (now := discord.utils.utcnow()):
                self._due[guild][campaign] = now + OUTBOX_FIRST
                del schedules[campaign]
        return schedules

    async def _follow(self, guild: int, campaign: int, plan: Schedule) -> None:
        """Make a campaign's tick if it is due, or mend a schedule that a wrong clock has left ahead."""
        failure, now = self._failures.pop((guild, campaign), None), discord.utils.utcnow()
        if plan.due is None or self._is_stopped(guild):
            return
        if plan.due <= now and self._runner.courier.is_blocked(guild, campaign):
            # Time must not pass, nor `patience` decide, for people whom the last card has not reached.
            self._runner.courier.nudge(guild, campaign)
            self._due[guild][campaign] = min(next(plan.times(now)), now + BLOCKED_RETRY)
        elif plan.due <= now:
            if not failure or failure.due != plan.due:
                stall = plan.stalled or Stall(due=plan.due, reference=secrets.token_hex(4))
                failure = _Failure(stall.due, stall.reference, stall.faces)
            await self._tick(guild, campaign, plan, failure)
        elif plan.is_ahead(now):
            try:
                await self._runner.act(Origin(guild), Request(call(schedule.realign), campaign))
            except Exception as error:
                self._try_later(guild, campaign, error, "its schedule cannot be set right")

    async def _tick(self, guild: int, campaign: int, plan: Schedule, so_far: _Failure) -> None:
        """Make a tick with the dice of its earlier tries, so that a retry is never a reroll."""
        dice = stalls.KeptDice(self._runner.rng, so_far.faces)
        try:
            await self._runner.act(Origin(guild, dice=dice), Request(call(advance.tick), campaign))
        except Exception as error:
            if self._runner.closing and isinstance(error, Refusal):
                return
            so_far.faces, so_far.tries = dice.faces, so_far.tries + 1
            self._failures[guild, campaign] = so_far
            is_stored = await self._store(guild, campaign, plan, so_far, error)
            if not is_stored and not plan.stalled and so_far.tries == UNSAVED_TRIES:
                await self._tell_unsaved(guild, campaign, so_far)
            self._try_later(guild, campaign, error, f"reference {so_far.reference}")

    async def _store(self, guild: int, campaign: int, plan: Schedule, failure: _Failure, error: Exception) -> bool:
        """Store a failure, which tells the table of it. Returns whether it is on record."""
        if isinstance(error, FileTrouble):  # it does not depend on the dice, and often passes
            return False
        refusal = str(error) if isinstance(error, Refusal) else ""
        stall = Stall(due=failure.due, reference=failure.reference, refusal=refusal, faces=failure.faces)
        try:
            if stall != plan.stalled:
                await self._runner.act(Origin(guild), Request(call(stalls.note_failure, stall), campaign))
        except Exception as second:
            log.warning("Cannot store the failure %s: %s", failure.reference, second)
            return False
        return True

    async def _tell_unsaved(self, guild: int, campaign: int, failure: _Failure) -> None:
        try:
            async with self._runner.guilds.open(guild) as file:
                charter = file.charters[campaign]
            notice = stalls.unsaved_notice(failure.reference, charter.gms)
            await self._runner.courier.send_unsaved(charter.channel, notice, failure.reference)
        except Exception as error:
            log.warning("Cannot tell guild %s of the failure %s: %s", guild, failure.reference, error)
            failure.tries -= 1  # so that the next try tells it

    def _try_later(self, guild: int, campaign: int, error: Exception, about: str) -> None:
        if not self._runner.closing:
            log.error("No tick in guild %s (%s): %s", guild, about, error, exc_info=not isinstance(error, Refusal))
            self._due[guild][campaign] = discord.utils.utcnow() + RETRY

"""Erases the data of a guild that has removed the bot, after a grace period."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

import discord

from bot.store.erasure import erase_guild
from bot.store.guilds import Guilds
from bot.store.home import Home, Shard

log = logging.getLogger(__name__)

GRACE = timedelta(days=30)
RETRY = timedelta(hours=1)


class Departures:
    def __init__(self, home: Home, guilds: Guilds) -> None:
        self._home = home
        self._guilds = guilds
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._due: dict[int, datetime] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    def take_stock(self, shard: Shard, present: Collection[int]) -> None:
        """Compare the stored guilds with Discord's list. No event tells of a removal while the bot was away."""
        for guild in filter(shard.holds, self._guilds.stored()):
            if guild in present:
                self.returned(guild)
            else:
                self.left(guild)

    def left(self, guild: int) -> None:
        if guild not in self._timers and self._guilds.path(guild).exists():
            due = self._removed_at(guild) + GRACE
            log.info("Guild %s has removed the bot. Its data is kept until %s", guild, f"{due:%Y-%m-%d %H:%M} UTC")
            # Never at once, for a system clock can be far ahead just after a start.
            self._arm(guild, max(due, discord.utils.utcnow() + RETRY))

    def heard_from(self, guild: int) -> None:
        """Restart the grace period of a guild that has only the commands. Discord never lists it, yet it plays."""
        if self._guilds.path(guild).exists():
            self._arm(guild, self._note(guild) + GRACE)

    def returned(self, guild: int) -> None:
        if timer := self._timers.pop(guild, None):
            timer.cancel()
        self._due.pop(guild, None)
        (self._home.removed / str(guild)).unlink(missing_ok=True)

    async def close(self) -> None:
        self._closed = True
        for timer in self._timers.values():
            timer.cancel()
        await asyncio.gather(*self._tasks)

    def _removed_at(self, guild: int) -> datetime:
        """Read when the removal was first noticed. If the note is missing or lies in the future, note it as now."""
        with suppress(OSError, ValueError):
            noted = datetime.fromisoformat((self._home.removed / str(guild)).read_text())
            if noted <= discord.utils.utcnow():
                return noted
        return self._note(guild)

    def _note(self, guild: int) -> datetime:
        note, now = self._home.removed / str(guild), discord.utils.utcnow()
        try:
            note.parent.mkdir(exist_ok=True)
            note.write_text(now.isoformat())
        except OSError as error:
            log.error("Cannot note the removal of guild %s: %s", guild, error)
        return now

    def _arm(self, guild: int, due: datetime) -> None:
        def fire() -> None:
            task = asyncio.create_task(self._erase(guild))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

        if timer := self._timers.pop(guild, None):
            timer.cancel()
        if not self._closed:
            # On the monotonic clock, so that a jump of the wall clock erases nothing early.
            seconds = (due - discord.utils.utcnow()).total_seconds()
            self._due[guild] = due
            self._timers[guild] = asyncio.get_running_loop().call_later(seconds, fire)

    async def _erase(self, guild: int) -> None:
        async with self._guilds.lock(guild) as file:
            await file.close()
            if not (due := self._due.get(guild)):  # it came back at the last moment
                return
            now = discord.utils.utcnow()
            if now < due:
                self._arm(guild, due)
                return
            try:
                erase_guild(self._home, guild)
            except OSError as error:
                log.error("Cannot erase guild %s: %s", guild, error)
                self._arm(guild, now + RETRY)
                return
            self._timers.pop(guild, None)
            del self._due[guild]
            log.info("Erased guild %s", guild)

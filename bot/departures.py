"""Guilds that have removed the bot. Each is erased after a grace period, on a timer of its own."""

import asyncio
import logging
from collections.abc import Collection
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
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    def take_stock(self, shard: Shard, present: Collection[int]) -> None:
        """Discord tells of no removal that came while the bot was away, so the files are held against its list."""
        for guild in filter(shard.holds, self._guilds.stored()):
            if guild in present:
                self.returned(guild)
            else:
                self.left(guild)

    def left(self, guild: int) -> None:
        if guild not in self._timers and self._guilds.path(guild).exists():
            due = self._removed_at(guild) + GRACE
            log.info("Guild %s has removed the bot. Its data is kept until %s", guild, f"{due:%Y-%m-%d %H:%M} UTC")
            self._arm(guild, due)

    def returned(self, guild: int) -> None:
        if timer := self._timers.pop(guild, None):
            timer.cancel()
        (self._home.removed / str(guild)).unlink(missing_ok=True)

    async def close(self) -> None:
        self._closed = True
        for timer in self._timers.values():
            timer.cancel()
        await asyncio.gather(*self._tasks)

    def _removed_at(self, guild: int) -> datetime:
        """When the removal was first noticed. If that is not on record, it is now."""
        note, now = self._home.removed / str(guild), discord.utils.utcnow()
        try:
            return datetime.fromisoformat(note.read_text())
        except (OSError, ValueError):
            pass
        try:
            note.parent.mkdir(exist_ok=True)
            note.write_text(now.isoformat())
        except OSError as error:
            log.error("Cannot note the removal of guild %s: %s", guild, error)
        return now

    def _arm(self, guild: int, due: datetime) -> None:
        def fire() -> None:
            task = asyncio.create_task(self._erase(guild, due))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

        if not self._closed:
            seconds = (due - discord.utils.utcnow()).total_seconds()
            self._timers[guild] = asyncio.get_running_loop().call_later(seconds, fire)

    async def _erase(self, guild: int, due: datetime) -> None:
        async with self._guilds.lock(guild) as file:
            await file.close()
            if not self._timers.pop(guild, None):  # it came back at the last moment
                return
            now = discord.utils.utcnow()
            if now < due:  # a timer runs on the monotonic clock
                self._arm(guild, due)
                return
            try:
                erase_guild(self._home, guild)
                log.info("Erased guild %s", guild)
            except OSError as error:
                log.error("Cannot erase guild %s: %s", guild, error)
                self._arm(guild, now + RETRY)

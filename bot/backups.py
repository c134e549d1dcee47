"""The daily round that backs up each guild that has changed."""

import asyncio
import logging
from collections.abc import Collection
from datetime import UTC, datetime, time, timedelta

import discord

from bot.alarms import Alarms
from bot.store.backup import keep_daily
from bot.store.erasure import erase_backups
from bot.store.home import EVERY_GUILD, FILE_ERRORS, Home, Shard
from bot.store.threads import in_thread

log = logging.getLogger(__name__)

AFTER_START = timedelta(minutes=10)  # the ticks that fell due while the bot was down come first
DAILY_AT = time(0, 17, tzinfo=UTC)  # off the hour, when ticks crowd


class Backups:
    """Copies one guild at a time, in a thread and without the guild's lock, so that no command waits for it."""

    def __init__(self, home: Home, days: int) -> None:
        self._home = home
        self._days = days
        self._shards: Collection[Shard] = (EVERY_GUILD,)
        self._alarms = Alarms(self._ring)
        self._round: asyncio.Task[int] | None = None
        self._closed = False

    def start(self, shards: Collection[Shard]) -> None:
        """Back up the guilds of these shards soon, and then every day."""
        self._shards = shards
        self._alarms.set(0, discord.utils.utcnow() + AFTER_START)

    async def close(self) -> None:
        """Finish the copy that is under way, and make no more."""
        self._closed = True
        self._alarms.close()
        if self._round:
            await self._round

    def _ring(self, _: int) -> None:
        tomorrow = discord.utils.utcnow().date() + timedelta(days=1)
        self._alarms.set(0, datetime.combine(tomorrow, DAILY_AT))
        if not self._round or self._round.done():
            self._round = asyncio.create_task(self.make_round())

    async def make_round(self) -> int:
        """Back up the guilds that need it, and return how many did. One that fails stops no other."""
        made = 0
        for guild in await in_thread(self._home.guilds.stored):
            if self._closed:
                break
            if any(shard.holds(guild) for shard in self._shards):
                try:
                    made += await self._back_up(guild)
                except FILE_ERRORS as error:
                    log.error("Cannot back up guild %s: %s", guild, error)
        log.info("Backed up %d guilds", made)
        return made

    async def _back_up(self, guild: int) -> bool:
        live = self._home.guilds.path(guild)
        if not live.exists():
            return False
        try:
            return await in_thread(keep_daily, self._home, guild, discord.utils.utcnow(), self._days)
        finally:
            if not live.exists():  # it was erased while it was being copied
                erase_backups(self._home, guild)

"""The bot: its intents, cogs and command sync, and a clean shutdown."""

import hashlib
import importlib
import json
import logging
import pkgutil
import random
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from pathlib import Path
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.ext import commands

from bot.backups import Backups
from bot.departures import Departures
from bot.rules.ruleset import rulesets
from bot.store import backup
from bot.store.guilds import Guilds
from bot.store.home import EVERY_GUILD, Home, Shard
from bot.ticker import Ticker
from bot.ui import interactions, manual, permissions
from bot.ui.cards import Card
from bot.ui.courier import post_card
from bot.ui.games import offer_only
from bot.ui.manual import Operator
from bot.ui.rate_limit import RateLimit
from bot.ui.responder import Lags
from bot.ui.runner import Runner

log = logging.getLogger(__name__)

_claims: WeakValueDictionary[tuple[Path, frozenset[Shard]], ExitStack] = WeakValueDictionary()


class Tree(app_commands.CommandTree["Sellsword"]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        """Answer an error from before a cog reaches the runner, in the same way as any other."""
        async with interactions.answering(interaction):
            raise getattr(error, "original", error)


class Sellsword(commands.AutoShardedBot):
    def __init__(
        self,
        home: Path,
        rng: random.Random,
        shard_count: int | None,
        shard_ids: Sequence[int] | None,
        operator: Operator | None = None,
        backup_days: int = backup.DAYS,
        games: Collection[str] = (),
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,  # never used: the bot is sent no messages
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            tree_cls=Tree,
            max_messages=None,
            shard_count=shard_count,
        )
        self.shard_ids = sorted(set(shard_ids)) if shard_ids else None
        self.home = Home(home)
        self.runner = Runner(Guilds(home), rng, self._post)
        self.runner.is_silent = lambda guild, *where: permissions.is_silent(self.get_guild(guild), *where)
        self.ticker = Ticker(self.runner)
        self.departures = Departures(self.home, self.runner.guilds)
        self.backups = Backups(self.home, backup_days)
        self.lags = Lags()
        self._limit = RateLimit(len(self.shard_ids) / (shard_count or 1) if self.shard_ids else 1)
        self._claim = ExitStack()
        self._operator = operator
        self._games = games

    async def setup_hook(self) -> None:
        assert self.application_id
        self.home.prepare()
        self.home.belong_to(str(self.application_id))
        self._claim_shards()
        rulesets()
        for module in pkgutil.iter_modules(importlib.import_module("cogs").__path__, "cogs."):
            # `load_extension` would execute the module again for each bot in the process.
            await importlib.import_module(module.name).setup(self)
        if self._games:
            offer_only(self.tree, self._games)
        manual.learn(self.tree.walk_commands(), self._operator)
        self.runner.renderer.command_ids = {command.name: command.id for command in await self._sync()}
        log.info("Invite the bot: %s", permissions.invite_url(self.application_id))

    def _claim_shards(self) -> None:
        """Lock these shards against other processes. An earlier bot of this process gives them up, as in tests."""
        shards = frozenset(map(self._shard, self.shard_ids) if self.shard_ids else [EVERY_GUILD])
        if twin := _claims.get((self.home.path, shards)):
            twin.close()
        self._claim = _claims[self.home.path, shards] = self.home.claim(shards)
        self.backups.start(shards)

    def _shard(self, shard_id: int) -> Shard:
        return Shard(shard_id, self.shard_count or 1)

    async def _sync(self) -> list[app_commands.AppCommand]:
        """Upload the commands only if they differ from the last upload, or Discord lacks some."""
        local = {command.name: command.to_dict(self.tree) for command in self.tree.get_commands()}
        digest = hashlib.sha256(json.dumps(local, sort_keys=True).encode()).hexdigest()
        stamp = self.home.commands
        if stamp.exists() and stamp.read_text() == digest:
            remote = await self.tree.fetch_commands()
            if {command.name for command in remote} == local.keys():
                return remote
        remote = await self.tree.sync()
        with self.home.writing():
            stamp.write_text(digest)
        log.info("Synced %d commands", len(remote))
        return remote

    async def _post(self, channel_id: int, card: Card, nonce: str) -> None:
        # Partial, because an archived thread is not cached, and sending reopens it.
        await post_card(self.get_partial_messageable(channel_id), card, nonce, self._limit)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Forget a shard's guilds before a new session lists them. discord.py would keep those that have left."""
        await super().before_identify_hook(shard_id, initial=initial)
        for guild in list(self.guilds):
            if guild.shard_id == shard_id:
                self._connection._remove_guild(guild)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.guild_id and permissions.has_only_commands(interaction):
            self.departures.heard_from(interaction.guild_id)
        await interactions.on_interaction(interaction)

    async def on_resumed(self) -> None:
        self.ticker.check_clock()  # a machine that wakes from sleep connects again

    on_connect = on_resumed

    async def on_ready(self) -> None:
        self.ticker.watch({guild.id for guild in self.guilds} & set(self.runner.guilds.stored()))

    async def on_shard_ready(self, shard_id: int) -> None:
        shard, present = self._shard(shard_id), {guild.id for guild in self.guilds}  # those in an outage too
        for guild in filter(shard.holds, self.ticker.watched - present):
            self.ticker.forget(guild)
        self.departures.take_stock(shard, present)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.ticker.watch([guild.id])
        self.departures.returned(guild.id)

    on_guild_available = on_guild_join

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.ticker.forget(guild.id)
        self.departures.left(guild.id)

    async def close(self) -> None:
        await self.ticker.close()
        await self.backups.close()
        await self.departures.close()
        await self.runner.close()
        self._claim.close()
        if self.user:  # the library cannot close a sharded client that never logged in
            await super().close()
        else:
            await self.http.close()


def create_bot(
    home: Path,
    *,
    rng: random.Random | None = None,
    shard_count: int | None = 1,
    shard_ids: Sequence[int] | None = None,
    operator: Operator | None = None,
    backup_days: int = backup.DAYS,
    games: Collection[str] = (),
) -> Sellsword:
    """Make the bot, without connecting it. With a `shard_count` of None, Discord chooses it.

    With `games`, which are rulesets' keys, the commands of all other games are left out.
    """
    return Sellsword(home, rng or random.SystemRandom(), shard_count, shard_ids, operator, backup_days, games)

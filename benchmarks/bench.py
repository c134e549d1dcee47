"""The action runner with a sender that only records, for what SimCord cannot drive: it runs one action at a time."""

import random
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import copy
from pathlib import Path
from time import perf_counter

import discord

from bot.actions import companies, ledger, mercs
from bot.cli import tune_interpreter
from bot.rules.action import Call, call
from bot.rules.game import Actor
from bot.rules.ruleset import DEFAULT, rulesets
from bot.rulesets.middenhjem.battle import officers
from bot.rulesets.middenhjem.world import founding
from bot.store.home import Home
from bot.ui import addresses
from bot.ui.addresses import Request
from bot.ui.callers import Origin
from bot.ui.cards import Card
from bot.ui.runner import Runner
from bot.ui.store_actions import campaigns

COMPANY = "The Ravens"
CHANNEL = 5  # the same in every guild, so that one file can be copied for many
RICH = 10**11


def gm_of(guild: int, channel: int = CHANNEL) -> Origin:
    return Origin(guild, Actor(10**17), channel=channel, manager=True)


class Bench:
    deferred = False

    def __init__(self, folder: Path) -> None:
        rulesets()
        home = Home(folder)
        home.prepare()
        self.runner = Runner(home.guilds, random.Random(1), self._send)
        self.posted: list[int] = []  # the channel of each card from the outbox
        self.answer: Card | None = None
        self.remarks: list[str] = []  # to print under a table

    def twin(self) -> "Bench":
        """The same runner for another caller, with an answer of their own."""
        return copy(self)

    async def _send(self, channel: int, card: Card, nonce: str) -> None:
        self.posted.append(channel)

    async def publicly(self, card: Card) -> bool:
        self.answer = card
        return True

    async def privately(self, card: Card, *, replacing: bool = False) -> None:
        self.answer = card

    async def act(self, guild: int, action: Call, channel: int = CHANNEL) -> float:
        """Act as the guild's GM, and return the seconds until the answer."""
        start = perf_counter()
        await self.runner.act(gm_of(guild, channel), Request(action), self)
        return perf_counter() - start

    async def press(self, guild: int, label: str) -> None:
        """A button of the last answer, by the start of its label."""
        assert self.answer
        buttons = (control for row in self.answer.rows for control in row if isinstance(control, discord.ui.Button))
        custom_id = next(button.custom_id for button in buttons if str(button.label).startswith(label))
        request = addresses.parse(str(custom_id), "", None)
        assert request
        await self.runner.act(gm_of(guild), request, self)

    async def found(self, guild: int, ruleset: str, size: int) -> None:
        """A campaign with one rich company of this many mercs."""
        await self.act(guild, call(campaigns.start, ruleset, None, None))
        await self.act(guild, call(companies.found, COMPANY))
        await self.act(guild, call(ledger.grant, COMPANY, RICH))
        if size:
            await self.act(guild, call(mercs.enlist, COMPANY, await self.first_role(guild), None, size, {}))

    async def found_world(self, guild: int, count: int) -> None:
        """A living world with so many companies, each in the hands of its lieutenant."""
        await self.act(guild, call(campaigns.start, DEFAULT, None, None, world=True))
        for number in range(1, count + 1):
            await self.act(guild, call(founding.found, f"Company {number}", "Old sergeant"))
            await self.act(guild, call(officers.set_duty, "everything"))

    async def first_role(self, guild: int) -> str:
        game = await self.runner.look(Origin(guild, channel=CHANNEL))
        return next(iter(game.ruleset.roles(game))).value


def scratch() -> tempfile.TemporaryDirectory[str]:
    """In the working folder, since the system's may lie in memory."""
    return tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".")


@asynccontextmanager
async def bench() -> AsyncIterator[Bench]:
    with scratch() as folder:
        table = Bench(Path(folder))
        tune_interpreter()
        try:
            yield table
        finally:
            await table.runner.close()

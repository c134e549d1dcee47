"""The sandbox table: the real bot in a simulated Discord, with a GM and a player."""

import asyncio
import io
import random
import re
import sys
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal

import discord
import simcord
from simcord.preview import _markdown

from bot.actions.clock import advance
from bot.client import create_bot
from bot.rules.action import action
from bot.rules.frozen import Frozen
from bot.rules.game import WORLD, Game
from bot.rules.report import Report, offer
from bot.rules.ruleset import rulesets
from bot.store.home import Home
from bot.store.restore import set_aside

TRIES = 20
GUILD = 1456074443980800027  # a kept home's file is named for it


@action("demo.tick")
def pass_time(game: Game) -> Report:
    """Pass one tick for any caller. Only the demo loads this module, so a real bot has no such action."""
    game.caller = WORLD  # or the inbox would take what happens for the visitor's own doing
    return advance.pass_tick(game)


class Beat(Frozen):
    """One command of a scene in `data/demo/`."""

    who: Literal["gm", "player"]
    command: str
    options: dict[str, Any] = {}
    file: tuple[str, str] | None = None  # the name and the text of the option `file`
    press: str = ""  # then press the first button whose label begins so
    confirm: bool = False  # and the first button of the question that this brings
    choose: str = ""  # or choose this in the card's first menu
    otherwise: tuple["Beat", ...] = ()  # if the dice give no such button, play these and try again


@dataclass
class Sandbox:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    player: simcord.MemberActor

    async def perform(self, beats: Sequence[Beat]) -> None:
        for beat in beats:
            actor = self.gm if beat.who == "gm" else self.player
            for _ in range(TRIES):
                card = await self._type(actor, beat)
                if label := next((b for b in _buttons(card) if beat.press and b.startswith(beat.press)), None):
                    answer = await self._press(actor, card, label)
                    if beat.confirm:
                        await self._press(actor, answer, _buttons(answer)[0])
                if beat.choose:
                    print(f"\n{actor.name} chooses [{beat.choose}]")
                    menu = next(control for control in _controls(card) if "options" in control)
                    value = next(option["value"] for option in menu["options"] if option["label"] == beat.choose)
                    self._show(await actor.select(card, [value], custom_id=menu["custom_id"]))
                if label or not beat.otherwise:
                    break
                await self.perform(beat.otherwise)

    async def _type(self, actor: simcord.MemberActor, beat: Beat) -> simcord.ResponseMessage:
        typed, options = dict(beat.options), dict(beat.options)
        if beat.file:
            name, text = beat.file
            typed["file"], options["file"] = name, (name, text.encode())
        print(f"\n{actor.name}: /{beat.command}" + "".join(f" {option}:{value}" for option, value in typed.items()))
        return self._show(await actor.slash(self.channel, beat.command, **options))

    async def _press(
        self, actor: simcord.MemberActor, card: simcord.ResponseMessage, label: str
    ) -> simcord.ResponseMessage:
        print(f"\n{actor.name} presses [{label}]")
        return self._show(await actor.click(card, label=label))

    def _show(self, result: simcord.InteractionResult) -> simcord.ResponseMessage:
        card = result.response
        assert card
        embed = card.embeds[0]
        buttons = " ".join(f"[{label}]" for label in _buttons(card))
        pictures = (f"(A picture. {file.description})" for file in card.attachments if file.description)
        text = "\n".join(filter(None, (embed.title, embed.description, *pictures, buttons, embed.footer.text)))
        for line in self._readable(text).splitlines():
            print(f"  │ {line}")
        return card

    def _readable(self, markdown: str) -> str:
        for name, who in ((f"@{a.name}", a.mention) for a in (self.gm, self.player)):
            markdown = markdown.replace(who, name)
        text = markdown.replace(self.channel.mention, f"#{self.channel.name}")
        text = re.sub(r"<(/[^:>]+):\d+>", r"\1", text)
        text = re.sub(r"<t:(\d+):f> \(.*?\)", lambda t: f"{datetime.fromtimestamp(int(t[1]), UTC):%c} UTC", text)
        return re.sub(r"\\(.)|\*\*|~~|\u200b", r"\1", text)


def _controls(card: simcord.ResponseMessage) -> list[dict[str, Any]]:
    return [control for row in card.components for control in row["components"]]


def _buttons(card: simcord.ResponseMessage) -> list[str]:
    return [control["label"] for control in _controls(card) if "label" in control]


def open_page(
    env: simcord.Env, channel: simcord.ChannelHandle, viewers: Sequence[simcord.MemberActor]
) -> simcord.Preview:
    # Discord shows mentions and command links in an embed's text, and SimCord 3.2 has no option to do so.
    _markdown._FIELD_POLICIES["embed_description"].update(mentions=True, commands=True)
    return env.preview(channel, viewers=viewers, layout="channel")


def scene(ruleset: str) -> list[Beat]:
    script = tomllib.loads(files("data").joinpath("demo", f"{ruleset}.toml").read_text(encoding="utf-8"))
    return [Beat.model_validate(beat) for beat in script["beats"]]


@asynccontextmanager
async def sandbox(
    home: Path, ruleset: str, rng: random.Random | None = None, *, pass_time_button: bool = True
) -> AsyncIterator[Sandbox]:
    """Start the bot in a simulated server. Its ids never change, so a kept home finds its channels and people."""
    bot = create_bot(home, rng=rng)
    if pass_time_button:
        bot.runner.renderer.on_every_card = offer("Pass time ▶", pass_time).repeatable()
    table = _lay_table(simcord.Env(bot, settle_timeout=30), ruleset)
    await table.env.start()
    try:
        with table.env.time_context():
            assert bot.user
            await bot.user.edit(username="Sellsword")
            # A message's id comes from the clock. One that an earlier run had would make its buttons seem used.
            await table.env.advance_time(_count_run(home))
            yield table
    finally:
        await bot.close()
        await table.env.shutdown()
    table.env.raise_errors()


def _lay_table(env: simcord.Env, ruleset: str) -> Sandbox:
    """Make the server, its people and its channels. SimCord gives ids in order, so do this before the bot logs in."""
    while env.backend.snowflake() < GUILD - 1:
        pass
    guild = env.create_guild("Sellsword sandbox")
    keepers = guild.create_role("Keepers", permissions=discord.Permissions(manage_guild=True))
    gm = guild.add_member(env.create_user("GM"), roles=[keepers])
    player = guild.add_member(env.create_user("Player"))
    channels = {key: guild.create_text_channel(key) for key in rulesets()}
    return Sandbox(env, channels[ruleset], gm, player)


def _count_run(home: Path) -> int:
    tally = home / "demo-runs"
    with tally.open("ab") as marks:
        marks.write(b".")
    return tally.stat().st_size


def clear_table(home: Home) -> None:
    """Move the kept table among the home's backups, so that the next run plays its opening scene again."""
    set_aside(home, GUILD, discord.utils.utcnow())
    for ruleset in rulesets():
        _played(home.path, ruleset).unlink(missing_ok=True)


def _played(home: Path, ruleset: str) -> Path:
    """The empty file which records that a game's opening scene has been played."""
    return home / f"demo-{ruleset}"


async def play(home: Path, ruleset: str, seed: int | None, *, serve: bool) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    played = _played(home, ruleset)
    async with sandbox(home, ruleset, None if seed is None else random.Random(seed)) as table:
        if played.exists():
            await table.perform([Beat(who="player", command=name) for name in ("roster", "inbox")])
        else:
            await table.perform(scene(ruleset))
            played.touch()
        if serve:
            async with open_page(table.env, table.channel, [table.player, table.gm]) as page:
                print(f"\nThe table is open at {page.url}")
                print(
                    "Press the buttons, or type / for the commands. “Pass time” is a tick; a real bot has a schedule."
                )
                print("“Viewing as” changes person. A card that the bot posts by itself shows after “Refresh preview”.")
                print(f"Ctrl-C ends the demo. The table is kept in {home}, and --fresh begins a new one.")
                await asyncio.to_thread(webbrowser.open, page.url)
                await page.wait_closed()

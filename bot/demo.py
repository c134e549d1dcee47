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
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from typing import Any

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

SCENES = files("data").joinpath("demo", "scenes")
TRIES = 20
PASS_TIME = "Pass time ▶"
GUILD = 1456074443980800027  # a kept home's file is named for it


@action("demo.tick")
def pass_time(game: Game) -> Report:
    """Pass one tick for any caller. Only the demo loads this module, so a real bot has no such action."""
    game.caller = WORLD  # or the inbox would take what happens for the visitor's own doing
    return advance.pass_tick(game)


class Beat(Frozen):
    """One step of a scene in `data/demo/`: a command, a press on an earlier card, a remark, or a group of steps."""

    who: str = "player"  # or gm, or one of a scene's guests
    say: str = ""  # an ordinary message in the channel
    command: str = ""
    options: dict[str, Any] = {}  # `user` is a name, as `who` is
    read: dict[str, str] = {}  # options that the dice decide, each as a pattern whose group is found in the last card
    file: tuple[str, str] | None = None  # the name and the text of the option `file`
    press: str = ""  # then press the first button whose label begins so; with no command, the latest such, if any
    form: tuple[str, ...] = ()  # what to type in the boxes of the form that opens
    confirm: bool = False  # and press the first button of the question that this brings
    choose: str = ""  # or choose this in the card's first menu
    otherwise: tuple["Beat", ...] = ()  # if the dice give no such button, play these and try again
    counted: bool = True  # among the scene's inputs
    when: str = ""  # a group is played only if the channel's latest choice has such a button
    then: tuple["Beat", ...] = ()
    again: bool = False  # and is repeated for as long as it has


class Scene(Frozen):
    """A scene of `data/demo/scenes/`, which has its own channel and its own people."""

    guests: tuple[str, ...]
    seed: int  # the dice that it is shown with, unless others are asked for
    beats: tuple[Beat, ...]


@dataclass
class Sandbox:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    player: simcord.MemberActor
    guests: dict[str, simcord.MemberActor] = field(default_factory=dict)
    inputs: int = 0  # the commands, presses and menu choices of the counted beats
    forms: int = 0  # how many of those opened a form
    _shown: list[tuple[simcord.MemberActor, simcord.ResponseMessage]] = field(default_factory=list)

    @property
    def people(self) -> dict[str, simcord.MemberActor]:
        return {"player": self.player, "gm": self.gm, **self.guests}

    async def perform(self, beats: Sequence[Beat]) -> None:
        for beat in beats:
            if beat.when:
                for _ in range(TRIES if beat.again else 1):
                    if not _label(self._latest_choice(), beat.when):
                        break
                    await self.perform(beat.then)
            elif beat.say:
                print(f"\n{self.people[beat.who].name} says: {self._readable(beat.say)}")
                await self.people[beat.who].send(self.channel, beat.say)
            elif beat.command:
                await self._play_command(beat)
            elif card := self._latest_with(beat):
                await self._press(beat, card, beat.press)

    async def _play_command(self, beat: Beat) -> None:
        for _ in range(TRIES):
            card = await self._type(beat)
            if label := _label(card, beat.press):
                answer = await self._press(beat, card, label)
                if beat.confirm:
                    await self._press(beat, answer, _buttons(answer)[0])
            if beat.choose:
                await self._choose(beat, card)
            if label or not beat.otherwise:
                return
            await self.perform(beat.otherwise)

    def _latest_choice(self) -> simcord.ResponseMessage | None:
        """The latest public card that has buttons of its own."""
        public = (card for _, card in reversed(self._shown) if not card.ephemeral)
        return next((card for card in public if set(_buttons(card)) - {"Details", PASS_TIME}), None)

    def _latest_with(self, beat: Beat) -> simcord.ResponseMessage | None:
        """The latest card with the beat's button, of those that its person can see."""
        seen = (card for to, card in reversed(self._shown) if to is self.people[beat.who] or not card.ephemeral)
        return next((card for card in seen if _label(card, beat.press)), None)

    def _read(self, pattern: str) -> str:
        return str(re.findall(pattern, self._text(self._shown[-1][1]))[0])

    async def _type(self, beat: Beat) -> simcord.ResponseMessage:
        options = beat.options | {option: self._read(pattern) for option, pattern in beat.read.items()}
        actor, typed = self.people[beat.who], dict(options)
        if beat.file:
            name, text = beat.file
            typed["file"], options["file"] = name, (name, text.encode())
        if "user" in options:
            options["user"] = self.people[options["user"]]
        print(f"\n{actor.name}: /{beat.command}" + "".join(f" {option}:{value}" for option, value in typed.items()))
        return await self._answer(beat, await actor.slash(self.channel, beat.command, **options))

    async def _press(self, beat: Beat, card: simcord.ResponseMessage, start: str) -> simcord.ResponseMessage:
        actor, label = self.people[beat.who], _label(card, start)
        print(f"\n{actor.name} presses [{label}]")
        return await self._answer(beat, await actor.click(card, label=label))

    async def _choose(self, beat: Beat, card: simcord.ResponseMessage) -> None:
        actor = self.people[beat.who]
        print(f"\n{actor.name} chooses [{beat.choose}]")
        menu = next(control for control in _controls(card) if "options" in control)
        value = next(option["value"] for option in menu["options"] if option["label"] == beat.choose)
        await self._answer(beat, await actor.select(card, [value], custom_id=menu["custom_id"]))

    async def _answer(self, beat: Beat, result: simcord.InteractionResult) -> simcord.ResponseMessage:
        """Count an input, fill in any form that it opened, and print the card that came of it."""
        actor = self.people[beat.who]
        self.inputs += beat.counted
        if result.modal:
            self.forms += beat.counted
            boxes = (box["component"]["custom_id"] for box in result.modal["components"])
            for line in "\n".join(beat.form).splitlines():
                print(f"  > {line}")
            result = await actor.submit_modal(result, dict(zip(boxes, beat.form, strict=False)))
        assert result.response
        # A command that has a secret, or is slow, is answered in private and has its card posted apart.
        for card in self._new_cards(result.response) or [result.response]:
            self._shown.append((actor, card))
            self._show(card)
        return result.response

    def _new_cards(self, answer: simcord.ResponseMessage) -> list[simcord.ResponseMessage]:
        """The public cards that an input has brought, from its answer on."""
        messages = self.env.backend.messages[self.channel.id]
        cards = (simcord.ResponseMessage(self.env, messages[key]) for key in sorted(messages) if key >= answer.id)
        return [card for card in cards if not card.ephemeral and card.embeds]

    def _show(self, card: simcord.ResponseMessage) -> None:
        for line in self._text(card).splitlines():
            print(f"  │ {line}")

    def _text(self, card: simcord.ResponseMessage) -> str:
        embed = card.embeds[0]
        buttons = " ".join(f"[{label}]" for label in _buttons(card))
        pictures = (f"(A picture. {file.description})" for file in card.attachments if file.description)
        parts = (embed.title, embed.description, *pictures, buttons, embed.footer.text)
        return self._readable("\n".join(filter(None, parts)))

    def _readable(self, markdown: str) -> str:
        for name, who in ((f"@{a.name}", a.mention) for a in self.people.values()):
            markdown = markdown.replace(who, name)
        text = markdown.replace(self.channel.mention, f"#{self.channel.name}")
        text = re.sub(r"<(/[^:>]+):\d+>", r"\1", text)
        text = re.sub(r"<t:(\d+):f> \(.*?\)", lambda t: f"{datetime.fromtimestamp(int(t[1]), UTC):%c} UTC", text)
        return re.sub(r"\\(.)|\*\*|~~|`|\u200b", r"\1", text)


def _controls(card: simcord.ResponseMessage) -> list[dict[str, Any]]:
    return [control for row in card.components for control in row["components"]]


def _buttons(card: simcord.ResponseMessage) -> list[str]:
    return [control["label"] for control in _controls(card) if "label" in control]


def _label(card: simcord.ResponseMessage | None, start: str) -> str | None:
    """The first of a card's buttons whose label begins so."""
    return next((label for label in _buttons(card) if label.startswith(start)), None) if card and start else None


def open_page(
    env: simcord.Env, channel: simcord.ChannelHandle, viewers: Sequence[simcord.MemberActor]
) -> simcord.Preview:
    # Discord shows mentions and command links in an embed's text, and SimCord 3.2 has no option to do so.
    _markdown._FIELD_POLICIES["embed_description"].update(mentions=True, commands=True)
    return env.preview(channel, viewers=viewers, layout="channel")


def scene(ruleset: str) -> list[Beat]:
    script = tomllib.loads(files("data").joinpath("demo", f"{ruleset}.toml").read_text(encoding="utf-8"))
    return [Beat.model_validate(beat) for beat in script["beats"]]


def named_scene(name: str) -> Scene:
    text = SCENES.joinpath(f"{name}.toml").read_text(encoding="utf-8")
    return Scene.model_validate(tomllib.loads(text))


@asynccontextmanager
async def sandbox(
    home: Path, channel: str, rng: random.Random | None = None, *, pass_time_button: bool = True
) -> AsyncIterator[Sandbox]:
    """Start the bot in a simulated server. Its ids never change, so a kept home finds its channels and people.

    Args:
        channel: The key of a ruleset, or the name of a scene.
    """
    bot = create_bot(home, rng=rng)
    if pass_time_button:
        bot.runner.renderer.on_every_card = offer(PASS_TIME, pass_time).repeatable()
    table = _lay_table(simcord.Env(bot, settle_timeout=30), channel)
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


def _lay_table(env: simcord.Env, channel: str) -> Sandbox:
    """Make the server, its people and its channels. SimCord gives ids in order, so do this before the bot logs in."""
    while env.backend.snowflake() < GUILD - 1:
        pass
    guild = env.create_guild("Sellsword sandbox")
    keepers = guild.create_role("Keepers", permissions=discord.Permissions(manage_guild=True))
    gm = guild.add_member(env.create_user("GM"), roles=[keepers])
    player = guild.add_member(env.create_user("Player"))
    channels = {key: guild.create_text_channel(key) for key in rulesets()}
    if channel in channels:
        return Sandbox(env, channels[channel], gm, player)
    own = guild.create_text_channel(channel)
    guests = {name: guild.add_member(env.create_user(name)) for name in named_scene(channel).guests}
    return Sandbox(env, own, gm, player, guests)


def _count_run(home: Path) -> int:
    tally = home / "demo-runs"
    with tally.open("ab") as marks:
        marks.write(b".")
    return tally.stat().st_size


def clear_table(home: Home) -> None:
    """Move the kept table among the home's backups, so that the next run plays its opening scene again."""
    set_aside(home, GUILD, discord.utils.utcnow())
    for channel in (*rulesets(), *(Path(file.name).stem for file in SCENES.iterdir())):
        _played(home.path, channel).unlink(missing_ok=True)


def _played(home: Path, channel: str) -> Path:
    """The empty file which records that a channel's opening scene has been played."""
    return home / f"demo-{channel}"


async def play(home: Path, channel: str, seed: int | None, *, serve: bool) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    played, named = _played(home, channel), None if channel in rulesets() else named_scene(channel)
    if named and seed is None and not played.exists():
        seed = named.seed
    async with sandbox(home, channel, None if seed is None else random.Random(seed)) as table:
        if played.exists():
            await table.perform([Beat(who="player", command=name) for name in ("roster", "inbox")])
        else:
            await table.perform(named.beats if named else scene(channel))
            played.touch()
            if named:
                print(f"\nThat took {table.inputs} inputs, besides the sheets and the deeds.", end=" ")
                print(f"{table.forms} of them opened a form.")
        if serve:
            async with open_page(table.env, table.channel, list(table.people.values())) as page:
                print(f"\nThe table is open at {page.url}")
                print(
                    "Press the buttons, or type / for the commands. “Pass time” is a tick; a real bot has a schedule."
                )
                print("“Viewing as” changes person. A card that the bot posts by itself shows after “Refresh preview”.")
                print(f"Ctrl-C ends the demo. The table is kept in {home}, and --fresh begins a new one.")
                await asyncio.to_thread(webbrowser.open, page.url)
                await page.wait_closed()

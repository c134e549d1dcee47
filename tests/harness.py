"""A table to play at: the real bot in SimCord, with scripted dice."""

import random
import re
import sqlite3
from collections import deque
from contextlib import closing

import discord

from bot.client import create_bot
from bot.rules.records import KINDS


class ScriptedDice(random.Random):
    """Gives the faces that a test has queued, and seeded ones after those."""

    def __init__(self):
        super().__init__(1)
        self.faces = deque()

    def randint(self, low, high):
        if not self.faces:
            return super().randint(low, high)
        face = self.faces.popleft()
        assert low <= face <= high, f"a scripted {face} on a d{high}"
        return face

    def script(self, *faces):
        self.faces = deque(faces)


def three_dice(*totals):
    """Faces of 3d for each of these totals."""
    return [(total + die) // 3 for total in totals for die in range(3)]


class Card:
    """A message of the bot, as a person reads it."""

    def __init__(self, message):
        self.message = message
        self.embed = message.embeds[0]
        self.private = message.flags.ephemeral
        self.raw = self.embed.description or ""
        self.title = _readable(self.embed.title)
        self.text = f"{self.title}\n{_readable(self.raw)}"
        self.footer = self.embed.footer.text or ""
        rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
        self.controls = [control for row in rows for control in row["components"]]
        self.buttons = [control["label"].replace("\xa0", " ") for control in self.controls if "label" in control]
        self.menus = {c["placeholder"]: c for c in self.controls if "options" in c}
        self.refused = self.title == "That cannot be done"
        self.crashed = self.title == "Something went wrong"

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"\n{self.text}\n{self.buttons} {list(self.menus)}\n{self.footer}"

    @property
    def entry(self):
        return int(re.search(r"#(\d+)", self.footer)[1])


def _readable(markdown):
    return re.sub(r"\\(.)|\*\*", r"\1", re.sub(r"<(/[^:>]+):\d+>", r"\1", markdown)).replace("\xa0", " ")


def _answer(result, refused):
    card = Card(result.response)
    assert not card.crashed, "an internal error: see the log"
    assert refused is None or card.refused == refused, card
    assert card.private or not card.refused
    return card


class Person:
    """Call one to type a command. It must succeed, unless `refused` is True (it must not) or None (either)."""

    def __init__(self, table, actor):
        self.table = table
        self.actor = actor
        self.id = actor.id

    async def __call__(self, command, /, *, refused=False, channel=None, **options):
        options = {name: value.actor if isinstance(value, Person) else value for name, value in options.items()}
        self.last = await self.actor.slash(channel or self.table.channel, command, **options)
        if form := self.last.modal:  # each box gets its own name
            names = [box["component"]["custom_id"] for box in form["components"]]
            self.last = await self.actor.submit_modal(self.last, {name: name for name in names})
        return _answer(self.last, refused)

    async def refused(self, command, /, **options):
        """Type a command that must be refused, and must change nothing."""
        before, records = self.table.dump(), self.table.path.exists() and self.table.records()
        card = await self(command, refused=True, **options)
        if any(button.startswith("I meant") for button in card.buttons):  # a long call is kept for a day
            assert self.table.records() == records
        else:
            assert self.table.dump() == before
        return card

    async def pays(self, command, /, **options):
        """Type a command that costs money, and say yes if it asks first."""
        card = await self(command, **options)
        return await self.press(card, card.buttons[0]) if card.private and card.title.endswith("?") else card

    async def adopt(self, rules):
        """Upload this TOML as house rules, and apply them."""
        return await self.press(await self("campaign rules", file=("rules.toml", rules.encode())), "Apply")

    async def press(self, card, label, *, refused=False, answer=None, **boxes):
        """Press the first button whose label begins so. Its form, if it opens one, gets the `answer` and `boxes`."""
        control = next((c for c in card.controls if c.get("label", "").replace("\xa0", " ").startswith(label)), None)
        assert control, f"no button {label!r} on {card}"
        result = await self.actor.click(card.message, custom_id=control["custom_id"])
        if answer is not None:
            result = await self.actor.submit_modal(result, {"answer": answer, **boxes})
        return _answer(result, refused)

    async def choose(self, card, menu, *labels, refused=False):
        """Choose options, by the start of their labels, in the first menu whose placeholder begins so."""
        control = next(c for placeholder, c in card.menus.items() if placeholder.startswith(menu))
        values = [next(o["value"] for o in control["options"] if o["label"].startswith(x)) for x in labels]
        return _answer(await self.actor.select(card.message, values, custom_id=control["custom_id"]), refused)

    async def pages(self, card):
        """The text of a card and of all its later pages."""
        texts = [card.text]
        while "Next ▶" in card.buttons:
            card = await self.press(card, "Next ▶")
            texts.append(card.text)
        return "\n".join(texts)

    async def details(self, card):
        return await self.pages(await self.press(card, "Details"))

    async def suggested(self, command, option, typed="", **filled):
        choices = await self.actor.autocomplete(self.table.channel, command, option, typed, **filled)
        return [choice["value"] for choice in choices]


class Table:
    """One guild with a game channel, a GM who may manage the server, and two players."""

    def __init__(self, env, home, dice):
        self.env = env
        self.home = home
        self.dice = dice
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("game")
        self.managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.gm = self.seat("gm", self.managers)
        self.player = self.seat("player")
        self.rival = self.seat("rival")

    def seat(self, name, *roles):
        return Person(self, self.guild.add_member(self.env.create_user(name), roles=roles))

    @property
    def path(self):
        return self.home / "guilds" / f"{self.guild.id}.sqlite3"

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as db:
            return db.execute(query, parameters).fetchall()

    def dump(self):
        if not self.path.exists():
            return []
        with closing(sqlite3.connect(self.path)) as db:
            return list(db.iterdump())

    def records(self):
        """All that undo covers."""
        outside = {kind for kinds in KINDS.values() for kind, record in kinds.items() if not record.undoable}
        return [row for row in self.sql("SELECT * FROM records") if row[1] not in outside]

    def treasury(self, company=1, campaign=1):
        """A company's money, which must be the sum of its ledger."""
        [(held, booked)] = self.sql(
            "SELECT json_extract(body, '$.treasury'), (SELECT coalesce(sum(amount), 0) FROM ledger l "
            "WHERE l.campaign = r.campaign AND company = r.id) FROM records r "
            "WHERE campaign = ? AND kind = 'company' AND id = ?",
            campaign,
            company,
        )
        assert held == booked
        return held

    def posted(self, channel=None):
        """The public cards in a channel, oldest first."""
        return [Card(m) for m in (channel or self.channel).history() if m.embeds and not m.flags.ephemeral]

    async def next_day(self):
        """The last public card, a real day later."""
        await self.env.advance_time(24 * 60 * 60)
        return self.posted()[-1]

    async def restart(self, down_for=0):
        await self.env.bot.close()
        if down_for:
            await self.env.advance_time(down_for)
        await self.env.restart_bot(create_bot(self.home, rng=self.dice))

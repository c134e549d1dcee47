"""Collect all the text that one person can get from the bot, to search it for what they must not know."""

import json
import re

from discord import app_commands

from bot.ui.options import ruleset_of_command

VIEWS = (
    "battle status",
    "battle history",
    "battle forces",
    "campaign show",
    "campaign rules",
    "chronicle",
    "clock",
    "company chart",
    "company export",
    "company ledger",
    "company show",
    "inbox",
    "job board",
    "job list",
    "log",
    "map",
    "roster",
    "standings",
)
"""Commands that need no option and change nothing. Add a new one here."""

FOLLOWED = ("Next ▶", "Older ▶", "Earlier ▶", "Details", "Targets")
"""Buttons that lead to more text and change nothing."""

BEHIND = {"chronicle": "Recap", "company show": "Notes"}
"""A second button of a view. A press replaces a private card, so the view is opened again for it."""


def everything_on(card):
    """All its words, and those in its buttons' ids, but not the numbers of people and buttons."""
    controls = [{key: value for key, value in c.items() if key not in ("custom_id", "id")} for c in card.controls]
    pictures = [file.description or "" for file in card.message.attachments]
    words = [card.message.content, card.text, card.footer, json.dumps(controls, ensure_ascii=False), *pictures]
    words += [re.sub(r"\d", "", control.get("custom_id", "")) for control in card.controls]
    return re.sub(r"<[@#]&?\d+>", "", "\n".join(words))


async def rummage(table, person, searches=()):
    """The text of the posted cards, the views and their files, the mercs' cards and every list of suggestions."""
    found = []

    async def read(card, depth=0):
        found.append(everything_on(card))
        found.extend([(await f.read()).decode() for f in card.message.attachments if not f.filename.endswith(".png")])
        for label in FOLLOWED:
            if label in card.buttons and not (label == "Details" and depth):
                await read(await person.press(card, label, refused=None), depth + (label == "Details"))

    for card in table.posted():
        await read(card)
    for command in VIEWS:
        await read(await person(command, refused=None))
    for label in ("Lords", "Bands"):  # each takes the map's place
        if label in (card := await person("map", refused=None)).buttons:
            await read(await person.press(card, label))
    for command, label in BEHIND.items():
        card = await person(command, refused=None)
        while label not in card.buttons and "Next ▶" in card.buttons:
            card = await person.press(card, "Next ▶")
        if label in card.buttons:
            await read(await person.press(card, label))
    for merc in await person.suggested("merc show", "merc"):
        await read(await person("merc show", merc=merc, refused=None))
    for search in searches:
        if "No entry mentions" not in await person("log", search=search):
            found.append(f"the log finds {search}")
    for command in table.env.bot.tree.walk_commands():
        if command.qualified_name == "table":  # its names are the same in every campaign
            continue
        if isinstance(command, app_commands.Command) and ruleset_of_command(command) in (None, "middenhjem"):
            for option in (parameter.display_name for parameter in command.parameters if parameter.autocomplete):
                found.append(str(await person.actor.autocomplete(table.channel, command.qualified_name, option, "")))
    return "\n".join(found)

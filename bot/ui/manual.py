"""/help, written from the command tree so that it cannot fall behind it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from discord import app_commands

from bot.rules.action import ANSWER, action
from bot.rules.game import Game
from bot.rules.names import Suggestion, pick
from bot.rules.report import Option, Report, offer, part, view
from bot.rules.text import command
from bot.ui.options import ruleset_of_command

Command = app_commands.Command[Any, ..., Any]

BASICS = "basics"
PRIVACY = "privacy"

_PRIVACY = (
    "For each campaign I store its companies, mercenaries, sheets, ledgers and a journal of every action, "
    "with the text that players typed into them.",
    "Of Discord I store ids alone: of the server, the game channel, the chosen roles and the people who play. "
    "I store no Discord names, and I cannot read your messages.",
    f"A GM can take all of a campaign along with {command('campaign export')}, "
    f"and erase it with {command('campaign delete')}.",
    "To have your id erased everywhere, or a whole server's data, ask whoever runs this bot. "
    "A server's data is also erased 30 days after the bot is removed from it.",
)

_commands: dict[str, Command] = {}


def learn(tree: Iterable[Command | app_commands.Group]) -> None:
    """Take note of the commands, which are the same for every bot in a process."""
    _commands.update({c.qualified_name: c for c in tree if isinstance(c, app_commands.Command)})


def _topics(game: Game) -> dict[str, list[Command]]:
    topics: dict[str, list[Command]] = {BASICS: []}
    for name, found in sorted(_commands.items()):
        if ruleset_of_command(found) in (None, game.ruleset.key):
            topics.setdefault(name.partition(" ")[0] if found.parent else BASICS, []).append(found)
    return topics


def _in_words(game: Game, description: str) -> str:
    """A shared command's description, in this game's words."""
    words = game.ruleset.words
    return re.sub(r"\b(compan(?:y|ies)|treasury|captain)\b", lambda word: getattr(words, word[0]), description)


def topic_names(game: Game) -> Iterator[Suggestion]:
    for topic, found in _topics(game).items():
        about = found[0].parent.description if found[0].parent else "Hiring, dice, tables, the log"
        yield Suggestion(topic, _in_words(game, about))
    yield Suggestion(PRIVACY, "What is stored, and how to have it erased")


@action("help", anywhere=True)
def show_help(game: Game, topic: str | None = None) -> Report:
    options = [Option(label=name, value=name, description=hint) for name, hint in topic_names(game)]
    menu = [offer("Choose a topic", show_help, ANSWER).menu(options)]
    if topic is None:
        return view(
            "Sellsword",
            f"Three commands lead to a first roll: {command('campaign start')}, {command('company found')} "
            f"and {command('hire')}.",
            f"After that, {command('inbox')} is the one to remember: it has whatever waits on you.",
            f"Rolls are public. Lists and refusals are for your eyes alone. A GM can {command('gm undo')} a mistake.",
            part(*game.ruleset.primer(), heading=f"Playing {game.ruleset.name}"),
            choices=menu,
        )
    topics = _topics(game)
    families = {found.name: family for family, members in topics.items() for found in members if not found.parent}
    name = pick(topic.lstrip("/"), [*topics, PRIVACY, *families], "topic")
    if name == PRIVACY:
        return view("Privacy", *_PRIVACY, choices=menu)
    lines = (
        f"{command(found.qualified_name)} {_in_words(game, found.description)}"
        for found in topics[families.get(name, name)]
    )
    return view(f"Help: {name}", *lines, choices=menu)

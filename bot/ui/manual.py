"""/help, written from the command tree so that it cannot fall behind it."""

import re
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from typing import Any, NamedTuple

from discord import app_commands

from bot.rules.action import ANSWER, action
from bot.rules.game import Game
from bot.rules.names import Suggestion, pick
from bot.rules.report import Option, Part, Report, offer, part, view
from bot.rules.text import command
from bot.ui.markup import link
from bot.ui.options import ruleset_of_command

Command = app_commands.Command[Any, ..., Any]

BASICS = "basics"
PRIVACY = "privacy"
ABOUT = "about"

_NO_EMBEDS = "No card below? In User Settings, under Chat, turn on Show embeds and preview website links."

_STORY = (
    f"{command('chronicle')} tells what has happened so far, and takes lines of your own.",
    f"A GM tells a story with choices by {command('gm story')}, and keeps a secret with {command('gm note')}.",
    f"{command('campaign schedule')} keeps time moving between game nights.",
)

_PRIVACY = (
    "For each campaign I store its companies, mercenaries, sheets, ledgers and a journal of every action, "
    "with the text that players typed into them.",
    "Of Discord I store ids alone: of the server, the game channel, the chosen roles and the people who play. "
    "For those who hold a chosen role, I store that they do. "
    "I store no Discord names, and I cannot read your messages.",
    f"A GM can take all of a campaign along with {command('campaign export')}, "
    f"and erase it with {command('campaign delete')}. It leaves my daily backups within eight days, "
    "unless whoever runs this bot keeps them longer.",
    "To have your id erased everywhere, or a whole server's data, ask whoever runs this bot. "
    "A server's data is also erased 30 days after the bot is removed from it.",
)

_SOURCES = (
    "• The Gameplay page of the Middenhjem campaign, house rules for GURPS and its mass combat, which names no author.",
    "• The recruiting rules from the playtest preview of Mercenary, second edition, by Mongoose Publishing.",
    '• Mercenaries (1999) by Steve "Slaan" Asselin, with contributions from Vince "Death Avenger of the Interstate" '
    'and "Quarzell Aurel", and corrections by Chetto.',
)
_MARKS = (
    "Sellsword is a free, unofficial fan aid. GURPS, Traveller and Warhammer Quest, and their marks, belong to "
    "Steve Jackson Games, Mongoose Publishing and Games Workshop, who have not endorsed it. "
    "Its code is under the MIT licence."
)


class Operator(NamedTuple):
    """How to reach whoever runs the bot. Both fields are optional settings."""

    contact: str = ""
    privacy_url: str = ""


_commands: dict[str, Command] = {}
_operator = Operator()


def learn(tree: Iterable[Command | app_commands.Group], operator: Operator | None = None) -> None:
    """Take note of the commands and the operator, which are the same for every bot in a process."""
    global _operator
    _operator = operator or Operator()
    _commands.clear()
    _commands.update({c.qualified_name: c for c in tree if isinstance(c, app_commands.Command)})


def _topics(game: Game) -> dict[str, list[Command]]:
    topics: dict[str, list[Command]] = {BASICS: []}
    for name, found in sorted(_commands.items()):
        if ruleset_of_command(found) in (None, game.ruleset.key):
            topics.setdefault(name.partition(" ")[0] if found.parent else BASICS, []).append(found)
    return topics


def _in_words(game: Game, description: str) -> str:
    """Put a shared command's description in this game's words, such as party for company."""
    words = game.ruleset.words
    return re.sub(r"\b(compan(?:y|ies)|treasury|captain)\b", lambda word: getattr(words, word[0]), description)


def topic_names(game: Game) -> Iterator[Suggestion]:
    for topic, found in _topics(game).items():
        about = found[0].parent.description if found[0].parent else "Hiring, dice, tables, the log"
        yield Suggestion(topic, _in_words(game, about))
    yield Suggestion(PRIVACY, "What is stored, and how to have it erased")
    yield Suggestion(ABOUT, "Whose rules these are, and who runs this bot")


def _whoever_runs_it() -> Part:
    contact, policy = _operator
    is_address = re.fullmatch(r"https?://\S+", contact)
    return part(
        contact and f"Contact: {link(contact.partition('://')[2], contact) if is_address else contact}",
        policy and link("Privacy policy", policy),
        heading="Whoever runs this bot",
    )


def _left_out(game: Game) -> str | None:
    """Say so if the operator has left out the commands of this campaign's game."""
    if not game.id or game.ruleset.key in map(ruleset_of_command, _commands.values()):
        return None
    return f"{game.ruleset.name}'s own commands are missing. Ask whoever runs the bot to add it to SELLSWORD_GAMES."


@action("help", anywhere=True)
def show_help(game: Game, topic: str | None = None) -> Report:
    return _page(game, topic).but(caption=_NO_EMBEDS)


def _page(game: Game, topic: str | None) -> Report:
    options = [Option(label=name, value=name, description=hint) for name, hint in topic_names(game)]
    menu = [offer("Choose a topic", show_help, ANSWER).menu(options)]
    if topic is None:
        return view(
            "Sellsword",
            _left_out(game),
            f"Three commands lead to a first roll: {command('campaign start')}, {command('company found')} "
            f"and {command('hire')}.",
            f"After that, {command('inbox')} is the one to remember: it has whatever waits on you.",
            f"Rolls are public. Lists and refusals are for your eyes alone. A GM can {command('gm undo')} a mistake.",
            part(*game.ruleset.primer(), heading=f"Playing {game.ruleset.name}"),
            part(*_STORY, heading="Your group's story"),
            _whoever_runs_it(),
            choices=menu,
        )
    topics = _topics(game)
    families = {found.name: family for family, members in topics.items() for found in members if not found.parent}
    name = pick(topic.lstrip("/"), [*topics, PRIVACY, ABOUT, *families], "topic")
    if name == PRIVACY:
        return view("Privacy", *_PRIVACY, _whoever_runs_it(), choices=menu)
    if name == ABOUT:
        return view(
            f"About Sellsword {version('sellsword')}",
            _MARKS,
            part(
                "The numbers and procedures come from three texts, and the wording is our own.",
                *_SOURCES,
                heading="Credit",
            ),
            _whoever_runs_it(),
            choices=menu,
        )
    lines = (
        f"{command(found.qualified_name)} {_in_words(game, found.description)}"
        for found in topics[families.get(name, name)]
    )
    return view(f"Help: {name}", *lines, choices=menu)

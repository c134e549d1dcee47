"""A GM's secret notes. Any record that extends `Noted` can have one, and it ends each view that names that record."""

import re
from collections import Counter
from collections.abc import Iterator

from bot.actions.access import find_merc
from bot.rules.action import Access, action
from bot.rules.game import Game
from bot.rules.names import Suggestion, UnknownName, as_note, hint, near
from bot.rules.records import KINDS, Merc, Noted
from bot.rules.report import GMS, ROW_WIDTH, Refusal, Report, part, report
from bot.rules.text import bold, fold, fold_name, listed, plain, quoted

ERASE = "-"
MOST_SHOWN = 12  # on one card


def _kinds(game: Game) -> list[type[Noted]]:
    """List the kinds that can have a note. Mercs are many, so they come last."""
    classes = (KINDS[None] | KINDS[game.ruleset.key]).values()
    return sorted((kind for kind in classes if issubclass(kind, Noted)), key=lambda kind: issubclass(kind, Merc))


def _things(game: Game) -> list[Noted]:
    return [thing for kind in _kinds(game) for thing in game.all(kind).values()]


def _word(game: Game, kind: str) -> str:
    return str(getattr(game.ruleset.words, kind, kind))


def _in_full(game: Game, thing: Noted) -> str:
    """Name a thing so that no namesake can be meant: `Runa (merc #12)`."""
    return f"{thing.name} ({_word(game, thing.kind)} #{thing.id})"


def subjects(game: Game) -> Iterator[Suggestion]:
    things = [thing for thing in _things(game) if thing.note or not thing.is_gone]
    counts = Counter(fold_name(thing.name) for thing in things)
    for thing in things:
        name = _in_full(game, thing) if counts[fold_name(thing.name)] > 1 else thing.name
        yield Suggestion(name, thing.note or _word(game, thing.kind))


def _find(game: Game, typed: str) -> Noted:
    things, wanted = _things(game), fold(typed)
    named = [thing for thing in things if fold_name(thing.name) == wanted]
    named = named or [thing for thing in things if "#" in typed and fold(_in_full(game, thing)) == wanted]
    if len(found := [thing for thing in named if thing.note or not thing.is_gone] or named) == 1:
        return found[0]
    if found:
        names = [_in_full(game, thing) for thing in found[:ROW_WIDTH]]
        raise UnknownName(f"{len(found)} are named {quoted(typed)}: {listed(map(bold, names), 'or')}.", typed, names)
    names, kinds = [thing.name for thing in things], listed((_word(game, kind.kind) for kind in _kinds(game)), "or")
    raise UnknownName(f"No {kinds} is called {quoted(typed)}. {hint(typed, names)}".strip(), typed, near(typed, names))


@action("gm.note", Access.GM)
def note(game: Game, text: str, merc: str | None = None, about: str | None = None) -> Report:
    if (merc is None) == (about is None):
        raise Refusal("Say what the note is on, with one of the options merc and about.")
    found = _find(game, about or "") if merc is None else find_merc(game, Merc, merc)
    noted = game.put(found.but(note="" if text == ERASE else as_note(text)))
    return report(
        f"Secret note on {found.name}",
        noted.note or "The note is erased.",
        part(found.note if found.note != noted.note else None, heading="It was"),
        audience=GMS,
    )


def with_notes(game: Game, card: Report) -> Report:
    """End a GM's view with the notes on all that it names, unless it has them already."""
    if not game.gm or not (noted := [thing for thing in _things(game) if thing.note]):
        return card
    lines = (str(line) for section in card.parts for line in (section.heading, *section.lines))
    text = plain("\n".join([card.title, *lines]))
    shown = [thing for thing in noted if thing.note not in text and _is_named(thing.name, text)]
    shown.sort(key=lambda thing: text.find(thing.name))
    if not shown:
        return card
    counts = Counter(thing.name for thing in _things(game) if thing.note or not thing.is_gone)
    notes = [f"{bold(_in_full(game, one) if counts[one.name] > 1 else one.name)}: {one.note}" for one in shown]
    more = f"{len(notes) - MOST_SHOWN:,} more of these have notes." if len(notes) > MOST_SHOWN else None
    return card.but(parts=(*card.parts, part(*notes[:MOST_SHOWN], more, heading="GM's notes", audience=GMS)))


def _is_named(name: str, text: str) -> bool:
    return name in text and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))

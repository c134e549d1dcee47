"""A campaign's own tables: taking in a GM's changes, checking them, and keeping only what differs."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.audit import play_problems, refuse
from bot.rules.fields import number, switch
from bot.rules.game import Game
from bot.rules.names import hint, match, near
from bot.rules.records import HouseRules
from bot.rules.report import Part, Refusal, Report, Tone, confirm, offer, part, report
from bot.rules.shapes import Path, Shape, literal, spelled
from bot.rules.tables import CHAPTERS, chapter, patched, shipped
from bot.rules.text import bold, clean, clip, command, dotted, listed, quoted

Tables = dict[str, Any]
"""Some or all of a ruleset's tables, by chapter."""

REMOVE = "remove"
DEFAULT = "default"
DEPTH = 12
ITEMS = 1_000  # in one table or list

_QUOTED = {int: number("", -limits.MONEY, limits.MONEY), bool: switch("")}
_UNUSED = "These house rules cannot be used"
_ASIDE = 120  # characters of a value that a card repeats


def shipped_tables(ruleset: str) -> Tables:
    return {file: shipped(ruleset, file) for file in sorted(CHAPTERS[ruleset])}


def changes_of(game: Game) -> Tables:
    return dict(json.loads(game.one(HouseRules).changes))


def tables_of(game: Game) -> Tables:
    return patched(shipped_tables(game.ruleset.key), changes_of(game))


def _shape(ruleset: str, path: Path) -> Shape:
    return Shape.of(CHAPTERS[ruleset].get(str(path[0]), Any)).at(*path[1:]) if path else Shape()


def _value_at(tables: Any, path: Path) -> Any:
    for step in path:
        tables = tables.get(step) if isinstance(tables, dict) else None
    return tables


# Taking in a file


def unfit(value: object, path: Path = ()) -> Iterator[str]:
    """What no table may hold, whatever its chapter says. None is a removal."""
    where = bold(clip(clean(spelled(path)), _ASIDE) or "The file")
    if len(path) > DEPTH:
        yield f"{where} is nested more than {DEPTH} deep."
    elif isinstance(value, dict | list) and len(value) > ITEMS:
        yield f"{where} has more than {ITEMS:,} items."
    elif isinstance(value, dict):
        for key, inner in value.items():
            if not 0 < len(key) <= limits.NAME or not key.isprintable() or key.isspace():
                yield f"{where} has the key {quoted(key)}. A key is one line of 1 to {limits.NAME} characters."
            else:
                yield from unfit(inner, (*path, key))
    elif isinstance(value, list):
        for position, inner in enumerate(value):
            yield from unfit(inner, (*path, position))
    elif isinstance(value, str):
        if len(value) > limits.NOTE or clean(value) != " ".join(value.split()) or len(value.splitlines()) > 1:
            yield f"{where} takes plain text on one line, of at most {limits.NOTE} characters."
    elif value is not None and not (isinstance(value, int | float) and abs(value) <= limits.MONEY):
        yield f"{where} cannot be a date, a time or a number past {limits.MONEY:,}."


class _Upload:
    """A GM's file, with its keys spelled as the tables spell them and its two special words carried out."""

    def __init__(self, game: Game, given: Tables) -> None:
        self._ruleset = game.ruleset.key
        self._shipped = shipped_tables(self._ruleset)
        self._current = tables_of(game)
        self.problems: list[str] = []
        given = self._tidy(given, ())
        # Only a file that has all of every chapter can be said to leave something out.
        whole = all(
            isinstance(given.get(file), dict) and given[file].keys() >= keys.keys()
            for file, keys in self._shipped.items()
        )
        self.tables = self._merged({} if whole else self._current, given, ())

    def _tidy(self, value: Any, path: Path) -> Any:
        shape = _shape(self._ruleset, path)
        if isinstance(value, list):
            return [self._tidy(inner, (*path, position)) for position, inner in enumerate(value)]
        if isinstance(value, bool) and shape.type in (int, float):  # pydantic would read it as 0 or 1
            self.problems.append(f"{bold(spelled(path))} takes {shape.allowed}, not {literal(value)}.")
        if not isinstance(value, dict):
            return _meant(clean(value), shape) if isinstance(value, str) else value
        there = (_value_at(tables, path) for tables in (self._current, self._shipped))
        known = list(shape.keys) or list({key: None for table in there if isinstance(table, dict) for key in table})
        tidy = {}
        for typed, inner in value.items():
            # Folding drops signs, so a key such as "-1" is taken as it stands.
            exact = typed in known or not any(map(str.isalpha, typed))
            key = typed if exact else match(typed, known) or clean(typed)
            if key not in known and (shape.keys or not path):
                self.problems.append(self._unknown((*path, key), known))
            elif key in tidy:
                self.problems.append(f"{bold(spelled((*path, key)))} is there twice, in two spellings.")
            else:
                tidy[key] = self._tidy(inner, (*path, key))
        return tidy

    def _unknown(self, path: Path, known: list[str]) -> str:
        typed = str(path[-1])
        homes = [bold(spelled(found)) for found in _paths(self._current) if match(typed, found[-1:])]
        advice = f"Did you mean {listed(homes, 'or')}?" if 0 < len(homes) <= 3 else hint(typed, known)
        return f"There is no key {bold(spelled(path))}. {advice}".strip()

    def _merged(self, base: Mapping[str, Any], given: Tables, path: Path) -> Tables:
        result = dict(base)
        for key, value in given.items():
            here = (*path, key)
            if isinstance(value, dict):
                value = self._merged(result[key] if isinstance(result.get(key), dict) else {}, value, here)
            elif value in (REMOVE, DEFAULT) and value != _value_at(self._shipped, here):
                if all(_value_at(tables, here) is None for tables in (self._current, self._shipped)):
                    self.problems.append(self._unknown(here, list(base)))
                value = _value_at(self._shipped, here) if value == DEFAULT else None
            result[key] = value
        order = given if result.keys() <= given.keys() else result
        return {key: result[key] for key in order if result[key] is not None}


def _meant(text: str, shape: Shape) -> object:
    """A number or a switch that was put in quotes, and our two words in any case."""
    if field := _QUOTED.get(shape.type):
        with suppress(Refusal):
            return field.read(text)
    return text if shape.type is str else match(text, (REMOVE, DEFAULT)) or text


def _paths(table: Tables, path: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    for key, value in table.items():
        yield (*path, key)
        if isinstance(value, dict):
            yield from _paths(value, (*path, key))


# Keeping and checking


def _reordered(ruleset: str, old: Tables, new: Tables, path: Path) -> bool:
    """Whether a table of names has another order than adding the new ones at its end would give."""
    return _shape(ruleset, path).is_open and [key for key in {**old, **new} if key in new] != list(new)


def _difference(ruleset: str, old: Tables, new: Tables, path: Path = ()) -> Tables:
    """The smallest patch that makes the new tables of the old. It names every key of a table whose order changes."""
    every_key = _reordered(ruleset, old, new, path)
    patch: Tables = {}
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            if (inner := _difference(ruleset, old[key], value, (*path, key))) or every_key:
                patch[key] = inner
        elif value != old.get(key) or every_key:
            patch[key] = value
    return patch | {key: None for key in old if key not in new}


def keep(game: Game, tables: Tables) -> None:
    """Make these the campaign's tables, unless play would break on them."""
    ruleset, before = game.ruleset.key, Game(game.finish(), game.caller, game.dice, game.now)
    changes = json.dumps(_difference(ruleset, shipped_tables(ruleset), tables), ensure_ascii=False)
    if changes == "{}":
        game.drop(HouseRules())
    else:
        game.put(HouseRules(changes=changes))
    refuse(_UNUSED, table_problems(game))
    if problems := list(play_problems(game)):
        old = set(play_problems(before))  # not these tables' fault, and must not keep a GM from changing them
        refuse(_UNUSED, (problem for problem in problems if problem not in old))


def table_problems(game: Game) -> Iterator[str]:
    """What is wrong with the campaign's tables in themselves."""
    ruleset, text = game.ruleset.key, game.one(HouseRules).changes
    if len(text) > limits.RULES_BYTES:
        yield f"A campaign's changes come to at most {limits.RULES_BYTES >> 10} KiB."
        return
    try:
        changes = json.loads(text)
    except (ValueError, RecursionError):
        changes = None
    if not isinstance(changes, dict):
        yield "The house rules cannot be read."
        return
    if problems := list(unfit(changes)):
        yield from problems
        return
    for file, patch in changes.items():
        if file not in CHAPTERS[ruleset] or not isinstance(patch, dict):
            yield f"{bold(file)} must be one of the chapters, as a table of keys and values."
            continue
        try:
            chapter(ruleset, file, text)
        except ValidationError as error:
            yield from _explained(ruleset, file, error.errors())
        except (ArithmeticError, LookupError) as error:
            yield f"The parts of {bold(file)} do not fit together, at {quoted(error.args[0] if error.args else file)}."


def _explained(ruleset: str, file: str, errors: list[ErrorDetails]) -> Iterator[str]:
    missing: dict[Path, list[str]] = {}
    for error in errors:
        path, kind = (file, *error["loc"]), error["type"]
        if kind == "missing" and isinstance(path[-1], str):
            missing.setdefault(path[:-1], []).append(path[-1])
        elif kind == "too_short" and len(error["input"]) >= error["ctx"]["min_length"]:
            continue  # only short of the items that have errors of their own
        elif kind.endswith(("_type", "_parsing", "_equal", "from_float", "literal_error", "enum")) and (
            allowed := _shape(ruleset, path).allowed
        ):
            yield f"{bold(spelled(path))} takes {allowed}, not {clip(literal(error['input']), _ASIDE)}."
        else:
            said = error["msg"].removeprefix("Value error, ").replace(" after validation", "")
            for jargon, word in (("Tuple", "the list"), ("Dictionary", "the table"), ("String", "the text")):
                said = said.replace(f"{jargon} should", f"{word} should")
            yield f"{bold(spelled(step for step in path if step != '[key]'))}: {said.rstrip('.')}."
    for path, keys in missing.items():
        siblings = _value_at(shipped_tables(ruleset), path[:-1])
        is_new = isinstance(siblings, dict) and path[-1] not in siblings
        advice = f" {hint(str(path[-1]), siblings)}" if is_new and near(str(path[-1]), siblings) else ""
        yield f"{bold(spelled(path))} {'is new, and needs' if is_new else 'lacks'} {listed(keys)}.{advice}"


# Telling what changed


def _trail(path: Path) -> str:
    return " / ".join(map(str, path[1:]))


def _brief(value: object) -> str:
    if isinstance(value, dict):
        return dotted(*(f"{key} {literal(inner)}" for key, inner in value.items())) or "{}"
    return literal(value)


def _list_change(old: list[Any], new: list[Any]) -> str:
    gained, lost = ([literal(item) for item in a if item not in b] for a, b in ((new, old), (old, new)))
    if not gained and not lost:
        return f"now {literal(new)}"
    return "\n".join(["", *(f"− {item}" for item in lost), *(f"+ {item}" for item in gained)])


def _change_lines(ruleset: str, old: Tables, new: Tables, path: Path) -> Iterator[str]:
    for key in {**old, **new}:
        before, after, here = old.get(key), new.get(key), (*path, key)
        name = _trail(here)
        if isinstance(before, dict) and isinstance(after, dict):
            yield from _change_lines(ruleset, before, after, here)
        elif before is None:
            yield f"{name}: {bold('new')}, {_brief(after)}"
        elif after is None:
            yield f"{name}: {bold('removed')}"
        elif before == after:
            continue
        elif isinstance(before, list) and isinstance(after, list) and len(literal([before, after])) > _ASIDE:
            yield f"{name}: {_list_change(before, after)}"
        else:
            yield f"{name}: {literal(before)} → {bold(literal(after))}"
    if _reordered(ruleset, old, new, path):
        yield f"{_trail(path)}: {bold('in the order')} {', '.join(new)}"


def change_list(ruleset: str, old: Tables, new: Tables) -> list[Part]:
    """A part for each chapter that differs."""
    parts = (
        part(*_change_lines(ruleset, old[file], new[file], (file,)), heading=file.replace("_", " ").capitalize())
        for file in old
    )
    return [found for found in parts if found.lines]


def _adopt(game: Game, tables: Tables, title: str, if_the_same: str) -> Report:
    before, date = tables_of(game), game.date
    keep(game, tables)
    if not (changes := change_list(game.ruleset.key, before, tables_of(game))):
        raise Refusal(if_the_same)
    return report(
        title,
        f"They hold from now on. {command('table')} shows them, and {command('gm undo')} takes this back.",
        f"By the new calendar it is {bold(game.date)}." if game.date != date else None,
        *changes,
        tone=Tone.GOOD,
    )


@action("campaign.rules.apply", Access.GM, slow=True)
def apply(game: Game, given: Tables) -> Report:
    refuse(_UNUSED, unfit(given))
    upload = _Upload(game, given)
    refuse(_UNUSED, upload.problems)
    return _adopt(
        game,
        upload.tables,
        "New house rules",
        "That file changes nothing: the campaign plays by those values already. To take something out of a table, "
        f"set it to {literal(REMOVE)}; for its shipped value, to {literal(DEFAULT)}.",
    )


@action("campaign.rules.reset", Access.GM, slow=True)
def reset(game: Game, confirmed: bool = False) -> Report:
    if not confirmed:
        return confirm(
            "Drop all house rules?",
            f"The settings go back too. {command('gm undo')} can bring it all back.",
            yes=offer("Drop them", reset, confirmed=True),
        )
    tables = shipped_tables(game.ruleset.key)
    return _adopt(game, tables, "Back to the shipped rules", "This campaign has no house rules.")

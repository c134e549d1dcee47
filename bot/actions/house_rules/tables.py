"""Store and check a campaign's house rules, which are only what differs from the shipped tables."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.actions.audit import play_problems, refuse
from bot.actions.house_rules.allowed_values import Allowed, Path, literal, spelled
from bot.actions.rows_in_use import rows_lacking
from bot.rules import limits
from bot.rules.game import Game
from bot.rules.names import hint, near
from bot.rules.records import HouseRules
from bot.rules.tables import CHAPTERS, Settings, chapter, patched, shipped
from bot.rules.text import bold, clean, clip, listed, quoted

Tables = dict[str, Any]
"""Some or all of a ruleset's tables, by chapter."""

DEPTH = 12
ITEMS = 1_000  # in one table or list
UNUSABLE = "These house rules cannot be used"
ASIDE = 120  # characters of a value that a card repeats

_MOST_EXPLAINED = 5_000  # errors; pydantic lists all or none

# How pydantic's errors end for a value of the wrong type or out of bounds, and its words for ours.
_WRONG_VALUE = ("_type", "_parsing", "_equal", "from_float", "literal_error", "enum")
_PLAIN_WORDS = {"Tuple": "the list", "Dictionary": "the table", "String": "the text"}


def shipped_tables(ruleset: str) -> Tables:
    return {file: shipped(ruleset, file) for file in sorted(CHAPTERS[ruleset])}


def changes_of(game: Game) -> Tables:
    return dict(json.loads(game.one(HouseRules).changes))


def tables_of(game: Game) -> Tables:
    return patched(shipped_tables(game.ruleset.key), changes_of(game))


def allowed_at(ruleset: str, path: Path) -> Allowed:
    return Allowed.of(CHAPTERS[ruleset].get(str(path[0]), Any)).at(*path[1:]) if path else Allowed()


def table_at(tables: Tables, path: Path) -> Tables:
    """The table at a path, or an empty one if there is none."""
    for step in path:
        inner = tables.get(step) if isinstance(step, str) else None
        tables = inner if isinstance(inner, dict) else {}
    return tables


def reordered(ruleset: str, old: Tables, new: Tables, path: Path) -> bool:
    """Whether a table of names has another order than adding the new ones at its end would give."""
    return [key for key in {**old, **new} if key in new] != list(new) and allowed_at(ruleset, path).is_open


def difference(ruleset: str, old: Tables, new: Tables, path: Path = ()) -> Tables:
    """The smallest patch that makes the new tables of the old. It names every key of a table whose order changes."""
    every_key = reordered(ruleset, old, new, path)
    patch: Tables = {}
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            if (inner := difference(ruleset, old[key], value, (*path, key))) or every_key:
                patch[key] = inner
        elif value != old.get(key) or every_key:
            patch[key] = value
    return patch | {key: None for key in old if key not in new}


def _with_presets(game: Game, tables: Tables) -> Tables:
    """Where a preset is switched, switch its settings with it, unless the same change sets any of those itself."""
    old, new = game.rules(Settings), table_at(tables, (Settings.file,))
    for preset, parts in old.presets.items():
        switched = isinstance(new.get(preset), bool) and new[preset] != getattr(old, preset)
        if switched and all(new.get(part) == getattr(old, part) for part in parts):
            tables = patched(tables, {Settings.file: dict.fromkeys(parts, new[preset])})
    return tables


def keep(game: Game, tables: Tables) -> None:
    """Make these the campaign's tables. Refuse if they lack a row that is in use, or would break play."""
    ruleset, before = game.ruleset.key, Game(game.finish(), game.caller, game.dice, game.now)
    changes = json.dumps(difference(ruleset, shipped_tables(ruleset), _with_presets(game, tables)), ensure_ascii=False)
    if changes == "{}":
        game.drop(HouseRules())
    else:
        game.put(HouseRules(changes=changes))
    refuse(UNUSABLE, table_problems(game))
    refuse(UNUSABLE, rows_lacking(game, before))
    if problems := list(play_problems(game)):
        old = set(play_problems(before))  # not these tables' fault, and must not keep a GM from changing them
        refuse(UNUSABLE, (problem for problem in problems if problem not in old))


def unfit(value: object, path: Path = ()) -> Iterator[str]:
    """Name the values that no table may hold, whatever its chapter allows. None is a removal, and may stand."""

    def where() -> str:  # slow, so only for a problem
        return bold(clip(clean(spelled(path)), ASIDE) or "The file")

    if len(path) > DEPTH:
        yield f"{where()} is nested more than {DEPTH} deep."
    elif isinstance(value, dict | list) and len(value) > ITEMS:
        yield f"{where()} has more than {ITEMS:,} items."
    elif isinstance(value, dict):
        for key, inner in value.items():
            if not 0 < len(key) <= limits.NAME or not key.isprintable() or key.isspace():
                yield f"{where()} has the key {quoted(key)}. A key is one line of 1 to {limits.NAME} characters."
            else:
                yield from unfit(inner, (*path, key))
    elif isinstance(value, list):
        for position, inner in enumerate(value):
            yield from unfit(inner, (*path, position))
    elif isinstance(value, str):
        if len(value) > limits.NOTE or clean(value) != " ".join(value.split()) or len(value.splitlines()) > 1:
            yield f"{where()} takes plain text on one line, of at most {limits.NOTE} characters."
    elif value is not None and not (isinstance(value, int | float) and abs(value) <= limits.MONEY):
        yield f"{where()} cannot be a date, a time or a number past {limits.MONEY:,}."


def table_problems(game: Game) -> Iterator[str]:
    """Say what is wrong with the campaign's tables, without looking at its records."""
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
            if error.error_count() > _MOST_EXPLAINED:
                yield f"{bold(file)} has {error.error_count():,} values that are wrong or missing. Try a few at a time."
            else:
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
        elif kind.endswith(_WRONG_VALUE) and (allowed := allowed_at(ruleset, path).in_words):
            yield f"{bold(spelled(path))} takes {allowed}, not {clip(literal(error['input']), ASIDE)}."
        else:
            said = error["msg"].removeprefix("Value error, ").replace(" after validation", "")
            for jargon, word in _PLAIN_WORDS.items():
                said = said.replace(f"{jargon} should", f"{word} should")
            yield f"{bold(spelled(step for step in path if step != '[key]'))}: {said.rstrip('.')}."
    for path, keys in missing.items():
        yield _incomplete(ruleset, path, keys)


def _incomplete(ruleset: str, path: Path, missing: list[str]) -> str:
    name, siblings = str(path[-1]), table_at(shipped_tables(ruleset), path[:-1])
    if not siblings or name in siblings:
        return f"{bold(spelled(path))} lacks {listed(missing)}."
    advice = f" {hint(name, siblings)}" if near(name, siblings) else ""
    return f"{bold(spelled(path))} is new, and needs {listed(missing)}.{advice}"

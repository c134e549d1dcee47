"""Work out the tables that a GM's file asks for, however its keys are spelled."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self

from bot.actions.audit import SHOWN, refuse
from bot.actions.house_rules.allowed_values import Allowed, Path, literal, spelled
from bot.actions.house_rules.rebase import rebased
from bot.actions.house_rules.tables import UNUSABLE, Tables, allowed_at, shipped_tables, table_at, tables_of, unfit
from bot.rules import limits
from bot.rules.fields import number, switch
from bot.rules.game import Game
from bot.rules.names import hint, match
from bot.rules.report import Refusal
from bot.rules.text import bold, clean, listed
from bot.upgrades import FORMAT
from bot.upgrades.rules_files import upgraded

REMOVE = "remove"
DEFAULT = "default"
FORMAT_KEY = "format"

_QUOTED = {int: number("", -limits.MONEY, limits.MONEY), bool: switch("")}
_HOMES_NAMED = 3
_TWO_READINGS = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")


class WrittenFloat(float):
    """A number with a point, which remembers how the file wrote it."""

    written: str

    @classmethod
    def read(cls, written: str) -> Self:
        number = cls(written)
        number.written = written
        return number


def tables_after(game: Game, given: Tables) -> Tables:
    """Lay a file over the campaign's tables. A whole file takes their place instead."""
    refuse(UNUSABLE, unfit(given))
    upload = _Upload(game)
    chapters = {key: value for key, value in given.items() if key != FORMAT_KEY}
    given, original = upgraded(game.ruleset.key, chapters, _stated_format(given))
    if original:
        given = rebased(given, original, shipped_tables(game.ruleset.key), upload.current)
    given = upload.tidy(given, (), Allowed())
    tables = upload.merged({} if original or upload.is_whole(given) else upload.current, given, ())
    refuse(UNUSABLE, upload.problems)
    return tables


def _stated_format(given: Tables) -> int | None:
    stated = given.get(FORMAT_KEY)
    if stated is not None and (type(stated) is not int or stated < 1):
        refuse(UNUSABLE, [f"The line that begins {bold(FORMAT_KEY)} must keep the whole number that it came with."])
    if stated and stated > FORMAT:
        refuse(UNUSABLE, [f"The file has format {stated}, from a later Sellsword. This one reads up to {FORMAT}."])
    return stated


def worded(patch: Tables) -> Tables:
    """Write a stored patch as a GM would, with the word for each removal."""
    return {
        key: worded(value) if isinstance(value, dict) else REMOVE if value is None else value
        for key, value in patch.items()
    }


class _Upload:
    """The tables that a file is read against, and what has been found wrong with it so far."""

    def __init__(self, game: Game) -> None:
        self._ruleset = game.ruleset.key
        self._shipped = shipped_tables(self._ruleset)
        self.current = tables_of(game)
        self.problems: list[str] = []

    def _object(self, problem: str) -> None:
        """Note a problem. Advice is slow to find, so refuse once there are more than a refusal shows."""
        self.problems.append(problem)
        if len(self.problems) > SHOWN:
            refuse(UNUSABLE, self.problems)

    def is_whole(self, given: Tables) -> bool:
        """Whether a file has every key of every chapter. Only such a file removes the rows that it leaves out."""
        return all(keys.keys() <= table_at(given, (file,)).keys() for file, keys in self._shipped.items())

    def tidy(self, value: Any, path: Path, allowed: Allowed) -> Any:
        """Spell a value's keys as the tables do, and read the numbers and switches that are in quotes."""
        if isinstance(value, dict):
            return self._tidy_table(value, path, allowed)
        if isinstance(value, list):
            return [self.tidy(inner, (*path, at), allowed.at(at)) for at, inner in enumerate(value)]
        written = value.written if isinstance(value, WrittenFloat) else value
        if allowed.type is int and isinstance(written, str) and _TWO_READINGS.fullmatch(written.strip()):
            self._object(_ambiguous(path, written.strip()))
        if isinstance(value, WrittenFloat):
            return float(value)
        if isinstance(value, str):
            return _meant(clean(value), allowed)
        if isinstance(value, bool) and allowed.type in (int, float):  # pydantic would read it as 0 or 1
            self._object(f"{bold(spelled(path))} takes {allowed.in_words}, not {literal(value)}.")
        return value

    def _tidy_table(self, table: Tables, path: Path, allowed: Allowed) -> Tables:
        known = list(allowed.keys or (table_at(self.current, path) | table_at(self._shipped, path)))
        takes_new_keys = bool(path) and not allowed.keys
        tidy = {}
        for typed, inner in table.items():
            # Folding drops signs, so a key such as "-1" is taken as it stands.
            exact = typed in known or not any(map(str.isalpha, typed))
            key = typed if exact else match(typed, known) or clean(typed)
            if key not in known and not takes_new_keys:
                self._object(self._unknown((*path, key), known))
            elif key in tidy:
                self._object(f"{bold(spelled((*path, key)))} is there twice, in two spellings.")
            else:
                within = allowed.at(key) if path else allowed_at(self._ruleset, (key,))
                tidy[key] = self.tidy(inner, (*path, key), within)
        return tidy

    def _unknown(self, path: Path, known: list[str]) -> str:
        typed = str(path[-1])
        homes = [bold(spelled(found)) for found in _paths(self.current) if match(typed, found[-1:])]
        if 0 < len(homes) <= _HOMES_NAMED:
            advice = f"Did you mean {listed(homes, 'or')}?"
        elif homes and len(path) == 1:
            advice = f"It needs its [header] above it, or its whole path, such as {homes[0]}."
        else:
            advice = hint(typed, known)
        return f"There is no key {bold(spelled(path))}. {advice}".strip()

    def merged(self, base: Tables, given: Tables, path: Path) -> Tables:
        """Lay one table over another, and carry out "remove" and "default"."""
        shipped = table_at(self._shipped, path)
        result = dict(base)
        for key, value in given.items():
            here = (*path, key)
            if isinstance(value, dict):
                value = self.merged(table_at(base, (key,)), value, here)
            elif value in (REMOVE, DEFAULT) and value != shipped.get(key):
                if key not in shipped and key not in table_at(self.current, path):
                    self._object(self._unknown(here, list(base)))
                value = shipped.get(key) if value == DEFAULT else None
            result[key] = value
        order = given if base.keys() <= given.keys() else _order(base, given, shipped)
        return {key: result[key] for key in order if result[key] is not None}


def _order(base: Tables, given: Tables, shipped: Tables) -> list[str]:
    """Order a table's keys. A new row goes last, and a shipped one that comes back takes its old place."""
    order, place = list(base), 0
    for key in shipped:
        if key in given and key not in base:
            order.insert(place, key)
        if key in order:
            place = order.index(key) + 1
    return list(dict.fromkeys([*order, *given]))


def _ambiguous(path: Path, written: str) -> str:
    whole, _, rest = written.partition(".")
    or_small = f", or {whole} for the smaller number" if rest == "000" else ""
    return (
        f"{bold(spelled(path))} takes a whole number, and {written} could mean two things. "
        f"Write {whole}{rest} if the point marks thousands{or_small}."
    )


def _meant(text: str, allowed: Allowed) -> object:
    """Read text as the number or switch that is wanted there, or as "remove" or "default" in any case."""
    if field := _QUOTED.get(allowed.type):
        with suppress(Refusal):
            return field.read(text)
    return text if allowed.type is str else match(text, (REMOVE, DEFAULT)) or text


def _paths(table: Tables, path: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    for key, value in table.items():
        yield (*path, key)
        if isinstance(value, dict):
            yield from _paths(value, (*path, key))

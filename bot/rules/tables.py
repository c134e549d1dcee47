"""Load a ruleset's tables: one TOML file of `data/` for each chapter, with a campaign's house rules laid over it."""

import json
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from importlib.resources import files
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from pydantic import BeforeValidator, Field, model_validator

from bot.rules import limits, register
from bot.rules.frozen import Frozen
from bot.rules.report import Body
from bot.rules.text import figure

T = TypeVar("T")


def _exact(value: object, most: int = 1_000) -> Fraction:
    """Read a number exactly: 0.1 as a tenth and not as the nearest float, and "2/3" as two thirds."""
    text = str(value)
    try:
        number = Fraction(text) if len(text) <= 20 and "e" not in text.lower() else None
    except (ValueError, ZeroDivisionError):
        number = None
    if number is None or abs(number) > most:
        raise ValueError(f'takes a number up to {most:,}, or a fraction such as "2/3"')
    return number


Exact = Annotated[Fraction, BeforeValidator(lambda value: _exact(value))]
Factor = Annotated[Exact, Field(ge=0)]
Total = Annotated[Fraction, BeforeValidator(lambda value: _exact(value, 10**15)), Field(ge=0)]
"""An exact sum that play works out, such as a company's TS. It has no bound that a table's number has."""
Price = Annotated[int, Field(ge=0, le=10**9)]
Modifier = Annotated[int, Field(ge=-limits.MODIFIER, le=limits.MODIFIER)]
Count = Annotated[int, Field(ge=1, le=100)]


class Row(Frozen, Generic[T]):
    rolls: tuple[int, int]
    gives: T

    @property
    def span(self) -> str:
        return "–".join(map(figure, dict.fromkeys(self.rolls)))


class DiceTable(Frozen, Generic[T]):
    """A table that has one result for every total of some dice."""

    dice: int = Field(ge=1, le=10)
    sides: int = Field(6, ge=2, le=100)
    rows: tuple[Row[T], ...]

    @model_validator(mode="after")
    def _covers_every_total(self) -> Self:
        for total in range(self.dice, self.dice * self.sides + 1):
            hits = sum(row.rolls[0] <= total <= row.rolls[1] for row in self.rows)
            if hits != 1:
                raise ValueError(f"a roll of {total} has {'more than one row' if hits else 'no row'}")
        return self

    def at(self, total: int) -> T:
        """The result for a total. A total beyond either end of the table gets the result at that end."""
        held = min(max(total, self.dice), self.dice * self.sides)
        return next(row.gives for row in self.rows if row.rolls[0] <= held <= row.rolls[1])


class Table(NamedTuple):
    """A table as `/table` shows it: short lines, since a phone has no room for columns."""

    name: str
    body: Iterable[Body]


CHAPTERS: defaultdict[str | None, dict[str, type["Chapter"]]] = defaultdict(dict)


class Chapter(Frozen):
    """The contents of `data/<ruleset>/<file>.toml`."""

    file: ClassVar[str]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        register(CHAPTERS, cls.file, cls)

    def tables(self) -> Iterable[Table]:
        """What `/table` shows of this chapter."""
        return ()

    def problems(self, game: Any) -> Iterable[str]:  # a `Game`, which reads this module
        """Say what this chapter names and another lacks. A name in a record is checked by its `RowOf` mark."""
        return ()


class Settings(Chapter):
    """The house rules that `/campaign set` can change. Each is an int or a bool, with a description."""

    file = "settings"
    presets: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # a switch, and the switches that change with it
    # A switch, and the path of a value in the tables that is set with it. Dropping all house rules keeps that value.
    set_with: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    honour_system: bool = Field(description="Players may add modifiers to rolls, and book their own earnings")
    patience: int = Field(0, ge=0, le=100, description="Ticks that anything waits on an absent person; 0 is for ever")
    approval: bool = Field(False, description="Changes that make a player stronger wait for a GM's leave")


def shipped_text(ruleset: str, file: str) -> str:
    return files("data").joinpath(ruleset, f"{file}.toml").read_text(encoding="utf-8")


@cache
def shipped(ruleset: str, file: str) -> Mapping[str, Any]:
    return tomllib.loads(shipped_text(ruleset, file))


def patched(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Apply a JSON merge patch: tables merge, any other value replaces, and None removes."""
    result = dict(base)
    for key, value in changes.items():
        if value is None:
            result.pop(key, None)
        elif isinstance(value, dict) and isinstance(result.get(key), dict):
            result[key] = patched(result[key], value)
        else:
            result[key] = value
    # Order can be a rule, as in a list of grades. Changes that name every key of a table give its order too.
    return {key: result[key] for key in changes if key in result} if result.keys() <= changes.keys() else result


@lru_cache(maxsize=1024)
def chapter(ruleset: str, file: str, house_rules: str = "{}") -> Chapter:
    """Validate a chapter with these house rules laid over it."""
    changes = json.loads(house_rules).get(file)
    if not changes and house_rules != "{}":
        return chapter(ruleset, file, "{}")
    return CHAPTERS[ruleset][file].model_validate(patched(shipped(ruleset, file), changes or {}))

"""Values that people set by typing: a sheet's stats, a merc's traits, a settlement's size."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from bot.rules import load_rulesets
from bot.rules.names import match, pick
from bot.rules.report import Refusal
from bot.rules.text import MINUS_SIGNS, figure, fold, listed, quoted

NONE = "none"
NO_RESULT = "#NO-RESULT!"  # stands in a table for a formula that was saved without its result

_CELL_ERROR = re.compile(
    r"#(?:N/A|NAME\?|GETTING_DATA|(?:DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|BLOCKED|UNKNOWN|FIELD|CONNECT|BUSY|PYTHON|ERROR)!)"
    r"|Err:\d{3}"
)
_LONGEST_NUMBER = 80  # characters, with its unit
_NUMBER = re.compile(
    r"(?P<sign>[-+]?)\s*(?P<before>[^-+\d]*?)(?P<late_sign>[-+]?)\s*"
    r"(?P<digits>(?:(?<![^\s+-])\.)?\d(?:[\d.,'’\s]*\d)?)(?:[eE]\+?(?P<power>\d\d?)|[.,]-)?(?P<after>[^-+\d]*)"
)
# The ways of grouping thousands, each with its decimal marks. One dot is never taken for a group's.
_NOTATIONS = (
    re.compile(r"([1-9]\d{0,2}(?:[,'’\s]\d{3})+)(?:\.(\d+)|,(\d{1,2}))?"),
    re.compile(r"(\d*)(?:\.(\d+)|,(\d{1,2}))?"),
    re.compile(r"(0),(\d+)"),
    re.compile(r"([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?"),
)
_THREE_DECIMALS = re.compile(r"[1-9]\d*[.,]\d{3}")
_MULTIPLES = {"k": 10**3, "thousand": 10**3, "kilo": 10**3} | dict.fromkeys(("m", "mil", "million", "mega"), 10**6)
_SWITCH = dict.fromkeys(("on", "yes", "y", "true", "x", "1"), True) | dict.fromkeys(
    ("off", "no", "n", "false", "0"), False
)


@dataclass(frozen=True, eq=False)
class Field:
    """A named value that people type, with the function that reads and checks it."""

    name: str
    read: Callable[[str], Any]
    options: Sequence[str] = ()
    attribute: str = ""

    @property
    def key(self) -> str:
        """The attribute that holds the value."""
        return self.attribute or self.name.lower().replace(" ", "_")


def column_letters(column: int) -> str:
    """A column's name in a spreadsheet: A for 0, and AA for 26."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def cell_fault(cell: str) -> str | None:
    """Say why a spreadsheet's cell holds no value, if it holds an error or a formula with no result."""
    if cell == NO_RESULT:
        return "The cell's formula was saved without its result. Recalculate and save the workbook, or type the value."
    if _CELL_ERROR.fullmatch(cell):
        return f"The cell holds the error {cell}. Mend its formula, or type the value."
    return None


def within(number: int, low: int, high: int, what: str) -> int:
    if not low <= number <= high:
        raise Refusal(f"{what} must be from {figure(low)} to {figure(high)}, not {figure(number)}.")
    return number


def number(name: str, low: int, high: int, attribute: str = "") -> Field:
    """A field for a whole number as people write it: +3, 1,950, 12.0, 10%, 5k, or with a game's `currency`."""

    def read(typed: str) -> int:
        try:
            return within(_whole(typed, _scales(name)), low, high, name)
        except _NotWhole as cause:
            wanted = f"{name} takes a whole number from {figure(low)} to {figure(high)}, not {quoted(typed)}."
            raise Refusal(" ".join([wanted, *cause.args])) from None

    return Field(name, read, attribute=attribute)


class _NotWhole(Exception):
    """The text is not a whole number. The argument, if any, is a sentence of advice."""


@lru_cache(maxsize=256)
def _scales(name: str) -> dict[str, int]:
    """The units that may stand beside the digits, each with its multiplier. The field's name is one of them."""
    currencies = (unit for ruleset in load_rulesets().values() for unit in ruleset.currency)
    units = {"", *map(_bare, (*currencies, name, name.removesuffix("s")))}
    multiples = {multiple + unit: factor for multiple, factor in _MULTIPLES.items() for unit in units}
    return multiples | dict.fromkeys([*units, "%", "percent"], 1)


def _bare(unit: str) -> str:
    return fold(unit).replace(".", "")


def _whole(typed: str, scales: Mapping[str, int]) -> int:
    text = typed.strip().translate(MINUS_SIGNS)
    found = _NUMBER.fullmatch(text) if len(text) <= _LONGEST_NUMBER else None
    if not found or (found["sign"] and found["late_sign"]):
        raise _NotWhole
    before, after = _bare(found["before"]), _bare(found["after"])
    if before in _MULTIPLES or before not in scales or after not in scales or min(scales[before], scales[after]) > 1:
        raise _NotWhole
    scale = scales[before] * scales[after] * 10 ** int(found["power"] or 0)
    digits = found["digits"]
    if scales[before] > 1 and digits.isdigit() and text[: found.start("digits")].endswith("."):
        if not digits.startswith("0"):  # the dot of MCr.5 may be the unit's or the number's
            raise _NotWhole("That dot could mean two things. Leave it out, or put a 0 before it.")
        digits = f".{digits}"
    value = _decimal(digits, multiplied=scale > 1) * scale
    if value.denominator != 1:
        is_share = value < 1 and (value * 100).denominator == 1  # a percentage, written as a fraction
        raise _NotWhole(*[f"For {value * 100}%, write {value * 100}."] * is_share)
    return -int(value) if "-" in (found["sign"], found["late_sign"]) else int(value)


def _decimal(digits: str, *, multiplied: bool) -> Fraction:
    # Alone, 1,250 is a thousand and more; with a multiple, 1.250 is one and a quarter. The other two are unclear.
    if _THREE_DECIMALS.fullmatch(digits) and ("," if multiplied else ".") in digits:
        raise _NotWhole(f"{digits} could mean two things. Write it out, with no dot or comma.")
    for notation in _NOTATIONS:
        if found := notation.fullmatch(digits):
            whole, *decimals = found.groups("")
            return Fraction(f"0{''.join(filter(str.isdigit, whole))}.{''.join(decimals)}0")
    raise _NotWhole


def one_of(name: str, options: Collection[str], attribute: str = "") -> Field:
    return Field(name, lambda typed: pick(typed, options, name.lower()), tuple(options), attribute)


def some_of(name: str, options: Collection[str], attribute: str = "") -> Field:
    """A field for any number of the options, with commas between them, or `none`."""

    def read(typed: str) -> tuple[str, ...]:
        words = [word for word in re.split("[,;]", typed) if fold(word) not in ("", NONE)]
        return tuple(dict.fromkeys(pick(word, options, name.lower()) for word in words))

    return Field(name, read, (*options, NONE), attribute)


def switch(name: str, attribute: str = "") -> Field:
    def read(typed: str) -> bool:
        if fold(typed) not in _SWITCH:
            raise Refusal(f"{name} is on or off, not {quoted(typed)}.")
        return _SWITCH[fold(typed)]

    return Field(name, read, ("on", "off"), attribute)


def written(value: object) -> str:
    """Write a value as text that its field can read back."""
    match value:
        case None:
            return ""
        case bool():
            return "on" if value else "off"
        case tuple():
            return ", ".join(value)
    return str(value)


def field_named(typed: str, fields: Sequence[Field], what: str) -> Field:
    by_name = {field.name: field for field in fields}
    return by_name[pick(typed, by_name, what)]


def read_options(options: Mapping[str, object], fields: Sequence[Field], game_name: str) -> dict[str, Any]:
    """Read a shared command's options into values by attribute. Another ruleset's options are refused."""
    by_name = {field.name: field for field in fields}
    values = {}
    for option, value in options.items():
        if value is None:
            continue
        if (name := match(option, by_name)) is None:
            known = [other for other in options if match(other, by_name)]
            advice = f"It takes {listed(known)}." if known else "Leave it out."
            raise Refusal(f"{game_name} has no use for the option {quoted(option)}. {advice}")
        values[by_name[name].key] = by_name[name].read(written(value))
    return values

"""Values that people set by typing: a sheet's stats, a merc's traits, a settlement's size."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.rules.names import match, pick
from bot.rules.report import Refusal
from bot.rules.text import figure, fold, listed, quoted

NONE = "none"

# A whole number as people and spreadsheets write it: +3, ₡1,950, Cr. 2 000, 225 gold, 12.0, 10%.
_WHOLE = re.compile(
    r"(?:₡|cr\.?)?\s*([-+]?(?:[1-9]\d{0,2}(?:[,\s]\d{3}){1,5}|\d{1,18}))(?:[.,]0{1,2})?\s*(?:%|₡|cr\.?|gold)?", re.I
)
_SWITCH = dict.fromkeys(("on", "yes", "y", "true", "x", "1"), True) | dict.fromkeys(
    ("off", "no", "n", "false", "0"), False
)


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    read: Callable[[str], Any]
    options: Sequence[str] = ()
    attribute: str = ""

    @property
    def key(self) -> str:
        """The attribute that holds the value."""
        return self.attribute or self.name.lower().replace(" ", "_")


def within(number: int, low: int, high: int, what: str) -> int:
    if not low <= number <= high:
        raise Refusal(f"{what} must be from {figure(low)} to {figure(high)}, not {figure(number)}.")
    return number


def number(name: str, low: int, high: int, attribute: str = "") -> Field:
    def read(typed: str) -> int:
        if not (found := _WHOLE.fullmatch(typed.strip().replace("−", "-"))):
            raise Refusal(f"{name} takes a whole number from {figure(low)} to {figure(high)}, not {quoted(typed)}.")
        return within(int(re.sub(r"[,\s]", "", found[1])), low, high, name)

    return Field(name, read, attribute=attribute)


def one_of(name: str, options: Collection[str], attribute: str = "") -> Field:
    return Field(name, lambda typed: pick(typed, options, name.lower()), tuple(options), attribute)


def some_of(name: str, options: Collection[str], attribute: str = "") -> Field:
    """Any of the options, between commas, or `none`."""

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
    """A value as its field reads it back."""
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
    """The options given to a shared command, by attribute. Those of another ruleset are refused."""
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

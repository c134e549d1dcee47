"""Dice, their odds, and expressions such as `2d6+1`."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple, TypeVar

from bot.rules import limits
from bot.rules.fields import within
from bot.rules.report import Refusal
from bot.rules.text import quoted

T = TypeVar("T")

_EXPRESSION = re.compile(r"(\d{0,9})d(\d{0,9})(?:[x×*](\d{1,9}))?([-+]\d{1,9})?", re.ASCII)


class Dice:
    """The only source of chance. Each die is one `randint`, so that a test can script it."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.throws = 0

    def roll(self, count: int, sides: int = 6) -> tuple[int, ...]:
        self.throws += 1
        return tuple(self._rng.randint(1, sides) for _ in range(count))

    def pick(self, options: Sequence[T]) -> T:
        """A name or a bit of flavour: not a game die."""
        return self._rng.choice(options)


class Expression(NamedTuple):
    dice: int
    sides: int = 6
    times: int = 1
    plus: int = 0

    def total(self, faces: Sequence[int]) -> int:
        return sum(faces) * self.times + self.plus


def parse_dice(typed: str) -> Expression:
    found = _EXPRESSION.fullmatch(re.sub(r"\s*([-+x×*d])\s*", r"\1", typed.strip().lower().replace("−", "-")))
    if not found:
        raise Refusal(f"I cannot read {quoted(typed)} as dice. Write them like 3d, 2d6+1 or 1d6x10.")
    count, sides, times, plus = found.groups()
    return Expression(
        within(int(count or 1), 1, limits.DICE, "The number of dice"),
        within(int(sides or 6), 2, limits.SIDES, "A die's sides"),
        int(times or 1),
        int(plus or 0),
    )


@cache
def _ways(count: int, sides: int) -> Counter[int]:
    ways = Counter({0: 1})
    for _ in range(count):
        ways = sum((Counter({t + face: n for t, n in ways.items()}) for face in range(1, sides + 1)), Counter())
    return ways


def chance(count: int, passes: Callable[[int], bool], sides: int = 6) -> float:
    """The exact chance that the total of some dice passes a test."""
    ways = _ways(count, sides)
    return sum(n for total, n in ways.items() if passes(total)) / ways.total()

"""Dice for the house tables: a number within a span, and a chance in percent."""

from typing import Annotated

from pydantic import AfterValidator, Field

from bot.rules.game import Game


def rising(pair: tuple[int, int]) -> tuple[int, int]:
    if pair[0] > pair[1]:
        raise ValueError("the least comes first, and then the most")
    return pair


Whole = Annotated[int, Field(ge=1, le=1_000)]
Span = Annotated[tuple[Whole, Whole], AfterValidator(rising)]
Percent = Annotated[int, Field(ge=0, le=100)]


def draw(game: Game, span: Span) -> int:
    """Roll one die that has a face for each number of the span."""
    return span[0] - 1 + game.dice.roll(1, span[1] - span[0] + 1)[0]


def happens(game: Game, chance: Percent) -> bool:
    return game.dice.roll(1, 100)[0] <= chance

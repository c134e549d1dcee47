"""The three ways in which this game rolls: on a table, to reach a number, and to stay under one."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from pydantic import Field

from bot.rules.dice import chance
from bot.rules.game import Game
from bot.rules.report import Roll, Term
from bot.rules.tables import DiceTable
from bot.rules.text import bold

T = TypeVar("T")

SIDES = 6
Needs = Annotated[int, Field(ge=1, le=SIDES + 1)]


def _counting(modifiers: tuple[Term, ...]) -> tuple[tuple[Term, ...], int]:
    return tuple(term for term in modifiers if term[1]), sum(value for _, value in modifiers)


def consult(
    game: Game,
    table: DiceTable[T],
    label: str,
    *modifiers: Term,
    says: Callable[[T], str] = str,
    hoping: Callable[[T], bool] | None = None,
) -> tuple[T, Roll]:
    """Roll on a table. `hoping` tells the good results, so that the roll can show what they need, and their chance."""
    terms, shift = _counting(modifiers)
    dice = game.dice.roll(table.dice, table.sides)
    result = table.at(sum(dice) + shift)
    roll = Roll(label=bold(label), modifiers=terms, dice=dice, verdict=says(result))
    if not hoping:
        return result, roll
    return result, roll.but(
        needs=min((row.rolls[0] for row in table.rows if hoping(row.gives)), default=None),
        chance=chance(table.dice, lambda total: hoping(table.at(total + shift)), table.sides),
    )


def reach(game: Game, label: str, needs: int, *modifiers: Term, yes: str, no: str) -> tuple[bool, Roll]:
    """Roll one die, which passes if it and the modifiers come to `needs` or more."""
    terms, shift = _counting(modifiers)
    dice = game.dice.roll(1, SIDES)
    passed = dice[0] + shift >= needs
    odds = chance(1, lambda face: face + shift >= needs)
    return passed, Roll(
        label=label, modifiers=terms, needs=needs, chance=odds, dice=dice, verdict=yes if passed else no
    )


def stay_under(game: Game, label: str, base: Term, *modifiers: Term, yes: str, no: str) -> tuple[bool, Roll]:
    """Roll one die, which passes if it is no higher than the base and the modifiers together."""
    terms, shift = _counting(modifiers)
    dice = game.dice.roll(1, SIDES)
    passed = dice[0] <= base[1] + shift
    odds = chance(1, lambda face: face <= base[1] + shift)
    return passed, Roll(label=label, base=base, modifiers=terms, chance=odds, dice=dice, verdict=yes if passed else no)


def dice_of(table: DiceTable[T]) -> str:
    return f"{table.dice}D{table.sides}"

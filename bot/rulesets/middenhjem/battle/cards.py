"""Pieces that several cards of a battle share. None shows more of a hidden force than everyone may know."""

from collections.abc import Sequence

from bot.rules.action import Call
from bot.rules.game import Game
from bot.rules.report import GMS, Body, Choice, Roll, Tone, part
from bot.rules.text import bar, bold, dotted, sentence, signed
from bot.rulesets.middenhjem.battle.line import public_name
from bot.rulesets.middenhjem.battle.tables import ROUT
from bot.rulesets.middenhjem.records.battle import SIDES, Battle, Kind, Orders, Post
from bot.rulesets.middenhjem.rolls import Check

KINDS: dict[Kind, str] = {"pitched": "Pitched battle", "encounter": "Encounter battle"}


def desk_of(post: Post) -> Call:
    """The desk leads to every step of a battle, so the steps lead back by its action's name and do not import it."""
    return Call(action="battle.desk", args={"post": post})


def desk_button(battle: Battle) -> Choice:
    """For a public card. It opens the desk of whoever presses it."""
    return (
        Choice(label="Your desk", call=Call(action="battle.enter", args={"battle": battle.id})).primary().repeatable()
    )


def names(game: Game, battle: Battle) -> list[str]:
    return [public_name(game, side) for side in battle.sides]


def billing(game: Game, battle: Battle) -> str:
    return sentence(" against ".join(names(game, battle)))


def setting(battle: Battle) -> str:
    return sentence(dotted(battle.fought_as and KINDS[battle.fought_as], battle.terrain))


def orders_line(orders: Orders) -> str:
    return ", ".join(filter(None, (orders.strategy, "desperate" * orders.desperate, "rallying" * orders.rally)))


def standings(game: Game, battle: Battle, taken: Sequence[int] = ()) -> list[str]:
    """Each side's casualties and Position, with what it has just `taken`."""
    return [
        f"{bar(own.casualties, ROUT, cells=5)} {bold(sentence(name))} "
        + dotted(
            f"{own.casualties}%" + (f" ({signed(taken[side])})" if taken else ""),
            own.position and f"Position {signed(own.position)}",
        )
        for side, own, name in zip(SIDES, battle.sides, names(game, battle), strict=True)
    ]


def contest(battle: Battle, checks: Sequence[Check], verdict: str) -> list[Body]:
    """Against a force only the dice are public: a target or a margin would give away the odds, and so its size."""
    rolls = [check.roll.but(verdict=f"margin {signed(check.margin)}") for check in checks]
    if not battle.hidden:
        return [*rolls, verdict]
    bare = [Roll(label=roll.label, dice=roll.dice) for roll in rolls]
    return [*bare, part(*rolls, verdict, heading="For the GM", audience=GMS, folded=True)]


def tone_for(battle: Battle, winner: int | None) -> Tone:
    """As the players see it. Between two companies there is no good news for all."""
    if winner is None or not battle.hidden:
        return Tone.PLAIN
    return Tone.GOOD if battle.sides[winner].company else Tone.BAD

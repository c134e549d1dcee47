"""Pieces that several cards of a battle share. None shows more of a hidden force than everyone may know."""

from collections.abc import Iterator, Sequence

from bot.rules.game import Game
from bot.rules.report import GMS, Body, Part, Roll, Term, Tone, part
from bot.rules.text import bar, bold, dotted, listed, sentence, signed
from bot.rulesets.middenhjem.battle.field.line import audience_of, members, names, true_name
from bot.rulesets.middenhjem.battle.field.tables import ROUT
from bot.rulesets.middenhjem.battle.field.tempers import Commanders
from bot.rulesets.middenhjem.battle.steps.sides import held_captive
from bot.rulesets.middenhjem.records.battle import SIDES, Battle, Kind, Orders, Side
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.rolls import Check

KINDS: dict[Kind, str] = {"pitched": "Pitched battle", "encounter": "Encounter battle"}


def billing(game: Game, battle: Battle) -> str:
    return sentence(" against ".join(names(game, battle)))


def commands_of(game: Game, battle: Battle) -> Iterator[str]:
    """Say who is on each side that has allies or a levy, and who commands it."""
    for side in battle.sides:
        if side.joint:
            leader = bold(true_name(game, side.contingent()))
            yield f"{sentence(listed(members(game, side)))} fight as one side, under the captain of {leader}."


def kind_and_terrain(battle: Battle) -> str:
    return sentence(dotted(battle.fought_as and KINDS[battle.fought_as], battle.terrain))


def orders_line(orders: Orders) -> str:
    return ", ".join(filter(None, (orders.strategy, "desperate" * orders.desperate, "rallying" * orders.rally)))


def modifier_line(name: str, modifier: Term) -> str:
    reason, amount = modifier
    return f"{bold(sentence(name))}: Tactics {signed(amount)} this round ({reason})."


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
    """Show the two rolls of a contest.

    Against a force only the dice are public, since a margin would give away the odds, and so the force's size.
    """
    rolls = [check.roll.but(verdict=f"margin {signed(check.margin)}") for check in checks]
    if not battle.hidden:
        return [*rolls, verdict]
    bare = [Roll(label=roll.label, dice=roll.dice) for roll in rolls]
    return [
        *bare,
        "The side that makes its roll by more wins. Only the GM sees what each side had to roll.",
        part(*rolls, verdict, heading="For the GM", audience=GMS, folded=True),
    ]


def tone_for(battle: Battle, winner: int | None) -> Tone:
    """The colour of a card: good or bad for the company against a force, and plain between two companies."""
    if winner is None or not battle.hidden:
        return Tone.PLAIN
    return Tone.GOOD if battle.sides[winner].company else Tone.BAD


def knowledge(game: Game, side: Side) -> list[str]:
    """The lines that say what a side knows of its enemy."""
    name = side.sighting.temper
    temper = game.rules(Commanders).tempers.get(name or "")
    return [*side.intelligence, *([f"Their leader is {bold(name)}: {temper.about}."] if temper else [])]


def briefings(game: Game, battle: Battle) -> list[Part]:
    """A part for each side, private to it, with what it knows of its enemy."""
    return [
        part(*knowledge(game, side), heading=f"Known to {name}", audience=audience_of(side))
        for side, name in zip(battle.sides, names(game, battle), strict=True)
    ]


def captivity(game: Game, battle: Battle) -> str:
    assert battle.beaten is not None
    held = [game.get(Company, one).name for one in held_captive(game, battle)] or [names(game, battle)[battle.beaten]]
    return f"The survivors of {listed(map(bold, held))} are captives, and the GM decides their fate."

"""Targets: the enemies that a side picks out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.names import Suggestion, find, match, pick, told_apart
from bot.rules.report import Refusal
from bot.rules.text import bold, counted, listed
from bot.rulesets.middenhjem.battle.field.line import MOBILITY, upright
from bot.rulesets.middenhjem.battle.field.misfortunes import most_targets
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.records.battle import Battle, Orders

NOBODY = "nobody"


class Mark(NamedTuple):
    """An enemy as a side knows them."""

    id: int
    name: str
    role: str


def marks(game: Game, battle: Battle, side: int) -> list[Mark]:
    """The enemies whom a side can target by name. In an encounter there are none."""
    if battle.fought_as != "pitched":
        return []
    return [Mark(foe.id, foe.known_as, foe.role) for foe in upright(game, battle.sides[1 - side])]


def can_aim(game: Game, battle: Battle, side: int) -> bool:
    """Whether to offer targets. A pitched battle needs enough enemies; in an encounter their number is not known."""
    return battle.fought_as != "pitched" or most_targets(game.rules(BattleRules), len(marks(game, battle, side))) > 0


def target_names(game: Game, battle: Battle, side: int) -> Iterator[Suggestion]:
    yield Suggestion(NOBODY, "clear the targets")
    if battle.fought_as == "encounter":  # both, since a class left out would tell that the enemy has none
        yield from (Suggestion(mobility, "one more, drawn by lot") for mobility in MOBILITY)
    yield from (Suggestion(name, mark.role) for name, mark in told_apart(marks(game, battle, side)))


def targets_line(game: Game, battle: Battle, side: int, orders: Orders) -> str:
    chosen = set(orders.targets)
    named = [mark.name for mark in marks(game, battle, side) if mark.id in chosen] if chosen else []
    return listed([*named, *(f"{n:,} {mobility}" for mobility, n in Counter(orders.target_classes).items())]) or NOBODY


def aimed(game: Game, battle: Battle, side: int, who: Iterable[str]) -> Orders:
    """The side's draft with these targets. Naming a target again removes it; naming a class again adds one more."""
    draft = battle.sides[side].draft
    foes, rules = marks(game, battle, side), game.rules(BattleRules)
    up = {foe.id for foe in foes}
    targets, classes = [target for target in draft.targets if target in up], list(draft.target_classes)
    for typed in who:
        if match(typed, [NOBODY]):
            targets, classes = [], []
        elif battle.fought_as == "encounter":
            classes.append(pick(typed, MOBILITY, "mobility class", "In an encounter, nobody can be picked by name."))
        elif (foe := find(typed, foes, "enemy standing").id) in targets:
            targets.remove(foe)
        else:
            targets.append(foe)
    if len(targets) > (most := most_targets(rules, len(foes))):
        raise Refusal(
            f"Each target takes attention from {counted(rules.targets.others, 'other')}, so among "
            f"{counted(len(foes), 'enemy', 'enemies')} you can have {bold(counted(most, 'target'))} at most."
        )
    return draft.but(targets=tuple(targets), target_classes=tuple(classes))

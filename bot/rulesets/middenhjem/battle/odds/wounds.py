"""How wounds lower the odds. A wound takes no TS from a fighter, but it makes the next one likelier to fell them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod

from bot.rules.caching import of_the_tables
from bot.rules.dice import chance
from bot.rules.game import Game
from bot.rulesets.middenhjem.battle.field.line import Soldier
from bot.rulesets.middenhjem.battle.field.misfortunes import chance_of_misfortune
from bot.rulesets.middenhjem.battle.field.tables import ROUT, BattleRules, Damage, Misfortune
from bot.rulesets.middenhjem.rolls import Rolls

GRAIN = 20  # shares of TS are rounded to twentieths, so that like soldiers still form one squad


def chance_to_last(game: Game, soldier: Soldier, lost: int) -> float:
    """The chance of staying on their feet through a close battle, if they begin it with so many HP lost."""
    return _chance_to_last(game, soldier.ht, soldier.hp, lost)


@of_the_tables
def _chance_to_last(game: Game, ht: int, hp: int, lost: int) -> float:
    rules = game.rules(BattleRules)
    casualties = max(1, rules.results.at(1).loser)
    felled = _felled_in_a_round(rules.misfortune, casualties, hp, hp - lost, game.rules(Rolls).chance(ht))
    return float((1 - felled) ** (ROUT / casualties))


def _felled_in_a_round(luck: Misfortune, casualties: int, hp: int, left: int, stays_awake: float) -> float:
    def at_least(harm: Damage, damage: int) -> float:
        return chance(harm.dice, lambda total: max(1, total + harm.plus) >= damage)

    def fells(harm: Damage) -> float:
        surely = at_least(harm, left + hp)
        return surely + (at_least(harm, left) - surely) * (1 - stays_awake)

    if (target := luck.target(casualties)) is None:
        return 0
    grave = chance_of_misfortune(min(target, luck.grievous_roll))
    return grave * fells(luck.grievous_damage) + (chance_of_misfortune(target) - grave) * fells(luck.damage)


def discounted(game: Game, line: Iterable[Soldier]) -> list[Soldier]:
    """The line with each wounded fighter's TS cut by how much less likely they are to last a battle."""

    def cut(soldier: Soldier) -> Soldier:
        whole = chance_to_last(game, soldier, 0)
        share = chance_to_last(game, soldier, soldier.health.lost) / whole if whole else 1
        return soldier._replace(ts=soldier.ts * Fraction(round(share * GRAIN), GRAIN))

    return [cut(soldier) if soldier.health.lost else soldier for soldier in line]


def line_holds(game: Game, line: Sequence[Soldier]) -> float:
    """What wounds multiply a side's chance by, since it loses if all its soldiers fall. It is 1 with none."""
    if not any(soldier.health.lost for soldier in line):
        return 1
    hurt = prod(1 - chance_to_last(game, soldier, soldier.health.lost) for soldier in line)
    whole = prod(1 - chance_to_last(game, soldier, 0) for soldier in line)
    return (1 - hurt) / (1 - whole) if whole < 1 else 1

"""Troop Strength, and the bonuses that come of having more of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.report import Term
from bot.rules.text import dotted
from bot.rulesets.middenhjem.battle.field.line import Soldier, arms_of
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.records.battle import Force, Light


@dataclass
class Strength:
    whole: Fraction = Fraction(0)
    by_class: defaultdict[str, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    against_class: defaultdict[str, Fraction] = field(default_factory=lambda: defaultdict(Fraction))

    def __str__(self) -> str:
        def short(ts: Fraction) -> str:
            return f"{float(ts):,.2f}".rstrip("0").rstrip(".")

        return dotted(
            f"TS {short(self.whole)}",
            *(f"{name} {short(ts)}" for name, ts in sorted(self.by_class.items()) if ts),
            *(f"against {name} {short(ts)}" for name, ts in sorted(self.against_class.items()) if ts),
        )


class Squad(NamedTuple):
    """Fighters of the same race and classes."""

    ts: Fraction  # of them all, before light
    race: str
    classes: frozenset[str]
    neutralises: tuple[str, ...] = ()


def squads_of(rules: BattleRules, line: Iterable[Soldier], risks: Mapping[int, int]) -> list[Squad]:
    """Group a line into squads of like soldiers, since adding fractions one soldier at a time is slow."""
    alike = Counter((s.ts.as_integer_ratio(), risks.get(s.id, 0), s.race, s.classes, s.neutralises) for s in line)
    totals: defaultdict[tuple[str, frozenset[str], tuple[str, ...]], Fraction] = defaultdict(Fraction)
    for ((over, under), risk, race, classes, neutralises), count in alike.items():
        ts = Fraction(over * count, under)
        if risk:
            ts *= max(Fraction(0), 1 + rules.risk.ts * risk)
        totals[race, classes, neutralises] += ts
    return [Squad(ts, *kind) for kind, ts in totals.items()]


def squads_in(game: Game, force: Force) -> list[Squad]:
    """The squads of a force that is not in a battle."""
    kinds = ((arms_of(game, unit), unit.count) for unit in force.units)
    return [Squad(arms.ts * count, arms.race, arms.classes, arms.neutralises) for arms, count in kinds]


def strength_in(shares: Mapping[str, Fraction], squads: Iterable[Squad]) -> Strength:
    """Add up the TS of squads. `shares` is the part of its TS that each race keeps in the light."""
    total = Strength()
    for squad in squads:
        share = shares.get(squad.race, 1)
        ts = squad.ts if share == 1 else squad.ts * share  # fractions are slow
        total.whole += ts
        for name in squad.classes:
            total.by_class[name] += ts
        for name in squad.neutralises:
            total.against_class[name] += ts
    return total


def strength_of(rules: BattleRules, line: Iterable[Soldier], light: Light, risks: Mapping[int, int]) -> Strength:
    return strength_in(light.shares, squads_of(rules, line, risks))


def superiority(rules: BattleRules, name: str, own: Strength, foe: Strength) -> int:
    """The bonus for superiority in one class.

    Troops that neutralise the class can cancel the enemy's bonus, but earn none.
    """
    ours = own.by_class.get(name)
    if not ours or ours < foe.whole * rules.superiority.least_share:
        return 0
    return rules.superiority.bonus(ours, foe.by_class[name] + foe.against_class[name])


def superiorities(rules: BattleRules, classes: Iterable[str], own: Strength, foe: Strength) -> list[Term]:
    return [(f"{name} superiority", superiority(rules, name, own, foe)) for name in classes]


def superior_in(rules: BattleRules, own: Strength, foe: Strength) -> frozenset[str]:
    """The classes in which a side is superior, among those that help some strategy."""
    return frozenset(name for name in rules.strategy_classes if superiority(rules, name, own, foe) > 0)


def strength_terms(rules: BattleRules, own: Strength, foe: Strength) -> list[Term]:
    """What a side's troops add to its Tactics, whatever its orders."""
    return [("Odds", rules.odds.bonus(own.whole, foe.whole)), *superiorities(rules, rules.classes, own, foe)]

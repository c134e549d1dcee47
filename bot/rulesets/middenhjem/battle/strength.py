"""Troop Strength, and the bonuses that come of having more of it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from bot.rules.report import Term
from bot.rules.text import dotted
from bot.rulesets.middenhjem.battle.line import Soldier
from bot.rulesets.middenhjem.battle.tables import BattleRules
from bot.rulesets.middenhjem.records.battle import Light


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


def strength_of(rules: BattleRules, line: Iterable[Soldier], light: Light, risks: Mapping[int, int]) -> Strength:
    total = Strength()
    for soldier in line:
        ts = soldier.ts * light.share(soldier.race) * max(Fraction(0), 1 + rules.risk.ts * risks.get(soldier.id, 0))
        total.whole += ts
        for name in soldier.classes:
            total.by_class[name] += ts
        for name in soldier.neutralises:
            total.against_class[name] += ts
    return total


def superiority(rules: BattleRules, name: str, own: Strength, foe: Strength) -> int:
    """Those who neutralise a class count only against the enemy's, so they can bring parity and no more."""
    if own.by_class[name] < foe.whole * rules.superiority.least_share:
        return 0
    return rules.superiority.bonus(own.by_class[name], foe.by_class[name] + foe.against_class[name])


def superiorities(rules: BattleRules, classes: Iterable[str], own: Strength, foe: Strength) -> list[Term]:
    return [(f"{name} superiority", superiority(rules, name, own, foe)) for name in classes]

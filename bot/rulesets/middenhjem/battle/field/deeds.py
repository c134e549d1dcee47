"""Rolling a round's deeds, and what each does to Tactics and to the misfortunes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.report import Term
from bot.rulesets.middenhjem.battle.field.hero_tables import DeedRules, Heroes
from bot.rulesets.middenhjem.battle.field.line import Soldier, risks_taken
from bot.rulesets.middenhjem.battle.field.misfortunes import Blow, Exposure
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.records.battle import Deed, Side
from bot.rulesets.middenhjem.rolls import Check, check


class RolledDeed(NamedTuple):
    deed: Deed
    doer: Soldier
    whom: Soldier | None  # None for a Lead, and where the one meant is not standing
    check: Check

    @property
    def blunder(self) -> bool:
        return self.check.critical and not self.check.passed


def roll_deeds(game: Game, side: Side, line: Sequence[Soldier], foes: Sequence[Soldier]) -> list[RolledDeed]:
    """Roll the deed of each character who still stands, at their skill plus their Risk."""
    if not side.deeds:
        return []
    assert side.sealed
    risks = risks_taken(game.rules(BattleRules), side, side.sealed, line)
    comrades, rolled = {one.id: one for one in line if one.upright}, []
    for deed in side.deeds:
        if doer := comrades.get(deed.merc):
            result = check(game, (deed.skill, deed.level), [("Risk", risks[doer.id])], doer.name)
            whom = _enemy_struck(game, deed, foes) if deed.aim == "strike" else comrades.get(deed.whom or 0)
            rolled.append(RolledDeed(deed, doer, whom, result))
    return rolled


def _enemy_struck(game: Game, deed: Deed, foes: Sequence[Soldier]) -> Soldier | None:
    fitting = [foe for foe in foes if foe.upright and deed.whom in (None, foe.id)]
    fitting = [foe for foe in fitting if deed.mobility in (None, foe.mobility)]
    return fitting[game.dice.pick(range(len(fitting)))] if fitting else None


def lead_of(rules: DeedRules, result: Check) -> int:
    """What one Lead would add to its side's Tactics."""
    if result.critical:
        return rules.lead_critical if result.passed else rules.lead_blunder
    return rules.lead if result.passed and result.margin >= rules.lead_margin else 0


def best_lead(game: Game, deeds: Iterable[RolledDeed]) -> Term:
    rules = game.rules(Heroes).deeds
    leads = [(f"Led by {one.doer.name}", lead_of(rules, one.check)) for one in deeds if one.deed.aim == "lead"]
    return max(leads, key=lambda term: term[1], default=("", 0))


def exposure_of(game: Game, own: Iterable[RolledDeed], enemy: Iterable[RolledDeed]) -> Exposure:
    """What a side's own deeds and its enemy's strikes do to its misfortunes."""
    exposure = Exposure()
    for one in enemy:
        if one.deed.aim == "strike" and one.whom and one.check.passed:
            exposure.blows.append(Blow(one.whom.id, grave=one.check.critical, by=one.doer.id))
    for one in own:
        exposure.daring[one.doer.id] = "Deed", game.rules(Heroes).deeds.exposure
        if one.deed.aim == "strike" and one.blunder:
            exposure.blows.append(Blow(one.doer.id))
        if one.deed.aim != "shield" or not one.whom:
            continue
        if one.check.passed:
            exposure.shielded |= {one.whom.id, one.doer.id} if one.check.critical else {one.whom.id}
        elif one.blunder:
            exposure.taken_by[one.whom.id] = one.doer
    return exposure

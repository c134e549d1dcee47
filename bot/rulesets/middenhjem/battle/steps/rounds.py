"""Fighting one round, once both sides' orders are sealed."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.report import Term
from bot.rulesets.middenhjem.battle.field.deeds import best_lead, exposure_of, roll_deeds
from bot.rulesets.middenhjem.battle.field.intelligence import after_a_loss
from bot.rulesets.middenhjem.battle.field.line import Soldier, commander, line_of, names, risks_taken
from bot.rulesets.middenhjem.battle.field.misfortunes import Toll, attention, most_targets, rally, suffer
from bot.rulesets.middenhjem.battle.field.strategies import Outcome, Plan, outcome_of, plans_of, tactics_modifiers
from bot.rulesets.middenhjem.battle.field.strength import Strength, strength_of
from bot.rulesets.middenhjem.battle.field.tables import ROUT, BattleRules
from bot.rulesets.middenhjem.battle.steps import deeds, endings, ranks
from bot.rulesets.middenhjem.battle.steps.deeds import ToldDeed
from bot.rulesets.middenhjem.battle.steps.drafts import with_draft
from bot.rulesets.middenhjem.records.battle import SIDES, Battle, Orders, Round
from bot.rulesets.middenhjem.rolls import Check, check
from bot.rulesets.middenhjem.settings import Settings


class Fought(NamedTuple):
    battle: Battle  # afterwards
    plans: Sequence[Plan]
    strengths: Sequence[Strength]
    checks: Sequence[Check]
    outcome: Outcome
    tolls: Sequence[Toll]
    lessons: Sequence[str]  # for a company that has lost it to a force
    deeds: Sequence[Sequence[ToldDeed]]
    modifiers: Sequence[Term | None]  # a GM's


def fight_round(game: Game, battle: Battle) -> tuple[Fought] | tuple[Fought, endings.Ended]:
    rules, counters = game.rules(BattleRules), game.rules(Settings).counters
    lines = [line_of(game, side) for side in battle.sides]
    before = battle.sides
    for side, own in enumerate(before):
        fighters = tuple(one.id for one in lines[side] if one.company and one.fights)  # a GM may have enlisted more
        battle = battle.with_side(side, fighters=fighters, allied_risks=ranks.of_allies(game, own))
    plans = plans_of(rules, [side.sealed for side in battle.sides if side.sealed])
    strengths = [
        strength_of(rules, line, battle.light, risks_taken(rules, side, plan.orders, line))
        for side, line, plan in zip(battle.sides, lines, plans, strict=True)
    ]
    rolled = [roll_deeds(game, battle.sides[side], lines[side], lines[1 - side]) for side in SIDES]
    modifiers = [side.modifier for side in battle.sides]
    checks = []
    for side in SIDES:
        leader = commander(game, battle.sides[side], "Tactics")
        base = f"{leader.who}'s {leader.skill}" if leader.who else leader.skill, leader.level
        terms = tactics_modifiers(rules, battle, side, plans, strengths, counters)
        checks.append(check(game, base, [*terms, best_lead(game, rolled[side]), modifiers[side] or ("", 0)]))
    outcome = outcome_of(rules, battle, plans, checks[0].margin - checks[1].margin)
    tolls, called = [], names(game, battle)
    for side in SIDES:
        watched = attention(game, plans[1 - side].orders, lines[side])
        exposure, lost = exposure_of(game, rolled[side], rolled[1 - side]), outcome.casualties[side]
        tolls.append(suffer(game, battle.sides[side], lines[side], lost, watched, called[1 - side], exposure))
    told = [deeds.tell_of(game, battle, side, rolled[side], tolls[1 - side]) for side in SIDES]
    for plan, toll in zip(plans, tolls, strict=True):
        if plan.orders.rally or plan.strategy.rallies:
            rally(game, toll)
    battle = _after(rules, battle, lines, plans, outcome, tolls)
    for side, own in enumerate(before):
        battle = battle.with_side(side, allied_risks=own.allied_risks)
    lessons: list[str] = []
    if outcome.winner is not None and battle.sides[outcome.winner].force:
        wiser, lessons = after_a_loss(game, battle, 1 - outcome.winner, lines)
        battle = battle.with_side(1 - outcome.winner, sighting=wiser.sighting, intelligence=wiser.intelligence)
    fought = Fought(game.put(battle), plans, strengths, checks, outcome, tolls, lessons, told, modifiers)
    ending = endings.reached(game, battle, outcome.escapes)
    return (fought, endings.finish(game, battle, ending)) if ending else (fought,)


def _after(
    rules: BattleRules,
    battle: Battle,
    lines: Sequence[Sequence[Soldier]],
    plans: Sequence[Plan],
    outcome: Outcome,
    tolls: Sequence[Toll],
) -> Battle:
    """The battle as the next round finds it. Risk and targets carry over into each side's draft."""
    fought = Round(
        strategies=(plans[0].name, plans[1].name),
        winner=outcome.winner,
        casualties=outcome.casualties,
        positions=outcome.positions,
    )
    sides = tuple(
        toll.side.but(casualties=min(ROUT, toll.side.casualties + taken), position=position, deeds=(), modifier=None)
        for toll, taken, position in zip(tolls, outcome.casualties, outcome.positions, strict=True)
    )
    falls = (*battle.falls, *(fall for side in SIDES for fall in tolls[side].falls(side, battle.round)))
    battle = battle.but(
        sides=sides, rounds=(*battle.rounds, fought), falls=falls, shown=None, parley=None, parley_refused=False
    )
    standing = [{one.id for one in lines[side] if one.upright} - tolls[side].fell.keys() for side in SIDES]
    for side in SIDES:
        given, foes = plans[side].orders, standing[1 - side]
        risks = {number: risk for number, risk in given.risks.items() if number in standing[side]}
        targets = tuple(target for target in given.targets if target in foes)[: most_targets(rules, len(foes))]
        battle = battle.with_side(side, previous=given.but(risks=risks, targets=targets))
        battle = with_draft(
            battle, side, Orders(risks=risks, targets=targets, target_classes=given.target_classes), None
        )
    return battle

"""Fighting one round, once both sides' orders are sealed."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.game import Game
from bot.rulesets.middenhjem.battle.field.intelligence import after_a_loss
from bot.rulesets.middenhjem.battle.field.line import Soldier, commander, line_of, names, risks_taken
from bot.rulesets.middenhjem.battle.field.misfortunes import Toll, attention, rally, suffer
from bot.rulesets.middenhjem.battle.field.strategies import Outcome, Plan, outcome_of, plans_of, tactics_modifiers
from bot.rulesets.middenhjem.battle.field.strength import Strength, strength_of
from bot.rulesets.middenhjem.battle.field.tables import ROUT, BattleRules
from bot.rulesets.middenhjem.battle.steps import endings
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


def fight_round(game: Game, battle: Battle) -> tuple[Fought] | tuple[Fought, endings.Ended]:
    rules, counters = game.rules(BattleRules), game.rules(Settings).counters
    lines = [line_of(game, side) for side in battle.sides]
    for side, own in enumerate(battle.sides):
        if own.company:  # a GM may have enlisted someone since the last round
            battle = battle.with_side(side, fighters=tuple(soldier.id for soldier in lines[side] if soldier.fights))
    plans = plans_of(rules, [side.sealed for side in battle.sides if side.sealed])
    strengths = [
        strength_of(rules, line, battle.light, risks_taken(rules, side, plan.orders, line))
        for side, line, plan in zip(battle.sides, lines, plans, strict=True)
    ]
    checks = []
    for side in SIDES:
        leader = commander(game, battle.sides[side], "Tactics")
        base = f"{leader.who}'s {leader.skill}" if leader.who else leader.skill, leader.level
        checks.append(check(game, base, tactics_modifiers(rules, battle, side, plans, strengths, counters)))
    outcome = outcome_of(rules, battle, plans, checks[0].margin - checks[1].margin)
    tolls, called = [], names(game, battle)
    for side in SIDES:
        watched = attention(game, plans[1 - side].orders, lines[side])
        tolls.append(suffer(game, battle.sides[side], lines[side], outcome.casualties[side], watched, called[1 - side]))
    for plan, toll in zip(plans, tolls, strict=True):
        if plan.orders.rally or plan.strategy.rallies:
            rally(game, toll)
    battle = _after(battle, lines, plans, outcome, tolls)
    lessons: list[str] = []
    if outcome.winner is not None and battle.sides[outcome.winner].force:
        wiser, lessons = after_a_loss(game, battle, 1 - outcome.winner, lines)
        battle = battle.with_side(1 - outcome.winner, sighting=wiser.sighting, intelligence=wiser.intelligence)
    fought = Fought(game.put(battle), plans, strengths, checks, outcome, tolls, lessons)
    ending = endings.reached(game, battle, outcome.escapes)
    return (fought, endings.finish(game, battle, ending)) if ending else (fought,)


def _after(
    battle: Battle, lines: Sequence[Sequence[Soldier]], plans: Sequence[Plan], outcome: Outcome, tolls: Sequence[Toll]
) -> Battle:
    """Of the orders, only Risk carries over."""
    fought = Round(
        strategies=(plans[0].name, plans[1].name),
        winner=outcome.winner,
        casualties=outcome.casualties,
        positions=outcome.positions,
    )
    sides = tuple(
        toll.side.but(casualties=min(ROUT, toll.side.casualties + taken), position=position)
        for toll, taken, position in zip(tolls, outcome.casualties, outcome.positions, strict=True)
    )
    battle = battle.but(sides=sides, rounds=(*battle.rounds, fought), shown=None, parley=None, parley_refused=False)
    for side in SIDES:
        up = {soldier.id for soldier in lines[side] if soldier.upright} - {soldier.id for soldier in tolls[side].fell}
        risks = {number: risk for number, risk in plans[side].orders.risks.items() if number in up}
        battle = with_draft(battle, side, Orders(risks=risks), None)
    return battle

"""Which strategies a side may choose, what each adds to Tactics, and what a contest between two comes to."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

from bot.rules.report import Term
from bot.rules.text import listed
from bot.rulesets.middenhjem.battle.strength import Strength, superiorities, superiority
from bot.rulesets.middenhjem.battle.tables import BattleRules, Strategy
from bot.rulesets.middenhjem.records.battle import SIDES, Battle, Orders, Side


def barred(rules: BattleRules, battle: Battle, side: int, name: str) -> str | None:
    """Why a side cannot choose a strategy now, if it cannot."""
    strategy, encounter = rules.strategies[name], battle.fought_as == "encounter"
    if battle.confused(side) and strategy.confused == "never":
        open_to_them = (other for other, s in rules.strategies.items() if s.confused != "never")
        return f"The confused can choose only {listed(open_to_them, 'or')}."
    if not battle.confused(side) and strategy.confused == "only":
        return f"{name} is only for the confused. To bring shirkers back, add rally to another strategy."
    if strategy.deliberate and encounter:
        return f"An encounter battle leaves no time for a {name}."
    if strategy.prepared and (battle.rounds or not battle.defense_bonus(side)):
        return f"{name} is for the first round only, and needs a Defense Bonus."
    if encounter and not (battle.rounds or battle.sides[side].encamped or battle.confused(side)):
        if strategy.stance == "retreat":
            return "A mobile force cannot retreat in the first round of an encounter."
        if strategy.stance == "defence" and not strategy.on_the_move:
            return f"{name} is not open to a mobile force in the first round of an encounter."
    return None


def legal(rules: BattleRules, battle: Battle, side: int) -> list[str]:
    return [name for name in rules.strategies if not barred(rules, battle, side, name)]


def may_despair(rules: BattleRules, battle: Battle, side: int) -> bool:
    return battle.sides[side].casualties - battle.sides[1 - side].casualties >= rules.desperate.behind


def objection(rules: BattleRules, battle: Battle, side: int, orders: Orders) -> str | None:
    """What is against a strategy with its additions, if anything."""
    if orders.strategy and (reason := barred(rules, battle, side, orders.strategy)):
        return reason
    if orders.rally and battle.sides[side].force:
        return "A force has no Loyalty and no shirkers, so there is nobody to rally."
    if orders.desperate and not may_despair(rules, battle, side):
        return f"A side can be desperate only with {rules.desperate.behind} points more casualties than its foe."
    if orders.desperate and orders.strategy and rules.strategies[orders.strategy].never_desperate:
        return f"A {orders.strategy} cannot be desperate."
    return None


def modifier_of(rules: BattleRules, battle: Battle, side: int, name: str) -> int:
    """A strategy's modifier, without what depends on the enemy's troops."""
    strategy = rules.strategies[name]
    if strategy.confused_modifier is not None and battle.confused(side):
        return strategy.confused_modifier
    if strategy.repeated_modifier is not None and battle.rounds and battle.rounds[-1].strategies[side] == name:
        return strategy.repeated_modifier
    return strategy.modifier


@dataclass(frozen=True)
class Plan:
    """A side's orders, and the strategy that they are fought as."""

    orders: Orders
    name: str
    strategy: Strategy
    rebuff: int = 0  # for a parley that was refused


def plans_of(rules: BattleRules, orders: Sequence[Orders]) -> list[Plan]:
    plans = []
    for given in orders:
        assert given.strategy
        parley = rules.strategies[given.strategy].parley
        name = parley.fights_as if parley else given.strategy
        plans.append(Plan(given, name, rules.strategies[name], parley.modifier if parley else 0))
    if all(plan.strategy.stance == "defence" for plan in plans):
        return [Plan(p.orders, rules.stalemate, rules.strategies[rules.stalemate], p.rebuff) for p in plans]
    return plans


def fortunes(rules: BattleRules, side: Side) -> list[Term]:
    """What the earlier rounds add to a side's Tactics."""
    return [("Position", side.position), ("Casualties", -(side.casualties // rules.casualties_per_penalty))]


def tactics_modifiers(
    rules: BattleRules, battle: Battle, side: int, plans: Sequence[Plan], strengths: Sequence[Strength]
) -> list[Term]:
    own, foe, plan = strengths[side], strengths[1 - side], plans[side]
    strategy = plan.strategy
    edge = sum(superiority(rules, name, own, foe) > 0 for name in strategy.for_each_superiority)
    edge += any(superiority(rules, name, own, foe) > 0 for name in strategy.for_any_superiority)
    cover = battle.defense_bonus(side) * plans[1 - side].strategy.foe_defense_times
    terms = [
        ("Odds", rules.odds.bonus(own.whole, foe.whole)),
        *superiorities(rules, rules.classes, own, foe),
        *fortunes(rules, battle.sides[side]),
        ("Defense Bonus", ceil(cover) if strategy.stance == "defence" else 0),
        (plan.name, modifier_of(rules, battle, side, plan.name) + edge),
        ("Parley refused", plan.rebuff),
        ("Rallying", rules.rally if plan.orders.rally and not strategy.rallies else 0),
        ("Desperate", rules.desperate.modifier if plan.orders.desperate else 0),
    ]
    return [term for term in terms if term[1]]


@dataclass(frozen=True)
class Outcome:
    winner: int | None
    margin: int  # as the winner's strategy leaves it
    casualties: tuple[int, int]
    positions: tuple[int, int]  # afterwards
    escapes: int | None


def outcome_of(rules: BattleRules, battle: Battle, plans: Sequence[Plan], lead: int) -> Outcome:
    """`lead` is by how much the first side won the contest."""
    winner = None if not lead else 0 if lead > 0 else 1
    margin = 0 if winner is None else _stretched(battle, winner, plans[winner], abs(lead))
    row, chosen = rules.results.at(margin), [plan.strategy for plan in plans]
    effects = [s.tie if winner is None else s.win if winner == side else s.loss for side, s in enumerate(chosen)]

    def casualties(side: int) -> int:
        points = (row.winner if side == winner else row.loser) * chosen[side].own_times
        points += chosen[side].own + effects[side].own + effects[1 - side].foe
        points += rules.desperate.own if plans[side].orders.desperate else 0
        return max(0, floor(points * chosen[1 - side].foe_times))

    held = [side.position for side in battle.sides]
    for side in SIDES:
        if side == winner and chosen[side].strips_position:
            held[1 - side] = 0
        elif chosen[side].stance == "attack" and winner in (side, None):
            held[side] += max(0, row.position + effects[1 - side].conceded)
    ahead = held[0] - held[1]
    return Outcome(
        winner=winner,
        margin=margin,
        casualties=(casualties(0), casualties(1)),
        positions=(max(0, ahead), max(0, -ahead)),
        escapes=next((side for side in SIDES if effects[side].escapes), None),
    )


def _stretched(battle: Battle, side: int, plan: Plan, margin: int) -> int:
    later = plan.strategy.later_margin_times
    if later is not None and any(fought.strategies[side] == plan.name for fought in battle.rounds):
        return ceil(margin * later)
    return floor(margin * plan.strategy.margin_times)

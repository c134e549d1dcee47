"""Which strategies a side may choose, what each adds to Tactics, and what a contest between two comes to."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import NamedTuple

from bot.rules.report import Term
from bot.rules.text import listed
from bot.rulesets.middenhjem.battle.field.strength import Strength, strength_terms, superior_in
from bot.rulesets.middenhjem.battle.field.tables import BattleRules, Strategy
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
    """Why a side cannot give these orders, or None if it can."""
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
    return _modifier(name, rules.strategies[name], footing_of(rules, battle, side))


class Footing(NamedTuple):
    """All of a side's state that makes one of its strategies better or worse."""

    superior: frozenset[str] = frozenset()  # in these classes
    defense_bonus: int = 0
    confused: bool = False
    repeats: str | None = None  # last round's strategy, if it is the worse for being repeated
    worn: frozenset[str] = frozenset()  # earlier strategies that are the worse for having been seen


def footing_of(rules: BattleRules, battle: Battle, side: int, superior: frozenset[str] = frozenset()) -> Footing:
    used = [fought.strategies[side] for fought in battle.rounds]
    known = {name: rules.strategies[name] for name in used if name in rules.strategies}
    last = known.get(used[-1]) if used else None
    return Footing(
        superior=superior,
        defense_bonus=battle.defense_bonus(side),
        confused=battle.confused(side),
        repeats=used[-1] if last and last.repeated_modifier is not None else None,
        worn=frozenset(name for name, strategy in known.items() if strategy.later_margin_times is not None),
    )


def _modifier(name: str, strategy: Strategy, footing: Footing) -> int:
    if strategy.confused_modifier is not None and footing.confused:
        return strategy.confused_modifier
    if strategy.repeated_modifier is not None and footing.repeats == name:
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
    rules: BattleRules,
    battle: Battle,
    side: int,
    plans: Sequence[Plan],
    strengths: Sequence[Strength],
    counters: bool = False,
) -> list[Term]:
    own, foe = strengths[side], strengths[1 - side]
    footing = footing_of(rules, battle, side, superior_in(rules, own, foe))
    terms = [
        *strength_terms(rules, own, foe),
        *fortunes(rules, battle.sides[side]),
        *plan_terms(rules, footing, plans[side], plans[1 - side], counters),
    ]
    return [term for term in terms if term[1]]


def plan_terms(rules: BattleRules, footing: Footing, plan: Plan, against: Plan, counters: bool) -> list[Term]:
    """What a side's orders add to its Tactics."""
    strategy = plan.strategy
    helped = sum(name in footing.superior for name in strategy.for_each_superiority)
    helped += any(name in footing.superior for name in strategy.for_any_superiority)
    cover = footing.defense_bonus if strategy.stance == "defence" else 0
    return [
        ("Defense Bonus", cover and ceil(cover * against.strategy.foe_defense_times)),
        (plan.name, _modifier(plan.name, strategy, footing) + helped),
        (f"Counters {against.name}", rules.counter(strategy, against.strategy) if counters else 0),
        ("Parley refused", plan.rebuff),
        ("Rallying", rules.rally if plan.orders.rally and not strategy.rallies else 0),
        ("Desperate", rules.desperate.modifier if plan.orders.desperate else 0),
    ]


class Ground(NamedTuple):
    """What a round does to Position."""

    gains: tuple[int, int]
    stripped: int | None  # the side that loses all it held

    def after(self, held: Sequence[int]) -> tuple[int, int]:
        ours, theirs = (0 if side == self.stripped else held[side] + self.gains[side] for side in SIDES)
        return max(0, ours - theirs), max(0, theirs - ours)


class Clash(NamedTuple):
    """The result of a contest between two strategies, before it is applied to a battle."""

    winner: int | None
    margin: int  # as the winner's strategy leaves it
    casualties: tuple[int, int]
    ground: Ground
    escapes: int | None


def clash_of(rules: BattleRules, plans: Sequence[Plan], footings: Sequence[Footing], lead: int) -> Clash:
    """Work out a contest's casualties and Position. `lead` is the margin by which the first side won it."""
    winner = None if not lead else 0 if lead > 0 else 1
    margin = 0 if winner is None else _stretched(plans[winner], footings[winner], abs(lead))
    row, chosen = rules.results.at(margin), [plan.strategy for plan in plans]
    effects = [s.tie if winner is None else s.win if winner == side else s.loss for side, s in enumerate(chosen)]
    strips = winner is not None and chosen[winner].strips_position

    def casualties(side: int) -> int:
        points = (row.winner if side == winner else row.loser) * chosen[side].own_times
        points += chosen[side].own + effects[side].own + effects[1 - side].foe
        points += rules.desperate.own if plans[side].orders.desperate else 0
        return max(0, floor(points * chosen[1 - side].foe_times))

    def gain(side: int) -> int:
        if strips or chosen[side].stance != "attack" or winner not in (side, None):
            return 0
        return max(0, row.position + effects[1 - side].conceded)

    return Clash(
        winner=winner,
        margin=margin,
        casualties=(casualties(0), casualties(1)),
        ground=Ground((gain(0), gain(1)), 1 - winner if winner is not None and strips else None),
        escapes=next((side for side in SIDES if effects[side].escapes), None),
    )


def _stretched(plan: Plan, footing: Footing, margin: int) -> int:
    later = plan.strategy.later_margin_times
    if later is not None and plan.name in footing.worn:
        return ceil(margin * later)
    return floor(margin * plan.strategy.margin_times)


@dataclass(frozen=True)
class Outcome:
    winner: int | None
    margin: int  # as the winner's strategy leaves it
    casualties: tuple[int, int]
    positions: tuple[int, int]  # afterwards
    escapes: int | None


def outcome_of(rules: BattleRules, battle: Battle, plans: Sequence[Plan], lead: int) -> Outcome:
    """Apply a contest to a battle's Position. `lead` is the margin by which the first side won it."""
    clash = clash_of(rules, plans, [footing_of(rules, battle, side) for side in SIDES], lead)
    positions = clash.ground.after([side.position for side in battle.sides])
    return Outcome(clash.winner, clash.margin, clash.casualties, positions, clash.escapes)

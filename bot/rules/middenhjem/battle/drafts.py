"""Drafting orders: the strategy, each soldier's Risk, and targets. A draft is private, and does not bind."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.rules.action import Call, action, call
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.middenhjem.battle import desk
from bot.rules.middenhjem.battle.line import MOBILITY, Soldier, audience_of, risk_sum, standing
from bot.rules.middenhjem.battle.misfortunes import most_targets
from bot.rules.middenhjem.battle.posts import at_post, post_named, require_open
from bot.rules.middenhjem.battle.records import Battle, Orders, Post
from bot.rules.middenhjem.battle.scenes import orders_line
from bot.rules.middenhjem.battle.strategies import legal, modifier_of, objection
from bot.rules.middenhjem.battle.tables import BattleRules
from bot.rules.names import Suggestion, find, match, pick, told_apart
from bot.rules.report import Refusal, Report, report
from bot.rules.text import bold, counted, listed, signed

NOBODY = "nobody"

Intent = tuple[str, bool, bool]
"""A strategy, whether to rally, and whether it is desperate."""


def _drafting(game: Game, post: Post) -> tuple[Battle, Orders]:
    battle = at_post(game, post)
    require_open(game, battle, post.side)
    return battle, battle.sides[post.side].draft


def keep(game: Game, battle: Battle, post: Post, draft: Orders, news: str, page: Call | None = None) -> Report:
    """Store a draft, and answer with a page of the desk."""
    own, page = battle.sides[post.side], page or call(desk.show, post)
    if draft != own.draft:
        game.put(battle.with_side(post.side, draft=draft, revision=own.revision + 1))
    return report(f"Round {battle.round}: a draft of orders", news, audience=audience_of(own)).but(then=page)


# Strategy


def planned(game: Game, battle: Battle, side: int, intent: Intent) -> Orders:
    """The side's draft with this strategy, if it is legal."""
    require_open(game, battle, side)
    typed, rally, desperate = intent
    name = pick(typed, game.rules(BattleRules).strategies, "strategy")
    return _allowed(game, battle, side, battle.sides[side].draft.but(strategy=name, rally=rally, desperate=desperate))


def _allowed(game: Game, battle: Battle, side: int, orders: Orders) -> Orders:
    if reason := objection(game.rules(BattleRules), battle, side, orders):
        raise Refusal(reason)
    return orders


@action("battle.plan")
def choose_strategy(game: Game, post: Post, strategy: str) -> Report:
    battle, draft = _drafting(game, post)
    chosen = game.rules(BattleRules).strategies.get(strategy)
    desperate = draft.desperate and not (chosen and chosen.never_desperate)
    draft = planned(game, battle, post.side, (strategy, draft.rally, desperate))
    return keep(game, battle, post, draft, orders_line(draft))


@action("battle.add")
def add(game: Game, post: Post, rally: bool | None = None, desperate: bool | None = None) -> Report:
    battle, draft = _drafting(game, post)
    changes = {name: on for name, on in (("rally", rally), ("desperate", desperate)) if on is not None}
    draft = _allowed(game, battle, post.side, draft.but(**changes))
    return keep(game, battle, post, draft, orders_line(draft) or "No strategy yet.")


def strategy_names(game: Game, battle: Battle, side: int) -> Iterator[Suggestion]:
    rules = game.rules(BattleRules)
    for name in legal(rules, battle, side):
        yield Suggestion(name, f"{signed(modifier_of(rules, battle, side, name))} · {rules.strategies[name].effect}")


# Risk


def groups(line: Sequence[Soldier]) -> dict[str, list[Soldier]]:
    """Each role of which there are several, by the name that gives them all one Risk."""
    by_role: dict[str, list[Soldier]] = {}
    for soldier in line:
        by_role.setdefault(f"Every {soldier.role}", []).append(soldier)
    return {name: soldiers for name, soldiers in by_role.items() if len(soldiers) > 1}


def soldier_names(game: Game, battle: Battle, side: int) -> Iterator[Suggestion]:
    line = standing(game, battle.sides[side])
    yield from (Suggestion(name, f"{len(soldiers):,}") for name, soldiers in groups(line).items())
    yield from (Suggestion(name, soldier.role) for name, soldier in told_apart(line))


@action("battle.risk")
def set_risk(game: Game, merc: str, risk: int, side: str | None = None) -> Report:
    return assign(game, post_named(game, side), risk, [merc])


@action("battle.assign")
def assign(game: Game, post: Post, risk: int, who: list[str]) -> Report:
    battle, draft = _drafting(game, post)
    most, line = game.rules(BattleRules).risk.most, standing(game, battle.sides[post.side])
    within(risk, -most, most, "Risk")
    by_role, risks, named = groups(line), dict(draft.risks), []
    for typed in who:
        group = match(typed, by_role)
        chosen = by_role[group] if group else [find(typed, line, "merc standing in the line")]
        risks |= {soldier.id: risk for soldier in chosen}
        named.append(group or chosen[0].name)
    draft = draft.but(risks={number: value for number, value in risks.items() if value})
    return keep(game, battle, post, draft, f"Risk {signed(risk)}: {listed(named)}", call(desk.ranks, post, risk))


@action("battle.level")
def level(game: Game, post: Post, plan: Intent | None = None) -> Report:
    """`plan` is what a refused seal had asked for, so that it need not be chosen again."""
    battle, draft = _drafting(game, post)
    draft = planned(game, battle, post.side, plan) if plan else draft
    return keep(game, battle, post, draft.but(risks={}), "The ranks are levelled.")


@action("battle.even")
def even(game: Game, post: Post, plan: Intent | None = None) -> Report:
    """Bring the sum to zero a point at a time: among those with no Risk, and only then among all."""
    battle, draft = _drafting(game, post)
    draft = planned(game, battle, post.side, plan) if plan else draft
    most, line = game.rules(BattleRules).risk.most, standing(game, battle.sides[post.side])
    risks, total = {soldier.id: draft.risks.get(soldier.id, 0) for soldier in line}, risk_sum(draft, line)
    step = -1 if total > 0 else 1
    for number in [number for number, risk in risks.items() if not risk] * most + list(risks) * 2 * most:
        if total and risks[number] * step < most:
            risks[number] += step
            total += step
    draft = draft.but(risks={number: risk for number, risk in risks.items() if risk})
    return keep(game, battle, post, draft, "The others even out the Risk.")


# Targets


class Mark(NamedTuple):
    """An enemy as a side knows them."""

    id: int
    name: str
    role: str


def marks(game: Game, battle: Battle, side: int) -> list[Mark]:
    """Whom a side can target by name: nobody, in an encounter."""
    if battle.fought_as != "pitched":
        return []
    return [Mark(foe.id, foe.known_as, foe.role) for foe in standing(game, battle.sides[1 - side])]


def target_names(game: Game, battle: Battle, side: int) -> Iterator[Suggestion]:
    yield Suggestion(NOBODY, "clear the targets")
    if battle.fought_as == "encounter":  # both, since a class left out would tell that the enemy has none
        yield from (Suggestion(mobility, "one more, drawn by lot") for mobility in MOBILITY)
    yield from (Suggestion(name, mark.role) for name, mark in told_apart(marks(game, battle, side)))


def targets_line(game: Game, battle: Battle, side: int, orders: Orders) -> str:
    chosen = set(orders.targets)
    named = [mark.name for mark in marks(game, battle, side) if mark.id in chosen]
    return listed([*named, *(f"{n:,} {mobility}" for mobility, n in Counter(orders.target_classes).items())]) or NOBODY


@action("battle.target")
def set_target(game: Game, enemy: str, side: str | None = None) -> Report:
    return aim(game, post_named(game, side), [enemy])


@action("battle.aim")
def aim(game: Game, post: Post, who: list[str]) -> Report:
    """A name that is targeted already is let go. A class gains one target each time."""
    battle, draft = _drafting(game, post)
    foes, rules = marks(game, battle, post.side), game.rules(BattleRules)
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
    draft = draft.but(targets=tuple(targets), target_classes=tuple(classes))
    news = f"Targets: {targets_line(game, battle, post.side, draft)}"
    return keep(game, battle, post, draft, news, call(desk.targets, post))

"""Drafts of orders. A draft is private, and has no effect until it is sealed."""

from collections.abc import Iterator
from zlib import crc32

from bot.rules.game import Game
from bot.rules.names import Suggestion, pick
from bot.rules.report import Refusal
from bot.rules.text import signed
from bot.rulesets.middenhjem.battle.field.strategies import legal, may_despair, modifier_of, objection
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.steps.sides import require_open
from bot.rulesets.middenhjem.records.battle import Battle, Orders

Intent = tuple[str, bool, bool]
"""A strategy, whether to rally, and whether it is desperate."""


def with_draft(battle: Battle, side: int, draft: Orders, sealed: Orders | None) -> Battle:
    """The battle with this draft, and a checksum of it as the revision.

    A counter would repeat after an undo, and an old button could then seal another draft.
    """
    shown = f"{battle.round} {battle.shown} {draft.model_dump_json()}"
    return battle.with_side(side, draft=draft, sealed=sealed, revision=crc32(shown.encode()))


def redraft(game: Game, battle: Battle, side: int, draft: Orders) -> None:
    own = battle.sides[side]
    if draft != own.draft:
        game.put(with_draft(battle, side, draft, own.sealed))


def planned(game: Game, battle: Battle, side: int, intent: Intent) -> Orders:
    """The side's draft with this strategy, if it is legal."""
    require_open(game, battle, side)
    typed, rally, desperate = intent
    name = pick(typed, game.rules(BattleRules).strategies, "strategy")
    return allowed(game, battle, side, battle.sides[side].draft.but(strategy=name, rally=rally, desperate=desperate))


def repeated(game: Game, battle: Battle, side: int) -> Orders | None:
    """Last round's orders as they can be given again, or None if their strategy is no longer open."""
    rules, own = game.rules(BattleRules), battle.sides[side]
    if not (last := own.previous) or last.strategy not in legal(rules, battle, side):
        return None
    desperate = last.desperate and may_despair(rules, battle, side)
    return last.but(rally=last.rally and bool(own.shirkers), desperate=desperate)


def allowed(game: Game, battle: Battle, side: int, orders: Orders) -> Orders:
    if reason := objection(game.rules(BattleRules), battle, side, orders):
        raise Refusal(reason)
    return orders


def strategy_names(game: Game, battle: Battle, side: int) -> Iterator[Suggestion]:
    rules = game.rules(BattleRules)
    for name in legal(rules, battle, side):
        yield Suggestion(name, f"{signed(modifier_of(rules, battle, side, name))} · {rules.strategies[name].effect}")

"""The decisions of a force with a temper, or of a lieutenant. Neither sees the enemy's orders."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import accumulate

from bot.rules.game import Game
from bot.rulesets.middenhjem.battle.field.line import risks_taken, upright
from bot.rulesets.middenhjem.battle.field.strategies import legal
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.field.tempers import Commanders, Temper
from bot.rulesets.middenhjem.battle.odds.chances import Reckoning, reckon, weights_among
from bot.rulesets.middenhjem.battle.odds.matchups import known_matchup
from bot.rulesets.middenhjem.battle.odds.model import Tables
from bot.rulesets.middenhjem.battle.steps.meeting import as_fought, confused_by
from bot.rulesets.middenhjem.battle.steps.ranks import sheltering
from bot.rulesets.middenhjem.records.battle import Battle, Kind, Orders

_LOTS = range(10_000)
_KINDS: tuple[Kind, ...] = "pitched", "encounter"


def reckoning(game: Game, battle: Battle, side: int) -> Reckoning:
    """A side's chance and best play, by what it knows. A GM's modifiers are public, so both count."""
    own, foe = (one.modifier[1] if one.modifier else 0 for one in (battle.sides[side], battle.sides[1 - side]))
    return reckon(Tables.of(game), known_matchup(game, battle, side), own - foe)


def chances_by_kind(game: Game, battle: Battle, side: int) -> dict[Kind, float]:
    """The chance that the winner of the reconnaissance has in each kind of battle."""
    return {kind: reckoning(game, as_fought(battle, kind, confused_by(battle, kind)), side).chance for kind in _KINDS}


def kind_of_battle(game: Game, battle: Battle, side: int) -> Kind:
    """Choose the kind with the better chance. If they are equal it is pitched, which shows more of the enemy."""
    chances = chances_by_kind(game, battle, side)
    return max(chances, key=lambda kind: round(chances[kind], 3))


def accepts_parley(game: Game, battle: Battle, side: int, temper: Temper) -> bool:
    return reckoning(game, battle, side).chance * 100 < temper.parleys_under


def orders_for(game: Game, battle: Battle, side: int, temper: Temper) -> Orders:
    rules, own = game.rules(BattleRules), battle.sides[side]
    names = legal(rules, battle, side)
    may_retreat = temper.retreats_under and own.casualties >= game.rules(Commanders).holds_until
    chance, mix = reckoning(game, battle, side) if temper.best_play or may_retreat else (1.0, {})
    risks = sheltering(game, own.contingent()) if own.company else {}
    if may_retreat and chance * 100 < temper.retreats_under and (way_out := _surest_retreat(rules, names)):
        return Orders(strategy=way_out, risks=risks)
    strategy = _drawn(game, mix if temper.best_play and mix else _fixed_mix(rules, temper, names))
    orders = Orders(strategy=strategy, risks=risks)
    return orders.but(rally=True) if own.shirkers and _worth_rallying(game, battle, side, orders) else orders


def _surest_retreat(rules: BattleRules, names: Sequence[str]) -> str | None:
    retreats = {name: strategy for name in names if (strategy := rules.strategies[name]).stance == "retreat"}
    return max(retreats, key=lambda name: (retreats[name].loss.escapes, retreats[name].modifier), default=None)


def _fixed_mix(rules: BattleRules, temper: Temper, names: Sequence[str]) -> dict[str, float]:
    """The weights of a temper's legal strategies. If it has none, as when confused, any that fights on will do."""
    fighting = [name for name in names if rules.strategies[name].fights_on]
    chosen = [name for name in names if temper.mix.get(name)] or fighting or names
    return dict(zip(chosen, weights_among(temper.mix, chosen), strict=True))


def _drawn(game: Game, mix: Mapping[str, float]) -> str:
    bounds = list(accumulate(mix.values()))
    return list(mix)[bisect(bounds, bounds[-1] * (game.dice.pick(_LOTS) + 0.5) / len(_LOTS))]


def _worth_rallying(game: Game, battle: Battle, side: int, orders: Orders) -> bool:
    """Whether to rally shirkers.

    The penalty can lose an even battle, so it is only taken when the shirkers cost Tactics or a win is likely.
    """
    rules, tables, own = game.rules(BattleRules), Tables.of(game), battle.sides[side]
    whole = known_matchup(game, battle, side)
    if known_matchup(game, battle, side, risks_taken(rules, own, orders, upright(game, own))).edge < whole.edge:
        return True
    chance, rallying = reckon(tables, whole).chance, reckon(tables, whole, rules.rally).chance
    return rallying > 0.5 and (chance - rallying) * 100 <= game.rules(Commanders).care.rally_cost

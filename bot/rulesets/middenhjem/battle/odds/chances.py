"""Quick odds, for commanders, desks and job notices.

The round at hand is solved as it stands. What follows it is read from the reduced game, in which only the edge tells
the sides apart, so a few solutions serve every battle under the same tables.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import floor
from threading import Lock
from typing import NamedTuple

from bot.rulesets.middenhjem.battle.odds.matchups import Matchup
from bot.rulesets.middenhjem.battle.odds.matrix import Array, best_play
from bot.rulesets.middenhjem.battle.odds.model import (
    Contests,
    Footings,
    Model,
    Tables,
    Unsolvable,
    contests_of,
    lasting,
    later_rounds,
    lead_at,
    model_of,
    place_of,
    swings,
)
from bot.rulesets.middenhjem.battle.odds.solution import front_at, solve

WIDEST = 8  # a greater edge counts as this in the rounds to come; it is over 99.99% already
THRIFT = 0.0002  # the chance that a commander gives up for a point of casualties, so that a sure win is a cheap one
CLEAR = 0.05  # of a chance: by so much one strategy beats another

_WORDS = (0.95, "overwhelming"), (0.75, "good"), (0.6, "fair"), (0.4, "even"), (0.25, "poor"), (0.05, "grim")


def in_words(chance: float) -> str:
    """A chance as a word that reads after "the odds are"."""
    return next((word for least, word in _WORDS if chance >= least), "hopeless")


def reduced(model: Model, edge: int) -> Array:
    """The first side's chance in each state of the reduced game. Guilds that ask together wait for one solution."""
    with _turn_at(model, edge):
        return _solved(model, edge)


@lru_cache(maxsize=256)
def _turn_at(model: Model, edge: int) -> Lock:
    return Lock()


@lru_cache(maxsize=256)  # of 88 kB each
def _solved(model: Model, edge: int) -> Array:
    if edge < 0:
        return 1 - reduced(model, -edge).transpose(1, 0, 2)[:, :, ::-1].copy()
    return solve(model, later_rounds(model), edge).values


def _opening(model: Model, contests: Contests, edge: int = 0) -> Array:
    """The payoffs of a first round, in a battle that is even after it."""
    return front_at(model, contests, edge, (0, 0), 0).payoffs(reduced(model, 0))


@lru_cache(maxsize=16)
def _worth_of_bonuses(model: Model) -> Array:
    import numpy as np

    rounds = [_opening(model, later_rounds(model), bonus) for bonus in range(-WIDEST, WIDEST + 1)]
    return best_play(np.concatenate(rounds)).values


@lru_cache(maxsize=1024)
def _lean(model: Model, footings: Footings) -> float:
    """The edge that is worth as much as what helps single strategies: archers who skirmish, or a Defense Bonus."""
    import numpy as np

    if footings[0] == footings[1]:
        return 0
    worth = best_play(_opening(model, later_rounds(model, footings))).values[0]
    return round(float(np.interp(worth, _worth_of_bonuses(model), range(-WIDEST, WIDEST + 1))), 2)


def _blend(model: Model, edge: int, footings: Footings) -> list[tuple[float, Array]]:
    """The one or two solutions that a battle lies between, each after its weight."""
    leaning = max(-WIDEST, min(WIDEST, edge + _lean(model, lasting(footings))))
    low = floor(leaning)
    weights = {low: 1 - (leaning - low), low + 1: leaning - low}
    return [(weight, reduced(model, whole)) for whole, weight in weights.items() if weight]


def _in_one_contest(lead: int) -> float:
    """The chance to win one contest, which stands in for the odds of a battle that cannot be solved."""
    return sum(odds if lead + swing > 0 else odds / 2 for swing, odds in swings().items() if lead + swing >= 0)


def opening_chance(tables: Tables, edge: int, footings: Footings) -> float:
    """The chance to win a battle that has not begun."""
    try:
        model = model_of(tables)
    except Unsolvable:
        return _in_one_contest(edge)
    return float(sum(weight * values[0, 0, place_of(0)] for weight, values in _blend(model, edge, footings)))


class Reckoning(NamedTuple):
    chance: float
    mix: Mapping[str, float]  # best play; empty where the battle cannot be solved


@lru_cache(maxsize=4096)
def reckon(tables: Tables, matchup: Matchup, shift: int = 0) -> Reckoning:
    """A side's chance and best play in the round at hand. `shift` is added to its Tactics in this round only."""
    try:
        model = model_of(tables)
    except Unsolvable:
        lead = matchup.edge + shift + lead_at(tables, matchup.casualties, matchup.position)
        return Reckoning(_in_one_contest(lead), {})
    contests = this_round(model, matchup)
    front = front_at(model, contests, matchup.edge + shift, matchup.casualties, matchup.position)
    payoffs = sum(weight * front.payoffs(values) for weight, values in _blend(model, matchup.edge, matchup.footings))
    spared = (front.chances * (contests.casualties(1) - contests.casualties(0))).sum(axis=3)
    _, [ours], [theirs] = best_play(payoffs + THRIFT * spared)
    mix = dict(zip(matchup.options[0], map(float, ours), strict=False))
    return Reckoning(min(1.0, max(0.0, float((ours @ payoffs @ theirs)[0]))), mix)


def options_of(model: Model, matchup: Matchup) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Each side's strategies. A side that house rules leave only a retreat is given the usual ones."""
    return matchup.options[0] or model.usual, matchup.options[1] or model.usual


def this_round(model: Model, matchup: Matchup) -> Contests:
    return contests_of(model, options_of(model, matchup), matchup.footings)


def weights_among(mix: Mapping[str, int], names: Sequence[str]) -> list[float]:
    """A fixed mix over these strategies. If it has none of them, all are as likely."""
    weights = [mix.get(name, 0) for name in names]
    total = sum(weights)
    return [weight / total if total else 1 / len(names) for weight in weights]


@lru_cache(maxsize=16)
def beaten_by(tables: Tables) -> Mapping[str, Sequence[str]]:
    """For each usual strategy, those that it clearly does well against, in an even battle."""
    try:
        model = model_of(tables)
    except Unsolvable:
        every = {name: s for name, s in tables.rules.strategies.items() if tables.counters}
        return {name: [foe for foe in every if tables.rules.counter(s, every[foe]) > 0] for name, s in every.items()}
    gains = _opening(model, later_rounds(model))[0] - 0.5
    return {
        name: [foe for foe, gain in zip(model.usual, row, strict=True) if gain >= CLEAR]
        for name, row in zip(model.usual, gains, strict=True)
    }

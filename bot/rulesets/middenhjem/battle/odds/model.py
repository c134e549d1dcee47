"""A round with the single fighters left out, as arrays. They are filled in by the functions that fight a real one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import combinations_with_replacement, product
from math import gcd, isqrt
from operator import eq
from typing import NamedTuple

from bot.rules.dice import chance
from bot.rules.game import Game
from bot.rules.report import Refusal, Term
from bot.rulesets.middenhjem.battle.field.strategies import (
    Footing,
    Ground,
    clash_of,
    fortunes,
    plan_terms,
    plans_of,
)
from bot.rulesets.middenhjem.battle.field.tables import ROUT, BattleRules
from bot.rulesets.middenhjem.battle.odds.matrix import Array
from bot.rulesets.middenhjem.records.battle import SIDES, Orders, Side
from bot.rulesets.middenhjem.rolls import DICE, WORST
from bot.rulesets.middenhjem.settings import Settings

# These guard the service. The shipped tables make 10,000 states of about 900 outcomes each.
MOST_POSITION = 12  # more counts as this
MOST_LEAD = 45  # likewise, in a contest
MOST_OUTCOMES = 30_000_000  # over all states

POSITIONS = range(-MOST_POSITION, MOST_POSITION + 1)  # the first side's, or less than 0 for the second's
SPREAD = WORST - DICE  # the most that the dice add to a lead
REACH = MOST_LEAD + SPREAD  # a lead before the dice that no throw brings back under the most

Options = tuple[tuple[str, ...], tuple[str, ...]]
"""The strategies that each side chooses from."""
Footings = tuple[Footing, Footing]
PLAIN = Footing(), Footing()


@dataclass(frozen=True)
class Tables:
    """A campaign's rules of battle, as a key that is equal wherever they give the same contests."""

    rules: BattleRules = field(compare=False)
    contests: str
    counters: bool

    @classmethod
    def of(cls, game: Game) -> "Tables":
        rules = game.rules(BattleRules)
        return cls(rules, rules.contest_tables, game.rules(Settings).counters)


class Unsolvable(Refusal):
    """The refusal of house rules under which a battle has too many states, or cannot be fought to an end."""


@cache
def swings() -> dict[int, float]:
    """The chance of each amount that the dice of a Quick Contest add to the first side's lead."""
    totals = {total: chance(DICE, partial(eq, total)) for total in range(DICE, WORST + 1)}
    added: dict[int, float] = dict.fromkeys(range(-SPREAD, SPREAD + 1), 0.0)
    for ours, theirs in product(totals, repeat=2):
        added[theirs - ours] += totals[ours] * totals[theirs]
    return added


def lead_from(own: Sequence[Term], foe: Sequence[Term]) -> int:
    """What each side adds to its Tactics, as the first side's lead."""
    return sum(value for _, value in own) - sum(value for _, value in foe)


class Move(NamedTuple):
    strategy: str
    fresh: bool = False  # it has a better first use, which is still to come

    @property
    def footing(self) -> Footing:
        return Footing(worn=frozenset(() if self.fresh else [self.strategy]))


class RoundEffect(NamedTuple):
    casualties: tuple[int, int]
    ground: Ground


class Outcomes(NamedTuple):
    """The outcomes of every pair of strategies. The first two axes are the pair, and the last is the outcome."""

    chances: Array  # with the lead before the dice, from −REACH, as a third axis
    casualties: tuple[Array, Array]
    positions: Array  # where in POSITIONS it leads, with the place before it as a third axis


class Contests(NamedTuple):
    """Each pair of the strategies that two sides choose from."""

    every: Outcomes
    pairs: tuple[Array, ...]  # their places in `every`
    shifts: Array  # what each adds to the first side's lead

    def chances_at(self, leads: Array) -> Array:
        """The chance of each outcome, indexed by lead, pair and outcome."""
        places = (leads[:, None, None] + self.shifts).clip(-REACH, REACH) + REACH
        chances: Array = self.every.chances[self.pairs[0], self.pairs[1], places]
        return chances

    def casualties(self, side: int) -> Array:
        return self.every.casualties[side][self.pairs]

    def positions_from(self, place: int) -> Array:
        return self.every.positions[:, :, place][self.pairs]


class Model:
    """Every round that one set of tables allows. A state is each side's casualties, in steps, and Position."""

    def __init__(self, tables: Tables) -> None:
        rules = tables.rules
        fighting = {name: strategy for name, strategy in rules.strategies.items() if strategy.fights_on}
        self.tables = tables
        self.usual = tuple(
            name for name, s in fighting.items() if not (s.deliberate or s.prepared or s.confused == "only")
        )
        self.moves = [Move(name) for name in fighting]
        self.moves += [Move(name, fresh=True) for name, s in fighting.items() if s.later_margin_times is not None]
        self.plans = {
            (ours, theirs): plans_of(rules, [Orders(strategy=ours), Orders(strategy=theirs)])
            for ours, theirs in product(fighting, repeat=2)
        }
        effects = self._effects()
        usual = [set(effects[Move(ours), Move(theirs)]) for ours, theirs in product(self.usual, repeat=2)]
        self.step = gcd(ROUT, *(points for pair in usual for effect in pair for points in effect.casualties))
        self.track = ROUT // self.step  # the place on it at which a side is beaten
        self.states = self.track**2 * len(POSITIONS)
        self.outcomes = len(usual) * max((len(set(pair)) for pair in effects.values()), default=0)
        self.every: Outcomes | None = None
        if 0 < self.states * self.outcomes <= MOST_OUTCOMES:
            self.every = _tabulated([effects[ours, theirs] for ours in self.moves for theirs in self.moves])

    def _effects(self) -> dict[tuple[Move, Move], list[RoundEffect]]:
        """The effect of each pair of moves at each lead, from the lowest lead up."""
        effects = {}
        for ours, theirs in combinations_with_replacement(self.moves, 2):
            plans = self.plans[ours.strategy, theirs.strategy]
            footings = ours.footing, theirs.footing
            clashes = [clash_of(self.tables.rules, plans, footings, lead) for lead in range(-MOST_LEAD, MOST_LEAD + 1)]
            effects[ours, theirs] = [RoundEffect(clash.casualties, clash.ground) for clash in clashes]
            effects[theirs, ours] = [_mirrored(effect) for effect in reversed(effects[ours, theirs])]
        return effects

    def place(self, name: str, footing: Footing) -> int:
        """The index of a strategy in `moves`."""
        move = Move(name, fresh=name not in footing.worn)
        return self.moves.index(move if move in self.moves else Move(name))


def _mirrored(effect: RoundEffect) -> RoundEffect:
    (ours, theirs), (gains, stripped) = effect
    return RoundEffect((theirs, ours), Ground((gains[1], gains[0]), None if stripped is None else 1 - stripped))


def _tabulated(effects_by_pair: Sequence[list[RoundEffect]]) -> Outcomes:
    import numpy as np

    pairs, width = len(effects_by_pair), max(len(set(effects)) for effects in effects_by_pair) + 1
    before = np.arange(-REACH, REACH + 1)
    dice = np.zeros((len(before), 2 * MOST_LEAD + 1))  # from the lead before them to the lead after
    for swing, odds in swings().items():
        dice[before + REACH, (before + swing).clip(-MOST_LEAD, MOST_LEAD) + MOST_LEAD] += odds
    chances = np.zeros((pairs, len(before), width))
    casualties = np.full((2, pairs, width), ROUT)
    positions = np.zeros((pairs, len(POSITIONS), width), dtype=int)
    for pair, effects in enumerate(effects_by_pair):
        for place, effect in enumerate(dict.fromkeys(e for e in effects if any(e.casualties))):
            chances[pair, :, place] = dice[:, [other == effect for other in effects]].sum(axis=1)
            casualties[:, pair, place] = effect.casualties
            positions[pair, :, place] = _positions_after(effect.ground)
    # Under house rules a round can cost nobody anything. It is fought again; or, if it always would, it counts as
    # the last outcome, which is a mutual rout.
    chances[:, :, -1] = chances.sum(axis=2) == 0
    chances /= chances.sum(axis=2, keepdims=True)
    square = isqrt(pairs), isqrt(pairs)
    return Outcomes(
        chances=chances.reshape(*square, len(before), width),
        casualties=(casualties[0].reshape(*square, width), casualties[1].reshape(*square, width)),
        positions=positions.reshape(*square, len(POSITIONS), width),
    )


@lru_cache(maxsize=512)
def contests_of(model: Model, options: Options, footings: Footings) -> Contests:
    import numpy as np

    assert model.every
    rules, counters = model.tables.rules, model.tables.counters
    shifts = np.zeros((len(options[0]), len(options[1])), dtype=int)
    for row, column in np.ndindex(shifts.shape):
        ours, theirs = model.plans[options[0][row], options[1][column]]
        gained = plan_terms(rules, footings[0], ours, theirs, counters)
        lost = plan_terms(rules, footings[1], theirs, ours, counters)
        shifts[row, column] = lead_from(gained, lost)
    rows, columns = ([model.place(name, footings[side]) for name in options[side]] for side in SIDES)
    return Contests(model.every, np.ix_(rows, columns), shifts)


def lasting(footings: Footings) -> Footings:
    """The footings without what holds for this round only."""
    ours, theirs = (Footing(footing.superior, footing.defense_bonus) for footing in footings)
    return ours, theirs


def later_rounds(model: Model, footings: Footings = PLAIN) -> Contests:
    """The contests of any later round: the usual strategies, with no bonus for a first use or penalty for a repeat."""
    ours, theirs = (footing._replace(worn=frozenset(model.usual)) for footing in lasting(footings))
    return contests_of(model, (model.usual, model.usual), (ours, theirs))


@lru_cache(maxsize=256)
def _positions_after(ground: Ground) -> list[int]:
    after = (ground.after((max(0, position), max(0, -position))) for position in POSITIONS)
    return [place_of(ours - theirs) for ours, theirs in after]


def place_of(position: int) -> int:
    """The index of a Position in POSITIONS."""
    return max(-MOST_POSITION, min(MOST_POSITION, position)) + MOST_POSITION


@lru_cache(maxsize=4096)
def lead_at(tables: Tables, casualties: tuple[int, int], position: int) -> int:
    """What the earlier rounds add to the first side's lead."""
    own = fortunes(tables.rules, Side(casualties=casualties[0], position=max(0, position)))
    foe = fortunes(tables.rules, Side(casualties=casualties[1], position=max(0, -position)))
    return lead_from(own, foe)


_model = lru_cache(maxsize=16)(Model)


def model_of(tables: Tables) -> Model:
    model = _model(tables)
    if not model.usual:
        raise Unsolvable("These house rules leave no strategy with which to fight a battle to its end.")
    if not model.every:
        raise Unsolvable(
            f"These house rules make {model.states:,} states of battle with {model.outcomes:,} outcomes each, and I "
            f"solve at most {MOST_OUTCOMES:,} in all. Casualties in steps of 5 keep the states few."
        )
    return model

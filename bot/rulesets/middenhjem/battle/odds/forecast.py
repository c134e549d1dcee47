"""The full odds of one battle: solved with all that helps each strategy, and then followed from its first round."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from bot.rulesets.middenhjem.battle.field.tables import ROUT
from bot.rulesets.middenhjem.battle.odds.chances import options_of, this_round, weights_among
from bot.rulesets.middenhjem.battle.odds.matchups import Matchup
from bot.rulesets.middenhjem.battle.odds.matrix import Array, best_play
from bot.rulesets.middenhjem.battle.odds.model import Contests, Model, Tables, later_rounds, model_of
from bot.rulesets.middenhjem.battle.odds.solution import Front, endings, front_at, fronts, solve
from bot.rulesets.middenhjem.records.battle import SIDES

Mixes = tuple[Array, Array]


class Forecast(NamedTuple):
    """The chance to win a battle, with its average length and losses."""

    chance: float
    rounds: float
    casualties: tuple[float, float]
    tolls: tuple[Mapping[int, float], Mapping[int, float]]  # how many rounds cost a side so many points


@lru_cache(maxsize=256)
def forecasts(tables: Tables, matchup: Matchup, habit: tuple[tuple[str, int], ...] | None = None) -> list[Forecast]:
    """Forecast a battle with both sides at their best.

    If the enemy has a `habit`, a second forecast has it play that fixed mix.
    """
    import numpy as np

    model = model_of(tables)
    solution = solve(model, later_rounds(model, matchup.footings), matchup.edge)
    first = front_at(model, this_round(model, matchup), matchup.edge, matchup.casualties, matchup.position)
    _, ours, theirs = best_play(first.payoffs(solution.values))
    found = [_followed(model, matchup, first, (ours, theirs), solution.mixes)]
    if habit is not None:
        at_first = np.array([weights_among(dict(habit), options_of(model, matchup)[1])])
        later = np.broadcast_to(weights_among(dict(habit), model.usual), solution.mixes[1].shape)
        found.append(_followed(model, matchup, first, (ours, at_first), (solution.mixes[0], later)))
    return found


def _followed(model: Model, matchup: Matchup, first: Front, opening: Mixes, later: Mixes) -> Forecast:
    import numpy as np

    ends, contests = endings(model), later_rounds(model, matchup.footings)
    reached = np.zeros(ends.size)  # the chance that the battle comes to each state
    tolls = np.zeros((len(SIDES), ROUT + 1))

    def fight(here: Array, front: Front, mixes: Mixes, among: Contests) -> None:
        flows = front.chances * (here[:, None, None] * mixes[0][:, :, None] * mixes[1][:, None, :])[..., None]
        reached[:] += np.bincount(front.targets.ravel(), flows.ravel(), len(reached))
        for side in SIDES:
            np.add.at(tolls[side], among.casualties(side).clip(max=ROUT), flows.sum(axis=0))

    fight(np.ones(1), first, opening, this_round(model, matchup))
    for states, front in fronts(model, contests, matchup.edge, backwards=False):
        here, live = reached[states], reached[states] > 0
        reached[states] = 0
        mixes = later[0][states[live]], later[1][states[live]]
        fight(here[live], Front(front.chances[live], front.targets[live]), mixes, contests)
    final, points = reached.reshape(ends.shape), np.arange(model.track + 1) * model.step
    ours, theirs = ({int(toll): float(rounds[toll]) for toll in rounds.nonzero()[0]} for rounds in tolls)
    return Forecast(
        chance=min(1.0, float((final * ends).sum())),
        rounds=float(tolls[0].sum()),
        casualties=(float(final.sum(axis=(1, 2)) @ points), float(final.sum(axis=(0, 2)) @ points)),
        tolls=(ours, theirs),
    )

"""Solving a battle. Casualties only rise, so the states are solved from the last to the first."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rulesets.middenhjem.battle.odds.matrix import Array, best_play
from bot.rulesets.middenhjem.battle.odds.model import POSITIONS, Contests, Model, lead_at, place_of
from bot.rulesets.middenhjem.records.battle import SIDES


class Front(NamedTuple):
    """Where one round takes some states, none of which can lead to another."""

    chances: Array  # by state, the pair of strategies and the outcome
    targets: Array  # likewise: the state that it leads to

    def payoffs(self, values: Array) -> Array:
        """The worth of each pair of strategies in each state, given the worth of the later states."""
        import numpy as np

        return np.asarray(np.einsum("srco,srco->src", self.chances, values.take(self.targets)))


def front_at(model: Model, contests: Contests, edge: int, casualties: tuple[int, int], position: int) -> Front:
    """The front of a real battle's one state, whose casualties may lie between the model's steps."""
    import numpy as np

    lead = edge + lead_at(model.tables, casualties, position)
    ours, theirs = ((casualties[side] + contests.casualties(side)) // model.step for side in SIDES)
    targets = _state(model, ours, theirs, contests.positions_from(place_of(position)))
    return Front(contests.chances_at(np.array([lead])), targets[None])


def _state(model: Model, ours: Array, theirs: Array, position: Array) -> Array:
    """The index of a state in the flat array of all states."""
    cell = ours.clip(max=model.track) * (model.track + 1) + theirs.clip(max=model.track)
    states: Array = cell * len(POSITIONS) + position
    return states


def fronts(model: Model, contests: Contests, edge: int, *, backwards: bool) -> Iterator[tuple[Array, Front]]:
    """All states in which the battle goes on, by the sum of their casualties."""
    import numpy as np

    tables, track, places = model.tables, model.track, np.arange(len(POSITIONS))
    by_casualties = np.array([lead_at(tables, (place * model.step, 0), 0) for place in range(track)])
    by_position = np.array([lead_at(tables, (0, 0), position) for position in POSITIONS])
    leads = edge + by_casualties[:, None, None] - by_casualties[None, :, None] + by_position
    chances = contests.chances_at(np.arange(leads.min(), leads.max() + 1))
    own_steps, foe_steps = (contests.casualties(side) // model.step for side in SIDES)
    positions = np.stack([contests.positions_from(place) for place in range(len(POSITIONS))])
    totals = range(2 * track - 1)
    for total in reversed(totals) if backwards else totals:
        ours = np.arange(max(0, total - track + 1), min(track, total + 1))
        theirs = total - ours
        states = _state(model, ours[:, None], theirs[:, None], places).ravel()
        spread = -1, 1, 1, 1, 1  # over Position, the pair and the outcome
        targets = _state(model, ours.reshape(spread) + own_steps, theirs.reshape(spread) + foe_steps, positions)
        yield states, Front(chances[leads[ours, theirs].ravel() - leads.min()], targets.reshape(-1, *own_steps.shape))


def endings(model: Model) -> Array:
    """The first side's chance in the states in which a side is beaten, and 0 in the rest. A mutual rout is half."""
    import numpy as np

    values = np.zeros((model.track + 1, model.track + 1, len(POSITIONS)))
    values[:, model.track] = 1
    values[model.track, model.track] = 0.5
    return values


class Solution(NamedTuple):
    values: Array  # the first side's chance, by its casualties, the second's, and Position
    mixes: tuple[Array, Array]  # each side's best play, by the flat state and the strategy


def solve(model: Model, contests: Contests, edge: int) -> Solution:
    """Solve every state of a battle. `edge` is the first side's lead in Tactics, in every round."""
    import numpy as np

    values = endings(model)
    rows, columns = (np.zeros((values.size, count)) for count in contests.shifts.shape)
    for states, front in fronts(model, contests, edge, backwards=True):
        values.flat[states], rows[states], columns[states] = best_play(front.payoffs(values))
    return Solution(values, (rows, columns))

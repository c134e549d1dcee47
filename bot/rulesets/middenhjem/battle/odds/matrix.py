"""Zero-sum games in which both sides choose at once, solved many at a time."""

from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[Any]"

_TINY = 1e-9
_MOST_PIVOTS = 200  # far more than 25 strategies need, but rounding must not be able to make a loop


class Play(NamedTuple):
    """For each game: what it is worth to the side that picks a row, and both sides' best mixes."""

    values: Array
    rows: Array
    columns: Array


def best_play(payoffs: Array) -> Play:
    """Solve many games at once. `payoffs` is indexed by game, row and column."""
    import numpy as np

    worst, best = payoffs.min(axis=2), payoffs.max(axis=1)
    values = worst.max(axis=1)
    rows = np.eye(payoffs.shape[1])[worst.argmax(axis=1)]
    columns = np.eye(payoffs.shape[2])[best.argmin(axis=1)]
    mixed = best.min(axis=1) - values > _TINY  # in the others, one strategy a side is best
    if mixed.any():
        values[mixed], rows[mixed], columns[mixed] = _simplex(payoffs[mixed])
    return Play(values, rows, columns)


def _simplex(payoffs: Array) -> Play:
    """Solve games by the simplex method.

    With payoffs A scaled into 1 to 2, the columns' mix is the y of greatest sum for which Ay ≤ 1.
    """
    import numpy as np

    games, height, width = payoffs.shape
    low = payoffs.min(axis=(1, 2), keepdims=True)
    span = payoffs.max(axis=(1, 2), keepdims=True) - low
    tableaus = np.zeros((games, height + 1, width + height + 1))
    tableaus[:, :height, :width] = 1 + (payoffs - low) / span
    tableaus[:, :height, width:-1] = np.eye(height)
    tableaus[:, :height, -1] = 1
    tableaus[:, height, :width] = -1
    basis = np.tile(np.arange(width, width + height), (games, 1))
    for _ in range(_MOST_PIVOTS):
        [unsolved] = np.nonzero(tableaus[:, height, :-1].min(axis=1) < -_TINY)
        if not len(unsolved):
            break
        tableau, each = tableaus[unsolved], np.arange(len(unsolved))
        entering = tableau[:, height, :-1].argmin(axis=1)
        column = tableau[each, :, entering]
        limits = tableau[:, :height, -1] / np.maximum(column[:, :height], _TINY)
        leaving = np.where(column[:, :height] > _TINY, limits, np.inf).argmin(axis=1)
        pivot_row = tableau[each, leaving] / column[each, leaving, None]
        tableau -= column[:, :, None] * pivot_row[:, None, :]
        tableau[each, leaving] = pivot_row
        tableaus[unsolved] = tableau
        basis[unsolved, leaving] = entering
    total = tableaus[:, height, -1:]
    solution = np.zeros((games, width + height))
    np.put_along_axis(solution, basis, tableaus[:, :height, -1], axis=1)
    values = (1 / total[:, 0] - 1) * span[:, 0, 0] + low[:, 0, 0]
    return Play(values, tableaus[:, height, width:-1].clip(0) / total, solution[:, :width].clip(0) / total)

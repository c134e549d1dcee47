"""The arithmetic of laying out a map: what is wrong with a shape, and which shapes suit the distances.

A point is a complex number, a way is a row of two indices, and a trial is a row of points, one for each place.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import networkx as nx
    import numpy as np
    from numpy.typing import NDArray

    Points = NDArray[np.complex128]
    Reals = NDArray[np.float64]
    Indices = NDArray[np.intp]
    Mask = NDArray[np.bool_]

SLACK = 1.3  # a way may be drawn this many times too long or too short, and still fit
ELBOW_ROOM = 0.9  # between two places, in ways' lengths
VERGE = 0.35  # between a place and a way that passes it
LANDMARKS = 20  # places whose distances to all the others hold a large map's shape
WEIGHED = 120  # the latest ways near a move, however dense the map
NUDGES, EASINGS = 3, 30
TINY = 1e-9


def _crossed(a: Points, b: Points, c: Points, d: Points) -> Mask:
    """Whether a to b crosses c to d. Sharing an end is no crossing."""

    def parts(start: Points, end: Points, one: Points, other: Points) -> Mask:
        along = (end - start).conj()
        return (along * (one - start)).imag * (along * (other - start)).imag < -TINY * abs(along) ** 4

    return parts(a, b, c, d) & parts(c, d, a, b)


def _gap(point: Points, start: Points, end: Points) -> Reals:
    """The distance from a point to the nearest point of a way."""
    along = end - start + TINY
    gaps: Reals = abs(start + ((point - start) / along).real.clip(0, 1) * along - point)
    return gaps


def last_fits(at: Points, ways: Indices, length: float) -> bool:
    """Whether the last way is about as long as it should be, crosses none, and runs through no place."""
    start, end = at[ways[-1, :1]], at[ways[-1, 1:]]
    if not 1 / SLACK < abs(end - start)[0] / length < SLACK:
        return False
    others = ways[(ways != ways[-1, 0]) & (ways != ways[-1, 1])]
    brushes = _gap(at[others], start, end) < length * VERGE / 2
    return not brushes.any() and not _crossed(start, end, at[ways[:, 0]], at[ways[:, 1]]).any()


def flaws(trials: Points, ways: Indices, lengths: Reals, movers: Sequence[int] | Indices, near: Indices) -> Reals:
    """Score how badly each trial places the movers and their ways, given the places `near`. A crossing adds 1."""
    import numpy as np

    moving, watched = np.zeros((2, trials.shape[1]), bool)
    moving[movers] = watched[movers] = watched[near] = True
    own = np.flatnonzero(moving[ways].any(axis=1))[-WEIGHED:]
    mine, around = ways[own], ways[watched[ways].any(axis=1)][-WEIGHED:]
    moved, places = moving.nonzero()[0], watched.nonzero()[0]
    unit = lengths[own].mean()

    def pressed(gaps: Reals, room: float, counts: Mask) -> Reals:
        return np.asarray(((1 - gaps / (room * unit)).clip(0) ** 2 * counts).sum(axis=(1, 2)))

    def brushed(some: Indices, by: Indices) -> Reals:
        gaps = _gap(trials[:, some, None], trials[:, None, by[:, 0]], trials[:, None, by[:, 1]])
        return pressed(gaps, VERGE, (some[:, None] != by[:, 0]) & (some[:, None] != by[:, 1]))

    starts, ends = trials[:, mine[:, 0], None], trials[:, mine[:, 1], None]
    strain = np.log(abs(ends - starts)[..., 0] / lengths[own] + TINY) ** 2
    crossings = _crossed(starts, ends, trials[:, None, around[:, 0]], trials[:, None, around[:, 1]])
    crowding = pressed(np.abs(trials[:, moved, None] - trials[:, None, places]), ELBOW_ROOM, moved[:, None] != places)
    total: Reals = 3 * strain.sum(axis=1) + crossings.sum(axis=(1, 2)) + crowding
    return total + brushed(moved, around) + brushed(places, mine)


def shapes(graph: nx.Graph[int], start: Points, before: Points, fixed: Mask) -> Points:
    """Propose three shapes for a map: slightly eased, fully eased and drawn afresh. Each is turned to match the old."""
    import numpy as np

    landmarks, distances = _survey(graph, before, fixed)
    places = np.arange(len(before))
    ways = np.array(list(graph.edges(data="weight")))
    ones = np.concatenate([ways[:, 0].astype(int), landmarks.repeat(len(places))])
    others = np.concatenate([ways[:, 1].astype(int), np.tile(places, len(landmarks))])
    wanted = np.concatenate([ways[:, 2], distances.ravel()]) + TINY
    # A chain of ways bends, so its length says less than a single way's.
    weights = np.where(np.arange(len(ones)) < len(ways), 3, 1) * (ones != others) / wanted**2

    def pull(values: Reals, sign: int) -> Reals:
        return np.asarray(
            np.bincount(ones, values, len(places)) + sign * np.bincount(others, values, len(places)), float
        )

    def eased(at: Points, times: int) -> Points:
        """Move the places towards their right distances, by stress majorization."""
        for _ in range(times):
            at = np.where(fixed, before, at)
            apart = at[ones] - at[others]
            force = weights * (wanted / (abs(apart) + TINY) - 1) * apart
            at = at + 0.9 * (pull(force.real, -1) + 1j * pull(force.imag, -1)) / held
        return np.where(fixed, before, at) if fixed.any() else _aligned(at, before)

    held = pull(weights, 1)
    anchors = fixed if fixed.sum() > 2 else np.ones_like(fixed)
    nudged = eased(start, NUDGES)
    afresh = _aligned(_scaled(landmarks, distances), before, anchors)
    return np.array([nudged, eased(nudged, EASINGS), eased(afresh, EASINGS)])


def _survey(graph: nx.Graph[int], at: Points, fixed: Mask) -> tuple[Indices, Reals]:
    """Pick landmarks that lie far apart, and measure the distance from each to every place."""
    import networkx as nx
    import numpy as np

    pins = fixed.nonzero()[0].tolist()
    graph = graph.copy() if pins else graph
    for pin in pins[1:]:  # they hold together with no way between them
        graph.add_edge(pins[0], pin, weight=abs(at[pin] - at[pins[0]]))
    landmarks, rows = [0], []
    for _ in range(min(LANDMARKS, len(at))):
        found = nx.single_source_dijkstra_path_length(graph, landmarks[-1])
        rows.append([found[place] for place in range(len(at))])
        landmarks.append(int(np.min(rows, axis=0).argmax()))
    return np.array(landmarks[:-1]), np.array(rows, float)


def _scaled(landmarks: Indices, distances: Reals) -> Points:
    """Find points with about these distances, by classical scaling from landmarks."""
    import numpy as np

    squares = distances**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    # With einsum, since a matrix product would start threads of its own.
    spreads, axes = np.linalg.eigh(np.einsum("ik,jk->ij", centred, centred))
    widest = axes[:, -2:] / (abs(spreads[-2:]) + TINY) ** 0.25
    at: Points = np.einsum("i,ik->k", widest[:, 1] + 1j * widest[:, 0], centred)
    return at * float(distances.sum() / (abs(at[landmarks, None] - at).sum() + TINY))


def _aligned(shape: Points, like: Points, anchors: Mask | slice = slice(None)) -> Points:
    """Move, turn and perhaps mirror a shape, to lie as nearly as it can like another."""
    middle = like[anchors].mean()
    shape = shape - shape[anchors].mean()

    def turn(candidate: Points) -> complex:
        return complex((candidate.conj() * (like - middle))[anchors].sum()) + TINY

    best = max((shape, shape.conj()), key=lambda candidate: abs(turn(candidate)))
    placed: Points = middle + best * turn(best) / abs(turn(best))
    return placed

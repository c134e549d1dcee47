"""Where places lie on the map, worked out from the ways between them.

The map is drawn again as it was charted, a way at a time, and each way moves as little as it must. So tomorrow's map
is today's with one more step. A position is a complex number here. Every module of a ruleset is imported at start-up,
so NumPy and NetworkX are imported where they are used.
"""

from __future__ import annotations

import cmath
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import log2, sqrt, tau
from statistics import median
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from bot.rulesets.middenhjem.travel import geometry

if TYPE_CHECKING:
    from bot.rulesets.middenhjem.travel.geometry import Indices, Points

USUAL_DISTANCE = 64  # between places, on a map with no way
GOLDEN_ANGLE = 2.39996
SPUR = 3  # minor places in a row; a longer chain of them is part of the map
LOOSE = 4  # ways; a place with more is not moved alone
BEARINGS = 16  # that are tried for a place
NEAR = 24  # places that a move must keep clear of
SMALL = 120  # ways. Up to here, any way that does not fit may reshape the map.
STAGES = [round(SMALL * 1.3**step) for step in range(24)]  # a larger map is reshaped only at so many
UPHEAVAL = 0.25  # the flaw that it is worth to move one place by one way's length


class Spot(NamedTuple):
    name: str
    at: tuple[float, float] | None = None  # fixed, in the unit of the distances
    minor: bool = False  # a job's site or a camp, which comes and goes


class Link(NamedTuple):
    origin: str
    destination: str
    distance: int


def lay_out(spots: Iterable[Spot], links: Iterable[Link]) -> dict[str, tuple[float, float]]:
    """Each place's position, by name. Give both oldest first, and every end of a link among the spots.

    Of several links between two places, the first counts. A minor place with one link or none moves no other.
    """
    return dict(_laid_out(tuple(spots), tuple(links)))


def last_fits(at: Mapping[str, tuple[float, float]], links: Sequence[Link]) -> bool:
    """Whether the last link can be drawn between these positions: about to scale, and clear of the others."""
    sheet = _Sheet({name: complex(*at[name]) for link in links for name in link[:2]}, links)
    return geometry.last_fits(sheet.at, sheet.ends, links[-1].distance)


@lru_cache(maxsize=16)
def _laid_out(spots: tuple[Spot, ...], links: tuple[Link, ...]) -> Mapping[str, tuple[float, float]]:
    places = {spot.name: spot for spot in spots}
    by_ends: dict[frozenset[str], Link] = {}
    for link in links:
        if link.origin != link.destination:
            by_ends.setdefault(frozenset(link[:2]), link._replace(distance=max(1, link.distance)))
    lasting, spurs = _without_spurs(places, list(by_ends.values()))
    fixed = tuple((spot.name, complex(*spot.at)) for spot in places.values() if spot.at)
    sheet = _Sheet(_charted(fixed, tuple(lasting)).positions(), [*lasting, *spurs], places)
    sheet.drawn = len(lasting)
    # Rounded, so that one more way seldom changes it.
    spacing = 2 ** round(log2(median([link.distance for link in lasting] or [USUAL_DISTANCE])))
    for turn, spot in enumerate(spot for spot in places.values() if not spot.minor):
        sheet.set_aside(sheet.numbers[spot.name], turn, spacing)
    for _ in spurs:
        sheet.draw_next()
    for turn, name in enumerate(places):
        sheet.set_aside(sheet.numbers[name], turn, spacing)
    return {name: (at.real, at.imag) for name, at in sheet.positions().items()}


def _without_spurs(places: Mapping[str, Spot], links: list[Link]) -> tuple[list[Link], list[Link]]:
    """Split the links into those that shape the map, and those that only lead out to minor places."""
    lasting = links
    for _ in range(SPUR):
        degrees = Counter(end for link in lasting for end in link[:2])
        tips = {name for name, degree in degrees.items() if degree == 1 and places[name].minor and not places[name].at}
        lasting = [link for link in lasting if tips.isdisjoint(link[:2])]
    kept = set(lasting)
    return lasting, [link for link in links if link not in kept]


@lru_cache(maxsize=128)
def _charted(fixed: tuple[tuple[str, complex], ...], links: tuple[Link, ...]) -> _Sheet:
    """Draw the links in order. A large map goes on from a cached stage, so one more way does not redraw them all."""
    sheet = _Sheet(dict(fixed), links)
    if stage := max((stage for stage in STAGES if stage < len(links)), default=0):
        sheet.resume(_charted(fixed, links[:stage]))
    while sheet.drawn < len(links):
        sheet.draw_next()
    if len(links) in STAGES:
        sheet.reshape_misfits()
    return sheet


def _bearing(name: str) -> complex:
    """The direction in which a new place is tried first. It depends only on the name, so it never changes."""
    return cmath.rect(1, crc32(name.encode(errors="replace")) / 2**32 * tau)


class _Sheet:
    """A map that is being drawn. The places that it begins with never move."""

    def __init__(self, fixed: Mapping[str, complex], links: Sequence[Link], others: Iterable[str] = ()) -> None:
        import numpy as np

        self.names = list(dict.fromkeys([*fixed, *(end for link in links for end in link[:2]), *others]))
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.at: Points = np.array([fixed.get(name, 0) for name in self.names], complex)
        self.fixed = np.array([name in fixed for name in self.names], bool)
        self.groups = np.where(self.fixed, 0, -1)  # joined places share one; -1 until a place is on the sheet
        self.ends = np.array([[self.numbers[end] for end in link[:2]] for link in links], int).reshape(-1, 2)
        self.lengths = np.array([link.distance for link in links], float)
        self.drawn = 0  # links
        self.misfits: list[int] = []  # places whose ways wait for the next reshaping
        self.turns: Points = np.exp(1j * tau * np.arange(BEARINGS) / BEARINGS)

    def resume(self, earlier: _Sheet) -> None:
        """Go on from a sheet that has the first of these links."""
        self.at[: len(earlier.at)], self.groups[: len(earlier.at)] = earlier.at, earlier.groups
        self.drawn = earlier.drawn

    def positions(self) -> dict[str, complex]:
        return dict(zip(self.names, self.at.tolist(), strict=True))

    def set_aside(self, place: int, turn: int, spacing: float) -> None:
        """Put a place that is not yet on the sheet on a spiral round the first, far enough out to have room."""
        if self.groups[place] >= 0:
            return
        others = self.at[self.groups >= 0]
        outward = cmath.rect(spacing, (turn - 1) * GOLDEN_ANGLE)
        point = others[:1].sum() + outward * sqrt(turn) * 0.6
        while abs(others - point).min(initial=spacing) < spacing:
            point += outward / 2
        self.at[place], self.groups[place] = point, place + 1

    def draw_next(self) -> None:
        """Draw one more link."""
        length = self.lengths[self.drawn]
        hub, end = sorted(self.ends[self.drawn], key=self._weight, reverse=True)
        self.set_aside(hub, hub, length)
        self.drawn += 1
        if self.groups[hub] == self.groups[end]:
            self._close_ring(hub, end, length)
        elif self.groups[end] < 0:
            self._hang(hub, end, length)
        else:
            self._join(hub, end, length)

    def _weight(self, place: int) -> tuple[bool, int]:
        """How hard a place's group is to move. The lighter end of a link is brought to the heavier."""
        group = self.groups[place]
        return group == 0, 0 if group < 0 else int((self.groups == group).sum())

    def _members(self, place: int) -> Indices:
        members: Indices = (self.groups == self.groups[place]).nonzero()[0]
        return members

    def _trials(self, movers: Indices | list[int], positions: Points) -> Points:
        """Copy the sheet once for each row of positions that the movers could take."""
        trials = self.at[None].repeat(len(positions), axis=0)
        trials[:, movers] = positions.reshape(len(positions), -1)
        return trials

    def _flaws(self, trials: Points, movers: Sequence[int] | Indices, hub: int) -> geometry.Reals:
        placed = (self.groups >= 0).nonzero()[0]
        near = placed[abs(self.at[placed] - self.at[hub]).argsort(kind="stable")[: NEAR + len(movers)]]
        return geometry.flaws(trials, self.ends[: self.drawn], self.lengths[: self.drawn], movers, near)

    def _hang(self, hub: int, end: int, length: float) -> None:
        """Add a new place on the side of its hub that has room. East and west are favoured, as a picture is wide."""
        bearings = self.turns * _bearing(self.names[end])
        trials = self._trials([end], self.at[hub] + length * bearings)
        taste = 0.01 * abs(self.turns - 1) + 0.04 * bearings.imag**2
        self.at = trials[(self._flaws(trials, [end], hub) + taste).argmin()].copy()
        self.groups[end] = self.groups[hub]

    def _join(self, hub: int, end: int, length: float) -> None:
        """Move a separate part of the map up to the hub, whole. It is turned only if that is clearly better."""
        movers = self._members(end)
        shape = self.at[movers] - self.at[end]
        arrivals = (self.at[hub] + length * self.turns)[:, None]
        turns = self.turns[:: BEARINGS // 4] if self.drawn <= SMALL else self.turns[:1]
        trials = self._trials(movers, (arrivals + turns[:, None, None] * shape).reshape(-1, len(movers)))
        nearest = movers[abs(shape).argsort(kind="stable")[: NEAR // 4]]
        turning = abs(turns - 1).repeat(BEARINGS)
        travel = abs(trials[:, end] - self.at[end]) / (length + abs(self.at[hub] - self.at[end]))
        self.at = trials[(self._flaws(trials, nearest, hub) + UPHEAVAL * (turning + travel / 4)).argmin()].copy()
        self.groups[movers] = self.groups[hub]

    def _close_ring(self, hub: int, end: int, length: float) -> None:
        """Draw a way between places that are joined already. If it does not fit, move an end or reshape the map."""
        import numpy as np

        if self.fixed[[hub, end]].all() or geometry.last_fits(self.at, self.ends[: self.drawn], length):
            return
        options, loose = [self.at[None]], []
        for mover, pivot in ((end, hub), (hub, end)):
            if not self.fixed[mover] and (self.ends[: self.drawn] == mover).sum() <= LOOSE:
                options.append(self._trials([mover], self.at[pivot] + length * self.turns))
                loose.append(mover)
        swung = self._best(np.concatenate(options), loose, hub, length) if loose else self.at
        if self.drawn > SMALL:
            self.at = swung
            self.misfits.append(hub)
            return
        members = self._members(hub)
        options = [self.at[None], swung[None], self._trials(members, self._reshaped(members, swung))]
        self.at = self._best(np.concatenate(options), members, hub, length)

    def _best(self, trials: Points, movers: Sequence[int] | Indices, hub: int, length: float) -> Points:
        moved = abs(trials[:, movers] - self.at[movers]).sum(axis=1) / max(length, self.lengths[: self.drawn].mean())
        best: Points = trials[(self._flaws(trials, movers, hub) + UPHEAVAL * moved).argmin()].copy()
        return best

    def reshape_misfits(self) -> None:
        for place in {self.groups[place]: place for place in self.misfits}.values():
            movers = self._members(place)
            self.at[movers] = self._reshaped(movers, self.at)[-1]
        self.misfits.clear()

    def _reshaped(self, members: Indices, start: Points) -> Points:
        import networkx as nx

        local = {place: number for number, place in enumerate(members.tolist())}
        graph: nx.Graph[int] = nx.empty_graph(len(members))
        for (origin, end), length in zip(self.ends[: self.drawn].tolist(), self.lengths.tolist(), strict=False):
            if origin in local:
                graph.add_edge(local[origin], local[end], weight=length)
        return geometry.shapes(graph, start[members], self.at[members], self.fixed[members])

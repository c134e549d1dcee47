"""Making a region: settlements on a connected map whose routes do not cross. A position is a complex number here."""

import cmath
from collections.abc import Mapping, Sequence
from itertools import combinations, cycle
from math import tau

from bot.rules import limits
from bot.rules.game import Game
from bot.rules.text import fold_name
from bot.rulesets.middenhjem.lots import draw
from bot.rulesets.middenhjem.records.places import FURTHEST, ChartedRoute, Settlement
from bot.rulesets.middenhjem.roster.recruiting import Names
from bot.rulesets.middenhjem.travel import atlas, routes
from bot.rulesets.middenhjem.world.tables import World

TRIES = 8  # places for a new settlement, of which the nearest to the middle is taken
BEARINGS = 360
ELBOW_ROOM = 1.1  # of half a way's length: how far from its middle a third place must lie

Pair = tuple[str, str]


def survey(game: Game, size: int) -> None:
    """Add settlements up to this many, and join them all. The places and routes that there are stay."""
    known = routes.known_legs(game, None)
    ways = [(leg.start, leg.end) for leg in known.values()]
    tied = {end for way in ways for end in way} | {
        place.name for place in game.settlements(Settlement) if place.position
    }
    at = {name: complex(*xy) for name, xy in atlas.positions(game).items() if name in tied}
    ways = [way for way in ways if set(way) <= at.keys()]
    _add_settlements(game, size)
    towns = game.settlements(Settlement)
    for town in towns:
        if town.name not in at:
            at[town.name] = _free_spot(game, at, ways)
        game.put(town.but(position=(round(at[town.name].real, 1), round(at[town.name].imag, 1))))
    _chart(game, at, _new_ways(at, [town.name for town in towns], ways), ways)


def _add_settlements(game: Game, size: int) -> None:
    rules, taken = game.rules(World).region, set(map(fold_name, routes.place_names(game)))
    names = [name for name in dict.fromkeys(rules.names) if fold_name(name) not in taken]
    sizes = cycle(rules.sizes)
    # The first size is the region's chief town, which even a map that is full enough must have.
    missing = max(
        size - len(game.settlements()), all(town.size != rules.sizes[0] for town in game.settlements(Settlement))
    )
    for number in range(missing):
        name = (
            names.pop(game.dice.pick(range(len(names))))
            if names
            else f"{game.dice.pick(game.rules(Names).given)}by {number}"[-limits.NAME :]
        )
        game.new(Settlement, name=name, size=next(sizes))


def _free_spot(game: Game, at: Mapping[str, complex], ways: Sequence[Pair]) -> complex:
    if not at:
        return 0j
    spacing, places = game.rules(World).region.spacing, list(at.values())
    middle = sum(places) / len(places)
    spots = [max(places, key=lambda place: place.real) + spacing[1]]  # beyond them all, so it is always free
    for _ in range(TRIES * len(places)):
        spot = game.dice.pick(places) + cmath.rect(draw(game, spacing), tau * draw(game, (1, BEARINGS)) / BEARINGS)
        clear = all(off_line(spot, at[one], at[other]) > spacing[0] / 2 for one, other in ways)
        if clear and all(abs(spot - place) >= spacing[0] for place in places):
            spots.append(spot)
        if len(spots) > TRIES:
            break
    return min(spots[1:] or spots, key=lambda spot: abs(spot - middle))


def off_line(spot: complex, start: complex, end: complex) -> float:
    """How far a spot lies from the straight way between two others."""
    along = min(1, max(0, ((spot - start) / (end - start)).real)) if end != start else 0
    return abs(start + along * (end - start) - spot)


def _cross(at: Mapping[str, complex], one: Pair, other: Pair) -> bool:
    def parts(line: Pair, ends: Pair) -> bool:
        start, direction = at[line[0]], (at[line[1]] - at[line[0]]).conjugate()
        return ((at[ends[0]] - start) * direction).imag * ((at[ends[1]] - start) * direction).imag < 0

    return not set(one) & set(other) and parts(one, other) and parts(other, one)


class _Groups:
    """Keeps track of which places the ways have joined so far."""

    def __init__(self, ways: Sequence[Pair]) -> None:
        self._leader: dict[str, str] = {}
        for way in ways:
            self.join(way)

    def _of(self, place: str) -> str:
        while place in self._leader:
            place = self._leader[place]
        return place

    def apart(self, way: Pair) -> bool:
        return self._of(way[0]) != self._of(way[1])

    def join(self, way: Pair) -> None:
        if self.apart(way):
            self._leader[self._of(way[0])] = self._of(way[1])


def _new_ways(at: Mapping[str, complex], towns: Sequence[str], old: Sequence[Pair]) -> list[Pair]:
    """Choose ways between neighbours with no place between them, and then enough to join all. Shortest first."""

    def length(way: Pair) -> float:
        return abs(at[way[0]] - at[way[1]])

    def is_clear(way: Pair) -> bool:
        middle, radius = (at[way[0]] + at[way[1]]) / 2, ELBOW_ROOM * length(way) / 2
        return all(abs(spot - middle) > radius for name, spot in at.items() if name not in way)

    known = set(map(frozenset, old))
    pairs = sorted((way for way in combinations(towns, 2) if frozenset(way) not in known), key=length)
    groups, new = _Groups(old), list[Pair]()
    for way in pairs:
        if is_clear(way) and not any(_cross(at, way, other) for other in (*old, *new)):
            groups.join(way)
            new.append(way)
    for may_cross in (False, True):  # only a GM's own map can wall a place in
        for way in pairs:
            if groups.apart(way) and (may_cross or not any(_cross(at, way, other) for other in (*old, *new))):
                groups.join(way)
                new.append(way)
    return sorted(new, key=length)


def _chart(game: Game, at: Mapping[str, complex], new: Sequence[Pair], old: Sequence[Pair]) -> None:
    """Chart the new ways. The longest become roads until all places are joined, and the rest are wild short cuts."""
    rules, groups = game.rules(World).region, _Groups(old)
    for way in reversed(new):
        road = groups.apart(way)
        groups.join(way)
        going = game.dice.pick(rules.roads if road else rules.wilds)
        distance = round(abs(at[way[0]] - at[way[1]]) * (float(rules.road_length) if road else 1))
        game.new(ChartedRoute, ends=way, distance=min(max(1, distance), FURTHEST), road=road, **dict(going))

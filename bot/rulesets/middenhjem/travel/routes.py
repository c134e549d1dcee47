"""The ways that a company knows, and the best chain of them to each place."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import NamedTuple

from bot.rules.caching import until_changed
from bot.rules.game import Game
from bot.rules.names import Suggestion
from bot.rules.text import dotted, fold_name
from bot.rulesets.middenhjem.records.company import Company, MarchingOrders
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import ChartedRoute, Journey, Leg, Route, Settlement, unfinished
from bot.rulesets.middenhjem.travel.pace import Column, Travel
from bot.rulesets.middenhjem.whereabouts import jobs_of, place_of

_ON_THE_ROAD = ""  # no place has this name
_DANGER_FIRST = 10**9  # delukes that a point of danger outweighs, on the safest chain
_SHUNNED = 100  # points of danger, for a route on which the company was driven back


class Way(NamedTuple):
    distance: int
    terrain: str | None = None


class Chain(NamedTuple):
    """Legs from where a company stands."""

    legs: tuple[Leg, ...]
    behind: int = 0  # of the first leg, for a company that is on it

    @property
    def distance(self) -> int:
        return sum(leg.distance for leg in self.legs) - self.behind

    @property
    def destination(self) -> str:
        return self.legs[-1].end

    @property
    def charted(self) -> bool:
        return any(leg.charted for leg in self.legs)

    def after(self, distance: int) -> "Chain":
        """What is left of the chain after this many more rôst."""
        return Chain(*unfinished(self.legs, self.behind + distance))


@lru_cache(maxsize=4096)
def between(one: str, other: str) -> frozenset[str]:
    return frozenset((fold_name(one), fold_name(other)))


def remember(game: Game, company: Company, destination: str, way: Way) -> None:
    ends = place_of(game, company), destination
    for old in game.of(Route, company.id):
        if set(old.ends) == set(ends):
            if (old.distance, old.terrain) == way:  # it keeps its place in the order that the map is laid out by
                return
            game.drop(old)
    game.new(Route, company=company.id, ends=ends, distance=way.distance, terrain=way.terrain)


def way_to_site(game: Game, job: Job) -> Leg | None:
    """The way from a job's settlement to its site, if the job gives one."""
    if job.way:
        return job.way
    if job.site and job.distance:
        return Leg(start=game.get(Settlement, job.settlement).name, end=job.site, distance=job.distance)
    return None


@lru_cache(maxsize=4096)  # a tick reads the same routes for each company
def _leg_of(route: ChartedRoute) -> Leg:
    return route.leg


@until_changed
def known_legs(game: Game, company: Company | None) -> dict[frozenset[str], Leg]:
    """The known ways, by their ends. A charted route wins over a job's way, and that over a remembered journey."""
    terrains, own_id = game.rules(Travel).terrains, company.id if company else None
    remembered = sorted(game.all(Route).values(), key=lambda route: route.company == own_id)
    legs: list[Leg | None] = [
        Leg(start=r.ends[0], end=r.ends[1], distance=r.distance, terrain=r.terrain if r.terrain in terrains else None)
        for r in remembered
    ]
    if company:
        legs += company.way_back, *(way_to_site(game, job) for job in jobs_of(game, company.id))
    legs += map(_leg_of, game.all(ChartedRoute).values())
    return {between(leg.start, leg.end): leg for leg in legs if leg}


def first_steps(game: Game, company: Company, known: dict[frozenset[str], Leg] | None = None) -> list[Chain]:
    """The single legs from where the company stands. On the road, those are onward and back."""
    if journey := game.all(Journey).get(company.id):
        (leg, *_), behind = journey.ahead
        return [Chain((leg,), behind), Chain((leg.back,), leg.distance - behind)]
    here = fold_name(place_of(game, company))
    known = known_legs(game, company) if known is None else known
    return [Chain((leg.leaving(here),)) for ends, leg in known.items() if here in ends and len(ends) == 2]


def is_shunned(company: Company, legs: Iterable[Leg]) -> bool:
    """Whether a force once drove the company back on one of these legs. The force may since have gone."""
    return any(leg.route in company.shunned for leg in legs)


@until_changed
def chains(game: Game, company: Company, orders: MarchingOrders, *, safest: bool = False) -> dict[str, Chain]:
    """The quickest chain to each place that can be reached, or the safest. Nearest first."""
    known = known_legs(game, company)
    if not (steps := first_steps(game, company, known)):
        return {}
    column = Column(game, company)

    def cost(leg: Leg, distance: int) -> float:
        danger = leg.danger + _SHUNNED * (leg.route in company.shunned)
        return distance / column.pace(orders, leg).rate + safest * _DANGER_FIRST * danger

    here = None if company.id in game.all(Journey) else fold_name(place_of(game, company))
    onward = tuple((leg, cost(leg, leg.distance)) for ends, leg in known.items() if here not in ends and len(ends) == 2)
    return _cheapest(tuple((step, cost(step.legs[0], step.distance)) for step in steps), onward)


@lru_cache(maxsize=256)  # a tick asks again after each thing that a lieutenant does
def _cheapest(steps: tuple[tuple[Chain, float], ...], onward: tuple[tuple[Leg, float], ...]) -> dict[str, Chain]:
    """The cheapest chain to each place, from the first steps and the other legs, each with its cost."""
    import networkx  # here, so that a bot whose campaigns have no map never loads it

    graph: networkx.Graph[str] = networkx.Graph()
    for leg, cost in onward:
        graph.add_edge(fold_name(leg.start), fold_name(leg.end), weight=cost, leg=leg)
    first = {fold_name(step.destination): step for step, _ in steps}
    for step, cost in steps:
        graph.add_edge(_ON_THE_ROAD, fold_name(step.destination), weight=cost)
    costs, paths = networkx.single_source_dijkstra(graph, _ON_THE_ROAD)
    assert isinstance(costs, dict) and isinstance(paths, dict)
    found: dict[str, Chain] = {}
    for place in list(costs)[1:]:
        before = paths[place][-2]
        if before == _ON_THE_ROAD:
            found[place] = first[place]
        else:
            so_far = found[before]
            found[place] = so_far._replace(legs=(*so_far.legs, graph[before][place]["leg"].leaving(before)))
    # Where nothing is charted, a way that was typed from here holds, as it did before there were chains.
    chosen = (first[place] if place in first and not chain.charted else chain for place, chain in found.items())
    return {chain.destination: chain for chain in chosen}


def walk(legs: Sequence[Leg], behind: int, rates: Sequence[int], delukes: Fraction = Fraction(1)) -> int:
    """The rôst that a march covers, at each leg's own rate. What is left of the time carries into the next."""
    covered = 0
    for leg, rate in zip(legs, rates, strict=True):
        left, behind = leg.distance - behind, 0
        if rate * delukes < left:
            return covered + floor(rate * delukes)
        covered, delukes = covered + left, delukes - Fraction(left, rate)
    return covered


def delukes_for(chain: Chain, rates: Sequence[int]) -> int:
    """How many delukes `walk` takes over a chain."""
    return _delukes_for(chain.behind, *zip((leg.distance for leg in chain.legs), rates, strict=True))


@lru_cache(maxsize=4096)  # fractions are slow
def _delukes_for(behind: int, *legs: tuple[int, int]) -> int:
    whole, spare = 0, Fraction(0)
    for distance, rate in legs:
        left, behind = distance - behind, 0
        if rate * spare < left:
            left -= floor(rate * spare)
            spare = Fraction(more := -(-left // rate))
            whole += more
        spare -= Fraction(left, rate)
    return whole


def own_ways(game: Game) -> dict[str, Way]:
    """The way to each place that the caller's company can reach."""
    if not (company := game.current_company(Company)):
        return {}
    reached = chains(game, company, company.orders)
    return {end: Way(c.distance, c.legs[0].terrain if len(c.legs) == 1 else None) for end, c in reached.items()}


def destinations(game: Game) -> Iterator[Suggestion]:
    ways, company = own_ways(game), game.current_company()
    yield from (Suggestion(end, dotted(f"{way.distance:,} rôst", way.terrain)) for end, way in ways.items())
    for place in game.settlements():
        if place.name not in ways and not (company and company.settlement == place.id):
            yield Suggestion(place.name)


def place_names(game: Game) -> list[str]:
    """The settlements, and then the other places that routes lead to."""
    ends = (end for route in game.all(ChartedRoute).values() for end in route.ends)
    return list(dict.fromkeys([*(place.name for place in game.settlements()), *ends]))


def distance(game: Game, origin: str, destination: str) -> int | None:
    """The rôst between two places by the shortest chain of known ways, or None if there is none."""
    import networkx

    graph: networkx.Graph[str] = networkx.Graph()
    for leg in known_legs(game, None).values():
        graph.add_edge(fold_name(leg.start), fold_name(leg.end), weight=leg.distance)
    graph.add_node(fold_name(origin))
    found = networkx.single_source_dijkstra_path_length(graph, fold_name(origin)).get(fold_name(destination))
    return None if found is None else int(found)


def leads(game: Game, origin: str, destination: str) -> bool:
    """Whether any chain of known ways joins two places."""
    return distance(game, origin, destination) is not None


def neighbours(game: Game, place: Settlement) -> list[Settlement]:
    """The settlements that one charted route leads to."""
    here = fold_name(place.name)
    routes = (between(*route.ends) for route in game.all(ChartedRoute).values())
    next_door = {end for ends in routes if here in ends for end in ends} - {here}
    return [other for other in game.settlements(Settlement) if fold_name(other.name) in next_door]

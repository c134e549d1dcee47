"""The ways between places, remembered from the journeys that companies have made."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.names import Suggestion, match
from bot.rules.text import dotted
from bot.rulesets.middenhjem import whereabouts
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.places import Journey, Route
from bot.rulesets.middenhjem.travel.pace import Travel
from bot.rulesets.middenhjem.whereabouts import place_of


class Way(NamedTuple):
    distance: int
    terrain: str | None = None


def remember(game: Game, company: Company, destination: str, way: Way) -> None:
    ends = place_of(game, company), destination
    for old in game.of(Route, company.id):
        if set(old.ends) == set(ends):
            game.drop(old)
    game.new(Route, company=company.id, ends=ends, distance=way.distance, terrain=way.terrain)


def ways_from(game: Game, company: Company) -> dict[str, Way]:
    """What is known from where the company stands, by destination. Its own journeys count first, then the latest."""
    if journey := game.all(Journey).get(company.id):
        left = {journey.origin: journey.covered, journey.destination: journey.distance - journey.covered}
        return {end: Way(distance, company.orders.terrain) for end, distance in left.items()}
    ways = {}
    for route in sorted(game.all(Route).values(), key=lambda route: route.company == company.id):
        if here := match(place_of(game, company), route.ends):
            terrain = route.terrain if route.terrain in game.rules(Travel).terrains else None
            ways[route.ends[route.ends[0] == here]] = Way(route.distance, terrain)
    job = whereabouts.held_by(game, company.id)
    if job and job.site and job.distance and job.settlement == company.settlement:
        ways[job.site] = Way(job.distance)
    return ways


def own_ways(game: Game) -> dict[str, Way]:
    company = game.current_company(Company)
    return ways_from(game, company) if company else {}


def destinations(game: Game) -> Iterator[Suggestion]:
    ways, company = own_ways(game), game.current_company()
    yield from (Suggestion(end, dotted(f"{way.distance:,} rôst", way.terrain)) for end, way in ways.items())
    for place in game.settlements():
        if place.name not in ways and not (company and company.settlement == place.id):
            yield Suggestion(place.name)

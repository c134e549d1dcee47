"""/gm route: the ways that a GM puts on the map."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules import fields
from bot.rules.action import ANSWER, Access, action
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Suggestion, as_name, find, match, near, pick
from bot.rules.report import GMS, Choice, Refusal, Report, offer, report
from bot.rules.text import bold, command, listed
from bot.rulesets.middenhjem.records.battle import Force
from bot.rulesets.middenhjem.records.places import FURTHEST, MOST_DANGER, ChartedRoute
from bot.rulesets.middenhjem.travel import atlas, routes
from bot.rulesets.middenhjem.travel.estimates import describe_leg
from bot.rulesets.middenhjem.travel.pace import Travel
from bot.rulesets.middenhjem.troop_types import Troops

MOST_ROUTES = 2_000
NO_FORCE = "nobody"


class Survey(NamedTuple):
    """A route as it is typed: None for what is not."""

    distance: int | None = None
    terrain: str | None = None
    ground: str | None = None
    road: bool | None = None
    danger: int | None = None


def place_names(game: Game) -> Iterator[Suggestion]:
    return map(Suggestion, routes.place_names(game))


def ground_names(game: Game) -> Iterator[Suggestion]:
    return map(Suggestion, game.rules(Troops).terrains)


def holder_names(game: Game) -> Iterator[Suggestion]:
    yield from (Suggestion(force.name) for force in game.all(Force).values() if game.gm)
    yield Suggestion(NO_FORCE, "no force holds it")


def holder_named(game: Game, typed: str) -> Force | None:
    """Find a force, and mark it as one band that keeps its losses. For a GM only, since its refusal suggests names."""
    forces = game.all(Force).values()
    if match(typed, [NO_FORCE, fields.NONE]) and not match(typed, (force.name for force in forces)):
        return None
    return game.put(find(typed, forces, "force", f"{command('battle force')} builds one.").but(band=True))


def route_between(game: Game, origin: str, destination: str) -> ChartedRoute | None:
    ends = routes.between(origin, destination)
    return next((route for route in game.all(ChartedRoute).values() if routes.between(*route.ends) == ends), None)


def _new(game: Game, ends: tuple[str, str], distance: int | None) -> ChartedRoute:
    """Add a route. Whatever the GM leaves out is taken from what companies remember of the way."""
    if len(game.all(ChartedRoute)) >= MOST_ROUTES:
        raise Refusal(f"A map holds at most {MOST_ROUTES:,} routes. The option remove makes room.")
    remembered = routes.known_legs(game, None).get(routes.between(*ends))
    if distance is None and not remembered:
        raise Refusal(f"A new route needs its distance: how many rôst lie between {listed(map(bold, ends))}?")
    terrain = (remembered and remembered.terrain) or game.rules(Travel).usual_terrain
    return game.new(
        ChartedRoute, ends=ends, distance=distance or (remembered.distance if remembered else 1), terrain=terrain
    )


@action("gm.route", Access.GM, secret=("force",))
def chart(game: Game, origin: str, destination: str, survey: Survey, force: str | None = None) -> Report:
    """Add a route, or change the one between two places."""
    known = routes.place_names(game)
    start, end = (match(typed, known) or as_name(typed) for typed in (origin, destination))
    if match(start, [end]):
        raise Refusal("A route needs two different places.")
    given = {name: value for name, value in survey._asdict().items() if value is not None}
    if survey.distance is not None:
        within(survey.distance, 1, FURTHEST, "The distance")
    within(survey.danger or 0, 0, MOST_DANGER, "The danger")
    if survey.terrain is not None:
        given["terrain"] = pick(survey.terrain, game.rules(Travel).terrains, "terrain")
    if survey.ground is not None:
        given["ground"] = pick(survey.ground, game.rules(Troops).terrains, "ground")
    old = route_between(game, start, end)
    seen = (old or _new(game, (start, end), survey.distance)).but(**given)
    holder = game.all(Force).get(seen.force or 0) if force is None else holder_named(game, force)
    route = game.put(seen.but(force=holder.id if holder else None))
    if route == old:
        raise Refusal(f"That would change nothing. The route is {describe_leg(route.leg)}.")
    if not old or old.distance != route.distance:
        atlas.fix_positions(game, route)
    title = f"The way from {start} to {end} {'has changed' if old else 'is on the map'}"
    held = f"{bold(holder.name)} holds it, and meets whoever marches it." if holder else "No force holds it."
    if force is not None:  # a public card would give it away, by its Details button if by nothing else
        return report(title, describe_leg(route.leg), held, *_strays(game, known, start, end), audience=GMS)
    return report(title, describe_leg(route.leg), *_strays(game, known, start, end))


def _strays(game: Game, known: list[str], *ends: str) -> Iterator[str]:
    for end in ends:
        if end not in known:
            similar = near(end, known)
            meant = f" Did you mean {listed(map(bold, similar), 'or')}?" if similar else ""
            yield f"{bold(end)} is a new place, and no settlement until {command('gm settlement')} makes it one.{meant}"


@action("gm.route.distance", Access.GM)
def chart_distance(game: Game, origin: str, destination: str, distance: str) -> Report:
    return chart(game, origin, destination, Survey(fields.number("The distance", 1, FURTHEST).read(distance)))


def chart_button(origin: str, destination: str) -> Choice:
    return offer("Chart the way: how many rôst?", chart_distance, origin, destination, ANSWER)

"""Forces on the road: one that holds a route, or a roaming foe that a march runs into."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from math import floor
from statistics import fmean

from bot.rules.caching import of_the_tables
from bot.rules.game import Game
from bot.rules.text import bold
from bot.rulesets.middenhjem import meetings
from bot.rulesets.middenhjem.alliances import leader_of
from bot.rulesets.middenhjem.battle import foes
from bot.rulesets.middenhjem.battle.foes import Foes
from bot.rulesets.middenhjem.battle.odds.prospects import chances_for
from bot.rulesets.middenhjem.battle.steps.sides import engaged
from bot.rulesets.middenhjem.facts import BattleEnded, DelukeEnded
from bot.rulesets.middenhjem.jobs import fights
from bot.rulesets.middenhjem.lots import draw, happens
from bot.rulesets.middenhjem.questions import RoadFoe, WhatRoams
from bot.rulesets.middenhjem.records.battle import Force
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.places import ChartedRoute, Journey, Leg
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.travel import convoys, journeys
from bot.rulesets.middenhjem.whereabouts import in_turn
from bot.rulesets.middenhjem.world import bands, feuds, lords
from bot.rulesets.middenhjem.world.tables import World

SAMPLED = 3  # bands, against which the odds on a road are worked out


def march(game: Game, tick: DelukeEnded) -> None:
    """March each company, and note for the later systems who marched and which force stopped them."""
    for company in (company for company in in_turn(game) if not leader_of(game, company.id)):
        if marched := journeys.march(game, company, tick.digest, partial(lurking, game, company)):
            tick.marched[company.id] = company.orders
            if marched.stopped_by:
                tick.stopped_by[company.id] = marched.stopped_by
        convoys.keep_up(game, company.id, tick)


def lurking(game: Game, company: Company, legs: Sequence[Leg]) -> Force | None:
    """Roll for a roaming foe on a deluke's march. Its size follows the route's danger, and not the company."""
    if not settings_of(game).road_foes or not meetings.can_meet(game, company):
        return None
    if avenger := feuds.avenger(game, company):
        return avenger
    rules, danger = game.rules(World).road, max(leg.danger for leg in legs)
    if not happens(game, rules.chance[danger]):
        return None
    threat, ways = draw(game, rules.threat[danger]), {leg.route for leg in legs}
    near = bands.near(game, lords.land_of(game, company), threat)
    lurkers = [band.foe for band in near if ways.intersection(band.lair.routes)] or [band.foe for band in near]
    kinds = lurkers or bands.strays(game)
    return foes.raise_band(game, game.dice.pick(kinds), threat) if kinds else None


def _roamers(game: Game) -> list[str]:
    return [name for name, foe in game.rules(Foes).foes.items() if foe.roams]


@of_the_tables
def _sample(game: Game, danger: int) -> list[Force]:
    """Some of the bands that roam a way of this danger, spread over their kinds and their sizes."""
    roamers, (least, most) = _roamers(game), game.rules(World).road.threat[danger]
    spread = (Fraction(2 * number + 1, 2 * SAMPLED) for number in range(SAMPLED))
    return [foes.raise_band(game, roamers[floor(at * len(roamers))], least + at * (most - least)) for at in spread]


def what_roams(game: Game, question: WhatRoams) -> Iterator[RoadFoe]:
    """Give the chance of a foe on a way of this danger, and the company's odds against a sample of those that roam."""
    chance = game.rules(World).road.chance[question.danger]

    @cache
    def odds() -> float:
        return fmean(map(chances_for(game, question.company), _sample(game, question.danger)))

    if chance and settings_of(game).road_foes and _roamers(game):
        yield RoadFoe(chance / 100, odds)


def bar_the_ways(game: Game, tick: DelukeEnded) -> None:
    """Each company that a force has stopped fights it, waits for another's battle with it, or turns back."""
    for company_id, force in tick.stopped_by.items():
        company = game.get(Company, company_id)
        if company.battle is not None:  # it has just joined an ally's
            continue
        if engaged(game, force):
            tick.digest.standing(("barred", company.id), "held up by the noise of a battle ahead", company)
        elif meetings.has_fought(game, company):
            tick.digest.standing(("barred", company.id), "halted short of a held way, after a day's fighting", company)
        elif meetings.can_meet(game, company):
            meetings.meet(game, company, force, tick.digest)
        elif last_place := _turn_back(game, company, force):
            tick.digest.news(company, f"the way is held, and nobody can fight for it. Back to {bold(last_place)}.")
            convoys.after_orders(game, company.id)


def _route_held(game: Game, company: Company, force: Force) -> ChartedRoute | None:
    """The route that the company is on, if this force holds it. A roaming band holds none."""
    journey = game.all(Journey).get(company.id)
    route = game.all(ChartedRoute).get(journey.ahead[0][0].route or 0) if journey else None
    return route if route and route.force == force.id else None


def _turn_back(game: Game, company: Company, force: Force) -> str | None:
    if route := _route_held(game, company, force):
        company = game.put(company.but(shunned=(*company.shunned, route.id)))
    return journeys.turn_back(game, company)


def battle_ended(game: Game, fact: BattleEnded) -> Iterator[str]:
    """After a battle with a band on the road, turn the company and its allies back if they lost, or else march on."""
    clash = meetings.clash_of(game, fact.battle)
    journey = game.all(Journey).get(clash.company.id) if clash else None
    if not clash or not journey or fights.fought_for(game, clash.company.id):
        return
    held = _route_held(game, clash.company, clash.band)
    if held and clash.band_gone:
        game.put(held.but(force=None))
    if clash.lost:
        last_place = _turn_back(game, clash.company, clash.band) or journey.ahead[0][0].start
        for ally in (game.get(Company, one) for one in fact.battle.sides[fact.battle.side_of(clash.company.id)].allies):
            if place := _turn_back(game, ally, clash.band):
                journeys.tell_of_turning_back(game, ally, place)
        yield journeys.tell_of_turning_back(game, clash.company, last_place)
        return
    if held and not clash.band_gone:  # the company is let through
        game.put(journey.but(covered=journey.covered + 1))
    yield f"The march to {bold(journey.destination)} goes on."

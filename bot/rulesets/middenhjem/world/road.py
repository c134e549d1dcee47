"""Meeting a force: one that holds a route, or one that a living world puts on it."""

from collections.abc import Iterator, Sequence

from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rules.text import bold
from bot.rulesets.middenhjem.battle import encounters
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.records.battle import Battle, Force
from bot.rulesets.middenhjem.records.company import Company, Merc, Orders
from bot.rulesets.middenhjem.records.places import ChartedRoute, Journey, Leg
from bot.rulesets.middenhjem.travel import journeys
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import held_by, is_living
from bot.rulesets.middenhjem.world import foes
from bot.rulesets.middenhjem.world.foes import Foes
from bot.rulesets.middenhjem.world.tables import World, draw, happens

NIGHT = 0  # the phase in which a night march meets its foes: a deluke begins in Kveldtid


def lurking(game: Game, company: Company, legs: Sequence[Leg]) -> Force | None:
    """The foe that a deluke's march brings, if any. It is sized to the road, and not to the company."""
    if not is_living(game) or not can_meet(game, company):
        return None
    rules, danger = game.rules(World).road, max(leg.danger for leg in legs)
    roamers = [name for name, foe in game.rules(Foes).foes.items() if foe.roams]
    if not roamers or not happens(game, rules.chance[danger]):
        return None
    return foes.raise_band(game, game.dice.pick(roamers), draw(game, rules.threat[danger]))


def can_meet(game: Game, company: Company) -> bool:
    return company.battle is None and any(merc.able for merc in game.serving(company.id, Merc))


def ground_at(game: Game, company: Company) -> str:
    journey, job, grounds = game.all(Journey).get(company.id), held_by(game, company.id), game.rules(Troops).terrains
    leg = journey.ahead[0][0] if journey else company.way_back
    ground = (leg.ground if leg else None) or (job.notice.ground if job and job.notice else None)
    return ground if ground in grounds else grounds[0]


def meet(
    game: Game,
    company: Company,
    force: Force,
    digest: Digest,
    *,
    march: Orders | None = None,
    encamped: bool = False,
    rumour: Force | None = None,
) -> None:
    """In a phase of the deluke that has just ended, drawn by lot. That deluke's `march` counts, though it is over."""
    calendar, orders = calendar_of(game), march or company.orders
    phase = NIGHT if orders.night else draw(game, (1, len(calendar.phases))) - 1
    encounters.encounter(
        game,
        company,
        force,
        digest,
        terrain=ground_at(game, company),
        minute=calendar.start_of(phase, game.moment),
        enemy_camp="encamped" if encamped else None,
        rumour=rumour,
        security=orders.security,
    )


def bar_the_way(game: Game, company: Company, force: Force, digest: Digest) -> None:
    if encounters.engaged(game, force):
        digest.standing(("barred", company.id), "held up by the noise of a battle ahead", company)
    elif can_meet(game, company):
        meet(game, company, force, digest)
    elif last_place := _turn_back(game, company, force):
        digest.news(company, f"the way is held, and nobody can fight for it. Back to {bold(last_place)}.")


def is_barred(game: Game, company: Company) -> bool:
    """Whether the company's march waits for another's battle with the force that holds the way."""
    (leg, *_), behind = game.get(Journey, company.id).ahead
    force = journeys.force_on(game, leg)
    return force is not None and behind == journeys.meeting_point(leg) and encounters.engaged(game, force)


def _route_held(game: Game, company: Company, force: Force | None) -> ChartedRoute | None:
    """The route that the company is on, if this force holds it. A band that roams holds none."""
    journey = game.all(Journey).get(company.id)
    route = game.all(ChartedRoute).get(journey.ahead[0][0].route or 0) if journey else None
    return route if route and force and route.force == force.id else None


def _turn_back(game: Game, company: Company, force: Force | None) -> str | None:
    if route := _route_held(game, company, force):
        company = game.put(company.but(shunned=(*company.shunned, route.id)))
    return journeys.turn_back(game, company)


def battle_ended(game: Game, battle: Battle, company: Company, *, band_gone: bool) -> Iterator[str]:
    """For a company that met a band on the road."""
    if not (journey := game.all(Journey).get(company.id)):
        return
    side, leg = battle.side_of(company.id), journey.ahead[0][0]
    band = battle.sides[1 - side].force
    held = _route_held(game, company, band)
    if held and band_gone:
        game.put(held.but(force=None))
    if battle.result(side) in ("beaten", "fled"):
        yield journeys.tell_of_turning_back(game, company, _turn_back(game, company, band) or leg.start)
        return
    if held and not band_gone:  # it is let through
        game.put(journey.but(covered=journey.covered + 1))
    yield f"The march to {bold(journey.destination)} goes on."

"""Journeys as operations: setting out, marching as each deluke ends, turning back and arriving."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bot.rules import limits
from bot.rules.digest import Digest
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.names import match
from bot.rules.report import Refusal, Term
from bot.rules.text import bar, bold, clip, dotted, listed
from bot.rulesets.middenhjem.alliances import convoy_of
from bot.rulesets.middenhjem.facts import Arrived, announce
from bot.rulesets.middenhjem.records.battle import Force
from bot.rulesets.middenhjem.records.company import Company, MarchingOrders
from bot.rulesets.middenhjem.records.places import ChartedRoute, Journey, Leg
from bot.rulesets.middenhjem.rolls import best, can_attempt, check, target_of
from bot.rulesets.middenhjem.roster import recruiting
from bot.rulesets.middenhjem.travel.baggage import fault_of, hindrance
from bot.rulesets.middenhjem.travel.pace import Column, Travel, on_leg
from bot.rulesets.middenhjem.travel.routes import Chain, delukes_for, walk
from bot.rulesets.middenhjem.whereabouts import drop_unopened_offers, offers_to, place_of, require_free


class Departure(NamedTuple):
    journey: Journey
    left_behind: list[str]  # a line, if anything was


class Marched(NamedTuple):
    legs: Sequence[Leg]  # that were walked, in whole or in part
    stopped_by: Force | None


def require_free_to_move(game: Game, company: Company) -> None:
    require_free(game, company, "travel")
    if fault := fault_of(game, company):
        raise Refusal(fault.text, *fault.remedies)


def cost_of_leaving(game: Game, company: Company) -> Iterator[str]:
    """Warn of each offer of work that setting out now would lose."""
    for job in offers_to(game, company.id):
        if job.opens > game.minute:
            yield f"⚠️ Leaving now loses the offer “{job.name}”, which opens on {game.calendar.day(job.opens)}."


def depart(game: Game, company: Company) -> list[str]:
    """Leave a place, and say what is lost by it."""
    lost = [*recruiting.lapse(game, company.id), *drop_unopened_offers(game, company)]
    return [f"Left behind unsigned: {listed(lost)}."] if lost else []


def set_out(game: Game, company: Company, chain: Chain, orders: MarchingOrders) -> Departure:
    require_free_to_move(game, company)
    lost = depart(game, company)
    game.tell("set out", company.id, f"set out for {chain.destination}.", Weight.ROUTINE)
    dared = {leg.route for leg in chain.legs}
    company = company.but(shunned=tuple(route for route in company.shunned if route not in dared))
    return Departure(follow(game, company, chain, orders), lost)


def follow(game: Game, company: Company, chain: Chain, orders: MarchingOrders) -> Journey:
    """Put a company on a chain of legs. Its count of forced marches carries over from the journey before."""
    before, legs = game.all(Journey).get(company.id), chain.legs
    terrain = orders.terrain or game.rules(Travel).usual_terrain
    # The orders follow the leg that is being walked, so a later one cannot leave anything to them.
    fixed = tuple(
        leg.but(terrain=leg.terrain or terrain, road=orders.road if leg.road is None else leg.road) for leg in legs
    )
    journey = Journey(
        id=company.id,
        company=company.id,
        origin=legs[0].start,
        destination=chain.destination,
        distance=chain.distance + chain.behind,
        covered=chain.behind,
        forced_delukes=before.forced_delukes if before else 0,
        legs=fixed if len(legs) > 1 or chain.charted else (),
    )
    camp = clip(f"the way to {chain.destination}", limits.NAME)
    orders = on_leg(orders, journey.ahead[0][0])
    game.put(company.but(settlement=None, camp=camp, orders=orders, bunkered=False))
    return game.put(journey)


def turn_back(game: Game, company: Company) -> str | None:
    """March back to the last place, if the company is on the road, and return its name."""
    if not (journey := game.all(Journey).get(company.id)):
        return None
    (leg, *_), behind = journey.ahead
    if not behind:
        arrive(game, company, leg.start)
    else:
        follow(game, company, Chain((leg.back,), leg.distance - behind), company.orders)
    return leg.start


def tell_of_turning_back(game: Game, company: Company, place: str) -> str:
    """Record that a company turned back, and return a line for the battle's last card."""
    game.tell("turned back", company.id, f"turned back to {bold(place)}.")
    return f"The company turns back to {bold(place)}."


def arrive(game: Game, company: Company, place: str, settlement: int | None = None) -> Company:
    """Put a company in a place, and end its journey. It makes camp if the place is no settlement."""
    way_back = None
    if journey := game.all(Journey).get(company.id):
        game.drop(journey)
        touching = (leg for leg in journey.legs if leg.charted and not leg.route and place in (leg.start, leg.end))
        way_back = next(touching, None)
    settlement = settlement or next((town.id for town in game.settlements() if match(place, [town.name])), None)
    return game.put(
        company.but(
            settlement=settlement,
            camp="" if settlement else place,
            orders=MarchingOrders(),
            bunkered=False,
            arrived=game.minute,
            way_back=None if settlement else way_back,
        )
    )


def forcing(game: Game, company: Company) -> tuple[str, Term, list[Term]]:
    """Who rolls for the next forced march, and on what."""
    rules, journey = game.rules(Travel).forced_march, game.all(Journey).get(company.id)
    leader = best(game, company, rules.skill)
    fatigue = rules.each_deluke * (journey.forced_delukes if journey else 0)
    return leader.who, leader.base, [("Forced march", rules.bonus), ("Delukes in a row", fatigue)]


def progress(journey: Journey) -> str:
    covered, distance = journey.covered, journey.distance
    return f"{bar(covered, distance)} {covered:,}/{distance:,} rôst to {journey.destination}"


def time_for(column: Column, orders: MarchingOrders, chain: Chain, *, forced: bool = False) -> int:
    """How many delukes a chain takes. With `forced`, every forced march is taken to succeed."""

    def rates(way: Chain, *, fair: bool = False) -> list[int]:
        paces = (column.pace(orders, leg, fair=fair) for leg in way.legs)
        return [pace.forced_rate if forced else pace.rate for pace in paces]

    delukes = delukes_for(chain, rates(chain))
    if column.clears_in is None or delukes <= column.clears_in:
        return delukes
    for _ in range(column.clears_in):
        chain = chain.after(walk(*chain, rates(chain)))
    return column.clears_in + delukes_for(chain, rates(chain, fair=True))


def delukes_to_go(game: Game, company: Company, journey: Journey) -> int:
    return time_for(Column(game, company), company.orders, Chain(*journey.ahead)) + company.delay


def force_on(game: Game, leg: Leg) -> Force | None:
    route = game.all(ChartedRoute).get(leg.route or 0)
    return game.all(Force).get(route.force or 0) if route else None


def meeting_point(leg: Leg) -> int:
    """Where a force holds a leg: just short of its middle, so that whoever turns back from there is past it."""
    return (leg.distance - 1) // 2


def march(
    game: Game, company: Company, digest: Digest, lurking: Callable[[Sequence[Leg]], Force | None] = lambda legs: None
) -> Marched | None:
    """March a company for the deluke that ends, or return None if it stays. A `lurking` foe stops it half-way."""
    journey = game.all(Journey).get(company.id)
    if not journey:
        return None
    after = journey.but(forced_delukes=0, forced_failed=False)
    if journey.halted or any(one.battle is not None or one.delay for one in convoy_of(game, company)):
        game.put(after)
        return None
    if problem := hindrance(game, company):
        game.put(after.but(halted=True))
        digest.news(company, f"the march halts. {problem}", kind="halted")
        return None
    made = company.orders.forced and _force(game, company, digest)
    if company.orders.forced:
        after = journey.but(forced_delukes=journey.forced_delukes + 1, forced_failed=not made)
    legs, behind = journey.ahead
    column = Column(game, company)
    paces = [column.pace(company.orders, leg) for leg in legs]
    distance, marched = _as_far_as_a_force(
        game, legs, behind, walk(legs, behind, [p.forced_rate if made else p.rate for p in paces])
    )
    if not marched.stopped_by and (foe := lurking(marched.legs)):
        distance, marched = distance // 2, marched._replace(stopped_by=foe)
    after = game.put(after.but(covered=journey.covered + distance))
    company = game.put(company.but(exerted=True, orders=on_leg(company.orders, after.ahead[0][0])))
    if after.covered >= after.distance and not marched.stopped_by:
        tell_arrival(game, arrive(game, company, journey.destination))
    return marched


def note_progress(game: Game, company: Company, digest: Digest) -> None:
    journey = game.all(Journey).get(company.id)
    digest.standing(("journey", company.id), progress(journey) if journey else None, company)


def _as_far_as_a_force(game: Game, legs: Sequence[Leg], behind: int, distance: int) -> tuple[int, Marched]:
    start = -behind  # of each leg, counted from the company
    for number, leg in enumerate(legs, 1):
        force, there = force_on(game, leg), start + meeting_point(leg)
        if force and 0 <= there <= distance:
            return there, Marched(legs[:number], force)
        start += leg.distance
        if start >= distance:
            return distance, Marched(legs[:number], None)
    return distance, Marched(legs, None)


def _force(game: Game, company: Company, digest: Digest) -> bool:
    who, base, modifiers = forcing(game, company)
    if not can_attempt(game, base, modifiers):
        digest.roll(f"{company.name}: too worn for a forced march, at a target of {target_of(base, modifiers)}")
        return False
    result = check(game, base, modifiers, dotted(company.name, who))
    digest.roll(result.roll)
    outcome = "made" if result.passed else "failed"
    digest.tally(company, f"forced marches {outcome}", 1, one=f"forced march {outcome}")
    return result.passed


def tell_arrival(game: Game, company: Company) -> None:
    text = f"arrived at {bold(place_of(game, company))}{', and made camp' if company.settlement is None else ''}."
    game.tell("marched", company.id, " ".join([text, *announce(game, Arrived(company))]), Weight.DEED)

"""Journeys: planning one, setting out, marching as each deluke ends, and arriving."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from bot.actions import companies
from bot.actions.access import own_merc
from bot.rules import limits
from bot.rules.action import action
from bot.rules.digest import Digest
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Ref, Suggestion, as_name, match, near, pick
from bot.rules.report import Choice, Refusal, Report, Term, Tone, offer, report, view
from bot.rules.text import bar, bold, clip, command, counted, dotted, listed, percent, quoted, signed
from bot.rulesets.middenhjem import whereabouts
from bot.rulesets.middenhjem.calendar import DELUKE, calendar_of
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Merc, Orders
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.rolls import Rolls, best, can_attempt, check, target_of
from bot.rulesets.middenhjem.roster import personnel, recruiting
from bot.rulesets.middenhjem.roster.pay import payroll
from bot.rulesets.middenhjem.travel import routes
from bot.rulesets.middenhjem.travel.baggage import MOUNT, BaggageRules, baggage_of, buy, hindrance, spare_mounts
from bot.rulesets.middenhjem.travel.pace import CIVILIANS, Travel, own_pace, pace
from bot.rulesets.middenhjem.whereabouts import company_of, does, is_marching, jobs_of, place_of, require_free

FURTHEST = 100_000  # rôst
MOST_CIVILIANS = 100_000


class Changes(NamedTuple):
    """Marching orders as they are typed: None for those that are not."""

    terrain: str | None = None
    road: bool | None = None
    night: bool | None = None
    security: bool | None = None
    forced: bool | None = None


def terrain_names(game: Game) -> Iterator[Suggestion]:
    return map(Suggestion, game.rules(Travel).terrains)


def _revised(game: Game, orders: Orders, changes: Changes) -> Orders:
    given = {name: value for name, value in changes._asdict().items() if value is not None}
    if "terrain" in given:
        given["terrain"] = pick(given["terrain"], game.rules(Travel).terrains, "terrain")
    return Orders.model_validate(dict(orders) | given)


def _forcing(game: Game, company: Company) -> tuple[str, Term, list[Term]]:
    """Who rolls for the next forced march, and on what."""
    rules, journey = game.rules(Travel).forced_march, game.all(Journey).get(company.id)
    leader = best(game, company, rules.skill)
    fatigue = rules.each_deluke * (journey.forced_delukes if journey else 0)
    return leader.who, leader.base, [("Forced march", rules.bonus), ("Delukes in a row", fatigue)]


def _estimate(game: Game, company: Company, orders: Orders, distance: int) -> list[str]:
    speed = pace(game, company, orders)
    delukes = ceil(distance / speed.rate)
    lines = [
        *speed.working,
        f"{bold(f'{speed.rate:,} rôst a deluke')}: {counted(delukes, DELUKE)} for {distance:,} rôst",
    ]
    if orders.forced:
        _, base, modifiers = _forcing(game, company)
        target = target_of(base, modifiers)
        odds = game.rules(Rolls).chance(target) if can_attempt(game, base, modifiers) else 0
        lines.append(
            f"Forced march, {signed(game.rules(Travel).forced_march.percent)}% on a roll of {target} or less "
            f"({percent(odds)}): {bold(f'{speed.forced_rate:,} rôst a deluke')}, "
            f"{counted(ceil(distance / speed.forced_rate), DELUKE)} at best"
        )
    wages = sum(payroll(game, company.id).values()) * delukes // calendar_of(game).delukes_per_uke
    rent = baggage_of(game, company.id).rent(game.rules(BaggageRules)) * delukes
    costs = [f"{coins(amount)} in {what}" for what, amount in (("wages", wages), ("rent", rent)) if amount]
    return [*lines, f"Costs about {listed(costs)}"] if costs else lines


def progress(journey: Journey) -> str:
    covered, distance = journey.covered, journey.distance
    return f"{bar(covered, distance)} {covered:,}/{distance:,} rôst to {journey.destination}"


def delukes_to_go(game: Game, company: Company, journey: Journey) -> int:
    return ceil((journey.distance - journey.covered) / pace(game, company, company.orders).rate)


def describe_orders(game: Game, orders: Orders) -> str:
    return dotted(
        f"{orders.terrain or game.rules(Travel).usual_terrain} terrain",
        "on a road" if orders.road else "off roads",
        orders.night and "by night",
        "with security" if orders.security else "no security",
        orders.forced and "forced march",
    )


@action("travel.plan")
def plan(game: Game, distance: int, orders: Changes) -> Report:
    company = company_of(game)
    within(distance, 1, FURTHEST, "The distance")
    chosen, problem = _revised(game, Orders(), orders), hindrance(game, company)
    return view(
        f"{company.name}: {distance:,} rôst",
        describe_orders(game, chosen),
        *_estimate(game, company, chosen, distance),
        f"⚠️ {problem}" if problem else f"{command('travel go')} sets out.",
    )


def _require_free_to_move(game: Game, company: Company) -> None:
    require_free(game, company, "travel")
    if problem := hindrance(game, company):
        raise Refusal(problem)


def depart(game: Game, company: Company) -> list[str]:
    """Leave a place, and say what is lost by it."""
    lost = [*recruiting.lapse(game, company.id), *forfeit(game, company)]
    return [f"Left behind unsigned: {listed(lost)}."] if lost else []


@action("travel.go")
def go(
    game: Game, destination: str, distance: int | None = None, orders: Changes | None = None, company: int | None = None
) -> Report:
    own = company_of(game, company)
    if is_marching(game, own):
        raise Refusal(f"The march is under way. Use {command('travel halt')} before you turn elsewhere.")
    _require_free_to_move(game, own)
    ways, towns = routes.ways_from(game, own), [place.name for place in game.settlements()]
    origin, goal = place_of(game, own), match(destination, [*ways, *towns]) or as_name(destination)
    known, halted = ways.get(goal), game.all(Journey).get(own.id)
    if match(goal, [origin]):
        raise Refusal(f"You are at {bold(origin)} already.")
    if distance is not None:
        within(distance, 1, FURTHEST, "The distance")
    elif known:
        distance = known.distance
    else:
        raise Refusal(f"Nobody has gone from {bold(origin)} to {quoted(goal)} before. Give the distance, in rôst.")
    chosen = _revised(
        game, own.orders if halted else Orders(terrain=known.terrain if known else None), orders or Changes()
    )
    if not distance:  # turning back before the first step
        arrive(game, own, goal)
        return report(f"{does(own, 'turn')} back into {goal}")
    if not halted:
        routes.remember(game, own, goal, routes.Way(distance, chosen.terrain))
    lost = depart(game, own)
    journey = game.put(_journey(own, halted, origin, goal, distance))
    own = game.put(
        own.but(settlement=None, camp=clip(f"the way to {goal}", limits.NAME), orders=chosen, bunkered=False)
    )
    similar = [] if known or goal in towns else near(goal, towns)
    return report(
        f"{does(own, 'set')} out for {goal}",
        describe_orders(game, chosen),
        *_estimate(game, own, chosen, distance),
        progress(journey),
        f"⚠️ The way is known as {known.distance:,} rôst." if known and known.distance != distance else None,
        f"⚠️ {goal} is no settlement, unlike {listed(similar)}. You will camp there." if similar else None,
        *lost,
        tone=Tone.GOOD,
    )


def _journey(company: Company, halted: Journey | None, origin: str, goal: str, distance: int) -> Journey:
    """From a halt, going on or turning back keeps the way's two ends; and no change of course rests anyone."""
    behind = 0
    if halted and goal == halted.destination:
        origin, behind = halted.origin, halted.covered
    elif halted and goal == halted.origin:
        origin, behind = halted.destination, halted.distance - halted.covered
    return Journey(
        id=company.id,
        company=company.id,
        origin=origin,
        destination=goal,
        distance=behind + distance,
        covered=behind,
        forced_delukes=halted.forced_delukes if halted else 0,
    )


def ways_home(game: Game, company: Company) -> Iterator[Choice]:
    """Buttons that march to the nearest settlements to which the way is known."""
    ways = routes.ways_from(game, company)
    towns = sorted((place.name for place in game.settlements() if place.name in ways), key=lambda n: ways[n].distance)
    return (offer(f"March to {town}", go, town, company=company.id) for town in towns[:2])


def _onward(game: Game, company: Company) -> list[str]:
    lines = [describe_orders(game, company.orders)]
    if journey := game.all(Journey).get(company.id):
        lines += [*_estimate(game, company, company.orders, journey.distance - journey.covered), progress(journey)]
    return lines


@action("travel.orders")
def change_orders(game: Game, orders: Changes) -> Report:
    company = company_of(game)
    if company.settlement is not None:
        raise Refusal(f"There are no marching orders in a settlement. Give them with {command('travel go')}.")
    chosen = _revised(game, company.orders, orders)
    if chosen == company.orders:
        return view(f"{company.name}: the orders stand", *_onward(game, company))
    require_free(game, company, "new marching orders")
    return report(f"New orders for {company.name}", *_onward(game, game.put(company.but(orders=chosen))))


@action("travel.halt")
def halt(game: Game, bunkered: bool = False) -> Report:
    company = company_of(game)
    require_free(game, company, "making camp")
    journey = game.all(Journey).get(company.id)
    if not is_marching(game, company) and bunkered == company.bunkered:
        raise Refusal(f"There is no march to halt. {command('travel go')} begins one.")
    if journey:
        game.put(journey.but(halted=True))
    game.put(company.but(bunkered=bunkered))
    return report(
        f"{does(company, 'dig')} in" if bunkered else f"{does(company, 'make')} camp",
        progress(journey) if journey else None,
        "Encamped, the wounded can rest.",
        choices=[offer("March on", resume, company.id) if journey else None],
    )


@action("travel.resume")
def resume(game: Game, company: int | None = None) -> Report:
    own = company_of(game, company)
    journey = game.all(Journey).get(own.id)
    if not journey or not journey.halted:
        raise Refusal(f"There is no halted journey to resume. {command('company show')} says where you are.")
    _require_free_to_move(game, own)
    game.put(journey.but(halted=False))
    return report(f"{does(own, 'march')} on", *_onward(game, game.put(own.but(bunkered=False))))


@action("travel.escort")
def escort(game: Game, civilians: int) -> Report:
    company, rules = company_of(game), game.rules(Travel)
    if within(civilians, 0, MOST_CIVILIANS, "The number of civilians") == company.civilians:
        raise Refusal(f"The company escorts {counted(civilians, 'civilian')} already.")
    game.put(company.but(civilians=civilians))
    rate = rules.rates[CIVILIANS][rules.terrains.index(rules.usual_terrain)]
    return report(
        f"{does(company, 'escort')} {counted(civilians, 'civilian') if civilians else 'nobody now'}",
        f"They make {rate} rôst a deluke in {rules.usual_terrain} terrain." if civilians else None,
    )


@action("baggage.mount")
def mount(game: Game, merc: Ref) -> Report:
    """Mount a merc, or dismount one who rides."""
    rider = own_merc(game, Merc, merc)
    require_free(game, game.get(Company, rider.company), "changing mounts")
    if not rider.mounted and own_pace(game, rider) not in game.rules(Travel).mounted:
        raise Refusal(f"{bold(rider.name)} moves as {own_pace(game, rider)}, and has no use for another mount.")
    if not rider.mounted and not spare_mounts(game, rider.company):
        price = coins(game.rules(BaggageRules).prices[MOUNT])
        raise Refusal(
            f"There is no spare mount. {command('baggage buy')} has them.",
            offer(f"Buy one for {price}", buy, MOUNT, company=rider.company),
        )
    rider = game.put(rider.but(mounted=not rider.mounted))
    return report(f"{rider.name} {'mounts up' if rider.mounted else 'dismounts'}", f"Moves as {own_pace(game, rider)}.")


def arrive(game: Game, company: Company, place: str, settlement: int | None = None) -> Company:
    """End any journey. A place that is no settlement is a camp."""
    if journey := game.all(Journey).get(company.id):
        game.drop(journey)
    settlement = settlement or next((town.id for town in game.settlements() if match(place, [town.name])), None)
    return game.put(
        company.but(settlement=settlement, camp="" if settlement else place, orders=Orders(), bunkered=False)
    )


def march(game: Game, company: Company, digest: Digest) -> bool:
    """As a deluke ends. Returns whether the company moved."""
    journey = game.all(Journey).get(company.id)
    if not journey:
        return False
    rested = journey.but(forced_delukes=0, forced_failed=False)
    if journey.halted or company.battle is not None:
        game.put(rested)
        return False
    if problem := hindrance(game, company):
        game.put(rested.but(halted=True))
        digest.decision(company, f"the march halts. {problem}", offer("March on", resume, company.id))
        return False
    speed = pace(game, company, company.orders)
    rate, after = speed.rate, rested
    if company.orders.forced:
        made = _force(game, company, digest)
        rate = speed.forced_rate if made else rate
        after = journey.but(forced_delukes=journey.forced_delukes + 1, forced_failed=not made)
    after = game.put(after.but(covered=min(journey.distance, journey.covered + rate)))
    company = game.put(company.but(exerted=True))
    digest.tally(company, "rôst marched", after.covered - journey.covered)
    arrived = after.covered == after.distance
    digest.standing(("journey", company.id), None if arrived else f"{bold(company.name)}: {progress(after)}")
    if arrived:
        _announce_arrival(game, arrive(game, company, journey.destination), digest)
    return True


def _force(game: Game, company: Company, digest: Digest) -> bool:
    who, base, modifiers = _forcing(game, company)
    if not can_attempt(game, base, modifiers):
        digest.roll(f"{company.name}: too worn for a forced march, at a target of {target_of(base, modifiers)}")
        return False
    result = check(game, base, modifiers, dotted(company.name, who))
    digest.roll(result.roll)
    digest.tally(company, "forced marches made" if result.passed else "forced marches failed", 1)
    return result.passed


def _announce_arrival(game: Game, company: Company, digest: Digest) -> None:
    arrival = f"arrived at {bold(place_of(game, company))}{', and made camp' if company.settlement is None else ''}."
    job = whereabouts.held_by(game, company.id)
    if job and whereabouts.at_site(game, company, job):
        digest.news(company, f"{arrival} The work begins: {job.name}.")
    else:
        digest.decision(company, f"{arrival} What next?", companies.show_button(company))
    if waiting := personnel.waiting_here(game, company):
        buttons = (offer(f"{merc.name} rejoins", personnel.rejoin, merc.id) for merc in waiting)
        digest.decision(company, f"{listed(merc.name for merc in waiting)} can rejoin here.", *buttons)


def forfeit(game: Game, company: Company) -> list[str]:
    """Drop the offers whose search the company walks out on."""
    unripe = [job for job in jobs_of(game, company.id, "offered") if job.opens > game.minute]
    for job in unripe:
        game.drop(job)
    return [f"the job “{job.name}”" for job in unripe]

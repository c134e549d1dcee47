"""/travel: a company's marching orders, and the menu of where it can go."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from bot.actions.access import is_trusted, own_merc, require_trust
from bot.rules.action import ANSWER, action
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Ref, Suggestion, as_name, match, near, pick
from bot.rules.report import MENU, Choice, Option, Refusal, Report, Tone, offer, report, view
from bot.rules.text import bold, command, counted, dotted, listed, quoted
from bot.rulesets.middenhjem.calendar import DELUKE
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, MarchingOrders, Merc
from bot.rulesets.middenhjem.records.places import FURTHEST, Journey, Leg, Settlement
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.travel import casualties, journeys, routes
from bot.rulesets.middenhjem.travel.baggage import MOUNT, BaggageRules, buy, hindrance, spare_mounts
from bot.rulesets.middenhjem.travel.convoys import after_orders
from bot.rulesets.middenhjem.travel.estimates import DANGERS, describe_orders, estimate, wages_for
from bot.rulesets.middenhjem.travel.journeys import progress, time_for
from bot.rulesets.middenhjem.travel.pace import CIVILIANS, Column, Travel, on_leg, own_pace
from bot.rulesets.middenhjem.travel.routes import Chain
from bot.rulesets.middenhjem.whereabouts import (
    company_of,
    contract_of,
    does,
    held_by,
    is_marching,
    job_of,
    place_of,
    require_free,
)

MOST_CIVILIANS = 100_000
DANGEROUS = DANGERS.index("dangerous")

# The switches of a march that is being prepared. A button holds those that are on, as letters.
NO_SECURITY, FORCED, NIGHT, SAFEST = "ufns"


class Changes(NamedTuple):
    """Marching orders as they are typed: None for those that are not."""

    terrain: str | None = None
    road: bool | None = None
    night: bool | None = None
    security: bool | None = None
    forced: bool | None = None


def terrain_names(game: Game) -> Iterator[Suggestion]:
    return map(Suggestion, game.rules(Travel).terrains)


def _revised(game: Game, orders: MarchingOrders, changes: Changes) -> MarchingOrders:
    given = {name: value for name, value in changes._asdict().items() if value is not None}
    if "terrain" in given:
        given["terrain"] = pick(given["terrain"], game.rules(Travel).terrains, "terrain")
    return MarchingOrders.model_validate(dict(orders) | given)


def _as_typed(game: Game, legs: tuple[Leg, ...], changes: Changes, chosen: MarchingOrders) -> tuple[Leg, ...]:
    """Give the legs the terrain and the road that were typed. Only a GM may overrule what is charted."""
    typed = {name: getattr(chosen, name) for name in ("terrain", "road") if getattr(changes, name) is not None}
    if any(leg.charted and getattr(leg, name) != value for leg in legs for name, value in typed.items()):
        require_trust(game, "march on another terrain or road than the map has")
    return tuple(leg.but(**typed) for leg in legs)


@action("travel.plan")
def plan(game: Game, distance: int, orders: Changes) -> Report:
    company = company_of(game)
    anywhere = Leg(start="here", end="there", distance=within(distance, 1, FURTHEST, "The distance"))
    problem = hindrance(game, company)
    return view(
        f"{company.name}: {distance:,} rôst",
        *estimate(game, company, _revised(game, MarchingOrders(), orders), Chain((anywhere,))),
        f"⚠️ {problem}" if problem else f"{command('travel go')} sets out.",
    )


@action("travel.go")
def go(
    game: Game,
    destination: str,
    distance: int | None = None,
    orders: Changes | None = None,
    company: int | None = None,
    safest: bool = False,
) -> Report:
    own, changes = company_of(game, company), orders or Changes()
    if is_marching(game, own):
        return _stop_short(game, own, destination, typed=distance is not None or changes != Changes())
    journeys.require_free_to_move(game, own)
    halted, origin = game.all(Journey).get(own.id), place_of(game, own)
    chosen = _revised(game, own.orders if halted else MarchingOrders(), changes)
    reached, towns = routes.chains(game, own, chosen, safest=safest), [place.name for place in game.settlements()]
    goal = match(destination, [*reached, *towns]) or as_name(destination)
    if match(goal, [origin]):
        raise Refusal(f"You are at {bold(origin)} already.")
    known = reached.get(goal)
    chain = _chain(game, own, goal, known, distance)
    chain = chain._replace(legs=_as_typed(game, chain.legs, changes, chosen))
    if not chain.distance:  # turning back before the first step
        journeys.arrive(game, own, goal)
        return report(f"{does(own, 'turn')} back into {goal}", *after_orders(game, own.id))
    if len(chain.legs) == 1 and not chain.charted:
        chosen = chosen.but(terrain=chain.legs[0].terrain or chosen.terrain)
        direct = known if known and len(known.legs) == 1 else None
        if not halted and not (known and known.charted):
            kept = (
                routes.Way(direct.distance, direct.legs[0].terrain or chosen.terrain)
                if direct and not game.gm
                else None
            )
            routes.remember(game, own, goal, kept or routes.Way(chain.distance, chosen.terrain))
    journey, lost = journeys.set_out(game, own, chain, chosen)
    lost += after_orders(game, own.id)
    similar = [] if known or goal in towns else near(goal, towns)
    return report(
        f"{does(own, 'set')} out for {goal}",
        *estimate(game, own, chosen, chain),
        progress(journey),
        f"⚠️ The way is known as {known.distance:,} rôst." if known and known.distance != chain.distance else None,
        f"⚠️ {goal} is no settlement, unlike {listed(similar)}. You will camp there." if similar else None,
        *lost,
        tone=Tone.GOOD,
    )


def _chain(game: Game, company: Company, goal: str, known: Chain | None, distance: int | None) -> Chain:
    """Choose the way to a goal: the known one, unless another distance is typed."""
    origin = place_of(game, company)
    if known and (distance is None or (distance == known.distance and (known.charted or len(known.legs) == 1))):
        return known
    trusted = is_trusted(game)
    job = held_by(game, company.id)
    given = job and job.locale and job.distance and job.site == goal  # by a GM
    if known and (known.charted or given) and not trusted:
        raise Refusal(
            f"The map has {bold(goal)} at {known.distance:,} rôst, so leave out the distance. Only a GM can go by "
            f"another, unless one turns on honour_system with {command('campaign set')}."
        )
    if settings_of(game).fair_play and not trusted:
        raise Refusal(
            f"The map has no way from {bold(origin)} to {quoted(goal)}. {command('map')} shows where you can go."
        )
    if distance is None:
        raise Refusal(f"Nobody has gone from {bold(origin)} to {quoted(goal)} before. Give the distance, in rôst.")
    within(distance, 1, FURTHEST, "The distance")
    if known and len(known.legs) == 1:  # from a halt, going on or turning back keeps the way's two ends
        return known._replace(legs=(known.legs[0].but(distance=known.behind + distance),))
    return Chain((Leg(start=origin, end=goal, distance=distance),))


def _stop_short(game: Game, company: Company, destination: str, *, typed: bool) -> Report:
    require_free(game, company, "travel")
    legs, behind = game.get(Journey, company.id).ahead
    stops = [leg.end for leg in legs[:-1]]
    if typed or not (stop := match(destination, stops)):
        raise Refusal(f"The march is under way. Use {command('travel halt')} before you turn elsewhere.")
    journeys.set_out(game, company, Chain(legs[: stops.index(stop) + 1], behind), company.orders)
    return report(f"{company.name} will stop at {stop}", *_new_course(game, company))


def stop_menu(game: Game, company: Company) -> Choice | None:
    """The menu of the places that a march will pass, to stop at one of them."""
    journey = game.all(Journey).get(company.id)
    options = [Option(label=leg.end, value=leg.end) for leg in journey.ahead[0][:-1][:MENU]] if journey else []
    return offer("Stop on the way at…", go, ANSWER, company=company.id).menu(options) if options else None


def march_menu(game: Game, company: Company) -> Choice | None:
    """The menu of the nearest places, with the delukes and the wages that each would take."""
    reached = routes.chains(game, company, company.orders)
    column = Column(game, company)
    sizes = {place.name: place.size for place in game.settlements(Settlement)}
    wages = cache(partial(wages_for, game, company))

    def option(chain: Chain) -> Option:
        delukes, danger = time_for(column, company.orders, chain), max(leg.danger for leg in chain.legs)
        hint = dotted(
            sizes.get(chain.destination),
            counted(delukes, DELUKE),
            f"{coins(wages(delukes))} in wages",
            danger and DANGERS[danger],
        )
        return Option(label=chain.destination, value=chain.destination, description=hint)

    options = list(map(option, islice(reached.values(), MENU)))
    return offer("March to…", prepare, ANSWER, company.id).menu(options).repeatable() if options else None


def _switched(switches: str) -> Changes:
    return Changes(night=NIGHT in switches, security=NO_SECURITY not in switches, forced=FORCED in switches)


@action("travel.prepare")
def prepare(game: Game, to: str, company: int, on: str = "") -> Report:
    """Preview a march. Each marching order has a button, which shows the time and pace that it would give."""
    own = company_of(game, company)
    if is_marching(game, own):
        raise Refusal(f"The march is under way. {command('company show')} says how far it has come.")
    journeys.require_free_to_move(game, own)
    column = Column(game, own)

    @cache
    def course(switches: str) -> tuple[MarchingOrders, Chain]:
        orders = _revised(game, own.orders, _switched(switches))
        if not (chain := routes.chains(game, own, orders, safest=SAFEST in switches).get(to)):
            raise Refusal(f"No way to {bold(to)} is known from here. {command('company show')} has those that are.")
        return orders, chain

    def switch(letter: str, turn_on: str, turn_off: str) -> Choice:
        switches = on.replace(letter, "") if letter in on else on + letter
        orders, chain = course(switches)
        pace = column.pace(orders, chain.legs[0])
        rate = pace.forced_rate if orders.forced else pace.rate
        delukes = time_for(column, orders, chain, forced=orders.forced)
        label = f"{turn_off if letter in on else turn_on}: {counted(delukes, DELUKE)}, pace {rate:,}"
        return offer(label, prepare, to, own.id, switches).repeatable()

    orders, chain = course(on)
    forks = course(on.replace(SAFEST, ""))[1] != course(on + SAFEST)[1]
    crawl = casualties.crawl(game, own, on_leg(orders, chain.legs[0]))
    return view(
        f"March to {to}?",
        *estimate(game, own, orders, chain),
        f"⚠️ {crawl.text}" if crawl else None,
        *journeys.cost_of_leaving(game, own),
        "⚠️ The company was driven back on this way." if routes.is_shunned(own, chain.legs) else None,
        "⚠️ With no security, any foe on the way is far more likely to ambush you." if not orders.security else None,
        choices=[
            offer("Set out", march_off, to, own.id, on).primary(),
            switch(NO_SECURITY, "No security", "With security"),
            switch(FORCED, "Forced march", "No forced march"),
            switch(NIGHT, "By night", "By day"),
            switch(SAFEST, "Safest way", "Quickest way") if forks else None,
            *(crawl.remedies if crawl else ()),
        ],
    )


@action("travel.set_out")
def march_off(game: Game, to: str, company: int, on: str = "") -> Report:
    return go(game, to, None, _switched(on), company, SAFEST in on)


class March(NamedTuple):
    """A march that a card can offer."""

    destination: str
    button: Choice
    sensible: bool = True  # False if it must pass a force that has driven the company back


def way_to(game: Game, company: Company, chain: Chain) -> March:
    """The march to a chain's end. It avoids a force that has driven the company back, and danger if that is free."""
    place = chain.destination
    straight = offer(f"March to {place}", go, place, company=company.id)
    shunned = routes.is_shunned(company, chain.legs)
    if not shunned and (len(chain.legs) == 1 or all(leg.danger < DANGEROUS for leg in chain.legs)):
        return March(place, straight)
    safest = routes.chains(game, company, company.orders, safest=True)[place]
    if routes.is_shunned(company, safest.legs):
        return March(place, straight, sensible=not shunned)
    if shunned:
        return March(place, offer(f"March round to {place}", go, place, company=company.id, safest=True))
    delukes = partial(time_for, Column(game, company), company.orders)
    return March(place, offer(straight.label, go, place, company=company.id, safest=delukes(safest) <= delukes(chain)))


def ways_home(game: Game, company: Company, reached: Mapping[str, Chain] | None = None) -> list[March]:
    """The marches to the two nearest settlements to which the way is known, a sensible one first."""
    reached = routes.chains(game, company, company.orders) if reached is None else reached
    towns = {place.name for place in game.settlements()}
    ways = (way_to(game, company, chain) for place, chain in reached.items() if place in towns)
    return sorted(islice(ways, 2), key=lambda way: not way.sensible)


def _onward(game: Game, company: Company) -> list[str]:
    if journey := game.all(Journey).get(company.id):
        return [*estimate(game, company, company.orders, Chain(*journey.ahead)), progress(journey)]
    return [describe_orders(game, company.orders)]


def _new_course(game: Game, company: Company) -> list[str]:
    """Pass a course that has just been changed on to any followers, and describe it."""
    convoy = after_orders(game, company.id)
    return [*_onward(game, game.get(Company, company.id)), *convoy]


def hurrying(company: Company) -> Iterator[Choice]:
    """The buttons for a company that is on the march and late: a forced march, and the other orders."""
    if not company.orders.forced:
        yield offer("Force the march", change_orders, Changes(forced=True), company.id)
    yield offer("Marching orders…", change_orders, Changes(), company.id).repeatable()


def _order_buttons(company: Company) -> list[Choice]:
    now = company.orders
    switches = {
        "No security" if now.security else "With security": Changes(security=not now.security),
        "No forced march" if now.forced else "Forced march": Changes(forced=not now.forced),
        "By day" if now.night else "By night": Changes(night=not now.night),
    }
    return [offer(label, change_orders, change, company.id) for label, change in switches.items()]


@action("travel.orders")
def change_orders(game: Game, orders: Changes, company_id: int | None = None) -> Report:
    """Change the marching orders. With no change, this shows them with a button for each."""
    company = company_of(game, company_id)
    if company.settlement is not None:
        raise Refusal(f"There are no marching orders in a settlement. Give them with {command('travel go')}.")
    chosen = _revised(game, company.orders, orders)
    if chosen == company.orders:
        return view(f"{company.name}: the orders stand", *_onward(game, company), choices=_order_buttons(company))
    require_free(game, company, "new marching orders")
    if (journey := game.all(Journey).get(company.id)) and journey.legs:
        now = len(journey.legs) - len(journey.ahead[0])
        changed = _as_typed(game, journey.legs[now : now + 1], orders, chosen)
        game.put(journey.but(legs=(*journey.legs[:now], *changed, *journey.legs[now + 1 :])))
    return report(f"New orders for {company.name}", *_new_course(game, game.put(company.but(orders=chosen))))


@action("travel.halt")
def halt(game: Game, bunkered: bool = False, company: int | None = None) -> Report:
    own = company_of(game, company)
    require_free(game, own, "making camp")
    journey = game.all(Journey).get(own.id)
    if not is_marching(game, own) and bunkered == own.bunkered:
        raise Refusal(f"There is no march to halt. {command('travel go')} begins one.")
    if journey and journey.covered and not journey.ahead[1]:
        stopped = game.put(journeys.arrive(game, own, journey.ahead[0][0].start).but(bunkered=bunkered))
        convoy = after_orders(game, own.id)
        return report(f"{does(own, 'stop')} at {place_of(game, stopped)}", *convoy, choices=[march_menu(game, stopped)])
    if journey:
        game.put(journey.but(halted=True))
    game.put(own.but(bunkered=bunkered))
    return report(
        f"{does(own, 'dig')} in" if bunkered else f"{does(own, 'make')} camp",
        progress(journey) if journey else None,
        "The wounded mend while the company stays in camp.",
        *after_orders(game, own.id),
        choices=[offer("March on", resume, own.id) if journey else None],
    )


@action("travel.resume")
def resume(game: Game, company: int | None = None) -> Report:
    own = company_of(game, company)
    journey = game.all(Journey).get(own.id)
    if not journey or not journey.halted:
        raise Refusal(f"There is no halted journey to resume. {command('company show')} says where you are.")
    journeys.require_free_to_move(game, own)
    game.put(journey.but(halted=False))
    return report(f"{does(own, 'march')} on", *_new_course(game, game.put(own.but(bunkered=False))))


@action("travel.escort")
def escort(game: Game, civilians: int) -> Report:
    company, rules = company_of(game), game.rules(Travel)
    if (contract := contract_of(game, company.id)) and contract.begun:
        job = job_of(game, contract)
        raise Refusal(f"The civilians of {bold(job.name)} are in your care until it is done, or abandoned.")
    if within(civilians, 0, MOST_CIVILIANS, "The number of civilians") == company.civilians:
        raise Refusal(f"The company escorts {counted(civilians, 'civilian')} already.")
    game.put(company.but(civilians=civilians))
    rate = rules.rate(CIVILIANS)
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
            offer(f"Buy one for {price}", buy, MOUNT, company=rider.company, priced=True),
        )
    rider = game.put(rider.but(mounted=not rider.mounted))
    return report(f"{rider.name} {'mounts up' if rider.mounted else 'dismounts'}", f"Moves as {own_pace(game, rider)}.")

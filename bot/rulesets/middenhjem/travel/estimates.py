"""How a march reads on a card: its orders, its pace, its time and its cost."""

from bot.rules.game import Game
from bot.rules.text import bold, counted, dotted, listed, percent, sentence, signed
from bot.rulesets.middenhjem.calendar import DELUKE, calendar_of
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.questions import WhereIsAwaited
from bot.rulesets.middenhjem.records.company import Company, MarchingOrders
from bot.rulesets.middenhjem.records.places import Leg
from bot.rulesets.middenhjem.rolls import chance_of_attempt, target_of
from bot.rulesets.middenhjem.roster.pay import wages
from bot.rulesets.middenhjem.travel.baggage import rent_of
from bot.rulesets.middenhjem.travel.journeys import forcing, time_for
from bot.rulesets.middenhjem.travel.pace import Column, Travel, on_leg
from bot.rulesets.middenhjem.travel.routes import Chain

DANGERS = ("safe", "uneasy", "dangerous", "deadly")
LEGS_LISTED = 8


def describe_orders(game: Game, orders: MarchingOrders) -> str:
    return dotted(
        f"{orders.terrain or game.rules(Travel).usual_terrain} terrain",
        "on a road" if orders.road else "off roads",
        _manner(orders),
    )


def _manner(orders: MarchingOrders) -> str:
    return dotted(
        orders.night and "by night",
        "with security" if orders.security else "no security",
        orders.forced and "forced march",
    )


def describe_leg(leg: Leg) -> str:
    return dotted(
        f"{leg.distance:,} rôst",
        "road" if leg.road else leg.charted and "no road",
        leg.terrain and f"{leg.terrain} terrain",
        leg.ground,
        leg.danger and DANGERS[leg.danger],
    )


def wages_for(game: Game, company: Company, delukes: int) -> int:
    return wages(game, company.id) * delukes // calendar_of(game).delukes_per_uke


def estimate(game: Game, company: Company, orders: MarchingOrders, chain: Chain) -> list[str]:
    column, (first, *later) = Column(game, company), chain.legs
    awaited = ask(game, WhereIsAwaited(company, chain.destination)) if chain.charted else []
    speed, delukes = column.pace(orders, first), time_for(column, orders, chain)
    time = f"{counted(delukes, DELUKE)} for {chain.distance:,} rôst"
    if later:
        legs = [
            f"To {bold(leg.end)}: {dotted(describe_leg(leg), f'{column.pace(orders, leg).rate:,} a deluke')}"
            for leg in chain.legs[:LEGS_LISTED]
        ]
        more = [f"and {counted(len(chain.legs) - LEGS_LISTED, 'more leg')}"] if len(chain.legs) > LEGS_LISTED else []
        lines = [sentence(_manner(orders)), *speed.working, *legs, *more, bold(time)]
    else:
        way = dotted(describe_orders(game, on_leg(orders, first)), first.ground, first.danger and DANGERS[first.danger])
        lines = [way, *speed.working, f"{bold(f'{speed.rate:,} rôst a deluke')}: {time}"]
    if column.clears_in and column.clears_in < delukes:
        lines.append(f"That counts on fair weather after {counted(column.clears_in, DELUKE)}.")
    if orders.forced:
        _, base, modifiers = forcing(game, company)
        target = target_of(base, modifiers)
        odds = chance_of_attempt(game, base, modifiers)
        lines.append(
            f"Forced march, {signed(game.rules(Travel).forced_march.percent)}% on a roll of {target} or less "
            f"({percent(odds)}): {bold(f'{speed.forced_rate:,} rôst a deluke')}, "
            f"{counted(time_for(column, orders, chain, forced=True), DELUKE)} at best"
        )
    if company.delay:
        delukes += company.delay
        lines.append(f"Held up for {counted(company.delay, DELUKE)} first: {delukes:,} in all")
    lines += (judge(chain.destination, delukes).text for judge in awaited)
    rent = rent_of(game, company.id) * delukes
    costs = [f"{coins(n)} in {what}" for what, n in (("wages", wages_for(game, company, delukes)), ("rent", rent)) if n]
    return [*lines, f"Costs about {listed(costs)}"] if costs else lines

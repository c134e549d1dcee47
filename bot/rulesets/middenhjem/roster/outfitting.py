"""The inbox's advice on equipment, weighed against hiring."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from bot.actions import mercs, spending
from bot.actions.ledger import treasury_line
from bot.rules.action import action
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.report import ROW_WIDTH, Choice, Refusal, Report, Tone, offer, report
from bot.rules.text import abridged, bold, command, counted
from bot.rulesets.middenhjem.advice import Advice
from bot.rulesets.middenhjem.calendar import UKE
from bot.rulesets.middenhjem.money import coins, nearest
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.roster import gear, improvements, pay
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.troop_types import Troops, troop_strength
from bot.rulesets.middenhjem.whereabouts import company_of

MOST_AT_ONCE = 20


class Purchase(NamedTuple):
    """The next grade of equipment, for one merc."""

    merc: Merc
    grade: str
    price: int
    upkeep: int  # more, an uke
    hired: int  # what as much TS would cost an uke in hirelings


def _purchases(game: Game, company: Company) -> list[Purchase]:
    """The next grade for those who are worst equipped, if it is sold here and saves something. Veterans come first."""
    troops = game.rules(Troops)
    grades, fit = list(troops.equipment), [m for m in game.serving(company.id, Merc) if m.able and m.equipment]
    worst = min((grades.index(merc.equipment or "") for merc in fit), default=len(grades))
    if worst + 1 >= len(grades) or gear.where_sold(game, company, grade := grades[worst + 1]):
        return []

    def purchase(merc: Merc) -> Purchase:
        upkeep = (pay.cost_of(game, merc.but(equipment=grade)) - pay.cost_of(game, merc)) * merc.on_pay
        hired = nearest(gear.hired_cost(troops, merc, grade))
        return Purchase(merc, grade, gear.price(game, merc, grade), upkeep, hired)

    wanting = sorted((merc for merc in fit if merc.equipment == grades[worst]), key=lambda merc: -merc.career.battles)
    return [one for one in map(purchase, wanting[:MOST_AT_ONCE]) if one.hired > one.upkeep]


def _button(company: Company, lot: Sequence[Purchase]) -> Choice:
    whom, price = lot[0].merc.name if len(lot) == 1 else counted(len(lot), "merc"), sum(one.price for one in lot)
    return offer(f"Equip {whom} ({coins(price)})", buy, company.id, lot[0].merc.id, lot[0].grade, len(lot), price)


def _names(lot: Sequence[Purchase]) -> str:
    return abridged([one.merc.name for one in lot], ROW_WIDTH)


def matters(game: Game, company: Company, saving_for: Callable[[Game, Company], int]) -> Iterator[Matter]:
    """Offer equipment for one merc if payday can bear it, or for as many as is prudent.

    Hiring ties up less coin, so it comes first. Gear is advised only out of what is left after the paydays in hand,
    with one more merc on the payroll, and after the sum that the company is `saving_for` something else.
    """
    if not settings_of(game).gear_market or not improvements.can_equip_here(game, company):
        return
    if (spare := spending.spare(game, company.id)) <= 0 or not (wanted := _purchases(game, company)):
        return
    if wanted[0].price + wanted[0].upkeep > spare:
        return
    paydays, payroll = game.rules(Advice).paydays_in_hand, pay.wages(game, company.id)
    funds = spare - paydays * (payroll + pay.cost_of(game, wanted[0].merc)) - saving_for(game, company)
    prudent = sum(total <= funds for total in accumulate(one.price + paydays * one.upkeep for one in wanted))
    lot, troops = wanted[: prudent or 1], game.rules(Troops)
    gain = sum(troop_strength(troops, m.but(equipment=grade)) - troop_strength(troops, m) for m, grade, *_ in lot)
    price, upkeep, hired = (sum(getattr(one, figure) for one in lot) for figure in ("price", "upkeep", "hired"))
    yield Matter(
        key="gear",
        company=company.id,
        urgency=Urgency.OPEN,
        text=f"{lot[0].grade} equipment for {_names(lot)} adds {float(gain):g} TS, for {coins(price)} and "
        f"{coins(upkeep)} an uke. To hire as much costs {coins(hired)} an uke, so the gear is the cheaper after "
        f"{counted(max(1, round(price / (hired - upkeep))), UKE)}.",
        choices=[_button(company, lot), mercs.roster_button(company.id)],
        advice=_button(company, lot) if prudent else None,
    )


@action("troop.buy_gear")
def buy(game: Game, company: int, first: int, grade: str, count: int, price: int, confirmed: bool = False) -> Report:
    """Equip some mercs at the price that a button states. It asks first only if payday would be short."""
    own = company_of(game, company)
    lot = _purchases(game, own)[:count]
    if not lot or (lot[0].merc.id, lot[0].grade, len(lot), sum(one.price for one in lot)) != (
        first,
        grade,
        count,
        price,
    ):
        raise Refusal(f"That offer of equipment no longer stands. {command('inbox')} has today's.")

    def purchase() -> None:
        for one in lot:
            improvements.equip(game, one.merc.id, one.grade, confirmed=True)

    what, yes = f"{grade} equipment", offer(f"Pay {coins(price)}", buy, own.id, first, grade, count, price, True)
    if not confirmed and (card := spending.ask_if_short(game, own.id, purchase, f"Buy {what}?", yes)):
        return card
    purchase()
    return report(
        f"{own.name}: {what}",
        f"Paid {bold(coins(price))} to equip {_names(lot)}.",
        f"The payroll is now {coins(pay.wages(game, own.id))} an uke.",
        treasury_line(game, own.id),
        tone=Tone.GOOD,
    )

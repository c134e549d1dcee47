"""The inbox's advice on equipment, weighed against hiring."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.actions import mercs, spending
from bot.rules.action import action
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.report import Refusal, Report, offer
from bot.rules.text import bold, command, counted
from bot.rulesets.middenhjem.advice import Advice
from bot.rulesets.middenhjem.calendar import UKE
from bot.rulesets.middenhjem.money import coins, nearest
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.roster import gear, improvements, pay
from bot.rulesets.middenhjem.roster.personnel import at_hand
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.troop_types import Troops, troop_strength


def _best_buy(game: Game, company: Company) -> tuple[Merc, str] | None:
    """The next grade that is on sale for whoever is worst equipped. Among equals the veteran comes first."""
    grades = list(game.rules(Troops).equipment)
    wanting = [merc for merc in game.serving(company.id, Merc) if merc.able and merc.equipment in grades[:-1]]
    if not wanting:
        return None
    merc = min(wanting, key=lambda one: (grades.index(one.equipment or ""), -one.career.battles))
    grade = grades[grades.index(merc.equipment or "") + 1]
    return None if gear.where_sold(game, company, grade) else (merc, grade)


def matters(game: Game, company: Company, saving_for: Callable[[Game, Company], int]) -> Iterator[Matter]:
    """Offer the best buy that payday can bear.

    Hiring ties up less coin, so it comes first. Gear is advised only with what is left after the paydays in hand of
    one more such merc, and after the sum that the company is `saving_for` something else.
    """
    if not settings_of(game).gear_market or not improvements.can_equip_here(game, company):
        return
    if (spare := spending.spare(game, company.id)) <= 0 or not (best := _best_buy(game, company)):
        return
    (merc, grade), troops = best, game.rules(Troops)
    price, equipped = gear.price(game, merc, grade), merc.but(equipment=grade)
    cost, hired = pay.cost_of(game, merc), nearest(gear.hired_cost(troops, merc, grade))
    upkeep = pay.cost_of(game, equipped) - cost
    if price + upkeep > spare or hired <= upkeep:
        return
    gain = float(troop_strength(troops, equipped) - troop_strength(troops, merc))
    reserve = game.rules(Advice).paydays_in_hand * (pay.wages(game, company.id) + cost + upkeep)
    purchase = offer(f"Equip {merc.name} ({coins(price)})", buy, merc.id, grade, price)
    yield Matter(
        key="gear",
        company=company.id,
        urgency=Urgency.OPEN,
        text=f"{grade} equipment would give {merc.name} {gain:g} more TS, for {coins(price)} and {coins(upkeep)} an "
        f"uke. To hire as much costs {coins(hired)} an uke, so the gear is the cheaper after "
        f"{counted(max(1, round(price / (hired - upkeep))), UKE)}.",
        choices=[purchase, mercs.roster_button(company.id)],
        advice=purchase if spare - price >= reserve + saving_for(game, company) else None,
    )


@action("troop.buy_gear")
def buy(game: Game, merc: int, grade: str, price: int) -> Report:
    """Buy equipment at the price that a button states. It asks first only if payday would be short."""
    soldier, company = at_hand(game, merc, "equipping")
    if grade not in game.rules(Troops).equipment or not soldier.fights or gear.price(game, soldier, grade) != price:
        raise Refusal(f"That offer for {bold(soldier.name)} no longer stands. {command('troop equip')} has today's.")
    purchase = partial(improvements.equip, game, soldier.id, grade, confirmed=True)
    yes = offer(f"Pay {coins(price)}", improvements.equip, soldier.id, grade, confirmed=True)
    question = f"Buy {grade} equipment for {soldier.name}?"
    return spending.ask_if_short(game, company.id, purchase, question, yes) or purchase()

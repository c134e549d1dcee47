"""Money between a lord and a company: an advance on the next fee, and wergild."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import ceil

from bot.actions import spending
from bot.actions.ledger import treasury_line
from bot.rules.action import action
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.names import find
from bot.rules.report import Choice, Refusal, Report, Tone, offer, report
from bot.rules.text import bold, counted, sentence, signed
from bot.rulesets.middenhjem.calendar import UKE, calendar_of, ukes_from_now
from bot.rulesets.middenhjem.facts import JobEnded
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.lords import Lord, Standing
from bot.rulesets.middenhjem.roster.pay import wages
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import company_of, does, held_by, require_free
from bot.rulesets.middenhjem.world import lords, standing
from bot.rulesets.middenhjem.world.lord_tables import Lords


def debt_of(game: Game, company_id: int) -> Standing | None:
    """The standing that holds a company's unpaid advance. It has one at most."""
    return next((one for one in game.of(Standing, company_id) if one.owed), None)


def _payday(game: Game, company: Company) -> int:
    """The payroll without raises, which a captain could set at will to move a price."""
    troops = game.rules(Troops)
    at_list_cost = sum(troops.list_cost(merc) for merc in game.serving(company.id, Merc) if merc.on_pay)
    return min(at_list_cost, wages(game, company.id))


def lender(game: Game, company: Company) -> Lord | None:
    """The lord who would advance a payday now: the one in whose land the company is, or whose job it holds."""
    if not game.of(Standing, company.id) or debt_of(game, company.id) or company.quarters or company.battle is not None:
        return None
    job, least = held_by(game, company.id), game.rules(Lords).advance.standing
    at_hand = lords.lord_over(game, company), lords.patron_of(game, job) if job else None
    willing = (lord for lord in at_hand if lord and standing.standing_with(game, company.id, lord) >= least)
    return next(willing, None) if _payday(game, company) else None


def advance_button(game: Game, company: Company) -> Choice | None:
    lord = lender(game, company)
    return offer(f"Take an advance of {coins(_payday(game, company))}", advance, company.id, lord.id) if lord else None


@action("lords.advance")
def advance(game: Game, company: int, lord: int) -> Report:
    own, rules = company_of(game, company), game.rules(Lords).advance
    require_free(game, own, "advance")
    giver = find(lord, game.all(Lord).values(), "lord")
    if debt := debt_of(game, own.id):
        raise Refusal(f"{bold(own.name)} must first repay {coins(debt.owed)} to {game.get(Lord, debt.lord).name}.")
    if giver != lender(game, own):
        raise Refusal(
            f"An advance takes a payroll, and a standing of {signed(rules.standing)} with the lord "
            "in whose land you are or whose job you hold."
        )
    amount = _payday(game, own)
    record = standing.record_of(game, own.id, giver) or game.new(Standing, company=own.id, lord=giver.id)
    game.put(record.but(owed=amount, due=_next_due(game)))
    game.book(own.id, amount, f"Advance from {giver.name}")
    game.tell("advance", own.id, f"{bold(giver.name)} advances {coins(amount)} against the next fee.")
    return report(
        f"{does(own, 'take')} an advance",
        f"{lords.in_full(game, giver)} counts out {bold(coins(amount))}.",
        advance_terms(game),
        treasury_line(game, own.id),
    )


def advance_terms(game: Game) -> str:
    wait = counted(game.rules(Lords).advance.ukes, UKE)
    return f"It comes out of the next fees. Every {wait} that it goes unpaid costs a step of standing."


def _next_due(game: Game) -> int:
    return ukes_from_now(game, game.rules(Lords).advance.ukes)


def _pay_back(game: Game, debt: Standing, amount: int) -> str:
    name = game.get(Lord, debt.lord).name
    game.book(debt.company, -amount, f"Advance repaid to {name}")
    game.put(debt.but(owed=debt.owed - amount))
    return f"{coins(amount)} repaid to {name}"


def job_ended(game: Game, fact: JobEnded) -> Iterator[str]:
    """Take an advance out of the fee that a company has just earned."""
    company = game.get(Company, fact.contract.company)
    if (debt := debt_of(game, company.id)) and (amount := min(debt.owed, fact.money, company.treasury)) > 0:
        yield _pay_back(game, debt, amount)


def wind_up(game: Game, company_id: int) -> Iterator[str]:
    """Repay what the treasury can of a disbanding company's advance, and put the rest in the chronicle."""
    if not (debt := debt_of(game, company_id)):
        return
    if (amount := min(debt.owed, game.get(Company, company_id).treasury)) > 0:
        yield f"Of that, {_pay_back(game, debt, amount)}."
    if (unpaid := debt.owed - max(amount, 0)) > 0:
        text = f"{bold(game.get(Lord, debt.lord).name)} is never repaid {coins(unpaid)} of an advance."
        game.tell("advance", company_id, text, Weight.DEED)
        yield text


@action("lords.repay")
def repay(game: Game, company: int, confirmed: bool = False) -> Report:
    own = company_of(game, company)
    if not (debt := debt_of(game, own.id)):
        raise Refusal(f"{bold(own.name)} has no advance to repay.")
    pay = partial(_pay_back, game, debt, debt.owed)
    yes = offer(f"Repay {coins(debt.owed)}", repay, own.id, confirmed=True)
    if not confirmed and (question := spending.ask_if_short(game, own.id, pay, "Repay the advance?", yes)):
        return question
    game.tell("advance", own.id, told := f"{pay()}.")
    return report(f"{own.name}: the advance is repaid", told, treasury_line(game, own.id), tone=Tone.GOOD)


def call_in_debts(game: Game) -> None:
    """Lower the standing of each company whose advance has gone unpaid too long. One in quarters is left in peace."""
    for debt in [one for one in game.all(Standing).values() if one.owed and one.due <= game.minute]:
        game.put(debt.but(due=_next_due(game)))
        if not game.get(Company, debt.company).quarters:
            standing.shift(game, debt.company, game.get(Lord, debt.lord), -1, f"still owing {coins(debt.owed)}")


def wergild_for(game: Game, company: Company, lord: Lord) -> int:
    rules = game.rules(Lords).standing
    return ceil(
        max(Fraction(rules.least_wergild), _payday(game, company) * rules.wergild) * lords.trait_of(game, lord).grudge
    )


@action("lords.wergild")
def wergild(game: Game, company: int, lord: int, price: int | None = None) -> Report:
    """Pay a lord to raise a standing below 0 by a step. Unless today's `price` is given, this only asks."""
    own, wronged = company_of(game, company), find(lord, game.all(Lord).values(), "lord")
    require_free(game, own, "paying wergild")
    if (level := standing.standing_with(game, own.id, wronged)) >= 0:
        raise Refusal(f"{bold(wronged.name)} holds nothing against {bold(own.name)}, so no wergild is due.")
    due = wergild_for(game, own, wronged)
    pay = partial(game.book, own.id, -due, f"Wergild to {wronged.name}")
    if price != due:
        yes = offer(f"Pay {coins(due)}", wergild, own.id, wronged.id, due)
        gain = f"It raises your standing to {standing.in_words(game, level + 1)}."
        return spending.quote(game, own.id, pay, f"Pay wergild to {wronged.name}?", yes, gain)
    pay()
    told = standing.shift(game, own.id, wronged, 1, f"paying {coins(due)} in wergild")
    return report(f"{does(own, 'pay')} wergild", sentence(told or ""), treasury_line(game, own.id), tone=Tone.GOOD)


def matters(game: Game, company: Company) -> Iterator[Matter]:
    """Offer an advance when payday is near and short, and wergild where the company is barred."""
    if not game.of(Standing, company.id):
        return
    calendar = calendar_of(game)
    payday = calendar.end_of(UKE, game.minute)
    short = payday <= game.minute + calendar.half_uke and spending.spare(game, company.id) < 0
    if short and (lord := lender(game, company)) and (button := advance_button(game, company)):
        yield Matter(
            key=f"advance:{payday}",
            company=company.id,
            urgency=Urgency.DUE,
            text=f"{bold(lord.name)} would advance the payday. {advance_terms(game)}",
            choices=[button],
            advice=button if payday <= game.minute + calendar.deluke else None,  # a fee may yet come in time
        )
    if (lord := lords.lord_of(game, company.settlement)) and standing.is_barred(game, company.id, lord):
        price = wergild_for(game, company, lord)
        affordable = price <= spending.spare(game, company.id)
        pay = offer(f"Pay {coins(price)} in wergild", wergild, company.id, lord.id, price if affordable else None)
        yield Matter(
            key=f"barred by:{lord.id}",
            company=company.id,
            urgency=Urgency.OPEN,
            text=f"{bold(lord.name)} gives the company no job. A wergild of {coins(price)} would mend that.",
            choices=[pay] if price <= company.treasury else [],
            advice=pay if affordable and not held_by(game, company.id) else None,
        )

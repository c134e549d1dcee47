"""Quarters: a company rests in a settlement, at no cost, while its players are away."""

from bot.actions import spending
from bot.actions.access import require_captain
from bot.actions.inbox import inbox_button
from bot.actions.ledger import treasury_line
from bot.rules.action import action
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.report import Refusal, Report, Tone, confirm, offer, report
from bot.rules.stories import Story
from bot.rules.text import bold, command, counted, listed
from bot.rulesets.middenhjem.calendar import DELUKE, UKE, calendar_of
from bot.rulesets.middenhjem.health.wounds import in_mortal_danger
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Quarters
from bot.rulesets.middenhjem.roster import pay, recruiting
from bot.rulesets.middenhjem.whereabouts import (
    company_of,
    does,
    drop_unopened_offers,
    held_by,
    place_of,
    require_settlement,
)


@action("company.quarters")
def quarters(game: Game) -> Report:
    """Go into quarters, or leave them."""
    company = company_of(game)
    return leave(game, company.id) if company.quarters else enter(game, company.id)


@action("company.enter_quarters")
def enter(game: Game, company_id: int, confirmed: bool = False) -> Report:
    """Go into quarters. It asks first if that gives up candidates or a search for work."""
    company = company_of(game, company_id)
    require_captain(game, company)
    place, calendar = require_settlement(game, company, "going into quarters"), calendar_of(game)
    if job := held_by(game, company.id):
        raise Refusal(
            f"A company with a job cannot go into quarters. Finish {bold(job.name)}, or use {command('job abandon')}."
        )
    if dying := [bold(merc.name) for merc in in_mortal_danger(game, company.id)]:
        raise Refusal(f"No quarters while {listed(dying)} could die. Treat them first: {command('heal infirmary')}.")
    if game.serving(company.id) and any(story.awaits_company for story in game.of(Story, company.id)):
        raise Refusal(f"An incident must be answered first: see {command('inbox')}.")
    with game.attempt(keep=False):
        lost = [*recruiting.lapse(game, company.id), *drop_unopened_offers(game, company)]
    if lost and not confirmed:
        yes = offer("Go into quarters", enter, company.id, confirmed=True)
        return confirm("Go into quarters?", f"The company would lose {listed(lost)}.", yes=yes)
    stay = Quarters(until=game.minute + calendar.half_uke, paid_until=calendar.end_of(UKE, game.minute))
    gone, unfound = recruiting.lapse(game, company.id), drop_unopened_offers(game, company)
    game.put(company.but(quarters=stay))
    game.tell("quartered", company.id, f"went into quarters at {place.name}.", Weight.DEED)
    return report(
        f"{does(company, 'go')} into quarters at {place.name}",
        "It pays no wages and no rent, and nothing happens to it. You are pinged only if someone asks to join it.",
        f"It stays until {bold(calendar.day(stay.until))} at least. {command('company quarters')} then ends it.",
        f"Sent away unsigned: {listed(gone)}." if gone else None,
        f"The search for work is given up, and with it {listed(unfound)}." if unfound else None,
    )


def cost_of_leaving(game: Game, company: Company) -> int:
    """The wages for what is left of this uke. They are 0 if the uke was paid for before the company went in."""
    assert company.quarters
    if game.minute < company.quarters.paid_until:
        return 0
    return sum(pay.signing_pay(game, cost) for cost in pay.payroll(game, company.id).values())


@action("company.leave_quarters")
def leave(game: Game, company: int, priced: bool = False, confirmed: bool = False) -> Report:
    """Leave quarters. This quotes the wages first, unless a button has stated them and so it is `priced`."""
    own, calendar = company_of(game, company), calendar_of(game)
    if not own.quarters:
        raise Refusal(f"{does(own, 'keep')} no quarters now. {command('company show')} says what to do next.")
    if game.minute < own.quarters.until:
        raise Refusal(f"Quarters are taken for a half-uke at least, which ends on {calendar.day(own.quarters.until)}.")
    cost, left = cost_of_leaving(game, own), counted(calendar.delukes_left(UKE, game.minute), DELUKE)
    if cost > own.treasury:
        raise Refusal(
            f"Leaving takes {coins(cost)} in wages, and the treasury holds {coins(own.treasury)}. "
            f"{command('merc dismiss')} makes the payroll smaller."
        )

    def leaving() -> None:
        game.put(own.but(quarters=None))
        game.book(own.id, -cost, f"Wages for the {left} left of the uke")

    ask = spending.quote if cost and not priced else spending.ask_if_short
    yes, why = offer("Leave quarters", leave, own.id, confirmed=True), "The mercs go back on pay from today."
    if not confirmed and (question := ask(game, own.id, leaving, "Leave quarters?", yes, why)):
        return question
    leaving()
    game.tell("quartered", own.id, f"left quarters at {place_of(game, own)}.", Weight.DEED)
    return report(
        f"{does(own, 'leave')} quarters",
        f"Paid {bold(coins(cost))} for the {left} left of this uke" if cost else "This uke is paid for already.",
        treasury_line(game, own.id),
        tone=Tone.GOOD,
        choices=[inbox_button()],
    )

"""What a company must pay by its next payday, and what it can do if the treasury falls short."""

from collections.abc import Iterator
from dataclasses import replace

from bot.actions import ledger, mercs, spending
from bot.actions.timetable.schedule import next_tick
from bot.rules.action import ANSWER, action
from bot.rules.game import Game
from bot.rules.matters import Later, Matter
from bot.rules.report import MENU, Choice, Option, Report, offer, view
from bot.rules.ruleset import Dues
from bot.rules.text import bold, command, counted, dotted
from bot.rulesets.middenhjem.calendar import DELUKE, UKE, calendar_of
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.roster import pay
from bot.rulesets.middenhjem.travel import baggage
from bot.rulesets.middenhjem.travel.baggage import rent_of
from bot.rulesets.middenhjem.whereabouts import company_of

IF_SHORT = "Those who go unpaid may desert."


def _rent_until_payday(game: Game, company: Company) -> int:
    return rent_of(game, company.id) * calendar_of(game).delukes_left(UKE, game.minute)


def dues(game: Game, company: Company) -> Dues:
    """The wages of the next payday, and the wagon rent until then. A company in quarters pays neither."""
    wages, rent = pay.wages(game, company.id), _rent_until_payday(game, company)
    delukes = counted(calendar_of(game).delukes_left(UKE, game.minute), DELUKE)
    text = f"Payday in {delukes} takes {coins(wages)}" + (f" after {coins(rent)} of wagon rent" if rent else "")
    if_short = IF_SHORT if wages else "A wagon whose rent is not paid goes back."
    return Dues(0 if company.quarters else wages + rent, text, if_short, payroll=wages, period="an uke")


def payday_is_near(game: Game) -> bool:
    """Whether payday comes within a half-uke, or with the next tick."""
    calendar = calendar_of(game)
    return calendar.end_of(UKE, game.minute) <= max(game.minute + calendar.half_uke, next_tick(game))


def matters(game: Game, company: Company) -> Iterator[Matter]:
    """Arrears, and a payday that the treasury cannot meet. That one is raised a half-uke before it comes."""
    yield from ledger.arrears_matter(game, company)
    if not payday_is_near(game):
        return
    payday = calendar_of(game).end_of(UKE, game.minute)
    wages, rent = pay.wages(game, company.id), _rent_until_payday(game, company)
    if wages and (short := wages + rent - company.treasury) > 0:
        matter = ledger.payday_matter(game, company, payday, wages, short, lapse=IF_SHORT)
        yield replace(
            matter,
            text=matter.text + (f" That counts {coins(rent)} of wagon rent until then." if rent else ""),
            choices=Later(lambda: _savings(game, company)),
        )


def _savings(game: Game, company: Company) -> Iterator[Choice]:
    """The buttons that would make a payday less short. None of them works during a battle."""
    if company.battle is not None:
        return
    yield offer("Let someone go…", whom_to_dismiss, company.id).repeatable()
    yield from baggage.return_buttons(game, company)
    if baggage.selling_menu(game, company):
        yield offer("Sell something…", baggage.show, company.id).repeatable()


@action("middenhjem.whom_to_dismiss")
def whom_to_dismiss(game: Game, company: int) -> Report:
    """Offer the dearest mercs for dismissal, each with what it would save."""
    own = company_of(game, company)
    costs, spare = pay.payroll(game, own.id), spending.spare(game, own.id)

    def option(merc: Merc) -> Option:
        saving = costs[merc.id]
        hint = dotted(merc.role, f"saves {coins(saving)} an uke", 0 < -spare <= saving and "enough for payday")
        return Option(label=merc.name, value=f"#{merc.id}", description=hint)

    options = [option(game.get(Merc, one)) for one in sorted(costs, key=lambda one: -costs[one])[:MENU]]
    return view(
        f"{own.name}: let someone go?",
        f"The treasury is {bold(coins(-spare))} short of payday." if spare < 0 else "The treasury covers payday.",
        "A merc who is dismissed leaves for good, and draws no more pay.",
        choices=[
            offer("Whom to dismiss?", mercs.dismiss, ANSWER).menu(options).repeatable() if options else None,
            mercs.roster_button(own.id),
        ],
    )


def forecast(game: Game, company: Company, *, beside_matters: bool = False) -> Iterator[str]:
    """Say when payday comes, what it takes and how many paydays the treasury covers.

    On a card that lists the company's matters, it leaves out what those say.
    """
    calendar, cost, rent = calendar_of(game), pay.wages(game, company.id), rent_of(game, company.id)
    when = f"Payday in {counted(calendar.delukes_left(UKE, game.minute), DELUKE)}"
    spare, counting = spending.spare(game, company.id), ", counting the rent" if rent else ""
    if rent:
        yield f"Wagon rent: {coins(rent)} a deluke."
    if not cost:
        yield f"{when}: nobody is on the payroll."
    elif spare >= 0:
        paydays = 1 + spare // (cost + rent * calendar.delukes_per_uke)
        yield f"{when}: {bold(coins(cost))}. The treasury covers {counted(paydays, 'payday')}{counting}."
    elif not (beside_matters and payday_is_near(game)):
        yield f"{when}: {bold(coins(cost))}. ⚠️ The treasury is {bold(coins(-spare))} short{counting}."
    if not beside_matters and (arrears := sum(merc.arrears for merc in game.serving(company.id))):
        yield f"⚠️ Arrears of {bold(coins(arrears))} wait for {command('company pay')}."

"""The card that lists the lords, with a company's standing with each."""

from collections.abc import Iterator

from bot.actions import maps
from bot.rules.action import ANSWER, action
from bot.rules.game import Game
from bot.rules.report import MENU, Choice, Option, Report, offer, part, view
from bot.rules.text import bold, command, dotted, listed, sentence, signed
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.lords import Lord, Standing
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.whereabouts import company_of
from bot.rulesets.middenhjem.world import favours, lord_edits, lords, standing
from bot.rulesets.middenhjem.world.lord_tables import Lords


def button(game: Game, company: Company | None = None) -> Choice | None:
    """The Lords button. A campaign with no lords has none."""
    wanted = game.all(Lord) or settings_of(game).lords
    return offer("Lords", show, company.id if company else None).repeatable() if wanted else None


def describe(game: Game, company: Company) -> Iterator[str]:
    """State on the company's card in whose land it is, and what it owes."""
    if lord := lords.lord_over(game, company):
        level = standing.standing_with(game, company.id, lord)
        yield f"In the land of {bold(lord.name)}" + (f": {standing.in_words(game, level)}" if level else "")
    if debt := favours.debt_of(game, company.id):
        yield f"Owes {game.get(Lord, debt.lord).name} {bold(coins(debt.owed))}, out of the next fee"


def _effects(game: Game, level: int) -> Iterator[str]:
    rules = game.rules(Lords)
    if level <= rules.standing.closed_at:
        yield "no jobs"
    elif level and rules.standing.fee:
        yield f"fees {signed(level * rules.standing.fee)}%"
    if abs(level) >= rules.standing.hiring_from:
        yield f"hiring {signed(1 if level > 0 else -1)}"
    if level:
        yield "helpful locals" if level > 0 else "unhelpful locals"
    if level >= rules.advance.standing:
        yield "an advance if you ask"
    if level >= rules.favour.standing and settings_of(game).world_jobs:
        yield "jobs of your own"


def _introduction(game: Game, lord: Lord) -> str:
    text = lords.trait_of(game, lord).text
    return lords.in_full(game, lord) + (f", {lord.trait}" if lord.trait else "") + (f": {text}." if text else "")


def _acquaintance(game: Game, record: Standing) -> str:
    day, effects = game.calendar.day, listed(_effects(game, record.level))
    lines = (
        _introduction(game, game.get(Lord, record.lord)),
        f"You are {bold(standing.in_words(game, record.level))}" + (f", for {record.cause}." if record.cause else "."),
        effects and f"That means {effects}.",
        record.level < 0 and f"It mends a step after {day(standing.mends_at(game, record) - 1)}.",
        record.owed and f"You owe {bold(coins(record.owed))}. Unpaid after {day(record.due - 1)}, it costs a step.",
    )
    return "\n".join(line for line in lines if isinstance(line, str) and line) + "\n"


def _choices(game: Game, company: Company) -> Iterator[Choice | None]:
    if company.battle is not None or company.quarters:
        return
    yield favours.advance_button(game, company)
    if (debt := favours.debt_of(game, company.id)) and debt.owed <= company.treasury:
        yield offer(f"Repay {coins(debt.owed)}", favours.repay, company.id)
    wronged = (game.get(Lord, one.lord) for one in game.of(Standing, company.id) if one.level < 0)
    prices = ((lord, favours.wergild_for(game, company, lord)) for lord in wronged)
    options = [
        Option(label=lord.name, value=str(lord.id), description=f"{coins(price)} for a step")
        for lord, price in prices
        if price <= company.treasury
    ]
    if options:
        yield offer("Pay wergild to…", favours.wergild, company.id, ANSWER).menu(options[:MENU]).repeatable()


@action("lords.show")
def show(game: Game, company: int | None = None) -> Report:
    own = company_of(game, company) if company else game.current_company(Company)
    known = sorted(game.of(Standing, own.id), key=lambda one: -one.level) if own else []
    met = {one.lord for one in known}
    strangers = [lord for lord in game.all(Lord).values() if lord.id not in met]
    here, lender = (lords.lord_over(game, own), favours.lender(game, own)) if own else (None, None)
    nobody = "The lords take their seats at the next tick." if settings_of(game).lords else "There are none."
    return view(
        dotted("Lords", own and own.name),
        None if game.all(Lord) else nobody,
        f"You are in the land of {bold(here.name)}." if here else None,
        f"{sentence(lender.name)} would advance a payday. {favours.advance_terms(game)}" if lender else None,
        part(*(_acquaintance(game, one) for one in known), heading="Who know you"),
        part(*(_introduction(game, lord) for lord in strangers), heading="Who have yet to hire you" if own else ""),
        f"\n{command('table')} Lords says what standing does.",
        choices=[
            *(_choices(game, own) if own else ()),
            lord_edits.menu(game) if game.gm else None,
            offer("Map", maps.show).repeatable(),
        ],
    )

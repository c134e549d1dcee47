"""What waits on a company about its march: baggage that cannot move, the badly hurt, and an empty wagon."""

from collections.abc import Iterator

from bot.actions import spending
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.report import Choice, offer
from bot.rulesets.middenhjem.calendar import UKE, calendar_of
from bot.rulesets.middenhjem.health.wounds import must_be_carried
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.travel import baggage, casualties, marching
from bot.rulesets.middenhjem.travel.baggage import PAIR, BaggageRules, baggage_of
from bot.rulesets.middenhjem.troop_types import present
from bot.rulesets.middenhjem.whereabouts import is_marching


def matters(game: Game, company: Company) -> Iterator[Matter]:
    train = baggage_of(game, company.id)
    journey = game.all(Journey).get(company.id)
    if not (journey and journey.halted) and (fault := baggage.fault_of(game, company)):  # a halt has its own matter
        yield Matter("baggage", company.id, Urgency.DUE, f"the baggage cannot move. {fault.text}", fault.remedies)
    if crawl := casualties.crawl(game, company, company.orders):
        yield _slowed(game, company, crawl)
    elif train.count(PAIR) and not train.kilos and not any(must_be_carried(game, m) for m in present(game, company.id)):
        button = offer("Give the wagon back", baggage.release, PAIR, company.id)
        text = "a rented wagon is empty, and slows the march."
        yield Matter("wagon", company.id, _before_work(game, company), text, [button], advice=button)


def _slowed(game: Game, company: Company, crawl: casualties.Crawl) -> Matter:
    if is_marching(game, company):
        text = f"{crawl.text} The hurt mend only while the company rests, and a settlement has wagons for rent."
        halting = offer("Halt and rest", marching.halt, company=company.id)
        return Matter("carried", company.id, Urgency.DUE, text, [halting], teaser=crawl.text)
    text = crawl.text if crawl.remedies else f"{crawl.text} The hurt mend while the company rests."
    wagon = _wagon(game, company)
    urgency = _before_work(game, company) if wagon else Urgency.OPEN
    return Matter("wagon", company.id, urgency, text, crawl.remedies, advice=wagon)


def _before_work(game: Game, company: Company) -> Urgency:
    """The urgency that puts a wagon above the day's jobs. A captain who marches first has lost the chance."""
    return Urgency.DUE if settings_of(game).living_world and company.settlement is not None else Urgency.OPEN


def _wagon(game: Game, company: Company) -> Choice | None:
    """The button that rents a wagon, if its rent would leave enough for payday."""
    rules = game.rules(BaggageRules)
    rent = rules.rents[PAIR] * calendar_of(game).delukes_left(UKE, game.minute)
    sensible = rules.wagon_seats and rent <= spending.spare(game, company.id)
    return next(iter(baggage.renting_button(game, company)), None) if sensible else None

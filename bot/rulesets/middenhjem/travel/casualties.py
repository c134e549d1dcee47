"""How the badly hurt slow a march, and what a company can do about it."""

from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.report import ROW_WIDTH, Choice, offer
from bot.rules.text import abridged, bold
from bot.rulesets.middenhjem.records.company import Company, MarchingOrders, Merc
from bot.rulesets.middenhjem.roster import personnel
from bot.rulesets.middenhjem.travel import baggage
from bot.rulesets.middenhjem.travel.pace import Column, unseated

MOST_LEFT = 3  # who get a button each, to leave them in a settlement


class Crawl(NamedTuple):
    """A march that waits for those who are carried by hand."""

    carried: list[Merc]
    text: str
    remedies: list[Choice]


def crawl(game: Game, company: Company, orders: MarchingOrders) -> Crawl | None:
    """Say who slows the company and by how much. It is None if nobody is carried, or something else is slower."""
    if not (carried := unseated(game, company)):
        return None
    column = Column(game, company)
    slow, usual = column.pace(orders).rate, column.rate_unburdened(orders)
    if usual <= slow:
        return None
    text = (
        f"{abridged([merc.name for merc in carried], ROW_WIDTH)} must be carried, for lack of a wagon seat. "
        f"That slows a march to {bold(f'{slow:,} rôst a deluke')}, from {usual:,}."
    )
    remedies = baggage.renting_button(game, company) if game.rules(baggage.BaggageRules).wagon_seats else []
    if company.settlement is not None and len(carried) <= MOST_LEFT:
        steady = (merc for merc in carried if not merc.health.bleeding)
        remedies += (offer(f"Leave {merc.name} here", personnel.leave, merc.id) for merc in steady)
    return Crawl(carried, text, remedies)

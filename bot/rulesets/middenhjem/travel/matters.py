"""What waits on a company about its baggage: a wagon for the badly hurt, and giving it back."""

from collections.abc import Iterator

from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.report import offer
from bot.rulesets.middenhjem.health.wounds import must_be_carried
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.roster.pay import wages
from bot.rulesets.middenhjem.travel import baggage
from bot.rulesets.middenhjem.travel.baggage import PAIR, BaggageRules, baggage_of
from bot.rulesets.middenhjem.troop_types import present


def matters(game: Game, company: Company) -> Iterator[Matter]:
    rules, train = game.rules(BaggageRules), baggage_of(game, company.id)
    hurt = sum(must_be_carried(game, merc) for merc in present(game, company.id) if merc.wounds or merc.crippled)
    rent = rules.rents[PAIR]
    if (
        hurt > train.wagons * rules.wagon_seats
        and rules.wagon_seats
        and company.settlement
        and rent <= company.treasury
    ):
        spares_payday = company.treasury - rent >= wages(game, company.id)
        button = offer(f"Rent a wagon ({coins(rent)} a deluke)", baggage.rent, PAIR, company.id)
        text = "the badly hurt would slow a march, unless they ride."
        yield Matter("wagon", company.id, Urgency.OPEN, text, [button], advice=button if spares_payday else None)
    elif train.count(PAIR) and not hurt and not train.kilos:
        button = offer("Give the wagon back", baggage.release, PAIR, company.id)
        text = "a rented wagon is empty, and slows the march."
        yield Matter("wagon", company.id, Urgency.OPEN, text, [button], advice=button)

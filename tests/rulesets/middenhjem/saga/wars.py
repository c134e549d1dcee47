"""A living world at war, as a draft."""

from bot.actions.house_rules import adoption
from bot.actions.timetable import schedule
from bot.rules.game import Actor
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.saga import Saga
from bot.rulesets.middenhjem.saga import musters
from bot.rulesets.middenhjem.world import founding, opening
from tests.drafts import PLAYER, afresh, do, draft, ticked

NAMES = "The Ravens", "Iron Band", "The Wolves", *(f"Company {number}" for number in range(4, 11))


def captain(company):
    return Actor(PLAYER.id + company - 1)


def war(companies=1, seed=1, ukes=None, house_rules=None):
    game = draft(seed=seed)
    opening.come_alive(game, saga=ukes)
    schedule.arrange(game, "auto", "1d")
    if house_rules:
        adoption.apply(game, house_rules)
    for number, name in enumerate(NAMES[:companies], 1):
        do(game, captain(number), founding.found, name, "Old sergeant")
    return afresh(game)


def front(game):
    return game.one(Saga).front


def tick_until(game, done):
    for _ in range(200):
        if done(game):
            return game
        game, _ = ticked(game)
    raise AssertionError("it never happens")


def sign(game, company, side):
    return do(game, captain(company), musters.sign, side, front(game).minute, company, confirmed=True)


def put_at_the_front(game, *companies):
    for number in companies:
        game.put(game.get(Company, number).but(settlement=front(game).settlement))


def to_the_day(game):
    """Tick until the hosts have met."""
    minute = front(game).minute
    return tick_until(game, lambda game: game.minute >= minute)

"""What waits on a Middenhjem company, in the order in which a lieutenant sees to it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from bot.rules.game import Game
from bot.rules.matters import Matter
from bot.rulesets.middenhjem import allying, budget
from bot.rulesets.middenhjem.battle import matters as battles
from bot.rulesets.middenhjem.health import infirmary
from bot.rulesets.middenhjem.jobs import matters as jobs
from bot.rulesets.middenhjem.jobs import verdicts
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.roster import matters as roster
from bot.rulesets.middenhjem.roster import outfitting
from bot.rulesets.middenhjem.saga import matters as saga
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.travel import matters as travel
from bot.rulesets.middenhjem.veterans import wages
from bot.rulesets.middenhjem.world import favours, founding, honours, incidents, renown, scouting


def matters(game: Game, company: Company) -> Iterator[Matter]:
    return _quieted(company, _waiting(game, company))


def timed(game: Game, company: Company) -> Iterator[Matter]:
    """Yield the matters that are urgent, have a default or hold a tick, without those that are dear to work out."""
    is_free = company.battle is None and not company.quarters
    return _quieted(company, chain(_timed(game, company), jobs.timed(game, company) if is_free else ()))


def _quieted(company: Company, waiting: Iterator[Matter]) -> Iterator[Matter]:
    """Silence the pings of what the lieutenant sees to, and of a company in quarters."""
    for matter in waiting:
        delegated = company.lieutenant == "everything" and not matter.for_gms and not matter.holds_tick
        yield replace(matter, quiet=True) if delegated or company.quarters else matter


def _timed(game: Game, company: Company) -> Iterator[Matter]:
    yield from battles.matters(game, company)
    yield from infirmary.matters(game, company, roster.ways_to_hire)
    yield from verdicts.matters(game, company)
    yield from wages.matters(game, company)
    if not company.quarters:
        yield from budget.matters(game, company)


def _waiting(game: Game, company: Company) -> Iterator[Matter]:
    yield from _timed(game, company)
    if company.quarters:
        yield roster.in_quarters(game, company)
        return
    if company.battle is not None:
        return
    yield from incidents.matters(game, company)
    yield from scouting.matters(game, company)
    if settings_of(game).backgrounds:
        yield from founding.matters(game, company)
    else:
        yield from roster.without_tactics(game, company)
    yield from wages.grievances(game, company)
    if company.settlement is not None:
        yield from roster.in_town(game, company)
    yield from travel.matters(game, company)
    yield from favours.matters(game, company)
    yield from renown.matters(game, company)
    yield from honours.matters(game, company)
    yield from outfitting.matters(game, company, renown.price_of_next)
    with_an_ally = allying.next_move(game, company)
    next_move = chain(jobs.timed(game, company), with_an_ally) if with_an_ally else jobs.next_move(game, company)
    yield from saga.around(game, company, next_move)

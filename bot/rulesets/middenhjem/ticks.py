"""What happens as time passes, and in which order."""

from collections.abc import Iterator

from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rules.text import listed
from bot.rulesets.middenhjem.calendar import HALF_UKE, UKE, calendar_of
from bot.rulesets.middenhjem.health import over_time
from bot.rulesets.middenhjem.jobs import work
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.roster import pay, recruiting
from bot.rulesets.middenhjem.travel import baggage, journeys


def _companies(game: Game) -> Iterator[Company]:
    return (game.get(Company, company.id) for company in game.companies())


def time_passed(game: Game, since: int, digest: Digest) -> None:
    calendar = calendar_of(game)
    over_time.pass_hours(game, since, digest)
    if game.minute % calendar.deluke == 0:
        _end_deluke(game, digest)
    if game.minute % calendar.half_uke == 0:
        _end_half_uke(game, digest)
    if game.minute % calendar.uke == 0:
        digest.milestone("An uke ends: it is payday.")
        for company in _companies(game):
            pay.payday(game, company, digest)


def _end_deluke(game: Game, digest: Digest) -> None:
    marched = {company.id for company in _companies(game) if journeys.march(game, company, digest)}
    for company in _companies(game):
        baggage.charge_rents(game, company, digest)
    for company in _companies(game):
        over_time.end_deluke(game, company, digest)
        if company.exerted != (fighting := company.battle is not None):
            game.put(company.but(exerted=fighting))
    work.end_deluke(game, marched, digest)


def _end_half_uke(game: Game, digest: Digest) -> None:
    digest.milestone("A half-uke ends: searches are open again.")
    for company in _companies(game):
        if gone := recruiting.lapse(game, company.id):
            digest.news(company, f"{listed(gone)} gave up waiting to be signed.")
        if company.searches:
            game.put(company.but(searches=0))


def warnings(game: Game, until: int) -> Iterator[str]:
    calendar = calendar_of(game)
    if calendar.end_of(HALF_UKE, game.minute) <= until:
        payday = calendar.end_of(UKE, game.minute) <= until
        yield "The half-uke is due with it" + (", and so is payday." if payday else ".")
    for company in _companies(game):
        yield from over_time.death_warning(game, company)

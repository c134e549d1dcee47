"""The moments of a tick, and its small chores. `systems.py` says what runs at each moment."""

from collections.abc import Callable, Iterator

from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rules.text import listed
from bot.rulesets.middenhjem.calendar import HALF_UKE, UKE, calendar_of
from bot.rulesets.middenhjem.facts import DelukeEnded, DelukeGoesOn, HalfUkeEnded, Tick, TimePassed, UkeEnded, announce
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.roster import recruiting
from bot.rulesets.middenhjem.travel import journeys
from bot.rulesets.middenhjem.whereabouts import in_the_field, in_turn

Chore = Callable[[Game, Company, Digest], object]


def time_passed(game: Game, since: int, digest: Digest) -> None:
    """Announce the time that has passed, and the end of each period that ends now."""
    calendar = calendar_of(game)
    announce(game, TimePassed(digest, since))
    announce(game, DelukeGoesOn(digest) if game.minute % calendar.deluke else DelukeEnded(digest))
    is_payday = game.minute % calendar.uke == 0
    if game.minute % calendar.half_uke == 0:
        if not (is_payday and digest.daily):
            digest.milestone("A half-uke ends: searches are open again.")
        announce(game, HalfUkeEnded(digest))
    if is_payday:
        digest.milestone("An uke ends: it is payday.")
        announce(game, UkeEnded(digest))


def each_company(chore: Chore, among: Callable[[Game], Iterator[Company]] = in_turn) -> Callable[[Game, Tick], None]:
    """Make a listener that does a chore for each company."""

    def listener(game: Game, tick: Tick) -> None:
        for company in among(game):
            chore(game, company, tick.digest)

    return listener


def each_in_the_field(chore: Chore) -> Callable[[Game, Tick], None]:
    """Make a listener that does a chore for each company that is not in quarters."""
    return each_company(chore, in_the_field)


def note_marches(game: Game, tick: DelukeEnded) -> None:
    for company_id in tick.marched:
        journeys.note_progress(game, game.get(Company, company_id), tick.digest)


def start_new_deluke(game: Game, company: Company, digest: Digest) -> None:
    """Count down a delay, and forget the last deluke's exertion unless the company is still in battle."""
    digest.tally(company, "delukes lost to a delay", min(1, company.delay), one="deluke lost to a delay")
    fighting, delay = company.battle is not None, max(0, company.delay - 1)
    if (company.exerted, company.delay) != (fighting, delay):
        game.put(company.but(exerted=fighting, delay=delay))


def reopen_searches(game: Game, company: Company, digest: Digest) -> None:
    """Send away the candidates who were not signed, and give back the searches for hirelings."""
    if gone := recruiting.lapse(game, company.id):
        digest.aside(company, f"{listed(gone)} gave up waiting to be signed.")
    if company.searches:
        game.put(company.but(searches=0))


def warnings(game: Game, until: int) -> Iterator[str]:
    """Say whether an advance to this minute would end a half-uke, or bring payday."""
    calendar = calendar_of(game)
    if calendar.end_of(HALF_UKE, game.minute) <= until:
        payday = calendar.end_of(UKE, game.minute) <= until
        yield "The half-uke is due with it" + (", and so is payday." if payday else ".")

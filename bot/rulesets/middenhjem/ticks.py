"""What happens as time passes, and in which order."""

from collections.abc import Collection, Iterator
from functools import partial

from bot.rules.digest import Digest
from bot.rules.events import GMS, Weight
from bot.rules.game import Game
from bot.rules.text import bold, listed
from bot.rulesets.middenhjem import lieutenant, weather
from bot.rulesets.middenhjem.battle import encounters
from bot.rulesets.middenhjem.battle.steps import endings
from bot.rulesets.middenhjem.calendar import HALF_UKE, UKE, calendar_of
from bot.rulesets.middenhjem.health import over_time
from bot.rulesets.middenhjem.jobs import work
from bot.rulesets.middenhjem.records.battle import Battle, Force
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import ChartedRoute, Journey
from bot.rulesets.middenhjem.roster import pay, recruiting
from bot.rulesets.middenhjem.travel import baggage, journeys
from bot.rulesets.middenhjem.whereabouts import at_site, held_by, is_living
from bot.rulesets.middenhjem.world import incidents, postings, road, skies
from bot.rulesets.middenhjem.world.tables import Setting


def _companies(game: Game) -> Iterator[Company]:
    """Each as it is when its turn comes."""
    return (game.get(Company, company.id) for company in game.companies())


def _in_the_field(game: Game) -> Iterator[Company]:
    return (company for company in _companies(game) if not company.quarters)


def before_step(game: Game, digest: Digest) -> None:
    """Lieutenants take turns at going first, since they compete for the same notices."""
    led = [company.id for company in _in_the_field(game) if company.lieutenant == "everything"]
    first = game.minute // calendar_of(game).deluke % (len(led) or 1)
    for company_id in led[first:] + led[:first]:
        lieutenant.take_command(game, company_id, digest)
    for company in _in_the_field(game):
        incidents.take_default(game, company, digest)


def fight_on(game: Game, digest: Digest) -> None:
    for company in game.companies(Company):
        encounters.play_on(game, company, digest)


def time_passed(game: Game, since: int, digest: Digest) -> None:
    calendar = calendar_of(game)
    digest.daily = is_living(game)
    over_time.pass_hours(game, since, digest)
    if game.minute % calendar.deluke == 0:
        _end_deluke(game, digest)
    else:
        fight_on(game, digest)
    if game.minute % calendar.half_uke == 0:
        _end_half_uke(game, digest)
    if game.minute % calendar.uke == 0:
        digest.milestone("An uke ends: it is payday.")
        for company in _in_the_field(game):
            pay.payday(game, company, digest)


def _end_deluke(game: Game, digest: Digest) -> None:
    """Battles come after recovery, so that whoever falls in one lives until a digest has said so."""
    orders = {company.id: company.orders for company in _companies(game)}  # which an arrival resets
    marches = {
        company.id: journeys.march(game, company, digest, partial(road.lurking, game, company))
        for company in _companies(game)
    }
    marched = {company_id: orders[company_id] for company_id, march in marches.items() if march}
    for company in _in_the_field(game):
        baggage.charge_rents(game, company, digest)
    for company in _companies(game):
        over_time.end_deluke(game, company, digest)
    for company in _companies(game):
        if (march := marches[company.id]) and march.stopped_by:
            road.bar_the_way(game, company, march.stopped_by, digest)
    work.end_deluke(game, marched, digest)
    fight_on(game, digest)
    for company_id in marched:  # only now, since a battle may have turned it round
        journeys.note_progress(game, game.get(Company, company_id), digest)
    weather.end_deluke(game)
    if is_living(game):
        _live(game, marched, digest)
    for company in _companies(game):
        # A battle as the deluke ends has cost that deluke, and not the next.
        digest.tally(company, "delukes lost to a delay", min(1, company.delay), one="deluke lost to a delay")
        fighting, delay = company.battle is not None, max(0, company.delay - 1)
        if (company.exerted, company.delay) != (fighting, delay):
            game.put(company.but(exerted=fighting, delay=delay))


def _live(game: Game, marched: Collection[int], digest: Digest) -> None:
    skies.change(game, digest)
    postings.restock(game)
    fought = {event.company for event in digest.events if event.kind == endings.ENDED and event.minute == game.moment}
    for company in _in_the_field(game):
        if company.battle is None and company.id not in fought and (setting := _setting(game, company, marched)):
            incidents.arise(game, company, setting)


def _setting(game: Game, company: Company, marched: Collection[int]) -> Setting | None:
    job = held_by(game, company.id)
    if company.id in marched and company.id in game.all(Journey):
        return "road"
    if (
        job
        and job.notice
        and at_site(game, company, job)
        and not work.idleness(game, company, job)
        and company.settlement is None
    ):
        return "work"
    return None if company.settlement is None else "town"


def _end_half_uke(game: Game, digest: Digest) -> None:
    digest.milestone("A half-uke ends: searches are open again.")
    for company in _companies(game):
        if gone := recruiting.lapse(game, company.id):
            digest.news(company, f"{listed(gone)} gave up waiting to be signed.")
        if company.searches:
            game.put(company.but(searches=0))


def battle_ended(game: Game, battle: Battle) -> list[str]:
    """What a battle with a band means for the job or the journey that brought it on."""
    band = next((side for side, own in enumerate(battle.sides) if own.force and own.force.band), None)
    if band is None:
        return []
    company = game.get(Company, battle.sides[1 - band].company or 0)
    destroyed = battle.result(band) == "beaten" or not encounters.survivors(battle)
    fought = battle.sides[band].force
    if destroyed and fought and (stored := game.all(Force).get(fought.id)):
        game.retire(stored)
    gone = destroyed or battle.result(band) == "fled"
    ended = work.battle_ended if work.is_for_job(game, company) else road.battle_ended
    lines = list(ended(game, battle, company, band_gone=gone))
    if destroyed and fought:
        _tell_of_empty_posts(game, company, fought)
    return lines


def _tell_of_empty_posts(game: Game, victor: Company, band: Force) -> None:
    """A GM may have put one band in several places."""
    jobs = (f"“{job.name}”" for job in game.all(Job).values() if job.force == band.id)
    ways = (f"the way from {' to '.join(r.ends)}" for r in game.all(ChartedRoute).values() if r.force == band.id)
    if empty := listed([*jobs, *ways]):
        text = f"with {bold(band.name)} destroyed, no force waits at {empty}."
        game.tell("unheld", victor.id, text, Weight.DEED, audience=GMS)


def warnings(game: Game, until: int) -> Iterator[str]:
    calendar = calendar_of(game)
    if calendar.end_of(HALF_UKE, game.minute) <= until:
        payday = calendar.end_of(UKE, game.minute) <= until
        yield "The half-uke is due with it" + (", and so is payday." if payday else ".")

"""Who is lord where, whose job a job is, and the seating of new lords."""

from collections import Counter
from collections.abc import Iterator

from bot.rules import limits
from bot.rules.game import Game
from bot.rules.names import Suggestion
from bot.rules.text import abridged, bold, clip, dotted, fold_name
from bot.rulesets.middenhjem.questions import WhoIsPatron
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.lords import Lord
from bot.rulesets.middenhjem.records.places import Journey, Settlement
from bot.rulesets.middenhjem.roster.recruiting import Names
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.whereabouts import held_by
from bot.rulesets.middenhjem.world.lord_tables import Lords, Trait

MOST_LORDS = 200
NAMED = 3  # new lords, in the news of their seating


def lord_named(game: Game, name: str) -> Lord | None:
    wanted = fold_name(name)
    return next((lord for lord in game.all(Lord).values() if fold_name(lord.name) == wanted), None)


def lord_of(game: Game, settlement: int | None) -> Lord | None:
    return next((lord for lord in game.all(Lord).values() if settlement and lord.settlement == settlement), None)


def patron_of(game: Game, job: Job) -> Lord | None:
    return lord_named(game, job.patron)


def seat_of(game: Game, lord: Lord) -> Settlement | None:
    place = game.all(Settlement).get(lord.settlement or 0)
    return place if place and not place.removed else None


def land_of(game: Game, company: Company) -> int | None:
    """The settlement in whose land a company is: where it stands, the nearer end of its way, or that of its job."""
    if company.settlement is not None:
        return company.settlement
    ends: tuple[str, ...] = ()
    if journey := game.all(Journey).get(company.id):
        (leg, *_), behind = journey.ahead
        ends = (leg.start, leg.end) if 2 * behind <= leg.distance else (leg.end, leg.start)
    elif company.way_back:
        ends = company.way_back.start, company.way_back.end
    towns = {fold_name(town.name): town.id for town in game.settlements()}
    job = held_by(game, company.id)
    return next((towns[end] for end in map(fold_name, ends) if end in towns), job.settlement if job else None)


def lord_over(game: Game, company: Company) -> Lord | None:
    """The lord in whose land a company is."""
    return lord_of(game, land_of(game, company)) if game.all(Lord) else None


def trait_of(game: Game, lord: Lord | None) -> Trait:
    """A lord's trait. With no lord, or no trait, it is one that changes nothing."""
    return (lord and game.rules(Lords).traits.get(lord.trait)) or Trait()


def in_full(game: Game, lord: Lord) -> str:
    """A lord's name and seat, as in "Thane Gudmund of Askvoll"."""
    seat = seat_of(game, lord)
    return f"{bold(lord.name)} of {seat.name}" if seat else bold(lord.name)


def lord_names(game: Game) -> Iterator[Suggestion]:
    for lord in game.all(Lord).values():
        seat = seat_of(game, lord)
        yield Suggestion(lord.name, dotted(seat and seat.name, lord.trait))


def who_is_patron(game: Game, question: WhoIsPatron) -> Iterator[str]:
    if lord := lord_of(game, question.settlement.id):
        yield lord.name


def rename(game: Game, lord: Lord, name: str) -> Lord:
    """Give a lord another name. Their jobs stay theirs."""
    for job in [job for job in game.all(Job).values() if patron_of(game, job) == lord]:
        game.put(job.but(patron=name))
    return game.put(lord.but(name=name))


def fill_seats(game: Game) -> list[Lord]:
    """Give a lord to each settlement that has none. The world's jobs there become that lord's."""
    if not settings_of(game).lords:
        return []
    held = {lord.settlement for lord in game.all(Lord).values()}
    empty = [place for place in game.settlements(Settlement) if place.id not in held]
    return [_seat(game, place) for place in empty[: max(0, MOST_LORDS - len(game.all(Lord)))]]


def succession(game: Game) -> None:
    """Fill the empty seats as time passes, and tell who has taken them."""
    if seated := [in_full(game, lord) for lord in fill_seats(game)]:
        game.tell("lord", None, f"Word goes round of who now holds the high seat: {abridged(seated, NAMED)}.")


def _seat(game: Game, place: Settlement) -> Lord:
    """Make a lord, with a given name that no other has and one of the rarest traits."""
    rules, others = game.rules(Lords), game.all(Lord).values()
    taken = {word for lord in others for word in lord.name.split()}
    given = game.rules(Names).given
    free = [name for name in given if name not in taken] or [f"{name} of {place.name}" for name in given]
    name = clip(f"{rules.titles.get(place.size, rules.usual_title)} {game.dice.pick(free)}", limits.NAME)
    uses = Counter(lord.trait for lord in others)
    fewest = min(uses[trait] for trait in rules.traits)
    trait = game.dice.pick([trait for trait in rules.traits if uses[trait] == fewest])
    for job in [job for job in game.all(Job).values() if job.settlement == place.id and not job.terms.judged]:
        if job.state != "held" or not patron_of(game, job):
            game.put(job.but(patron=name))
    return game.new(Lord, name=name, settlement=place.id, trait=trait)

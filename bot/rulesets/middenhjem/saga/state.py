"""Reading how the war stands: who holds what, who has signed, and each company's score."""

from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.report import Refusal
from bot.rules.text import command
from bot.rulesets.middenhjem.calendar import UKE, calendar_of
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.lords import Lord
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.records.saga import Front, Jarl, Saga, Tale
from bot.rulesets.middenhjem.world import lords

# The kinds of the saga's events.
BEGUN, FRONT_NAMED, FRONT_DECIDED, CROWNED = "saga", "front", "front_decided", "crowned"
MUSTER, STANDINGS, RESUMED = "muster", "standings", "saga_resumed"


class Placing(NamedTuple):
    """A company's line in the standings."""

    place: int  # companies with one score share it
    company: Company
    score: int


def jarl_of(game: Game, side: int) -> Jarl:
    """A side's Jarl, under the name that the lord has now."""
    jarls = game.one(Saga).jarls
    assert jarls
    jarl, lord = jarls[side], game.all(Lord).get(jarls[side].lord)
    return jarl.but(name=lord.name) if lord and lord.name != jarl.name else jarl


def open_front(game: Game) -> Front | None:
    """The front that companies can still sign for, if there is one."""
    front = game.one(Saga).front
    return front if front and front.strengths is None else None


def require_front(game: Game, minute: int | None = None) -> Front:
    """Return the open front, or refuse. A button gives the minute of the front that it was made for."""
    front = open_front(game)
    if not front or minute not in (None, front.minute):
        raise Refusal(f"That muster is closed. {command('standings')} shows how the war stands.")
    return front


def name_of(game: Game, front: Front) -> str:
    return game.get(Settlement, front.settlement).name


def delukes_to(game: Game, front: Front) -> int:
    """How many delukes a company has to get there, this one included."""
    return calendar_of(game).steps_until(game.minute, front.minute)


def held(game: Game, side: int) -> list[Settlement]:
    holds = game.one(Saga).holds
    return [place for place in game.settlements(Settlement) if holds.get(place.id) == side]


def lords_of(game: Game, side: int) -> list[Lord]:
    return [lord for place in held(game, side) if (lord := lords.lord_of(game, place.id))]


def last_loser(game: Game) -> int | None:
    winners = [outcome.winner for outcome in game.one(Saga).outcomes if outcome.winner is not None]
    return 1 - winners[-1] if winners else None


def behind(game: Game) -> int:
    """The side that holds fewer settlements. With as many each, it is the one that last lost."""
    first, second = len(held(game, 0)), len(held(game, 1))
    if first != second:
        return int(second < first)
    loser = last_loser(game)
    return 1 if loser is None else loser


def current_uke(game: Game) -> int:
    """Which uke of the saga it is, from 1. An uke lasts until its front is decided."""
    saga = game.one(Saga)
    return len(saga.outcomes) + 1 + bool(saga.front or saga.outcomes)


def uke_ends(game: Game) -> int:
    """The minute at which the current uke of the saga is due to end."""
    saga = game.one(Saga)
    return saga.front.minute if saga.front else calendar_of(game).end_of(UKE, saga.began)


def saga_ends(game: Game) -> int:
    """The minute of the last battle."""
    return uke_ends(game) + (game.one(Saga).ukes - current_uke(game)) * calendar_of(game).uke


def tale_of(game: Game, company_id: int) -> Tale:
    """A company's part in the saga. One that was founded since it began may have no record yet."""
    return game.all(Tale).get(company_id) or Tale(id=company_id, company=company_id)


def signed_with(game: Game, side: int) -> list[Company]:
    musters = ((company, tale_of(game, company.id).muster) for company in game.companies(Company))
    return [company for company, muster in musters if muster and muster.side == side]


def score_of(game: Game, company: Company) -> int:
    """The renown that a company has won in this saga. A fresh start has wiped out what it had before."""
    restarted = company.restarted is not None and company.restarted >= game.one(Saga).began
    return max(0, company.renown - (0 if restarted else tale_of(game, company.id).base))


def ranking(game: Game) -> list[Placing]:
    scores = sorted(((score_of(game, c), c) for c in game.companies(Company)), key=lambda pair: -pair[0])
    return [Placing(1 + sum(other > score for other, _ in scores), company, score) for score, company in scores]

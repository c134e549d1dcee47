"""Who is allied with whom, and whether they stand together."""

from bot.rules.game import Game
from bot.rules.text import fold
from bot.rulesets.middenhjem.records.allies import Alliance
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.whereabouts import place_of


def alliances_of(game: Game, company_id: int) -> list[Alliance]:
    return [alliance for alliance in game.all(Alliance).values() if company_id in alliance.companies]


def alliance_between(game: Game, first: int, second: int) -> Alliance | None:
    return next((alliance for alliance in alliances_of(game, first) if alliance.other(first) == second), None)


def allies_of(game: Game, company_id: int) -> list[Company]:
    return [game.get(Company, alliance.other(company_id)) for alliance in alliances_of(game, company_id)]


def _spot(game: Game, company: Company) -> set[tuple[str, int]]:
    """Where a company stands: a place, or the two ends of its way with the rôst to each."""
    if not (journey := game.all(Journey).get(company.id)):
        return {(fold(place_of(game, company)), 0)}
    (leg, *_), behind = journey.ahead
    ends = {(fold(leg.start), behind), (fold(leg.end), leg.distance - behind)}
    return {(place, 0) for place, distance in ends if distance <= 0} or ends


def are_together(game: Game, first: Company, second: Company) -> bool:
    """Whether two companies are in one place, or at one point of a way."""
    return _spot(game, first) == _spot(game, second)


def at_hand(game: Game, company: Company) -> list[Company]:
    """The allies that would fight beside a company now: in its place, free, and with someone on their feet."""
    return [
        ally
        for ally in allies_of(game, company.id)
        if ally.battle is None
        and not ally.quarters
        and are_together(game, company, ally)
        and any(merc.able for merc in game.serving(ally.id, Merc))
    ]

"""Who is allied with whom, and whether they stand together."""

from bot.rules.game import Game
from bot.rules.report import Refusal
from bot.rules.text import bold, fold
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


def require_alliance(game: Game, own: Company, other: Company) -> Alliance:
    if not (alliance := alliance_between(game, own.id, other.id)):
        raise Refusal(f"{bold(own.name)} and {bold(other.name)} are not allies.")
    return alliance


def leader_of(game: Game, company_id: int) -> Company | None:
    """The ally whose march a company follows."""
    led = (alliance for alliance in game.all(Alliance).values() if alliance.follower == company_id)
    return next((game.get(Company, alliance.other(company_id)) for alliance in led), None)


def convoy_of(game: Game, company: Company) -> list[Company]:
    """All who march as one with a company, which comes first: its followers, or its leader and the other followers."""
    if not game.all(Alliance):
        return [company]
    leader = (leader_of(game, company.id) or company).id
    followers = (one.follower for one in alliances_of(game, leader) if one.follower not in (None, leader))
    others = (number for number in (leader, *followers) if number and number != company.id)
    return [company, *(game.get(Company, number) for number in others)]

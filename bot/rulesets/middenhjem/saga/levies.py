"""The two hosts of a front: each side's companies, its Jarl's levy and its hired men."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.rules import limits
from bot.rules.game import Game
from bot.rules.text import clip
from bot.rulesets.middenhjem.battle.foes import raise_force
from bot.rulesets.middenhjem.battle.hosts import Host, chance_of
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.meetings import fit_strength
from bot.rulesets.middenhjem.records.battle import SIDES
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.saga import Front
from bot.rulesets.middenhjem.saga.state import held, jarl_of, signed_with
from bot.rulesets.middenhjem.saga.tables import SagaRules


class Array(NamedTuple):
    hosts: tuple[Host, Host]
    strengths: tuple[int, int]  # TS


def levy_of(game: Game, front: Front, side: int) -> Fraction:
    """The TS of a Jarl's own levy at a front, without hired men."""
    rules = game.rules(SagaRules).levy
    companies = sum(fit_strength(game, company) for company in game.companies(Company) if not company.quarters)
    base = min(max(companies * rules.share, Fraction(rules.bounds[0])), Fraction(rules.bounds[1]))
    lead = Fraction(len(held(game, side)) - len(held(game, 1 - side)), 2)
    at_home = front.settlement == jarl_of(game, side).seat
    return base * max(100 + lead * rules.settlement + at_home * rules.seat, Fraction(0)) / 100


def arrayed(game: Game, front: Front, companies: Sequence[Sequence[Company]]) -> Array:
    """Draw up both hosts, given each side's companies."""
    rules = game.rules(SagaRules).levy
    own = [sum(fit_strength(game, company) for company in side) for side in companies]
    levies = [levy_of(game, front, side) + rules.hired * max(0, own[1 - side] - own[side]) for side in SIDES]

    def host(side: int) -> Host:
        jarl = jarl_of(game, side).name
        banner = clip(f"the host of {jarl}", limits.NAME)
        name = clip(f"the levy of {jarl}", limits.NAME) if companies[side] else banner
        return Host(
            [company.id for company in companies[side]], raise_force(game, name, rules.men, levies[side]), banner
        )

    return Array((host(0), host(1)), (max(1, round(own[0] + levies[0])), max(1, round(own[1] + levies[1]))))


def daylight(game: Game, front: Front) -> int:
    """The minute whose light a front is fought in: the phase that a campaign opens in, on the front's day."""
    calendar = calendar_of(game)
    return calendar.start_of(calendar.phase(calendar.opening), front.minute - 1)


def chance_with(game: Game, front: Front, company: Company, side: int) -> float:
    """A side's chance if this company fought for it, and all others who have signed came."""
    sides = [[other for other in signed_with(game, one) if other.id != company.id] for one in SIDES]
    sides[side].append(company)
    with game.seeded(0):
        first = chance_of(game, arrayed(game, front, sides).hosts, daylight(game, front))
    return 1 - first if side else first

"""A company meets a force as time passes, on the road or at a job."""

from fractions import Fraction
from typing import NamedTuple

from bot.rules.caching import until_changed
from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rulesets.middenhjem.battle import encounters
from bot.rulesets.middenhjem.battle.steps.endings import survivors
from bot.rulesets.middenhjem.battle.steps.sides import engaged
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.facts import BattleEnded
from bot.rulesets.middenhjem.health.wounds import can_fight
from bot.rulesets.middenhjem.lots import draw
from bot.rulesets.middenhjem.records.battle import Battle, Force, Upshot
from bot.rulesets.middenhjem.records.company import Company, MarchingOrders, Merc
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.travel import journeys
from bot.rulesets.middenhjem.troop_types import Troops, troop_strength
from bot.rulesets.middenhjem.whereabouts import held_by

NIGHT = 0  # the phase in which a night march meets its foes: a deluke begins in Kveldtid


@until_changed
def fit_strength(game: Game, company: Company) -> Fraction:
    """The TS of the mercs who could fight now, in good light."""
    troops, fit = game.rules(Troops), filter(can_fight, game.serving(company.id, Merc))
    return sum((troop_strength(troops, merc) for merc in fit), Fraction(0))


def has_fought(game: Game, company: Company) -> bool:
    """Whether the company has had its one battle of this deluke. Only a living world keeps count."""
    deluke = calendar_of(game).deluke
    return company.fought is not None and company.fought // deluke == game.moment // deluke


def battle_ended(game: Game, fact: BattleEnded) -> None:
    if settings_of(game).living_world and fact.battle.slipped is None:
        for company_id in fact.battle.companies:
            game.put(game.get(Company, company_id).but(fought=calendar_of(game).after(0, fact.battle.began)))


def can_meet(game: Game, company: Company) -> bool:
    """Whether the company is out of battle, has had none in this deluke, and has someone on their feet."""
    is_free = company.battle is None and not has_fought(game, company)
    return is_free and any(merc.able for merc in game.serving(company.id, Merc))


def ground_at(game: Game, company: Company) -> str:
    """The ground that the company would fight on: that of its way, or else that of its job."""
    journey, job, grounds = game.all(Journey).get(company.id), held_by(game, company.id), game.rules(Troops).terrains
    leg = journey.ahead[0][0] if journey else company.way_back
    ground = (leg.ground if leg else None) or (job.opposition.ground if job else None)
    return ground if ground in grounds else grounds[0]


def meet(
    game: Game,
    company: Company,
    force: Force,
    digest: Digest,
    *,
    march: MarchingOrders | None = None,
    encamped: bool = False,
    rumour: Force | None = None,
) -> None:
    """Begin a battle in a random phase of the deluke that has just ended.

    Args:
        march: The orders under which the company marched in that deluke, if it has arrived since.
        encamped: The force is in its camp.
        rumour: What the company has heard of the force.
    """
    calendar, orders = calendar_of(game), march or company.orders
    phase = NIGHT if orders.night else draw(game, (1, len(calendar.phases))) - 1
    encounters.encounter(
        game,
        company,
        force,
        digest,
        terrain=ground_at(game, company),
        minute=calendar.start_of(phase, game.moment),
        enemy_camp="encamped" if encamped else None,
        rumour=rumour,
        security=orders.security,
    )


def is_barred(game: Game, company: Company) -> bool:
    """Whether the company's march waits for another's battle with the force that holds the way."""
    (leg, *_), behind = game.get(Journey, company.id).ahead
    force = journeys.force_on(game, leg)
    return force is not None and behind == journeys.meeting_point(leg) and engaged(game, force)


class Clash(NamedTuple):
    """How a battle between a company and a band came out."""

    company: Company
    result: Upshot  # for the company
    band: Force
    destroyed: bool  # the band is beaten, or has nobody left
    band_gone: bool  # it is destroyed, or has fled
    slipped: bool = False  # the company slipped away, with no fight

    @property
    def lost(self) -> bool:
        return self.result in ("beaten", "fled")


def clash_of(game: Game, battle: Battle) -> Clash | None:
    """Sum up a battle that has ended, if one of its sides was a band."""
    for side, own in enumerate(battle.sides):
        if own.force and own.force.band:
            company = game.get(Company, battle.sides[1 - side].company or 0)
            destroyed = battle.result(side) == "beaten" or not survivors(battle)
            gone = destroyed or battle.result(side) == "fled"
            return Clash(company, battle.result(1 - side), own.force, destroyed, gone, battle.slipped == 1 - side)
    return None

"""Allies who march as one. The leader's journey is the real one, and each follower has a copy of it."""

from bot.rules.game import Game
from bot.rules.text import bold, listed
from bot.rulesets.middenhjem.alliances import alliances_of, are_together, convoy_of
from bot.rulesets.middenhjem.facts import BattleEnded, DelukeEnded
from bot.rulesets.middenhjem.records.allies import Alliance
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.travel import journeys
from bot.rulesets.middenhjem.travel.baggage import hindrance
from bot.rulesets.middenhjem.whereabouts import place_of

PARTED = "stopped following"
"""The kind of the event that tells of it."""


def take_course(game: Game, company: Company, of: Company) -> list[str]:
    """Give a company another's place, journey and orders. Return a line on what it leaves behind, if anything."""
    journey = game.all(Journey).get(of.id)
    if not journey:
        if company.id in game.all(Journey) or not are_together(game, company, of):
            game.put(journeys.arrive(game, company, place_of(game, of), of.settlement).but(way_back=of.way_back))
        return []
    lost = [] if company.id in game.all(Journey) else journeys.depart(game, company)
    game.put(journey.but(id=company.id, company=company.id))
    game.put(company.but(settlement=None, camp=of.camp, orders=of.orders, bunkered=of.bunkered))
    return lost


def stop_following(game: Game, alliance: Alliance, why: str = "") -> str:
    """End a following. Return a line for a card, which is recorded as an event too."""
    assert alliance.follower
    follower, leader = (game.get(Company, one) for one in (alliance.follower, alliance.other(alliance.follower)))
    game.put(alliance.but(follower=None))
    text = f"no longer following {leader.name}{why and f': {why}'}."
    game.tell(PARTED, follower.id, text)
    return f"{bold(follower.name)}: {text}"


def break_up(game: Game, company_id: int) -> list[str]:
    """End every following that a company is part of."""
    return [stop_following(game, alliance) for alliance in alliances_of(game, company_id) if alliance.follower]


def leave_leader(game: Game, company_id: int) -> None:
    for alliance in alliances_of(game, company_id):
        if alliance.follower == company_id:
            stop_following(game, alliance)


def _cannot_march(game: Game, company: Company) -> str | None:
    return "it is in quarters" if company.quarters else hindrance(game, company) and "its baggage cannot move"


def after_orders(game: Game, company_id: int) -> list[str]:
    """Pass a company's new course on to its followers, and say so. A follower that sets its own course leaves."""
    lines, followers = [], []
    for alliance in (one for one in alliances_of(game, company_id) if one.follower):
        other = game.get(Company, alliance.other(company_id))
        if alliance.follower == company_id:
            lines.append(stop_following(game, alliance))
        elif why := _cannot_march(game, other) or (other.battle is not None and "it is in battle"):
            lines.append(stop_following(game, alliance, why))
        else:
            lines += take_course(game, other, game.get(Company, company_id))
            followers.append(bold(other.name))
    return [f"Following: {listed(followers)}.", *lines] if followers else lines


def drop_stragglers(game: Game, tick: DelukeEnded) -> None:
    """Before the march, end the following of those who cannot keep up, so that they never hold their leader."""
    for alliance in list(game.all(Alliance).values()):
        if alliance.follower:
            follower, leader = (
                game.get(Company, one) for one in (alliance.follower, alliance.other(alliance.follower))
            )
            if not are_together(game, follower, leader):
                stop_following(game, alliance, "they are no longer in one place")
            elif leader.quarters:
                stop_following(game, alliance, "that company has gone into quarters")
            elif leader.id in game.all(Journey) and (why := _cannot_march(game, follower)):
                stop_following(game, alliance, why)


def keep_up(game: Game, leader_id: int, tick: DelukeEnded) -> None:
    """Bring a leader's followers to where the deluke has taken it."""
    leader, *followers = convoy_of(game, game.get(Company, leader_id))
    for follower in followers:
        take_course(game, follower, leader)
        if leader.id in tick.marched:
            tick.marched[follower.id] = tick.marched[leader.id]
            follower = game.put(game.get(Company, follower.id).but(exerted=True))
            if follower.id not in game.all(Journey):
                journeys.tell_arrival(game, follower)


def battle_ended(game: Game, fact: BattleEnded) -> None:
    """Keep a convoy together, on whatever course the battle has set for the company that was engaged."""
    for engaged in (game.get(Company, side.company) for side in fact.battle.sides if side.company):
        for ally in convoy_of(game, engaged)[1:]:
            foes = fact.battle.sides[1 - fact.battle.side_of(engaged.id)].companies
            if ally.id not in foes and not ally.quarters and ally.battle in (None, fact.battle.id):
                take_course(game, ally, engaged)

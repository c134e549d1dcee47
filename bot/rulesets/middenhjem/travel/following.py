"""A company follows an ally's march, or stops following it."""

from bot.actions.access import find_company
from bot.rules.action import action
from bot.rules.game import Game
from bot.rules.report import Choice, Refusal, Report, offer, report
from bot.rules.text import bold
from bot.rulesets.middenhjem.alliances import alliance_between, are_together, convoy_of, leader_of, require_alliance
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.travel import convoys, journeys
from bot.rulesets.middenhjem.travel.pace import Column
from bot.rulesets.middenhjem.whereabouts import company_of, does


def button(game: Game, own: Company, ally: Company) -> Choice | None:
    """The button that follows an ally, if the company could now."""
    if game.objection(lambda: begin(game, own, ally)):
        return None
    return offer(f"Follow {ally.name}", follow, ally.id, own.id)


def stop_button(game: Game, own: Company, ally: Company) -> Choice | None:
    """The button that ends a following between two allies, if there is one."""
    alliance = alliance_between(game, own.id, ally.id)
    if not alliance or not alliance.follower:
        return None
    label = f"Stop following {ally.name}" if alliance.follower == own.id else f"March without {ally.name}"
    return offer(label, unfollow, ally.id, own.id)


def begin(game: Game, own: Company, leader: Company) -> list[str]:
    """Set a company to follow an ally, or refuse. Returns a line on each thing that it leaves behind."""
    alliance = require_alliance(game, own, leader)
    journeys.require_free_to_move(game, own)
    if len(convoy := convoy_of(game, own)) > 1:
        raise Refusal(f"{bold(own.name)} and {bold(convoy[1].name)} march together already.")
    if further := leader_of(game, leader.id):
        raise Refusal(f"{bold(leader.name)} is following {bold(further.name)}, and cannot lead a march too.")
    if not are_together(game, own, leader):
        raise Refusal(f"To follow {bold(leader.name)}, first march to where it is.")
    game.put(alliance.but(follower=own.id))
    return convoys.take_course(game, own, leader)


@action("allies.follow")
def follow(game: Game, leader: int, company: int) -> Report:
    own, ally = company_of(game, company), find_company(game, leader, Company)
    alone = Column(game, ally).pace(ally.orders).rate
    lost = begin(game, own, ally)
    rate = Column(game, ally).pace(ally.orders).rate
    game.tell("following", own.id, f"following {ally.name}.")
    return report(
        f"{does(own, 'follow')} {ally.name}",
        f"It marches and halts with {bold(ally.name)}, until it gives a marching order of its own.",
        f"Both go at the slower pace: {bold(f'{rate:,} rôst a deluke')}"
        + (f", down from {alone:,}." if rate < alone else "."),
        *lost,
    )


@action("allies.unfollow")
def unfollow(game: Game, other: int, company: int) -> Report:
    """End a following, at the word of the follower or of the leader."""
    own = company_of(game, company)
    alliance = require_alliance(game, own, find_company(game, other, Company))
    if not alliance.follower:
        raise Refusal("Neither is following the other now.")
    marching = "A march under way goes on, each at its own pace." if own.id in game.all(Journey) else None
    return report("The allies march apart", convoys.stop_following(game, alliance), marching)

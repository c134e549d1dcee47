"""A lieutenant with the duty "everything", who plays by the players' own buttons."""

from itertools import chain

from bot.actions.stories import answers as stories
from bot.rules.action import ACTIONS, Call
from bot.rules.digest import Digest
from bot.rules.events import Weight
from bot.rules.game import Actor, Game
from bot.rules.report import Report, Roll
from bot.rules.text import bold
from bot.rulesets.middenhjem import allying
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.facts import StepBegins
from bot.rulesets.middenhjem.matters import matters
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.whereabouts import in_the_field

MOST_PRESSES = 30  # in one tick


def take_turns(game: Game, tick: StepBegins) -> None:
    """Let each lieutenant play. A different one goes first each deluke, since they compete for the same jobs."""
    led = [company.id for company in in_the_field(game) if company.lieutenant == "everything"]
    first = game.minute // calendar_of(game).deluke % (len(led) or 1)
    for company_id in led[first:] + led[:first]:
        take_command(game, company_id, tick.digest)


def take_command(game: Game, company_id: int, digest: Digest) -> None:
    """Take the advised choice of each matter, and then of the matters which that raises."""
    allying.answer_requests(game, game.get(Company, company_id))
    pressed: list[Call] = []
    while len(pressed) < MOST_PRESSES and (call := _next(game, game.get(Company, company_id), pressed)):
        pressed.append(call)
        told = len(game.events)
        with game.attempt() as tried, game.acting_as(Actor.of(game.get(Company, company_id))):
            action = ACTIONS[call.action]
            card: Report = action.function(game, **call.args)
        if not tried.refusal and card.logged:
            _account_for(game, company_id, card, digest, has_told=len(game.events) > told)


def _next(game: Game, company: Company, pressed: list[Call]) -> Call | None:
    if company.battle is not None:
        return None
    waiting = chain(stories.matters(game, company.id), matters(game, company))
    advised = (matter.advised.call for matter in waiting if not matter.for_gms and matter.advised)
    return next((call for call in advised if call not in pressed), None)


def _account_for(game: Game, company_id: int, card: Report, digest: Digest, *, has_told: bool) -> None:
    """Record what the lieutenant did as an event, and put its rolls in the digest's Details."""
    if not has_told:
        news = card.title.removeprefix(f"{game.get(Company, company_id).name}: ")
        game.tell("lieutenant", company_id, f"the lieutenant reports: {news}.", Weight.ROUTINE)
    for section in card.parts:
        if rolls := [line for line in section.lines if isinstance(line, Roll)]:
            digest.roll(bold(card.title), *rolls, audience=section.audience)

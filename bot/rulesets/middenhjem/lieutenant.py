"""A lieutenant with the duty "everything", who plays by the players' own buttons."""

from bot.rules.action import ACTIONS, Call
from bot.rules.digest import Digest
from bot.rules.events import Weight
from bot.rules.game import Actor, Game
from bot.rules.report import Report, Roll
from bot.rules.text import bold
from bot.rulesets.middenhjem.matters import matters
from bot.rulesets.middenhjem.records.company import Company

MOST_PRESSES = 30  # in one tick


def take_command(game: Game, company_id: int, digest: Digest) -> None:
    """Take the advised choice of each matter, and then of the matters which that raises."""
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
    advised = (matter.advised.call for matter in matters(game, company) if not matter.for_gms and matter.advised)
    return next((call for call in advised if call not in pressed), None)


def _account_for(game: Game, company_id: int, card: Report, digest: Digest, *, has_told: bool) -> None:
    """The briefing says what was done, and the digest's Details has the rolls."""
    if not has_told:
        game.tell("lieutenant", company_id, f"the lieutenant reports: {card.title}.", Weight.ROUTINE)
    for section in card.parts:
        if rolls := [line for line in section.lines if isinstance(line, Roll)]:
            digest.roll(bold(card.title), *rolls, audience=section.audience)

"""Battles looked back on. This tells only what the public cards told."""

from bot.rules.action import ANSWER, action
from bot.rules.game import Game
from bot.rules.report import MENU, Option, Report, offer, part, view
from bot.rules.text import command, dotted, sentence, signed
from bot.rulesets.middenhjem.battle.actions.captives import fates
from bot.rulesets.middenhjem.battle.cards.pieces import billing, captivity, kind_and_terrain
from bot.rulesets.middenhjem.battle.field.line import names
from bot.rulesets.middenhjem.battle.steps.sides import battle_numbered, waiting_line
from bot.rulesets.middenhjem.records.battle import SIDES, Battle


def _remembered(game: Game, wanted: int | None = None) -> list[Battle]:
    """Oldest first, with the latest of those that are put away."""
    battles = {**game.past(Battle, wanted), **game.all(Battle)}
    return [battles[number] for number in sorted(battles)]


@action("battle.history")
def latest(game: Game) -> Report:
    """The last battle of the caller's company, or else of anyone's."""
    battles, current = _remembered(game), game.current_company()
    if not battles:
        return view("No battles yet", f"A GM begins one with {command('battle recon')} or {command('battle start')}.")
    own = [battle for battle in battles if current and current.id in (side.company for side in battle.sides)]
    return of_battle(game, (own or battles)[-1].id)


@action("battle.past")
def of_battle(game: Game, battle: int) -> Report:
    found = battle_numbered(game, battle)
    called = names(game, found)
    rounds = (
        part(
            *(
                dotted(
                    f"{sentence(called[side])}: {fought.strategies[side]}",
                    f"{fought.casualties[side]}% lost",
                    fought.positions[side] and f"Position {signed(fought.positions[side])}",
                )
                for side in SIDES
            ),
            heading=f"Round {number}" + (", tied" if fought.winner is None else f", to {called[fought.winner]}"),
        )
        for number, fought in enumerate(found.rounds, 1)
    )
    others = [
        Option(
            label=billing(game, other),
            value=str(other.id),
            description=dotted(game.calendar.day(other.began), other.outcome),
        )
        for other in reversed(_remembered(game, battle)[-MENU:])
        if other.id != found.id
    ]
    return view(
        billing(game, found),
        dotted(game.calendar.day(found.began), kind_and_terrain(found)),
        found.outcome or waiting_line(game, found),
        captivity(game, found) if found.stage == "captives" else None,
        *rounds,
        choices=[
            *(fates(found) if game.gm else []),
            offer("Another battle", of_battle, ANSWER).menu(others) if others else None,
        ],
    )

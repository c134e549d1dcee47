"""A GM begins a battle, weighs one beforehand, changes its light or ends it."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.actions.access import find_company
from bot.rules.action import Access, action
from bot.rules.game import Game
from bot.rules.names import Suggestion
from bot.rules.report import Refusal, Report, Tone, offer, report, view
from bot.rules.text import bold, command, counted
from bot.rulesets.middenhjem.battle.actions.captives import fates
from bot.rulesets.middenhjem.battle.actions.commanding import Named, post_named, side_called, unmistakable
from bot.rulesets.middenhjem.battle.actions.desk import card
from bot.rulesets.middenhjem.battle.cards.odds import odds_card
from bot.rulesets.middenhjem.battle.cards.pieces import billing, captivity
from bot.rulesets.middenhjem.battle.field.approach import GmWord
from bot.rulesets.middenhjem.battle.field.line import names
from bot.rulesets.middenhjem.battle.steps import endings
from bot.rulesets.middenhjem.battle.steps.meeting import (
    Lineup,
    as_fought,
    begin,
    drawn_up,
    meet,
    require_upright,
    scout,
    with_allies,
)
from bot.rulesets.middenhjem.battle.steps.progress import following
from bot.rulesets.middenhjem.battle.steps.sides import battle_numbered, require_unfinished
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.light import light_now
from bot.rulesets.middenhjem.questions import WhatIsAtStake
from bot.rulesets.middenhjem.records.battle import Battle, Force, Kind, Side


@dataclass(frozen=True)
class Meeting:
    """What a GM says of two sides that meet."""

    company: str
    enemy: str
    terrain: str | None = None
    light: str | None = None
    words: tuple[GmWord, GmWord] = (GmWord(), GmWord())


def _enemies(game: Game) -> list[Named]:
    """The forces and companies that the caller can name as an enemy. Only a GM is told of the forces."""
    forces = [Named(force.id, force.name, Side(force=force)) for force in game.all(Force).values() if game.gm]
    companies = [Named(c.id, c.name, Side(company=c.id)) for c in game.companies() if game.commands(c)]
    return unmistakable([*forces, *companies])


def enemy_names(game: Game) -> Iterator[Suggestion]:
    for _, name, side in _enemies(game):
        yield Suggestion(name, counted(side.force.size, "fighter") if side.force else "a company")


def _lineup(game: Game, meeting: Meeting) -> Lineup:
    company = Side(company=find_company(game, meeting.company).id)
    enemy = side_called(meeting.enemy, _enemies(game), "force or company", f"{command('battle force')} builds a force.")
    for side in (company, enemy.side):
        require_upright(game, side)
    sides = with_allies(game, (company, enemy.side))
    return drawn_up(game, sides, meeting.words, light_now(game, meeting.light), meeting.terrain)


@action("battle.recon", Access.GM, secret=True)
def reconnoitre(game: Game, meeting: Meeting) -> Report:
    lineup = _lineup(game, meeting)
    return card(game, following(game, *scout(game, meet(game, lineup), lineup)))


@action("battle.start", Access.GM, secret=True)
def start(game: Game, meeting: Meeting, kind: Kind = "pitched", confused: int | None = None) -> Report:
    return card(game, following(game, begin(game, meet(game, _lineup(game, meeting)), kind, confused)))


@action("battle.odds", Access.GM, secret=True)
def weigh(game: Game, meeting: Meeting, kind: Kind = "pitched", confused: int | None = None) -> Report:
    return odds_card(game, as_fought(_lineup(game, meeting).battle, kind, confused))


@action("battle.light", Access.GM, secret=True)
def relight(game: Game, source: str | None = None, side: str | None = None) -> Report:
    battle, light = game.get(Battle, post_named(game, side).battle), light_now(game, source)
    if light == battle.light:
        raise Refusal(f"The battle has that light already. {command('weather')} and {command('gm advance')} change it.")
    game.put(battle.but(light=light))
    return report("The light changes", billing(game, battle), str(light))


@action("battle.end", Access.GM, secret=True)
def end(game: Game, side: str | None = None) -> Report:
    battle = game.get(Battle, post_named(game, side).battle)
    if battle.stage == "captives":
        return view("The battle is over", captivity(game, battle), choices=fates(game, battle))
    surrenders = (
        offer(f"Surrender of {name}", call_off, battle.id, side) for side, name in enumerate(names(game, battle))
    )
    return view(
        f"End the battle of {' against '.join(names(game, battle))}?",
        "Wounds stay. A side that surrenders is taken captive.",
        *ask(game, WhatIsAtStake(battle)),
        tone=Tone.WARNING,
        choices=[offer("End it here", call_off, battle.id).danger(), *surrenders],
    )


@action("battle.call_off", Access.GM, destructive=True)
def call_off(game: Game, battle: int, surrenders: int | None = None) -> Report:
    found = battle_numbered(game, battle)
    require_unfinished(found)
    if surrenders is None:
        ending = endings.Ending("The GM ends the battle")
    else:
        yielded = f"The fighting ends with the surrender of {bold(names(game, found)[surrenders])}."
        ending = endings.victory(game, found, surrenders)._replace(remark=yielded)
    return card(game, [endings.finish(game, found, ending)])

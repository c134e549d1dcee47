"""Battles looked back on. This tells only what the public cards told."""

from collections.abc import Iterator

from bot.rules.action import ANSWER, action
from bot.rules.game import Game
from bot.rules.report import MENU, Choice, Option, Report, offer, part, view
from bot.rules.text import command, dotted, sentence, signed
from bot.rulesets.middenhjem.battle.actions import spoils
from bot.rulesets.middenhjem.battle.actions.captives import fates
from bot.rulesets.middenhjem.battle.cards.pieces import billing, captivity, kind_and_terrain
from bot.rulesets.middenhjem.battle.field.line import names
from bot.rulesets.middenhjem.battle.steps import heroes
from bot.rulesets.middenhjem.battle.steps.sides import battle_numbered, waiting_line
from bot.rulesets.middenhjem.records.battle import SIDES, Battle
from bot.rulesets.middenhjem.records.company import Company

LISTED = MENU - 1  # battles in the menu. One more is loaded, to learn whether there are older ones.


def _latest(game: Game, company: int | None, before: int | None) -> list[Battle]:
    """A company's battles or everyone's, newest first, with ids under `before`. There is one more than is listed."""
    battles = {**game.past(Battle, company=company, before=before), **game.all(Battle)}
    wanted = (
        battle
        for number, battle in sorted(battles.items(), reverse=True)
        if (before is None or number < before) and (company is None or company in battle.companies)
    )
    return list(wanted)[: LISTED + 1]


@action("battle.history")
def latest(game: Game) -> Report:
    """The last battle of the caller's company. Someone with no company gets the last of anyone's."""
    current = game.current_company()
    return page(game, current.id if current else None)


@action("battle.page")
def page(game: Game, company: int | None = None, before: int | None = None) -> Report:
    """The newest battle of one page of the history, with a menu of that page."""
    if battles := _latest(game, company, before):
        return of_battle(game, battles[0].id, company, before)
    if company is None:
        return view("No battles yet", f"A GM begins one with {command('battle recon')} or {command('battle start')}.")
    others = offer("Every company's battles", page) if len(game.all(Company)) > 1 else None
    return view("No battles yet", f"None is recorded for {game.get(Company, company).name}.", choices=[others])


def _browsing(game: Game, shown: int, company: int | None, before: int | None) -> Iterator[Choice]:
    battles = _latest(game, company, before)
    options = [
        Option(
            label=billing(game, other),
            value=str(other.id),
            description=dotted(game.calendar.day(other.began), other.outcome),
        )
        for other in battles[:LISTED]
        if other.id != shown
    ]
    if options:
        yield offer("Another battle", of_battle, ANSWER, company, before).menu(options)
    if len(battles) > LISTED:
        yield offer("Older battles", page, company, battles[LISTED - 1].id)
    if before:
        yield offer("Latest battles", page, company)
    if company and len(game.all(Company)) > 1:
        yield offer("Every company's battles", page)


@action("battle.past")
def of_battle(game: Game, battle: int, company: int | None = None, before: int | None = None) -> Report:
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
    return view(
        billing(game, found),
        dotted(game.calendar.day(found.began), kind_and_terrain(found)),
        found.outcome or waiting_line(game, found),
        captivity(game, found) if found.stage == "captives" else None,
        *(part(heroes.fate_line(game, found, hero), audience=heroes.told_to(found, hero)) for hero in found.heroes),
        *rounds,
        choices=[
            *(fates(game, found) if game.gm else []),
            *(spoils.buttons(found) if game.gm else []),
            *_browsing(game, found.id, company, before),
        ],
    )

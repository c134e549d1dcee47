"""The setting `patience`: what a tick does about those who are away."""

from collections.abc import Iterable
from itertools import chain

from bot.actions import petitions, pings
from bot.rules.game import Game
from bot.rules.matters import Matter
from bot.rules.records import Company, Waiting
from bot.rules.tables import Settings


def _timed(game: Game, companies: Iterable[Company]) -> list[Matter]:
    own = (matter for company in companies for matter in game.ruleset.timed_matters(game, company))
    return [matter for matter in own if matter.default or matter.holds_tick]


def count_tick(game: Game) -> None:
    """Count a tick of the schedule, and carry out the defaults that fall due with it."""
    matters = [*_timed(game, game.companies()), *petitions.matters(game)] if game.rules(Settings).patience else []
    waiting = game.one(Waiting)
    # Those that no card has announced arose before this tick.
    waits = {pings.key_of(matter): pings.wait_of(game, matter) for matter in matters}
    game.put(waiting.but(ticks=waiting.ticks + 1, matters=waiting.matters | waits))
    for matter in matters:
        left = pings.ticks_left(game, matter)
        if left is not None and left <= 0 and (fresh := _as_it_is_now(game, matter)) and fresh.default:
            with game.attempt():
                fresh.default.carry_out()


def _as_it_is_now(game: Game, matter: Matter) -> Matter | None:
    """An earlier default may have changed it, or settled it."""
    same_company = (company for company in game.companies() if company.id == matter.company)
    current = chain(_timed(game, same_company), petitions.matters(game, [matter.company]))
    return next((now for now in current if now.key == matter.key), None)


def holds_left(game: Game) -> int:
    """A campaign has only so many in a period."""
    waiting = game.one(Waiting)
    held = waiting.held if waiting.held_in == game.calendar.period(game.minute) else 0
    return game.rules(Settings).patience - held


def hold_tick(game: Game) -> list[Matter]:
    """The matters for which this tick is held, if it is."""
    left = holds_left(game)
    causes = [matter for matter in _timed(game, game.companies()) if matter.holds_tick] if left > 0 else []
    if causes:
        held = game.rules(Settings).patience - left + 1
        game.put(game.one(Waiting).but(held_in=game.calendar.period(game.minute), held=held))
    return causes

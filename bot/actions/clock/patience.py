"""The setting `patience`: what a tick does about those who are away."""

from collections.abc import Iterable
from itertools import chain

from bot.actions import petitions, pings, waits
from bot.actions.stories import answers as stories
from bot.rules.caching import until_changed
from bot.rules.game import Game
from bot.rules.matters import Matter
from bot.rules.records import Company, Record
from bot.rules.tables import Settings


class HeldTicks(Record):
    """How many ticks were held in the last period of the calendar that had any."""

    kind = "held_ticks"
    undoable = False

    period: str = ""
    count: int = 0


def _timed(game: Game, companies: Iterable[Company]) -> list[Matter]:
    return [matter for company in companies for matter in _timed_of(game, company)]


@until_changed  # a tick asks twice: for its defaults, and whether it is held
def _timed_of(game: Game, company: Company) -> list[Matter]:
    own = chain(game.ruleset.timed_matters(game, company), stories.matters(game, company.id))
    return [matter for matter in own if matter.default or matter.holds_tick]


def count_tick(game: Game) -> None:
    """Count a tick of the schedule, and carry out the defaults that fall due with it."""
    matters = [*_timed(game, game.companies()), *petitions.matters(game)] if game.rules(Settings).patience else []
    for matter in matters:
        wait = waits.wait_of(game, matter)
        game.put(wait.but(ticks=wait.ticks + 1))
    for matter in matters:
        left = pings.ticks_left(game, matter)
        if left is not None and left <= 0 and (fresh := _as_it_is_now(game, matter)) and fresh.default:
            with game.attempt():
                fresh.default.carry_out()


def _as_it_is_now(game: Game, matter: Matter) -> Matter | None:
    """Look a matter up again, since an earlier default may have changed it or ended it."""
    same_company = (company for company in game.companies() if company.id == matter.company)
    current = chain(_timed(game, same_company), petitions.matters(game, [matter.company]))
    return next((now for now in current if now.key == matter.key), None)


def holds_left(game: Game) -> int:
    """Count the ticks that may still be held in this period of the calendar."""
    held = game.one(HeldTicks)
    return game.rules(Settings).patience - (held.count if held.period == game.calendar.period(game.minute) else 0)


def hold_tick(game: Game) -> list[Matter]:
    """Hold this tick if a matter asks for that and holds are left. Returns the matters that hold it."""
    left = holds_left(game)
    causes = [matter for matter in _timed(game, game.companies()) if matter.holds_tick] if left > 0 else []
    if causes:
        held = game.rules(Settings).patience - left + 1
        game.put(HeldTicks(period=game.calendar.period(game.minute), count=held))
    return causes

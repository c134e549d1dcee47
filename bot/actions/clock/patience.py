"""The setting `patience`: what a tick does about those who are away."""

from bot.actions import inbox, pings
from bot.rules.game import Game
from bot.rules.matters import Matter
from bot.rules.records import Company, Waiting
from bot.rules.tables import Settings


def count_tick(game: Game) -> None:
    """Count a tick of the schedule, and carry out the defaults that fall due with it."""
    patient = game.rules(Settings).patience
    if patient:
        pings.remember(game, (), inbox.matters_of(game))  # those that no card has announced arose before this tick
    waiting = game.one(Waiting)
    game.put(waiting.but(ticks=waiting.ticks + 1))
    for matter in inbox.matters_of(game) if patient else ():
        left = pings.ticks_left(game, matter)
        if left is not None and left <= 0 and (fresh := _as_it_is_now(game, matter)) and fresh.default:
            with game.attempt():
                fresh.default.carry_out()


def _as_it_is_now(game: Game, matter: Matter) -> Matter | None:
    """An earlier default may have changed it, or settled it."""
    companies = [game.get(Company, matter.company)] if matter.company else None
    return next((now for now in inbox.matters_of(game, companies) if now.key == matter.key), None)


def hold_tick(game: Game) -> list[Matter]:
    """The matters for which this tick is held, if it is. A campaign has only so many holds in a period."""
    patience, waiting, period = game.rules(Settings).patience, game.one(Waiting), game.calendar.period(game.minute)
    held = waiting.held if waiting.held_in == period else 0
    causes = [matter for matter in inbox.matters_of(game) if matter.holds_tick] if held < patience else []
    if causes:
        game.put(waiting.but(held_in=period, held=held + 1))
    return causes

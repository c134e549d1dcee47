"""Whom a card pings: whoever a matter waits on, as it arises and once more before its default or its harm."""

from collections.abc import Iterable

from bot.actions.timetable.schedule import Schedule
from bot.actions.waits import note_told, times_told, wait_of
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.records import Company
from bot.rules.report import Report
from bot.rules.tables import Settings


def ticks_left(game: Game, matter: Matter) -> int | None:
    """Count the ticks until a matter's default is carried out. None if it never is."""
    patience = game.rules(Settings).patience
    if not patience or not matter.default:
        return None
    return patience - wait_of(game, matter).ticks


def consequence(game: Game, matter: Matter) -> str:
    """Say what happens if nobody answers, and when. Only a running schedule carries out defaults."""
    left = ticks_left(game, matter)
    if left is None or not matter.default or not game.one(Schedule).due:
        return matter.lapse
    when = "at the next tick" if left <= 1 else f"in {left} ticks"
    return f"{matter.lapse} With no answer, {matter.default.outcome} {when}.".strip()


def awaited(game: Game, matter: Matter) -> list[int]:
    """List the users whom a matter waits on. A matter for the GMs waits on their roles as well."""
    if matter.for_gms:
        return list(game.charter.gms)
    return list(matter.deciders) or [game.get(Company, matter.company or 0).captain]


def needs_telling(game: Game, matter: Matter, next_tick: int) -> bool:
    """Whether it is new, or has had one ping and comes to its default or its harm by this minute."""
    left, pings = ticks_left(game, matter), times_told(game, matter)
    last_call = (left is not None and left <= 1) or (matter.due is not None and matter.due <= next_tick)
    return matter.urgency is not Urgency.OPEN and (pings == 0 or (pings == 1 and last_call))


def pinging(game: Game, card: Report, matters: Iterable[Matter], *, spared: int = 0) -> Report:
    """Add to a card a ping for whoever these matters wait on."""
    loud = [matter for matter in matters if not matter.quiet]
    users = [user for matter in loud for user in (*awaited(game, matter), *matter.also_pings) if user != spared]
    for_gms = any(matter.for_gms for matter in loud) and not (spared and game.gm)
    return card.but(
        ping_users=tuple(dict.fromkeys([*card.ping_users, *users])),
        ping_roles=tuple(dict.fromkeys([*card.ping_roles, *(game.charter.gm_roles if for_gms else ())])),
    )


def announcing(game: Game, card: Report, matters: Iterable[Matter]) -> Report:
    """Ping for those of an action's matters that are new. Whoever has just acted is not pinged."""
    new = [matter for matter in matters if matter.urgency is not Urgency.OPEN and not times_told(game, matter)]
    note_told(game, new)
    return pinging(game, card, new, spared=game.caller.id)

"""How long each matter has waited, and how often a card has told of it. Nothing else of a matter is stored."""

from collections.abc import Iterable
from zlib import crc32

from pydantic import Field

from bot.rules.game import Game
from bot.rules.matters import Matter
from bot.rules.records import Record


class Wait(Record):
    """One matter's wait. Its id is a checksum of the matter's key, so that undo takes back each wait by itself."""

    kind = "wait"

    ticks: int = Field(0, ge=0)  # that have counted towards `patience`
    pings: int = Field(0, ge=0)
    told_of: tuple[int, ...] = ()  # the mercs whom the matter was about when it was last told

    @property
    def scope(self) -> tuple[str, ...]:
        return ()


def key_of(matter: Matter) -> str:
    return f"{matter.company or 0}:{matter.key}"


def new_wait(matter: Matter) -> Wait:
    return Wait(id=crc32(key_of(matter).encode()))


def wait_of(game: Game, matter: Matter) -> Wait:
    fresh = new_wait(matter)
    return game.all(Wait).get(fresh.id, fresh)


def times_told(game: Game, matter: Matter) -> int:
    """Count the cards that have told of a matter. It counts as untold once it is about one more merc."""
    wait = wait_of(game, matter)
    return wait.pings if set(matter.mercs) <= set(wait.told_of) else 0


def note_told(game: Game, matters: Iterable[Matter]) -> None:
    for matter in matters:
        game.put(wait_of(game, matter).but(pings=times_told(game, matter) + 1, told_of=tuple(matter.mercs)))


def forget_all_but(game: Game, matters: Iterable[Matter]) -> None:
    """Drop the waits of matters that are over."""
    kept = {new_wait(matter).id for matter in matters}
    for wait in [wait for wait in game.all(Wait).values() if wait.id not in kept]:
        game.drop(wait)

"""Uploads that wait in memory: for a yes, or for the other parts of their export."""

from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple

WAITING = 8  # in one guild
MOST_BYTES = 256 * 2**20
LIFETIME = timedelta(hours=1)


class Key(NamedTuple):
    guild: int
    user: int
    mark: str


class Held(NamedTuple):
    since: datetime
    parts: dict[int, bytes]  # by number
    last: int | None = None  # the number of the last part, once it has come

    @property
    def missing(self) -> int | None:
        """The number of the first part that has yet to come."""
        wanted = range(1, (self.last or max(self.parts) + 1) + 1)
        return next((number for number in wanted if number not in self.parts), None)

    def in_order(self) -> list[bytes]:
        return [self.parts[number] for number in sorted(self.parts)]


class HeldUploads:
    def __init__(self) -> None:
        self._held: dict[Key, Held] = {}  # oldest first

    def put(self, key: Key, held: Held) -> None:
        """Hold an upload. If that takes too much memory, the guild that holds the most loses its oldest."""
        self.take(key, held.since)
        self._held[key] = held
        if sum(other.guild == key.guild for other in self._held) > WAITING:
            self._drop_oldest(key.guild)
        while (sizes := self._sizes()).total() > MOST_BYTES:
            self._drop_oldest(max(sizes, key=sizes.__getitem__))

    def take(self, key: Key, now: datetime) -> Held | None:
        self._held = {other: held for other, held in self._held.items() if now - held.since < LIFETIME}
        return self._held.pop(key, None)

    def clear(self) -> None:
        self._held.clear()

    def _sizes(self) -> Counter[int]:
        sizes: Counter[int] = Counter()
        for key, held in self._held.items():
            sizes[key.guild] += sum(map(len, held.parts.values()))
        return sizes

    def _drop_oldest(self, guild: int) -> None:
        del self._held[next(key for key in self._held if key.guild == guild)]

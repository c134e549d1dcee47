"""Game time. The clock counts minutes; each ruleset names and groups them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping

from bot.rules.text import counted, indefinite, sentence

HOUR = 60
DAY = 24 * HOUR


class Calendar(ABC):
    step: str
    """The unit that a tick passes. As each one ends, things happen."""

    @property
    @abstractmethod
    def lengths(self) -> Mapping[str, int]:
        """The minutes in each unit, by its name in the singular."""

    @abstractmethod
    def day(self, minute: int) -> str:
        """The step that a minute lies in, such as "Uke 1, deluke 3"."""

    def date(self, minute: int) -> str:
        """Write a minute's date, with the time of day in a game that keeps it."""
        return self.day(minute)

    def period(self, minute: int) -> str:
        """The longer span that a minute lies in, such as "Uke 1". The chronicle has a heading for each."""
        return self.day(minute).partition(",")[0]

    def span(self, amount: int, unit: str) -> str:
        """Write a span of time as the start of a title: "An hour", or "3 weeks"."""
        return sentence(indefinite(unit)) if amount == 1 else counted(amount, unit)

    @property
    def units(self) -> Collection[str]:
        """The names of the units by which a GM can advance the clock."""
        return self.lengths.keys()

    @property
    def step_length(self) -> int:
        return self.lengths[self.step]

    def later(self, minute: int, amount: int, unit: str) -> int:
        return minute + amount * self.lengths[unit]

    def end_of(self, unit: str, minute: int) -> int:
        """The minute at which the unit that is under way ends, and the next begins."""
        return (minute // self.lengths[unit] + 1) * self.lengths[unit]

    def steps_until(self, minute: int, later: int) -> int:
        """How many steps end between two minutes."""
        return later // self.step_length - minute // self.step_length

"""Phases, delukes and ukes."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import accumulate
from typing import Self

from pydantic import Field, model_validator

from bot.rules import calendar
from bot.rules.calendar import DAY, HOUR
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Name
from bot.rules.report import part
from bot.rules.tables import Chapter, Count, Table
from bot.rules.text import bold, counted

PHASE, DELUKE, HALF_UKE, UKE = "phase", "deluke", "half-uke", "uke"


class Phase(Frozen):
    name: Name
    minutes: int = Field(ge=1, le=DAY)


class CalendarRules(Chapter):
    file = "calendar"

    delukes_per_half_uke: Count
    half_ukes_per_month: Count
    opening_phase: str
    phases: tuple[Phase, ...] = Field(min_length=1, max_length=24)

    @model_validator(mode="after")
    def _opens_in_a_phase(self) -> Self:
        if self.opening_phase not in (phase.name for phase in self.phases):
            raise ValueError("opening_phase must be one of the phases")
        return self

    @cached_property
    def calendar(self) -> "Calendar":
        return Calendar(self)

    def tables(self) -> Iterable[Table]:
        days = self.calendar
        phases = (f"{bold(phase.name)} {phase.minutes} minutes" for phase in self.phases)
        yield Table(
            "Calendar",
            [
                f"A {bold(DELUKE)} has {days.deluke / HOUR:g} hours, a {bold(HALF_UKE)} "
                f"{counted(self.delukes_per_half_uke, DELUKE)} and an {bold(UKE)} {days.delukes_per_uke}.",
                "Searches reopen as each half-uke ends, and payday comes as each uke ends.",
                part(*phases, heading="The phases of a deluke"),
            ],
        )


class Calendar(calendar.Calendar):
    step = DELUKE

    def __init__(self, rules: CalendarRules) -> None:
        self.phases = [phase.name for phase in rules.phases]
        *self._starts, self.deluke = accumulate((phase.minutes for phase in rules.phases), initial=0)
        self.half_uke = self.deluke * rules.delukes_per_half_uke
        self.uke = 2 * self.half_uke
        self.month = self.half_uke * rules.half_ukes_per_month
        self.delukes_per_uke = self.uke // self.deluke
        self.opening = self._starts[self.phases.index(rules.opening_phase)]

    @property
    def lengths(self) -> Mapping[str, int]:
        return {"hour": HOUR, DELUKE: self.deluke, HALF_UKE: self.half_uke, UKE: self.uke}

    @property
    def units(self) -> Collection[str]:
        return DELUKE, HALF_UKE, UKE, PHASE, "hour"

    def phase(self, minute: int) -> int:
        """The index of a minute's phase in `phases`. A name would not do, since three are called Kveldtid."""
        return bisect_right(self._starts, minute % self.deluke) - 1

    def later(self, minute: int, amount: int, unit: str) -> int:
        if unit != PHASE:
            return super().later(minute, amount, unit)
        delukes, phase = divmod(self.phase(minute) + amount, len(self.phases))
        return (minute // self.deluke + delukes) * self.deluke + self._starts[phase]

    def after(self, delukes: int, minute: int) -> int:
        """The minute at which so many delukes have ended, this one included."""
        return (minute // self.deluke + delukes) * self.deluke

    def start_of(self, phase: int, minute: int) -> int:
        """The minute at which a phase begins, in the deluke of another minute."""
        return minute // self.deluke * self.deluke + self._starts[phase]

    def delukes_left(self, unit: str, minute: int) -> int:
        """How many delukes are left of the half-uke or the uke, this one included."""
        return self.steps_until(minute, self.end_of(unit, minute))

    def day(self, minute: int) -> str:
        uke, rest = divmod(minute, self.uke)
        return f"Uke {uke + 1}, deluke {rest // self.deluke + 1}"

    def date(self, minute: int) -> str:
        return f"{self.day(minute)} · {self.phases[self.phase(minute)]}"


def calendar_of(game: Game) -> Calendar:
    return game.rules(CalendarRules).calendar


def ukes_from_now(game: Game, ukes: int) -> int:
    """The minute at which so many ukes' worth of delukes have ended, this one included."""
    calendar = calendar_of(game)
    return calendar.after(ukes * calendar.delukes_per_uke, game.minute)

"""The numbers of bands and what is told of them, and how `/table` shows them."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field, StringConstraints

from bot.rules.frozen import Frozen
from bot.rules.records import Name, Note
from bot.rules.tables import Chapter, Count, Factor, Table
from bot.rules.text import counted, listed
from bot.rulesets.middenhjem.calendar import UKE
from bot.rulesets.middenhjem.lots import Percent, Span, Whole
from bot.rulesets.middenhjem.world.tables import Share

Lines = Annotated[tuple[Note, ...], Field(min_length=1)]
HalfName = Annotated[Name, StringConstraints(max_length=29)]


class LeftAlone(Frozen):
    growth: Span
    raid: Percent
    most_raids: Count
    danger_at: tuple[Count, ...]
    routes: Percent
    fee: Percent


class Finding(Frozen):
    after_victory: Percent
    raids: Count
    hunt: Percent


class Leaders(Frozen):
    with_party: Percent
    captive_ukes: Count
    grudge_after: Count
    grudge: Percent
    grudge_threat: Annotated[Factor, Field(le=10)]
    escapes: Count
    remembered: int = Field(ge=1, le=10)


class LeaderNames(Frozen):
    given: tuple[HalfName, ...] = ()
    bynames: tuple[HalfName, ...] = ()


class News(Frozen):
    raids: Lines
    arrivals: Lines
    ends: Lines
    heirs: Lines
    grudges: Lines
    deposed: Lines
    entrances: Lines


class Bands(Chapter):
    file = "bands"

    per_settlement: Share
    strength: Span
    most_strength: Whole
    over_strongest: Annotated[Factor, Field(le=10)]
    least_strength: Whole
    party: Share
    deserters: Share
    nearest: Count
    lair: Span
    vacant_ukes: Count
    successor: Percent
    unique: tuple[Name, ...]
    left_alone: LeftAlone
    finding: Finding
    leaders: Leaders
    leader_names: dict[Name, LeaderNames]
    news: News
    raids: dict[Name, tuple[Note, ...]]

    def tables(self) -> Iterable[Table]:
        alone, finding = self.left_alone, self.finding
        yield Table(
            "Bands",
            [
                f"In a living world, notices and the road bring parties of the {self.nearest} nearest bands. "
                f"What a party loses, its band has lost. Of one that flees, {self.deserters} never go back.",
                f"In each {UKE} that nobody beats it, a band gains TS {alone.growth[0]} to {alone.growth[1]}, "
                f"and raids {alone.raid}% of the time. Each victory over it answers one raid.",
                f"Each unanswered raid adds {alone.fee}% to the fees against it. The routes near its lair are "
                f"1 more dangerous at {listed(map(str, alone.danger_at), 'and again at')} raids.",
                f"A lair is found after {finding.after_victory}% of victories, or after {finding.raids} raids. "
                "Its lord then posts the hunt for it, and a victory there destroys the band.",
                f"Another band may take the lair after {counted(self.vacant_ukes, UKE)}.",
                f"A leader comes with {self.leaders.with_party}% of parties. One who escapes or is ransomed bears a "
                f"grudge, and finds the company on {self.leaders.grudge}% of its days of march.",
            ],
        )

"""The ladder of ranks: what each earns, and what is expected of those who lead."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Self

from pydantic import Field, model_validator

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import Suggestion, match_short, pick
from bot.rules.records import Name
from bot.rules.report import MENU, part
from bot.rules.tables import Chapter, Count, Price, Table
from bot.rules.text import bold, counted, dotted, fold, listed
from bot.rulesets.traveller.records import Recruit
from bot.rulesets.traveller.skills import Skill, meets
from bot.rulesets.traveller.words import cr


class Rank(Frozen):
    name: Name
    increase: Price
    shares: int = Field(ge=0, le=1_000)
    grade: str = ""

    @property
    def worth(self) -> str:
        return dotted(f"+{cr(self.increase)}", counted(self.shares, "share"))


class Grade(Frozen):
    expected: tuple[Skill, ...] = ()
    helpful: tuple[Skill, ...] = ()


class Ranks(Chapter):
    file = "ranks"

    ladder: tuple[Rank, ...] = Field(min_length=1, max_length=MENU)
    skill_bumps: tuple[Count, ...] = Field(max_length=10)
    grades: dict[Name, Grade]
    short_forms: dict[Name, Name]

    @model_validator(mode="after")
    def _is_a_ladder(self) -> Self:
        if len({fold(rank.name) for rank in self.ladder}) < len(self.ladder):
            raise ValueError("two ranks have the same name")
        if unknown := {rank.grade for rank in self.ladder} - {"", *self.grades}:
            raise ValueError(f"there is no grade {listed(sorted(unknown), 'or')}")
        return self

    @cached_property
    def by_name(self) -> dict[str, Rank]:
        return {rank.name: rank for rank in self.ladder}

    @cached_property
    def rung(self) -> dict[str, int]:
        return {rank.name: position for position, rank in enumerate(self.ladder)}

    def read(self, typed: str) -> str:
        return match_short(typed, self.by_name, self.short_forms) or pick(typed, self.by_name, "rank")

    def shares(self, recruit: Recruit) -> int:
        """What a recruit's rank and primary skill are worth on the share scheme."""
        bump = sum(recruit.primary_skill >= level for level in self.skill_bumps)
        return self.ladder[min(self.rung[recruit.rank] + bump, len(self.ladder) - 1)].shares

    def lacks(self, recruit: Recruit) -> list[str]:
        """The skills that are expected at a recruit's rank, and missing."""
        grade = self.grades.get(self.by_name[recruit.rank].grade, Grade())
        return [skill for skill in grade.expected if not meets(recruit.skills, skill)]

    def tables(self) -> Iterable[Table]:
        bumps = (
            f"Primary skill {level} or more earns the shares of {counted(ranks, 'rank')} higher."
            for ranks, level in enumerate(sorted(self.skill_bumps), 1)
        )
        grades = (
            part(
                listed(rank.name for rank in self.ladder if rank.grade == name),
                f"Expected: {listed(grade.expected)}" if grade.expected else None,
                f"Helpful: {listed(grade.helpful)}" if grade.helpful else None,
                heading=name,
            )
            for name, grade in self.grades.items()
        )
        yield Table("Ranks", [*(f"{bold(rank.name)} {rank.worth}" for rank in self.ladder), *bumps])
        yield Table("NCOs and officers", ["An NCO should also have the skills of those whom they lead.", *grades])


def rank_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(rank.name, rank.worth) for rank in game.rules(Ranks).ladder)

"""A story as Middenhjem has it: with rolls, natures, and effects besides money."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.rules import stories
from bot.rules.marks import RowOf
from bot.rules.records import Name
from bot.rules.tables import Modifier
from bot.rulesets.middenhjem.records.lords import BEST_STANDING, WORST_STANDING

MOST_DELAY = 8  # delukes
MOST_WOUND = 10  # dice


class Effects(stories.Effects):
    renown: Modifier = 0
    standing: int = Field(0, ge=2 * WORST_STANDING, le=2 * BEST_STANDING)  # steps
    lord: Name | None = None  # with whom, if not the lord in whose land the company is
    loyalty: Modifier = 0
    loyalty_check: bool = False
    delay: int = Field(0, ge=0, le=MOST_DELAY)
    wound: int = Field(0, ge=0, le=MOST_WOUND)
    recruit: Annotated[Name, RowOf("troops.types")] | None = None
    called: Name | None = None  # the recruit
    battle: Annotated[Name, RowOf("foes.foes")] | None = None


class Answer(stories.Answer):
    against: Annotated[Name, RowOf("natures.natures", optional=True)] | None = None
    skill: Annotated[Name, RowOf("rolls.defaults", optional=True)] | None = None
    modifier: Modifier = 0
    then: Effects | None = None
    otherwise: Effects | None = None  # what follows a failed roll

    @model_validator(mode="after")
    def _a_roll_can_fail(self) -> Self:
        if bool(self.skill) != bool(self.otherwise):
            raise ValueError("a choice has both a skill and an otherwise, or neither")
        return self


class Story(stories.Story):
    choices: Mapping[Name, Answer] = Field(max_length=stories.MOST_CHOICES)

"""A story as Middenhjem has it, with rolls, natures and more effects; and what a company remembers of its incidents."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.rules import stories
from bot.rules.frozen import Frozen
from bot.rules.marks import RowOf
from bot.rules.records import MercId, Name, Owned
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
    edge: int = Field(0, ge=-10, le=10)  # on reconnaissance against the job's foe
    # These act on the merc and the band that an incident is about.
    merc_loyalty: Modifier = 0
    gear: int = Field(0, ge=0, le=4)  # grades
    leaves: bool = False
    band_strength: int = Field(0, ge=-90, le=100)  # percent
    grudge: bool | None = None
    # These lead to later incidents.
    remember: Name | None = None
    next: Name | None = None
    after: int = Field(1, ge=1, le=100)  # delukes until the next, at the soonest

    @property
    def lasts(self) -> bool:
        """Whether they change more than coin, time, a wound or a little renown or goodwill."""
        on_people = self.standing or self.loyalty or self.recruit or self.gear or self.leaves
        on_foes = self.battle or self.band_strength or self.grudge is not None
        return bool(on_people or on_foes or self.remember or self.next)


class CastEffects(Effects):
    """The effects of a story under way, which know whom they act on."""

    merc: MercId | None = None
    foe: Name | None = None  # the band's name


class Attempt(stories.Answer):
    """A choice's roll, and the nature that it goes against."""

    against: Annotated[Name, RowOf("natures.natures", optional=True)] | None = None
    skill: Annotated[Name, RowOf("rolls.defaults", optional=True)] | None = None
    modifier: Modifier = 0
    otherwise: Effects | None = None  # what follows a failed roll

    @model_validator(mode="after")
    def _a_roll_can_fail(self) -> Self:
        if bool(self.skill) != bool(self.otherwise):
            raise ValueError("a choice has both a skill and an otherwise, or neither")
        return self


class Answer(Attempt):
    then: CastEffects | None = None
    otherwise: CastEffects | None = None


class Cast(Frozen):
    """Who and what an incident is about."""

    blanks: Mapping[str, str] = Field(default_factory=dict)  # what stands for {lord}, {site} and the rest
    merc: MercId | None = None


class Story(stories.Story):
    choices: Mapping[Name, Answer] = Field(max_length=stories.MOST_CHOICES)
    cast: Cast = Cast()
    recalls: bool = False  # it names someone or something from the company's own past


class FollowUp(Frozen):
    title: Name
    due: int  # the minute
    cast: Cast


class Recollection(Owned):
    """What a company's later incidents can refer to. Each part keeps only its latest few."""

    kind = "recollection"

    choices: Mapping[Name, Cast] = Field(default_factory=dict)  # by what each is remembered as
    follow_ups: tuple[FollowUp, ...] = ()
    finished: tuple[Cast, ...] = ()  # its jobs

"""What a Traveller campaign remembers."""

from typing import Annotated

from pydantic import Field

from bot.rules import records
from bot.rules.frozen import Frozen
from bot.rules.marks import RowOf
from bot.rules.records import CompanyId, Name, Note, Noted, Owned, Record, SettlementId
from bot.rules.report import company_only, user_only
from bot.rules.tables import Modifier, Price
from bot.rulesets.traveller import skills
from bot.rulesets.traveller.skills import Skills
from bot.rulesets.traveller.uwp import Base, Uwp

DEAD = "dead"
DISCHARGED = "discharged"
NO_EQUIPMENT = "None"  # a word, since an empty cell of a roster file means the standard equipment

TraitName = Annotated[str, RowOf("recruits.traits")]


class World(records.Settlement):
    uwp: Uwp
    bases: tuple[Base, ...] = ()
    hex: str = ""
    sector: str = ""  # tells apart the maps whose hexes have the same numbers


class Company(records.Company):
    shares: bool = False  # whether new recruits sign on the share scheme
    salaries: int = 0  # all that it has paid, less all that payouts have counted, which may be more
    shortfall: int = Field(0, ge=0)  # the loss that the last payout carried forward
    arrives: int = 0  # the minute at which its last passage ends; until then it is in jump to its world
    undrawn: int = Field(0, ge=0)  # the commander's profit that is still in the treasury


class Booking(Owned):
    """A ledger line, other than salaries, that no payout has counted yet."""

    kind = "booking"

    amount: int
    note: str
    minute: int
    counts: bool  # if not, a GM has yet to say; one that is found not to count is dropped
    is_advance: bool = False  # it waits for the payout of its ticket


class Ticket(Noted):
    """A job, from its offer until it is settled."""

    kind = "ticket"

    name: Name
    fee: int = Field(ge=1)
    weeks: int = Field(ge=1)
    advance: int = Field(0, ge=0)  # part of the fee
    world: SettlementId | None = None
    patron: Note = ""
    details: Note = ""
    declined: tuple[int, ...] = ()  # by these companies
    company: CompanyId | None = None  # that has accepted it
    ends: int | None = None  # the minute; known once the company is on its world, or on its way there

    @property
    def scope(self) -> tuple[str, ...]:
        return (f"ticket:{self.id}", *([company_only(self.company)] if self.company else []))


class RecruitType(Frozen):
    salary: Price
    skills: Skills
    dm: Modifier = 0
    equipment: Note = NO_EQUIPMENT

    @property
    def primary_skill(self) -> int:
        return max(map(skills.level, self.skills))


class CustomType(Record):
    kind = "recruit_type"

    name: Name
    author: int
    type: RecruitType


class Recruit(records.Merc):
    """One person in a force. It copies its type's salary and skills, so changing the type does not change it."""

    rank: Annotated[Name, RowOf("ranks.by_name")]
    base_salary: Price
    primary_skill: int = Field(ge=0, le=skills.HIGHEST)
    skills: Skills
    equipment: Note
    trait: TraitName = ""
    pay_offer: int = Field(0, ge=-100)  # percent
    shares: bool = False
    forgoes_salary: bool = False
    left: int | None = None  # the minute of death or discharge
    changes_scheme: bool = False  # they join or leave the share scheme as the next month begins
    terms_since: int = 0  # the minute at which the salary last changed
    earned_before: int = Field(0, ge=0)  # what they had earned that month, before that change
    fit_again: int = 0  # the minute until which a wound keeps them out of action


class Drive(Owned):
    """A recruiting drive: the weeks in which one player looks for recruits on the company's world."""

    kind = "drive"

    recruiter: int
    pace: str
    pace_dm: int
    ends: int
    checks: int = 0
    stats: dict[str, int | str] = Field(default_factory=dict)  # of the recruiter's sheet, as the drive began

    @property
    def scope(self) -> tuple[str, ...]:
        """Include the recruiter in the scope, so that undo never leaves one player with two drives."""
        return (*super().scope, user_only(self.recruiter))


class Applicants(Owned):
    """The people whom one recruiting check found, and who have not signed yet."""

    kind = "applicants"

    role: Name
    type: RecruitType
    trait: TraitName
    pay_offer: int
    full_salary: bool = False  # they were promised it, so their check had no penalty for the share scheme
    count: int = Field(ge=1)
    ready: int  # the minutes from which and until which they can sign
    until: int

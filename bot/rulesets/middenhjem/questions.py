"""What a rule asks of the systems above it, with `facts.ask`. Whoever answers one changes nothing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bot.rules.pictures import Arms, War
from bot.rules.report import Choice, Line, Term
from bot.rulesets.middenhjem.facts import Message
from bot.rulesets.middenhjem.records.battle import Battle, Force
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import Settlement


@dataclass(frozen=True)
class WhyNotHired(Message[str]):
    """Why would this job's patron turn the company away? Each answer is a sentence."""

    company: Company
    job: Job


@dataclass(frozen=True)
class BeforeAccepting(Message[Choice]):
    """What else could the company do about these open jobs? Each answer is a button."""

    company: Company
    jobs: Sequence[Job]


@dataclass(frozen=True)
class Qualification(Message[int]):
    """What bonus for over-qualification has the company earned on a search for work?"""

    company: Company


class Lead(NamedTuple):
    """What a search for work at some rate of pay would bring."""

    hint: str  # what such a job is like, as a clause
    worth: Fraction  # compared with the other rates of pay
    make: Callable[[Settlement, list[Line]], Job | None]  # makes the job, and adds its rolls to the list
    advisable: bool = True
    refusal: str | None = None  # why the company cannot seek it


@dataclass(frozen=True)
class WorkSought(Message[Lead]):
    """What would a search for this pay find? With no answer, it finds a job by the source's rules."""

    company: Company
    pay: str


class RoadFoe(NamedTuple):
    """A foe that may stop a march."""

    chance: float  # of meeting it, in each deluke
    odds: Callable[[], float]  # of beating it, which are dear to work out


@dataclass(frozen=True)
class WhatRoams(Message[RoadFoe]):
    """What may the company meet on a way of this danger?"""

    company: Company
    danger: int


@dataclass(frozen=True)
class RumourSought(Message[Force]):
    """What would rumour make of this force? The answer may roll dice."""

    force: Force


@dataclass(frozen=True)
class WhatIsSaid(Message[str]):
    """How does rumour describe this force? Each answer is a phrase."""

    rumour: Force


@dataclass(frozen=True)
class WhatIsAtStake(Message[str]):
    """What should be known before this battle is ended with no victor? Each answer is a line."""

    battle: Battle
    slips: int | None = None  # the side that would slip away; otherwise a GM would end it


@dataclass(frozen=True)
class WhoIsPatron(Message[str]):
    """Who gives a settlement's jobs? The answer is a name."""

    settlement: Settlement


@dataclass(frozen=True)
class FeeShift(Message[int]):
    """How much more, or less, would this job pay this company? Each answer is a percentage."""

    company: Company
    job: Job


@dataclass(frozen=True)
class HiringModifier(Message[Term]):
    """What helps or hinders the company's search for hirelings, where it stands?"""

    company: Company


@dataclass(frozen=True)
class LocalRelations(Message[int]):
    """How does the company stand with the locals, where it is? Reconnaissance holds the sum to its own limits."""

    company: Company


@dataclass(frozen=True)
class WhatLiesBetween(Message[str]):
    """What does the company know of this force's leader, and of their past together? Each answer is a sentence."""

    company: Company
    force: Force


class LairMark(NamedTuple):
    """A lair, as the map shows it."""

    name: str
    town: str
    offset: tuple[float, float]  # from that settlement, in rôst
    found: bool
    holder: str  # empty if it stands empty
    routes: tuple[int, ...]  # that its band makes more dangerous


@dataclass(frozen=True)
class WhereAreLairs(Message[LairMark]):
    """Which lairs may a map show?"""

    for_gms: bool


@dataclass(frozen=True)
class SigningDiscount(Message[int]):
    """How much less does the company pay on signing a merc, where it stands? Each answer is a percentage."""

    company: Company


@dataclass(frozen=True)
class RecoveryModifier(Message[Term]):
    """What helps the company's wounded to recover in this settlement?"""

    company: Company
    settlement: int | None


class Livery(NamedTuple):
    arms: Arms | None
    hall: Settlement | None


@dataclass(frozen=True)
class WhatIsFlown(Message[Livery]):
    """What banner and hall does the map show for this company?"""

    company: Company


class Timing(NamedTuple):
    """How a plan fits with a day on which the company is awaited elsewhere."""

    text: str  # a sentence
    in_time: bool
    advisable: bool  # it leaves time in hand, or the company has promised nothing


Timekeeper = Callable[[str, int], Timing]
"""Judges a plan that leaves the company free at this place, after so many delukes."""


@dataclass(frozen=True)
class WhereIsAwaited(Message[Timekeeper]):
    """Is the company expected anywhere on a set day?"""

    company: Company
    bound_for: str | None = None  # where it means to march, if that is the plan to be judged


class Holdings(NamedTuple):
    war: War
    holds: Mapping[int, int]  # the side, by settlement


@dataclass(frozen=True)
class WhoHoldsWhat(Message[Holdings]):
    """What does a map show of a war, if there is one?"""

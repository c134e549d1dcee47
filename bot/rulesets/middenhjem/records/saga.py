"""The war of two Jarls, each company's part in it, and what is told of it afterwards."""

from typing import Annotated

from pydantic import Field

from bot.rules.frozen import Frozen
from bot.rules.marks import RowOf
from bot.rules.pictures import Crowning
from bot.rules.records import MercId, Name, Owned, Record, SettlementId
from bot.rulesets.middenhjem.records.battle import Upshot, Which

MOST_UKES = 24  # whatever house rules say, which bounds all that a saga remembers
MOST_DEAD = 6  # that are remembered by name

Tally = Annotated[int, Field(ge=0)]


class Jarl(Frozen):
    """One who claims the crown. A side is the index of its Jarl."""

    lord: int  # whom a GM may since have removed
    name: Name  # as the war began; `state.jarl_of` has today's
    seat: SettlementId


class Front(Frozen):
    """The battle that ends this uke."""

    settlement: SettlementId
    holder: Which
    minute: int  # at which the hosts meet
    last: bool = False  # its winner is King
    strengths: tuple[Tally, Tally] | None = None  # each host's TS, once they have met


class PastFront(Frozen):
    """How a front was decided."""

    place: Name
    holder: Which  # before the battle
    winner: Which | None


class Saga(Record):
    """The war that is under way, or else the last one. A campaign that has had none has the defaults."""

    kind = "saga"

    number: Tally = 0
    at_war: bool = False
    quarrel: Annotated[str, RowOf("saga.quarrels", optional=True)] = ""  # which is also the saga's name
    jarls: tuple[Jarl, Jarl] | None = None
    holds: dict[SettlementId, Which] = Field(default_factory=dict)
    began: int = 0  # the minute
    ukes: int = Field(0, ge=0, le=MOST_UKES)  # its length. Each but the first ends with a front.
    front: Front | None = None  # there is none in the first uke
    outcomes: tuple[PastFront, ...] = ()
    king: Which | None = None
    resumes: int | None = None  # the minute at which the next saga begins, if one will


class Muster(Frozen):
    """A company's word that it will be at this front."""

    side: Which
    rate: Tally  # of pay, for each point of TS that it brings
    brought: Tally = 0  # TS, once the hosts have met


class Stand(Frozen):
    """A front at which a company fought."""

    place: Name
    front: Tally  # its number in the saga, from 1
    side: Which
    result: Upshot
    renown: Tally
    last: bool = False


class Earning(Frozen):
    name: Name  # of the job
    money: Tally


class Tale(Owned):
    """A company's part in the saga. The id is the company's."""

    kind = "tale"

    base: Tally = 0  # its renown as the saga began
    scores: tuple[Tally, ...] = ()  # after each uke
    side: Which | None = None  # that it last signed with
    turns: Tally = 0  # how often it has changed sides
    muster: Muster | None = None
    stays_out: bool = False  # of this front
    stands: tuple[Stand, ...] = ()
    broken: Tally = 0  # musters that it signed for and did not come to
    jobs_done: Tally = 0
    richest: Earning | None = None
    victories: Tally = 0  # in any battle
    deaths: Tally = 0
    dead: tuple[MercId, ...] = ()  # the first few


class Epilogue(Frozen):
    name: Name  # of the company
    place: int = Field(ge=1)
    score: Tally
    called: str  # its title
    reason: str
    sentences: tuple[str, ...]


class Legend(Record):
    """What is told of the latest saga to end. It is written once, so later play leaves it as it is."""

    kind = "legend"

    lines: tuple[str, ...] = ()
    epilogues: tuple[Epilogue, ...] = ()
    crowning: Crowning | None = None

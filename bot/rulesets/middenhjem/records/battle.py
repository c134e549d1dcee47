"""What is remembered of the GM's forces, and of battles."""

from fractions import Fraction
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from bot.rules.frozen import Frozen
from bot.rules.records import CompanyId, MercId, Name, Record
from bot.rules.report import Term, company_only
from bot.rules.tables import Factor
from bot.rules.text import dotted, signed
from bot.rulesets.middenhjem.records.company import Health

Kind = Literal["pitched", "encounter"]
Advantage = Literal["initiative", "surprise", "ambush"]
SIDES = 0, 1
Which = Annotated[int, Field(ge=0, le=1)]  # of the sides


class Light(Frozen):
    """The light at one moment. A battle keeps the one that it began in."""

    level: int
    sky: Term  # the phase, or the dark underground
    source: Term | None = None
    weather: Term | None = None
    shares: dict[str, Factor]  # of TS, by race

    def share(self, race: str) -> Fraction:
        return self.shares.get(race, Fraction(1))

    @property
    def working(self) -> str:
        seen_by = f"{self.sky[0]} {signed(self.sky[1])}"
        if self.source:
            seen_by = f"Best of {seen_by} and {self.source[0]} {signed(self.source[1])}"
        return dotted(seen_by, self.weather and f"{self.weather[0]} {signed(self.weather[1])}")

    def __str__(self) -> str:
        """Every race that the light weakens is named, so that the line does not tell who is in the field."""
        weakened = (f"{race} TS ×{share}" for race, share in self.shares.items() if share != 1)
        return dotted(f"Light {signed(self.level)} ({self.working})", *weakened)


class Unit(Frozen):
    """Fighters of a force who are all alike, or one hero."""

    role: str
    count: int = Field(ge=1)
    race: str
    training: str
    equipment: str
    ht: int = Field(ge=1)
    hp: int = Field(ge=1)
    classes: tuple[str, ...] = ()  # beyond those of the role
    features: tuple[str, ...] = ()
    hero: Name | None = None
    reputation: bool = False


class Force(Record):
    """A GM's secret. It is a pattern: each battle gets a copy, at full strength."""

    kind = "force"

    name: Name
    seen_as: Name = "the enemy"  # what public cards call it
    tactics: int
    analysis: int
    leadership: int
    units: tuple[Unit, ...] = ()

    @property
    def scope(self) -> tuple[str, ...]:
        return (f"force:{self.id}",)

    @property
    def size(self) -> int:
        return sum(unit.count for unit in self.units)


class Orders(Frozen):
    strategy: str | None = None
    rally: bool = False
    desperate: bool = False
    risks: dict[int, int] = Field(default_factory=dict)  # by soldier; those at 0 are left out
    targets: tuple[int, ...] = ()  # enemy soldiers, in a pitched battle
    target_classes: tuple[str, ...] = ()  # a mobility class for each target, in an encounter


class Side(Frozen):
    """A company, or else a force."""

    company: CompanyId | None = None
    force: Force | None = None
    wounds: dict[int, Health] = Field(default_factory=dict)  # a force's, by soldier
    fallen: tuple[int, ...] = ()  # a force's
    fighters: tuple[MercId, ...] = ()  # a company's mercs whose TS counts, even once they have fallen
    shirkers: tuple[MercId, ...] = ()
    encamped: bool = False
    bunkered: bool = False
    defense_bonus: int = 0
    confused: bool = False  # in the first round
    intelligence: tuple[str, ...] = ()  # what it knows of the other side
    casualties: int = 0
    position: int = 0
    draft: Orders = Orders()
    revision: int = 0  # of the draft, so that a button seals only what its desk showed
    sealed: Orders | None = None


class Round(Frozen):
    """What everyone saw of a round."""

    strategies: tuple[str, str]
    winner: Which | None
    casualties: tuple[int, int]
    positions: tuple[int, int]  # afterwards


class Post(NamedTuple):
    """The command of one side in one battle, as buttons carry it."""

    battle: int
    side: int


class Battle(Record):
    kind = "battle"

    sides: tuple[Side, Side]
    stage: Literal["contact", "fighting", "captives", "over"] = "contact"
    began: int  # the minute
    light: Light
    terrain: str | None = None
    advantage: tuple[Which, Advantage] | None = None  # who won the reconnaissance, and how well
    fought_as: Kind | None = None
    rounds: tuple[Round, ...] = ()
    shown: Which | None = None  # the side whose Deliberate choice this round is known, and so stands
    parley: Which | None = None  # the side that waits for an answer
    beaten: Which | None = None
    outcome: str = ""

    @property
    def scope(self) -> tuple[str, ...]:
        return tuple(company_only(side.company) for side in self.sides if side.company)

    @property
    def round(self) -> int:
        """The number of the round that is to be fought."""
        return len(self.rounds) + 1

    @property
    def hidden(self) -> bool:
        """Whether one side is a force, whose size must not show."""
        return any(side.force for side in self.sides)

    def confused(self, side: int) -> bool:
        return self.sides[side].confused and not self.rounds

    def defense_bonus(self, side: int) -> int:
        own = self.sides[side]
        return own.defense_bonus if own.encamped and (self.fought_as == "pitched" or own.bunkered) else 0

    def with_side(self, side: int, **changes: object) -> Self:
        return self.but(sides=tuple(own.but(**changes) if i == side else own for i, own in enumerate(self.sides)))

"""The records of a GM's forces, and of battles."""

from fractions import Fraction
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from bot.rules.frozen import Frozen
from bot.rules.records import CompanyId, MercId, Name, Note, Noted, Owned, Record
from bot.rules.report import Term, company_only
from bot.rules.tables import Factor, Total
from bot.rules.text import dotted, signed
from bot.rulesets.middenhjem.records.company import Health
from bot.rulesets.middenhjem.records.rows import (
    ClassName,
    EquipmentName,
    GroundName,
    RaceName,
    StrategyName,
    TemperName,
    TrainingName,
    TroopTypeName,
)

Kind = Literal["pitched", "encounter"]
Advantage = Literal["initiative", "surprise", "ambush"]
Upshot = Literal["won", "beaten", "fled", "neither"]
Aim = Literal["lead", "strike", "shield"]
HeroFate = Literal["dead", "captive", "carried off", "escaped", "at large"]
BY_GM = "GM"  # the temper of a force that has none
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
        """Describe the light. It names every race that is weakened, so as not to tell who is in the field."""
        weakened = (f"{race} TS ×{share}" for race, share in self.shares.items() if share != 1)
        return dotted(f"Light {signed(self.level)} ({self.working})", *weakened)


class Unit(Frozen):
    """Fighters of a force who are all alike, or one hero."""

    role: TroopTypeName
    count: int = Field(ge=1)
    race: RaceName
    training: TrainingName
    equipment: EquipmentName
    ht: int = Field(ge=1)
    hp: int = Field(ge=1)
    classes: tuple[ClassName, ...] = ()  # beyond those of the role
    features: tuple[GroundName, ...] = ()
    hero: Name | None = None
    reputation: bool = False
    leader: bool = False  # only a hero, and one in a force at most


class Force(Noted):
    """An enemy that a GM or the world has made, and that players cannot see.

    Each battle gets a copy at full strength, unless the force is a band.
    """

    kind = "force"

    name: Name
    seen_as: Name = "the enemy"  # what public cards call it
    tactics: int
    analysis: int
    leadership: int
    units: tuple[Unit, ...] = ()
    temper: TemperName = BY_GM
    band: bool = False  # it fights one company at a time, and its fallen stay down

    @property
    def scope(self) -> tuple[str, ...]:
        return (f"force:{self.id}",)

    @property
    def size(self) -> int:
        return sum(unit.count for unit in self.units)

    @property
    def leader(self) -> Unit | None:
        return next((unit for unit in self.units if unit.leader), None)


class Orders(Frozen):
    """What one side means to do in one round."""

    strategy: StrategyName | None = None
    rally: bool = False
    desperate: bool = False
    risks: dict[int, int] = Field(default_factory=dict)  # by soldier; those at 0 are left out
    targets: tuple[int, ...] = ()  # enemy soldiers, in a pitched battle
    target_classes: tuple[ClassName, ...] = ()  # a mobility class for each target, in an encounter


class Deed(Frozen):
    """What a player's own character means to do in the coming round. It is rolled as the round is fought."""

    merc: MercId
    aim: Aim
    skill: Name
    level: int
    whom: int | None = None  # the soldier to strike or to shield; a strike at nobody draws one by lot
    mobility: str | None = None  # of the enemy to strike, in an encounter
    words: Note = ""


class Fall(Frozen):
    """Someone who fell in a battle. It is kept for mercs, for heroes, and for anyone whom a deed felled."""

    side: Which
    soldier: int  # a merc's id, or the place in a force
    name: str
    round: int
    dead: bool
    by: MercId | None = None  # whose deed it was, if it was not the chance of battle


class Hero(Frozen):
    """One of a force's heroes, as the battle left them."""

    name: Name
    role: str
    leader: bool
    reputation: bool
    fate: HeroFate
    felled_by: MercId | None = None


class Captive(Owned):
    """A hero whom a company holds, until it frees them, ransoms them or hands them in."""

    kind = "captive"

    name: Name
    role: str
    force: Name  # the name of the one that they were taken from
    leader: bool = False
    reputation: bool = False  # without one, only the company and the GMs know of them
    price: int = Field(ge=0)


class Seen(Frozen):
    """One group of a hidden force's fighters, as a company has counted them."""

    count: int = Field(ge=0)
    role: TroopTypeName | None = None
    race: RaceName | None = None
    mounted: bool = False  # where the role is unknown


class Sighting(Frozen):
    """What a company has learnt of a hidden force. Its odds and its lieutenant go by this alone."""

    troops: tuple[Seen, ...] = ()
    classes: tuple[ClassName, ...] = ()  # that a lost round has shown
    temper: TemperName | None = None
    # Only a rumour tells these.
    tactics: int | None = None
    training: TrainingName | None = None
    equipment: EquipmentName | None = None


class Side(Frozen):
    """One side of a battle: a force by itself, or a company with any allies and a levy."""

    company: CompanyId | None = None  # the one that was engaged
    force: Force | None = None
    allies: tuple[CompanyId, ...] = ()
    levy: Force | None = None  # fights under the companies' orders, and is no secret
    banner: Name | None = None  # what the side is called, if not by those who are on it
    led_by: CompanyId | None = None  # an ally that has been given the command
    strengths: dict[int, Total] = Field(default_factory=dict)  # each company's TS at the start, if it has allies
    allied_risks: dict[int, dict[int, int]] = Field(default_factory=dict)  # by company and merc; they need no seal
    wounds: dict[int, Health] = Field(default_factory=dict)  # a force's or a levy's, by soldier
    fallen: tuple[int, ...] = ()  # a force's or a levy's
    fighters: tuple[MercId, ...] = ()  # the mercs whose TS counts, even once they have fallen
    shirkers: tuple[MercId, ...] = ()
    encamped: bool = False
    bunkered: bool = False
    defense_bonus: int = 0
    confused: bool = False  # in the first round
    intelligence: tuple[str, ...] = ()  # what it knows of the other side
    sighting: Sighting = Sighting()  # the same, as figures
    casualties: int = 0
    position: int = 0
    draft: Orders = Orders()
    revision: int = 0  # stands for the draft, so that a button seals only what its desk showed
    sealed: Orders | None = None
    previous: Orders | None = None  # last round's, for Same again
    deeds: tuple[Deed, ...] = ()  # for the coming round
    modifier: Term | None = None  # a GM's, with its reason, for the coming round
    handed_over: bool = False  # it commands itself, until a person gives its orders again

    @property
    def companies(self) -> tuple[int, ...]:
        return (self.company, *self.allies) if self.company else ()

    @property
    def commanding(self) -> int | None:
        """The company that gives the side's orders. The Risk in those orders is that of its own mercs."""
        return self.led_by or self.company

    @property
    def joint(self) -> bool:
        return bool(self.allies or self.levy)

    @property
    def weights(self) -> dict[int, Fraction]:
        """By how much each company shares in what the side wins."""
        return {company: self.strengths.get(company, Fraction(1)) for company in self.companies}

    def contingent(self, company: int | None = None) -> Self:
        """One company's part of the side, as if it stood alone. With none given, that of the commanding company."""
        if not self.joint:
            return self
        alone = self.but(
            company=company or self.commanding, allies=(), levy=None, banner=None, led_by=None, allied_risks={}
        )
        if not company or company == self.commanding:
            return alone
        return alone.but(draft=Orders(risks=self.allied_risks.get(company, {})), sealed=None)


class Round(Frozen):
    """The public record of one round."""

    strategies: tuple[str, str]
    winner: Which | None
    casualties: tuple[int, int]
    positions: tuple[int, int]  # afterwards

    def verdict(self, side: int) -> str:
        return "tied" if self.winner is None else "won" if self.winner == side else "lost"


class Post(NamedTuple):
    """A reference to one side of one battle, which buttons carry."""

    battle: int
    side: int


class Battle(Record):
    kind = "battle"

    sides: tuple[Side, Side]
    stage: Literal["contact", "fighting", "captives", "over"] = "contact"
    began: int  # the minute
    light: Light
    terrain: GroundName | None = None
    advantage: tuple[Which, Advantage] | None = None  # who won the reconnaissance, and how well
    fought_as: Kind | None = None
    rounds: tuple[Round, ...] = ()
    shown: Which | None = None  # the side whose Deliberate choice this round is known, and so stands
    parley: Which | None = None  # the side that waits for an answer
    parley_refused: bool = False  # this round
    beaten: Which | None = None
    fled: tuple[Which, ...] = ()
    slipped: Which | None = None  # the side that won the reconnaissance, and chose not to fight
    falls: tuple[Fall, ...] = ()
    heroes: tuple[Hero, ...] = ()  # of its force, once the fighting is over
    ransom: int | None = Field(None, ge=0)  # for each captive, if it was agreed beforehand and needs no GM
    outcome: str = ""

    @property
    def companies(self) -> tuple[int, ...]:
        return (*self.sides[0].companies, *self.sides[1].companies)

    @property
    def scope(self) -> tuple[str, ...]:
        return tuple(map(company_only, self.companies))

    @property
    def in_play(self) -> bool:
        return self.stage != "over"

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

    def side_of(self, company_id: int) -> int:
        return [company_id in side.companies for side in self.sides].index(True)

    def result(self, side: int) -> Upshot:
        """How the battle ended for a side. It is "neither" unless a side was beaten or fled from a fight."""
        if side == self.beaten:
            return "beaten"
        if side in self.fled:
            return "fled"
        return "won" if 1 - side in (self.beaten, *self.fled) else "neither"

    def with_side(self, side: int, **changes: object) -> Self:
        return self.but(sides=tuple(own.but(**changes) if i == side else own for i, own in enumerate(self.sides)))

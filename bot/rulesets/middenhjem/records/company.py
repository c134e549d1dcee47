"""What Middenhjem adds to the shared records."""

from typing import Annotated, Literal

from pydantic import Field

from bot.rules import limits, records
from bot.rules.frozen import Frozen
from bot.rules.pictures import Arms
from bot.rules.records import Name, Refers, SettlementId
from bot.rules.report import user_only
from bot.rulesets.middenhjem.records.careers import Career
from bot.rulesets.middenhjem.records.places import Leg
from bot.rulesets.middenhjem.records.rows import (
    ClassName,
    EquipmentName,
    GroundName,
    NatureName,
    RaceName,
    RoleName,
    TerrainName,
    TrainingName,
)

Duty = Literal["off", "battles", "everything"]


class MarchingOrders(Frozen):
    """How a company marches."""

    terrain: TerrainName | None = None  # the usual one
    road: bool = False
    night: bool = False
    security: bool = True
    forced: bool = False


class Quarters(Frozen):
    until: int  # the first minute at which the company may leave
    paid_until: int


class Company(records.Company):
    camp: str = ""  # where it stands, outside settlements
    orders: MarchingOrders = MarchingOrders()
    civilians: int = 0
    searches: int = 0  # for hirelings, this half-uke
    job_hunt_ends: int = 0  # the minute up to which its time is booked
    qualification: int = 0  # the GM's bonus on job searches
    fed: bool = True
    exerted: bool = False  # it has marched or fought this deluke
    bunkered: bool = False
    battle: Annotated[int, Refers("battle")] | None = None
    deputy: int | None = None  # a player who may seal orders too
    lieutenant: Duty = "off"
    quarters: Quarters | None = None
    arrived: int | None = None  # the minute at which it last ended a journey or a job
    way_back: Leg | None = None  # from the site of a notice, which is on no map
    shunned: tuple[int, ...] = ()  # routes whose force drove it back, until it sets out by them again
    delay: int = Field(0, ge=0)  # delukes in which it neither marches nor works
    earnings: int = Field(0, ge=0)  # all that it has earned, less what it has given away
    renown: int = Field(0, ge=0)
    arms: Arms | None = None  # for its banner, which a rank brings
    hall: SettlementId | None = None  # likewise
    rank_bought: int = Field(0, ge=0)
    restarted: int | None = None  # the minute at which it last began again, ruined
    fought: int | None = None  # in a living world, the first minute of the deluke of its latest battle
    incidents: dict[str, int] = Field(default_factory=dict)  # the minute of each recent one


class Crippling(Frozen):
    kind: Literal["temporary", "lasting", "permanent"]
    months: int = 0  # of a lasting one
    mends: int | None = None  # the minute
    repaired: bool = False


class Health(Frozen):
    lost: int = Field(0, ge=0)  # HP
    bleeding: bool = False
    conscious: bool = True
    # At −1×HP or less: "fading" until the first 12-hour roll, "dying" once that has failed.
    peril: Literal["fading", "dying", "stable"] | None = None
    next_roll: int | None = None  # the minute of the next roll to wake or to live
    aided: int = 0  # HP that first aid has healed of the last injury
    dressed: bool = False  # a dressing has been tried on it
    operations: int = 0  # attempts to stabilise it
    infected: bool = False
    crippling: Crippling | None = None


class Merc(records.Merc):
    role: RoleName
    training: TrainingName | None = None  # troops have grades, and non-combat hirelings a skill
    equipment: EquipmentName | None = None
    skill: int | None = None
    ht: int = Field(ge=1)
    hp: int = Field(ge=1)  # at full health
    health: Health = Health()
    race: RaceName
    loyalty: int | None = None
    raise_percent: int = 0
    raise_loyalty: int = 0  # how much of the Loyalty comes from the raise
    player: int | None = None  # whose own character this is
    npc: bool = False
    left_at: SettlementId | None = None
    mounted: bool = False
    trained_in: int | None = None  # the uke of a trainer's last lesson
    classes: tuple[ClassName, ...] = ()  # beyond those of the role
    features: tuple[GroundName, ...] = ()  # terrains
    nature: NatureName = ""  # in a living world
    career: Career = Career()

    @property
    def given_name(self) -> str:
        """The name without a byname that was earned."""
        return self.name.removesuffix(f" {self.career.byname.name}") if self.career.byname else self.name

    @property
    def fights(self) -> bool:
        return self.training is not None

    @property
    def unpaid(self) -> bool:
        return self.npc or self.player is not None

    @property
    def on_pay(self) -> bool:
        return self.serving and not self.unpaid

    @property
    def present(self) -> bool:
        return self.serving and self.left_at is None

    @property
    def able(self) -> bool:
        return self.present and self.health.conscious

    @property
    def wounds(self) -> int:
        return self.health.lost

    @property
    def crippled(self) -> str | None:
        return self.health.crippling.kind if self.health.crippling else None

    @property
    def condition(self) -> tuple[str, ...]:
        health = self.health
        flags = {"unconscious": not health.conscious, "bleeding": health.bleeding, "infected": health.infected}
        return tuple(filter(None, (health.peril, *(name for name, holds in flags.items() if holds))))

    @property
    def hp_left(self) -> int:
        return self.hp - self.health.lost


class Candidate(records.Owned):
    """Someone found, who waits to be signed."""

    kind = "candidate"

    name: Name
    role: RoleName
    training: TrainingName | None = None
    equipment: EquipmentName | None = None
    skill: int | None = None
    ht: int
    nature: NatureName = ""


class Purse(records.Record):
    """A player's own money. The id is the player's."""

    kind = "purse"

    coins: int = Field(0, ge=0, le=limits.MONEY)

    @property
    def scope(self) -> tuple[str, ...]:
        return (user_only(self.id),)

"""What Warhammer Quest adds to the shared records."""

from typing import Annotated

from pydantic import Field

from bot.rules import limits, records
from bot.rules.marks import RowOf
from bot.rules.records import Name

TypeName = Annotated[Name, RowOf("profiles.by_title")]  # a type of mercenary, or what a woman of it is called
PastType = Annotated[Name, RowOf("profiles.by_title", optional=True)]  # one that is only remembered


class Settlement(records.Settlement):
    size: Annotated[str, RowOf("world.sizes")]
    land: Name
    hostile: bool = False
    closed: bool = False  # nobody here will work for the party, which left a mercenary on the road


class Party(records.Record):
    """What all the Warriors share. Their settlement is kept on each Warrior."""

    kind = "party"

    leg: int = 0  # goes up each time the party moves, so that an older button can tell that it is out of date
    adventures: int = 0  # how many have begun
    quest: str | None = None  # the name of the adventure that is under way
    land: str | None = None  # of the last settlement that it was in
    laid_off: tuple[PastType, ...] = ()  # the types that the party has laid off in this settlement


class Warrior(records.Company):
    """One Warrior. It is this game's kind of company."""

    potions: dict[str, int] = Field(default_factory=dict)
    charm: int = 0  # the bonus of a Charisma Potion that is drunk and not yet spent
    treated: bool = False  # a Love Potion pays for today's living expenses
    thrown_out: bool = False
    reward_due: bool = False  # an adventure has ended, and its reward is not booked yet


class Merc(records.Merc):
    role: TypeName
    wounds: int = Field(ge=1)  # at full health
    move: int
    weapon_skill: int
    ballistic_skill: int
    strength: int
    toughness: int  # without armour
    initiative: int
    attacks: int
    damage_dice: int
    pinning: int
    trait: str = ""  # the distinguishing characteristic
    old_wound: int = Field(0, ge=0)  # Wounds that nothing heals before the adventure ends
    wounds_lost: int = Field(0, ge=0)
    gold: int = Field(0, ge=0, le=limits.MONEY)
    homeland: Name
    adventures: int = 0
    loyalty: int = 0  # the GM's bonus on Fear tests
    equipment: tuple[Name, ...] = ()  # gifts that last
    consumables: tuple[Name, ...] = ()  # gifts that work once
    broken: tuple[Name, ...] = ()  # of the type's own kit
    mounted: bool = False
    jailed: bool = False
    paid: bool = True  # for the adventure under way, or else the next
    retirement_rolled: bool = False
    local: bool = False  # hired during this stay, so the party did not arrive with them
    events: int = Field(0, ge=0)  # Settlement Events that wait for the player's roll
    first_event: int = 0  # the minute of the oldest of them
    events_booked: int = 0  # a button holds this count, so that it serves for one Event only

    @property
    def most_wounds(self) -> int:
        return self.wounds - self.old_wound

    @property
    def wounds_left(self) -> int:
        return self.most_wounds - self.wounds_lost


class Visit(records.Owned):
    """A Warrior's visit to the Alehouse today."""

    kind = "visit"

    types: tuple[TypeName, ...]


class Offer(records.Owned):
    """A mercenary's price, which stands for the day."""

    kind = "offer"

    name: Name
    role: TypeName
    price: int = Field(ge=0)
    smitten: bool = False  # won by a Love Potion
    alternatives: tuple[Annotated[int, records.Refers("offer")], ...] = ()  # the offers that go when this one is taken


class Ban(records.Owned):
    """A type of mercenary that will never work for a Warrior in one settlement."""

    kind = "ban"

    settlement: records.SettlementId
    role: PastType

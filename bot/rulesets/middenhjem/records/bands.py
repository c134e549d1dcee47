"""The bands of a living world, what lies between each and a company, and the sites and deeds that the world keeps."""

from typing import Annotated

from pydantic import Field

from bot.rules.frozen import Frozen
from bot.rules.marks import RowOf
from bot.rules.records import MercId, Name, Owned, Record, Refers, SettlementId
from bot.rules.report import company_only
from bot.rulesets.middenhjem.records.places import FURTHEST, Coordinate
from bot.rulesets.middenhjem.records.rows import GroundName

MOST_STRENGTH = 1_000

FoeName = Annotated[Name, RowOf("foes.foes", optional=True)]
Distance = Annotated[int, Field(ge=1, le=FURTHEST)]


class Lair(Frozen):
    """Where a band lives. It keeps its name and its place when another band takes it."""

    name: Name
    settlement: SettlementId  # the nearest
    distance: Distance  # from there
    offset: tuple[Coordinate, Coordinate]  # from there on the map, in rôst
    ground: GroundName
    routes: tuple[int, ...] = ()  # that pass near it, and that a GM may since have removed
    found: bool = False  # until then, only the GMs know its name and its place


class Band(Record):
    """A body of foes that lasts. No two that live are of one kind, so a force with that name is one of its parties."""

    kind = "band"

    foe: FoeName  # its kind, which is also its name
    leader: Name
    lair: Lair
    strength: int = Field(ge=0, le=MOST_STRENGTH)  # its TS, which is secret
    raids: int = Field(0, ge=0)  # that have gone unanswered
    told: int = Field(0, ge=0)  # raids in all, so that each is told in other words
    turn: int  # the minute at which it next grows and raids; or, once it is destroyed, at which its lair may be taken
    taken: int | None = None  # the minute at which its leader was made captive
    destroyed: bool = False  # the record stays until another band takes the lair

    @property
    def scope(self) -> tuple[str, ...]:
        """Include its kind, so that undo never leaves two of one kind alive."""
        return f"band:{self.id}", f"foe:{self.foe}"


class Blow(Frozen):
    """A merc whom a band killed, or left dying."""

    merc: MercId
    name: Name
    where: str  # "at Tussehola"
    leader: Name  # of the band, on that day
    minute: int


class Meeting(Frozen):
    """The latest battle between a band and a company that had a victor."""

    won: bool  # by the company
    where: str
    leader: Name  # of the band, on that day


class Feud(Owned):
    """What lies between one band and one company."""

    kind = "feud"

    band: Annotated[int, Refers("band")]
    victories: int = Field(0, ge=0)  # the company's
    defeats: int = Field(0, ge=0)
    last: Meeting | None = None
    slain: tuple[Blow, ...] = ()  # the latest few
    dying: tuple[Blow, ...] = ()  # of the latest battle
    escapes: int = Field(0, ge=0)  # of the present leader, from this company
    grudge: int | None = None  # the minute from which the leader comes looking for the company

    @property
    def scope(self) -> tuple[str, ...]:
        return company_only(self.company), f"band:{self.band}"


class Site(Record):
    """A place that a notice has named, and which lies by the same settlement from then on."""

    kind = "site"

    name: Name
    settlement: SettlementId
    distance: Distance

    @property
    def scope(self) -> tuple[str, ...]:
        return (f"site:{self.id}",)


class RecentJobs(Owned):
    """The names of a company's latest jobs from the world, which posts others first. The id is the company's."""

    kind = "recent_jobs"

    latest: tuple[Name, ...] = ()


class Annals(Record):
    """What can happen only once, and has. Each is the name of a table's row, so the tables bound them."""

    kind = "annals"

    deeds: tuple[Name, ...] = ()  # the notices
    incidents: tuple[Name, ...] = ()
    fallen: tuple[Name, ...] = ()  # the kinds of band, with the latest to be destroyed last

    @property
    def scope(self) -> tuple[str, ...]:
        return ("annals",)

"""Settlements, the ways between them, and journeys."""

from typing import Annotated, Self

from pydantic import Field

from bot.rules import records
from bot.rules.frozen import Frozen
from bot.rules.marks import RowOf
from bot.rules.records import Name, Owned, Record
from bot.rules.text import fold_name
from bot.rulesets.middenhjem.records.rows import (
    GroundName,
    SizeName,
    TerrainName,
)

FURTHEST = 100_000  # rôst
MOST_DANGER = 3

Danger = Annotated[int, Field(ge=0, le=MOST_DANGER)]
Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]


class Settlement(records.Settlement):
    size: SizeName
    position: tuple[Coordinate, Coordinate] | None = None  # in rôst, where the world has placed it


class Positions(Record):
    """Where the ends of the charted routes lie on the map, in rôst. The world's settlements have their own."""

    kind = "map_positions"
    undoable = False  # so that one route can be undone without those that were charted after it

    at: dict[str, tuple[Coordinate, Coordinate]] = Field(default_factory=dict)  # by folded name


class Leg(Frozen):
    """A way between two places, as it is walked."""

    start: str
    end: Name
    distance: int = Field(ge=0)
    terrain: TerrainName | None = None  # None, like `road`, is for the marching orders to say
    road: bool | None = None
    ground: GroundName | None = None
    danger: Danger = 0
    charted: bool = False  # a GM or the world has laid it down, so a player cannot type otherwise
    route: int | None = None  # which a GM may since have removed

    @property
    def back(self) -> Self:
        return self.but(start=self.end, end=self.start)

    def leaving(self, place: str) -> Self:
        """Walked from this end."""
        return self if fold_name(self.start) == fold_name(place) else self.back


def unfinished(legs: tuple[Leg, ...], covered: int) -> tuple[tuple[Leg, ...], int]:
    """The legs that are left after so many rôst, and how much of the first is covered."""
    while len(legs) > 1 and covered >= legs[0].distance:
        legs, covered = legs[1:], covered - legs[0].distance
    return legs, covered


class ChartedRoute(Record):
    """A way that a GM or the world has put on the map."""

    kind = "charted_route"

    ends: tuple[Name, Name]
    distance: int = Field(ge=1, le=FURTHEST)
    terrain: TerrainName
    ground: GroundName | None = None
    road: bool = False
    danger: Danger = 0
    menace: int = Field(0, ge=0)  # more danger, for as long as a band that lives near it goes unanswered
    force: int | None = None  # that holds it: a secret, and perhaps deleted since

    @property
    def scope(self) -> tuple[str, ...]:
        return (f"route:{self.id}",)

    @property
    def leg(self) -> Leg:
        start, end = self.ends
        return Leg(
            start=start,
            end=end,
            distance=self.distance,
            terrain=self.terrain,
            road=self.road,
            ground=self.ground,
            danger=min(MOST_DANGER, self.danger + self.menace),
            charted=True,
            route=self.id,
        )


class Route(Owned):
    """A way that one company has taken, at a distance that was typed. All may learn from it, in either direction."""

    kind = "route"

    ends: tuple[str, str]
    distance: int
    terrain: Annotated[str, RowOf("travel.terrains", optional=True)] | None


class Journey(Owned):
    """The id is the company's."""

    kind = "journey"

    origin: str
    destination: Name
    distance: int = Field(ge=0)
    covered: int = 0
    halted: bool = False
    forced_delukes: int = 0  # in a row, up to now
    forced_failed: bool = False  # the last one
    legs: tuple[Leg, ...] = ()  # none for a single way that is not charted

    @property
    def way(self) -> tuple[Leg, ...]:
        return self.legs or (Leg(start=self.origin, end=self.destination, distance=self.distance),)

    @property
    def ahead(self) -> tuple[tuple[Leg, ...], int]:
        return unfinished(self.way, self.covered)

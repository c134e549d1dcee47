"""What a picture shows, as plain data. `bot.pictures` draws it when its card is sent.

The journal stores these, and a restored export can hold any, so every field is bounded. The kinds are told apart by
the fields that they require.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from bot.rules import limits
from bot.rules.events import EVERYONE, GMS, Whole
from bot.rules.frozen import Frozen
from bot.rules.text import clean, clip, counted, figure, indefinite, listed, plain, signed

ALT = 1024  # characters: all that Discord takes
READABLE_PLACES = 25  # as many as a phone shows with their names and distances
MOST_PLACES = 60
MOST_WAYS = 180
COLUMNS, ROWS = 8, 10  # of a subsector
MOST_BALANCES = 200
MOST_DATES = 12
MOST_ROUNDS = 60
MOST_UKES = 60

Label = Annotated[str, AfterValidator(lambda text: clip(clean(plain(text)), 2 * limits.NAME))]
Coordinate = Annotated[float, Field(ge=-1e15, le=1e15)]
Grade = Annotated[int, Field(ge=0, le=3)]
Percent = Annotated[int, Field(ge=0, le=100)]
Side = Annotated[int, Field(ge=0, le=1)]
HexNumber = Annotated[int, Field(ge=0, le=99)]


class _Picture(Frozen):
    title: Label
    caption: Label = ""  # a few words beside the title, such as the date
    audience: str = Field(EVERYONE, max_length=limits.NAME)

    @property
    def alt(self) -> str:
        """The picture in words, with what matters most first."""
        return clip(" ".join(self._sentences()), ALT)

    @abstractmethod
    def _sentences(self) -> Iterator[str]: ...


class Place(Frozen):
    name: Label
    x: Coordinate  # eastward, in any unit
    y: Coordinate  # northward
    kind: Literal["settlement", "site", "lair", "unfound lair"] = "settlement"
    rank: int = Field(0, ge=0, le=6)  # of a settlement's size: 0 for a thorp, 6 for a metropolis
    size: Label = ""  # the word for that
    side: Side | None = None  # that holds it, in a war


class Way(Frozen):
    ends: tuple[Label, Label]
    distance: Whole
    terrain: Grade = 1  # the best is 0
    road: bool = False
    danger: Grade = 0
    menaced: bool = False  # a lair makes it more dangerous
    force: Label = ""  # that holds it
    journey: bool = False  # it is a leg of the reader's, marched from the first end to the second


Colour = Literal["red", "green", "gold", "purple", "orange", "black", "white", "blue"]
Device = Literal["raven", "wolf", "axe", "hammer", "tower", "ship", "pine", "star", "moon", "crown"]
_SQUARES = dict(zip(get_args(Colour), "🟥🟩🟨🟪🟧⬛⬜🟦", strict=True))


class Arms(Frozen):
    """What a company's banner bears."""

    colour: Colour
    device: Device

    @property
    def emoji(self) -> str:
        """The colour, for a line of text."""
        return _SQUARES[self.colour]

    def __str__(self) -> str:
        return f"{indefinite(self.device)} on {self.colour}"


class Hall(Frozen):
    company: Label
    place: Label
    arms: Arms | None = None

    def __str__(self) -> str:
        return f"The hall of {self.company} is at {self.place}."


class Banner(Frozen):
    """A company's marker on a map: at a place, or part of the way from it towards another."""

    name: Label
    place: Label
    towards: Label = ""
    share: float = Field(0, ge=0, le=1)
    own: bool = False  # the reader's
    arms: Arms | None = None

    def __str__(self) -> str:
        where = f"between {self.place} and {self.towards}" if self.towards else f"at {self.place}"
        return f"{self.name}: {where}" + (f", under {self.arms}." if self.arms else ".")


class JobSite(Frozen):
    name: Label  # of the job
    place: Label
    force: Label = ""  # that waits there


class War(Frozen):
    """What a map shows of a war, besides the holder of each place."""

    jarls: tuple[Label, Label]
    seats: tuple[Label, ...] = Field((), max_length=2)
    front: Label = ""

    def told(self, places: Sequence[Place]) -> Iterator[str]:
        if self.front:
            yield f"The front is at {self.front}."
        for side, jarl in enumerate(self.jarls):
            if held := [place.name for place in places if place.side == side]:
                yield f"{jarl} holds {listed(held)}."


class RegionMap(_Picture):
    """A map of a region. A name that cannot be drawn is shown as its number in `places` or `companies`, from 1."""

    places: tuple[Place, ...] = Field(min_length=1, max_length=MOST_PLACES)
    ways: tuple[Way, ...] = Field((), max_length=MOST_WAYS)
    companies: tuple[Banner, ...] = Field((), max_length=limits.COMPANIES)
    halls: tuple[Hall, ...] = Field((), max_length=limits.COMPANIES)
    job: JobSite | None = None
    war: War | None = None
    short_key: bool = False  # the key explains only the war
    terrains: tuple[Label, Label, Label, Label] = ("Good", "Average", "Bad", "Very Bad")
    unit: Label = ""  # of the distances

    @model_validator(mode="after")
    def _names_only_its_places(self) -> Self:
        named = {end for way in self.ways for end in way.ends}
        named |= {name for company in self.companies for name in (company.place, company.towards or company.place)}
        named |= {hall.place for hall in self.halls}
        named |= {self.job.place} if self.job else set()
        if missing := named - {place.name for place in self.places}:
            raise ValueError(f"{min(missing)} is not among the places")
        return self

    @model_validator(mode="after")
    def _keeps_forces_secret(self) -> Self:
        if self.audience != GMS and (any(way.force for way in self.ways) or (self.job and self.job.force)):
            raise ValueError("only a map for the GMs may show a force")
        if self.audience != GMS and any(place.kind == "unfound lair" for place in self.places):
            raise ValueError("only a map for the GMs may show an unfound lair")
        return self

    def _sentences(self) -> Iterator[str]:
        yield f"A map of {self.title}, with {counted(len(self.places), 'place')} and {counted(len(self.ways), 'way')}."
        yield from (str(company) for company in self.companies if company.own)
        if self.job:
            yield f"The job, {self.job.name}, is at {self.job.place}."
        if legs := [" to ".join(way.ends) for way in self.ways if way.journey]:
            yield f"The journey: {', '.join(legs)}."
        yield from self.war.told(self.places) if self.war else ()
        for number, place in enumerate(self.places, 1):
            yield f"#{number} {place.name} ({place.size or place.kind})."
        yield from (str(company) for company in self.companies if not company.own)
        yield from map(str, self.halls)
        yield from (f"{way.force} between {' and '.join(way.ends)}." for way in self.ways if way.force)


class Hex(Frozen):
    """A hex of a subsector that has a world in it."""

    column: HexNumber
    row: HexNumber
    name: Label
    dm: int | None = Field(ge=-9_999, le=9_999)  # None where nobody can be recruited
    own: bool = False  # the reader's company is here
    others: bool = False  # another is

    @property
    def number(self) -> str:
        return f"{self.column:02}{self.row:02}"


class Subsector(_Picture):
    """Eight columns of up to ten hexes. An even column lies half a hex lower."""

    corner: tuple[HexNumber, HexNumber]  # the first column and row
    rows: int = Field(ROWS, ge=1, le=ROWS)
    worlds: tuple[Hex, ...] = Field(max_length=COLUMNS * ROWS)

    @model_validator(mode="after")
    def _holds_its_worlds(self) -> Self:
        column, row = self.corner
        if not all(0 <= w.column - column < COLUMNS and 0 <= w.row - row < self.rows for w in self.worlds):
            raise ValueError("a world lies outside the subsector")
        return self

    def _sentences(self) -> Iterator[str]:
        yield f"{self.title}: a map of hexes with {counted(len(self.worlds), 'world')}, and their recruiting DMs."
        for world in sorted(self.worlds, key=lambda world: (not world.own, world.dm is None, -(world.dm or 0))):
            worth = "no recruits" if world.dm is None else signed(world.dm)
            yield f"{world.name}, {world.number}: {worth}{', you are here' * world.own}."


class Balance(Frozen):
    minute: Whole
    amount: Whole
    after: Literal["payday", "fee"] | None = None


class Date(Frozen):
    minute: Whole
    name: Label


class TreasuryChart(_Picture):
    """A chart of a treasury over time. Each balance holds until the next."""

    history: tuple[Balance, ...] = Field(min_length=1, max_length=MOST_BALANCES)  # the last is today's
    forecast: tuple[Balance, ...] = Field((), max_length=MOST_BALANCES)  # it ends at 0 if it reaches the dry day
    dates: tuple[Date, ...] = Field((), max_length=MOST_DATES)  # along the axis
    holds: Label  # today's balance, in the game's money
    dry: Label = ""  # the day that it runs dry
    payday: Label = "Payday"  # the game's words for the two marks
    fee: Label = "Fee"

    def _sentences(self) -> Iterator[str]:
        amounts = [balance.amount for balance in self.history]
        yield f"A chart of the treasury of {self.title}, which holds {self.holds}."
        yield f"It starts at {figure(amounts[0])}, and lies between {figure(min(amounts))} and {figure(max(amounts))}."
        if self.dry:
            yield f"With no more income it runs dry on {self.dry}."


class Standing(Frozen):
    """Where both sides of a battle stand after a round."""

    casualties: tuple[Percent, Percent]  # in all
    positions: tuple[Whole, Whole]


class BattleCourse(_Picture):
    sides: tuple[Label, Label]
    rounds: tuple[Standing, ...] = Field(min_length=1, max_length=MOST_ROUNDS)
    first: int = Field(1, ge=1, le=10**9)  # the number of the first round that is shown

    def _sentences(self) -> Iterator[str]:
        yield f"A chart of the battle of {' against '.join(self.sides)}, round by round."
        for side, name in enumerate(self.sides):
            yield f"Casualties of {name}: {', '.join(f'{after.casualties[side]}%' for after in self.rounds)}."
        for side, name in enumerate(self.sides):
            yield f"Position of {name}: {', '.join(str(after.positions[side]) for after in self.rounds)}."


class Contender(Frozen):
    """A company in a saga."""

    name: Label
    place: int = Field(ge=1, le=limits.COMPANIES)
    scores: tuple[Whole, ...] = Field(min_length=1, max_length=MOST_UKES)  # after each uke that is over, and now
    side: Side | None = None
    arms: Arms | None = None
    called: Label = ""  # its title, at the end

    def __str__(self) -> str:
        return f"{self.place}. {self.name}, {figure(self.scores[-1])} renown{self.called and f': {self.called}'}."


class Standings(_Picture):
    """A chart of the renown that each company has won in a saga. The companies are in their order."""

    jarls: tuple[Label, Label]
    ukes: int = Field(ge=1, le=MOST_UKES)
    now: float = Field(ge=0, le=MOST_UKES)  # in ukes
    winners: tuple[Side | None, ...] = Field((), max_length=MOST_UKES)  # of the fronts, from the second uke on
    companies: tuple[Contender, ...] = Field(min_length=1, max_length=limits.COMPANIES)

    def _sentences(self) -> Iterator[str]:
        yield f"A chart of each company's renown, in a saga of {counted(self.ukes, 'uke')}."
        yield from map(str, self.companies)


class Battlefield(Frozen):
    place: Label
    winner: Side | None


class Crowning(_Picture):
    """The end of a saga. The title says who is King, and the caption names the war."""

    king: Side
    region: RegionMap
    fields: tuple[Battlefield, ...] = Field((), max_length=MOST_UKES)
    companies: tuple[Contender, ...] = Field((), max_length=limits.COMPANIES)

    @model_validator(mode="after")
    def _is_public(self) -> Self:
        if self.region.audience != EVERYONE:
            raise ValueError("the map of a crowning is for everyone")
        return self

    def _sentences(self) -> Iterator[str]:
        yield f"{self.title}: a crown, over a map of {self.caption} as it ended."
        yield from map(str, self.companies)
        yield from self.region.war.told(self.region.places) if self.region.war else ()


Picture = RegionMap | Subsector | TreasuryChart | BattleCourse | Standings | Crowning

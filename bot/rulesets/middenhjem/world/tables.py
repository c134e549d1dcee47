"""The living world's numbers, and how `/table` shows them."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Name, Note
from bot.rules.report import MENU, part
from bot.rules.tables import Chapter, Count, DiceTable, Factor, Modifier, Price, Table
from bot.rules.text import bold, counted, dotted, listed
from bot.rulesets.middenhjem.calendar import DELUKE, UKE
from bot.rulesets.middenhjem.lots import Percent, Span, Whole, rising
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.places import MOST_DANGER, Danger
from bot.rulesets.middenhjem.rolls import IQ, Rolls
from bot.rulesets.middenhjem.roster.recruiting import Recruiting
from bot.rulesets.middenhjem.settings import lacking, settings_of
from bot.rulesets.middenhjem.travel.pace import Travel
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.weather import WeatherRules

Share = Annotated[Factor, Field(le=1)]
Scene = Literal["road", "work", "town"]  # where an incident can befall a company
Level = Annotated[int, Field(ge=1, le=40)]


class Opening(Frozen):
    patience: Percent
    least_share: Share


class Going(Frozen):
    terrain: Name
    ground: Name
    danger: Danger


class Region(Frozen):
    settlements: Count
    choice: Annotated[tuple[Count, Count], AfterValidator(rising)]
    spacing: Span
    road_length: Annotated[Factor, Field(ge=1, le=10)]
    sizes: tuple[Name, ...] = Field(min_length=1)
    names: tuple[Name, ...]
    roads: tuple[Going, ...] = Field(min_length=1)
    wilds: tuple[Going, ...] = Field(min_length=1)


class Founding(Frozen):
    band: tuple[Name, ...] = Field(min_length=1, max_length=100)
    ht: Level
    wait_ukes: Percent
    ruined_under: Count
    restart_ukes: Count


class Background(Frozen):
    text: Note
    stats: dict[Name, Level]


class Board(Frozen):
    notices: int = Field(ge=0, le=10)
    threat: Span


class NoticeRules(Frozen):
    fee: int = Field(ge=0, le=100_000)
    posting: Percent
    hangs: Span
    work: Span
    site: Span
    site_terrain: Name
    site_danger: Danger
    infantry: Name
    civilians: Span
    attack: Percent
    rumour_error: int = Field(ge=0, le=90)
    needs: Factor
    quiet_pay: Share
    forfeit: Share
    slack: Percent
    least_sought: Whole
    sought: dict[Name, Annotated[Factor, Field(le=10)]]


class Patron(Frozen):
    threat: Price
    rank: Percent


class Rank(Frozen):
    renown: Price
    price: Price = 0


class Renown(Frozen):
    failure: Factor
    ranks: dict[Name, Rank]


class Road(Frozen):
    chance: tuple[Percent, ...] = Field(min_length=MOST_DANGER + 1, max_length=MOST_DANGER + 1)
    threat: tuple[Span, ...] = Field(min_length=MOST_DANGER + 1, max_length=MOST_DANGER + 1)


class IncidentRules(Frozen):
    chance: dict[Scene, Percent]
    repeat_ukes: Percent
    closer: int = Field(ge=1, le=10)
    least_payday: Price
    weighty: Percent
    remembered: Count
    jobs_remembered: Count
    follow_up_ukes: Count
    threat: Annotated[Factor, Field(le=10)]


class Haggling(Frozen):
    skills: tuple[Name, ...] = Field(min_length=1)
    modifier: Modifier
    gain: Percent
    standing: Modifier
    refused_by: Count


class Scouting(Frozen):
    delukes: int = Field(ge=0, le=8)
    edge: int = Field(ge=0, le=10)
    most_edge: int = Field(ge=0, le=10)
    renown: Annotated[Factor, Field(le=10)]


class World(Chapter):
    file = "world"

    opening: Opening
    region: Region
    founding: Founding
    backgrounds: dict[Name, Background] = Field(min_length=1, max_length=MENU)
    boards: dict[Name, Board]
    jobs: NoticeRules
    patrons: dict[Name, Patron] = Field(min_length=1)
    renown: Renown
    road: Road
    incidents: IncidentRules
    haggling: Haggling
    scouting: Scouting
    leaders: dict[Annotated[str, Field(pattern=r"^[0-9]{1,2}$")], Name] = Field(min_length=1)
    weather: DiceTable[Name]

    def leader(self, tactics: int) -> tuple[int, str]:
        """The nearest Tactics that rumour has a word for, and the word."""
        nearest = min(self.leaders, key=lambda level: abs(int(level) - tactics))
        return int(nearest), self.leaders[nearest]

    def problems(self, game: Game) -> Iterator[str]:
        if not settings_of(game).uses_the_world:
            return
        troops, travel, goings = game.rules(Troops), game.rules(Travel), [*self.region.roads, *self.region.wilds]
        stats = (stat for background in self.backgrounds.values() for stat in background.stats)
        yield from lacking("size", self.region.sizes, game.rules(Recruiting).sizes)
        yield from lacking("terrain", [self.jobs.site_terrain, *(going.terrain for going in goings)], travel.terrains)
        yield from lacking("ground", (going.ground for going in goings), troops.terrains)
        yield from lacking("troop type", self.founding.band, troops.types)
        yield from lacking("skill", stats, [IQ, *game.rules(Rolls).defaults])
        yield from lacking("movement rate", [self.jobs.infantry], travel.rates)
        yield from lacking("weather", (row.gives for row in self.weather.rows), game.rules(WeatherRules).kinds)

    def tables(self) -> Iterable[Table]:
        jobs = self.jobs
        patrons = (f"{bold(f'Up to TS {row.threat:,}')} rank {row.rank}" for row in self.patrons.values())
        yield Table(
            "Notices",
            [
                f"In a living world a fee is {coins(jobs.fee)} × the rumoured TS × (delukes of work and of march + 1). "
                f"The rumoured number is right within {jobs.rumour_error}%.",
                f"A {DELUKE} counts as work only if {jobs.needs} of that TS stands fit at the site.",
                f"A guard or an escort is attacked {jobs.attack}% of the time, and otherwise earns {jobs.quiet_pay}.",
                f"Failing or abandoning forfeits {jobs.forfeit} of the fee.",
                part(*patrons, heading="The rank that a job asks"),
            ],
        )
        ranks = (
            f"{bold(f'{number} · {name}')} {dotted(f'{rank.renown:,} renown', rank.price and coins(rank.price))}"
            for number, (name, rank) in enumerate(self.renown.ranks.items(), 1)
        )
        yield Table(
            "Renown",
            [
                f"A job done adds its TS, and one failed takes {self.renown.failure} of it. "
                f"One whose foe was scouted and then met adds ×{self.scouting.renown}. "
                "Each rank is +1 on searches for work.",
                *ranks,
            ],
        )
        roads = (
            f"{bold(f'Danger {danger}')} {chance}% · TS {low} to {high}"
            for danger, (chance, (low, high)) in enumerate(zip(self.road.chance, self.road.threat, strict=True))
        )
        yield Table("Road dangers", [f"The chance of a foe in a {DELUKE}'s march, in a living world.", *roads])
        backgrounds = (part(row.text, stats_of(row), heading=name) for name, row in self.backgrounds.items())
        wait = counted(self.founding.wait_ukes, UKE)
        yield Table(
            "Backgrounds",
            [f"A founder gets a band: {listed(self.founding.band)}. One who parts from it waits {wait}.", *backgrounds],
        )


def stats_of(background: Background) -> str:
    """List a background's stats, best first."""
    return dotted(*(f"{stat} {level}" for stat, level in sorted(background.stats.items(), key=lambda pair: -pair[1])))

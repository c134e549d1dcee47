"""A world's recruiting DM, from its population, government, law, starport and bases."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Company, Name
from bot.rules.tables import Chapter, Modifier, Table
from bot.rules.text import bold, dotted, listed, signed
from bot.rulesets.traveller.records import World
from bot.rulesets.traveller.uwp import EHEX, STARPORTS, UNKNOWN, Profile, Uwp
from bot.rulesets.traveller.words import as_dm, as_world_dm


class Population(Frozen):
    name: Name
    dm: Modifier | None = None


class Government(Frozen):
    name: Name
    dm: Modifier


class Beyond(Frozen):
    population: Modifier
    government: Modifier
    law: Modifier
    unknown: Modifier
    starports: dict[str, str]


class Factor(NamedTuple):
    """One thing about a world that bears on recruiting."""

    name: str
    dm: int | None  # None: nobody can be recruited
    code: str = ""
    meaning: str = ""
    house: bool = False  # the source's table has no row for it

    def __str__(self) -> str:
        worth = bold("no recruits" if self.dm is None else signed(self.dm))
        return " ".join(filter(None, (self.name, self.code, self.meaning and f"({self.meaning})"))) + f": {worth}"


class Worlds(Chapter):
    file = "worlds"

    first_world: Name
    usual_uwp: Uwp
    population: tuple[Population, ...] = Field(max_length=len(EHEX) - 1)
    government: tuple[Government, ...] = Field(max_length=len(EHEX) - 1)
    law: tuple[Modifier, ...] = Field(max_length=len(EHEX) - 1)
    starports: dict[Name, Modifier]
    naval_or_scout_base: Modifier
    pirate_base: Modifier
    beyond: Beyond

    @model_validator(mode="after")
    def _reads_every_starport(self) -> Self:
        for code in STARPORTS:
            if code not in self.starports and self.beyond.starports.get(code) not in self.starports:
                raise ValueError(f"starport {code} needs a DM, or to be read as a starport that has one")
        return self

    def factors(self, world: World) -> list[Factor]:
        profile = Profile.of(world.uwp)
        factors = [
            self._digit("Population", profile.population),
            self._digit("Government", profile.government),
            self._digit("Law", profile.law),
            self._starport(profile.starport),
        ]
        if military := [base for base in world.bases if base != "pirate"]:
            factors.append(Factor(bases_line(military).capitalize(), self.naval_or_scout_base))
        if "pirate" in world.bases:
            factors.append(Factor("Pirate base", self.pirate_base))
        return factors

    def dm(self, world: World) -> int | None:
        """A world's recruiting DM, or None if too few live there. It equals the sum of `factors`, but is quicker."""
        total = 0
        for place, of_code in self._dms.items():
            if (dm := of_code[world.uwp[place]]) is None:
                return None
            total += dm
        if "naval" in world.bases or "scout" in world.bases:
            total += self.naval_or_scout_base
        return total + self.pirate_base if "pirate" in world.bases else total

    @cached_property
    def _dms(self) -> dict[int, dict[str, int | None]]:
        """The DM of each code, for each position in a UWP that affects recruiting."""
        dms = {0: {code: self._starport(code).dm for code in STARPORTS}}
        for place, name in enumerate(("Population", "Government", "Law"), start=4):
            dms[place] = {code: self._digit(name, digit).dm for digit, code in enumerate(EHEX)}
        return {place: {**of_code, UNKNOWN: self.beyond.unknown} for place, of_code in dms.items()}

    def best_first(self, world: World) -> tuple[bool, int]:
        """A sort key that puts the best world to recruit on first."""
        dm = self.dm(world)
        return dm is None, -(dm or 0)

    def describe(self, world: World) -> str:
        return f"{world.uwp} · {_worth(world.bases, self.dm(world))}"

    def _rows(self, name: str) -> tuple[Sequence[Population | Government | int], int]:
        """A digit's table, and the DM of the codes past its end."""
        if name == "Population":
            return self.population, self.beyond.population
        return (self.law, self.beyond.law) if name == "Law" else (self.government, self.beyond.government)

    def _digit(self, name: str, digit: int | None) -> Factor:
        if digit is None:
            return self._unknown(name)
        rows, beyond = self._rows(name)
        if digit >= len(rows):
            return Factor(name, beyond, EHEX[digit], "past the table", house=True)
        row = rows[digit]
        return Factor(name, row, EHEX[digit]) if isinstance(row, int) else Factor(name, row.dm, EHEX[digit], row.name)

    def _starport(self, code: str | None) -> Factor:
        if code is None:
            return self._unknown("Starport")
        if code in self.starports:
            return Factor("Starport", self.starports[code], code)
        like = self.beyond.starports[code]
        return Factor("Starport", self.starports[like], code, f"as {like}", house=True)

    def _unknown(self, name: str) -> Factor:
        return Factor(name, self.beyond.unknown, UNKNOWN, "unknown", house=True)

    def tables(self) -> Iterable[Table]:
        for name in ("Population", "Government", "Law"):
            rows, beyond = self._rows(name)
            lines = [str(self._digit(name, digit)._replace(name="")) for digit in range(len(rows))]
            yield Table(name, [*lines, f"{EHEX[len(rows)]} and up (house): {bold(signed(beyond))}"])
        yield Table(
            "Starports and bases",
            [
                *(str(self._starport(code)) for code in STARPORTS),
                str(Factor("Naval or scout base", self.naval_or_scout_base, meaning="once, even with both")),
                str(Factor("Pirate base", self.pirate_base)),
            ],
        )


@lru_cache(maxsize=1024)
def _worth(bases: tuple[str, ...], dm: int | None) -> str:
    return dotted(bases_line(bases), as_world_dm(dm))


def bases_line(bases: Sequence[str]) -> str:
    return f"{listed(bases)} {'base' if len(bases) == 1 else 'bases'}" if bases else ""


def house_readings(factors: Iterable[Factor]) -> str:
    read = [f"{factor.name.lower()} {factor.code}" for factor in factors if factor.house]
    return f"The rulebook's tables have no DM for {listed(read)}, so a house rule gives it." if read else ""


def explained(game: Game, world: World) -> Iterator[str]:
    rules = game.rules(Worlds)
    factors, dm = rules.factors(world), rules.dm(world)
    yield dotted(world.uwp, world.hex and f"hex {world.hex}", world.sector)
    yield from map(str, factors)
    yield "Too few people live here to recruit any." if dm is None else bold(f"Recruiting {as_dm(dm)}")
    yield house_readings(factors)


class Spot(NamedTuple):
    column: int
    row: int

    def parsecs(self, other: "Spot") -> int:
        """The distance to another hex. An even column lies half a hex lower than an odd one."""
        across = other.column - self.column
        slanted = (other.row - (other.column + 1) // 2) - (self.row - (self.column + 1) // 2)
        return max(abs(across), abs(slanted), abs(across + slanted))


def spot_of(world: World) -> Spot | None:
    return Spot(int(world.hex[:2]), int(world.hex[2:])) if re.fullmatch("[0-9]{4}", world.hex) else None


def world_of(game: Game, company: Company) -> World:
    assert company.settlement is not None, "a Traveller company is always on a world"
    return game.get(World, company.settlement)


def charted(game: Game) -> list[World]:
    return game.settlements(World)

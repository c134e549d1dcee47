"""What `/campaign set` can change in Middenhjem."""

from collections.abc import Collection, Iterable, Iterator

from pydantic import Field

from bot.rules import tables
from bot.rules.game import Game

WORLD_PARTS = (
    "world_jobs",
    "lords",
    "bands",
    "road_foes",
    "incidents",
    "changing_weather",
    "renown",
    "experience",
    "spoils",
    "gear_market",
    "backgrounds",
    "fair_play",
)
"""The settings that are turned on and off with `living_world`. Each can then be changed by itself."""


class Settings(tables.Settings):
    presets = {"living_world": WORLD_PARTS}
    set_with = {"living_world": ("battle", "superiority", "least_share")}

    searches_per_half_uke: tables.Count = Field(description="Searches for hirelings that a company gets each half-uke")
    battle_pings: bool = Field(description="Ping the commanders whose orders a battle is waiting for")
    counters: bool = Field(description="In battle, an attack beats a harassment, and a defence beats an attack")
    living_world: bool = Field(description="Play needs no GM. Changing this changes all the world's other settings")
    world_jobs: bool = Field(description="The world posts jobs with foes, and searches for work find such jobs")
    lords: bool = Field(description="The world gives each settlement a lord, if a GM has not")
    bands: bool = Field(description="The world's foes are bands, with leaders and lairs, that grow and raid")
    road_foes: bool = Field(description="A march along a dangerous route may meet a roaming foe")
    incidents: bool = Field(description="Incidents befall companies, and new mercs have natures")
    changing_weather: bool = Field(description="The weather changes by itself as each deluke ends")
    renown: bool = Field(description="Renown brings ranks, which help a search and open greater patrons' jobs")
    experience: bool = Field(description="Battles raise a merc's training, and bring bynames, scars and obituaries")
    spoils: bool = Field(description="A victory over a force brings coin, and now and then a piece of gear")
    gear_market: bool = Field(description="Equipment is priced by the TS it adds, and the best is sold only in cities")
    backgrounds: bool = Field(description="A founder picks a background and gets a band; the ruined can start again")
    fair_play: bool = Field(description="One company a player, approved sheets, known ways, gifts only from earnings")

    @property
    def uses_the_world(self) -> bool:
        """Whether any part of the living world is on, so that its tables must fit the others."""
        return any(getattr(self, part) for part in WORLD_PARTS)


def settings_of(game: Game) -> Settings:
    return game.rules(Settings)


def lacking(what: str, used: Iterable[str | None], known: Collection[str]) -> Iterator[str]:
    """Name each row that the world's tables use and another table lacks."""
    for name in dict.fromkeys(used):
        if name and name not in known:
            yield f"the living world needs the {what} {name}, which the tables lack"

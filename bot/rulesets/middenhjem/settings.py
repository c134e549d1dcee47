"""What `/campaign set` can change in Middenhjem."""

from pydantic import Field

from bot.rules import tables


class Settings(tables.Settings):
    later_keys = (*tables.Settings.later_keys, "counters", "living_world")

    searches_per_half_uke: tables.Count = Field(description="Searches for hirelings that a company gets each half-uke")
    battle_pings: bool = Field(description="Ping the commanders whose orders a battle is waiting for")
    counters: bool = Field(description="In battle, an attack beats a harassment, and a defence beats an attack")
    living_world: bool = Field(description="The world makes its own jobs, foes, incidents and weather")

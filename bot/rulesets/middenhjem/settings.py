"""What `/campaign set` can change in Middenhjem."""

from pydantic import Field

from bot.rules import tables


class Settings(tables.Settings):
    searches_per_half_uke: tables.Count = Field(description="Searches for hirelings that a company gets each half-uke")
    battle_pings: bool = Field(description="Ping the commanders whose orders a battle is waiting for")

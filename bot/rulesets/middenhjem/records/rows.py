"""The types of the fields that name a row of Middenhjem's tables. House rules must keep the rows that are named."""

from typing import Annotated

from bot.rules.marks import RowOf
from bot.rules.records import Name

TroopTypeName = Annotated[str, RowOf("troops.types")]
RoleName = Annotated[Name, RowOf("troops.types", optional=True), RowOf("troops.hirelings", optional=True)]
TrainingName = Annotated[str, RowOf("troops.training")]
EquipmentName = Annotated[str, RowOf("troops.equipment")]
RaceName = Annotated[str, RowOf("troops.races", optional=True)]
ClassName = Annotated[str, RowOf("troops.classes", optional=True)]
GroundName = Annotated[str, RowOf("troops.terrains", optional=True)]  # what a battle is fought on
TerrainName = Annotated[str, RowOf("travel.terrains")]  # what a company marches over
NatureName = Annotated[str, RowOf("natures.natures", optional=True)]
TemperName = Annotated[Name, RowOf("commanders.tempers", optional=True)]
StrategyName = Annotated[str, RowOf("battle.strategies")]
SizeName = Annotated[str, RowOf("recruiting.sizes")]
SkyName = Annotated[str, RowOf("weather.kinds")]
LocaleName = Annotated[str, RowOf("jobs.locales", optional=True)]

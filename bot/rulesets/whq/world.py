"""Gold, days, and the settlements on the map."""

from collections.abc import Iterable, Mapping
from typing import Self

from pydantic import Field, model_validator

from bot.rules import calendar, fields, limits
from bot.rules.calendar import DAY
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import as_name, match
from bot.rules.records import Name
from bot.rules.tables import Chapter, Count, Modifier, Table
from bot.rules.text import bold, dotted, figure, signed
from bot.rulesets.whq.records import Settlement


def in_gold(amount: int) -> str:
    return f"{figure(amount)} gold"


def read_gold(typed: int | str, low: int = 1) -> int:
    """Read an amount of gold from a command or a form."""
    amount: int = fields.number("Gold", low, limits.MONEY).read(str(typed))
    return amount


class Size(Frozen):
    alehouse: Modifier
    price: Count


class World(Chapter):
    file = "world"

    first_settlement: Name
    usual_size: str
    usual_land: Name
    days_per_week: Count
    lands: tuple[Name, ...] = Field(max_length=100)
    sizes: dict[Name, Size]

    @model_validator(mode="after")
    def _usual_size_exists(self) -> Self:
        if self.usual_size not in self.sizes:
            raise ValueError("usual_size must be one of the sizes")
        return self

    def tables(self) -> Iterable[Table]:
        yield Table(
            "Settlement sizes",
            [
                f"{bold(name)} {dotted(f'Alehouse {signed(size.alehouse)}', f'price ×{size.price}')}"
                for name, size in self.sizes.items()
            ],
        )


class Calendar(calendar.Calendar):
    step = "day"

    def __init__(self, world: World) -> None:
        self._week = world.days_per_week * DAY

    @property
    def lengths(self) -> Mapping[str, int]:
        return {"day": DAY, "week": self._week}

    def day(self, minute: int) -> str:
        return f"Day {figure(minute // DAY + 1)}"

    def period(self, minute: int) -> str:
        return f"Week {figure(minute // self._week + 1)}"


def land_field(game: Game, name: str) -> fields.Field:
    """A field that takes the name of any land. A land that is known already keeps its spelling."""
    known = tuple(dict.fromkeys([*game.rules(World).lands, *(place.land for place in game.all(Settlement).values())]))

    def read(typed: str) -> str:
        return match(typed, known) or match(typed.lower().removeprefix("the "), known) or as_name(typed)

    return fields.Field(name, read, known)


def settlement_fields(game: Game) -> list[fields.Field]:
    return [fields.one_of("Size", game.rules(World).sizes), land_field(game, "Land"), fields.switch("Hostile")]


def on_the_map(game: Game) -> list[Settlement]:
    return game.settlements(Settlement)


def add_settlement(game: Game, name: str) -> Settlement:
    """Add a settlement of the usual size, in the usual land."""
    world = game.rules(World)
    return game.new(Settlement, name=name, size=world.usual_size, land=world.usual_land)


def describe(place: Settlement) -> str:
    return dotted(
        place.size, place.land, place.hostile and "hostile", place.closed and "nobody will work for the party"
    )

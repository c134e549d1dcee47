"""The weather, which a GM sets. It dims the light and slows travel."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from bot.rules.action import Access, action
from bot.rules.fields import within
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import Suggestion, pick
from bot.rules.records import Name, Record
from bot.rules.report import Refusal, Report, Term, report
from bot.rules.tables import Chapter, Count, Modifier, Table
from bot.rules.text import bold, dotted, signed


class Weather(Record):
    kind = "weather"

    sky: str | None = None  # None until a GM has set it
    density: int | None = None
    full_skygge: bool = False
    underground: bool = False


class Sky(Frozen):
    penalty: Modifier | None = None
    bad: bool = False


class WeatherRules(Chapter):
    file = "weather"

    most_density: Count
    kinds: dict[Name, Sky] = Field(min_length=1)

    def effect(self, name: str) -> str:
        sky = self.kinds[name]
        light = f"−1 to −{self.most_density}, by density" if sky.penalty is None else signed(sky.penalty)
        return dotted(f"light {light}", sky.bad and "bad for travel")

    def problems(self, game: Game) -> Iterator[str]:
        if (sky := game.one(Weather).sky) and sky not in self.kinds:
            yield f"{sky} is the present weather"

    def tables(self) -> Iterable[Table]:
        yield Table("Weather", [f"{bold(name)} {self.effect(name)}" for name in self.kinds])


def penalty(game: Game) -> Term | None:
    """What the weather takes from the light level."""
    weather = game.one(Weather)
    if weather.sky is None:
        return None
    fixed = game.rules(WeatherRules).kinds[weather.sky].penalty
    points = -(weather.density or 1) if fixed is None else fixed
    return (weather.sky, points) if points else None


def bad_weather(game: Game) -> str | None:
    """The weather's name, if it is bad for travel."""
    weather = game.one(Weather)
    return weather.sky if weather.sky and game.rules(WeatherRules).kinds[weather.sky].bad else None


def weather_names(game: Game) -> Iterator[Suggestion]:
    rules = game.rules(WeatherRules)
    return (Suggestion(name, rules.effect(name)) for name in rules.kinds)


@action("weather", Access.GM)
def set_weather(
    game: Game, kind: str, density: int | None = None, full_skygge: bool | None = None, underground: bool | None = None
) -> Report:
    """The two flags hold until they are changed."""
    rules, old = game.rules(WeatherRules), game.one(Weather)
    name = pick(kind, rules.kinds, "weather")
    if rules.kinds[name].penalty is not None and density is not None:
        raise Refusal(f"{name} has a fixed penalty. Leave out the density.")
    if rules.kinds[name].penalty is None:
        density = within(1 if density is None else density, 1, rules.most_density, "The density")
    weather = game.put(
        Weather(
            sky=name,
            density=density,
            full_skygge=old.full_skygge if full_skygge is None else full_skygge,
            underground=old.underground if underground is None else underground,
        )
    )
    dimming = penalty(game)
    return report(
        f"The weather: {name}",
        dotted(
            f"Light {signed(dimming[1])}" if dimming else "No penalty to the light",
            weather.full_skygge and "Full Skygge",
            weather.underground and "underground",
        ),
        "It is bad weather for travel." if bad_weather(game) else None,
    )

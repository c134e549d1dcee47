"""The weather, which a GM or the living world sets. It dims the light and slows travel."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.fields import within
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import Suggestion, pick
from bot.rules.records import Name, Record
from bot.rules.report import Refusal, Report, Term, report
from bot.rules.tables import Chapter, Count, Modifier, Table
from bot.rules.text import bold, dotted, signed
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.records.rows import (
    SkyName,
)
from bot.rulesets.middenhjem.settings import settings_of


class Weather(Record):
    kind = "weather"

    sky: SkyName | None = None  # None until a GM has set it
    density: int | None = None
    full_skygge: bool = False
    underground: bool = False
    until: int | None = None  # the minute at which a GM's weather ends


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

    def tables(self) -> Iterable[Table]:
        yield Table("Weather", [f"{bold(name)} {self.effect(name)}" for name in self.kinds])


def penalty(game: Game) -> Term | None:
    """What the weather takes from the light level."""
    weather = game.one(Weather)
    if weather.sky is None or weather.underground:
        return None
    fixed = game.rules(WeatherRules).kinds[weather.sky].penalty
    points = -(weather.density or 1) if fixed is None else fixed
    return (weather.sky, points) if points else None


def bad_weather(game: Game) -> str | None:
    """The weather's name, if it is bad for travel."""
    weather = game.one(Weather)
    return weather.sky if weather.sky and game.rules(WeatherRules).kinds[weather.sky].bad else None


def clears_in(game: Game) -> int | None:
    """For how many delukes bad weather is known to last. Weather that changes by itself counts for one."""
    if not bad_weather(game):
        return None
    if (until := game.one(Weather).until) is None:
        return 1 if settings_of(game).changing_weather else None
    return calendar_of(game).steps_until(game.minute, until)


def weather_names(game: Game) -> Iterator[Suggestion]:
    rules = game.rules(WeatherRules)
    return (Suggestion(name, rules.effect(name)) for name in rules.kinds)


@action("weather", Access.GM)
def set_weather(
    game: Game,
    kind: str | None = None,
    density: int | None = None,
    full_skygge: bool | None = None,
    underground: bool | None = None,
    delukes: int | None = None,
) -> Report:
    """Set the weather. Whatever is left out stays as it is."""
    old = game.one(Weather)
    if kind is None and (density, delukes) != (None, None):
        raise Refusal("A density or a length needs the kind of weather too.")
    weather = (old if kind is None else _with_sky(game, old, kind, density, delukes)).but(
        full_skygge=old.full_skygge if full_skygge is None else full_skygge,
        underground=old.underground if underground is None else underground,
    )
    if kind is None and weather == old:
        raise Refusal("That would change nothing. Give a kind of weather, or change full_skygge or underground.")
    game.put(weather)
    dimming = penalty(game)
    light = f"Light {signed(dimming[1])}" if dimming else "No penalty to the light"
    return report(
        f"The weather: {weather.sky}" if kind else "Underground" if weather.underground else "Under the open sky",
        dotted(light, weather.full_skygge and "Full Skygge", weather.underground and "underground"),
        f"{'It' if kind else weather.sky} is bad weather for travel." if bad_weather(game) else None,
        f"It lasts through {game.calendar.day(weather.until - 1)}." if weather.until else None,
        "The world changes it as this deluke ends, unless you give delukes."
        if kind and not weather.until and settings_of(game).changing_weather
        else None,
    )


def _with_sky(game: Game, old: Weather, kind: str, density: int | None, delukes: int | None) -> Weather:
    rules = game.rules(WeatherRules)
    name = pick(kind, rules.kinds, "weather")
    if rules.kinds[name].penalty is not None and density is not None:
        raise Refusal(f"{name} has a fixed penalty. Leave out the density.")
    if rules.kinds[name].penalty is None:
        density = within(1 if density is None else density, 1, rules.most_density, "The density")
    until = None
    if delukes is not None:
        until = calendar_of(game).after(
            within(delukes, 1, limits.ADVANCE_STEPS, "The length, in delukes,"), game.minute
        )
    return old.but(sky=name, density=density, until=until)


def end_deluke(game: Game) -> None:
    """End a GM's weather if its delukes are over."""
    weather = game.one(Weather)
    if weather.until is not None and weather.until <= game.minute:
        game.put(weather.but(sky=None, density=None, until=None))
        game.tell("weather", None, f"The weather clears: no more {weather.sky}.")

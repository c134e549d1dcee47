"""The weather of a living world, which changes by itself."""

from bot.rules.game import Game
from bot.rulesets.middenhjem.facts import DelukeEnded
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.weather import Weather, WeatherRules, bad_weather
from bot.rulesets.middenhjem.world.tables import World


def change(game: Game, tick: DelukeEnded) -> None:
    """Roll the weather of the deluke that begins, unless a GM's weather still holds."""
    if not settings_of(game).changing_weather:
        return
    weather, table = game.one(Weather), game.rules(World).weather
    if weather.until is None:
        sky = table.at(sum(game.dice.roll(table.dice, table.sides)))
        game.put(weather.but(sky=sky, density=1 if game.rules(WeatherRules).kinds[sky].penalty is None else None))
    bad = bad_weather(game)
    tick.digest.standing("weather", bad and f"{bad} slows every march today.")

"""The weather of a living world, which changes by itself."""

from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rulesets.middenhjem.weather import Weather, WeatherRules, bad_weather
from bot.rulesets.middenhjem.world.tables import World


def change(game: Game, digest: Digest) -> None:
    """For the deluke that begins, unless a GM's weather still holds."""
    weather, table = game.one(Weather), game.rules(World).weather
    if weather.until is None:
        sky = table.at(sum(game.dice.roll(table.dice, table.sides)))
        game.put(weather.but(sky=sky, density=1 if game.rules(WeatherRules).kinds[sky].penalty is None else None))
    bad = bad_weather(game)
    digest.standing("weather", bad and f"{bad} slows every march today.")

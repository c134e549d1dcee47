from fractions import Fraction

import pytest

from bot.rules.records import Clock, HouseRules
from bot.rules.report import Refusal
from bot.rulesets.middenhjem.calendar import PHASE
from bot.rulesets.middenhjem.light import LightRules, light_now
from bot.rulesets.middenhjem.weather import set_weather
from tests.rulesets.middenhjem.battle.field import Field

# The source's table: the thirteen phases, then underground.
SHARES = {
    "Mennesker": "2/3 5/6 - - - 5/6 2/3 5/6 - - - 5/6 2/3 1/2",
    "Skyggemen": "- - 5/6 2/3 5/6 - - - 5/6 2/3 5/6 - - 5/6",
    "Blålystid Trolls": "5/6 2/3 1/2 1/3 1/2 2/3 5/6 - - - - - - -",
    "Rødlystid Trolls": "- - - - - - 5/6 2/3 1/2 1/3 1/2 2/3 5/6 -",
}
KVELDTID, HIGH = 0, 3


def at(phase, weather="Clear", **conditions):
    game = Field().game
    game.put(Clock(minute=game.calendar.later(0, phase, PHASE)))
    set_weather(game, weather, **conditions)
    return game


def test_the_level_of_every_phase():
    assert [light_now(at(phase)).level for phase in range(13)] == [-6, -4, -1, 0, -1, -4, -6, -4, -1, 0, -1, -4, -6]


def test_the_level_of_every_phase_with_full_skygge():
    levels = [light_now(at(phase, full_skygge=True)).level for phase in range(13)]
    assert levels == [-5, -3, 0, 0, 0, -3, -5, -3, 0, 0, 0, -3, -5]


@pytest.mark.parametrize(
    ("source", "underground", "in_kveldtid", "at_noon"),
    [(None, -10, -6, 0), ("lantern", -3, -3, 0), ("Torch", -3, -3, 0), ("magical light", 0, 0, 0)],
)
def test_the_better_of_the_sky_and_the_source_counts(source, underground, in_kveldtid, at_noon):
    games = at(HIGH, underground=True), at(KVELDTID), at(HIGH)
    assert [light_now(game, source).level for game in games] == [underground, in_kveldtid, at_noon]


def test_weather_is_added_last_and_stops_at_total_darkness():
    fixed = {"Drizzle": -1, "Light Rain": -1, "Light Snow": -1, "Heavy Cloud Cover": -2, "Heavy Rain": -3}
    assert {sky: light_now(at(HIGH, sky)).level for sky in fixed} == fixed
    assert light_now(at(KVELDTID, "Heavy Snow"), "Torch").level == -6
    assert [light_now(at(KVELDTID, "Fog", density=n)).level for n in (1, 4, 9)] == [-7, -10, -10]


def test_every_share_of_troop_strength():
    lights = [*(light_now(at(phase)) for phase in range(13)), light_now(at(HIGH, underground=True), "Torch")]
    for race, row in SHARES.items():
        assert [light.share(race) for light in lights] == [Fraction(cell.replace("-", "1")) for cell in row.split()]


def test_an_unknown_source_is_refused_with_the_known_ones():
    with pytest.raises(Refusal, match="Lantern"):
        light_now(at(HIGH), "lantren")


def test_house_rules_cannot_leave_a_race_or_a_phase_without_light():
    game = at(HIGH)
    assert not list(game.rules(LightRules).problems(game))
    game.put(HouseRules(changes='{"light": {"phases": {"Kveldtid": null}, "races": {"Skyggemen": null}}}'))
    problems = " ".join(game.rules(LightRules).problems(game))
    assert "Kveldtid" in problems
    assert "Skyggemen" in problems

"""The shipped foes, jobs, backgrounds and incidents, against what the rules ask of them."""

import pytest

from bot.actions.house_rules import adoption
from bot.rules.report import Refusal
from bot.rulesets.middenhjem.battle import foes
from bot.rulesets.middenhjem.battle.foes import Foes
from bot.rulesets.middenhjem.troop_types import Troops, force_strength
from bot.rulesets.middenhjem.weather import WeatherRules
from bot.rulesets.middenhjem.world import opening, rumours
from bot.rulesets.middenhjem.world.incident_tables import Incidents
from bot.rulesets.middenhjem.world.notice_rows import Notices
from bot.rulesets.middenhjem.world.tables import World
from tests.drafts import draft

GAME = draft()
INCIDENTS = GAME.rules(Incidents).incidents
BACKGROUNDS = GAME.rules(World).backgrounds


def test_there_are_foes_of_every_race_and_temper():
    table = GAME.rules(Foes).foes.values()
    assert len(table) >= 12
    assert {foe.race for foe in table} == set(GAME.rules(Troops).races)
    assert {foe.temper for foe in table} == {"reckless", "stubborn", "wary", "cunning"}
    assert {level for foe in table for level in foe.tactics} == set(range(9, 14))
    assert {job.foe for job in GAME.rules(Notices).jobs.values() if job.foe} == GAME.rules(Foes).foes.keys()


def test_each_background_has_tactics_12_and_is_the_best_at_something():
    assert len(BACKGROUNDS) >= 4
    for name, own in BACKGROUNDS.items():
        others = [other.stats for other_name, other in BACKGROUNDS.items() if other_name != name]
        assert own.stats["Tactics"] == 12
        assert any(all(level > other.get(stat, 0) for other in others) for stat, level in own.stats.items())


def test_the_weather_is_bad_one_deluke_in_eight():
    table, kinds = GAME.rules(World).weather, GAME.rules(WeatherRules).kinds
    assert sum(kinds[table.at(face)].bad for face in range(1, table.sides + 1)) * 8 == table.sides


@pytest.mark.parametrize("name", GAME.rules(Foes).foes)
def test_a_rumour_is_within_a_quarter_and_true_in_all_else(name):
    for threat in (2, 7, 20, 60):
        band = foes.raise_band(GAME, name, threat)
        assert abs(force_strength(GAME.rules(Troops), band) - threat) <= 2 or band.size == 1
        for _ in range(5):
            rumour = rumours.rumour_of(GAME, band)
            assert abs(rumour.size - band.size) <= band.size / 4
            assert [unit.but(count=1) for unit in rumour.units] == [unit.but(count=1) for unit in band.units]
            assert rumour.tactics == band.tactics


def test_house_rules_can_add_to_each_table_and_are_checked():
    game = draft()
    opening.come_alive(game)
    geese = {"race": "Mennesker", "temper": "reckless", "tactics": [9, 9], "troops": ["Militia"]}
    job = {"task": "hunt", "foe": "the geese", "site": "The pond", "ground": "swamp", "text": "Honk."}
    choices = {"Run": {"then": {"text": "You run."}}, "Stand": {"then": {"text": "You stand.", "battle": "the geese"}}}
    tables = {
        "notices": {"jobs": {"Clear the pond": job}},
        "incidents": {"incidents": {"Geese": {"where": "road", "text": "Geese.", "choices": choices}}},
    }
    with game.attempt() as tried:
        adoption.apply(game, tables)
    assert "needs the foe the geese" in str(tried.refusal)
    adoption.apply(game, tables | {"foes": {"foes": {"the geese": geese}}})
    assert len(game.rules(Incidents).incidents) == len(INCIDENTS) + 1
    assert "Clear the pond" in game.rules(Notices).jobs


def test_house_rules_that_the_world_cannot_live_with_matter_only_to_a_living_world():
    game = draft()
    adoption.apply(game, {"troops": {"types": {"Archer": "remove"}}})
    with pytest.raises(Refusal, match="needs the troop type Archer"):
        opening.come_alive(game)

import json

from bot.actions.rows_in_use import rows_lacking
from bot.rules.records import HouseRules
from bot.rulesets.middenhjem.battle.actions import desk, forces
from bot.rulesets.middenhjem.battle.field.recon import ReconRules
from bot.rulesets.middenhjem.battle.steps import targets
from tests.rulesets.middenhjem.battle.field import US, Field


def test_an_unknown_hero_is_one_of_the_ranks():
    field = Field.even(2).force("Scout").force("Infantry", hero="Grim", training="Elite").start()
    marks = [(mark.id, mark.name) for mark in targets.marks(field.game, field.battle, 0)]
    assert marks == [(1, "Infantry 1"), (2, "Infantry 2"), (3, "Infantry 3"), (4, "Scout 1")]


def test_a_battle_is_not_reached_by_a_change_to_its_force():
    field = Field.even().start().force("Infantry", 60)
    forces.delete(field.game, 1, confirmed=True)
    field.round("Attack", "Attack")
    assert field.modifiers(1) == {}


def test_house_rules_cannot_take_away_what_a_force_or_a_battle_uses():
    field = Field.even().force("Pikemen", training="Elite").start()
    desk.give(field.game, "Raid", side=US)
    game = field.game

    def problems():
        return " ".join([*rows_lacking(game), *game.rules(ReconRules).problems(game)])

    assert not problems()
    changes = {
        "troops": {"types": {"Pikemen": None}, "training": {"Elite": None}},
        "battle": {"strategies": {"Raid": None}},
        "recon": {"terrain_ratings": {"swamp": None}},
    }
    game.put(HouseRules(changes=json.dumps(changes)))
    assert all(name in problems() for name in ("Pikemen", "Elite", "Raid", "swamp"))

from collections import Counter

import pytest

from bot.rules.report import Refusal
from bot.rulesets.middenhjem.battle.actions import planning
from tests.harness import three_dice
from tests.rulesets.middenhjem.battle.field import THEM, US, Field

MISS = three_dice(18)


def perils(field):
    return [roll.base[1] + sum(n for _, n in roll.modifiers) for roll in field.rolls("Misfortune")]


def test_the_target_for_every_level_of_casualties():
    expected = {0: None, 4: None, 5: 5, 9: 5, 10: 6, 19: 6, 20: 7, 29: 7, 30: 8, 39: 8, 40: 9, 90: 9}
    assert {casualties: Field().rules.misfortune.target(casualties) for casualties in expected} == expected


def test_a_side_with_no_casualties_does_not_roll():
    field = Field.even(2).start()
    field.round("Attack", "Attack", 3, 18)
    assert perils(field) == [8, 8]


def test_a_roll_at_the_target_wounds_and_a_4_wounds_grievously():
    field = Field().enlist("Infantry", 3, hp=40).force("Infantry", 3).skills(Tactics=12).start()
    field.round("Attack", "Attack", then=[*three_dice(6), 2, 3, *three_dice(7), *three_dice(4), 1, 2, 3, 1, 2, 3])
    assert [field.merc(number).wounds for number in (1, 2, 3)] == [4, 0, 12]


def test_risk_moves_the_target_and_lasts_to_the_next_round():
    field = Field.even(3).start()
    for merc, risk in (("#1", 3), ("#2", -1), ("#3", -2)):
        planning.set_risk(field.game, merc, risk, US)
    for _ in range(2):
        field.round("Attack", "Attack")
        assert perils(field)[:3] == [9, 5, 4]


def test_a_fall_upsets_the_sum_of_risk():
    field = Field.even(3).start()
    planning.set_risk(field.game, "#1", 2, US)
    planning.set_risk(field.game, "#2", -2, US)
    field.round("Attack", "Attack", then=[*three_dice(3), *[6] * 6])
    assert field.merc(1).status == "dead"
    with pytest.raises(Refusal, match="−2"):
        field.round("Attack", "Attack")


def test_each_target_draws_attention_from_two_others():
    field = Field.even().force("Infantry", 7).start()
    for name in ("Infantry 2", "infantry 5"):
        planning.set_target(field.game, name, US)
    with pytest.raises(Refusal, match="2 targets"):
        planning.set_target(field.game, "Infantry 1", US)
    field.round("Attack", "Attack")
    theirs = perils(field)[6:]
    assert (theirs[1], theirs[4], Counter(theirs)) == (8, 8, {8: 2, 5: 4, 6: 1})
    assert field.battle.sides[0].draft.targets == (2, 5)


def test_an_encounter_targets_by_class_and_what_is_not_there_is_lost():
    field = Field.even().force("Cavalry").start("encounter")
    with pytest.raises(Refusal, match="nobody can be picked by name"):
        planning.set_target(field.game, "Infantry 1", US)
    for mobility in ("mounted", "mounted", "on foot", "on foot", "on foot"):
        planning.set_target(field.game, mobility, US)
    field.round("Attack", "Attack")
    rolls = {roll.label: dict(roll.modifiers) for roll in field.rolls("Misfortune")[6:]}
    assert rolls["Cavalry 1"] == {"Targeted": 2}
    assert Counter(name for modifiers in rolls.values() for name in modifiers) == {"Targeted": 2, "Overlooked": 4}


def shirking(ordered):
    """The first merc takes a major wound and fails Loyalty."""
    field = Field.even(2).start()
    planning.set_risk(field.game, "#1", ordered, US)
    planning.set_risk(field.game, "#2", -ordered, US)
    field.game.put(field.merc(1).but(hp=10 if ordered > -2 else 11))
    wound = [*three_dice(5), 3, 4] if ordered > -2 else [*three_dice(3), *[1] * 6]
    field.round("Attack", "Attack", then=[*wound, *three_dice(11)])
    return field


@pytest.mark.parametrize(("ordered", "taken"), [(3, -2), (-1, -2), (-2, -3), (-3, -3)])
def test_a_failed_loyalty_check_shirks(ordered, taken):
    field = shirking(ordered)
    assert "takes a major wound, bleeds and shirks" in field.text
    assert field.merc(1).health.bleeding
    field.round("Attack", "Attack")
    assert dict(field.rolls("Misfortune")[0].modifiers) == {"Risk": taken}
    assert field.merc(1).wounds == 6  # no bleeding until the battle is over


@pytest.mark.parametrize(("leadership", "shirkers"), [(11, ()), (12, (1,))])
def test_the_commander_must_win_to_rally(leadership, shirkers):
    field = shirking(0)
    field.round("Attack", "Attack", rally=True, then=[*MISS * 4, *three_dice(leadership, 10)])
    assert field.battle.sides[0].shirkers == shirkers
    assert ("Still shirking" if shirkers else "Rallied") in field.text


def test_a_forces_wounds_last_through_the_battle_and_no_longer():
    field = Field.even(2).start()
    field.round("Attack", "Attack", then=[*MISS * 2, *three_dice(3), *[6] * 6, *three_dice(3), *three_dice(18)])
    assert field.battle.sides[1].fallen == (1,)
    with pytest.raises(Refusal, match="no merc standing"):
        planning.set_risk(field.game, "Infantry 1", 1, THEM)
    field.round("Full Retreat", "Attack")
    assert field.start().battle.sides[1].fallen == ()


def test_the_rally_of_the_confused_brings_shirkers_back_unasked():
    field = Field.even(2).start(confused=0).set(0, shirkers=(1,))
    field.round("Rally", "Attack", then=[*MISS * 4, *three_dice(3, 18)])
    assert field.modifiers() == {"Rally": -2}
    assert field.battle.sides[0].shirkers == ()

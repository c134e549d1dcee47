from fractions import Fraction

import pytest

from bot.rules.records import Clock
from bot.rulesets.middenhjem.battle.actions import contact, planning
from bot.rulesets.middenhjem.battle.field.line import line_of
from bot.rulesets.middenhjem.battle.field.strength import strength_of
from bot.rulesets.middenhjem.calendar import PHASE
from bot.rulesets.middenhjem.health.wounds import injure
from bot.rulesets.middenhjem.weather import set_weather
from tests.rulesets.middenhjem.battle.field import US, Field

ODDS = {"1.5": 2, "2": 4, "3": 6, "5": 8, "7": 10, "10": 12, "15": 14, "20": 16, "30": 18, "50": 20}


def strength(field, side=0, risks=None):
    battle = field.battle
    return strength_of(field.rules, line_of(field.game, battle.sides[side]), battle.light, risks or {}).whole


def test_every_row_of_the_odds_begins_exactly_at_its_ratio():
    odds, below = Field().rules.odds, 0
    for ratio, bonus in ODDS.items():
        assert odds.bonus(Fraction(ratio) * 100, Fraction(100)) == bonus
        assert odds.bonus(Fraction(ratio) * 100 - 1, Fraction(100)) == below
        below = bonus
    assert [odds.bonus(Fraction(own), Fraction(foe)) for own, foe in ((1, 0), (0, 0), (1, 9))] == [20, 0, 0]


def test_troop_strength_by_grades_light_and_risk():
    field = Field().enlist("Cavalry", training="Good", equipment="Good").enlist("Surgeon")
    field.force("Scout", training="Inferior", equipment="Poor", race="Skyggemen").start()
    assert strength(field) == 6
    assert [strength(field, risks={1: risk}) for risk in (3, -2)] == [Fraction("7.8"), Fraction("4.8")]
    assert strength(field, 1) == Fraction(1, 2) * Fraction(2, 3)  # at High Blålystid


def test_the_fallen_still_count_and_those_crippled_beforehand_do_not():
    field = Field.even(3)
    field.dice.script(3, 3, 3, 3, 3, 3)
    injure(field.game, field.merc(1), 1, crippling=True)
    assert strength(field.start()) == 6
    injure(field.game, field.merc(2), 60)
    assert (field.merc(2).status, strength(field)) == ("dead", 6)


def test_someone_enlisted_in_mid_battle_joins_the_line_for_good():
    field = Field.even(2).start().enlist("Infantry", 2)
    field.round("Attack", "Attack")
    injure(field.game, field.merc(4), 60)
    assert (field.modifiers()["Odds"], strength(field)) == (4, 12)


def test_a_battle_keeps_its_light_until_the_gm_changes_it():
    field = Field.even(1).start()
    field.game.put(Clock(minute=field.game.calendar.later(field.game.minute, 3, PHASE)))
    assert strength(field) == 3
    contact.relight(field.game)
    assert strength(field) == 2
    set_weather(field.game, "Clear", underground=True)
    contact.relight(field.game, "Torch")
    assert (strength(field), field.battle.light.level) == (Fraction(3, 2), -3)


@pytest.mark.parametrize(
    ("ours", "theirs", "bonus"), [(3, 2, 0), (2, 1, 1), (3, 1, 2), (9, 2, 2), (5, 1, 3), (1, 0, 3)]
)
def test_class_superiority(ours, theirs, bonus):
    field = Field.even().enlist("Archer", ours)
    if theirs:
        field.force("Archer", theirs)
    field.start().round("Attack", "Attack")
    assert field.modifiers().get("Fire superiority", 0) == bonus


@pytest.mark.parametrize(("militia", "bonus"), [(100, 3), (101, 0)])
def test_superiority_needs_a_hundredth_of_the_enemy(militia, bonus):
    field = Field().enlist("Archer").force("Militia", militia).start()
    field.round("Attack", "Attack")
    assert field.modifiers().get("Fire superiority", 0) == bonus


@pytest.mark.parametrize(("pikemen", "bonus"), [(1, 3), (2, 1), (3, 0), (40, 0)])
def test_pikemen_bring_parity_and_never_a_bonus(pikemen, bonus):
    field = Field().enlist("Heavy Cavalry", 4).force("Pikemen", pikemen).start()
    field.round("Attack", "Attack")
    assert field.modifiers().get("Cavalry superiority", 0) == bonus
    assert "Cavalry superiority" not in field.modifiers(1)


def test_air_counts_in_battle_and_recon_does_not():
    field = Field().enlist("Scout", 3).force("Militia", 3, classes="Air").start()
    field.round("Attack", "Attack")
    assert (field.modifiers(), field.modifiers(1)) == ({}, {"Air superiority": 3})


def test_risk_on_the_strong_can_tip_the_odds():
    field = Field().enlist("Heavy Cavalry", name="Ellik").enlist("Surgeon", name="Bones").force("Pikemen").start()
    planning.set_risk(field.game, "Ellik", 2, US)
    planning.set_risk(field.game, "Bones", -2, US)
    field.round("Attack", "Attack")
    assert field.modifiers() == {"Odds": 2}

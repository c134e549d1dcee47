"""Characters in battle: deeds, leaders, a GM's hand, and what becomes of heroes."""

import pytest

from bot.rules.events import GMS, Weight
from bot.rules.report import Refusal
from bot.rulesets.middenhjem.battle.actions import contact, deeds, desk, interventions, named_captives, planning
from bot.rulesets.middenhjem.records.battle import Captive, Fall
from tests.harness import three_dice
from tests.rulesets.middenhjem.battle.field import GM, THEM, US, Field

RUNA, BERSI, CHIEF = 1, 2, "Ketil"
UNHARMED = [6] * 3


def with_runa(kind="pitched", **chief):
    """Runa, the caller's own character, and Bersi, against five infantry under Ketil."""
    field = Field().enlist("Infantry", name="Runa", hp=30).enlist("Infantry", name="Bersi", hp=30).enlist("Infantry", 4)
    field.game.put(field.merc(RUNA).but(player=GM, loyalty=None))
    field.force("Infantry", 5).force("Infantry", hero=CHIEF, leader=True, **chief)
    return field.skills(Tactics=12, Leadership=12, Bow=13).start(kind)


def fought(field, aim, skill, whom, roll, then=()):
    """A tied round of two Attacks, which costs each side 10%: a misfortune target of 6."""
    deeds.by_command(field.game, aim, skill, whom, "Now!")
    field.round("Attack", "Attack", roll, 10, 10, then=then)
    return field


def misfortunes(field):
    return {roll.label: dict(roll.modifiers) for roll in field.rolls("Misfortune")}


@pytest.mark.parametrize(("roll", "bonus"), [(9, 1), (10, None), (13, None), (4, 2), (18, -1)])
def test_a_lead_needs_a_margin_of_three(roll, bonus):
    field = fought(with_runa(), "lead", "leadership", None, roll)
    assert field.modifiers().get("Led by Runa") == bonus
    assert misfortunes(field)["Runa"] == {"Deed": 1}
    assert not field.battle.sides[0].deeds


def test_only_the_best_lead_counts_and_risk_is_added():
    field = with_runa()
    deeds.by_command(field.game, "lead", "Leadership")
    [first] = field.battle.sides[0].deeds
    field.set(0, deeds=(first, first.but(merc=BERSI)))
    planning.set_risk(field.game, "Runa", 2, US)
    planning.set_risk(field.game, "Bersi", -2, US)
    field.round("Attack", "Attack", 11, 3, 10, 10)
    assert field.modifiers() == {"Led by Bersi": 2}
    assert "Runa leads the line well (another's Lead counts instead)" in field.text


def test_a_strike_wounds_and_a_critical_one_fells_the_leader():
    field = fought(with_runa(), "strike", "Bow", CHIEF, 13, then=[*UNHARMED * 6, 2, 2])
    assert "Runa wounds Ketil" in field.text and "Ketil loses 3 HP (7/10)" in field.text
    fought(field, "strike", "Bow", CHIEF, 3, then=[*UNHARMED * 6, *[6] * 6, *three_dice(18)])
    assert field.battle.falls == (Fall(side=1, soldier=6, name=CHIEF, round=2, dead=True, by=RUNA),)
    assert "Runa kills Ketil" in field.text and "Its Tactics is −2 from now on" in field.text
    field.round("Attack", "Attack")
    assert field.rolls("Tactics")[1].base == ("Tactics", 10)
    field.told = contact.call_off(field.game, 1)
    assert "Ketil, the leader of the enemy, was felled by Runa and is dead." in field.text
    story = [event.text for event in field.game.events if event.kind == "deed" and event.weight == Weight.DEED]
    assert story[-1] == "in battle with the enemy, Runa kills Ketil. “Now!”"


def test_a_blundered_strike_wounds_the_character():
    field = fought(with_runa(), "strike", "Bow", CHIEF, 18, then=[3, 3])
    assert (field.merc(RUNA).wounds, field.battle.sides[1].wounds) == (5, {})


@pytest.mark.parametrize(
    ("roll", "rolling"),
    [(10, {"Runa"}), (3, set()), (15, {"Runa", "Bersi"}), (18, {"Runa", "Runa, for Bersi"})],
)
def test_a_shield_decides_who_rolls_for_misfortune(roll, rolling):
    field = fought(with_runa(), "shield", "Bow", "Bersi", roll)
    assert {label for label in misfortunes(field) if "Runa" in label or "Bersi" in label} == rolling


def test_an_unknown_hero_is_struck_as_one_of_the_ranks():
    field = with_runa(reputation=False)
    with pytest.raises(Refusal, match="no enemy standing called"):
        deeds.by_command(field.game, "strike", "Bow", CHIEF)
    fought(field, "strike", "Bow", "Infantry 6", 3, then=[*UNHARMED * 6, *[6] * 6, *three_dice(18)])
    assert "Runa kills an enemy" in field.text
    assert all(part.audience == GMS for part in field.told.parts if CHIEF in str(part.lines))


def test_in_an_encounter_a_strike_picks_only_a_mobility_class():
    field = with_runa("encounter")
    with pytest.raises(Refusal, match="nobody can be picked by name"):
        deeds.by_command(field.game, "strike", "Bow", CHIEF)
    assert "finds no such enemy" in fought(field, "strike", "Bow", "mounted", 10).text


def test_a_deed_needs_a_character_on_their_feet_and_a_skill_of_the_sheet():
    with pytest.raises(Refusal, match="your own character"):
        deeds.by_command(Field.even().start().game, "lead", "Leadership")
    field = with_runa()
    with pytest.raises(Refusal, match="no skill on your sheet called “Axe”"):
        deeds.by_command(field.game, "strike", "Axe")
    deeds.by_command(field.game, "lead", "Leadership")
    field.dice.script(*three_dice(18))
    interventions.wound(field.game, "Runa", 30)
    with pytest.raises(Refusal, match="unconscious"):
        deeds.by_command(field.game, "strike", "Bow")
    assert "deed" not in field.round("Attack", "Attack").model_dump_json()


def test_a_gms_modifier_lasts_one_round():
    field = with_runa()
    interventions.modify(field.game, THEM, -3, "Mud")
    field.round("Attack", "Attack")
    assert field.modifiers(1) == {"Mud": -3} and "The enemy: Tactics −3 this round (Mud)." in field.text
    field.round("Attack", "Attack")
    assert "Mud" not in field.text


def test_targets_hold_until_they_fall_and_same_again_evens_out_a_fall():
    field = with_runa()
    planning.set_target(field.game, CHIEF, US)
    planning.set_risk(field.game, "Runa", 1, US)
    planning.set_risk(field.game, "Bersi", -1, US)
    field.round("Skirmish", "Attack")
    interventions.wound(field.game, "Bersi", 200)
    desk.repeat(field.game, 1, 2, 0)
    sealed = field.battle.sides[0].sealed
    assert (sealed.strategy, sealed.targets, sealed.risks[RUNA], sum(sealed.risks.values())) == ("Skirmish", (6,), 1, 0)
    interventions.wound(field.game, CHIEF, 100)
    desk.repeat(field.game, 1, 2)
    assert (field.battle.round, field.battle.sides[0].draft.targets) == (3, ())
    with pytest.raises(Refusal, match="round 2 has been fought"):
        desk.repeat(field.game, 1, 2, 0)


@pytest.mark.parametrize(
    ("down", "ending", "fate"),
    [
        (False, "surrender", "captive"),
        (False, "flight", "escaped"),
        (True, "flight", "captive"),
        (True, "halt", "carried off"),
        (False, "halt", "at large"),
    ],
)
def test_a_heros_fate(down, ending, fate):
    field = with_runa()
    if down:
        interventions.wound(field.game, CHIEF, 1, crippling=True)
    if ending == "flight":
        field.round("Defense", "Full Retreat")
    else:
        contact.call_off(field.game, 1, 1 if ending == "surrender" else None)
    assert [hero.fate for hero in field.battle.heroes] == [fate]
    assert [captive.name for captive in field.game.all(Captive).values()] == [CHIEF] * (fate == "captive")


def test_a_captive_is_paid_for_once_and_at_the_price_that_was_shown():
    field = with_runa()
    contact.call_off(field.game, 1, 1)
    before = field.company.treasury
    named_captives.set_price(field.game, 1, "900")
    assert not named_captives.release(field.game, 1, "handed in", 500).logged
    named_captives.release(field.game, 1, "handed in", 900)
    assert field.company.treasury == before + 900
    with pytest.raises(Refusal, match="no longer there"):
        named_captives.release(field.game, 1, "ransomed", 900)

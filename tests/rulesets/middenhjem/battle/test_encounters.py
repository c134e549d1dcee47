"""Battles that the world brings about."""

import pytest

from bot.rules.digest import Digest
from bot.rules.events import Weight
from bot.rules.game import WORLD
from bot.rules.report import EVERYONE, GMS, Refusal
from bot.rules.text import plain
from bot.rulesets.middenhjem import systems
from bot.rulesets.middenhjem.battle import encounters
from bot.rulesets.middenhjem.battle.actions import contact, desk
from bot.rulesets.middenhjem.battle.odds.prospects import chance_against, chances_for
from bot.rulesets.middenhjem.battle.steps import commanders
from bot.rulesets.middenhjem.battle.steps.endings import survivors
from bot.rulesets.middenhjem.battle.steps.sides import engaged
from bot.rulesets.middenhjem.facts import BattleEnded
from bot.rulesets.middenhjem.records.battle import Battle, Force, Orders, Unit
from bot.rulesets.middenhjem.records.company import Health
from bot.rulesets.middenhjem.weather import Weather
from tests.harness import three_dice
from tests.rulesets.middenhjem.battle.field import US, Field

MISS = three_dice(18)


def band(count=6, temper="reckless", role="Infantry", race="Mennesker", tactics=12, training="Average"):
    unit = Unit(role=role, count=count, race=race, training=training, equipment="Basic", ht=10, hp=10)
    return Force(name="Zyxglor", tactics=tactics, analysis=12, leadership=12, units=(unit,), temper=temper)


def meet(field, force, **options):
    field.digest = Digest(field.game)
    with field.game.acting_as(WORLD):
        return encounters.encounter(field.game, field.company, force, field.digest, terrain="hills", **options)


def play_on(field):
    field.digest = Digest(field.game)
    with field.game.acting_as(WORLD):
        encounters.play_on(field.game, field.company, field.digest)


def read_by(field, audience):
    parts = field.digest.parts(dated=False)
    return plain("\n".join(str(line) for part in parts if part.audience == audience for line in part.lines))


def test_a_lieutenant_fights_a_band_to_the_end_within_the_tick():
    field = Field.even(12).duty()
    battle = meet(field, band(3))
    assert (battle.stage, battle.result(0), battle.result(1), field.company.battle) == ("over", "won", "beaten", None)
    start, end = (event for event in field.digest.events if event.kind.startswith("battle"))
    assert (start.text, start.weight, start.mercs) == (
        "a battle with the enemy (hills).",
        Weight.DEED,
        (*range(1, 13),),
    )
    assert (end.text.partition(",")[0], end.weight, end.mercs) == ("victory over the enemy", Weight.DEED, start.mercs)
    public, own, secret = (read_by(field, audience) for audience in (EVERYONE, "company:1", GMS))
    assert "Round 1 goes to Ravens" in public
    assert not [word for word in ("Zyxglor", "Odds", "Misfortune", "Infantry 1") if word in public]
    assert ("Misfortune" in own, "Odds +" in own, "Odds +" in secret) == (True, False, True)


def test_a_company_with_no_lieutenant_waits_in_the_light_of_the_minute_given():
    field = Field.even()
    now, battle = field.game.minute, meet(field, band(), minute=0, enemy_camp="bunkered")
    assert (battle.light.sky, battle.began, field.game.minute) == (("Kveldtid", -6), now, now)
    assert (field.company.battle, battle.rounds, battle.sides[1].bunkered) == (battle.id, (), True)
    play_on(field)
    assert (field.battle, field.digest.events) == (battle, [])
    play_on(field.duty())
    assert field.battle.stage == "over"


@pytest.mark.parametrize("unconscious", [0, 2])
def test_a_company_with_nobody_standing_is_overrun(unconscious):
    field = Field()
    for number in range(1, unconscious + 1):
        field.game.put(field.enlist("Scout").merc(number).but(health=Health(lost=11, conscious=False)))
    battle = meet(field, band(temper="cunning"))
    assert (battle.result(0), field.company.battle) == ("beaten", None)
    assert field.company.treasury == 5000 - 300 * unconscious
    assert field.digest.has(Weight.GRAVE)


def test_a_round_on_a_tick_that_is_not_the_last_is_news():
    field = Field.even().temper("reckless").start().set(0, sealed=Orders(strategy="Attack"))
    field.dice.script(*three_dice(3, 18), *[6] * 99)
    play_on(field)
    assert [event.text for event in field.digest.events] == ["round 1 against the enemy is won."]


@pytest.mark.parametrize(
    ("ours", "theirs", "results"),
    [
        ("Full Retreat", "Attack", ("fled", "won")),
        ("Defense", "Full Retreat", ("won", "fled")),
        ("Full Retreat", "Full Retreat", ("fled", "fled")),
        ("Parley", "Parley", ("neither", "neither")),
    ],
)
def test_the_result_for_each_side(ours, theirs, results):
    field = Field.even().start()
    field.round(ours, theirs)
    assert (field.battle.result(0), field.battle.result(1)) == results


@pytest.mark.parametrize("stored_as_band", [False, True])
def test_a_band_fights_one_company_at_a_time_and_its_fallen_stay_down(stored_as_band):
    field = Field.even(2).force("Archer", 1)
    force = field.game.put(field.game.get(Force, 1).but(band=stored_as_band))
    field.dice.script(*three_dice(9, 9), 1)  # a tie, and a pitched battle
    assert meet(field, force, enemy_camp="encamped").stage == "fighting"
    assert engaged(field.game, force)
    with pytest.raises(Refusal, match="in a battle already"):
        meet(field, band())
    field.round("Attack", "Attack", then=[*MISS * 2, *three_dice(3), *[6] * 6])  # the archer falls
    field.round("Full Retreat", "Defense")
    assert [(unit.role, unit.count) for unit in survivors(field.battle).units] == [("Infantry", 2)]
    assert field.game.get(Force, 1).size == (2 if stored_as_band else 3)
    assert not engaged(field.game, force)


def test_a_system_hears_of_the_end_once_and_its_lines_are_on_the_last_card(monkeypatch):
    field, heard = Field.even().start(), []

    def battle_ended(game, fact):
        heard.append((fact.battle.result(0), field.company.battle))
        yield "The road is open."

    monkeypatch.setattr(systems, "SYSTEMS", (*systems.SYSTEMS, systems.on(BattleEnded, battle_ended)))
    field.told = contact.call_off(field.game, 1, surrenders=1)
    assert (heard, field.text.endswith("The road is open."), field.told.choices[-1].label) == (
        [("won", None)],
        True,
        "Inbox",
    )


def test_in_a_living_world_a_battle_is_put_away_once_no_captive_waits():
    for surrenders, kept in ((1, []), (0, [1])):
        field = Field.even().house(settings={"living_world": True}).start()
        contact.call_off(field.game, 1, surrenders)
        assert list(field.game.all(Battle)) == kept


def test_an_encounter_within_an_action_has_the_card_of_its_last_step():
    field = Field.even()
    field.dice.script(*three_dice(6, 10))
    field.told = encounters.encounter_card(field.game, field.company, band(), terrain="hills", title="Toll refused")
    assert field.text.startswith("Toll refused\nInitiative for Ravens.")
    assert [choice.label for choice in field.told.choices][:2] == ["Pitched battle", "Encounter battle"]


@pytest.mark.parametrize("on_a_tick", [True, False])
def test_on_a_tick_a_players_character_is_left_dying_at_worst(on_a_tick):
    field = Field.even(2).temper("reckless")
    field.game.put(field.merc(1).but(player=1, loyalty=None, hp=5))
    field.game.put(field.merc(2).but(hp=5))
    field.start().dice.script(*three_dice(10, 10), *[*three_dice(3), *[6] * 6] * 2)
    if on_a_tick:
        play_on(field.set(0, sealed=Orders(strategy="Attack")))
        assert (field.merc(1).hp_left, field.merc(1).condition) == (-24, ("dying", "unconscious"))
    else:
        desk.give(field.game, "Attack", side=US)
    assert [field.merc(number).status for number in (1, 2)] == ["serving" if on_a_tick else "dead", "dead"]


def test_a_rumour_tells_the_company_what_it_cannot_see():
    def chance(**options):
        field = Field.even()
        field.dice.script(*three_dice(9, 9), 1)
        battle = meet(field, band(tactics=10), enemy_camp="encamped", **options)
        return commanders.reckoning(field.game, battle, 0).chance

    assert [chance(), chance(rumour=band(5, tactics=10))] == pytest.approx([0.5, 0.91], abs=0.01)


def test_the_chance_against_a_force_is_averaged_over_the_light():
    field = Field.even()
    chance = chances_for(field.game, field.company)
    assert [chance(band(tactics=skill)) for skill in (10, 12, 14)] == pytest.approx([0.91, 0.5, 0.09], abs=0.01)
    # Mennesker against Skyggemen: 3:2 in the two High phases, and 2:3 in the three of Kveldtid.
    assert chance(band(race="Skyggemen")) == pytest.approx((2 * 0.91 + 3 * 0.09 + 8 * 0.5) / 13, abs=0.005)
    field.game.put(Weather(underground=True))  # 1/2 against 5/6
    assert chance_against(field.game, field.company, band(race="Skyggemen")) == pytest.approx(0.09, abs=0.01)
    nobody = Field().enlist("Surgeon")
    assert chance_against(nobody.game, nobody.company, band(1)) == 0

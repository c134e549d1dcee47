"""Battles in which a side is several companies, or companies and a levy."""

import pytest
from pydantic import TypeAdapter

from bot.actions import companies
from bot.rules.digest import Digest
from bot.rules.game import Actor
from bot.rules.records import Sheet
from bot.rules.report import Reader, Refusal
from bot.rules.shares import split
from bot.rulesets.middenhjem.battle import encounters, matters
from bot.rulesets.middenhjem.battle.actions import captives, contact, desk, interventions, planning, spoils
from bot.rulesets.middenhjem.battle.field.line import line_of, names
from bot.rulesets.middenhjem.battle.hosts import Host, chance_of, join_battle
from bot.rulesets.middenhjem.records.allies import Alliance, Share
from bot.rulesets.middenhjem.records.battle import Battle, Force, Post, Unit
from bot.rulesets.middenhjem.records.company import Company
from tests.drafts import do, press, text_of
from tests.rulesets.middenhjem.battle.field import THEM, US, Field

RAVEN, OWL, FOX = Actor(2), Actor(3), Actor(4)
OURS = Post(1, 0)


def three_companies():
    """Four Ravens, two Owls and three Foxes in one town, and six Wolves."""
    field = Field().force("Infantry", 6)
    game = field.game
    game.put(field.company.but(captain=RAVEN.id, players=(RAVEN.id,)))
    do(game, OWL, companies.found, "Owls")
    do(game, FOX, companies.found, "Foxes")
    field.enlist("Infantry", 4).enlist("Infantry", 2, "Owls").enlist("Infantry", 3, "Foxes")
    for company in game.companies():
        game.put(company.but(treasury=1000))
    return field


@pytest.fixture
def field():
    field = three_companies()
    field.game.new(Alliance, companies=(1, 2))
    return field


def levy(count, name="the Jarl's levy", temper="GM"):
    unit = Unit(role="Infantry", count=count, race="Human", training="Average", equipment="Basic", ht=10, hp=10)
    return Force(name=name, seen_as=name, tactics=10, analysis=10, leadership=10, units=(unit,), temper=temper)


def test_allies_in_one_place_fight_as_one_side_with_the_best_tactics(field):
    field.game.put(Sheet(id=OWL.id, stats={"Tactics": 15}))
    field.start()
    assert field.battle.sides[0].companies == (1, 2) and "under the captain of Ravens" in field.text
    field.round("Attack", "Attack")
    assert field.rolls("Tactics")[0].base[1] == 15 and "Odds" not in field.modifiers(1)  # six against six
    assert "Counting your allies" in text_of(do(field.game, OWL, desk.status))


@pytest.mark.parametrize("change", [{"settlement": None, "camp": "the ford"}, {"battle": 9}])
def test_an_ally_that_is_elsewhere_or_busy_stays_out(field, change):
    field.game.put(field.game.get(Company, 2).but(**change))
    assert field.start().battle.sides[0].companies == (1,)


def test_an_ally_of_both_sides_joins_neither(field):
    field.game.new(Alliance, companies=(2, 3))
    contact.start(field.game, contact.Meeting(US, "Foxes"))
    assert field.battle.companies == (1, 3)


def test_an_ally_sets_its_own_risk_and_holds_nothing_up(field):
    game = field.start().game
    with pytest.raises(Refusal, match="orders of this side come from"):
        do(game, OWL, desk.give, "Attack")
    with pytest.raises(Refusal, match="no merc standing"):
        do(game, OWL, planning.assign, OURS, 1, ["#1"])
    with pytest.raises(Refusal, match="no merc standing"):
        do(game, RAVEN, planning.assign, OURS, 1, ["#5"])
    assert [choice.label for choice in do(game, OWL, desk.status).choices] == ["Risk"]
    assert [matter.urgency.name for matter in matters.matters(game, game.get(Company, 2))] == ["OPEN"]
    do(game, OWL, planning.assign, OURS, 2, ["#5"])
    field.round("Attack", "Attack", 14, 6)
    risks = [dict(roll.modifiers).get("Risk", 0) for roll in field.rolls("Misfortune")[:6]]
    assert risks == [0, 0, 0, 0, 2, -2]


def test_the_command_can_pass_and_each_company_keeps_its_risk(field):
    game = field.start().game
    do(game, RAVEN, planning.assign, OURS, 1, ["#1"])
    do(game, OWL, planning.assign, OURS, -1, ["#5"])
    press(game, RAVEN, next(c for c in do(game, RAVEN, desk.status).choices if c.label == "Let Owls command"))
    side = field.battle.sides[0]
    assert (side.commanding, side.draft.risks, side.allied_risks) == (2, {5: -1}, {1: {1: 1}})
    with pytest.raises(Refusal, match="orders of this side come from"):
        do(game, RAVEN, desk.give, "Attack")
    do(game, OWL, planning.even, OURS)
    do(game, OWL, desk.give, "Attack")
    assert field.battle.sides[0].sealed.risks == {5: -1, 6: 1}


def test_allies_see_the_same_of_the_enemy_and_others_do_not(field):
    [known] = [part for part in field.start().told.parts if part.heading == "Known to Ravens and Owls"]
    seen = [Reader.of(9, [company], gm=False).sees(known.audience) for company in (1, 2, 3)]
    assert seen == [True, True, False]


def test_each_company_is_its_own_captive(field):
    game = field.start().game
    contact.call_off(game, 1, surrenders=0)
    captives.decide(game, 1, "ransomed", "100", company=2)
    assert [(c.battle, c.treasury) for c in game.companies()[:2]] == [(1, 1000), (None, 900)]
    with pytest.raises(Refusal, match="decided already"):
        captives.decide(game, 1, "freed", company=2)
    [wait] = matters.matters(game, field.company)
    wait.default.carry_out()
    assert field.company.battle is None and field.battle.stage == "over"


def test_spoils_are_split_by_the_strength_that_each_brought(field):
    game = field.start().game
    contact.call_off(game, 1, surrenders=1)
    spoils.hand_out(game, 1, 1, "100")
    assert [company.treasury for company in game.companies()] == [1067, 1033, 1000]
    assert split(10, {1: 0, 2: 0, 3: 0}) == {1: 4, 2: 3, 3: 3}


def test_loot_is_not_doubled_for_an_ally(field):
    game = field.start().game
    contact.call_off(game, 1, surrenders=1)
    assert text_of(spoils.hand_out(game, 1, 1, "100", "a silver horn")).count("The loot is in the notes") == 1
    assert [event.company for event in game.events if "silver horn" in event.text] == [1]


def test_a_gm_can_wound_a_levys_fighter():
    game = three_companies().game
    join_battle(game, (Host([2], levy(5)), Host([1])), Digest(game), terrain="plains", kind="pitched")
    interventions.wound(game, "Infantry 2", 3, crippling=True)
    assert [one.name for one in line_of(game, game.get(Battle, 1).sides[0]) if not one.upright] == ["Infantry 2"]


def test_hosts_of_companies_and_levies_fight_by_sealed_orders_under_the_strongest():
    field = three_companies()
    game, hosts = field.game, (Host([2, 3], levy(5), "the host of Jarl Ulf"), Host([1], levy(20, "hired men")))
    battle = join_battle(game, hosts, Digest(game), terrain="plains", kind="pitched", ransom=150)
    assert names(game, battle) == ["the host of Jarl Ulf", "Ravens and hired men"]
    assert [side.commanding for side in battle.sides] == [3, 1]
    assert [len(line_of(game, side)) for side in battle.sides] == [10, 24]
    do(game, FOX, planning.aim, OURS, ["Infantry 1"])
    do(game, FOX, desk.give, "Attack")
    field.dice.script(6, 6, 6, 1, 1, 1, *[1] * 400)
    told = do(game, RAVEN, desk.give, "Attack")
    assert field.battle.rounds[0].winner == 1 and "The Jarl's levy 5 wounded" in text_of(told)
    assert Battle.model_validate_json(field.battle.model_dump_json()) == field.battle
    contact.call_off(game, 1, surrenders=0)
    assert [(c.battle, c.treasury) for c in game.companies()] == [(None, 1750), (None, 700), (None, 550)]


@pytest.mark.parametrize("order", [1, -1])
def test_lieutenants_fight_out_a_battle_against_a_levy_with_no_company(order):
    field = three_companies()
    game = field.game
    for company in game.companies():
        game.put(company.but(lieutenant="battles"))
    hosts = (Host([1, 2, 3], levy(8)), Host(levy=levy(16, THEM, "cunning")))[::order]
    battle = join_battle(game, hosts, Digest(game), terrain="plains", ransom=0)
    assert battle.stage == "over" and battle.rounds and all(c.battle is None for c in game.companies())


def test_two_levies_have_odds_with_no_company():
    game = Field().game
    assert chance_of(game, (Host(levy=levy(9)), Host(levy=levy(9)))) == pytest.approx(0.5, abs=0.01)
    assert chance_of(game, (Host(levy=levy(30)), Host(levy=levy(9)))) > 0.8


def test_patience_hands_the_side_to_a_lieutenant_once_and_the_battle_is_fought_out(field):
    game = field.temper("reckless").start().game
    [wait] = [m for company in game.companies() for m in matters.matters(game, company) if m.default]
    wait.default.carry_out()
    encounters.play_on(game, game.get(Company, 2), Digest(game))
    assert field.battle.stage == "over" and [company.battle for company in game.companies()] == [None] * 3


def test_no_ransom_is_paid_to_a_victor_that_has_disbanded(field):
    game = field.start().game
    contact.call_off(game, 1, surrenders=1)
    do(game, OWL, companies.disband, confirmed=True)
    captives.decide(game, 1, "ransomed", "90")
    assert [company.treasury for company in game.all(Company).values()] == [1090, 0, 1000]


def test_a_side_and_a_share_can_be_stored_with_a_ts_over_a_thousand(field):
    battle = field.enlist("Cavalry", 400).start().battle
    assert battle.sides[0].strengths[1] > 1000
    assert Battle.model_validate_json(battle.model_dump_json()) == battle
    assert TypeAdapter(Share.model_fields["strength"].rebuild_annotation()).validate_python("2039/2") == 1019.5

"""The parts of the living world are separate: each has its setting, and listens to facts."""

from math import dist

import pytest

from bot.actions import companies, sheets
from bot.actions.clock import advance
from bot.actions.house_rules import adoption
from bot.rules.report import Refusal
from bot.rulesets.middenhjem import facts, systems
from bot.rulesets.middenhjem.battle.actions import contact
from bot.rulesets.middenhjem.company_menus import affairs
from bot.rulesets.middenhjem.health.wounds import injure
from bot.rulesets.middenhjem.jobs import contracts, offers
from bot.rulesets.middenhjem.map_removals import remove_route
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.rolls import best, talents
from bot.rulesets.middenhjem.settings import WORLD_PARTS, settings_of
from bot.rulesets.middenhjem.travel import atlas, charting
from bot.rulesets.middenhjem.whereabouts import contract_of
from bot.rulesets.middenhjem.world import founding, renown
from tests.drafts import GM, PLAYER, RIVAL, afresh, do, draft, press, text_of
from tests.rulesets.middenhjem.world.worlds import CALM, notice_for, ravens, world


@pytest.fixture
def game():
    return afresh(world(house_rules=CALM))


def parts_on(game):
    return {part for part in WORLD_PARTS if getattr(settings_of(game), part)}


def march_to_battle(game, job):
    press(game, PLAYER, do(game, PLAYER, contracts.accept, job.id).choices[0])
    for _ in range(10):
        if ravens(game).battle:
            return game.get(Battle, ravens(game).battle)
        advance.advance(game)
    raise AssertionError("the foe never came")


def test_living_world_switches_all_its_parts_and_each_can_be_switched_alone(game):
    adoption.apply(game, {"settings": {"road_foes": False}})
    assert parts_on(game) == set(WORLD_PARTS) - {"road_foes"}
    adoption.apply(game, {"settings": {"living_world": False}})
    assert not parts_on(game)
    adoption.apply(game, {"settings": {"living_world": True}})
    assert parts_on(game) == set(WORLD_PARTS)


def test_a_gm_can_have_the_worlds_jobs_or_fair_play_with_nothing_else():
    game = draft()
    adoption.apply(game, {"settings": {"world_jobs": True, "fair_play": True}})
    do(game, PLAYER, companies.found, "The Ravens")
    with pytest.raises(Refusal, match="one company a player"):
        do(game, PLAYER, companies.found, "The Crows")
    advance.advance(game, 6)
    assert offers.in_state(game, "posted") and not game.serving(1)
    assert "Renown" not in text_of(do(game, PLAYER, companies.show))


def test_a_listener_hears_each_fact_of_a_job_in_order(game, monkeypatch):
    heard, kinds = [], (facts.JobTaken, facts.Arrived, facts.MercDied, facts.BattleEnded, facts.JobEnded)
    listeners = (systems.on(kind, lambda _, fact: heard.append(fact)) for kind in kinds)
    monkeypatch.setattr(systems, "SYSTEMS", (*listeners, *systems.SYSTEMS))
    job = notice_for(game, "hunt")
    battle = march_to_battle(game, job)
    injure(game, game.serving(1, Merc)[0], 1000)
    contact.call_off(game, battle.id)
    assert tuple(map(type, heard)) == kinds
    assert (heard[2].battle, heard[4].result, heard[4].money) == (battle.id, "failed", -(job.fee // 2))


@pytest.mark.parametrize(("task", "encamped"), [("hold", False), ("take", True)])
def test_to_hold_or_take_a_place_ends_with_its_battle(task, encamped):
    row = {"task": task, "foe": "the geese", "site": "The pond", "ground": "swamp", "text": "Honk."}
    geese = {"race": "Mennesker", "temper": "reckless", "tactics": [9, 10], "troops": ["Militia"]}
    game = world(house_rules=CALM | {"foes": {"foes": {"the geese": geese}}, "notices": {"jobs": {"The pond": row}}})
    job = notice_for(game, task)
    battle = march_to_battle(game, job)
    assert (contract_of(game, 1).worked, battle.sides[1].encamped) == (job.delukes, encamped)
    assert "is done" in text_of(contact.call_off(game, battle.id, surrenders=1))
    assert game.ledger[-1].amount == job.fee


def test_a_gms_rival_has_a_sheet_of_its_own_until_a_player_leads_it(game):
    do(game, GM, sheets.set_stat, "Tactics", "16")
    do(game, GM, founding.found, "The Wolves", "Old sergeant")
    assert sheets.sheet_of(game, GM.id).stats == {"Tactics": 16}
    assert best(game, game.get(Company, 2), "Tactics").level == best(game, ravens(game), "Tactics").level != 16
    its_sheet = next(choice for choice in do(game, GM, affairs, 2).choices if choice.label == "Its sheet")
    press(game, GM, press(game, GM, its_sheet).choices[0], "Tactics 9")
    assert (best(game, game.get(Company, 2), "Tactics").level, sheets.sheet_of(game, GM.id).stats["Tactics"]) == (9, 16)
    do(game, GM, sheets.set_stat, "Tactics", "14", RIVAL.id)
    do(game, GM, companies.name_captain, RIVAL.id)
    assert [talent.level for talent in talents(game, game.get(Company, 2), "Tactics")] == [14, 16]


@pytest.mark.parametrize(
    ("points", "line"),
    [
        (30, "Rank 2 needs 80."),
        (100, "Rank 3 needs 200, and then costs ₡25,000."),
        (566, "Rank 3 is earned, and can be bought for ₡25,000."),
    ],
)
def test_the_companys_card_says_what_the_next_rank_takes(game, points, line):
    renown.gain(game, 1, points)
    assert line in text_of(do(game, PLAYER, companies.show))


def test_a_charted_place_keeps_its_position_when_routes_are_removed_or_added():
    game = draft()
    for start, end, distance in (("A", "B", 30), ("B", "C", 40), ("C", "A", 50), ("C", "D", 60), ("D", "E", 30)):
        charting.chart(game, start, end, charting.Survey(distance))
    before = {name: at for name, at in atlas.positions(game).items() if name in "ABCDE"}
    assert dist(before["C"], before["A"]) == pytest.approx(50, rel=0.3)
    remove_route(game, "A", "B")
    charting.chart(game, "E", "F", charting.Survey(20))
    assert before.items() <= atlas.positions(game).items()

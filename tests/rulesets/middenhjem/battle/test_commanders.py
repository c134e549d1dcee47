"""Tempers and the lieutenant."""

from random import Random

import pytest

from benchmarks.odds import Fight, fought
from bot.rules.dice import Dice
from bot.rules.game import Game
from bot.rulesets.middenhjem.battle.actions import contact, desk, forces
from bot.rulesets.middenhjem.battle.field.approach import GmWord
from bot.rulesets.middenhjem.battle.field.tempers import Commanders
from bot.rulesets.middenhjem.battle.steps import commanders
from bot.rulesets.middenhjem.battle.steps.sides import temper_of
from bot.rulesets.middenhjem.records.battle import Force, Orders, Post, Side
from bot.rulesets.middenhjem.records.company import Health
from tests.rulesets.middenhjem.battle.field import MOVING, THEM, US, Field

COUNTERS = {"counters": True}


def choices(field, side, temper="cunning", times=30):
    """The orders that it would give now, time after time, with the same lots for every caller."""
    game = Game(field.game.finish(), field.game.caller, Dice(Random(1)), field.game.now)
    return [
        commanders.orders_for(game, field.battle, side, game.rules(Commanders).tempers[temper]) for _ in range(times)
    ]


def strategies(field, side, temper="cunning"):
    return {orders.strategy for orders in choices(field, side, temper)}


@pytest.mark.parametrize("side", [0, 1])
def test_a_choice_is_the_same_whatever_the_enemy_has_sealed_or_drafted(side):
    field = Field.even().house(settings=COUNTERS).start()
    blind = choices(field, side)
    assert len({orders.strategy for orders in blind}) >= 3
    for name in field.rules.strategies:
        orders = Orders(strategy=name, risks={1: 3, 2: 3, 3: 3}, targets=(1,))
        assert choices(field.set(1 - side, draft=orders, sealed=orders), side, times=8) == blind[:8]


def test_a_deliberate_choice_that_is_shown_gets_its_answer():
    field = Field.even().house(settings=COUNTERS).temper("cunning").start()
    field.told = desk.give(field.game, "Deliberate Attack", side=US)
    assert field.rules.strategies[field.battle.rounds[0].strategies[1]].stance == "defence"
    assert "plain to see" in field.text


@pytest.mark.parametrize(
    ("temper", "stance"), [("reckless", "attack"), ("stubborn", "defence"), ("wary", "harassment")]
)
def test_each_temper_keeps_to_its_stance(temper, stance):
    field = Field.even().start()
    assert {field.rules.strategies[name].stance for name in strategies(field, 1, temper)} == {stance}


def test_a_temper_chooses_only_what_is_legal():
    assert strategies(Field.even().start("encounter"), 1, "stubborn") == {"Mobile Defense"}
    for temper in ("reckless", "cunning"):
        assert strategies(Field.even().start(confused=1), 1, temper) == {"Rally"}


@pytest.mark.parametrize(
    ("own", "foe", "retreating"),
    [
        (25, 0, set()),
        (30, 30, set()),
        (35, 30, {"wary"}),
        (95, 0, {"wary", "cunning", "stubborn"}),
    ],
)
def test_who_retreats(own, foe, retreating):
    field = Field.even().start().set(1, casualties=own).set(0, casualties=foe)
    tempers = field.game.rules(Commanders).tempers
    assert {name for name in tempers if strategies(field, 1, name) == {"Full Retreat"}} == retreating


@pytest.mark.parametrize(("temper", "answer"), [("reckless", "Defense"), ("stubborn", "Skirmish"), ("wary", "Attack")])
def test_with_counters_each_plain_temper_has_an_answer(temper, answer):
    assert fought(Fight(12, counters=True, temper=temper, strategy=answer), 30) >= 0.65


def test_no_fixed_strategy_does_well_against_cunning():
    assert fought(Fight(12, counters=True, strategy="Skirmish"), 40) < 0.65


def test_a_sure_win_is_not_bought_with_doubled_losses():
    assert not {name for name in strategies(Field.even(30).force("Infantry", 3).start(), 0) if "All-Out" in name}


def test_a_lieutenant_shelters_the_wounded_behind_unhurt_fighters_alone():
    field = Field.even(4).enlist("Surgeon", 2).enlist("Heavy Infantry")
    for number, changes in {1: {"health": Health(lost=2)}, 2: {"health": Health(lost=7)}, 3: {"player": 1}}.items():
        field.game.put(field.merc(number).but(**changes))
    field.game.put(field.merc(5).but(health=Health(lost=7)))
    assert choices(field.start(), 0)[0].risks == {2: -1, 7: 1, 1: -1, 4: 1}
    field.game.put(field.merc(4).but(health=Health(lost=1)))
    assert choices(field, 0)[0].risks == {2: -1, 7: 1}


@pytest.mark.parametrize(
    ("ours", "theirs", "rallies"),
    [(30, 5, True), (9, 6, True), (6, 6, False)],
    ids=["well in hand", "the shirker costs the odds", "it would lose an even battle"],
)
def test_a_lieutenant_rallies_shirkers_when_it_pays(ours, theirs, rallies):
    field = Field().enlist("Infantry", ours).force("Infantry", theirs).skills(Tactics=12).start()
    assert not choices(field, 0, times=1)[0].rally
    assert choices(field.set(0, shirkers=(1,)), 0, times=1)[0].rally == rallies


@pytest.mark.parametrize(
    ("temper", "title"), [("wary", "The parley is accepted"), ("reckless", "Round 1 "), ("cunning", "Round 1 ")]
)
def test_a_temper_answers_a_parley_at_once(temper, title):
    field = Field.even().temper(temper).start()
    assert desk.give(field.game, "Parley", side=US).title.startswith(title)


def test_a_temper_that_surprises_chooses_the_battle_that_confuses():
    field = Field.even().temper("stubborn")
    assert field.recon(14, 6, ours=MOVING).title == "Encounter battle: Ravens against the enemy"
    assert "Surprise for the enemy" in field.text
    assert field.battle.confused(0)


def test_only_the_winner_of_the_reconnaissance_learns_the_temper():
    won, lost = Field.even().temper("wary"), Field.even().temper("wary")
    won.recon(6, 10)
    desk.choose(won.game, Post(1, 0), "pitched")
    lost.recon(10, 6)
    assert ["wary" in str(desk.show(field.game, Post(1, 0))) for field in (won, lost)] == [True, False]


def test_a_gms_sealed_orders_stand_for_a_force_with_a_temper():
    field = Field.even().temper("reckless").start()
    desk.give(field.game, "Raid", side=THEM)
    desk.give(field.game, "Attack", side=US)
    assert field.battle.rounds[0].strategies == ("Attack", "Raid")


@pytest.mark.parametrize(("temper", "purse", "left"), [("reckless", 5000, 5000), ("wary", 5000, 3800), ("wary", 70, 0)])
def test_a_temper_frees_or_ransoms_as_far_as_the_purse_goes(temper, purse, left):
    field = Field.even().temper(temper).start()
    field.game.book(1, purse - 5000, "Ale")
    field.told = contact.call_off(field.game, 1, surrenders=0)
    assert (field.battle.stage, field.company.battle, field.company.treasury) == ("over", None, left)
    assert f"The survivors of Ravens are {'freed' if left == purse else 'ransomed'}" in field.text


def test_the_captives_of_a_force_with_a_temper_go_free():
    field = Field.even().temper("wary").start()
    contact.call_off(field.game, 1, surrenders=1)
    assert field.battle.outcome == "Victory for Ravens. The captives were freed."


@pytest.mark.parametrize("strategy", ["Attack", "Defense", "Parley"])
def test_commanders_draw_off_from_a_battle_that_house_rules_make_endless(strategy):
    bloodless = {"results": {"rows": [{"margin": 0, "loser": 0, "winner": 0, "position": 0}]}}
    tempers = {"stubborn": {"mix": {"Mobile Defense": 0, "All-Out Defense": 0, "Defense": 0} | {strategy: 1}}}
    field = Field.even(2).house(battle=bloodless, commanders={"lieutenant": "stubborn", "tempers": tempers})
    battle = field.temper("stubborn").duty().start().battle
    assert (battle.stage, battle.result(0), field.company.battle) == ("over", "neither", None)
    assert len(battle.rounds) == (0 if strategy == "Parley" else 40)


def test_a_force_whose_temper_is_not_in_the_tables_fights_as_a_lieutenant_does():
    field = Field.even().temper("wary").house(commanders={"tempers": {"wary": None}})
    rules, [force] = field.game.rules(Commanders), field.game.all(Force).values()
    assert temper_of(field.game, Side(force=force)) == rules.tempers[rules.lieutenant]


def lookalike(kind, **differences):
    """Its desk at contact, after the choice of battle and after a lost round; and its lieutenant's orders."""
    field = Field().enlist("Infantry", 6).skills(Tactics=12, **{"Intelligence Analysis": 12}).house(settings=COUNTERS)
    commander = {"tactics": differences.pop("tactics", 12)}
    word = GmWord(camp="encamped", defense_bonus=differences.pop("defense_bonus", 1))
    forces.build(field.game, THEM, "Archer", 6, commander, differences)
    field.recon(3, 12 + commander["tactics"] // 2 - 6, theirs=word, then=[26])
    seen = [desk.show(field.game, Post(1, 0))]
    field.dice.script(21, 21, 21, 21)
    desk.choose(field.game, Post(1, 0), kind)
    seen += desk.show(field.game, Post(1, 0)), choices(field, 0, times=5)
    return seen


@pytest.mark.parametrize("kind", ["pitched", "encounter"])
def test_two_forces_that_look_alike_give_the_same_desk(kind):
    plain = lookalike(kind)
    assert "By what you know, the odds are" in str(plain[1])
    assert lookalike(kind, training="Elite", equipment="Fine", tactics=16, classes="Air", defense_bonus=5) == plain


def test_a_lost_round_shows_what_could_be_seen_and_the_odds_follow():
    field = Field().enlist("Infantry", 6).skills(Tactics=15).force("Archer", 9).start("encounter", confused=0)
    field.round("Rally", "Mobile Defense", 10, 10)
    assert "They far outnumber you.\nThey have archers, and you have none." in field.text
    informed = commanders.reckoning(field.game, field.battle, 0).chance
    field.set(0, sighting=field.battle.sides[0].sighting.but(troops=(), classes=()))
    assert informed < 0.25 < 0.75 < commanders.reckoning(field.game, field.battle, 0).chance


def test_a_round_that_is_won_shows_nothing():
    field = Field.even().force("Archer", 2).start("encounter")
    field.round("Attack", "Attack", 3, 18)
    assert "archers" not in field.text

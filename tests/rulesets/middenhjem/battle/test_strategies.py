import pytest
from pydantic import ValidationError

from bot.rules.report import Refusal
from bot.rules.tables import chapter
from bot.rulesets.middenhjem.battle.actions import desk
from bot.rulesets.middenhjem.battle.field.approach import GmWord
from bot.rulesets.middenhjem.battle.field.strategies import legal, outcome_of, plans_of
from bot.rulesets.middenhjem.records.battle import Orders
from tests.rulesets.middenhjem.battle.field import MOVING, US, Field

ATTACKS = {"Attack", "All-Out Attack", "Indirect Attack", "Raid", "Skirmish"}
DEFENCES = {"Defense", "All-Out Defense", "Mobile Defense", "Parley"}
RETREATS = {"Fighting Retreat", "Full Retreat"}
FORT = GmWord(defense_bonus=3)


def outcome(ours, theirs, lead, field=None, desperate=False):
    field = field or Field.even().start()
    plans = plans_of(field.rules, [Orders(strategy=ours, desperate=desperate), Orders(strategy=theirs)])
    return outcome_of(field.rules, field.battle, plans, lead)


def fought(field, ours, theirs="Attack", *totals, **additions):
    """A round, with the second seal that a Deliberate choice allows."""
    field.round(ours, theirs, *totals, **additions)
    if (shown := field.battle.shown) is not None:
        field.told = desk.give(field.game, *((theirs,) if shown == 0 else (ours,)), side=("Wolves", US)[shown])
    return field


def test_every_cell_of_the_results():
    field = Field.even().start()
    for margins, loser, winner, position in [
        ((0,), 10, 10, 0),
        ((1, 3), 15, 10, 1),
        ((4, 6), 20, 10, 2),
        ((7, 9), 25, 5, 2),
        ((10, 14), 30, 5, 3),
        ((15, 19), 35, 0, 3),
        ((20, 60), 40, 0, 4),
    ]:
        for margin in margins:
            won, lost = outcome("Attack", "Attack", margin, field), outcome("Attack", "Attack", -margin, field)
            assert (won.casualties, won.positions) == ((winner, loser), (position, 0))
            assert (lost.casualties, lost.positions) == ((loser, winner), (0, position))


@pytest.mark.parametrize(
    ("strategy", "plain", "superior"),
    [
        ("Attack", 0, 0),
        ("All-Out Attack", 2, 2),
        ("Deliberate Attack", 1, 1),
        ("Indirect Attack", -3, -3),
        ("Raid", 0, 3),
        ("Skirmish", 2, 3),
        ("Defense", 1, 1),
        ("All-Out Defense", 2, 2),
        ("Deliberate Defense", 1, 2),
        ("Mobile Defense", 0, 1),
        ("Fighting Retreat", 3, 3),
        ("Full Retreat", 8, 8),
    ],
)
def test_each_modifier_with_and_without_superiority(strategy, plain, superior):
    assert fought(Field.even().start(ours=FORT), strategy).modifiers().get(strategy, 0) == plain
    field = Field.even().enlist("Horse Archer")
    field.game.put(field.merc(7).but(classes=("Air",)))
    assert fought(field.start(ours=FORT), strategy).modifiers().get(strategy, 0) == superior


@pytest.mark.parametrize(
    ("ours", "theirs", "lead", "casualties", "positions", "escapes"),
    [
        ("All-Out Attack", "Attack", 5, (20, 25), (2, 0), None),
        ("All-Out Attack", "Attack", 0, (20, 10), (0, 0), None),
        ("All-Out Attack", "All-Out Attack", -5, (45, 20), (0, 2), None),
        ("Deliberate Attack", "Defense", 5, (10, 20), (2, 0), None),
        ("Indirect Attack", "Attack", 5, (5, 30), (3, 0), None),
        ("Indirect Attack", "Attack", -5, (20, 10), (0, 2), None),
        ("Raid", "Attack", 5, (10, 20), (0, 0), None),
        ("Skirmish", "Attack", 7, (5, 15), (0, 0), None),
        ("Skirmish", "Attack", 1, (5, 10), (0, 0), None),
        ("Skirmish", "Attack", 40, (0, 40), (0, 0), None),
        ("Skirmish", "Attack", -7, (20, 5), (0, 2), None),
        ("Defense", "Attack", 5, (10, 20), (0, 0), None),
        ("All-Out Defense", "Attack", -5, (40, 10), (0, 1), None),
        ("All-Out Defense", "Attack", 5, (20, 20), (0, 0), None),
        ("Deliberate Defense", "Attack", 5, (10, 25), (0, 0), None),
        ("Deliberate Defense", "Attack", 0, (10, 15), (0, 0), None),
        ("Deliberate Defense", "Attack", -1, (15, 10), (0, 1), None),
        ("Mobile Defense", "Attack", 1, (10, 15), (0, 0), None),
        ("Mobile Defense", "Attack", 0, (5, 10), (0, 1), None),
        ("Mobile Defense", "Attack", -5, (15, 10), (0, 3), None),
        ("Mobile Defense", "Raid", -5, (15, 10), (0, 0), None),
        ("Defense", "All-Out Defense", 8, (5, 15), (0, 0), None),
        ("Fighting Retreat", "Attack", 1, (10, 7), (0, 0), 0),
        ("Fighting Retreat", "Attack", 0, (10, 5), (0, 0), 0),
        ("Fighting Retreat", "All-Out Attack", -5, (25, 10), (0, 3), None),
        ("Full Retreat", "Attack", -5, (10, 0), (0, 2), 0),
        ("Full Retreat", "All-Out Attack", 8, (0, 0), (0, 0), 0),
    ],
)
def test_each_effect(ours, theirs, lead, casualties, positions, escapes):
    result = outcome(ours, theirs, lead)
    assert (result.casualties, result.positions, result.escapes) == (casualties, positions, escapes)


def test_a_gain_of_position_first_cancels_the_enemys_and_a_raid_strips_it():
    field = Field.even().start().set(1, position=2)
    assert [outcome("Attack", "Attack", lead, field).positions for lead in (1, 4, 10)] == [(0, 1), (0, 0), (1, 0)]
    assert [outcome(ours, "Attack", 1, field).positions for ours in ("Raid", "Defense")] == [(0, 0), (0, 2)]
    assert fought(field, "Attack").modifiers(1) == {"Position": 2}


def test_an_indirect_attack_wears_thin():
    field = Field.even().start()
    assert fought(field, "Indirect Attack", "Attack", 7, 10).modifiers()["Indirect Attack"] == -3
    assert outcome("Indirect Attack", "Attack", 5, field).margin == 8
    assert fought(field, "Indirect Attack").modifiers()["Indirect Attack"] == -5
    assert fought(fought(field, "Attack"), "Indirect Attack").modifiers()["Indirect Attack"] == -3


def test_each_full_five_percent_of_casualties_costs_a_point():
    assert fought(Field.even().start().set(0, casualties=19), "Attack").modifiers() == {"Casualties": -3}


def test_a_defense_bonus_needs_a_defence_and_a_deliberate_attack_halves_it():
    def bonus(ours, theirs, kind="pitched", word=FORT):
        return fought(Field.even().start(kind, ours=word), ours, theirs).modifiers().get("Defense Bonus", 0)

    assert [bonus("Defense", theirs) for theirs in ("Attack", "Deliberate Attack", "Defense")] == [3, 2, 0]
    assert [bonus("Attack", "Attack"), bonus("Defense", "Attack", "encounter")] == [0, 0]
    assert bonus("Defense", "Attack", "encounter", GmWord(camp="bunkered", defense_bonus=3)) == 3
    with pytest.raises(Refusal, match="Only the encamped"):
        Field.even().start(theirs=FORT)


def test_an_engineer_adds_to_the_defense_bonus_of_a_camp():
    assert Field.even().enlist("Engineer").start(ours=FORT).battle.defense_bonus(0) == 4
    assert Field.even().enlist("Engineer").start(ours=MOVING).battle.defense_bonus(0) == 0


@pytest.mark.parametrize(
    ("setting", "first", "second"),
    [
        ({}, ATTACKS | DEFENCES | RETREATS | {"Deliberate Attack"}, {"Deliberate Attack"}),
        (
            {"ours": FORT},
            ATTACKS | DEFENCES | RETREATS | {"Deliberate Attack", "Deliberate Defense"},
            {"Deliberate Attack"},
        ),
        ({"confused": 0, "ours": FORT}, {"Rally", "Full Retreat"}, {"Deliberate Attack"}),
        ({"kind": "encounter", "ours": MOVING}, ATTACKS | {"Mobile Defense"}, set()),
        ({"kind": "encounter", "ours": MOVING, "confused": 0}, {"Rally", "Full Retreat"}, set()),
        ({"kind": "encounter", "ours": GmWord(camp="bunkered", defense_bonus=3)}, ATTACKS | DEFENCES | RETREATS, set()),
    ],
)
def test_what_is_legal_in_the_first_round_and_after(setting, first, second):
    field = Field.even().start(**setting)
    assert set(legal(field.rules, field.battle, 0)) == first
    for name in field.rules.strategies.keys() - first:
        with pytest.raises(Refusal):
            desk.give(field.game, name, side=US)
    fought(field, "Rally" if "Rally" in first else "Attack")
    assert set(legal(field.rules, field.battle, 0)) == ATTACKS | DEFENCES | RETREATS | second


def test_the_confused_pay_once_to_rally_and_flee_worse():
    assert fought(Field.even().start(confused=0), "Rally", rally=True).modifiers() == {"Rally": -2}
    assert fought(Field.even().start(confused=0), "Full Retreat").modifiers() == {"Full Retreat": 6}
    assert fought(Field.even().start(), "Defense", rally=True).modifiers() == {"Defense": 1, "Rallying": -2}


def test_desperation():
    field = Field.even().start().set(0, casualties=24)
    with pytest.raises(Refusal, match="25 points"):
        desk.give(field.game, "Attack", desperate=True, side=US)
    field.set(0, casualties=25)
    for name in ("Skirmish", "Deliberate Attack"):
        with pytest.raises(Refusal, match="cannot be desperate"):
            desk.give(field.game, name, desperate=True, side=US)
    assert outcome("All-Out Attack", "Attack", 0, field, desperate=True).casualties == (30, 10)
    assert fought(field, "Attack", desperate=True).modifiers() == {"Desperate": 4, "Casualties": -5}
    assert dict(field.rolls("Misfortune")[0].modifiers) == {"Desperate": 1}


@pytest.mark.parametrize("gone", [["Skirmish"], ["Defense"], ["Rally", "Full Retreat"]])
def test_house_rules_cannot_take_away_a_strategy_that_play_needs(gone):
    removed = ", ".join(f'"{name}": null' for name in gone)
    with pytest.raises(ValidationError):
        chapter("middenhjem", "battle", f'{{"battle": {{"strategies": {{{removed}}}}}}}')


@pytest.mark.parametrize(
    ("ours", "theirs", "bonus"),
    [
        ("Attack", "Skirmish", {"Counters Skirmish": 4}),
        ("Indirect Attack", "Raid", {"Counters Raid": 4}),
        ("Mobile Defense", "All-Out Attack", {"Counters All-Out Attack": 2}),
        ("Skirmish", "Defense", {}),
        ("Defense", "Defense", {}),
        ("Attack", "Full Retreat", {}),
    ],
)
def test_counters_go_by_the_strategies_as_they_are_fought(ours, theirs, bonus):
    for on in (True, False):
        field = fought(Field.even().house(settings={"counters": on}).start(), ours, theirs)
        gained = [{name: n for name, n in field.modifiers(side).items() if "Counters" in name} for side in (0, 1)]
        assert gained == [bonus if on else {}, {}]

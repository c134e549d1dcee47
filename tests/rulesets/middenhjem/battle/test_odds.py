"""The solved battle. benchmarks/odds.py has the same checks over thousands of battles."""

import subprocess
import sys

import numpy as np
import pytest

from benchmarks.odds import Fight, best_mix, fought, solved
from bot.rules.report import Refusal
from bot.rulesets.middenhjem.battle.actions import contact
from bot.rulesets.middenhjem.battle.field.strategies import Footing
from bot.rulesets.middenhjem.battle.odds.chances import beaten_by, in_words, opening_chance
from bot.rulesets.middenhjem.battle.odds.forecast import forecasts
from bot.rulesets.middenhjem.battle.odds.matchups import Matchup
from bot.rulesets.middenhjem.battle.odds.matrix import best_play
from bot.rulesets.middenhjem.battle.odds.model import PLAIN, Tables, model_of
from tests.rulesets.middenhjem.battle.field import THEM, US, Field

COUNTERS = {"counters": True}


def tables(**chapters):
    return Tables.of(Field().house(**chapters).game)


def test_known_matrix_games():
    paper_wins = [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]
    saddle = [[4, 3, 8], [9, 5, 6], [2, 1, 0]]
    uneven = [[2, -1, 9], [-1, 1, 9], [-5, -5, -5]]
    values, rows, columns = best_play(np.array([paper_wins, saddle, uneven], dtype=float))
    assert values == pytest.approx([0, 5, 0.2])
    assert rows == pytest.approx(np.array([[1 / 3] * 3, [0, 1, 0], [0.4, 0.6, 0]]))
    assert columns == pytest.approx(rows)


def test_neither_side_can_do_better_than_its_mix():
    payoffs = np.random.default_rng(1).integers(0, 4, (500, 8, 6)).astype(float)  # with many ties
    values, rows, columns = best_play(payoffs)
    assert np.einsum("gr,grc->gc", rows, payoffs).min(axis=1) == pytest.approx(values)
    assert np.einsum("gc,grc->gr", columns, payoffs).max(axis=1) == pytest.approx(values)


@pytest.mark.parametrize(("counters", "known"), [(False, (1, 9, 50, 91, 99)), (True, (3, 18, 50, 82, 97))])
def test_the_reduced_game_gives_the_known_chances(counters, known):
    found = [opening_chance(tables(settings={"counters": counters}), edge, PLAIN) * 100 for edge in (-4, -2, 0, 2, 4)]
    assert found == pytest.approx(known, abs=1)


def test_with_counters_no_strategy_is_half_of_best_play():
    assert max(best_mix(True).values()) < 0.5


def test_with_counters_each_stance_beats_the_next():
    beats = beaten_by(tables(settings=COUNTERS))
    assert ["Skirmish" in beats["Attack"], "Defense" in beats["Skirmish"], "Attack" in beats["Defense"]] == [True] * 3
    assert "Skirmish" not in beaten_by(tables())["Attack"]


def test_the_odds_agree_with_battles_that_are_fought():
    fight = Fight(12, counters=True, edge=2, to_the_end=True)
    assert fought(fight, 80) == pytest.approx(solved(fight), abs=0.1)


def test_the_quick_odds_count_what_helps_single_strategies():
    rules, footings = tables(settings=COUNTERS), (Footing(frozenset({"Fire"}), defense_bonus=2), Footing())
    usual = model_of(rules).usual
    [full] = forecasts(rules, Matchup(0, footings, (usual, usual), (0, 0), 0))
    assert full.chance > 0.6
    assert opening_chance(rules, 0, footings) == pytest.approx(full.chance, abs=0.05)


def test_a_forecast_of_a_battle_that_can_go_only_one_way():
    """Every round costs its loser 50 and its winner nothing, and the edge is too great for the dice."""
    rules = tables(battle={"results": {"rows": [{"margin": 0, "loser": 50, "winner": 0, "position": 0}]}})
    usual = model_of(rules).usual
    _, attacked = forecasts(rules, Matchup(60, PLAIN, (("Attack",), usual), (0, 0), 0), (("Attack", 1),))
    assert (attacked.chance, attacked.rounds, *attacked.casualties) == pytest.approx((1, 2, 0, 100))
    assert attacked.tolls[1][50] >= 1


def test_campaigns_with_the_same_contests_share_a_model():
    other = tables(settings={"patience": 3}, battle={"superiority": {"least_share": 0.25}})
    assert model_of(other) is model_of(tables())
    assert tables(battle={"stalemate": "Raid"}) != tables() != tables(settings=COUNTERS)


def test_too_many_states_are_declined_and_a_commander_plays_a_fixed_mix():
    field = Field.even().house(battle={"strategies": {"Skirmish": {"own": -4}}}).temper("cunning").duty()
    with pytest.raises(Refusal, match="250,000 states"):
        contact.weigh(field.game, contact.Meeting(US, THEM))
    played = {name for one in field.start().battle.rounds for name in one.strategies}
    assert field.battle.stage == "over"
    assert {"Skirmish"} < played <= {"Skirmish", "Attack", "Defense", "Full Retreat"}
    assert opening_chance(Tables.of(field.game), 0, PLAIN) == pytest.approx(0.5)


def test_the_odds_in_words():
    words = [in_words(chance) for chance in (0, 0.1, 0.3, 0.5, 0.7, 0.75, 1)]
    assert words == ["hopeless", "grim", "poor", "even", "fair", "good", "overwhelming"]


def test_the_rules_load_without_numpy():
    script = "import sys; from bot.rules import load_rulesets; load_rulesets(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"

"""Chains of routes, against brute force and worked examples."""

import random
from fractions import Fraction
from itertools import combinations, pairwise, permutations

import pytest

from bot.actions import companies, mercs
from bot.actions.clock import advance
from bot.rules.dice import Dice
from bot.rulesets.middenhjem.records.company import Company, MarchingOrders
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.travel import charting, journeys, marching, routes
from bot.rulesets.middenhjem.travel.charting import Survey
from bot.rulesets.middenhjem.whereabouts import place_of
from tests.drafts import PLAYER, afresh, do, draft, press

RATES = {"Good": 50, "Average": 40, "Bad": 20, "Very Bad": 8}  # the source's, for infantry behind scouts
PLACES = ["Eikby", "B", "C", "D", "E", "F"]


def marchers():
    game = draft()
    do(game, PLAYER, companies.found, "The Ravens")
    for role in ("Scout", "Infantry"):
        mercs.enlist(game, "The Ravens", role, None, 1, {})
    return game


def random_map(seed):
    game, rng, ways = marchers(), random.Random(seed), {}
    for ends in rng.sample(list(combinations(PLACES, 2)), rng.randint(4, 10)):
        ways[frozenset(ends)] = survey = Survey(rng.randint(1, 150), rng.choice(list(RATES)), danger=rng.randint(0, 3))
        charting.chart(game, *ends, survey)
    return game, ways


def every_chain(ways, goal):
    between = [place for place in PLACES[1:] if place != goal]
    for stops in (stops for count in range(len(between) + 1) for stops in permutations(between, count)):
        legs = [ways.get(frozenset(ends)) for ends in pairwise(["Eikby", *stops, goal])]
        if all(legs):
            yield legs


def time_of(legs):
    return sum(Fraction(leg.distance, RATES[leg.terrain]) for leg in legs)


@pytest.mark.parametrize("seed", range(25))
def test_the_quickest_and_the_safest_chain_are_what_brute_force_finds(seed):
    game, ways = random_map(seed)
    for safest, cost in ((False, time_of), (True, lambda legs: (sum(leg.danger for leg in legs), time_of(legs)))):
        found = routes.chains(game, game.get(Company, 1), MarchingOrders(), safest=safest)
        best = {goal: min(map(cost, every_chain(ways, goal)), default=None) for goal in PLACES[1:]}
        assert {goal: cost(chain.legs) for goal, chain in found.items()} == {g: c for g, c in best.items() if c}


@pytest.mark.parametrize("seed", range(12))
def test_a_journey_is_the_same_at_once_and_by_delukes_and_takes_as_long_as_was_said(seed):
    game, _ = random_map(seed)
    charting.chart(game, "Eikby", "B", Survey(151, "Bad"))
    goal = list(routes.chains(game, game.get(Company, 1), MarchingOrders()))[-1]
    do(game, PLAYER, marching.go, goal)
    said = journeys.delukes_to_go(game, game.get(Company, 1), game.get(Journey, 1))
    at_once, by_ones = afresh(game), afresh(game)
    at_once.dice, by_ones.dice = Dice(random.Random(1)), Dice(random.Random(1))
    advance.advance(at_once, said)
    for _ in range(said):
        assert 1 in by_ones.all(Journey)
        advance.advance(by_ones)
    assert place_of(at_once, at_once.get(Company, 1)) == goal
    assert (at_once.get(Company, 1), at_once.events) == (by_ones.get(Company, 1), by_ones.events)


def test_what_is_left_of_a_deluke_carries_into_the_next_leg():
    game = marchers()
    charting.chart(game, "Eikby", "Hov", Survey(25, "Good", road=True))
    charting.chart(game, "Hov", "Myr", Survey(45, "Bad"))
    do(game, PLAYER, marching.go, "Myr")
    covered = []
    for _ in range(2):
        advance.advance(game)
        covered.append(game.get(Journey, 1).covered)
    assert covered == [25 + 10, 25 + 10 + 20]  # half a deluke on the road, and then 20 rôst a deluke
    assert (game.get(Company, 1).orders.terrain, game.get(Company, 1).orders.road) == ("Bad", False)


@pytest.mark.parametrize(("direct", "stops"), [(80, ["C"]), (81, ["B", "C"])])
def test_a_march_button_goes_round_danger_where_that_takes_no_longer(direct, stops):
    game = marchers()
    charting.chart(game, "Eikby", "B", Survey(40, "Good", danger=3))
    charting.chart(game, "B", "C", Survey(40, "Good", danger=0))
    charting.chart(game, "Eikby", "C", Survey(direct, "Average", danger=1))
    company = game.get(Company, 1)
    press(game, PLAYER, marching.way_to(game, company, routes.chains(game, company, MarchingOrders())["C"]).button)
    assert [leg.end for leg in game.get(Journey, 1).legs] == stops

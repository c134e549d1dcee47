from cmath import isfinite, phase
from itertools import combinations
from math import dist
from random import Random

import pytest

from bot.rulesets.middenhjem.travel import layout
from bot.rulesets.middenhjem.travel.layout import Link, Spot, lay_out
from scripts.gallery import NORSE, roads


def typed(count, seed):
    names = [f"{NORSE[number % len(NORSE)]} {seed}.{number}" for number in range(count)]
    return list(map(Spot, names)), [Link(names[a], names[b], distance) for a, b, distance in roads(count, seed)]


def crossings(at, links):
    def side(link, place):
        start, end, point = (complex(*at[name]) for name in (*link[:2], place))
        return ((point - start) / (end - start)).imag > 0

    apart = (pair for pair in combinations(links, 2) if len({*pair[0][:2], *pair[1][:2]}) == 4)
    return sum(side(a, b[0]) != side(a, b[1]) and side(b, a[0]) != side(b, a[1]) for a, b in apart)


def test_a_triangle_has_its_distances():
    links = [Link("A", "B", 30), Link("B", "C", 40), Link("C", "A", 50)]
    at = lay_out(map(Spot, "ABC"), links)
    assert [dist(at[a], at[b]) for a, b, _ in links] == pytest.approx([30, 40, 50], rel=0.3)


@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize(("count", "seed"), [(9, 1), (9, 2), (9, 3), (25, 1), (25, 2)])
def test_a_map_whose_ways_need_not_cross_is_drawn_so_and_nearly_to_scale(count, seed, shuffled):
    spots, links = typed(count, seed)
    if shuffled:
        Random(seed).shuffle(links)
    at = lay_out(spots, links)
    assert crossings(at, links) == 0
    assert all(0.6 < dist(at[a], at[b]) / distance < 1.5 for a, b, distance in links)
    assert min(dist(a, b) for a, b in combinations(at.values(), 2)) > 15


def test_a_new_place_moves_nothing_and_a_new_way_never_spins_the_map():
    spots, links = typed(16, 4)
    for count in range(3, len(links)):
        before, after = lay_out(spots, links[:count]), lay_out(spots, links[: count + 1])
        charted = {end for link in links[:count] for end in link[:2]}
        if not {*links[count][:2]} <= charted:
            assert all(after[name] == before[name] for name in charted)
        old, new = ([complex(*at[name]) for name in charted] for at in (before, after))
        turn = sum((a - sum(old) / len(old)).conjugate() * b for a, b in zip(old, new, strict=True))
        assert abs(phase(turn)) < 0.35


@pytest.mark.parametrize("when", [0, 5, 99])
def test_a_site_and_a_camp_beyond_it_move_nothing_whenever_they_came(when):
    spots, links = typed(9, 1)
    spots.append(Spot("Off the roads"))
    before = lay_out(spots, links)
    spots[when:when] = Spot("Cave", minor=True), Spot("Camp", minor=True), Spot("Lost", minor=True)
    links[when:when] = Link(links[3].origin, "Cave", 40), Link("Cave", "Camp", 10)
    after = lay_out(spots, links)
    assert {name: after[name] for name in before} == before
    assert dist(after["Cave"], after["Camp"]) == pytest.approx(10)


def test_fixed_places_stay_and_the_others_fit_in():
    spots = [Spot("A", (0, 0)), Spot("B", (80, 0)), Spot("C", (500, 500)), Spot("D")]
    at = lay_out(spots, [Link("A", "B", 999), Link("A", "D", 50), Link("D", "B", 50)])
    assert [at[name] for name in "ABC"] == [(0, 0), (80, 0), (500, 500)]
    assert [dist(at["D"], at[name]) for name in "AB"] == pytest.approx([50, 50], rel=0.3)


def test_places_with_no_way_lie_apart_and_stay_as_more_come():
    few, more = lay_out(map(Spot, "ABCD"), []), lay_out(map(Spot, "ABCDEFGH"), [])
    assert few.items() <= more.items()
    assert min(dist(a, b) for a, b in combinations(more.values(), 2)) > 50
    assert lay_out([], []) == {}


@pytest.mark.filterwarnings("error")
def test_distances_that_no_map_could_have_still_give_positions():
    lots = Random(1)
    links = [Link(*lots.choices("ABCDEFG", k=2), lots.choice([0, 1, 50, 10**9])) for _ in range(40)]
    at = lay_out([Spot("A", (0, 0)), Spot("B", (0, 0)), *map(Spot, "CDEFG")], links)
    assert all(isfinite(complex(*point)) for point in at.values())


def test_a_large_map_is_the_same_whatever_was_laid_out_before():
    spots, links = typed(95, 1)
    assert len(links) > layout.SMALL + 5
    lay_out(spots, links[:-5])
    warm = lay_out(spots, links)
    layout._charted.cache_clear()
    layout._laid_out.cache_clear()
    assert lay_out(spots, links) == warm

"""Generated regions, against what the rules ask of a map."""

from itertools import combinations
from math import ceil
from statistics import mean

import networkx
import pytest

from bot.actions import settlements
from bot.rulesets.middenhjem.records.places import ChartedRoute, Settlement
from bot.rulesets.middenhjem.travel import atlas, charting
from bot.rulesets.middenhjem.travel.charting import Survey
from bot.rulesets.middenhjem.world import region
from tests.drafts import draft

INFANTRY = {"Good": 50, "Average": 40, "Bad": 20}


def crossings(game):
    at = atlas.positions(game)

    def side(line, place):
        (ax, ay), (bx, by), (x, y) = at[line[0]], at[line[1]], at[place]
        return (bx - ax) * (y - ay) - (by - ay) * (x - ax)

    pairs = combinations((route.ends for route in game.all(ChartedRoute).values()), 2)
    return [(a, b) for a, b in pairs if side(a, b[0]) * side(a, b[1]) < 0 and side(b, a[0]) * side(b, a[1]) < 0]


def is_connected(game):
    graph = networkx.Graph(route.ends for route in game.all(ChartedRoute).values())
    return networkx.is_connected(graph) and {place.name for place in game.settlements()} <= set(graph)


@pytest.mark.parametrize("size", [5, 9, 25])
def test_a_region_is_connected_and_uncrossed_with_a_city_and_short_ways(size):
    made = []
    for seed in range(8):
        game = draft(seed=seed)
        region.survey(game, size)
        sizes = [place.size for place in game.settlements(Settlement)]
        assert len({place.name for place in game.settlements()}) == size
        assert "City" in sizes and len(set(sizes)) >= 4
        assert is_connected(game) and not crossings(game)
        made += game.all(ChartedRoute).values()
    roads, wilds = ([route for route in made if route.road == road] for road in (True, False))
    assert mean(ceil(route.distance / INFANTRY[route.terrain]) <= 2 for route in made) > 0.8
    assert mean(route.distance for route in roads) > mean(route.distance for route in wilds)
    assert max(route.danger for route in roads) < min(route.danger for route in wilds)


@pytest.mark.parametrize("seed", range(5))
def test_a_campaign_under_way_keeps_its_places_and_routes(seed):
    game = draft(seed=seed)
    for name in ("Hov", "Ulvik", "Alone"):
        settlements.chart(game, name, {"size": "Hamlet"})
    for ends, distance in ((("Eikby", "Hov"), 60), (("Hov", "Ulvik"), 45), (("Ulvik", "The old mill"), 20)):
        charting.chart(game, *ends, Survey(distance))
    before = dict(game.all(ChartedRoute))
    region.survey(game, 9)
    assert before.items() <= game.all(ChartedRoute).items()
    assert [place.name for place in game.settlements()][:4] == ["Eikby", "Hov", "Ulvik", "Alone"]
    assert len(game.settlements()) == 9 and is_connected(game) and not crossings(game)

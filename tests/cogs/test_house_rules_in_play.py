"""No table that is accepted may crash play."""

import random

import pytest

from bot.rules.house_rules import shipped_tables
from bot.rules.ruleset import rulesets
from bot.rules.shapes import literal, spelled
from scripts.keep_fixtures import further
from tests.archives import places
from tests.wanderer import open_campaign, wander


def odd_rule(tables, rng):
    """A line of TOML that takes one value to an extreme, or one row away."""
    path = rng.choice([path for path in places(tables) if len(path) > 1 and all(isinstance(s, str) for s in path)])
    value = tables
    for step in path:
        value = value[step]
    match value:
        case bool():
            odd = [not value]
        case int() | float():
            odd = [0, 1, -1, 20, 100, 1000, value * 2]
        case list():
            odd = [[], value[:1], value[::-1]]
        case _:
            odd = ["remove", "Unheard of"]
    return f"{spelled(path)} = {literal(rng.choice(odd))}"


@pytest.mark.parametrize("ruleset", rulesets())
async def test_play_goes_on_under_whatever_is_accepted(table, ruleset, seed=1, rules=40, steps=40):
    await open_campaign(table, ruleset, *further(ruleset))
    rng, accepted = random.Random(seed), 0
    for _ in range(rules):
        rule = odd_rule(shipped_tables(ruleset), rng)
        card = await table.gm("campaign rules", file=("odd.toml", rule.encode()), refused=None)
        print(rule, card.text)
        accepted += not card.refused
    assert 0 < accepted < rules
    await wander(table, ruleset, seed, steps)

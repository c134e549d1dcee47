"""No table that is accepted may crash play."""

import random

import pytest

from bot.actions.house_rules.allowed_values import literal, spelled
from bot.actions.house_rules.tables import shipped_tables
from scripts.keep_fixtures import further, games
from tests.archives import exported, places
from tests.harness import Table, three_dice
from tests.rounds import ROUNDS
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


@pytest.mark.parametrize("game", games())
async def test_play_goes_on_under_whatever_is_accepted(table, game, seed=1, rules=15 * ROUNDS, steps=30 * ROUNDS):
    await open_campaign(table, game, *further(game))
    rng, accepted = random.Random(seed), 0
    for _ in range(rules):
        rule = odd_rule(shipped_tables(games()[game]), rng)
        card = await table.gm("campaign rules", file=("odd.toml", rule.encode()), refused=None)
        print(rule, card.text)
        if not card.refused:
            accepted += 1
            await table.gm.press(card, "Apply")
    assert 0 < accepted < rules
    await wander(table, game, seed, steps)


async def test_a_new_troop_type_is_hired_marches_and_fights_even_on_another_server(ravens):
    rules = 'troops.types.Berserker = { moves_as = "Light Infantry", wage = 900, upkeep = 100, ts = 6 }'
    await ravens.gm.adopt(rules)
    ravens.dice.script(*three_dice(5))
    await ravens.player.press(await ravens.player("hire", role="berserker"), "Hire")
    await ravens.player("travel go", destination="Fjellheim", distance=200)

    abroad = Table(ravens.env, ravens.home, ravens.dice)
    await abroad.gm("campaign restore", file=await exported(ravens))
    await abroad.gm("company switch", company="The Ravens")
    await abroad.gm("company captain", user=abroad.player)
    assert "Fjellheim" in await abroad.gm("gm advance")
    assert "Berserker" in await abroad.player("roster")
    await abroad.gm("battle force", name="Raiders", role="Berserker", count=2)
    await abroad.gm("battle start", company="The Ravens", enemy="Raiders")
    await abroad.player("battle orders", strategy="Defense")
    await abroad.gm("battle orders", strategy="Attack", side="Raiders")
    assert "round 1" in abroad.posted()[-1].text.lower()
    removal = ("rules.toml", b'troops.types.Berserker = "remove"')
    assert "Berserker is in use" in await abroad.gm.refused("campaign rules", file=removal)

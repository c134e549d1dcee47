import json
from contextlib import suppress
from datetime import UTC, datetime
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from bot.actions import companies, mercs, sheets
from bot.actions.rows_in_use import rows_lacking
from bot.rules.dice import Dice
from bot.rules.game import Actor, Campaign, Game
from bot.rules.records import Charter, HouseRules
from bot.rules.report import Refusal
from bot.rulesets.whq import dungeon, party, settlement_days, travel, wounds_and_gold
from bot.rulesets.whq.hiring import alehouse, potions
from bot.rulesets.whq.records import Merc, Offer


def draft(campaign, rng):
    return Game(campaign, Actor(1), Dice(rng), datetime(2030, 1, 1, tzinfo=UTC))


def opened(rng):
    game = draft(Campaign.blank(1, Charter(name="Quest", ruleset="whq", channel=1, gms=(1,))), rng)
    game.ruleset.begin(game)
    game.ruleset.settle(game, "Nuln")
    for name in "Elara", "Grimwald":
        companies.found(game, name)
        sheets.set_stat(game, "Title", "Hero")
    return game


def with_rules(game, changes):
    game.put(HouseRules(changes=json.dumps(changes)))
    return game


def moves(game, rng):
    merc, role = rng.randint(1, len(game.all(Merc)) or 1), rng.choice(["Scout", "Halberdier", "Swordsman"])
    potion, place = rng.choice(["Charisma", "Love"]), rng.choice(["Nuln", "Grunwald"])
    return [
        lambda: mercs.hire(game, role, company=rng.randint(1, 2)),
        *(lambda made=made: alehouse.sign(game, made.company, made.id) for made in game.all(Offer).values()),
        lambda: (potions.find(game, potion), potions.drink(game, potion)),
        lambda: dungeon.begin(game),
        lambda: (dungeon.order(game), dungeon.end(game)),
        lambda: dungeon.end(game),
        lambda: wounds_and_gold.wound(game, merc, rng.randint(1, 6)),
        lambda: wounds_and_gold.kill(game, merc, rng.randint(1, 3_000)),
        lambda: wounds_and_gold.reward(game, 300, 30),
        lambda: travel.travel(game, place, rng.choice(["foot", "cart", "animals"]), stragglers="leave them"),
        lambda: settlement_days.pass_days(game, rng.randint(1, 3)),
        lambda: settlement_days.cost(game, merc, rng.randint(1, 600)),
        lambda: settlement_days.jail(game, merc),
        lambda: mercs.dismiss(game, merc, confirmed=True),
        lambda: (mercs.roster(game), mercs.show(game, merc), companies.show(game)),
    ]


@given(st.integers(0, 10**6))
def test_any_play_keeps_the_party_together_and_within_its_titles(seed):
    rng = Random(seed)
    campaign = with_rules(opened(rng), {"settings": {"characteristics": True}}).finish()
    for _ in range(60):
        game = draft(campaign, rng)
        with suppress(Refusal):
            rng.choice(moves(game, rng))()
            campaign = game.finish()
            for _, _, record in game.changes():
                assert record is None or record.model_validate_json(record.model_dump_json()) == record
            assert len({warrior.settlement for warrior in party.warriors(game)}) == 1
            assert all(len(party.followers(game, warrior.id)) <= 3 for warrior in party.warriors(game))
            assert all(merc.wounds_left > 0 for merc in party.all_followers(game))


def problems(game):
    return [*(problem for chapter in game.chapters() for problem in chapter.problems(game)), *rows_lacking(game)]


def test_the_shipped_tables_agree():
    assert problems(opened(Random(0))) == []


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (
            {"profiles": {"types": {"Scout": None}}},
            ["alehouse names Scout", "admirer table names", "Scout is in use"],
        ),
        ({"world": {"usual_size": "Town", "sizes": {"Village": None}}}, ["Village is in use"]),
        ({"warriors": {"titles": {"Hero": None}}}, ["titles lacks Hero"]),
    ],
)
def test_house_rules_cannot_remove_what_is_in_use(changes, expected):
    game = opened(Random(0))
    mercs.enlist(game, "Elara", "Scout", None, 1, {})
    found = problems(with_rules(game, changes))
    assert len(found) == len(expected)
    assert all(words in problem for words, problem in zip(expected, found, strict=True))


@pytest.mark.parametrize(
    "changes",
    [
        {"characteristics": {"spared": ["luck"]}},
        {"potions": {"values": {"Love": None}}},
        {"travel": {"retirement": {"step": 0}}},
        {"warriors": {"first_title": "Squire"}},
        {"world": {"usual_size": "Hamlet"}},
    ],
)
def test_house_rules_that_contradict_themselves_are_invalid(changes):
    with pytest.raises(ValidationError):
        with_rules(opened(Random(0)), changes).chapters()


def test_a_discount_never_makes_a_price_negative():
    game = with_rules(opened(Random(0)), {"profiles": {"types": {"Scout": {"gold": 5}}}})
    while not game.all(Offer):
        settlement_days.pass_days(game)
        mercs.hire(game, "Scout", modifier=5)
    assert [made.price for made in game.all(Offer).values()] == [0]

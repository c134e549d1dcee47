"""How records, chapters and actions come to belong to a ruleset."""

from collections import defaultdict

import pytest

from bot.rules import register, ruleset_of
from bot.rules.action import action


@pytest.mark.parametrize(
    ("module", "owner"),
    [
        ("bot.rulesets.whq.party", "whq"),
        ("bot.rulesets.middenhjem.battle.desk", "middenhjem"),
        ("bot.rulesets", None),
        ("bot.actions.house_rules.upload", None),
        ("bot.rules.game", None),
        ("tests.rulesets.whq.test_play", None),
    ],
)
def test_a_ruleset_is_known_by_where_it_lies(module, owner):
    assert ruleset_of(module) == owner


def test_a_name_is_taken_once_in_a_ruleset_and_a_shared_one_can_only_be_extended():
    def defined(module, *bases):
        new = type("Thing", bases, {"__module__": module})
        register(known, "thing", new)
        return new

    known = defaultdict(dict)
    shared = defined("bot.rules.records")
    with pytest.raises(ValueError, match="are both 'thing'"):
        defined("bot.rulesets.whq.party")
    defined("bot.rulesets.whq.party", shared)
    further = defined("bot.rulesets.traveller.ranks", defined("bot.rulesets.traveller.pay", shared))
    assert known["traveller"]["thing"] is further
    with pytest.raises(ValueError, match=r"whq\.party\.Thing and bot\.rulesets\.whq\.dungeon"):
        defined("bot.rulesets.whq.dungeon", shared)


def test_an_action_that_declares_the_store_wrongly_is_an_error():
    async def waits(transaction): ...

    def plain(game): ...

    for function, store in ((waits, False), (plain, True)):
        with pytest.raises(ValueError, match="needs the store"):
            action("test.misdeclared", store=store)(function)

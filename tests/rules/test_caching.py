"""The caches give what the function itself would, whatever has changed."""

import json

from bot.rules.caching import of_the_tables, until_changed
from bot.rules.records import Clock, HouseRules
from bot.rules.tables import Settings
from tests.drafts import PLAYER, draft


def test_a_result_is_kept_until_a_record_changes_or_an_attempt_is_taken_back():
    game, asked = draft(), []
    game.put(Clock(minute=0))

    @until_changed
    def minute(game):
        asked.append(game.minute)
        return game.minute

    assert [minute(game), minute(game)] == [0, 0] and asked == [0]
    with game.attempt(keep=False):
        game.put(Clock(minute=5))
        assert minute(game) == 5
    assert minute(game) == 0


def test_a_result_is_not_kept_for_another_caller():
    game, is_gm = draft(), until_changed(lambda game: game.gm)
    assert is_gm(game)
    with game.acting_as(PLAYER):
        assert not is_gm(game)
    assert is_gm(game)


def test_a_function_of_the_tables_follows_house_rules_and_sees_no_other_record():
    read = of_the_tables(lambda game: (game.rules(Settings).patience, game.minute))
    plain, housed = draft(), draft()
    housed.put(Clock(minute=5))
    housed.put(HouseRules(changes=json.dumps({"settings": {"patience": 7}})))
    assert read(plain) == (plain.rules(Settings).patience, 0)
    assert read(housed) == (7, 0)

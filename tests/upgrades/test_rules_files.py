"""An earlier release's whole file of rules brings the GM's edits, and none of that release's tables."""

import gzip
import tomllib
from pathlib import Path

import pytest

from bot.actions.house_rules import adoption
from bot.actions.house_rules.rebase import rebased
from bot.actions.house_rules.tables import changes_of
from bot.formats.house_rules import read
from bot.formats.house_rules_writer import write_rules
from bot.upgrades import FORMAT, rules_files
from tests.drafts import draft
from tests.rulesets.middenhjem.world.worlds import world

RELEASED = Path(__file__).parents[1] / "released"


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_one_wage_replaces_earlier_house_rules_and_leaves_a_living_world_alive(release):
    whole = gzip.decompress((RELEASED / release / "middenhjem-tables.toml.gz").read_bytes())
    game = world(house_rules={"recruiting": {"purse": 77}})
    adoption.apply(game, read(whole.replace(b"wage = 514", b"wage = 600")))
    assert changes_of(game) == changes_of(world()) | {"troops": {"types": {"Scout": {"wage": 600}}}}


def test_a_later_release_tells_the_edits_in_a_whole_file_of_today_from_the_tables_that_it_has_changed(monkeypatch):
    game = draft()
    as_released = write_rules(game.ruleset).replace(b"wage = 514", b"wage = 500")
    monkeypatch.setattr(rules_files, "FORMAT", FORMAT + 1)
    monkeypatch.setattr(rules_files, "released_tables", lambda _, of: {FORMAT: tomllib.loads(as_released.decode())}[of])
    adoption.apply(game, read(as_released.replace(b"honour_system = false", b"honour_system = true")))
    assert changes_of(game) == {"settings": {"honour_system": True}}


def test_what_was_not_edited_follows_the_shipped_tables_and_what_came_later_stays():
    original = {"rows": {"Kept": {"a": 1, "b": 1}, "Retired": {"a": 1}, "Deleted": {"a": 1}}, "list": [1]}
    edited = {"rows": {"Kept": {"a": 2, "b": 1}, "Retired": {"a": 1}, "Own": {"a": 9}}, "list": [1]}
    shipped = {"rows": {"Later": {"a": 3}, "Kept": {"a": 3, "b": 3, "c": 3}, "Deleted": {"a": 3}}, "list": [3], "x": 3}
    current = {"rows": {"Later": {"a": 4}, "Kept": {"a": 4, "b": 4, "c": 4}, "Earlier": {"a": 4}}, "list": [4], "x": 4}
    result = rebased(edited, original, shipped, current)
    assert result == {
        "rows": {"Later": {"a": 4}, "Kept": {"a": 2, "b": 3, "c": 4}, "Own": {"a": 9}},
        "list": [3],
        "x": 4,
    }
    assert list(result["rows"]) == ["Later", "Kept", "Own"]

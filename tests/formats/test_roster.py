from contextlib import suppress
from datetime import UTC, datetime
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.actions import companies, mercs
from bot.actions.roster_import import columns, import_roster
from bot.formats import roster, spreadsheet
from bot.rules.dice import Dice
from bot.rules.game import Actor, Campaign, Game
from bot.rules.records import Charter
from bot.rules.report import Refusal
from bot.rules.ruleset import rulesets


def test_headings_and_numbered_rows():
    file = roster.read(b"Ravens\nrole;HT\nScout;11\n\nArcher\n")
    assert (file.headings, file.rows) == (("role", "HT"), {3: ("Scout", "11"), 5: ("Archer",)})


def test_a_file_needs_from_one_row_to_ten_thousand():
    with pytest.raises(Refusal, match="no rows"):
        roster.read(b"Name,Role\n,\n")
    assert len(roster.read(b"Role\n" + b"Scout\n" * 10_000).rows) == 10_000
    with pytest.raises(Refusal, match="more than 10,000 rows"):
        roster.read(b"Role\n" + b"Scout\n" * 10_001)


SCRAPS = st.sampled_from(["Role", "Scout", "\ufeff", "\0", *"\"',;|\t\r\n ="]) | st.text(max_size=3)


@given(st.binary() | st.tuples(st.sampled_from(["", "Role\n"]), *[SCRAPS] * 12).map(lambda s: "".join(s).encode()))
def test_nothing_but_a_refusal_is_raised(content):
    with suppress(Refusal):
        assert all(any(cells) for cells in roster.read(content).rows.values())


def founded(ruleset, seed):
    charter = Charter(name="Test", ruleset=ruleset, channel=1, gms=(1,))
    game = Game(Campaign.blank(1, charter), Actor(1), Dice(Random(seed)), datetime(2026, 1, 1, tzinfo=UTC))
    game.ruleset.begin(game)
    companies.found(game, "The Ravens")
    return game


WORDS = ["", "none", "on", "off", "-", "'", "=1", "a, b", "Recon 1", "0", "1", "3", "12", "-5", "1000", "1,000,000,000"]


@pytest.mark.parametrize("ruleset", rulesets())
@given(data=st.data())
def test_any_roster_is_refused_or_else_its_export_comes_back_the_same(ruleset, data):
    game, elsewhere = founded(ruleset, 1), founded(ruleset, 2)
    others = [column for column in columns(game) if column.name != "Role"]
    chosen = data.draw(st.lists(st.sampled_from(others), unique=True, max_size=4))
    role = data.draw(st.sampled_from([*(role.value for role in game.ruleset.roles(game)), "Cook"]))
    cells = [data.draw(st.sampled_from(column.options or WORDS)) for column in chosen]
    content = spreadsheet.write(["Role", *(column.name for column in chosen)], [spreadsheet.line([role, *cells])])
    if not import_roster(game, roster.read(content), 1, confirmed=True).logged:
        assert not game.serving(1)
        return
    [merc] = game.serving(1)
    assert type(merc).model_validate_json(merc.model_dump_json()) == merc
    assert merc.role in str(mercs.show(game, merc.id))
    export = roster.write(columns(game), [merc])
    import_roster(elsewhere, roster.read(export), 1, confirmed=True)
    assert roster.write(columns(elsewhere), elsewhere.serving(1)) == export

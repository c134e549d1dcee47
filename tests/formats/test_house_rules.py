import copy
import tomllib
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.actions import campaign, companies
from bot.actions.house_rules import adoption, upload
from bot.actions.house_rules import tables as house_tables
from bot.formats.house_rules import LARGEST, read
from bot.formats.house_rules_writer import write_changes, write_rules
from bot.rules.dice import Dice
from bot.rules.game import Actor, Campaign, Game
from bot.rules.records import Charter
from bot.rules.report import Refusal
from bot.rules.ruleset import rulesets
from bot.upgrades import FORMAT
from tests.archives import places
from tests.rounds import ROUNDS


def draft(of):
    return Game(of, Actor(1), Dice(Random(1)), datetime(2026, 1, 1, tzinfo=UTC))


@cache
def opened(ruleset):
    game = draft(Campaign.blank(1, Charter(name="Trial", ruleset=ruleset, channel=1, gms=(1,))))
    campaign.opening(game)
    companies.found(game, "The Ravens")
    return game.finish()


words = st.sampled_from(["remove", "default", "", "2/3", "1/0"]) | st.text(max_size=8)
values = st.recursive(
    st.integers(-2, 200) | st.integers() | st.floats() | st.booleans() | st.dates() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=5,
)


@given(st.binary() | st.text("[]{}=.,\"'#\n\\ abu019-+e:T").map(str.encode))
@settings(max_examples=300 * ROUNDS)
def test_any_bytes_are_read_or_refused(content):
    with suppress(Refusal):
        assert isinstance(read(content), dict)


@pytest.mark.parametrize("ruleset", rulesets())
@given(data=st.data())
@settings(max_examples=30 * ROUNDS)
def test_a_shipped_file_with_a_slip_in_it_is_applied_or_refused(ruleset, data):
    whole = write_rules(rulesets()[ruleset])
    at = data.draw(st.integers(0, len(whole)))
    slipped = whole[:at] + data.draw(st.binary(max_size=2)) + whole[at + data.draw(st.integers(0, 40)) :]
    with suppress(Refusal):
        assert adoption.apply(draft(opened(ruleset)), read(slipped)).parts


@pytest.mark.parametrize("ruleset", rulesets())
@given(data=st.data())
@settings(max_examples=30 * ROUNDS)
def test_any_value_at_any_place_is_refused_or_comes_back_in_the_campaigns_own_file(ruleset, data):
    tables = table = copy.deepcopy(house_tables.shipped_tables(ruleset))
    *way, last = data.draw(st.sampled_from(list(places(tables))[1:]))
    for step in way:
        table = table[step]
    table[last] = data.draw(values)
    game, again = draft(opened(ruleset)), draft(opened(ruleset))
    try:
        adoption.apply(game, tables)
    except Refusal:
        return
    adoption.apply(again, read(write_changes(house_tables.changes_of(game))))
    assert again.chapters() == game.chapters()
    tables = house_tables.tables_of(game)
    assert house_tables.difference(ruleset, tables, read(write_rules(game.ruleset, tables))) == {"format": FORMAT}


def rearranged(ruleset, table, edit, path=()):
    """The tables with this edit made to every table of names."""
    rows = {k: rearranged(ruleset, v, edit, (*path, k)) if isinstance(v, dict) else v for k, v in table.items()}
    return dict(edit(list(rows.items()))) if len(rows) > 1 and house_tables.allowed_at(ruleset, path).is_open else rows


@pytest.mark.parametrize("ruleset", rulesets())
@pytest.mark.parametrize("edit", [lambda rows: [*rows[1:], ("New = row", rows[0][1])], reversed], ids=["new", "order"])
def test_the_whole_file_has_the_campaigns_rows_in_the_campaigns_order(ruleset, edit):
    tables = rearranged(ruleset, house_tables.shipped_tables(ruleset), edit)
    written = read(write_rules(rulesets()[ruleset], tables))
    assert written.pop("format") == FORMAT
    assert house_tables.difference(ruleset, tables, written) == {}


def test_changes_are_written_as_a_person_would():
    changes = {"troops": {"races": ["Ørn"], "types": {"Horse Archer": {"wage": 1}, "Scout": None}}}
    text = write_changes(changes).decode()
    assert text.endswith(
        '[troops]\nraces = ["Ørn"]\n\n[troops.types]\n"Horse Archer" = { wage = 1 }\nScout = "remove"\n'
    )
    assert tomllib.loads(text)["troops"]["races"] == ["Ørn"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"a = " + b"[" * 50_000, "nested"),
        (b"a = " + b"{b = " * 20_000, "nested"),
        (b"a." * 100_000 + b"a = 1", "nested"),
        (b"[" + b'"a" . ' * 30_000 + b"a]", "nested"),
        (b"a = " + b"9" * 5_000, "not valid TOML"),
        (b"#" * (LARGEST + 1), "512 KiB"),
        ("a = 1".encode("utf-16"), "UTF-8"),
        (b"Our house rules\n[troops]", "Line 1 reads “Our house rules”"),
        ("a = “b”".encode(), "straight quotes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(content, said):
    with pytest.raises(Refusal, match=said):
        read(content)


def applied(text):
    game = draft(opened("middenhjem"))
    adoption.apply(game, read(text.encode()))
    return house_tables.changes_of(game)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("troops.types.Archer.wage = 2.000", "2000"),
        ("troops.types.Archer.wage = 1.250", "1250"),
        ('troops.types.Archer.wage = " 12.000"', "12000"),
        ("recruiting.purse = 20.000", "20000"),
    ],
)
def test_a_point_before_three_digits_is_refused_where_a_whole_number_is_wanted(line, meant):
    with pytest.raises(Refusal, match=f"could mean two things. Write {meant} if"):
        applied(line)


@pytest.mark.parametrize("written", ["2000", "2_000", "2000.0", "2000.000", '"2,000"', "2e3"])
def test_a_whole_number_that_has_one_reading_is_taken(written):
    assert applied(f"recruiting.purse = {written}") == {"recruiting": {"purse": 2000}}


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u3000"])
def test_a_no_break_space_is_read_as_a_space(space):
    assert applied(f"[recruiting]\n{space}purse ={space}6000{space}") == {"recruiting": {"purse": 6000}}


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_markdown_fence_around_the_rules_is_passed_over(end):
    assert applied(end.join(["```toml", "[recruiting]", "purse = 6000", "```"])) == {"recruiting": {"purse": 6000}}


@pytest.mark.parametrize(("stated", "said"), [(FORMAT + 1, "a later Sellsword"), ('"three"', "must keep"), (0, "must")])
def test_a_format_that_cannot_be_read_is_refused(stated, said):
    with pytest.raises(Refusal, match=said):
        applied(f"format = {stated}\nrecruiting.purse = 1")


def test_advice_is_sought_for_the_first_unknown_keys_only(monkeypatch):
    asked = []
    monkeypatch.setattr(upload, "hint", lambda typed, known: asked.append(typed) or "")
    with pytest.raises(Refusal, match="There is more after these"):
        applied("[troops]\n" + "".join(f"key{number} = 1\n" for number in range(900)))
    assert len(asked) == 9

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.dice import parse_dice
from bot.rules.report import Refusal


@pytest.mark.parametrize(
    ("typed", "expression"),
    [("3d", (3, 6, 1, 0)), ("2d6+1", (2, 6, 1, 1)), ("1d6x10", (1, 6, 10, 0)), (" D20 − 2", (1, 20, 1, -2))],
)
def test_dice_are_read_as_people_write_them(typed, expression):
    assert parse_dice(typed) == expression


@pytest.mark.parametrize("typed", ["", "6", "0d6", "101d6", "1d1001", "1d1", "2d6+", "1 0d6"])
def test_other_text_is_refused(typed):
    with pytest.raises(Refusal):
        parse_dice(typed)


@given(st.text() | st.text("0123456789dx+- "))
def test_the_parser_raises_nothing_but_a_refusal(typed):
    with suppress(Refusal):
        assert 1 <= parse_dice(typed).dice <= 100

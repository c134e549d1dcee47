from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import roster
from bot.rules.report import Refusal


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

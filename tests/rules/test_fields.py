from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.fields import number
from bot.rules.report import Refusal

WOUNDS = number("Wounds", -(10**9), 10**9)

SPELLINGS = {
    1950: ["1950", "₡1,950", "Cr. 1 950", "Cr.1950", "1950 gold", "1950gp", "1,950.00", "1.950,00", "1'950", "1950,-"],
    3000: ["3k", "3 K", "KCr3", "kCr. 3", "3 KCr", "Cr3k", "3k credits", "3 thousand gold", "₡3k", "+3000"],
    1500: ["1.5k", "1,5k", "1500 credits", "1\N{NO-BREAK SPACE}500 Cr."],
    15_000: ["MCr0.015", "MCr.015", "MCr.0.015", "MCr 0,015", "0.015M", ".015m", "1.5E+04"],
    1_250_000: ["MCr1.25", "MCr1.250", "1.250.000", "1,250,000", "1.25 million"],
    -50: ["-50", "−50", "–50%", "-Cr50", "Cr. -50", "- 50 gold"],
    2: ["2 wounds", "2.0", "02"],
}


@pytest.mark.parametrize(("typed", "value"), [(typed, value) for value, ways in SPELLINGS.items() for typed in ways])
def test_a_number_is_read_with_its_unit_and_its_multiple(typed, value):
    assert WOUNDS.read(typed) == value


@pytest.mark.parametrize("typed", ["", "k", "k5", "KCr3k", "5 miles", "1.5", "1.2345k", "1 2", "1,23,4", "--5", "1e"])
def test_other_text_is_refused(typed):
    with pytest.raises(Refusal, match="Wounds takes a whole number"):
        WOUNDS.read(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1.000", "two things"),
        ("Cr1.950", "two things"),
        ("MCr1,250", "two things"),
        ("MCr.5", "two things"),
        ("0.25", "For 25%, write 25"),
    ],
)
def test_what_is_unclear_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        WOUNDS.read(typed)


@given(st.text() | st.text("0159.,' -kM₡²٣"))
def test_nothing_but_a_refusal_is_raised(typed):
    with suppress(Refusal):
        assert type(WOUNDS.read(typed)) is int

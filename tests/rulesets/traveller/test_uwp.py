import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.report import Refusal
from bot.rulesets.traveller.uwp import Listing, Profile, read_bases, read_t5_bases, read_uwp


@pytest.mark.parametrize("typed", ["a788899-c", "A788899C", " A 788 899 - C ", "A788899-12", "A78889912", "A788899–C"])
def test_a_uwp_reads_the_same_however_it_is_typed(typed):
    assert read_uwp(typed) == "A788899-C"


def test_ehex_skips_i_and_o():
    assert Profile.of(read_uwp("X000HJP-23")) == ("X", 17, 18, 23)
    assert read_uwp("X000HJP-23").endswith("-P")


def test_an_unsurveyed_world_is_unknown_and_not_crowded():
    assert Profile.of(read_uwp("XXXXXXX-X")) == Profile.of(read_uwp("???????-?")) == (None, None, None, None)


@pytest.mark.parametrize(
    ("typed", "position", "found"),
    [
        ("", "1 is the starport", "It is missing"),
        ("Q788899-C", "1 is the starport: A, B, C, D, E, F, G, H, X or Y", "“Q”"),
        ("AI88899-C", "2 is the size", "“I”"),
        ("A7.8899-C", "3 is the atmosphere", "“.”"),
        ("A78", "4 is the hydrographics", "It is missing"),
        ("A788O99-C", "5 is the population: 0 to 9, or a letter other than I and O", "“O”"),
        ("A7888*9-C", "6 is the government", "“*”"),
        ("A78889-C", "7 is the law level", "“-”"),
        ("A788899", "8 is the tech level", "It is missing"),
        ("A788899-34", "8 is the tech level", "“34”"),
        ("A7888999-C", "8 is the tech level", "“9-C”"),
    ],
)
def test_a_malformed_uwp_is_refused_with_the_position(typed, position, found):
    with pytest.raises(Refusal) as refusal:
        read_uwp(typed)
    assert f"Position {position}" in str(refusal.value)
    assert found in str(refusal.value)


def test_bases_are_words_or_letters():
    assert read_bases("Naval and scout bases") == read_bases("ns") == read_bases("S, N") == ("naval", "scout")
    assert read_bases("P") == read_bases("pirates") == read_t5_bases("C") == ("pirate",)
    assert read_bases("C") == read_bases("none") == read_bases("-") == ()
    with pytest.raises(Refusal, match="Write naval, scout, pirate or none"):
        read_bases("smugglers")


@pytest.mark.parametrize(
    ("bases", "cells"),
    [
        ((), ["None", "No", "n/a", "-", "", "TAS", "M", "O"]),
        (("naval",), ["Naval", "Navy base", "KM", "D"]),
        (("scout",), ["Scout", "Way station", "S"]),
        (("pirate",), ["Pirate", "P", "C", "Corsair"]),
        (("naval", "scout"), ["NS", "NW", "A", "Naval & Scout", "N/S"]),
    ],
)
def test_a_files_bases_are_words_or_letters(bases, cells):
    assert {cell: read_t5_bases(cell) for cell in cells} == dict.fromkeys(cells, bases)


@pytest.mark.parametrize("cell", ["Yes", "No naval base", "Unknown"])
def test_another_word_is_not_spelled_out_as_bases(cell):
    with pytest.raises(Refusal):
        read_t5_bases(cell)


@settings(max_examples=400)
@given(st.text() | st.from_regex(r"[A-Ya-y?][0-9A-Zß? ]{5,7}[-–]?[0-9A-Z٣]{0,2}", fullmatch=True))
def test_any_text_is_a_uwp_that_reads_back_or_a_refusal(typed):
    try:
        uwp = read_uwp(typed)
    except Refusal as refusal:
        assert "Position" in str(refusal)
    else:
        assert read_uwp(Listing(name="World", uwp=uwp).uwp) == uwp


@given(st.text())
def test_any_text_is_bases_or_a_refusal(typed):
    try:
        assert set(read_bases(typed)) <= {"naval", "scout", "pirate"}
    except Refusal as refusal:
        assert "as bases" in str(refusal)

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.report import Refusal
from bot.rules.text import plain
from bot.rulesets.traveller.sector import read_sector
from bot.rulesets.traveller.uwp import MOST_WORLDS, Listing

CLEAN = (
    "Sector\tSS\tHex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars\t{Ix}\t(Ex)\t[Cx]\tNobility\tW\tRU\n"
    "Rim\tA\t0101\tKestrel\tA788899-C\tNS\tRi Pa\t\t703\tImDd\tF7 V\t{ 4 }\t(D7E+5)\t[9C6D]\tBcC\t8\t6370\n"
    "Rim\tA\t0204\tSøren's Rest\tE430400-7\tC\tDe Ni\tA\t120\tNaHu\tM1 V\t{ -3 }\t(631-5)\t[1112]\t\t9\t-90\n"
    "Rim\tB\t1003\t\t???????-?\t\t\t\t???\t\t\t\t\t\t\t\t\n"
)
WORLDS = (
    Listing(name="Kestrel", hex="0101", uwp="A788899-C", bases=("naval", "scout"), sector="Rim"),
    Listing(name="Søren's Rest", hex="0204", uwp="E430400-7", bases=("pirate",), sector="Rim"),
    Listing(name="Hex 1003", hex="1003", uwp="???????-?", sector="Rim"),
)
COLUMNS = """# Name: The Rim
# Abbreviation: Rim

Hex  Name           UWP       Remarks   {Ix}   N   B  Z Stellar
---- -------------- --------- --------- ------ --- -- - -------
0101 Kestrel        A788899-C Ri, Pa    { 4 }  BcC NS - F7 V
0204 Søren's Rest   E430400-7 De "Ni    { -3 } -   C  A M1 V
1003                ???????-?
"""
HEADER, *ROWS = CLEAN.splitlines(keepends=True)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        COLUMNS,
        COLUMNS.replace("\n", "\r\n"),
        '\ufeff# "The Rim, as surveyed\n# Name\tUWP\n\n' + CLEAN,
        "The Rim\n\n" + CLEAN.replace("\n", "\r\n\t\t\r\n"),
        CLEAN.replace("\t", ";").replace(";0101;", ";101;") + '"# Rim, again";;\n',
        CLEAN.replace("\t", ", "),
        HEADER.upper() + "".join(ROWS).replace("A788899-C\tNS", "a788899c\tns"),
        HEADER + ROWS[0] + HEADER + ROWS[1] + ROWS[2].rstrip(),
        "\n".join("\t".join(reversed(line.split("\t"))) for line in CLEAN.splitlines()),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text):
    sector = read_sector(text.encode())
    assert (sector.worlds, sector.faults) == (WORLDS, ())


@pytest.mark.parametrize(
    ("headings", "remarks"),
    [
        ("Hex,Base codes", ["No bases column is read. Head one Bases, in place of “Base codes”."]),
        ("Hex no.,Bases", ["No hex column is read. Head one Hex, in place of “Hex no.”."]),
        ("Hex,Bases,Base notes", []),
        ("Hex,Remarks", []),
    ],
)
def test_a_column_that_seems_to_hold_hexes_or_bases_is_never_left_out_in_silence(headings, remarks):
    sector = read_sector(f"Name,UWP,{headings}\nKestrel,A788899-C,0101,N\n".encode())
    assert list(map(plain, sector.remarks)) == remarks


def test_each_bad_row_is_named_by_its_line():
    rows = [
        "# Rim",
        "Hex\tName\tUWP\tBases",
        "0101\tGood\tA788899-C",
        "",
        "0102\tOdd\tA788O99-C",
        "North\tLost\tA788899-C",
    ]
    rows += ["0104\tShort", "0101\tgood\tB788899-C", f"0106\t{'n' * 61}\tA788899-C", "0107\tShifted\tA788899-C\t703"]
    sector = read_sector("\n".join(rows).encode())
    assert [world.name for world in sector.worlds] == ["Good"]
    causes = ["Position 5", "A hex is four digits", "no UWP", "on line 3 too", "at most 60", "Bases are letters"]
    for line, (fault, cause) in enumerate(zip(sector.faults, causes, strict=True), 5):
        assert fault.startswith(f"Line {line}: ")
        assert cause in fault


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"Hex  Name     Size\n---- -------- ----\n0101 Kestrel  7\n", "No column is headed UWP"),
        (b"Hex\tUWP\n0101\tA788899-C\n", "Name and UWP"),
        (b"Name\tUWP\n", "no world"),
        (b"Name\tUWP\nKestrel\tA78\n", "Line 2"),
        (b"Name\tUWP\n" + b"Kestrel\tA788899-C\n" * (MOST_WORLDS + 1), "more than 5,000 rows"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_sector(content)


PIECES = st.sampled_from([*'\t\t\t\n\n\r",;#\0\ufeff', "A788899-C", "0101", "NS", "Kestrel", "UWP", "Name"])
TEXTS = st.lists(PIECES | st.text(max_size=4), max_size=40).map("".join)


@settings(max_examples=300)
@given(st.binary() | st.tuples(st.sampled_from(["", "Hex\tName\tUWP\tBases\n", CLEAN]), TEXTS).map("".join))
def test_any_file_gives_worlds_or_a_refusal(content):
    try:
        assert read_sector(content.encode() if isinstance(content, str) else content).worlds
    except Refusal as refusal:
        assert str(refusal)


SEC_KEY = "Rim Sector\n 1-14: Name\n15-18: HexNbr\n20-28: UWP\n\n....+....1....+....2....+....3....+....4\n"
SEC = """Kestrel       0101 A788899-C  A Ri Pa     703 Im
Station 2001  0204 E430400-7    De Ni   A 120 Na
              1003 B000300-9  C As        100 Na
"""


@pytest.mark.parametrize(("key", "name"), [("", ""), (SEC_KEY, "Rim")])
def test_a_generators_file_is_read_with_or_without_its_key(key, name):
    sector = read_sector((key + SEC).encode())
    assert sector.faults == ()
    assert [(world.name, world.hex, world.uwp, world.bases, world.sector) for world in sector.worlds] == [
        ("Kestrel", "0101", "A788899-C", ("naval", "scout"), name),
        ("Station 2001", "0204", "E430400-7", (), name),
        ("Hex 1003", "1003", "B000300-9", ("pirate",), name),
    ]


def test_a_bad_line_of_a_generators_file_is_named():
    assert read_sector(f"Torn          0102 A78\n{SEC}".encode()).faults == ("Line 1: The row has no UWP.",)


def test_a_cell_with_an_error_is_neither_a_name_nor_a_comment():
    [fault] = read_sector(b"Name,UWP\n#REF!,A788899-C\nKestrel,A788899-C\n").faults
    assert fault.startswith("Line 2: Name: The cell holds the error #REF!")

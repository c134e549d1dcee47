import pytest

from bot.formats import roster, workbook
from bot.rules.report import Refusal
from tests.workbooks import ods, packed, sheet, xlsx

ROSTER = sheet([["The Ravens"], [], [None, "Name", "Role", "HT", "NPC"], [None, "Bjørn", "Scout", 11.0, True]])


def test_a_workbook_gives_its_cells_under_the_numbers_that_it_shows():
    file = roster.read(xlsx(Notes=sheet([["Buy rope"]]), _Lists=sheet([["Role"], ["Archer"]]), Ravens=ROSTER))
    assert file.headings == ("", "Name", "Role", "HT", "NPC")
    assert (file.rows, file.remarks) == ({4: ("", "Bjørn", "Scout", "11", "True")}, ())


def test_an_opendocument_workbook_is_read():
    assert roster.read(ods([["Name", "Role"], ["Bjørn", "Scout"]])).rows == {2: ("Bjørn", "Scout")}


def test_a_second_roster_in_a_workbook_is_not_dropped_in_silence():
    assert roster.read(xlsx(Ravens=ROSTER, Wolves=ROSTER)).remarks == (
        "Only the sheet “Ravens” is read, and not “Wolves”.",
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (xlsx(Notes=sheet([["Buy rope"]])), "No column is headed Role, on any sheet"),
        (xlsx(Ravens=ROSTER)[:-40], "damaged or cut short"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "That workbook is"),
        (xlsx(Ravens='<!DOCTYPE a [<!ENTITY e "Scout">]>' + ROSTER), "XML entities"),
        (xlsx(Ravens=ROSTER.replace('"E4"', '"XFD1048576"')), "cells far outside its table"),
        (ods([["Role" * 10_000]], repeated=1_000_000), "too large"),
        (packed({"word/document.xml": "<w/>"}), "a word processor's document"),
        (packed({"roster.csv": "Role\nScout"}), "a zip archive"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_workbook_is_refused_with_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        roster.read(content)


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(workbook, "MOST_UNPACKED", 2**20)
    with pytest.raises(Refusal, match="unpacks to more than 1 MiB"):
        roster.read(xlsx(Ravens=ROSTER + " " * 2**20))


def test_an_error_in_a_cell_is_pointed_out():
    [remark] = roster.read(xlsx(Ravens=ROSTER.replace('t="n"><v>11.0', 't="e"><v>#REF!'))).remarks
    assert "cells with an error" in remark

import io

import pytest
import xlwt

from bot.formats import roster, workbook
from bot.rules.fields import NO_RESULT
from bot.rules.report import Refusal
from tests.workbooks import ods, ods_of, ods_row, packed, repacked, sheet, xlsb, xlsx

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
        (xlsx(Notes=sheet([["Buy rope"]])), "No column is headed Role, on any visible sheet"),
        (xlsx(Ravens=ROSTER)[:-40], "damaged or cut short"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "That workbook is"),
        (xlsx(Ravens='<!DOCTYPE a [<!ENTITY e "Scout">]>' + ROSTER), "XML entities"),
        (xlsx(Ravens=ROSTER.replace('"E4"', '"XFD1048576"')), "cells far outside its table"),
        (ods([["Role" * 10_000]], repeated=1_000_000), "too large"),
        (packed({"word/document.xml": "<w/>"}), "a word processor's document"),
        (packed({"roster.csv": "Role\nScout"}), "a zip archive"),
        (ods_of("", manifest="<manifest:encryption-data/>"), "has a password"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "with a password"),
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


# In each format: Elite is merged over two rows, the raises are formatted as percentages, and row 3 is hidden.
SCOUTS = [["Role", "Training", "Raise"], ["Scout", "Elite", 0.07], ["Archer", None, 1.0]]


def merging(xml, *areas):
    cells = "".join(f'<mergeCell ref="{area}"/>' for area in areas)
    return xml.replace("</sheetData>", f"</sheetData><mergeCells>{cells}</mergeCells>")


def scouts_xlsx():
    xml = merging(sheet(SCOUTS), "B2:B3").replace('t="n"', 's="1"').replace('<row r="3"', '<row r="3" hidden="1"')
    styles = (
        '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0%"/></numFmts>'
        '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>'
    )
    return repacked(xlsx(Ravens=xml), {"xl/styles.xml": styles})


def scouts_ods():
    share = '<table:table-cell office:value-type="percentage" office:value="{}"/>'.format
    elite = '<table:table-cell office:value-type="string" table:number-rows-spanned="2"><text:p>Elite</text:p>'
    return ods_of(
        ods_row(SCOUTS[0])
        + ods_row(["Scout", f"{elite}</table:table-cell>", share(0.07)])
        + ods_row(["Archer", "<table:covered-table-cell/>", share(1)], 'table:visibility="collapse"')
    )


def scouts_xls():
    book, out = xlwt.Workbook(), io.BytesIO()
    page = book.add_sheet("Ravens")
    for row, cells in enumerate(SCOUTS):
        for column, value in enumerate(cells):
            if value:
                page.write(row, column, value, xlwt.easyxf(num_format_str="0%"))
    page.merge(1, 2, 1, 1)
    page.row(2).hidden = True
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        scouts_xlsx(),
        repacked(scouts_xlsx(), rename=lambda name: name.replace("/", "\\")),
        scouts_ods(),
        scouts_xls(),
        xlsb(SCOUTS, hidden_row=2, merged=(1, 2, 1, 1)),
    ],
    ids=["xlsx", "xlsx with backslashes", "ods", "xls", "xlsb"],
)
def test_merged_cells_percentages_and_hidden_rows_are_read_alike_in_every_format(content):
    file = roster.read(content)
    assert file.rows == {2: ("Scout", "Elite", "7%"), 3: ("Archer", "Elite", "100%")}
    hidden, merged = file.remarks
    assert "Hidden in the workbook, but read with the rest: row 3." in hidden
    assert "B2:B3" in merged


def test_a_banner_or_a_tall_row_adds_no_merc():
    xml = merging(
        sheet([["Name", "Role"], ["Archers"], ["Runa", "Scout"], [], ["Ulf", "Scout"]]), "A2:B2", "A3:A4", "B3:B4"
    )
    assert roster.read(xlsx(Ravens=xml)).rows == {2: ("Archers", ""), 3: ("Runa", "Scout"), 5: ("Ulf", "Scout")}


def test_an_old_workbook_with_a_password_says_so():
    codepage, password = b"\x42\x00\x02\x00\xb0\x04", b"\x2f\x00\x02\x00\x01\x00"  # two records of one length
    with pytest.raises(Refusal, match="has a password"):
        roster.read(scouts_xls().replace(codepage, password))


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("><f>2*6</f><v/>", NO_RESULT),
        ("><f>2*6</f>", NO_RESULT),
        ("><f>2*6</f><v>12</v>", "12"),
        ('t="str"><f>""</f><v></v>', ""),
        ('t="e"><v>#REF!</v>', "#REF!"),
    ],
)
def test_a_formula_gives_its_result_or_its_fault(cell, text):
    xml = sheet([["Role", "Count"], ["Scout", 5]]).replace('t="n"><v>5</v>', cell)
    assert roster.read(xlsx(Ravens=xml)).rows == {2: ("Scout", text)}


def test_an_opendocument_formula_gives_its_fault():
    unsaved = '<table:table-cell table:formula="of:=2*6"/>'
    error = '<table:table-cell office:value-type="string" office:string-value="" calcext:value-type="error"/>'
    content = ods_of(ods_row(["Role", "Count", "HT"]) + ods_row(["Scout", unsaved, error]))
    assert roster.read(content).rows == {2: ("Scout", NO_RESULT, "#ERROR!")}


async def test_the_gm_is_told_of_each_cell_with_no_value_and_of_letters_in_doubt(ravens):
    xml = sheet([["Name", "Role", "Count"], ["#N/A", "Scout", 5]]).replace("<v>5</v>", "<f>2*6</f>")
    card = await ravens.gm("gm import", company="The Ravens", file=("roster.xlsx", xlsx(Ravens=xml)))
    assert "Row 2, column A (Name)" in card and "holds the error" in card
    assert "Row 2, column C (Count)" in card and "saved without its result" in card
    mac = "Name,Role\rBjørn,Scout\r".encode("mac_roman")
    card = await ravens.gm("gm import", company="The Ravens", file=("roster.csv", mac))
    assert "Windows-1252. That gives “Bj¿rn”" in card and "CSV UTF-8" in card

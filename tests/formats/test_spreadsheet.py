import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import spreadsheet
from bot.rules.report import Refusal
from bot.rules.text import clean

CLEAN = 'Name,Role\n"Bjørn, the ""Bear""",Scout\nRuna,Archer\n'
CELLS = [("Name", "Role"), ('Bjørn, the "Bear"', "Scout"), ("Runa", "Archer")]


def rows(content):
    return list(spreadsheet.read_table(content.encode() if isinstance(content, str) else content, ["Role"]).rows)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r").rstrip(),
        'sep=;\nName;Role\nBjørn, the "Bear";Scout\nRuna;Archer',
        'Name\tRole\nBjørn, the "Bear"\tScout\nRuna\tArcher',
        'Name|Role\nBjørn, the "Bear"|Scout\nRuna|Archer',
        ' Name , Role \n "Bjørn, the ""Bear""" , "Scout" \nRuna\xa0, Archer',
        "The Ravens; their roles, and so on\n,\n" + CLEAN.replace("\nRuna", "\n\n , \nName,Role\nRuna") + ",\n\n",
        CLEAN.replace(", the", ",\nthe"),
        f"```csv\n{CLEAN}```\n",
        CLEAN.encode("cp1252"),
        'Name\tRole\r\nBjørn, the "Bear"\tScout\r\nRuna\tArcher\r\n'.encode("utf-16"),
        'Name              Role\n----------------- ----\nBjørn, the "Bear" Scout\n\nRuna              Archer',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text):
    assert [cells for _, cells in rows(text)] == CELLS


def test_rows_have_the_numbers_that_a_spreadsheet_shows():
    assert [number for number, _ in rows('Title\n\nName,ROLE\n"Two\nlines",Scout\n,\nRuna,Scout')] == [3, 4, 6]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\nName,Job\nRuna,Scout", "No column is headed Role. The file begins “Name,Job”"),
        ("Role\nScout".encode("utf-16-le"), "not text in UTF-8, UTF-16 or Windows-1252"),
        (b"%PDF-1.7\n", "seems to be a PDF. Attach a table"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"\x1f\x8b\x08", "campaign restore"),
        (b'{"version": 5, "profile": {}}', "sheet import"),
        (b"<!DOCTYPE html><table>", "a web page"),
        (b"Role\n" + b'"\n",' * 2**16, "far too long"),
        (b"Role\n" + b"---\n" * 25_000, "more than 25,000 rows"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00\xa5", "a workbook"),
        (b'Name,Role\nUlf,Scout\n"Runa,Scout\n"Dag",Archer', "Row 3 has a quotation mark"),
        (b"Role\n" + b"a" * 2**18, "far too long"),
        (b"Role\nScout" + b"," * 200 + b"x", "Row 2 has more than 200 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        rows(content)


def test_text_never_opens_as_a_formula_and_numbers_stay_numbers():
    content = spreadsheet.write(["Role"], [spreadsheet.line(["=1+1", "+1", "-x", "@A1", "a;=1", "'tis", -5])])
    assert content.decode() == '\ufeff"Role"\r\n"\'=1+1","\'+1","\'-x","\'@A1","a;=1","\'tis",-5\r\n'


@given(st.lists(st.text("'\"=+-@,; \t|a") | st.text(), min_size=1, max_size=4))
def test_what_is_written_is_read_back(texts):
    cells = ("Scout", *map(clean, texts))
    content = spreadsheet.write(["Role", "Name"], [spreadsheet.line(cells)])
    assert rows(content)[1] == (2, cells)
    _, opened = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    assert not any(cell.startswith(tuple("=+-@")) for cell in opened)


@pytest.mark.parametrize("name", ["Иван", "€5", "₡1 950", "Ñ", "李 ⚔"])
def test_sound_utf_8_is_never_taken_for_another_encoding(name):
    assert rows(f"Name,Role\r\n{name},Scout\r\n")[1] == (2, (name, "Scout"))

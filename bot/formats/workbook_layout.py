"""What a workbook shows that calamine does not report: percentages, hidden rows and formulas with no result.

Only `workbook_process` imports this, so it runs under that process's limits. Rows and columns count from 0.
"""

import io
import re
import struct
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import IO
from xml.etree.ElementTree import Element, XMLPullParser

from python_calamine import PasswordError

Place = tuple[int, int]
"""A cell's row and column."""

_PERCENT_FORMATS = {9: "0%", 10: "0.00%"}  # Excel's own, which a file need not spell out
_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*\]')


@dataclass
class Layout:
    """The findings for one sheet."""

    percentages: set[Place] = field(default_factory=set)
    unsaved: set[Place] = field(default_factory=set)  # formulas with no result
    errors: set[Place] = field(default_factory=set)  # in OpenDocument; calamine reports Excel's
    merged: list[tuple[Place, Place]] = field(default_factory=list)  # likewise; each by its first and last cell
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)


class _Package:
    """A zipped workbook's parts, found whatever the case of their names and the direction of their slashes."""

    def __init__(self, content: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(content))
        self.parts = {part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()}

    def open(self, name: str) -> IO[bytes]:
        """Open a part. One that is missing reads as empty."""
        part = self.parts.get(name.lower())
        return self._zip.open(part) if part else io.BytesIO()

    def elements(self, name: str, *tags: str) -> Iterator[Element]:
        """Each element of an XML part with one of these tags, as it ends. It is then emptied, to save memory."""
        parser: XMLPullParser[Element] = XMLPullParser()
        with self.open(name) as part:
            while piece := part.read(2**14):
                parser.feed(piece)
                for event in parser.read_events():
                    if isinstance(element := event[-1], Element):
                        element.tag = element.tag.rpartition("}")[2]
                        if element.tag in tags:
                            yield element
                            element.clear()

    def targets(self, book: str) -> dict[str, str]:
        """The parts that an Excel workbook links to, by the link's id."""
        links = self.elements(f"xl/_rels/{book}.rels", "Relationship")
        return {link.attrib["Id"]: "xl/" + re.sub("^/?xl/", "", link.attrib["Target"]) for link in links}


def reader(content: bytes) -> Callable[[str], Layout]:
    """A function that gives the layout of a workbook's sheet, from its name."""
    if not content.startswith(b"PK"):
        return _xls(content)
    package = _Package(content)
    if "xl/workbook.bin" in package.parts:
        return _xlsb(package)
    return _ods(package) if "content.xml" in package.parts else _xlsx(package)


def _is_percent(code: str) -> bool:
    return "%" in _LITERALS.sub("", code)


def _percent_styles(codes: Mapping[int, str], formats: list[int]) -> set[int]:
    """The numbers of the cell styles that show a percentage. `formats` has the number format of each style."""
    known = {**_PERCENT_FORMATS, **codes}
    return {style for style, number in enumerate(formats) if _is_percent(known.get(number, ""))}


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _is_on(element: Element, attribute: str) -> bool:
    return element.get(attribute) in ("1", "true")


def _xlsx(package: _Package) -> Callable[[str], Layout]:
    targets = package.targets("workbook.xml")
    sheets = map(_attributes, package.elements("xl/workbook.xml", "sheet"))
    parts = {sheet["name"]: targets.get(sheet["id"], "") for sheet in sheets}
    # A program that cannot calculate saves 0 as each result, and asks Excel to work them out.
    uncalculated = any(_is_on(calc, "fullCalcOnLoad") for calc in package.elements("xl/workbook.xml", "calcPr"))
    codes: dict[int, str] = {}
    formats: list[int] = []
    for group in package.elements("xl/styles.xml", "numFmts", "cellXfs"):
        if group.tag == "numFmts":
            codes = {int(code.attrib["numFmtId"]): code.get("formatCode", "") for code in group}
        else:
            formats = [int(style.get("numFmtId", 0)) for style in group]
    percent = _percent_styles(codes, formats)

    def lacks_result(cell: Element) -> bool:
        if cell.find("f") is None or cell.find("is") is not None:
            return False
        result = cell.findtext("v")
        return result is None or (not result and cell.get("t") != "str") or (uncalculated and result == "0")

    def layout(name: str) -> Layout:
        found, row = Layout(), -1
        for line in package.elements(parts[name], "row", "col"):
            if line.tag == "col":
                if _is_on(line, "hidden"):
                    found.hidden_columns.append(range(int(line.attrib["min"]) - 1, int(line.attrib["max"])))
                continue
            row, column = int(line.get("r", row + 2)) - 1, -1
            if _is_on(line, "hidden"):
                found.hidden_rows.append(range(row, row + 1))
            for cell in line:
                column = _column(cell.attrib["r"]) if "r" in cell.attrib else column + 1
                if lacks_result(cell):
                    found.unsaved.add((row, column))
                elif len(cell) and int(cell.get("s") or 0) in percent:
                    found.percentages.add((row, column))
        return found

    return layout


def _column(reference: str) -> int:
    """The column of a reference such as C7."""
    number = 0
    for letter in reference.rstrip("0123456789").upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _ods(package: _Package) -> Callable[[str], Layout]:
    layouts: defaultdict[str, Layout] = defaultdict(Layout)
    found, row, column = Layout(), 0, 0
    for element in package.elements("content.xml", "table", "table-row", "table-column"):
        attributes = _attributes(element)
        is_hidden = attributes.get("visibility", "visible") != "visible"
        if element.tag == "table":
            layouts[attributes.get("name", "")] = found
            found, row, column = Layout(), 0, 0
        elif element.tag == "table-column":
            columns = range(column, column := column + int(attributes.get("number-columns-repeated", 1)))
            found.hidden_columns += [columns] * is_hidden
        else:
            rows = range(row, row := row + int(attributes.get("number-rows-repeated", 1)))
            found.hidden_rows += [rows] * is_hidden
            _note_ods_cells(found, element, rows)
    return layouts.__getitem__


def _note_ods_cells(found: Layout, line: Element, rows: range) -> None:
    column = 0
    for cell in line:
        attributes = _attributes(cell)
        columns = range(column, column := column + int(attributes.get("number-columns-repeated", 1)))
        places = ((row, at) for row in rows for at in columns)
        kinds = {value for name, value in cell.items() if name.endswith("}value-type")}  # LibreOffice writes two
        if "error" in kinds:
            found.errors.update(places)
        elif "percentage" in kinds:
            found.percentages.update(places)
        elif "formula" in attributes and not len(cell) and not any(name.endswith("value") for name in attributes):
            found.unsaved.update(places)
        height, width = (int(attributes.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns"))
        if height * width > 1:
            found.merged.append(((rows[0], columns[0]), (rows[0] + height - 1, columns[0] + width - 1)))


def _xls(content: bytes) -> Callable[[str], Layout]:
    import xlrd.biffh  # slow to import, and few files need it

    try:
        book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, on_demand=True, ragged_rows=True, logfile=io.StringIO()
        )
    except xlrd.biffh.XLRDError as error:
        if "encrypted" in str(error):  # calamine, given only bytes, would call it an unknown format
            raise PasswordError from error
        raise
    codes = {number: code.format_str or "" for number, code in book.format_map.items()}
    percent = _percent_styles(codes, [style.format_key for style in book.xf_list])

    def layout(name: str) -> Layout:
        sheet = book.sheet_by_name(name)
        places = ((row, column) for row in range(sheet.nrows) for column in range(sheet.row_len(row)))
        return Layout(
            percentages={place for place in places if sheet.cell_xf_index(*place) in percent},
            hidden_rows=[range(row, row + 1) for row, info in sheet.rowinfo_map.items() if info.hidden],
            hidden_columns=[range(at, at + 1) for at, info in sheet.colinfo_map.items() if info.hidden],
        )

    return layout


# The kinds of record in an .xlsb part, as [MS-XLSB] numbers them.
_ROW, _FORMAT, _STYLE, _COLUMNS, _SHEET, _CELL_STYLES = 0, 44, 47, 60, 156, 617
_NUMBER_CELLS = (2, 5, 9)


def _xlsb(package: _Package) -> Callable[[str], Layout]:
    targets, parts = package.targets("workbook.bin"), {}
    for kind, body in _records(package.open("xl/workbook.bin")):
        if kind == _SHEET:
            link = _wide_text(body[8:])
            parts[_wide_text(body[12 + 2 * len(link) :])] = targets.get(link, "")
    codes: dict[int, str] = {}
    formats: list[int] = []
    for kind, body in _records(package.open("xl/styles.bin")):
        if kind == _FORMAT:
            codes[int.from_bytes(body[:2], "little")] = _wide_text(body[2:])
        elif kind == _CELL_STYLES:
            formats.clear()  # those before it were named styles
        elif kind == _STYLE:
            formats.append(int.from_bytes(body[2:4], "little"))
    percent = _percent_styles(codes, formats)

    def layout(name: str) -> Layout:
        found, row = Layout(), 0
        for kind, body in _records(package.open(parts[name])):
            if kind == _ROW:
                row, flags = struct.unpack_from("<I7xB", body)
                found.hidden_rows += [range(row, row + 1)] * bool(flags & 0x10)
            elif kind == _COLUMNS:
                first, last, flags = struct.unpack_from("<II8xB", body)
                found.hidden_columns += [range(first, last + 1)] * bool(flags & 0x01)
            elif kind in _NUMBER_CELLS and int.from_bytes(body[4:7], "little") in percent:
                found.percentages.add((row, int.from_bytes(body[:4], "little")))
        return found

    return layout


def _records(part: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """The kind and the body of each record. Kinds and lengths are written seven bits to a byte."""

    def number() -> int:
        byte = part.read(1)[0]
        return byte if byte < 0x80 else byte - 0x80 + (number() << 7)

    content = part.read()
    part = io.BytesIO(content)
    while part.tell() < len(content):
        yield number(), part.read(number())


def _wide_text(body: bytes) -> str:
    return body[4 : 4 + 2 * int.from_bytes(body[:4], "little")].decode("utf-16-le", "replace")

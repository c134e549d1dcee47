"""Small workbooks for the reader, built from their XML."""

import io
import struct
import zipfile
from xml.sax.saxutils import escape

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_RELATIONS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>'


def packed(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as package:
        for name, text in parts.items():
            package.writestr(name, text)
    return out.getvalue()


def _cell(place, value):
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return f'<c r="{place}" t="{"b" if isinstance(value, bool) else "n"}"><v>{+value}</v></c>'


def sheet(rows):
    lines = (
        f'<row r="{n}">{"".join(_cell(f"{chr(65 + i)}{n}", v) for i, v in enumerate(row) if v is not None)}</row>'
        for n, row in enumerate(rows, 1)
    )
    return f"<worksheet {_MAIN}><sheetData>{''.join(lines)}</sheetData></worksheet>"


def xlsx(**sheets):
    """Each sheet is its XML. One whose name begins with _ is hidden."""
    listed = (
        f'<sheet name="{name}" sheetId="{n}" r:id="r{n}" state="{"hidden" if name[0] == "_" else "visible"}"/>'
        for n, name in enumerate(sheets, 1)
    )
    links = (
        f'<Relationship Id="r{n}" Type="{_RELATED}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n in range(1, len(sheets) + 1)
    )
    book = f'<Relationship Id="r1" Type="{_RELATED}/officeDocument" Target="xl/workbook.xml"/>'
    return packed(
        {
            "_rels/.rels": _RELATIONS.format(book),
            "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATED}"><sheets>{"".join(listed)}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": _RELATIONS.format("".join(links)),
            **{f"xl/worksheets/sheet{n}.xml": xml for n, xml in enumerate(sheets.values(), 1)},
        }
    )


def ods(rows, repeated=1):
    """Rows of text, each so many times over."""
    return ods_of("".join(ods_row(row, f'table:number-rows-repeated="{repeated}"') for row in rows))


def ods_row(cells, attributes=""):
    """Each cell is its text, or its XML."""
    text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    xml = "".join(cell if cell.startswith("<") else text.format(cell) for cell in cells)
    return f"<table:table-row {attributes}>{xml}</table:table-row>"


def ods_of(rows, manifest=""):
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text", "calcext"))
    body = f'<office:body><table:table table:name="Roster">{rows}</table:table></office:body>'
    return packed(
        {
            zipfile.ZipInfo("mimetype"): "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest>{manifest}</manifest:manifest>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def repacked(content, parts=(), rename=str):
    """A zipped workbook with more parts, or with other names for them."""
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        return packed({rename(name): package.read(name) for name in package.namelist()} | dict(parts))


def _record(kind, body=b""):
    return bytes([kind] if kind < 128 else [kind % 128 + 128, kind // 128]) + bytes([len(body)]) + body


def _wide(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")


def xlsb(rows, hidden_row, merged):
    """A binary workbook whose numbers are all percentages. `merged` is the first and last row, and then column."""
    cells = b""
    for number, row in enumerate(rows):
        cells += _record(0, struct.pack("<I7xB5x", number, 0x10 * (number == hidden_row)))
        for column, value in enumerate(row):
            if isinstance(value, str):
                cells += _record(6, struct.pack("<II", column, 0) + _wide(value))
            elif value is not None:
                cells += _record(5, struct.pack("<IId", column, 1, value))
    size = _record(148, struct.pack("<4I", 0, len(rows) - 1, 0, len(rows[0]) - 1))
    merges = _record(177, struct.pack("<I", 1)) + _record(176, struct.pack("<4I", *merged)) + _record(178)
    styles = b"".join(_record(47, struct.pack("<HH12x", 0, number)) for number in (0, 9))
    sheets = _record(156, struct.pack("<II", 0, 1) + _wide("r1") + _wide("Roster"))
    link = f'<Relationship Id="r1" Type="{_RELATED}/worksheet" Target="worksheets/sheet1.bin"/>'
    book = f'<Relationship Id="r1" Type="{_RELATED}/officeDocument" Target="xl/workbook.bin"/>'
    return packed(
        {
            "_rels/.rels": _RELATIONS.format(book),
            "xl/workbook.bin": _record(131) + _record(143) + sheets + _record(144) + _record(132),
            "xl/_rels/workbook.bin.rels": _RELATIONS.format(link),
            "xl/styles.bin": _record(617, struct.pack("<I", 2)) + styles + _record(618),
            "xl/worksheets/sheet1.bin": _record(129)
            + size
            + _record(145)
            + cells
            + _record(146)
            + merges
            + _record(130),
        }
    )

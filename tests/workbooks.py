"""Small workbooks for the reader, built from their XML."""

import io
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
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = (
        f'<table:table-row table:number-rows-repeated="{repeated}">{"".join(map(cell.format, row))}</table:table-row>'
        for row in rows
    )
    table = f'<table:table table:name="Roster">{"".join(lines)}</table:table>'
    return packed(
        {
            zipfile.ZipInfo("mimetype"): "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content><office:body>{table}</office:body></office:document-content>",
        }
    )

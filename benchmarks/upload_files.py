"""Uploads at the limits: good ones, and ones that are small to send and costly to read."""

import gzip
from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from bot.actions.house_rules import adoption
from bot.formats import export, house_rules, roster
from bot.rules import limits
from bot.rulesets.middenhjem.roster import character_files
from bot.rulesets.traveller.sector import read_sector
from bot.rulesets.traveller.uwp import MOST_WORLDS
from bot.ui.store_actions import exports

FULL = limits.UPLOAD_BYTES - 100


class Upload(NamedTuple):
    read: Callable[[bytes], object]
    make: Callable[[], bytes]
    action: Callable[..., Any] | None = None  # where it is the action that finds the fault


def filled(start: bytes, piece: bytes, end: bytes = b"") -> bytes:
    return start + piece * (FULL // len(piece)) + end


def workbook(rows: str) -> bytes:
    related = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationships><Relationship Id="r" Type="{related}/{{}}" Target="{{}}"/></Relationships>'
    book = f'<workbook xmlns:r="{related}"><sheets><sheet name="A" r:id="r"/></sheets></workbook>'
    out = BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as package:
        package.writestr("_rels/.rels", link.format("officeDocument", "xl/workbook.xml"))
        package.writestr("xl/workbook.xml", book)
        package.writestr("xl/_rels/workbook.xml.rels", link.format("worksheet", "worksheets/a.xml"))
        package.writestr("xl/worksheets/a.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")
    return out.getvalue()


def row(*cells: str) -> str:
    return "<row>" + "".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in cells) + "</row>"


def sector() -> bytes:
    rows = (f"{n % 3240 + 101:04}\tWorld {n}\tB667{n % 1000:03}-9\tNS\n" for n in range(MOST_WORLDS - 1))
    return ("Hex\tName\tUWP\tBases\n" + "".join(rows)).encode()


def many(item: bytes, count: int) -> bytes:
    return b",".join([item] * count)


def _export(line: bytes, filling: Callable[[], bytes]) -> Upload:
    header = b'{"type":"sellsword campaign","format":1,"ruleset":"middenhjem"}\n'
    return Upload(export.read_any, lambda: gzip.compress(header + line % filling()), exports.restore)


def _unknown_keys() -> bytes:
    unknown = b"".join(b"unknown_key_%d_%d = 1\n" % (n, n * 7919) for n in range(900))
    return b"".join(b"[%s]\n%s" % (name, unknown) for name in (b"troops", b"jobs", b"battle", b"travel"))


def _wrong_values() -> bytes:
    return b"[troops.types]\n" + b"".join(b"T%d = {classes=[%s]}\n" % (n, many(b"1", 1000)) for n in range(120))


_ENTRY = (
    b'{"type":"entry","id":1,"action":"roll","actor":1,"at":"2026-01-01T00:00:00Z","button":null,"undone_by":null,'
    b'"report":{"title":"A","entry":1,"parts":[%s]}}\n'
)
_LINES = _ENTRY % b'{"lines":[%s]}'
_RECORD = b'{"type":"record","kind":"merc","body":{%s}}\n'
_WIDE = ["Scout", *map(str, range(19))]
_roster, _character = partial(Upload, roster.read), partial(Upload, character_files.read)

UPLOADS = {
    "Export: two million numbers as an entry's parts": _export(_ENTRY, lambda: many(b"1", 2_000_000)),
    "Export: five million empty objects": _export(_RECORD % b'"x":[%s]', lambda: many(b"{}", 5_000_000)),
    "Export: a million unknown fields": _export(_RECORD, lambda: b",".join(b'"%d":1' % n for n in range(1_000_000))),
    "Export: a million empty rolls": _export(_LINES, lambda: many(b'{"dice":[]}', 1_000_000)),
    "Export: five million empty lines": _export(_LINES, lambda: many(b'""', 5_000_000)),
    "House rules: 3,600 unknown keys": Upload(house_rules.read, _unknown_keys, adoption.apply),
    "House rules: 120,000 wrong values": Upload(house_rules.read, _wrong_values, adoption.apply),
    "Roster, good: 10,000 × 20 as CSV": _roster(lambda: b"Role\n" + f"{','.join(_WIDE)}\n".encode() * 10_000),
    "Roster, good: the same as .xlsx": _roster(lambda: workbook(row("Role") + row(*_WIDE) * 10_000)),
    "Roster, good: 10,000 × 200 as CSV": _roster(lambda: b"Role\n" + (b"abc," * 199 + b"\n") * 10_000),
    "Roster: one line of commas": _roster(lambda: filled(b"Role\n", b",")),
    "Roster: empty lines": _roster(lambda: filled(b"Role\n", b"\n")),
    "Roster: lines of blank cells": _roster(lambda: filled(b"Role\n", b'" " ,' * 199 + b"\n")),
    "Roster: repeated headings": _roster(lambda: filled(b"", b"Role" + b",a" * 199 + b"\n")),
    "Roster: too many wide rows": _roster(lambda: filled(b"Role\n", b"ab," * 199 + b"\n")),
    "Workbook: 200 MB unpacked": _roster(lambda: workbook(" " * 200_000_000)),
    "Workbook: 3 million cells": _roster(lambda: workbook(f"<row>{'<c><v>1</v></c>' * 1000}</row>" * 3000)),
    "Workbook: a cell far away": _roster(lambda: workbook(row("Role") + '<row><c r="Z900000"><v>1</v></c></row>')),
    "Sector, good: 5,000 worlds": Upload(read_sector, sector),
    "Sector: comments": Upload(read_sector, lambda: filled(b"Name\tUWP\n", b"#\n")),
    "GCS: [[]],…": _character(lambda: filled(b"[", b"[[]],", b"0]")),
    "GCS: as many as are parsed": _character(lambda: b"[" + b"[]," * 39_000 + b'"ab",' * 200_000 + b"0]"),
    "GCS: one long text": _character(lambda: filled(b'{"a":"', b"\\u00e5", b'"}')),
    "GCA: empty elements": _character(lambda: filled(b"<gca5>", b"<a/>")),
    "GCA: one endless tag": _character(lambda: filled(b"<gca5><a ", b'b="" ')),
}

"""The cells of an Excel or OpenDocument workbook.

Calamine lays each sheet out whole, so a few hundred bytes can ask it for gigabytes, and it aborts where memory
runs out. It therefore works in a process of its own: `workbook_process`.
"""

import io
import json
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from bot.rules.report import Refusal

MOST_UNPACKED = 48 * 2**20
MOST_PARTS = 2_000
BYTES_A_SECOND = 2**21  # the slowest that a good workbook is read, in the processor's time
TIMEOUT = 30  # seconds on the clock, for systems that do not limit the processor's time

_PROCESS = Path(__file__).with_name("workbook_process.py")
_PIECE = 2**18  # bytes that are unpacked at a time
_ENTITY = b"<!ENTITY"
_ERROR_CELLS = (b' t="e"', b'value-type="error"')  # which calamine gives as empty ones
_INSTEAD = "Copy the table into a new workbook, or save it as CSV."
_DAMAGED = f"That workbook is damaged or cut short, or has cells far outside its table. {_INSTEAD}"
_TOO_LARGE = f"That workbook is too large to read, or has cells far outside its table. {_INSTEAD}"


class Sheet(NamedTuple):
    name: str
    lines: list[bytes]  # a row each

    def rows(self) -> Iterator[list[str]]:
        return map(json.loads, self.lines)


class Workbook(NamedTuple):
    sheets: list[Sheet]  # those that are not hidden
    has_errors: bool  # such as #REF!


class Package(NamedTuple):
    size: int  # unpacked
    has_errors: bool = False


def read(content: bytes) -> Workbook:
    size, has_errors = _inspect(content) if content.startswith(b"PK") else Package(len(content))
    process = [sys.executable, "-P", str(_PROCESS), str(1 + size // BYTES_A_SECOND)]
    try:
        done = subprocess.run(process, input=content, capture_output=True, timeout=TIMEOUT, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal(_TOO_LARGE) from None
    if done.stdout.endswith(b"damaged\n"):
        raise Refusal(_DAMAGED)
    if not done.stdout.startswith(b"ready\n"):
        raise RuntimeError(f"the workbook reader did not start: {done.stderr[-2000:]!r}")
    if done.returncode:
        raise Refusal(_TOO_LARGE)
    sheets: list[Sheet] = []
    for line in io.BytesIO(done.stdout.removeprefix(b"ready\n")):
        if line.startswith(b'"'):
            sheets.append(Sheet(json.loads(line), []))
        else:
            sheets[-1].lines.append(line)
    return Workbook(sheets, has_errors)


def _inspect(content: bytes) -> Package:
    """Refuses a zip file that no spreadsheet would have written."""
    if content.count(b"PK\x01\x02") > MOST_PARTS:
        raise Refusal(_TOO_LARGE)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            parts = package.infolist()
            if (size := sum(part.file_size for part in parts)) > MOST_UNPACKED:
                raise Refusal(f"That workbook unpacks to more than {MOST_UNPACKED >> 20} MiB. {_INSTEAD}")
            if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
                raise Refusal(_DAMAGED)
            marks = {mark for part in parts for mark in _marks(package.open(part))}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Refusal(_DAMAGED) from None
    if _ENTITY in marks:
        raise Refusal(f"That workbook declares XML entities, which no spreadsheet does. {_INSTEAD}")
    return Package(size, has_errors=bool(marks))


def _marks(part: IO[bytes]) -> Iterator[bytes]:
    with part:
        tail = b""
        while piece := part.read(_PIECE):
            yield from (mark for mark in (_ENTITY, *_ERROR_CELLS) if mark in tail + piece)
            tail = piece[-32:]

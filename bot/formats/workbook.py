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
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from bot.rules.fields import NO_RESULT
from bot.rules.report import Refusal

MOST_UNPACKED = 48 * 2**20
MOST_PARTS = 2_000
BYTES_A_SECOND = 2**20  # the slowest that a good workbook is read, in the processor's time
TIMEOUT = 30  # seconds on the clock, for systems that do not limit the processor's time

_ROOT = Path(__file__).parents[2]  # the folder from which `bot` is imported
_PIECE = 2**18  # bytes that are unpacked at a time
_ENTITY = b"<!ENTITY"
_ENCRYPTED = b":encryption-data"  # in the manifest of an OpenDocument file
_INSTEAD = "Copy the table into a new workbook, or save it as CSV."
_DAMAGED = f"That workbook is damaged or cut short, or has cells far outside its table. {_INSTEAD}"
_LOCKED = "That workbook has a password. Save a copy without one."
_TOO_LARGE = f"That workbook is too large to read, or has cells far outside its table. {_INSTEAD}"


class Unreadable(Refusal):
    """The file is not a workbook that can be opened."""


class Sheet(NamedTuple):
    """One sheet's cells as text. Its rows and columns count from 0."""

    name: str
    merged: list[list[list[int]]]  # the row and column of each merged area's first and last cell
    hidden_rows: list[int]
    hidden_columns: list[int]
    lines: list[bytes]  # a row each, as JSON

    def rows(self) -> Iterator[list[str]]:
        return map(json.loads, self.lines)

    def unmerged(self, headings_row: int) -> Iterator[list[str]]:
        """The rows, with a merged cell's value in each cell of the table that it covers.

        A row with no other value is left as it is: it is a banner, or the lower half of a tall row.
        """
        starting = defaultdict(list)
        for (top, left), (bottom, right) in self.merged:
            if top > headings_row:
                starting[top].append((bottom, left, right))
        headed: list[int] = []
        covering: dict[int, tuple[int, str]] = {}  # by column: the last row that is covered, and the value
        for number, cells in enumerate(self.rows()):
            if number == headings_row:
                headed = [column for column, heading in enumerate(cells) if heading]
            for bottom, left, right in starting.get(number, ()):
                value = cells[left] if left < len(cells) else ""
                covering |= {column: (bottom, value) for column in headed if left <= column <= right}
            covering = {column: cover for column, cover in covering.items() if cover[0] >= number}
            if covering and any(cell for column, cell in enumerate(cells) if column not in covering):
                for column, (_, value) in covering.items():
                    cells[column] = value
            yield cells


def read(content: bytes) -> list[Sheet]:
    """Read the sheets that are not hidden."""
    size = _unpacked_size(content) if content.startswith(b"PK") else len(content)
    process = [sys.executable, "-m", "bot.formats.workbook_process", str(1 + size // BYTES_A_SECOND), NO_RESULT]
    try:
        done = subprocess.run(process, input=content, capture_output=True, cwd=_ROOT, timeout=TIMEOUT, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal(_TOO_LARGE) from None
    if done.stdout.endswith(b"password\n"):
        raise Refusal(_LOCKED)
    if done.stdout.endswith(b"damaged\n"):
        raise Unreadable(_DAMAGED)
    if not done.stdout.startswith(b"ready\n"):
        raise RuntimeError(f"the workbook reader did not start: {done.stderr[-2000:]!r}")
    if done.returncode:
        raise Refusal(_TOO_LARGE)
    sheets: list[Sheet] = []
    for line in io.BytesIO(done.stdout.removeprefix(b"ready\n")):
        if line.startswith(b"{"):
            sheets.append(Sheet(**json.loads(line), lines=[]))
        else:
            sheets[-1].lines.append(line)
    return sheets


def _unpacked_size(content: bytes) -> int:
    """Measure a zipped workbook. Refuses one that is too large, has a password or declares XML entities."""
    if content.count(b"PK\x01\x02") > MOST_PARTS:
        raise Refusal(_TOO_LARGE)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            parts = package.infolist()
            if (size := sum(part.file_size for part in parts)) > MOST_UNPACKED:
                raise Refusal(f"That workbook unpacks to more than {MOST_UNPACKED >> 20} MiB. {_INSTEAD}")
            if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
                raise Unreadable(_DAMAGED)
            if any(part.flag_bits & 1 for part in parts):  # the zip format's own encryption
                raise Refusal(_LOCKED)
            marks = {mark for part in parts for mark in _marks(package.open(part))}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Unreadable(_DAMAGED) from None
    if _ENTITY in marks:
        raise Refusal(f"That workbook declares XML entities, which no spreadsheet does. {_INSTEAD}")
    if _ENCRYPTED in marks:
        raise Refusal(_LOCKED)
    return size


def _marks(part: IO[bytes]) -> Iterator[bytes]:
    with part:
        tail = b""
        while piece := part.read(_PIECE):
            yield from (mark for mark in (_ENTITY, _ENCRYPTED) if mark in tail + piece)
            tail = piece[-32:]

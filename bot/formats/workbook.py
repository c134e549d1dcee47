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
from typing import NamedTuple

from bot.rules.report import Refusal

MOST_UNPACKED = 48 * 2**20
MOST_PARTS = 2_000
PATIENCE = 20  # seconds on the clock; the process itself stops at far less of the processor's time

_PROCESS = Path(__file__).with_name("workbook_process.py")
_PROLOGUE = 2**12  # bytes of a part, in which its XML would declare entities
_INSTEAD = "Copy the table into a new workbook, or save it as CSV."
_DAMAGED = f"That workbook is damaged or cut short, or has cells far outside its table. {_INSTEAD}"
_TOO_LARGE = f"That workbook is too large to read, or has cells far outside its table. {_INSTEAD}"


class Sheet(NamedTuple):
    name: str
    lines: list[bytes]  # a row each

    def rows(self) -> Iterator[list[str]]:
        return map(json.loads, self.lines)


def read(content: bytes) -> list[Sheet]:
    """The sheets that are not hidden."""
    if content.startswith(b"PK"):
        _check_package(content)
    try:
        done = subprocess.run(
            [sys.executable, "-P", _PROCESS], input=content, capture_output=True, timeout=PATIENCE, check=False
        )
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
    return sheets


def _check_package(content: bytes) -> None:
    if content.count(b"PK\x01\x02") > MOST_PARTS:
        raise Refusal(_TOO_LARGE)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            parts = package.infolist()
            if sum(part.file_size for part in parts) > MOST_UNPACKED:
                raise Refusal(f"That workbook unpacks to more than {MOST_UNPACKED >> 20} MiB. {_INSTEAD}")
            for part in parts:
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Refusal(_DAMAGED)
                with package.open(part) as unpacked:
                    if b"<!ENTITY" in unpacked.read(_PROLOGUE):
                        raise Refusal(f"That workbook declares XML entities, which no spreadsheet does. {_INSTEAD}")
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Refusal(_DAMAGED) from None

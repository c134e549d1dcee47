"""Run as a script by `workbook`: a workbook comes in, and each sheet's name and rows go out as lines of JSON.

Its argument is the seconds of work that it may take. It imports nothing of Sellsword, so that it starts at once.
"""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MOST_MEMORY = 140 * 2**20
MOST_CELLS = 2_000_000  # of a sheet, the empty ones among them included
MOST_TEXT = 2**23
MOST_ROW = 2**18
MOST_SHEETS = 100


def _limit_self(seconds: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    for limit, most in (resource.RLIMIT_CORE, 0), (resource.RLIMIT_CPU, seconds), (resource.RLIMIT_DATA, MOST_MEMORY):
        with suppress(ValueError, OSError):  # macOS takes no limit on memory
            resource.setrlimit(limit, (most, most))


def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _lines(content: bytes) -> Iterator[str]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    shown = (
        s for s in book.sheets_metadata if (s.typ, s.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    )
    for count, listed in enumerate(shown):
        sheet = book.get_sheet_by_name(listed.name)
        last_row, last_column = sheet.end or (0, 0)
        if count >= MOST_SHEETS or (last_row + 1) * (last_column + 1) > MOST_CELLS:
            raise MemoryError
        yield json.dumps(listed.name)
        for row in sheet.to_python(skip_empty_area=False):
            yield json.dumps(list(map(_text, row)) if row.count("") < len(row) else [])


def main() -> int:
    out, content = sys.stdout.buffer, sys.stdin.buffer.read()
    out.write(b"ready\n")
    out.flush()
    _limit_self(int(sys.argv[1]))
    room = MOST_TEXT
    try:
        for line in _lines(content):
            room -= len(line) + 1
            if room < 0 or len(line) > MOST_ROW:
                return 1
            out.write(f"{line}\n".encode())
    except CalamineError:
        out.write(b"damaged\n")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

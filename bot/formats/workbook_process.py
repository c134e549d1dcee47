"""The process that reads a workbook for `workbook`. It takes the file's bytes, and writes lines of JSON.

Each sheet is an object that describes it, and then a list for each row. The arguments are the seconds of work that
it may take, and the text to give a formula with no result. It imports little, so that it starts at once.
"""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from python_calamine import CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from bot.formats import workbook_layout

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
    if isinstance(cell, CellError):
        return cell.value
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _lines(content: bytes, no_result: str) -> Iterator[str]:
    layout_of = workbook_layout.reader(content)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    is_excel = b"META-INF/manifest.xml" not in content
    shown = (
        s for s in book.sheets_metadata if (s.typ, s.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    )
    for count, listed in enumerate(shown):
        sheet, layout = book.get_sheet_by_name(listed.name, load_merged_cells=is_excel), layout_of(listed.name)
        faults = dict.fromkeys(layout.unsaved, no_result) | dict.fromkeys(layout.errors, "#ERROR!")
        height, width = (max(edge) + 1 for edge in zip(sheet.end or (0, 0), *faults, strict=True))
        if count >= MOST_SHEETS or height * width > MOST_CELLS:
            raise MemoryError
        yield json.dumps(
            {
                "name": listed.name,
                "merged": sheet.merged_cell_ranges if is_excel else layout.merged,
                "hidden_rows": _up_to(height, layout.hidden_rows),
                "hidden_columns": _up_to(width, layout.hidden_columns),
            }
        )
        rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        rows.extend([] for _ in range(height - len(rows)))
        for (row, column), fault in faults.items():
            rows[row] += [""] * (width - len(rows[row]))
            rows[row][column] = fault
        for row, column in layout.percentages:
            with suppress(IndexError):  # an empty cell past the table
                if type(share := rows[row][column]) is float or type(share) is int:
                    rows[row][column] = f"{share * 100:.13g}%"
        for cells in rows:
            yield json.dumps(list(map(_text, cells)) if cells.count("") < len(cells) else [])


def _up_to(end: int, spans: list[range]) -> list[int]:
    return [number for span in spans for number in range(span.start, min(span.stop, end))]


def main() -> int:
    out, content = sys.stdout.buffer, sys.stdin.buffer.read()
    out.write(b"ready\n")
    out.flush()
    _limit_self(int(sys.argv[1]))
    room = MOST_TEXT
    try:
        for line in _lines(content, sys.argv[2]):
            room -= len(line) + 1
            if room < 0 or len(line) > MOST_ROW:
                return 1
            out.write(f"{line}\n".encode())
    except PasswordError:
        out.write(b"password\n")
        return 1
    except MemoryError:
        return 1
    except Exception:  # three parsers read the file, and each has its own ways of rejecting it
        out.write(b"damaged\n")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

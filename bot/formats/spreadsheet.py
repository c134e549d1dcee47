"""CSV as spreadsheets and people save it, and as spreadsheets open it."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator

from bot.rules.report import Refusal
from bot.rules.text import clean, fold, quoted

Cell = str | int
Row = tuple[int, tuple[str, ...]]
"""The number that a spreadsheet shows beside a row, and its cells."""

MOST_COLUMNS = 200

_SEPARATORS = ",;\t|"
_TOP = 2**16  # characters, in which the headings must lie
_SAVE_AS = "In the spreadsheet, choose Save As or Download, and the type CSV UTF-8."
_RULED = re.compile("[-–—=_:+ ]+")
# An apostrophe keeps a spreadsheet from running text as a formula. Text that has its own gets one more.
_FORMULA = re.compile(r"'*\s*[-=+@\uff0d\uff1d\uff0b\uff20]")


def line(cells: Iterable[Cell]) -> bytes:
    """One row. All text is quoted, so that no spreadsheet splits it at a semicolon."""
    out = io.StringIO()
    safe = (f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in cells)
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerow(safe)
    return out.getvalue().encode()


def write(headings: Iterable[str], lines: Iterable[bytes]) -> bytes:
    """Excel takes a file for UTF-8 only if it has the byte-order mark."""
    return b"".join((codecs.BOM_UTF8, line(headings), *lines))


def read(content: bytes, key: str) -> Iterator[Row]:
    """The row of headings, which is the first with the heading `key`, and then each row that is not empty."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(f"That file is not text in UTF-8: it is a workbook, or in another encoding. {_SAVE_AS}") from None
    if "\0" in text:
        raise Refusal(f"That file is not text in UTF-8: it holds zero bytes. {_SAVE_AS}")
    separator, start = _layout(text, key)
    headings = None
    for number, cells in _rows(text, separator, start):
        words = [word for cell in cells if cell and (word := fold(cell))]
        # A long list may repeat its headings, and a typed one may rule a line under them.
        if words != headings and not _RULED.fullmatch("".join(cells)):
            yield number, cells
        headings = headings or words


def _layout(text: str, key: str) -> tuple[str, int]:
    """The separator and the row's number that give the most headings with `key` among them."""
    found = []
    for separator in _SEPARATORS:
        for number, cells in enumerate(_reader(text[:_TOP], separator, strict=False), 1):
            if any(fold(clean(cell)) == fold(key) for cell in cells):
                found.append((len(cells), separator, number))
                break
    if not found:
        first = next(filter(None, map(clean, text[:_TOP].splitlines())), None)
        raise Refusal(
            f"No column is headed {key}. "
            + (f"The file begins {quoted(first)}. " if first else "The file is empty. ")
            + "It needs a row of headings, with commas, semicolons or tabs between them."
        )
    _, separator, number = max(found, key=lambda layout: layout[0])
    return separator, number


def _reader(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(text: str, separator: str, start: int) -> Iterator[Row]:
    # Strict, or else a stray quotation mark swallows rows unnoticed; but a space after a closing one is harmless.
    text = re.sub(rf'(?<!")("(?:"")*+) ++(?=[{separator}\r\n]|\Z)', r"\1", text)
    number = 0
    try:
        for number, cells in enumerate(_reader(text, separator, strict=True), 1):
            if number < start or not clean("".join(cells)):
                continue
            if clean("".join(cells[MOST_COLUMNS:])):
                raise Refusal(f"Row {number:,} has more than {MOST_COLUMNS} columns.")
            yield number, tuple(_text(cell) for cell in cells[:MOST_COLUMNS])
    except csv.Error:
        raise Refusal(
            f"Row {number + 1:,} has a quotation mark that does not close at the end of its cell, or a cell that is "
            "far too long. Mend it, or save the file from a spreadsheet."
        ) from None


def _text(cell: str) -> str:
    text = clean(cell)
    return text.removeprefix("'") if _FORMULA.match(text) else text

"""Tables as spreadsheets and people save them, and CSV as spreadsheets open it."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, pairwise
from operator import itemgetter
from typing import NamedTuple

from charset_normalizer import from_bytes

from bot.formats import file_kinds, workbook
from bot.rules.fields import cell_fault, column_letters
from bot.rules.report import Refusal
from bot.rules.text import abridged, clean, fold, listed, quoted

Cell = str | int
Row = tuple[int, tuple[str, ...]]
"""The number that a spreadsheet shows beside a row, and its cells."""

MOST_COLUMNS = 200
MOST_LINES = 2**20 + 1  # a spreadsheet may save all of its empty rows
MOST_ROWS = 25_000  # that are not empty

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the first that can read a file is right
_SEPARATORS = ",;\t|"
_TOP = 2**16  # characters, in which the headings must lie
_TOP_ROWS = 200  # the same for a workbook's sheet
_LONGEST_ROW = 2**17  # characters
_MOST_NAMED = 20  # words, rows or cells in one remark
_NOT_ASCII = re.compile(r"(?<![A-Za-z])[A-Za-z]*+[^\x00-\x7f](?:[A-Za-z]|[^\x00-\x7f]){0,80}")  # a whole word
_WANTED = "Attach a table: a workbook (.xlsx, .xls or .ods), or text such as CSV."
_RULED = re.compile("[-–—=_:+`~ ]+")
_RULER = re.compile(r" *[-=]+(?: +[-=]+)+\s*")
# An apostrophe keeps a spreadsheet from running text as a formula. Text that has its own gets one more.
_FORMULA = re.compile(r"'*\s*[-=+@\uff0d\uff1d\uff0b\uff20]")


def line(cells: Iterable[Cell]) -> bytes:
    """Write one row of CSV. All text is quoted, so that no spreadsheet splits it at a semicolon."""
    out = io.StringIO()
    safe = (f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in cells)
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerow(safe)
    return out.getvalue().encode()


def write(headings: Iterable[str], lines: Iterable[bytes]) -> bytes:
    """Join rows into a CSV file. It has a byte-order mark, without which Excel does not read it as UTF-8."""
    return b"".join((codecs.BOM_UTF8, line(headings), *lines))


class Table(NamedTuple):
    rows: Iterator[Row]  # the headings, and then each row that is not empty
    remarks: Sequence[str] = ()  # what the user should check before the import
    top: str = ""  # how a text file begins


class NoHeadings(Refusal):
    """A text file has no row of headings. A reader that knows a format without one can use `text` and `remarks`."""

    def __init__(self, key: str, text: str, remarks: Sequence[str]) -> None:
        first = next(filter(None, map(clean, text[:_TOP].splitlines())), None)
        super().__init__(
            f"No column is headed {key}. "
            + (f"The file begins {quoted(first)}. " if first else "The file is empty. ")
            + "It needs a row of headings, with commas, semicolons or tabs between them, or a line of dashes below."
        )
        self.text, self.remarks = text, remarks


def read_table(content: bytes, keys: Sequence[str], *, comments: bool = False) -> Table:
    """Read the table in a workbook or a text file.

    Its headings are the first row that has one of the `keys`, which are tried in order. With `comments`, lines that
    begin with # are skipped.
    """
    kind = file_kinds.kind_of(content)
    if kind is file_kinds.WORKBOOK:
        return _from_workbook(workbook.read(content), keys)
    if kind is file_kinds.ZIP:
        with suppress(workbook.Unreadable):
            return _from_workbook(workbook.read(content), keys)
    if kind:
        raise Refusal(file_kinds.mistaken(kind, _WANTED))
    text, remarks = _decoded(content)
    top = text[:_TOP]
    for key in keys:
        if layout := _separated(top, key, comments) or _lined_up(top, key, comments):
            start, split = layout
            return Table(_tidy(split(_lines(text, comments)), start), remarks, top)
    raise NoHeadings(keys[0], text, remarks)


def _decoded(content: bytes) -> tuple[str, list[str]]:
    """A file's text, and a remark if it is not Unicode and so may have been misread."""
    # The library's own best guess takes much sound UTF-8 for Windows-1252, so it only says which are possible.
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    reading = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if reading is None or "\0" in str(reading):
        raise Refusal(f"That file is not text in UTF-8, UTF-16 or Windows-1252. Save it as “CSV UTF-8”. {_WANTED}")
    text = str(reading)
    if reading.encoding != "cp1252" or text.isascii():
        return text, []
    doubtful = dict.fromkeys(word[0] for word in islice(_NOT_ASCII.finditer(text), MOST_ROWS))
    return text, [
        "The file is not Unicode, so I read it as Windows-1252. "
        f"That gives {abridged([quoted(word) for word in doubtful], _MOST_NAMED)}. "
        "If any letter is wrong, save the file as “CSV UTF-8” and attach it again."
    ]


def _heads(cells: Iterable[str], key: str) -> bool:
    return fold(key) in (fold(clean(cell)) for cell in islice(cells, MOST_COLUMNS) if cell)


def _from_workbook(sheets: Sequence[workbook.Sheet], keys: Sequence[str]) -> Table:
    found: dict[str, tuple[workbook.Sheet, int]] = {}
    tops = [(sheet, list(islice(sheet.rows(), _TOP_ROWS))) for sheet in sheets]
    for key in keys:
        for sheet, top in tops:
            if start := next((number for number, cells in enumerate(top, 1) if _heads(cells, key)), None):
                found.setdefault(sheet.name, (sheet, start))
    if not found:
        raise Refusal(
            f"No column is headed {keys[0]}, on any visible sheet of that workbook. Give the table a row of headings."
        )
    (sheet, start), *others = found.values()
    unread = listed(quoted(other.name) for other, _ in others)
    remarks = [f"Only the sheet {quoted(sheet.name)} is read, and not {unread}."] if others else []
    rows = list(_tidy(sheet.unmerged(start - 1), start))
    return Table(iter(rows), [*remarks, *_unseen(sheet, rows)])


def _unseen(sheet: workbook.Sheet, rows: Sequence[Row]) -> Iterator[str]:
    """Remarks on what is read although the sheet does not show it: hidden cells, and those under a merged one."""
    if not rows:
        return
    (start, headings), *body = rows
    numbers = {number for number, _ in body}
    hidden = {
        "row": [f"{row + 1:,}" for row in sheet.hidden_rows if row + 1 in numbers],
        "column": [column_letters(at) for at in sheet.hidden_columns if any(headings[at : at + 1])],
    }
    for what, names in hidden.items():
        if names:
            which = f"{what}{'s' * (len(names) > 1)} {abridged(names, _MOST_NAMED)}"
            yield f"Hidden in the workbook, but read with the rest: {which}. Delete what you do not want imported."
    if merged := [
        f"{column_letters(left)}{top + 1}:{column_letters(right)}{bottom + 1}"
        for (top, left), (bottom, right) in sheet.merged
        if top >= start and bottom > top and top + 2 in numbers
    ]:
        yield f"A merged cell counts for each row that it covers: {abridged(merged, _MOST_NAMED)}."


def is_comment(text: str) -> bool:
    """Whether a line or a cell begins with a # that is not the start of an error such as #REF!."""
    return text.lstrip().startswith("#") and not cell_fault(re.split("[,;\t|]", text, maxsplit=1)[0].strip())


def _lines(text: str, comments: bool) -> Iterator[str]:
    for number, line in enumerate(io.StringIO(text, newline=""), 1):
        if number > MOST_LINES:
            raise Refusal(f"That file has more than {MOST_LINES:,} lines.")
        if len(line) > _LONGEST_ROW:
            raise Refusal(f"Line {number:,} is far too long for a row of a table.")
        yield "\n" if comments and is_comment(line) else line


Layout = tuple[int, Callable[[Iterator[str]], Iterator[list[str]]]]
"""The number of the headings' row, and what splits lines into rows."""


def _separated(top: str, key: str, comments: bool) -> Layout | None:
    """Find the separator that gives the most headings with `key` among them."""
    found = []
    for separator in _SEPARATORS:
        for number, cells in enumerate(
            csv.reader(_lines(top, comments), delimiter=separator, skipinitialspace=True), 1
        ):
            if _heads(cells, key):
                found.append((len(cells), separator, number))
                break
    if not found:
        return None
    _, separator, number = max(found, key=lambda layout: layout[0])
    return number, partial(_split_at, separator)


def _split_at(separator: str, lines: Iterator[str]) -> Iterator[list[str]]:
    # Strict, or else a stray quotation mark swallows rows unnoticed; but a space after a closing one is harmless.
    closed = re.compile(rf'(?<!")("(?:"")*+) ++(?=[{separator}\r\n]|\Z)')
    number = length = 0

    def fed() -> Iterator[str]:
        nonlocal length
        for line in lines:
            length += len(line)
            if length > _LONGEST_ROW:
                raise csv.Error
            yield closed.sub(itemgetter(1), line) if '" ' in line else line

    try:
        for cells in csv.reader(fed(), delimiter=separator, skipinitialspace=True, strict=True):
            number, length = number + 1, 0
            yield cells
    except csv.Error:
        raise Refusal(
            f"Row {number + 1:,} has a quotation mark that does not close at the end of its cell, or a cell that is "
            "far too long. Mend it, or save the file from a spreadsheet."
        ) from None


def _lined_up(top: str, key: str, comments: bool) -> Layout | None:
    """Find columns of fixed widths, marked out by a line of dashes under the headings."""
    for number, (headings, ruler) in enumerate(pairwise(_lines(top, comments)), 1):
        if _RULER.fullmatch(ruler):
            starts = [dashes.start() for dashes in islice(re.finditer("[-=]+", ruler), MOST_COLUMNS)]
            columns = [slice(*edges) for edges in pairwise([0, *starts[1:], None])]
            if _heads((headings[column] for column in columns), key):
                return number, partial(_split_into, columns)
    return None


def _split_into(columns: Sequence[slice], lines: Iterator[str]) -> Iterator[list[str]]:
    return ([line[column] for column in columns] if line.strip() else [] for line in lines)


def _tidy(rows: Iterable[list[str]], start: int) -> Iterator[Row]:
    """Number the rows and trim their cells. Rows above `start`, and those that hold no data, are dropped."""
    headings = ""
    count = 0
    for number, raw in enumerate(rows, 1):
        if number < start or not (whole := "".join(raw).strip()):
            continue
        if (count := count + 1) > MOST_ROWS:
            raise Refusal(f"That file has more than {MOST_ROWS:,} rows.")
        if clean("".join(raw[MOST_COLUMNS:])):
            raise Refusal(f"Row {number:,} has more than {MOST_COLUMNS} columns.")
        is_plain = whole.isprintable() and "  " not in whole and "'" not in whole  # as most are, and far quicker
        cells = tuple(map(str.strip if is_plain else _text, raw[:MOST_COLUMNS]))
        words = fold("\t".join(filter(None, cells)))
        # A long list may repeat its headings, and a typed one may rule a line under them or end in a code fence.
        if any(cells) and words != headings and not _RULED.fullmatch("".join(cells)):
            yield number, cells
        headings = headings or words


def _text(cell: str) -> str:
    text = clean(cell)
    return text.removeprefix("'") if _FORMULA.match(text) else text

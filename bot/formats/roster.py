"""A company's roster as a table: a column for each field, and a row for each merc."""

from collections.abc import Iterable, Sequence
from itertools import islice

from bot.actions.roster_import import ROLE, ROLE_HEADINGS, RosterFile
from bot.formats import spreadsheet
from bot.rules import limits
from bot.rules.fields import NONE, Field, written
from bot.rules.records import Merc
from bot.rules.report import Refusal


def read(content: bytes) -> RosterFile:
    table = spreadsheet.read_table(content, [ROLE.name, *ROLE_HEADINGS])
    (_, headings), *rows = islice(table.rows, limits.MERCS + 2)
    if not rows:
        raise Refusal("That file has its headings, but no rows below them.")
    if len(rows) > limits.MERCS:
        raise Refusal(f"That file has more than {limits.MERCS:,} rows, which is all that a campaign holds.")
    return RosterFile(headings=headings, rows=dict(rows), remarks=tuple(table.remarks))


def write(columns: Sequence[Field], mercs: Iterable[Merc]) -> bytes:
    lines = (spreadsheet.line(_cell(merc, column) for column in columns) for merc in mercs)
    return spreadsheet.write((column.name for column in columns), lines)


def _cell(merc: Merc, column: Field) -> spreadsheet.Cell:
    value = getattr(merc, column.key)
    if type(value) is int:
        return value
    # An empty cell would come back as the usual value.
    return written(value) or (NONE if NONE in column.options else "")

"""The rows that a campaign's records name and its tables lack, found by the marks on the records' fields."""

from collections.abc import Container, Iterator
from functools import cache, reduce

from bot.rules.game import Game
from bot.rules.marks import RowOf, rows_named
from bot.rules.records import Record
from bot.rules.tables import CHAPTERS
from bot.rules.text import bold


def rows_of(game: Game, table: str) -> Container[str]:
    """The names in a table of this campaign, such as "troops.types"."""
    file, *attributes = table.split(".")
    rows: object = reduce(getattr, attributes, game.rules(CHAPTERS[game.ruleset.key][file]))
    assert isinstance(rows, Container)
    return rows


def rows_lacking(game: Game, before: Game | None = None) -> Iterator[str]:
    """Say which rows are in use but are not in the tables.

    With the campaign as it was `before` a change of rules, these are the rows that the change took away.
    Without it, they are the rows that play cannot do without.
    """

    @cache
    def is_lost(mark: RowOf, name: str) -> bool:
        if name in rows_of(game, mark.table):
            return False
        return name in rows_of(before, mark.table) if before else not mark.optional

    told = set()
    for records in game.finish().records.values():
        for record in records.values():
            for mark, name in rows_named(record) if record.in_play else ():
                if is_lost(mark, name) and (row := (mark.table, name)) not in told:
                    told.add(row)
                    yield f"{name} is in use, by {_called(record)}, so {bold(mark.table.split('.')[0])} must keep it."


def _called(record: Record) -> str:
    kind, name = record.kind.replace("_", " "), getattr(record, "name", None)
    if name:
        return f"the {kind} {bold(name)}"
    return f"{kind} #{record.id}" if record.id else f"the {kind}"

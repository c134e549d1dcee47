"""Several writes in one trip to the connection's thread. The trips cost an action more than its SQL does."""

import sqlite3
from collections.abc import Iterable, Sequence

from bot.store.schema import Database

Write = tuple[str, Sequence[Sequence[object]]]
"""A statement, and the rows to run it with."""

BEGIN: Write = "BEGIN IMMEDIATE", [()]
COMMIT: Write = "COMMIT", [()]


async def each(db: Database, statement: str, rows: Sequence[Sequence[object]]) -> None:
    await run(db, [(statement, rows)])


async def run(db: Database, writes: Iterable[Write]) -> None:
    """Execute writes in the connection's thread. A generator of writes runs there too, off the loop."""

    def in_thread(connection: sqlite3.Connection) -> None:
        for statement, rows in writes:
            for row in rows:  # not executemany, whose cursor keeps the file open for as long as anything holds it
                connection.execute(statement, row)

    await db._execute(in_thread, db._conn)  # type: ignore[no-untyped-call]  # aiosqlite has no public form of it

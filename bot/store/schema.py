"""Opening a guild's file, and bringing it up to this version's format."""

import sqlite3
from functools import cache
from importlib.resources import files
from pathlib import Path

import aiosqlite

from bot.rules.report import Refusal
from bot.store.copies import write_copy
from bot.store.threads import in_thread
from bot.store.upgrade import upgrade_campaigns

Database = aiosqlite.Connection

BUSY_SECONDS = 1.5

_PRAGMAS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;  -- on macOS, a plain sync leaves the data in the drive's cache
PRAGMA secure_delete = ON;  -- what is erased must not linger in free pages
PRAGMA foreign_keys = ON;
"""


class FileTrouble(Refusal):
    """The guild's file cannot be used now. The cause is for the operator to mend."""


@cache
def migrations() -> tuple[str, ...]:
    """The SQL scripts for the tables, one for each format. A file's `user_version` is its format."""
    scripts = sorted(files(__package__).joinpath("migrations").iterdir(), key=lambda script: script.name)
    return tuple(script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql"))


async def connect(path: Path) -> Database:
    db = await aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
    try:
        [(version,)] = await db.execute_fetchall("PRAGMA user_version")
        if version > len(migrations()):
            raise FileTrouble(
                f"This server's data was written by a newer Sellsword (format {version}; this one reads up to "
                f"{len(migrations())}), so I leave it untouched. Ask whoever runs the bot to upgrade it."
            )
        await db.executescript(_PRAGMAS)
        if version < len(migrations()):
            await _migrate(db, path, version)
    except BaseException:
        await db.close()
        raise
    return db


async def _migrate(db: Database, path: Path, version: int) -> None:
    """Keep a copy of the file, then upgrade its tables and what they hold in one transaction."""
    if version:
        await in_thread(write_copy, path, path.with_name(f"{path.name}.format-{version}"))

    def upgrade(connection: sqlite3.Connection) -> None:
        with connection:  # commits, or rolls back
            connection.executescript("\n".join(["BEGIN IMMEDIATE;", *migrations()[version:]]))
            upgrade_campaigns(connection, version)
            connection.execute(f"PRAGMA user_version = {len(migrations())}")

    await db._execute(upgrade, db._conn)  # type: ignore[no-untyped-call]  # aiosqlite has no public form of it

"""Opening a guild's file, and bringing it up to this version's format."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import aiosqlite

from bot.rules.report import Refusal

Database = aiosqlite.Connection

BUSY_SECONDS = 1.5
KEEPS_UNDO = "-- keeps undo"


class FileTrouble(Refusal):
    """The guild's file cannot be used now. The cause is for the operator to mend."""


@cache
def migrations() -> tuple[str, ...]:
    """The scripts in order. A file's `user_version` counts those that it has had."""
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
        await db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        if version < len(migrations()):
            await _migrate(db, path, version)
    except BaseException:
        await db.close()
        raise
    return db


def read_only(path: Path) -> Database:
    """For a file that the bot may have open. This never checkpoints, and two checkpoints at once can corrupt it."""
    return aiosqlite.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)


async def snapshot(db: Database, target: Path) -> None:
    """Write a consistent copy, which appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        await db.execute("VACUUM INTO ?", (str(partial.resolve()),))
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


async def _migrate(db: Database, path: Path, version: int) -> None:
    if version:
        await snapshot(db, path.with_name(f"{path.name}.format-{version}"))
    scripts = list(migrations()[version:])
    # Undo holds records as they were, so it cannot cross a migration that changes their form.
    if not all(script.startswith(KEEPS_UNDO) for script in scripts):
        scripts.append("DELETE FROM undo;")
    await db.executescript(
        "\n".join(["BEGIN IMMEDIATE;", *scripts, f"PRAGMA user_version = {len(migrations())}; COMMIT;"])
    )

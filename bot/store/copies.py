"""Copying a guild's file, and reading what a copy holds. These calls block, so a running bot makes them in a thread."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

from bot.rules.records import Charter

COPY = int.from_bytes(b"copy")
"""The `application_id` of a backup, until the bot first opens it as a guild's file."""

Mode = Literal["ro", "rw"]
"""Neither creates a file. With `rw`, the last connection to close also removes the `-wal` and `-shm` files."""


class Progress(NamedTuple):
    """How far a campaign has been played. Every change to a campaign makes an entry."""

    name: str
    last_entry: int


def _opened(path: Path, mode: Mode) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True, isolation_level=None))


def format_of(path: Path) -> int:
    with _opened(path, "ro") as db:
        return int(db.execute("PRAGMA user_version").fetchone()[0])


def progress(path: Path, mode: Mode = "rw") -> dict[int, Progress]:
    """Read the progress of each campaign in a file, by id."""
    with _opened(path, mode) as db:
        rows = db.execute(
            "SELECT c.id, json_extract(body, '$.name'), "
            "(SELECT coalesce(max(id), 0) FROM journal WHERE campaign = c.id) "
            "FROM campaigns c CROSS JOIN records r ON r.campaign = c.id AND kind = ?",
            (Charter.kind,),
        ).fetchall()
    return {campaign: Progress(*rest) for campaign, *rest in rows}


def write_copy(source: Path, target: Path, mode: Mode = "rw") -> None:
    """Write a consistent copy, which appears whole or not at all. The source may be in use, and nobody waits for it."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        with _opened(source, mode) as db:
            db.execute("VACUUM INTO ?", (str(partial.resolve()),))
        with _opened(partial, "rw") as db:  # this commit also puts the whole copy on the disk
            db.executescript(
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; "
                f"PRAGMA application_id = {COPY}"
            )
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)

"""Putting a backup in the place of a guild's file. Nothing else may have that file open."""

import shutil
import sqlite3
from datetime import datetime
from pathlib import Path

from bot.rules.report import Refusal
from bot.rules.text import clean, counted, quoted
from bot.store.backup import new_path
from bot.store.copies import format_of, progress, write_copy
from bot.store.home import Home
from bot.store.schema import migrations


def contents(copy: Path) -> str:
    """Say in one line which campaigns a copy holds, and how far each had been played."""
    try:
        campaigns = progress(copy, "ro").values()
    except sqlite3.DatabaseError:
        return "damaged"
    return "; ".join(f"{quoted(clean(name))} to entry #{last}" for name, last in campaigns) or counted(0, "campaign")


def restore(home: Home, guild: int, copy: Path, now: datetime) -> Path | None:
    """Replace a guild's file with a copy. Returns the backup that keeps what was replaced, if there was a file."""
    live = home.guilds.path(guild)
    staged = live.with_name(f"{live.name}.restoring")
    try:
        if format_of(copy) > len(migrations()):
            raise Refusal(f"{copy} was written by a newer Sellsword. Upgrade first. Nothing was changed.")
        progress(copy, "ro")
        write_copy(copy, staged, "ro")
    except sqlite3.DatabaseError as error:
        raise Refusal(f"Cannot restore {copy} ({error}). Nothing was changed.") from None
    try:
        replaced = set_aside(home, guild, now)
        staged.replace(live)
    finally:
        staged.unlink(missing_ok=True)
    return replaced


def set_aside(home: Home, guild: int, now: datetime) -> Path | None:
    """Move a guild's file among its backups, and return its path there. A damaged file is kept byte for byte."""
    live, target = home.guilds.path(guild), None
    if live.exists():
        target = new_path(home, guild, now, set_aside=True)
        try:
            write_copy(live, target, "ro")
        except sqlite3.DatabaseError:
            for suffix in ("", "-wal"):
                if Path(f"{live}{suffix}").exists():
                    shutil.copy(f"{live}{suffix}", f"{target}{suffix}")
    for suffix in ("-wal", "-shm", ""):  # a log that stayed would be played into the next file of this name
        Path(f"{live}{suffix}").unlink(missing_ok=True)
    return target

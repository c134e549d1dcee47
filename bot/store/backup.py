"""Backups: the daily ones that the bot keeps in its home, and those that an operator makes elsewhere."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from bot.rules.report import Refusal
from bot.store.copies import progress, write_copy
from bot.store.home import Home
from bot.store.schema import migrations
from bot.store.threads import in_thread

DAYS = 7

_STAMP = "%Y-%m-%d-%H%M%S"
_SET_ASIDE = "-replaced"
_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d-\d{{6}})({_SET_ASIDE})?")


class Backup(NamedTuple):
    made: datetime
    set_aside: bool  # it is what a restore replaced, and may be damaged
    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    def delete(self) -> None:
        """Delete the copy, and any file that SQLite or an upgrade has left beside it."""
        for path in sorted(self.path.parent.glob(f"{self.path.name}*"), reverse=True):
            path.unlink()


def kept(home: Home, guild: int) -> list[Backup]:
    """List a guild's backups in the home, oldest first."""
    named = ((_NAME.fullmatch(path.stem), path) for path in home.guilds.backups_of(guild).glob("*.sqlite3"))
    return sorted(
        Backup(datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC), bool(name[2]), path)
        for name, path in named
        if name
    )


def backed_up(home: Home) -> list[int]:
    """List the guilds that have a folder of backups."""
    return sorted(int(folder.name) for folder in home.guilds.backups.glob("*") if folder.name.isdecimal())


def new_path(home: Home, guild: int, now: datetime, *, set_aside: bool = False) -> Path:
    """Name a backup that is about to be made, and make its folder."""
    folder = home.guilds.backups_of(guild)
    folder.parent.mkdir(mode=0o700, exist_ok=True)
    folder.mkdir(exist_ok=True)
    while (path := folder / f"{now:{_STAMP}}{_SET_ASIDE if set_aside else ''}.sqlite3").exists():
        now += timedelta(seconds=1)
    return path


def keep_daily(home: Home, guild: int, now: datetime, days: int) -> bool:
    """Back a guild up if it has changed and has no backup of today, and delete its expired ones.

    Returns whether it made a backup. If that fails, none is deleted.
    """
    live = home.guilds.path(guild)
    daily = [backup for backup in kept(home, guild) if not backup.set_aside]
    due = days > 0 and (not daily or (daily[-1].made.date() != now.date() and _differs(live, daily[-1].path)))
    if due:
        write_copy(live, new_path(home, guild, now))
    for backup in _expired(kept(home, guild), now, days):
        backup.delete()
    for leftover in home.guilds.backups_of(guild).glob("*.partial*"):  # of a process that was killed
        leftover.unlink()
    _drop_upgrade_copies(live, now - timedelta(days=days))
    return due


def _differs(live: Path, copy: Path) -> bool:
    played = progress(live)
    with suppress(sqlite3.DatabaseError):  # a damaged backup needs a successor too
        return played != progress(copy)
    return True


def _expired(backups: list[Backup], now: datetime, days: int) -> Iterator[Backup]:
    """Yield the backups to delete: any beyond the newest `days`, and any that has been outdated for as many days.

    So a group that plays once a week can still go back a week, and the newest backup never expires.
    """
    limit = now.date() - timedelta(days=days)
    yield from (backup for backup in backups if backup.set_aside and backup.made.date() <= limit)
    newest_first = [backup for backup in reversed(backups) if not backup.set_aside]
    yield from newest_first[days:]
    yield from (older for newer, older in pairwise(newest_first[:days]) if newer.made.date() <= limit)


def _drop_upgrade_copies(live: Path, limit: datetime) -> None:
    """Delete each copy from before an upgrade that is older than the limit and holds a deleted campaign."""
    for copy in upgrade_copies(live):
        if copy.stat().st_mtime <= limit.timestamp() and progress(copy).keys() - progress(live).keys():
            copy.unlink()


def upgrade_copies(live: Path) -> list[Path]:
    """List the copies of a file that were made before upgrades changed its format."""
    # By name, because a glob would read a folder of thousands for every guild.
    names = (f"{live.name}.format-{version}" for version in range(1, len(migrations())))
    return [path for path in map(live.with_name, names) if path.exists()]


async def back_up(home: Home, target: Home) -> tuple[int, list[str]]:
    """Copy every guild's file to a folder that is laid out as a home.

    Returns how many copies were made, and what went wrong with the rest.
    """
    with target.writing():
        if target.locks.exists() or target.path.resolve() == home.path.resolve():
            raise Refusal(f"{target.path} is a bot's home. Give the backup a folder of its own.")
    target.prepare()
    if owner := home.owner():
        target.belong_to(owner)

    async def copy(path: Path) -> bool:
        await in_thread(write_copy, path, target.guilds.folder / path.name, "ro")
        return True

    return await home.for_each_file(copy)

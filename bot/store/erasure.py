"""Erasing a guild or a user for good. Nothing else may have the files open."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.rules.journal import Row, passages
from bot.rules.records import Charter, Company, Petition, Record
from bot.rules.report import Refusal, Report
from bot.rules.ruleset import rulesets
from bot.rules.text import FORGOTTEN
from bot.store import backup, batch, events, journal, records
from bot.store.home import FILE_ERRORS, Home
from bot.store.schema import Database, FileTrouble, connect


def erase_guild(home: Home, guild: int) -> bool:
    """Delete a guild's file and every copy of it in the home. Returns whether there was any."""
    # The file itself goes last, so that an erasure that is cut short is taken up again.
    paths = sorted(home.guilds.folder.glob(f"{home.guilds.path(guild).name}*"), reverse=True)
    if found := bool(paths) or home.guilds.backups_of(guild).exists():
        home.guilds.erased.touch()
    erase_backups(home, guild)
    for path in paths:
        path.unlink()
    (home.removed / str(guild)).unlink(missing_ok=True)
    return found


def erase_backups(home: Home, guild: int) -> None:
    if (folder := home.guilds.backups_of(guild)).exists():
        shutil.rmtree(folder)


async def erase_user(home: Home, user: int) -> tuple[int, list[str]]:
    """Take a user out of every guild's file and backups.

    Returns how many guilds knew the user, and what went wrong with the files that could not be cleared.
    """
    found, failures = await home.for_each_file(lambda path: _erase_from_file(path, user))
    for guild in backup.backed_up(home):
        for kept in backup.kept(home, guild):
            try:
                if _may_mention(kept.path, user):
                    await _erase_from_file(kept.path, user)
            except FILE_ERRORS as error:
                if _is_damage(error):  # it cannot be cleared, and cannot be restored either
                    kept.delete()
                else:
                    failures.append(f"{kept.path}: {error}")
    for copy in [*home.guilds.folder.glob("*.sqlite3.format-*"), *home.guilds.backups.glob("*/*.sqlite3.format-*")]:
        if _may_mention(copy, user):
            copy.unlink()
    for unfinished in [*home.guilds.backups.glob("*/*.partial"), *home.guilds.folder.glob("*.sqlite3.restoring*")]:
        unfinished.unlink()
    return found, failures


def _is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _whole(user: int) -> re.Pattern[str]:
    """Match the id as a whole number, since a mistyped one may be part of someone else's."""
    return re.compile(rf"(?<!\d){user}(?!\d)")


def _may_mention(copy: Path, user: int) -> bool:
    """Search all of a copy as text, which works in any format. One that cannot be read counts as a match."""
    try:
        with closing(sqlite3.connect(copy)) as db:
            return any(map(_whole(user).search, db.iterdump()))
    except sqlite3.DatabaseError:
        return True


async def _erase_from_file(path: Path, user: int) -> bool:
    db = await connect(path)
    try:
        await db.execute("BEGIN IMMEDIATE")
        touched = [
            await _Eraser(db, campaign, user).erase(charter)
            for campaign, charter in (await records.charters(db)).items()
        ]
        await db.commit()
        # Even where no row holds the id, a free page or the write-ahead log may.
        await db.execute("VACUUM")
        [(busy, *_)] = await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        if busy:
            raise FileTrouble("another program is reading it")
        return any(touched)
    finally:
        await db.close()


def _without(record: Record, user: int) -> Record:
    """Take a user out of the GMs, or out of a company, which passes to its next player or waits for a new captain."""
    if isinstance(record, Charter):
        return record.but(gms=tuple(gm for gm in record.gms if gm != user))
    if isinstance(record, Company):
        players = tuple(player for player in record.players if player not in (user, FORGOTTEN)) or (FORGOTTEN,)
        return record.but(players=players, captain=record.captain if record.captain in players else players[0])
    return record


class _Eraser:
    """Takes one user out of one campaign.

    The id is replaced as text, wherever it stands, so no ruleset has to say which of its fields hold users.
    """

    def __init__(self, db: Database, campaign: int, user: int) -> None:
        self._db = db
        self._campaign = campaign
        self._user = user
        self._id = _whole(user)

    async def erase(self, charter: Charter) -> bool:
        if self._user in (charter.channel, *charter.gm_roles):
            raise Refusal(f"{self._user} is the id of a channel or a role, not of a user.")
        found = await self._records(charter.ruleset) + await self._journal() + await self._ledger()
        if not found and not await self._rows("undo", "scope", "previous"):
            return False
        # All of it: an entry's previous values could bring the user back, and the rest build on each other.
        await self._db.execute("DELETE FROM undo WHERE campaign = ?", (self._campaign,))
        return True

    def _blank(self, text: str) -> str:
        return self._id.sub(str(FORGOTTEN), text)

    async def _rows(self, table: str, *columns: str) -> list[sqlite3.Row]:
        """Read these columns of the rows in which one of them holds the id."""
        holds = " OR ".join(f"instr({column}, :user)" for column in columns)
        rows = await self._db.execute_fetchall(
            f"SELECT {', '.join(columns)} FROM {table} WHERE campaign = :campaign AND ({holds})",
            {"campaign": self._campaign, "user": str(self._user)},
        )
        return [row for row in rows if any(self._id.search(str(value)) for value in row)]

    async def _records(self, ruleset: str) -> int:
        rows = []
        for kind, record_id, body in await self._rows("records", "kind", "id", "body"):
            record = _without(rulesets()[ruleset].record_class(kind).model_validate_json(body), self._user)
            is_theirs = self._user == (record.user if isinstance(record, Petition) else record_id)  # as a sheet is
            rows.append(Row(kind, record_id, None if is_theirs else self._blank(record.model_dump_json())))
        await records.write(self._db, self._campaign, rows)
        return len(rows)

    async def _journal(self) -> int:
        rows = await self._rows("journal", "id", "actor", "button", "undone_by", "report")
        for entry, actor, button, undone_by, stored in rows:
            key, text = (self._campaign, entry), self._blank(stored)
            told = Report.model_validate_json(text)
            await self._db.execute(
                "UPDATE journal SET actor = ?, button = ?, audience = ?, title = ?, report = ? "
                "WHERE campaign = ? AND id = ?",
                (
                    FORGOTTEN if actor == self._user else actor,
                    button and self._blank(button),
                    told.audience,
                    told.title,
                    text,
                    *key,
                ),
            )
            # Passages are folded and clipped, which can run an id into a number or cut it, so they are made anew.
            await self._db.execute("DELETE FROM passages WHERE campaign = ? AND entry = ?", key)
            await batch.each(
                self._db,
                journal.ADD_PASSAGE,
                [(*key, *p) for p in passages(told) if told.logged],
            )
            await batch.run(self._db, events.writes(*key, () if undone_by else told.events))
        return len(rows)

    async def _ledger(self) -> int:
        rows = await self._rows("ledger", "company", "entry", "line", "note")
        await batch.each(
            self._db,
            "UPDATE ledger SET note = ? WHERE campaign = ? AND company = ? AND entry = ? AND line = ?",
            [(self._blank(note), self._campaign, *key) for *key, note in rows],
        )
        return len(rows)

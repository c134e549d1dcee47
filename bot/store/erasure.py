"""Erasing a guild or a user for good. Nothing else may have the files open."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.rules.journal import Row, passages
from bot.rules.records import Charter, Company, Petition, Record
from bot.rules.report import Refusal, Report
from bot.rules.ruleset import rulesets
from bot.rules.text import FORGOTTEN
from bot.store import batch, events, journal, records
from bot.store.home import Home
from bot.store.schema import Database, FileTrouble, connect


def erase_guild(home: Home, guild: int) -> bool:
    """Its file, its write-ahead log and its migration copies. Returns whether there was any."""
    # The file itself goes last, so that an erasure that is cut short is taken up again.
    paths = sorted(home.guilds.folder.glob(f"{home.guilds.path(guild).name}*"), reverse=True)
    for path in paths:
        path.unlink()
    (home.removed / str(guild)).unlink(missing_ok=True)
    return bool(paths)


async def erase_user(home: Home, user: int) -> tuple[int, list[str]]:
    """Returns how many guilds knew the user, and what went wrong with the files that could not be searched."""
    found = await home.for_each_file(lambda path: _erase_from_file(path, user))
    for copy in home.guilds.folder.glob("*.sqlite3.format-*"):
        if _may_mention(copy, user):
            copy.unlink()
    return found


def _whole(user: int) -> re.Pattern[str]:
    """A mistyped id may be part of someone else's."""
    return re.compile(rf"(?<!\d){user}(?!\d)")


def _may_mention(copy: Path, user: int) -> bool:
    """A migration copy is in a format that only an older version knows, so all of it is searched as text."""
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
    """A company passes to its next player. With none, it waits under the stand-in for a GM to name a captain."""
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
        """These columns of the rows in which one of them holds the id."""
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

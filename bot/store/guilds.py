"""Guild files, their locks, and the bounded cache of those that are open."""

import asyncio
import logging
import sqlite3
import sys
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from itertools import chain
from pathlib import Path

from bot.rules.events import Event, Recall
from bot.rules.game import Campaign
from bot.rules.journal import Entry, Row
from bot.rules.records import Charter, Record
from bot.rules.report import Reader
from bot.store import batch, events, journal, numbering, outbox, previews, records
from bot.store.schema import Database, FileTrouble, connect

log = logging.getLogger(__name__)

OPEN_FILES = 128  # each takes three descriptors and a thread

_SPARE_DESCRIPTORS = 64  # for sockets, logs and locks
_HISTORIES = 16
_TIDY_EVERY = timedelta(hours=1)

Step = Callable[[Database], Awaitable[None]]
"""Further writing that belongs in an action's transaction."""

_TROUBLE = {
    sqlite3.SQLITE_FULL: "The bot's disk is full. Ask whoever runs it to make room.",
    sqlite3.SQLITE_IOERR: "The bot's disk is full or failing. Tell whoever runs it.",
    sqlite3.SQLITE_BUSY: "This server's data file is locked by another program. Try again in a moment.",
    sqlite3.SQLITE_CORRUPT: "This server's data file is corrupt. Ask whoever runs the bot to restore a backup.",
    sqlite3.SQLITE_READONLY: "The bot may not write this server's data file. Tell whoever runs it.",
    sqlite3.SQLITE_CANTOPEN: "The bot cannot open this server's data file. Tell whoever runs it.",
}
_TROUBLE[sqlite3.SQLITE_NOTADB] = _TROUBLE[sqlite3.SQLITE_CORRUPT]


class GuildFile:
    """One guild's campaigns. Its lock must be held for all but a look at `charters` and `loaded`."""

    def __init__(self, path: Path, may_have_had_campaigns: Callable[[], bool] = lambda: False) -> None:
        self.path = path
        self.lock = asyncio.Lock()
        self.users = 0  # holders of the lock, and those who wait for it
        self.charters: dict[int, Charter] = {}
        self.loaded: dict[int, Campaign] = {}
        self.histories: dict[tuple[int, Reader, Recall], list[Event]] = {}
        self._db: Database | None = None
        self._tidied: datetime | None = None
        self._may_have_had_campaigns = may_have_had_campaigns  # in an earlier file

    @property
    def db(self) -> Database:
        assert self._db, "a guild has no file until it has a campaign"
        return self._db

    @property
    def is_open(self) -> bool:
        return self._db is not None

    async def open(self, *, create: bool = False) -> None:
        if not self._db and (create or self.path.exists()):
            self._db = await connect(self.path)
            await numbering.renumber_if_copy(self._db)
            self.charters = await records.charters(self._db)

    async def close(self) -> None:
        db, self._db, self.charters, self.loaded = self._db, None, {}, {}
        self.histories.clear()
        if db:
            await db.close()

    async def campaign(self, campaign_id: int) -> Campaign:
        if campaign_id not in self.loaded:
            self.loaded[campaign_id] = await records.load(self.db, campaign_id, self.charters[campaign_id].ruleset)
        return self.loaded[campaign_id]

    async def note(self, campaign: int, record: Record) -> None:
        """Store a record that belongs to no entry, such as how far a user has read. A full disk only loses it."""
        with suppress(sqlite3.OperationalError):
            await records.write(self.db, campaign, [Row(record.kind, record.id, record.model_dump_json())])
            known = self.loaded[campaign].records
            self.loaded[campaign] = Campaign(
                campaign, {**known, record.kind: {**known.get(record.kind, {}), record.id: record}}
            )

    async def recall(self, campaign: int, reader: Reader, wanted: Recall) -> list[Event]:
        """Read a merc's latest events. They are cached until something happens to any merc."""
        key = campaign, reader, wanted
        if key not in self.histories:
            if len(self.histories) >= _HISTORIES:
                del self.histories[next(iter(self.histories))]
            self.histories[key] = await events.recall(self.db, campaign, reader, wanted)
        return self.histories[key]

    async def next_campaign_id(self) -> int:
        """Choose an id that no button posted in this guild holds."""
        if self._db and (last := await records.last_campaign_id(self.db)):
            return last + 1
        return numbering.unused_id() if self._may_have_had_campaigns() else 1

    async def commit(self, entry: Entry | None, steps: Sequence[Step] = (), *, post: bool = False) -> None:
        """Write in one transaction any steps, then the entry, and with `post` its place in the outbox."""
        await self.open(create=True)
        writes = self._writes(entry, post) if entry else ()
        if entry and entry.campaign.id not in self.charters:
            steps = [partial(records.add_campaign, campaign=entry.campaign.id), *steps]
        try:
            if steps:
                await batch.run(self.db, [batch.BEGIN])
                for step in steps:
                    await step(self.db)
            await batch.run(self.db, chain([] if steps else [batch.BEGIN], writes, [batch.COMMIT]))
        except BaseException:
            # Closing alone would keep the write lock for as long as a traceback holds the failed cursor.
            with suppress(sqlite3.Error):
                await self.db.rollback()
            await self.close()  # forgets the cache, in case the commit went through after all
            raise
        if steps or (entry and any(event.mercs for event in entry.report.events)):
            self.histories.clear()
        if steps:
            had, self.charters, self.loaded = self.charters, await records.charters(self.db), {}
            if had.keys() - self.charters.keys():
                await self._wipe_deleted()
        if entry:
            self.charters[entry.campaign.id] = entry.campaign.charter
            self.loaded[entry.campaign.id] = entry.campaign

    async def _wipe_deleted(self) -> None:
        """Clear a deleted campaign's text out of the file's free space and its write-ahead log."""
        # VACUUM reaches pages that were freed without `secure_delete`. If a backup is reading the log just now,
        # the log stays until the file is next closed.
        for statement in ("VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"):
            try:
                await self.db.execute_fetchall(statement)
            except sqlite3.Error as error:  # the deletion is committed, so this must not reach the GM as a failure
                log.error("Cannot wipe a deleted campaign from %s: %s", self.path, error)

    def _writes(self, entry: Entry, post: bool) -> Iterator[batch.Write]:
        if not self._tidied or abs(entry.at - self._tidied) >= _TIDY_EVERY:
            self._tidied = entry.at
            yield from previews.lapsing(entry.at)
        yield from journal.writes(entry)
        if post:
            yield outbox.posting(entry.campaign.id, entry.id)
        for sequel in entry.sequels:
            yield from self._writes(sequel, post=True)


def _affordable_files() -> int:
    """Count the files that may be in use at once, so that they and as many cached ones fit the descriptor limit."""
    if sys.platform == "win32":
        return OPEN_FILES
    import resource

    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY:
        return OPEN_FILES
    return min(OPEN_FILES, max(1, (allowed - _SPARE_DESCRIPTORS) // 6))


class Guilds:
    def __init__(self, home: Path) -> None:
        self.folder = home / "guilds"
        self.backups = home / "backups"
        self.erased = home / "erased"  # an empty file, there once any guild has been erased
        self._files: OrderedDict[int, GuildFile] = OrderedDict()
        self._room = _affordable_files()
        self._in_use = asyncio.Semaphore(self._room)

    def path(self, guild_id: int) -> Path:
        return self.folder / f"{guild_id}.sqlite3"

    def backups_of(self, guild_id: int) -> Path:
        return self.backups / str(guild_id)

    def _may_have_had_campaigns(self, guild_id: int) -> bool:
        """Say whether a guild may have had a file before. An erasure leaves no record of which guild it was."""
        return self.erased.exists() or self.backups_of(guild_id).exists()

    def stored(self) -> list[int]:
        """The guilds that have a file."""
        return sorted(int(path.stem) for path in self.folder.glob("*.sqlite3") if path.stem.isdecimal())

    def peek(self, guild_id: int) -> GuildFile | None:
        return self._files.get(guild_id)

    @asynccontextmanager
    async def lock(self, guild_id: int) -> AsyncIterator[GuildFile]:
        """Hold a guild's lock without opening its file."""
        if guild_id not in self._files:
            self._files[guild_id] = GuildFile(self.path(guild_id), partial(self._may_have_had_campaigns, guild_id))
        file = self._files[guild_id]
        self._files.move_to_end(guild_id)
        file.users += 1
        try:
            async with file.lock, self._in_use:
                await self._evict()
                yield file
        finally:
            file.users -= 1

    @asynccontextmanager
    async def open(self, guild_id: int) -> AsyncIterator[GuildFile]:
        """Hold a guild's lock, with its file open. A fault of the disk or the file comes out as `FileTrouble`."""
        async with self.lock(guild_id) as file:
            try:
                await file.open()
                yield file
            except sqlite3.Error as error:
                await file.close()
                if not (advice := _TROUBLE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)):
                    raise
                log.error("Cannot use %s: %s", file.path, error)
                raise FileTrouble(f"{advice} Nothing was changed.") from error

    async def _evict(self) -> None:
        if len(self._files) > min(OPEN_FILES, self._room):
            idle = next((guild_id for guild_id, file in self._files.items() if not file.users), None)
            if idle is not None:
                await self._release(idle)

    async def _release(self, guild_id: int) -> None:
        # The file stays listed until it is closed, so that it never has two connections.
        file = self._files[guild_id]
        file.users += 1
        try:
            async with file.lock:
                await file.close()
        finally:
            file.users -= 1
            if not file.users:
                del self._files[guild_id]

    async def close(self) -> None:
        """Wait for the actions under way, and close every file."""
        while self._files:
            await self._release(next(iter(self._files)))

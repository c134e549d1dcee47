"""The folder that holds a bot's data: whose it is, and which process serves which guilds from it."""

import re
import sqlite3
import tempfile
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from math import gcd
from pathlib import Path
from typing import NamedTuple

from bot.rules.report import Refusal
from bot.store.guilds import Guilds
from bot.store.schema import FileTrouble

FILE_ERRORS = sqlite3.Error, OSError, FileTrouble

_GATE_SECONDS = 10


class Shard(NamedTuple):
    id: int
    of: int

    def holds(self, guild: int) -> bool:
        return (guild >> 22) % self.of == self.id

    def overlaps(self, other: "Shard") -> bool:
        """Say whether some guild could be in both shards, even if their shard counts differ."""
        return (self.id - other.id) % gcd(self.of, other.of) == 0

    def __str__(self) -> str:
        return "every server" if self.of == 1 else f"shard {self.id} of {self.of}"


EVERY_GUILD = Shard(0, 1)


class Home:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.guilds = Guilds(path)  # for its paths alone: nothing is opened through it
        self.application = path / "application"
        self.commands = path / "commands.sha256"
        self.demo = path / "demo"
        self.locks = path / "locks"
        self.removed = path / "removed"

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Turn a failure to write into a refusal that names this folder."""
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise Refusal(f"Cannot write to {self.path} ({cause}). Mend that, or choose another folder.") from None

    def prepare(self) -> None:
        with self.writing():
            self.guilds.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.guilds.folder).close()

    def owner(self) -> str:
        """The id of the Discord application whose data this is, if that is known."""
        return self.application.read_text().strip() if self.application.exists() else ""

    def belong_to(self, application: str) -> None:
        """Record which application owns this home, and refuse any other.

        Another application is in other guilds, and would erase these as having removed it.
        """
        with self.writing():
            if not (owner := self.owner()):
                self.application.write_text(application)
            elif owner != application:
                raise Refusal(
                    f"{self.path} holds the data of the Discord application {owner}, not of {application}. "
                    "Give each application a folder of its own."
                )

    def claim(self, shards: Iterable[Shard] = (EVERY_GUILD,)) -> ExitStack:
        """Keep other processes from these guilds, until the result is closed or this process dies."""
        wanted = set(shards)
        with self.writing(), ExitStack() as held:
            self.locks.mkdir(parents=True, exist_ok=True)
            with _lock(self.locks / "gate", _GATE_SECONDS):  # so that two who start together take turns
                for path in self.locks.iterdir():
                    if name := re.fullmatch(r"(\d+)-of-(\d+)", path.name):
                        other = Shard(*map(int, name.groups()))
                        if any(map(other.overlaps, wanted)) and _is_locked(path):
                            raise Refusal(f"Sellsword is already running for {other} in {self.path}. Stop it first.")
                for shard in wanted:
                    held.enter_context(_lock(self.locks / f"{shard.id}-of-{shard.of}"))
            return held.pop_all()

    async def for_each_file(self, work: Callable[[Path], Awaitable[bool]]) -> tuple[int, list[str]]:
        """Do the work on every guild's file. Returns how often it gave True, and a line for each file that failed."""
        count, failures = 0, []
        for path in map(self.guilds.path, self.guilds.stored()):
            try:
                count += await work(path)
            except FILE_ERRORS as error:
                failures.append(f"{path}: {error}")
        return count, failures


def _lock(path: Path, patience: float = 0) -> closing[sqlite3.Connection]:
    """Lock an empty file. SQLite's own lock works on every system, and between two bots of one process too."""
    db = sqlite3.connect(path, timeout=patience, isolation_level=None)
    try:
        db.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error:
        db.close()
        raise
    return closing(db)


def _is_locked(path: Path) -> bool:
    try:
        with _lock(path):
            return False
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return True

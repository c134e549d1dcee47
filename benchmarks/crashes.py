"""Kill the bot with SIGKILL at random moments of a stream of actions and ticks, and check what survives.

    python -m benchmarks.crashes [--kills 200] [--seed 1]

A victim process plays several guilds at once, at the action runner, and reports each card that it
acknowledges. Its dice and its clock depend only on how far a guild has come. So after each kill, a
guild's file must equal, row for row, that of a twin that has played as far and was never killed.
"""

import argparse
import asyncio
import multiprocessing
import random
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.bench import gm_of
from bot.actions import companies, ledger, mercs
from bot.actions.clock import advance
from bot.actions.timetable import schedule
from bot.rules.action import Call, call
from bot.rules.journal import SEQUEL
from bot.rules.ruleset import DEFAULT, rulesets
from bot.rulesets.middenhjem.battle import officers
from bot.rulesets.middenhjem.world import founding
from bot.store.home import Home
from bot.ui.addresses import Request
from bot.ui.callers import Origin
from bot.ui.cards import Card
from bot.ui.runner import Runner
from bot.ui.store_actions import campaigns, undo

GUILDS = (1, 2, 3, 4)  # each is its own channel too
WORLDS = (3, 4)  # the living ones, where a lieutenant takes jobs and fights a saga's fronts on the ticks
KILLS_A_HOME = 10  # then the guilds start anew, so that some kills fall while files are being made
LIVES_AT_WAR = 4  # the last of a home's, which are counted in the living worlds' cards, since those come slowly
WAR_CARD = 3  # other cards, that one of those counts for
MOST_CARDS = 100  # a victim lives for a random number of cards,
LONGEST_DELAY = 0.03  # and then for a random number of seconds
START = datetime(2026, 1, 1, tzinfo=UTC)
PACE = timedelta(minutes=5)  # between actions
TICK_EVERY = 3  # actions
TICK = "clock.tick"

# The schedule is set at the first moment of a round, and so no tick comes between an enlistment and its undo.
OPENING = (
    call(campaigns.start, DEFAULT, None, None),
    call(companies.found, "The Ravens"),
    call(ledger.grant, "The Ravens", 10**9),
    call(schedule.arrange, "auto", every="15m"),
    call(ledger.spend, 1, "Ink"),
    call(ledger.spend, 2, "Paper"),
)
WORLD_OPENING = (
    call(campaigns.start, DEFAULT, None, None, world=True, saga=4),
    call(founding.found, "The Owls", "Old sergeant"),
    call(founding.found, "The Ravens", "Old sergeant"),  # a GM's second company is a rival, and picks its own Jarl
    call(schedule.arrange, "auto", every="15m", unit="half-uke"),  # so that a saga ends within a home's lives
    OPENING[2],
    call(officers.set_duty, "everything"),
)
ROUND = (
    call(mercs.enlist, "The Ravens", "scout", None, 40, {}),
    call(undo.undo),
    call(ledger.spend, 7, "Ale"),
    call(mercs.enlist, "The Ravens", "scout", None, 1, {}),
    call(ledger.grant, "The Ravens", 500),
    call(advance.advance),
)

_now: ContextVar[datetime] = ContextVar("now")


def query(path: Path, sql: str) -> list[Any]:
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def journal(path: Path) -> list[tuple[str, str]]:
    """Each entry's action and time. A kill may leave a new file without tables."""
    is_made = path.exists() and query(path, "PRAGMA user_version") != [(0,)]
    return query(path, "SELECT action, at FROM journal ORDER BY id") if is_made else []


def moves(guild: int, entries: list[tuple[str, str]]) -> Iterator[tuple[int, Call]]:
    """What is left of the stream. Like the ticker, it asks for a tick again after a restart."""
    for step in count(sum(action not in (TICK, SEQUEL) for action, _ in entries)):
        if step < len(OPENING):
            yield step, (WORLD_OPENING if guild in WORLDS else OPENING)[step]
        else:
            yield step, call(advance.tick)
            yield step, ROUND[step % len(ROUND)]


@dataclass
class Witness:
    """Stands in for Discord, as the responder to commands and as the channel of ticks."""

    acknowledge: Callable[[int | None], None]
    deferred: bool = False

    async def publicly(self, card: Card) -> bool:
        self.acknowledge(card.report.entry)
        return True

    async def privately(self, card: Card, *, replacing: bool = False) -> None:
        self.acknowledge(card.report.entry)

    async def send(self, channel: int, card: Card, nonce: str) -> None:
        self.acknowledge(card.report.entry)


async def play(home: Path, guild: int, witness: Witness, until: int | None = None) -> None:
    """Go on with a guild's stream: for ever, or until its journal has so many entries."""
    guilds, dice = Home(home).guilds, random.Random()
    runner, entries = Runner(guilds, dice, witness.send), journal(guilds.path(guild))
    gm = gm_of(guild, channel=guild)
    try:
        if entries:
            runner.courier.nudge(guild, 1)
        for step, move in moves(guild, entries):
            if until is not None and len(journal(guilds.path(guild))) >= until:
                return
            _now.set(START + step * PACE)
            dice.seed(f"{guild} {step} {move.action}")
            if move.action == TICK:
                await runner.act(Origin(guild), Request(move, 1))
            else:
                await runner.act(gm, Request(move), witness)
    finally:
        await runner.close()


def victim(home: Path, pipe: Connection) -> None:
    def witness(guild: int) -> Witness:
        return Witness(lambda entry: pipe.send((guild, entry)))

    async def serve() -> None:
        await asyncio.gather(*(play(home, guild, witness(guild)) for guild in GUILDS))

    with Home(home).claim(), patch("discord.utils.utcnow", _now.get):
        rulesets()
        pipe.send("ready")
        asyncio.run(serve())


def kill_after(home: Path, cards: int, seconds: float, *, at_war: bool) -> list[tuple[int, int]]:
    """Run a victim, kill it, and return the guild and entry of each card that it acknowledged."""
    processes = multiprocessing.get_context("forkserver")
    rulesets()  # imported once, in the server that victims are forked from
    processes.set_forkserver_preload([name for name in sys.modules if name.startswith("bot.")])
    ours, theirs = processes.Pipe(duplex=False)
    process = processes.Process(target=victim, args=(home, theirs), daemon=True)
    process.start()
    theirs.close()
    ours.recv()
    acknowledged: list[tuple[int, int]] = []
    while cards > 0:
        acknowledged.append(ours.recv())
        cards -= WAR_CARD * (acknowledged[-1][0] in WORLDS) if at_war else 1
    time.sleep(seconds)
    process.kill()
    process.join()
    if process.exitcode != -signal.SIGKILL:
        raise RuntimeError(f"the victim ended by itself, with status {process.exitcode}")
    with ours:
        while True:
            try:
                acknowledged.append(ours.recv())
            except EOFError:
                return acknowledged


def rows(path: Path) -> list[str]:
    """All but the outbox, which empties at its own pace."""
    with closing(sqlite3.connect(path)) as db:
        return [line for line in db.iterdump() if not line.startswith('INSERT INTO "outbox"')]


def faults(survivor: Path, twin_home: Path, guild: int, acknowledged: set[int]) -> Iterator[str]:
    if survivor.exists() and (verdict := query(survivor, "PRAGMA integrity_check")) != [("ok",)]:
        yield f"integrity_check says {verdict}"
    entries = journal(survivor)
    stored = set(range(1, len(entries) + 1))
    if lost := acknowledged - stored:
        yield f"acknowledged entries are lost: {sorted(lost)}"
    if not entries:
        return
    ticks = {number: datetime.fromisoformat(at) for number, (action, at) in enumerate(entries, 1) if action == TICK}
    last_step = (datetime.fromisoformat(entries[-1][1]) - START) // PACE
    if list(ticks.values()) != [START + step * PACE for step in range(len(OPENING), last_step + 1, TICK_EVERY)]:
        yield "a tick is lost or made twice"
    unasked = {number for number, (action, _) in enumerate(entries, 1) if action in (TICK, SEQUEL)}
    if silent := unasked - acknowledged - {entry for (entry,) in query(survivor, "SELECT entry FROM outbox")}:
        yield f"cards are neither posted nor in the outbox: {sorted(silent)}"
    with patch("discord.utils.utcnow", _now.get):
        asyncio.run(play(twin_home, guild, Witness(lambda entry: None), until=len(entries)))
    if rows(survivor) != rows(Home(twin_home).guilds.path(guild)):
        yield "the file differs from its twin's"


@dataclass
class Result:
    kills: int = 0
    actions: int = 0
    ticks: int = 0
    sequels: int = 0  # the saga's own cards
    unacknowledged: int = 0  # actions that a kill caught between their commit and their reply
    faults: list[str] = field(default_factory=list)


def _run_home(folder: Path, lives: list[tuple[int, float]], result: Result) -> None:
    home, twin, scene = (Home(folder / name) for name in ("home", "twin", "scene"))
    home.prepare()
    twin.prepare()
    acknowledged: dict[int, set[int]] = {guild: set() for guild in GUILDS}
    for number, (cards, seconds) in enumerate(lives):
        for guild, entry in kill_after(home.path, cards, seconds, at_war=number >= KILLS_A_HOME - LIVES_AT_WAR):
            acknowledged[guild].add(entry)
        result.kills += 1
        # Opening a file recovers it. A copy is examined, so that the next victim finds what the kill left.
        shutil.rmtree(scene.path, ignore_errors=True)
        shutil.copytree(home.path, scene.path)
        for guild in GUILDS:
            found = faults(scene.guilds.path(guild), twin.path, guild, acknowledged[guild])
            result.faults += (f"kill {result.kills}, guild {guild}: {fault}" for fault in found)
    for guild in GUILDS:
        entries = enumerate(journal(scene.guilds.path(guild)), 1)
        heard = acknowledged[guild]
        kinds = Counter(action if action in (TICK, SEQUEL) else number in heard for number, (action, _) in entries)
        result.ticks += kinds[TICK]
        result.sequels += kinds[SEQUEL]
        result.actions += kinds[True]
        result.unacknowledged += kinds[False]


def trial(kills: int, seed: int) -> Result:
    moments, result = random.Random(seed), Result()
    # A fifth are killed as they start, while they make their files or recover them.
    cards = [0 if moments.random() < 0.2 else moments.randint(1, MOST_CARDS) for _ in range(kills)]
    lives = [(number, moments.uniform(0, LONGEST_DELAY)) for number in cards]
    for first in range(0, kills, KILLS_A_HOME):
        with tempfile.TemporaryDirectory(prefix="sellsword-crashes-") as folder:
            _run_home(Path(folder), lives[first : first + KILLS_A_HOME], result)
    return result


def main() -> int:
    parser = argparse.ArgumentParser(description="Kill the bot at random moments, and check what survives.")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    result = trial(args.kills, args.seed)
    print(f"{result.kills} kills, {result.actions:,} acknowledged actions, {result.ticks:,} ticks")
    print(f"{result.sequels} cards of a saga: a front that is named, or a King")
    print(f"{result.unacknowledged} more actions were caught between their commit and their reply")
    print(f"{len(result.faults)} faults", *result.faults, sep="\n")
    return bool(result.faults)


if __name__ == "__main__":
    sys.exit(main())

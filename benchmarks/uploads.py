"""Files that are small to send and costly to read. Each is tried in a process of its own, for its peak memory."""

import asyncio
import gzip
import multiprocessing
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from benchmarks.bench import bench
from benchmarks.holds import TARGET, watching_the_loop
from bot.actions.house_rules import adoption
from bot.formats import export, house_rules
from bot.rules import limits
from bot.rules.action import call
from bot.rules.report import Refusal
from bot.rules.ruleset import DEFAULT
from bot.rulesets.middenhjem.roster import gcs
from bot.rulesets.middenhjem.roster.sheet_import import import_sheet
from bot.store.threads import in_thread
from bot.ui.store_actions import exports

SECONDS, MEGABYTES = 2, 150

_HEADER = b'{"type":"sellsword campaign","format":1,"ruleset":"middenhjem"}\n'
_ENTRY = (
    b'{"type":"entry","id":1,"action":"roll","actor":1,"at":"2026-01-01T00:00:00Z","button":null,"undone_by":null,'
    b'"report":{"title":"A","entry":1,%s}}\n'
)
_RECORD = b'{"type":"record","kind":"merc","body":{%s}}\n'
_COMMANDS: dict[str, tuple[Callable[[bytes], Any], Callable[..., Any]]] = {
    "restore": (export.read_any, exports.restore),
    "sheet": (gcs.read, import_sheet),
    "rules": (house_rules.read, adoption.apply),
}


def _many(item: bytes, count: int) -> bytes:
    return b",".join([item] * count)


def _files() -> Iterator[tuple[str, str, bytes]]:
    """What each is, the command that it is given to, and its content."""
    lines = {
        "two million numbers as an entry's parts": _ENTRY % (b'"parts":[%s]' % _many(b"1", 2_000_000)),
        "five million empty objects in a record": _RECORD % (b'"x":[%s]' % _many(b"{}", 5_000_000)),
        "a million unknown fields in a record": _RECORD % b",".join(b'"%d":1' % n for n in range(1_000_000)),
        "a million empty rolls": _ENTRY % (b'"parts":[{"lines":[%s]}]' % _many(b'{"dice":[]}', 1_000_000)),
        "five million empty lines of text": _ENTRY % (b'"parts":[{"lines":[%s]}]' % _many(b'""', 5_000_000)),
    }
    for name, line in lines.items():
        yield f"An export with {name}", "restore", gzip.compress(_HEADER + line)
    yield "An 8 MiB sheet of empty lists", "sheet", b"[%s]" % _many(b"[[]]", limits.UPLOAD_BYTES // 5 - 1)
    unknown = b"".join(b"unknown_key_%d_%d = 1\n" % (n, n * 7919) for n in range(900))
    chapters = (b"[%s]\n%s" % (name, unknown) for name in (b"troops", b"jobs", b"battle", b"travel"))
    yield "House rules with 3,600 unknown keys", "rules", b"".join(chapters)
    rows = b"".join(b"T%d = {classes=[%s]}\n" % (n, _many(b"1", 1000)) for n in range(120))
    yield "House rules with 120,000 wrong values", "rules", b"[troops.types]\n" + rows


def _megabytes(measure: str) -> float:
    return int(re.findall(rf"{measure}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


async def _attempt(command: str, content: bytes) -> str:
    read, action = _COMMANDS[command]
    async with bench() as table:
        await table.found(1, DEFAULT, 0)
        memory, start, outcome = _megabytes("VmRSS"), perf_counter(), "taken"
        async with watching_the_loop() as hold:
            try:
                await table.act(1, call(action, await in_thread(partial(read, content))))
            except Refusal:
                outcome = "refused"
        return f"{outcome} | {perf_counter() - start:.2f} s | {_megabytes('VmHWM') - memory:.0f} MB | {hold}"


def _in_this_process(command: str, content: bytes) -> str:
    return asyncio.run(_attempt(command, content))


def uploads() -> None:
    print(
        f"| File | It is | Within (target {SECONDS} s) | More memory (target {MEGABYTES} MB) "
        f"| Longest hold (target {TARGET * 1000:.0f} ms; in CPU time) |\n|{' --- |' * 5}"
    )
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, command, content in _files():
            print(f"| {name} | {pool.submit(_in_this_process, command, content).result()} |", flush=True)

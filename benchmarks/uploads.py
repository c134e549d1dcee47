"""What rosters, sectors and characters cost, good and bad: time, memory and the longest hold of the loop. Linux only.

python -m benchmarks.uploads
"""

import asyncio
import gc
import multiprocessing
import re
import resource
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from time import perf_counter, process_time
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.bench import CHANNEL, bench
from bot.actions import access
from bot.cli import tune_interpreter
from bot.formats import roster
from bot.rules import limits
from bot.rules.action import call
from bot.rules.report import Refusal
from bot.rules.ruleset import rulesets
from bot.rulesets.middenhjem.roster import character_files
from bot.rulesets.traveller import star_map
from bot.rulesets.traveller.sector import read_sector
from bot.rulesets.traveller.uwp import MOST_WORLDS
from bot.ui.callers import Origin
from bot.ui.options import best_matches

FULL = limits.UPLOAD_BYTES - 100
Reader = Callable[[bytes], object]


def filled(start: bytes, piece: bytes, end: bytes = b"") -> bytes:
    return start + piece * (FULL // len(piece)) + end


def workbook(rows: str) -> bytes:
    related = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationships><Relationship Id="r" Type="{related}/{{}}" Target="{{}}"/></Relationships>'
    book = f'<workbook xmlns:r="{related}"><sheets><sheet name="A" r:id="r"/></sheets></workbook>'
    out = BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as package:
        package.writestr("_rels/.rels", link.format("officeDocument", "xl/workbook.xml"))
        package.writestr("xl/workbook.xml", book)
        package.writestr("xl/_rels/workbook.xml.rels", link.format("worksheet", "worksheets/a.xml"))
        package.writestr("xl/worksheets/a.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")
    return out.getvalue()


def row(*cells: str) -> str:
    return "<row>" + "".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in cells) + "</row>"


def sector(tech: int = 9) -> bytes:
    rows = (f"{n % 3240 + 101:04}\tWorld {n}\tB667{n % 1000:03}-{tech}\tNS\n" for n in range(MOST_WORLDS - 1))
    return ("Hex\tName\tUWP\tBases\n" + "".join(rows)).encode()


WIDE = ["Scout", *map(str, range(19))]
CASES: dict[str, tuple[Reader, Callable[[], bytes]]] = {
    "Roster, good: 10,000 × 20 as CSV": (roster.read, lambda: b"Role\n" + f"{','.join(WIDE)}\n".encode() * 10_000),
    "Roster, good: the same as .xlsx": (roster.read, lambda: workbook(row("Role") + row(*WIDE) * 10_000)),
    "Roster, good: 10,000 × 200 as CSV": (roster.read, lambda: b"Role\n" + (b"abc," * 199 + b"\n") * 10_000),
    "Roster: one line of commas": (roster.read, lambda: filled(b"Role\n", b",")),
    "Roster: empty lines": (roster.read, lambda: filled(b"Role\n", b"\n")),
    "Roster: lines of blank cells": (roster.read, lambda: filled(b"Role\n", b'" " ,' * 199 + b"\n")),
    "Roster: repeated headings": (roster.read, lambda: filled(b"", b"Role" + b",a" * 199 + b"\n")),
    "Roster: too many wide rows": (roster.read, lambda: filled(b"Role\n", b"ab," * 199 + b"\n")),
    "Workbook: 200 MB unpacked": (roster.read, lambda: workbook(" " * 200_000_000)),
    "Workbook: 3 million cells": (roster.read, lambda: workbook(f"<row>{'<c><v>1</v></c>' * 1000}</row>" * 3000)),
    "Workbook: a cell far away": (
        roster.read,
        lambda: workbook(row("Role") + '<row><c r="Z900000"><v>1</v></c></row>'),
    ),
    "Sector, good: 5,000 worlds": (read_sector, sector),
    "Sector: comments": (read_sector, lambda: filled(b"Name\tUWP\n", b"#\n")),
    "GCS: [[]],…": (character_files.read, lambda: filled(b"[", b"[[]],", b"0]")),
    "GCS: as many as are parsed": (character_files.read, lambda: b"[" + b"[]," * 39_000 + b'"ab",' * 200_000 + b"0]"),
    "GCS: one long text": (character_files.read, lambda: filled(b'{"a":"', b"\\u00e5", b'"}')),
    "GCA: empty elements": (character_files.read, lambda: filled(b"<gca5>", b"<a/>")),
    "GCA: one endless tag": (character_files.read, lambda: filled(b"<gca5><a ", b'b="" ')),
}


@contextmanager
def without_collection() -> Iterator[None]:
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


async def longest_hold(work: Awaitable[object]) -> float:
    """In milliseconds of the process's own time, so that a busy machine does not count. Nor does garbage collection."""
    task, longest = asyncio.ensure_future(work), 0.0
    with without_collection():
        while not task.done():
            before = process_time()
            await asyncio.sleep(0.001)
            longest = max(longest, process_time() - before)
    await task
    return longest * 1000


def memory(name: str) -> int:
    found = re.search(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text(encoding="ascii"))
    assert found
    return int(found[1]) // 1024


def read_one(name: str, content: bytes) -> str:
    """Runs in a fresh process, so that its peak of memory is its own."""
    rulesets()
    tune_interpreter()
    outcome = "read"

    def read() -> None:
        nonlocal outcome
        try:
            CASES[name][0](content)
        except Refusal:
            outcome = "refused"

    Path("/proc/self/clear_refs").write_text("5", encoding="ascii")  # forgets the peak so far
    before, start, worked = memory("VmRSS"), perf_counter(), process_time()
    hold = asyncio.run(longest_hold(asyncio.to_thread(read)))
    seconds, reader = perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    child, worked = reader.ru_maxrss // 1024, process_time() - worked + reader.ru_utime + reader.ru_stime
    peak = memory("VmHWM") - before + child
    return f"| {name} | {outcome} | {seconds:.2f} s ({worked:.2f} s of CPU) | {peak} MB | {hold:.0f} ms |"


async def worlds() -> None:
    async with bench() as table:
        await table.found(1, "traveller", 0)

        async def suggest() -> None:
            best_matches("world 49", access.settlement_names(await table.runner.look(Origin(1, channel=CHANNEL))))

        first, second = read_sector(sector()), read_sector(sector(tech=8))
        for name, work in {
            "Import 5,000 worlds": lambda: table.act(1, call(star_map.import_sector, first)),
            "Preview a change to all of them": lambda: table.act(1, call(star_map.import_sector, second)),
            "/traveller worlds": lambda: table.act(1, call(star_map.show_worlds)),
            "Suggest a world": suggest,
        }.items():
            start = perf_counter()
            hold = await longest_hold(work())
            print(f"| {name} | | {perf_counter() - start:.2f} s | | {hold:.0f} ms |", flush=True)


def main() -> None:
    print("| Case | Outcome | Time (bad: 2 s) | Memory (bad: 150 MB) | Hold (50 ms) |\n| --- | --- | --- | --- | --- |")
    for name, (_, make) in CASES.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            print(fresh.submit(read_one, name, make()).result(), flush=True)
    asyncio.run(worlds())


if __name__ == "__main__":
    main()

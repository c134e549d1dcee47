"""What pictures cost: to draw, to other guilds, as a ledger or a map grows, and to a bot that draws none.

python -m benchmarks.pictures [--rounds 7]
"""

import argparse
import asyncio
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from statistics import median
from time import perf_counter, thread_time

from benchmarks.bench import COMPANY, Bench, bench
from benchmarks.waits import QUIET, TARGET, summary, timed_beside
from bot.actions import ledger, mercs
from bot.pictures import draw
from bot.rules.action import call
from bot.rules.pictures import MOST_PLACES, READABLE_PLACES
from bot.rules.ruleset import DEFAULT
from bot.rulesets.middenhjem.travel.layout import Link, Spot, lay_out
from bot.ui.store_actions import chart
from scripts.gallery import roads, samples

SHORT, LONG = 100, 100_000  # ledger lines
ROUTES = 2_000
PICTURES = {
    "map": "A map of 10 places",
    f"map-{READABLE_PLACES}": f"{READABLE_PLACES} places",
    f"map-{READABLE_PLACES}-long": f"{READABLE_PLACES} places, the longest names",
    f"map-{MOST_PLACES}-long": f"{MOST_PLACES} places, the longest names",
    "map-scripts": "10 places, other scripts",
    "subsector-full": "A subsector of 80 worlds",
    "treasury-long": "A treasury",
    "battle-long": "A battle of 60 rounds",
}
# In a process of its own, so that nothing is imported yet.
START = """
import importlib, json, pkgutil, resource, sys, time
import bot.cli, cogs
from bot.rules.ruleset import rulesets
rulesets()
for cog in pkgutil.iter_modules(cogs.__path__, "cogs."):
    importlib.import_module(cog.name)
def memory():
    return int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize() / 2**20
idle, start = memory(), time.perf_counter()
import bot.pictures
imported = time.perf_counter() - start
libraries = sorted({"matplotlib", "numpy", "networkx", "PIL"} & sys.modules.keys())
from bot.rules.pictures import RegionMap
picture, start = RegionMap.model_validate_json(sys.stdin.read()), time.perf_counter()
bot.pictures.draw(picture)
print(json.dumps([libraries, imported, time.perf_counter() - start, memory() - idle]))
"""


def row(what: str, figure: str, target: str = "") -> None:
    print(f"| {what} | {figure} | {target} |")


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{int(seconds < 0.01)}f} ms"


def start_up() -> None:
    picture = samples()["map"].model_dump_json()
    done = subprocess.run([sys.executable, "-c", START], input=picture, text=True, stdout=subprocess.PIPE, check=True)
    libraries, imported, first, memory = json.loads(done.stdout)
    row("Libraries for pictures in a bot that has drawn none", ", ".join(libraries) or "none", "none")
    row("Importing `bot.pictures`", ms(imported), "no cost")
    row("The first picture", f"{ms(first)}, {memory:.0f} MiB")


async def drawing(table: Bench, rounds: int) -> None:
    pictures = samples()
    await table.found(QUIET, DEFAULT, 0)
    _, waits = await timed_beside(table, asyncio.to_thread(draw, pictures["map-1"]))
    row("Another guild's wait during the first picture", summary(waits), TARGET)
    from bot.pictures import lettering

    def afresh(name: str) -> tuple[float, float]:
        """Draw as for a campaign whose names were never drawn. Return the seconds, and those of CPU."""
        lettering._line.cache_clear()
        start, cpu = perf_counter(), thread_time()
        draw(pictures[name])
        return perf_counter() - start, thread_time() - cpu

    for name, what in PICTURES.items():
        times, cpu = zip(*(afresh(name) for _ in range(rounds)), strict=True)
        row(what, f"{ms(median(times))}, at worst {ms(max(times))}; CPU {ms(median(cpu))}", "under 300 ms")
    _, waits = await timed_beside(table, asyncio.to_thread(list, map(afresh, PICTURES)))
    row("Another guild's wait while each is drawn once more", summary(waits), TARGET)


def lengthen(path: Path, lines: int) -> None:
    """Repeat the last entry, a fee with its event, once an hour, until the ledger is this long."""
    with closing(sqlite3.connect(path)) as db, db:
        [(last, count, minute)] = db.execute("SELECT max(entry), count(*), max(minute) FROM ledger")
        more = lines - count
        numbers = f"WITH RECURSIVE more(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < {more})"
        moved = {"id": "id + n", "entry": "entry + n", "minute": "minute + 60 * n", "balance": "balance + amount * n"}
        for table, key in (("journal", "id"), ("ledger", "entry"), ("events", "entry")):
            columns = ", ".join(moved.get(name, name) for _, name, *_ in db.execute(f"PRAGMA table_info({table})"))
            db.execute(f"{numbers} INSERT INTO {table} SELECT {columns} FROM {table}, more WHERE {key} = {last}")
        for kind, field, value in (
            ("clock", "minute", minute + 60 * more),
            ("company", "treasury", db.execute("SELECT sum(amount) FROM ledger").fetchone()[0]),
        ):
            db.execute(f"UPDATE records SET body = json_set(body, '$.{field}', ?) WHERE kind = ?", (value, kind))


async def charts(table: Bench, rounds: int) -> None:
    guilds = table.runner.guilds
    for lines in (SHORT, LONG):
        await table.found(lines, "middenhjem", 0)
        await table.act(lines, call(mercs.enlist, COMPANY, "infantry", None, 5, {}))
        await table.act(lines, call(ledger.earn, 100, "A fee"))
        lengthen(guilds.path(lines), lines)
        async with guilds.open(lines) as file:
            file.loaded.clear()
    for what, whole in (("`/company chart`", False), ("Its outline from the start", True)):
        read: dict[int, list[float]] = {SHORT: [], LONG: []}
        drawn: dict[int, list[float]] = {SHORT: [], LONG: []}
        for lines in [SHORT, LONG] * 3 * rounds:
            read[lines].append(await table.act(lines, call(chart.show_chart, whole=whole)))
            assert table.answer
            start = perf_counter()
            await asyncio.to_thread(draw, *table.answer.report.pictures)
            drawn[lines].append(read[lines][-1] + perf_counter() - start)
        for stage, times in (("the card", read), ("with its picture", drawn)):
            short, long = median(times[SHORT]), median(times[LONG])
            figure = f"{ms(short)} and {ms(long)}: ×{long / short:.2f}"
            row(f"{what}, {stage}, at {SHORT} and {LONG:,} lines", figure, "at most ×2")


async def layouts(table: Bench) -> None:
    links = [Link(str(a), str(b), distance) for a, b, distance in roads(ROUTES, 1)][:ROUTES]
    spots = [Spot(name) for name in dict.fromkeys(end for link in links for end in link[:2])]
    cases = (
        (f"Laying out {ROUTES - 1:,} routes from nothing", spots, links[:-1]),
        ("With one more route", spots, links),
        ("With a job's site", [*spots, Spot("Cave", minor=True)], [*links, Link("7", "Cave", 40)]),
        ("The same again", spots, links),
    )
    for what, places, ways in cases:
        seconds, waits = await timed_beside(table, asyncio.to_thread(lay_out, places, ways))
        row(what, f"{ms(seconds)}, while another guild waits {summary(waits)}")


async def main(rounds: int) -> None:
    print(f"{os.cpu_count()} cores\n\n| Work | Measured | Target |\n| --- | --- | --- |")
    start_up()
    async with bench() as table:
        await drawing(table, rounds)
        await charts(table, rounds)
        await layouts(table)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    asyncio.run(main(parser.parse_args().rounds))

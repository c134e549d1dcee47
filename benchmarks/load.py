"""How long a command waits while other guilds keep the process busy. Linux only.

python -m benchmarks.load neighbour [--ruleset whq]
python -m benchmarks.load busy
python -m benchmarks.load uploads
python -m benchmarks.load crowd [--guilds 5000] [--world]
"""

import argparse
import asyncio
import resource
import shutil
import sqlite3
from collections import Counter
from collections.abc import Awaitable, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from time import perf_counter
from unittest.mock import patch

import discord

from benchmarks.bench import CHANNEL, COMPANY, Bench, bench, gm_of
from benchmarks.speed import LONG, lengthen
from benchmarks.uploads import uploads
from benchmarks.waits import GAP, QUIET, SPEND, TARGET, summary, timed_beside, waits_while
from bot.actions import access, companies, mercs, roster_import
from bot.actions.clock import advance
from bot.actions.timetable import schedule
from bot.formats import export, roster
from bot.rules import limits
from bot.rules.action import Call, call
from bot.rules.ruleset import DEFAULT, rulesets
from bot.rulesets.traveller import star_map
from bot.rulesets.traveller.sector import read_sector
from bot.rulesets.traveller.uwp import MOST_WORLDS
from bot.store.threads import in_thread
from bot.ticker import Ticker
from bot.ui.addresses import Request
from bot.ui.options import best_matches
from bot.ui.store_actions import campaigns, exports, log, spreadsheets, undo

CROWD_MERCS = 20
LARGEST, COPY, SMALL = 2, 3, 4  # guilds

HEADINGS = f"Which takes | Another's wait (target {TARGET})"


async def beside(table: Bench, name: str, work: Awaitable[object]) -> None:
    seconds, waits = await timed_beside(table, work)
    print(f"| {name} | {seconds:.1f} s | {summary(waits)} |", flush=True)


async def import_roster(table: Bench) -> None:
    role = await table.first_role(LARGEST)
    text = "Name,Role\n" + "".join(f"Merc {n},{role}\n" for n in range(limits.MERCS))
    await table.act(LARGEST, call(roster_import.import_roster, await in_thread(roster.read, text.encode()), COMPANY))
    await table.press(LARGEST, "Import")


async def miss_a_suggestion(table: Bench) -> None:
    game = await table.runner.look(gm_of(LARGEST))
    await in_thread(lambda: best_matches("Zymurgy", access.merc_names(game)))


async def beside_long_details(table: Bench, ruleset: str) -> None:
    await table.found(SMALL, "whq", 50)
    await table.act(SMALL, call(advance.advance, limits.ADVANCE_STEPS))
    assert table.answer and table.answer.report.entry
    details = call(log.show_entry, table.answer.report.entry, details=True)
    await beside(table, f"{ruleset} | the Details of a 400-day advance", table.act(SMALL, details))
    await beside(table, f"{ruleset} | their next page", table.press(SMALL, "Next"))


async def export_and_restore(table: Bench, ruleset: str) -> None:
    async def restore() -> None:
        assert table.answer
        for file in table.answer.report.files:
            await table.act(COPY, call(exports.restore, await in_thread(export.read_any, file.content)))

    await table.act(LARGEST, call(exports.export_campaign))
    await beside(table, f"{ruleset} | restore", restore())
    await table.act(LARGEST, SPEND)
    async with table.runner.guilds.lock(LARGEST) as file:
        await file.close()
        lengthen(file.path, LONG)
    for name, action in (("export", call(exports.export_campaign)), ("/company export", call(spreadsheets.export))):
        await beside(table, f"{ruleset} | {name}, with {LONG:,} entries", table.act(LARGEST, action))


async def chart_worlds(table: Bench, ruleset: str) -> None:
    async def import_sector() -> None:
        rows = "".join(f"World {n}\tA788899-C\n" for n in range(MOST_WORLDS - 1))
        sector = await in_thread(read_sector, f"Name\tUWP\n{rows}".encode())
        await table.act(LARGEST, call(star_map.import_sector, sector, confirmed=True))

    await beside(table, f"{ruleset} | import {MOST_WORLDS:,} worlds", import_sector())
    await beside(table, f"{ruleset} | /traveller worlds", table.act(LARGEST, call(star_map.show_worlds)))


async def beside_the_largest(table: Bench, key: str) -> None:
    ruleset = rulesets()[key].name

    async def doing(name: str, action: Call) -> None:
        await beside(table, f"{ruleset} | {name}", table.act(LARGEST, action))

    await table.found(QUIET, key, 150)
    await table.found(LARGEST, key, 0)
    if key == "traveller":
        await chart_worlds(table, ruleset)
    if key == "whq":  # where a long advance rolls the most
        await beside_long_details(table, ruleset)
    await beside(table, f"{ruleset} | import {limits.MERCS:,} mercs", import_roster(table))
    await beside(table, f"{ruleset} | a suggestion that misses", miss_a_suggestion(table))
    await doing("/roster", call(mercs.roster))
    await doing("8 ticks", call(advance.advance, 8))
    await doing("undo them", call(undo.undo))
    await doing("the longest advance", call(advance.advance, limits.ADVANCE_STEPS))
    await export_and_restore(table, ruleset)


async def neighbour(keys: Sequence[str]) -> None:
    print(f"| Ruleset | One guild does | {HEADINGS} |\n|{' --- |' * 4}")
    for key in keys:
        async with bench() as table:
            await beside_the_largest(table, key)


async def long_actions(table: Bench) -> None:
    guilds = range(10, 16)
    for guild in guilds:
        await table.found(guild, "whq", 300)

    async def advance_them_all() -> None:
        advances = asyncio.gather(*(table.act(guild, call(advance.advance, 30)) for guild in guilds))
        await asyncio.sleep(0.1)
        seconds = await table.act(QUIET, call(advance.advance))
        await advances
        table.remarks.append(f"Beside six long actions, a seventh guild's advance takes {seconds * 1000:.0f} ms.")

    await beside(table, "Six guilds make a long advance", advance_them_all())


async def many_campaigns(table: Bench) -> None:
    busy, other, channels = 20, 21, range(CHANNEL + 1, CHANNEL + 9)
    for guild, channel in [*((busy, channel) for channel in channels), (other, CHANNEL)]:
        for action in (call(campaigns.start, DEFAULT, None, None), call(schedule.arrange, "auto", every="1d")):
            await table.act(guild, action, channel)
    ticker, real_now = Ticker(table.runner), discord.utils.utcnow
    ticker.watch([busy, other])
    await asyncio.sleep(0.1)

    async def fall_due() -> None:
        async with table.runner.guilds.lock(busy):
            with patch("discord.utils.utcnow", lambda: real_now() + timedelta(days=1)):
                start = perf_counter()
                ticker.check_clock()
                while CHANNEL not in table.posted:  # noqa: ASYNC110
                    await asyncio.sleep(0.001)
                table.remarks.append(
                    f"Beside those eight, another's tick takes {(perf_counter() - start) * 1000:.0f} ms."
                )

    await beside(table, "Eight campaigns fall due in a guild that is busy", fall_due())
    await ticker.close()


async def slow_discord(table: Bench) -> None:
    async def sees(channel: int) -> bool:
        await asyncio.sleep(1)
        return True

    elsewhere = replace(gm_of(QUIET, CHANNEL + 1), sees=sees)
    work = table.runner.act(elsewhere, Request(call(companies.show)), table)
    await beside(table, "Discord takes a second over a question from the same guild", work)


async def busy() -> None:
    print(f"| Meanwhile | {HEADINGS} |\n|{' --- |' * 3}")
    async with bench() as table:
        await table.found(QUIET, DEFAULT, 150)
        for trial in (long_actions, slow_discord, many_campaigns):  # the last one closes the runner
            await trial(table)
    print("", *table.remarks, sep="\n")


async def crowd(count: int, world: bool) -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024))
    guilds = range(1, count + 1)
    async with bench() as table:
        store = table.runner.guilds
        await (table.found_world(1, 1) if world else table.found(1, DEFAULT, CROWD_MERCS))
        await table.act(1, call(schedule.arrange, "auto", every="1d"))
        await store.close()
        for guild in guilds[1:]:
            shutil.copy(store.path(1), store.path(guild))

        # All are armed first, and fall due together once that is over.
        real_now, lead = discord.utils.utcnow, timedelta(seconds=5 + count / 100)
        shift = timedelta(days=1) - lead
        with patch("discord.utils.utcnow", lambda: real_now() + shift):
            ticker = Ticker(table.runner)
            ticker.watch(guilds)
            while not table.posted:  # noqa: ASYNC110
                await asyncio.sleep(GAP)
            start = perf_counter()
            waits = await waits_while(table, guilds, lambda: len(table.posted) < count)
            seconds = perf_counter() - start
            await ticker.close()
        await store.close()

        ticks: Counter[int] = Counter()
        for guild in guilds:
            with closing(sqlite3.connect(store.path(guild))) as db:
                ticks.update(db.execute("SELECT count(*) FROM journal WHERE action = 'clock.tick'").fetchone())
    print(f"Guilds by their number of ticks: {dict(ticks)}, in {seconds:.1f} s (target: one each)")
    print(f"A command's wait: {summary(waits)} (target {TARGET})")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB (target 300 MB)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=["neighbour", "busy", "uploads", "crowd"])
    parser.add_argument("--ruleset", choices=rulesets())
    parser.add_argument("--guilds", type=int, default=5000)
    parser.add_argument("--world", action="store_true", help="a crowd of living worlds, each with a lieutenant")
    args = parser.parse_args()
    match args.trial:
        case "neighbour":
            asyncio.run(neighbour([args.ruleset] if args.ruleset else list(rulesets())))
        case "busy":
            asyncio.run(busy())
        case "uploads":
            uploads()
        case "crowd":
            asyncio.run(crowd(args.guilds, args.world))

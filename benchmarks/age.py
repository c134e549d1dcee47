"""How the inbox and the chronicle's card grow from 100 ticks to 1,100. Each should take at most 1.5 times as long.

A company of 20 earns a fee at every tick, so the two campaigns differ only in their history. With --world, lieutenants
play a living world of three companies, and the inbox's time also depends on what happens to wait in it. The
chronicle's file follows its card, and is timed apart.

python -m benchmarks.age [--world]
"""

import argparse
import asyncio
from collections import defaultdict
from statistics import median
from time import perf_counter

from benchmarks.bench import CHANNEL, Bench, bench
from bot.actions import companies, inbox, ledger
from bot.actions.clock import advance
from bot.rules.action import Call, call
from bot.rules.game import Actor
from bot.rules.ruleset import DEFAULT
from bot.ui.addresses import Request
from bot.ui.callers import Origin
from bot.ui.store_actions import chronicle

ABSENCE = 10  # ticks
READERS = range(2 * 10**17, 2 * 10**17 + 15)  # players of one company; each gives one sample of a first read


async def pass_ticks(table: Bench, guild: int, count: int, world: bool) -> None:
    for _ in range(count):
        if not world:
            await table.act(guild, call(ledger.earn, 100, "Guarding the mill"))
        await table.act(guild, call(advance.advance))


async def read(table: Bench, guild: int, reader: int, view: Call) -> float:
    start = perf_counter()
    await table.runner.act(Origin(guild, Actor(reader), channel=CHANNEL), Request(view), table)
    return perf_counter() - start


async def main(ages: list[int], world: bool) -> None:
    samples: defaultdict[str, defaultdict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    async with bench() as table:

        async def sample(name: str, view: Call) -> None:
            for reader in READERS:
                for age in ages:  # each is a guild's id too
                    samples[name][age].append(await read(table, age, reader, view))

        for age in ages:
            await (table.found_world(age, 3) if world else table.found(age, DEFAULT, 20))
            for reader in READERS:
                await table.act(age, call(companies.invite, reader))
            await pass_ticks(table, age, age, world)
        await sample("/inbox, on a first read", call(inbox.show))
        for age in ages:
            await pass_ticks(table, age, ABSENCE, world)
        await sample(f"/inbox, after {ABSENCE} ticks away", call(inbox.show))
        await sample("/chronicle, the card", call(chronicle.chronicle))
        await sample("/chronicle of one company, the card", call(chronicle.chronicle, 1))
        await sample("Recap", call(chronicle.recap))
        await sample("/chronicle, the file", call(chronicle.as_file))
    print(f"| Work | {ages[0]:,} ticks | {ages[1]:,} ticks | Ratio |\n|{' --- |' * 4}")
    for name, by_age in samples.items():
        young, old = (median(by_age[age]) * 1000 for age in ages)
        print(f"| {name} | {young:.1f} ms | {old:.1f} ms | {old / young:.1f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ticks", type=int, nargs=2, default=[100, 1_100], help="the two ages to compare")
    parser.add_argument("--world", action="store_true", help="play a living world")
    options = parser.parse_args()
    asyncio.run(main(options.ticks, options.world))

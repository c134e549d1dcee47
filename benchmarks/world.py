"""What a tick of a living world costs, with ten companies under their lieutenants: python -m benchmarks.world"""

import argparse
import asyncio
from datetime import timedelta
from statistics import median
from time import perf_counter
from unittest.mock import patch

import discord

from benchmarks.bench import CHANNEL, Bench, bench
from bot.actions import mercs
from bot.actions.clock import advance
from bot.actions.timetable import schedule
from bot.rules.action import call
from bot.rules.game import Game
from bot.ui.addresses import Request
from bot.ui.callers import Origin

COMPANIES, YOUNG, TIMED = 10, 50, 48
GROWTH_TARGET = 1.5


class World:
    """A guild whose every tick comes a day after the last."""

    def __init__(self, table: Bench, guild: int) -> None:
        self.table, self.guild, self.now = table, guild, discord.utils.utcnow()

    async def begin(self) -> None:
        await self.table.found_world(self.guild, COMPANIES)
        await self.table.act(self.guild, call(schedule.arrange, "auto", every="1d"))
        self.now = discord.utils.utcnow()

    async def tick(self) -> float:
        """The seconds until it is committed."""
        self.now += timedelta(days=1)
        with patch("discord.utils.utcnow", lambda: self.now):
            start = perf_counter()
            await self.table.runner.act(Origin(self.guild), Request(call(advance.tick), 1))
            seconds = perf_counter() - start
        await self.table.runner.courier.retry(self.guild, 1)
        return seconds

    async def look(self) -> Game:
        return await self.table.runner.look(Origin(self.guild, channel=CHANNEL))

    async def sizes(self) -> dict[str, int]:
        game = await self.look()
        return {company.name: len(game.serving(company.id)) for company in game.companies()}

    async def muster(self, sizes: dict[str, int]) -> None:
        for name, size in (await self.sizes()).items():
            if sizes[name] > size:
                await self.table.act(self.guild, call(mercs.enlist, name, "Infantry", None, sizes[name] - size, {}))


async def main(age: int) -> None:
    async with bench() as table:
        old, young = World(table, 1), World(table, 2)
        for world in (old, young):
            await world.begin()
        early = [await young.tick() for _ in range(YOUNG)]
        mercs_early = sum((await young.sizes()).values())
        for _ in range(age):
            await old.tick()
        await young.muster(sizes := await old.sizes())
        await old.muster(await young.sizes())
        # In turn, so that whatever else the machine does falls on both alike.
        after_many, after_few = map(
            median, zip(*[(await old.tick(), await young.tick()) for _ in range(TIMED)], strict=True)
        )
    print(
        f"The first {YOUNG} ticks, to {mercs_early} mercs: median {median(early) * 1000:.1f} ms, "
        f"at worst {max(early) * 1000:.0f} ms"
    )
    print(
        f"With {sum(sizes.values())} mercs: {after_few * 1000:.1f} ms after {YOUNG} ticks and "
        f"{after_many * 1000:.1f} ms after {age:,}, ×{after_many / after_few:.2f} (target ×{GROWTH_TARGET})"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ticks", type=int, default=1100)
    asyncio.run(main(parser.parse_args().ticks))

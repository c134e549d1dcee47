"""How commands and ticks grow from 300 mercs to 3,000. Ten times the time would be linear.

python -m benchmarks.growth
"""

import asyncio
from collections import defaultdict
from statistics import median

from benchmarks.bench import COMPANY, Bench, bench
from bot.actions import companies, ledger, mercs
from bot.actions.clock import advance
from bot.rules.action import Call, call
from bot.rules.ruleset import rulesets
from bot.rulesets.middenhjem import loyalty
from bot.rulesets.middenhjem.health import infirmary
from bot.rulesets.middenhjem.travel import marching
from bot.ui.store_actions import spreadsheets, undo

SIZES = (300, 3_000)
ROUNDS = 9

SHARED = {
    "/roster": call(mercs.roster),
    "/merc show": call(mercs.show, "#150"),
    "/company show": call(companies.show),
    "/company spend": call(ledger.spend, 1, "Ale"),
    "/company export": call(spreadsheets.export),
    "/clock": call(advance.show),
    "one tick": call(advance.advance),
    "8 ticks, with payday": call(advance.advance, 8),
}
OWN = {
    "middenhjem": {
        "/travel plan": call(marching.plan, 100, marching.Changes()),
        "/loyalty check": call(loyalty.order),
        "/wound": call(infirmary.wound, "#150", 8),
        "/heal infirmary": call(infirmary.infirmary),
    }
}


async def timed_and_undone(table: Bench, guild: int, action: Call) -> float:
    seconds = await table.act(guild, action)
    assert table.answer
    if table.answer.report.entry and action.action != "loyalty.check":
        await table.act(guild, call(undo.undo))
    return seconds


async def triage(table: Bench, size: int) -> float:
    await table.found(size, "middenhjem", size * 2 // 3)
    await table.act(size, call(mercs.enlist, COMPANY, "scout", None, size // 3, {"wounds": 6, "condition": "bleeding"}))
    return median([await timed_and_undone(table, size, call(infirmary.triage)) for _ in range(ROUNDS)])


async def main() -> None:
    print(f"| Ruleset | Work | {SIZES[0]} mercs | {SIZES[1]:,} mercs | Ratio |\n|{' --- |' * 5}")
    for key, ruleset in rulesets().items():
        async with bench() as table:
            for size in SIZES:
                await table.found(size, key, size)
            role, samples = await table.first_role(SIZES[0]), defaultdict(list)
            works = SHARED | OWN.get(key, {}) | {"/gm enlist": call(mercs.enlist, COMPANY, role, None, 1, {})}
            for _ in range(ROUNDS):
                for name, action in works.items():
                    for size in SIZES:
                        samples[name, size].append(await timed_and_undone(table, size, action))
            for name in works:
                small, large = (median(samples[name, size]) * 1000 for size in SIZES)
                print(f"| {ruleset.name} | {name} | {small:.1f} ms | {large:.1f} ms | {large / small:.1f} |")
    async with bench() as table:
        small, large = [await triage(table, size) * 1000 for size in SIZES]
        print(
            f"| Middenhjem | /heal triage, a third bleeding | {small:.1f} ms | {large:.1f} ms | {large / small:.1f} |"
        )


if __name__ == "__main__":
    asyncio.run(main())

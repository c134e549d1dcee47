"""Actions that say by convention what is now declared."""

from unittest.mock import patch

import discord
import pytest

from bot.rules import action as actions
from bot.rules.report import Report, report
from bot.ui.interactions import run


@pytest.fixture(autouse=True)
def _own_registry():
    with patch.dict(actions.ACTIONS):
        yield


async def as_command(table, function):
    actions.action("test.released")(function)

    @table.env.bot.tree.command(name="released")
    async def command(interaction: discord.Interaction):
        await run(interaction, function)

    await table.env.bot.tree.sync()
    return await table.player("released")


async def test_an_async_action_gets_the_store(ravens):
    async def count(desk):
        [(entries,)] = await desk.file.db.execute_fetchall("SELECT count(*) FROM journal")
        return report(f"{entries} entries")

    assert (await as_command(ravens, count)).title == "2 entries"


@pytest.mark.parametrize("flags", [{"logged": False}, {"entry": 1}])
async def test_a_view_and_an_old_entry_are_private_and_not_stored(ravens, flags):
    def peek(game):
        return Report(title="Peek", **flags)

    before = ravens.dump()
    assert (await as_command(ravens, peek)).private and ravens.dump() == before

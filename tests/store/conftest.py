import asyncio

import pytest

from bot.cli import main
from tests.harness import Table


@pytest.fixture
async def neighbours(ravens):
    """A second server of the same bot."""
    table = Table(ravens.env, ravens.home, ravens.dice)
    await table.gm("campaign start")
    await table.player("company found", name="The Wolves")
    return table


@pytest.fixture
def sellsword(table, monkeypatch, capsys):
    """The command line, on the table's home. It gives what was printed."""
    monkeypatch.setenv("SELLSWORD_HOME", str(table.home))
    monkeypatch.chdir(table.home)

    async def run(*argv, status=0):
        assert await asyncio.to_thread(main, list(map(str, argv))) == status
        return "".join(capsys.readouterr())

    return run

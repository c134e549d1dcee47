import sqlite3
from contextlib import closing

import pytest

from bot.store import schema

DAY = 24 * 60 * 60


@pytest.fixture(autouse=True)
def _impatient(monkeypatch, expect_errors):
    expect_errors("^Cannot use ", "^No tick in guild .* (locked|corrupt)")
    monkeypatch.setattr(schema, "BUSY_SECONDS", 0.01)


async def test_a_full_disk(ravens, neighbours, caplog):
    # At this limit SQLite gives the same error as when the disk has no room.
    async with ravens.env.bot.runner.guilds.open(ravens.guild.id) as file:
        await file.db.execute_fetchall("PRAGMA max_page_count = 1")
    card = await ravens.gm.refused("gm enlist", company="The Ravens", role="scout", count=100)
    assert "disk is full" in card
    assert "Nothing was changed" in card
    assert str(ravens.path) in caplog.text
    await neighbours.player("company spend", amount=5, note="Ale")
    assert "No entry mentions" in await ravens.gm("log", search="enlisted")
    await ravens.gm("gm enlist", company="The Ravens", role="scout", count=100)


async def test_a_locked_file_still_reads_and_its_tick_comes_late_and_once(ravens, neighbours):
    for table in (ravens, neighbours):
        await table.gm("campaign schedule", mode="auto", every="1d")
    purse = ravens.treasury()
    with closing(sqlite3.connect(ravens.path, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert "locked by another program" in await ravens.player.refused("company spend", amount=5, note="Ale")
        await ravens.player("company show")
        await neighbours.player("company spend", amount=5, note="Ale")
        await ravens.env.advance_time(DAY + 1)
        assert neighbours.posted()[-1].title == "A deluke passes"
        assert ravens.posted()[-1].title != "A deluke passes"
    await ravens.env.advance_time(3600)
    assert [card.title for card in ravens.posted()].count("A deluke passes") == 1
    await ravens.player("company spend", amount=5, note="Ale")
    assert ravens.treasury() == purse - 5


@pytest.mark.parametrize(
    "damage",
    [lambda file: b"rot" * 2000, lambda file: file[:4096] + b"\xff" * (len(file) - 4096), lambda file: file[:9000]],
    ids=["overwritten", "rotten pages", "cut short"],
)
async def test_a_corrupt_file_is_left_for_the_operator(ravens, neighbours, damage, caplog):
    await neighbours.gm("campaign schedule", mode="auto", every="1d")
    await ravens.env.bot.close()
    sound = ravens.path.read_bytes()
    ravens.path.write_bytes(damage(sound))
    await ravens.restart(down_for=DAY + 1)
    assert "corrupt. Ask whoever runs the bot to restore a backup" in await ravens.player("roster", refused=True)
    assert "corrupt" in await ravens.gm("campaign start", refused=True)
    assert await ravens.player.suggested("hire", "role") == []
    assert str(ravens.path) in caplog.text
    assert ravens.path.read_bytes() == damage(sound)
    assert neighbours.posted()[-1].title == "A deluke passes"
    await neighbours.player("company spend", amount=5, note="Ale")

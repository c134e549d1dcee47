import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.client import create_bot
from bot.store.home import Home


@pytest.fixture
def copies(tmp_path_factory):
    return tmp_path_factory.mktemp("backups") / "friday night #1?"


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


async def test_a_backup_of_a_running_bot_has_all_that_is_committed_and_no_more(ravens, neighbours, sellsword, copies):
    committed = ravens.dump()
    assert ravens.path.with_name(f"{ravens.path.name}-wal").stat().st_size, "the newest rows are in the log alone"
    async with ravens.env.bot.runner.guilds.open(ravens.guild.id) as file:
        await file.db.executescript("BEGIN IMMEDIATE; DELETE FROM ledger")
        assert "2 servers" in await sellsword("backup", copies)
        await file.db.rollback()
    assert dump(copies / "guilds" / ravens.path.name) == committed
    assert dump(copies / "guilds" / neighbours.path.name) == neighbours.dump()
    assert len(list((copies / "guilds").iterdir())) == 2
    await ravens.player("company spend", amount=5, note="Ale")


async def test_a_copy_that_is_put_back_by_hand_plays_on_and_voids_later_buttons(ravens, sellsword, copies):
    await sellsword("backup", copies)
    await ravens.player("company rename", name="The Crows")
    await sellsword("backup", copies)
    await ravens.player("company rename", name="The Mistakes")
    later = await ravens.player("company disband")
    await ravens.env.bot.close()
    for path in ravens.path.parent.glob(f"{ravens.path.name}-*"):
        path.unlink()
    shutil.copy(copies / "guilds" / ravens.path.name, ravens.path)
    await ravens.restart()
    assert (await ravens.player("company show")).title == "The Crows"
    assert "out of date" in await ravens.player.press(later, "Disband", refused=True)
    await ravens.gm("gm undo")
    assert (await ravens.player("company show")).title == "The Ravens"


async def test_a_backup_is_a_home_and_is_never_written_over_once_it_is_used_as_one(ravens, sellsword, copies):
    await ravens.env.bot.close()
    await sellsword("backup", copies)
    assert Home(copies).owner() == str(ravens.env.backend.application_id)
    await ravens.env.restart_bot(create_bot(copies))
    assert (await ravens.player("company show")).title == "The Ravens"
    assert "is a bot's home" in await sellsword("backup", copies, status=1)


async def test_a_corrupt_file_is_named_keeps_its_last_copy_and_stops_no_other(ravens, neighbours, sellsword, copies):
    await sellsword("backup", copies)
    good = ravens.dump()
    await neighbours.player("company spend", amount=5, note="Ale")
    await ravens.env.bot.close()
    ravens.path.write_bytes(ravens.path.read_bytes()[:4096] + b"rot" * 20_000)
    said = await sellsword("backup", copies, status=1)
    assert f"1 file could not be copied:\n  {ravens.path}: " in said
    assert dump(copies / "guilds" / ravens.path.name) == good
    assert dump(copies / "guilds" / neighbours.path.name) == neighbours.dump()
    assert not list(copies.rglob("*.partial"))


async def test_unfit_folders_are_refused(ravens, sellsword, copies):
    assert "is a bot's home" in await sellsword("backup", ".", status=1)
    assert "Cannot write to" in await sellsword("backup", ravens.path / "copies", status=1)
    copies.mkdir()
    Home(copies).belong_to("42")
    assert "the Discord application 42" in await sellsword("backup", copies, status=1)
    assert not list(copies.rglob("*.sqlite3"))

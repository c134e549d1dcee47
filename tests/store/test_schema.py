import sqlite3
from contextlib import closing

import pytest

from bot.store import schema

FORMAT = len(schema.migrations())


def upgrade(monkeypatch, script):
    scripts = (*schema.migrations(), script)
    monkeypatch.setattr(schema, "migrations", lambda: scripts)


async def test_a_new_file_needs_no_copy(ravens):
    assert ravens.sql("PRAGMA user_version") == [(FORMAT,)]
    assert ravens.sql("PRAGMA journal_mode") == [("wal",)]
    assert not list(ravens.home.rglob("*.format-*"))


async def test_a_migration_that_changes_no_record_keeps_the_undo_history(ravens, monkeypatch):
    upgrade(monkeypatch, "CREATE TABLE banners (colour TEXT);")
    await ravens.restart()
    assert "The Ravens: ready for work" in await ravens.gm("gm undo")


async def test_a_file_is_copied_before_it_is_migrated(ravens, monkeypatch):
    before = ravens.dump()
    upgrade(monkeypatch, "CREATE TABLE banners (colour TEXT);")
    await ravens.restart()
    assert (await ravens.player("company show")).title == "The Ravens"
    assert ravens.sql("SELECT * FROM banners") == []
    assert ravens.sql("PRAGMA user_version") == [(FORMAT + 1,)]
    with closing(sqlite3.connect(f"{ravens.path}.format-{FORMAT}")) as copy:
        assert list(copy.iterdump()) == before
        assert copy.execute("PRAGMA user_version").fetchall() == [(FORMAT,)]


async def test_going_back_to_that_copy_makes_later_buttons_stale(ravens, monkeypatch):
    upgrade(monkeypatch, "CREATE TABLE banners (colour TEXT);")
    await ravens.restart()
    later = await ravens.player("company show")
    await ravens.env.bot.close()
    ravens.path.with_name(f"{ravens.path.name}.format-{FORMAT}").replace(ravens.path)
    await ravens.restart()
    assert "out of date" in await ravens.player.press(later, "Affairs…", refused=True)


async def test_a_migration_that_fails_changes_nothing(ravens, monkeypatch):
    await ravens.env.bot.close()
    before = ravens.dump()
    upgrade(monkeypatch, "DELETE FROM ledger; DELETE FROM nowhere;")
    with pytest.raises(sqlite3.OperationalError, match="nowhere"):
        await schema.connect(ravens.path)
    assert ravens.dump() == before
    assert ravens.sql("PRAGMA user_version") == [(FORMAT,)]


async def test_a_newer_file_is_refused_untouched(ravens, neighbours, sellsword, expect_errors):
    expect_errors("^No tick in guild .* newer Sellsword")
    await ravens.env.bot.close()
    ravens.sql(f"PRAGMA user_version = {FORMAT + 1}")
    before = ravens.path.read_bytes()
    await ravens.restart()
    assert "written by a newer Sellsword" in await ravens.player("company spend", amount=5, note="Ale", refused=True)
    await neighbours.player("company spend", amount=5, note="Ale")
    await ravens.env.bot.close()
    assert "written by a newer Sellsword" in await sellsword("forget", "--user", ravens.player.id, status=1)
    assert ravens.path.read_bytes() == before


async def test_a_released_files_previews_are_noted_so_that_they_lapse(ravens):
    await ravens.gm("gm import", company="The Ravens", file=("roster.csv", b"Name,Role\n" + b"Runa,Scout\n" * 9))
    await ravens.env.bot.close()
    for thing in ("TABLE previews", "TABLE events", "TABLE mentions", "INDEX undone_entries"):
        ravens.sql(f"DROP {thing}")
    ravens.sql("ALTER TABLE ledger DROP COLUMN kind")
    ravens.sql("PRAGMA user_version = 1")
    await ravens.restart(down_for=2 * 86_400)
    await ravens.player("roll", dice="1d")
    assert ravens.sql("SELECT id FROM journal") == [(1,), (2,), (4,)]

import gzip
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

from bot.store.backup import keep_daily, kept, new_path
from bot.store.copies import write_copy
from bot.store.home import Home
from scripts.keep_fixtures import RELEASED
from tests.store.test_erasure import traces

DAY = 24 * 60 * 60
MONDAY = datetime(2030, 1, 7, tzinfo=UTC)


def backups(table):
    return kept(Home(table.home), table.guild.id)


def round_on(table, day, keeping=7):
    """The days, counted from MONDAY, whose backups are left after the round of this one."""
    keep_daily(Home(table.home), table.guild.id, MONDAY + timedelta(days=day), keeping)
    return [(backup.made - MONDAY).days for backup in backups(table)]


def holding(table, text):
    return [path.name for path in table.home.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


async def ale(table):
    return await table.player("company spend", amount=1, note="Ale")


async def found_scout(table):
    table.dice.script(1, 2, 2)
    return await table.player("hire", role="scout")


async def test_the_bot_backs_up_each_changed_guild_daily_and_a_corrupt_one_stops_no_other(
    ravens, neighbours, expect_errors
):
    await ravens.env.advance_time(DAY / 2)
    await ale(neighbours)
    await ravens.env.advance_time(2 * DAY)
    assert (len(backups(ravens)), len(backups(neighbours))) == (1, 2)
    assert (ravens.home / "backups").stat().st_mode & 0o077 == 0

    expect_errors(f"Cannot back up guild {ravens.guild.id}")
    await ravens.env.bot.runner.guilds.close()
    ravens.path.write_bytes(b"rot" * 2000)
    await ale(neighbours)
    await ravens.env.advance_time(9 * DAY)
    assert len(backups(ravens)) == 1
    assert b"The Ravens" in backups(ravens)[0].path.read_bytes()
    assert b"Ale" in backups(neighbours)[-1].path.read_bytes()


async def test_a_round_does_not_wait_for_a_guild_and_copies_only_what_is_committed(ravens):
    async with ravens.env.bot.runner.guilds.open(ravens.guild.id) as file:
        await file.db.executescript("BEGIN IMMEDIATE; DELETE FROM ledger")
        assert await ravens.env.bot.backups.make_round() == 1
        await file.db.rollback()
    with closing(sqlite3.connect(backups(ravens)[0].path)) as db:
        assert list(db.iterdump()) == ravens.dump()


async def test_seven_are_kept_and_the_last_week_is_always_in_reach(ravens):
    for day in range(9):
        await ale(ravens)
        left = round_on(ravens, day)
    assert left == [2, 3, 4, 5, 6, 7, 8]
    assert round_on(ravens, 100) == [8]
    await ale(ravens)
    assert round_on(ravens, 101) == round_on(ravens, 107) == [8, 101]
    assert round_on(ravens, 108) == [101]
    assert round_on(ravens, 109, keeping=0) == []


async def test_a_deleted_campaign_leaves_the_file_at_once_and_every_copy_in_eight_days(ravens):
    async with ravens.env.bot.runner.guilds.open(ravens.guild.id) as file:
        for setting in ("secure_delete", "fullfsync"):
            assert await file.db.execute_fetchall(f"PRAGMA {setting}") == [(1,)]
        await file.db.execute_fetchall("PRAGMA secure_delete = OFF")  # as an earlier release left some files
    for _ in range(5):
        await ravens.player("company spend", amount=1, note="Zymurgy " * 50)
    write_copy(ravens.path, ravens.path.with_name(f"{ravens.path.name}.format-1"))
    round_on(ravens, 0)
    await ravens.gm.press(await ravens.gm("campaign delete"), "Delete")
    await ravens.gm("campaign start")
    assert sorted(holding(ravens, "Zymurgy")) == sorted([backups(ravens)[0].path.name, f"{ravens.path.name}.format-1"])
    assert round_on(ravens, 1) == [0, 1]
    round_on(ravens, 8)
    assert holding(ravens, "Zymurgy") == []


async def test_a_restore_brings_a_day_back_and_no_later_button_acts_as_another_entrys(ravens, neighbours, sellsword):
    assert "no such backup" in await sellsword("restore")
    await ravens.env.bot.backups.make_round()
    [day], purse, theirs = backups(ravens), ravens.treasury(), neighbours.dump()
    listed = await sellsword("restore")
    assert f"Server {ravens.guild.id}\n  {day.name}  “The Middenhjem campaign” to entry #2\n" in listed
    assert str(neighbours.guild.id) in listed
    restoring = "restore", "--guild", ravens.guild.id, "--from"
    assert "already running" in await sellsword(*restoring, day.name, status=1)
    assert "is no backup" in await sellsword(*restoring, "yesterday", status=1)

    lost = [await found_scout(ravens)]
    for _ in range(2):  # the second time, the lost cards are those of the first restore
        await ravens.env.bot.close()
        assert "to entry #2" in await sellsword(*restoring, day.name)
        await ravens.restart()
        again = await found_scout(ravens)
        assert again.entry == lost[0].entry
        for card in lost:
            assert "restored from a copy" in await ravens.player.press(card, "Hire", refused=True)
        lost.append(again)
    [(campaign,)] = ravens.sql("SELECT id FROM campaigns")
    assert (ravens.treasury(campaign=campaign), neighbours.dump()) == (purse, theirs)
    assert ravens.sql("PRAGMA foreign_key_check") == []
    await ravens.restart()
    assert "signs with The Ravens" in await ravens.player.press(again, "Hire")

    await ravens.env.bot.close()
    assert "to entry #3" in await sellsword(*restoring, backups(ravens)[1].name), "a restore can be taken back"


async def test_a_corrupt_file_is_set_aside_whole_and_a_damaged_backup_changes_nothing(ravens, sellsword, tmp_path):
    await sellsword("backup", tmp_path / "elsewhere")
    await ravens.env.bot.close()
    ravens.path.write_bytes(b"rot" * 2000)
    restoring = "restore", "--guild", ravens.guild.id, "--from"
    await sellsword(*restoring, tmp_path / "elsewhere")
    [damaged], good = backups(ravens), ravens.dump()
    assert damaged.path.read_bytes() == b"rot" * 2000
    assert f"{damaged.name}  damaged" in await sellsword("restore", "--guild", ravens.guild.id)
    assert "Nothing was changed" in await sellsword(*restoring, damaged.name, status=1)
    assert ravens.dump() == good
    await ravens.restart()
    assert (await ravens.player("company show")).title == "The Ravens"


async def test_a_forgotten_user_leaves_the_backups_which_still_restore(ravens, sellsword):
    await ravens.env.bot.backups.make_round()
    [day] = backups(ravens)
    later = await found_scout(ravens)
    await ravens.env.bot.close()
    day.path.with_name("2020-01-01-000000-replaced.sqlite3").write_bytes(f"rot {ravens.player.id}".encode() * 200)
    await sellsword("forget", "--user", ravens.player.id)
    assert (traces(ravens.home, ravens.player.id), backups(ravens)) == ([], [day])
    await sellsword("restore", "--guild", ravens.guild.id, "--from", day.name)
    await ravens.restart()
    assert "a former player" in await ravens.gm("company show")
    assert "out of date" in await ravens.gm.press(later, "Hire", refused=True)


async def test_an_erased_guild_loses_its_backups_and_its_buttons_never_act_in_its_next_campaign(ravens, sellsword):
    old = await found_scout(ravens)
    await ravens.env.bot.backups.make_round()
    await ravens.env.bot.close()
    await sellsword("forget", "--guild", ravens.guild.id)
    assert holding(ravens, "The Ravens") == list(ravens.home.rglob(f"*{ravens.guild.id}*")) == []
    await ravens.restart()
    await ravens.gm("campaign start")
    await ravens.player("company found", name="The Crows")
    assert (await found_scout(ravens)).entry == old.entry
    assert "out of date" in await ravens.player.press(old, "Hire", refused=True)


async def test_a_restored_schedule_ticks_on(ravens, sellsword):
    await ravens.gm("campaign schedule", mode="auto", every="1d")
    await ravens.env.bot.backups.make_round()
    await ravens.env.bot.close()
    await sellsword("restore", "--guild", ravens.guild.id, "--from", backups(ravens)[0].name)
    await ravens.restart()
    await ravens.next_day()
    assert len(ravens.sql("SELECT * FROM journal WHERE action = 'clock.tick'")) == 1


async def test_a_backup_in_an_old_format_is_cleared_of_a_user_and_restores(ravens, sellsword):
    await ravens.env.bot.close()
    old = new_path(Home(ravens.home), ravens.guild.id, MONDAY)
    old.write_bytes(gzip.decompress((RELEASED / "0.1.0" / "middenhjem.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(old)) as db:
        [(user,)] = db.execute("SELECT max(actor) FROM journal")
    await sellsword("forget", "--user", user)
    assert traces(ravens.home / "backups", user) == []
    await sellsword("restore", "--guild", ravens.guild.id, "--from", old.stem)
    await ravens.restart()
    async with ravens.env.bot.runner.guilds.open(ravens.guild.id) as file:
        [campaign] = file.charters
        assert campaign != 1 and (await file.campaign(campaign)).records["company"]

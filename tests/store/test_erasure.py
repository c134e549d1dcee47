import random
import shutil

import pytest

from bot.demo import sandbox
from bot.store.copies import write_copy
from bot.store.erasure import erase_user
from bot.store.home import Home
from scripts.keep_fixtures import games, opening
from tests.harness import Person


def traces(home, number):
    """The files that hold an id, in their name or as SQLite stores text and integers."""
    return [
        path.name
        for path in home.rglob("*")
        if path.is_file()
        for content in [path.name.encode() + path.read_bytes()]
        if str(number).encode() in content or number.to_bytes(8) in content
    ]


async def migration_copy(table):
    copy = table.path.with_name(f"{table.path.name}.format-1")
    write_copy(table.path, copy)
    write_copy(table.path, table.path.with_name(f"{table.path.name}.restoring"))  # of a restore that was killed
    return copy


async def forget(table, sellsword, person):
    await table.env.bot.close()
    assert traces(table.home, person.id)
    said = await sellsword("forget", "--user", person.id)
    assert traces(table.home, person.id) == []
    await table.restart()
    return said


async def test_a_user_is_erased_everywhere_and_the_next_player_leads(ravens, neighbours, sellsword):
    player, rival, gm = ravens.player, ravens.rival, ravens.gm
    await player("sheet set", stat="IQ", value="14")
    await player("company invite", user=rival)
    await player("roll", dice="3d", private=True)
    await player("company switch", company="The Ravens")
    await gm("campaign gm", user=player)
    await gm("gm enlist", company="The Ravens", role="scout", name=f"Son of {player.id}")
    await gm("gm note", merc=f"Son of {player.id}", text=f"{'x' * 280} <@{player.id}> 3 times")
    await rival("company spend", amount=5, note=f"Ale for <@{player.id}> 2")
    await rival("sheet set", stat="IQ", value="11")
    await neighbours.gm("campaign gm", user=neighbours.guild.add_member(player.actor.user))
    await migration_copy(ravens)
    purse, entries = ravens.treasury(), ravens.sql("SELECT id, action FROM journal")

    assert "from 2 servers" in await forget(ravens, sellsword, player)

    assert (ravens.treasury(), ravens.sql("SELECT id, action FROM journal")) == (purse, entries)
    assert f"Led by <@{rival.id}>\n" in await rival("company show")
    assert "11" in await rival("sheet show")
    assert "Ale for" in await rival("log", search="ale")
    assert "no company yet" in await player.refused("company show")
    assert "Only a GM" in await player.refused("gm advance")
    assert "nothing to undo" in await gm.refused("gm undo")
    for entry, _ in entries:
        await gm("log", search=f"#{entry}")
    await gm("gm advance", unit="uke")
    await gm("gm undo")


async def test_a_company_that_loses_its_only_player_waits_for_a_new_captain(ravens, sellsword):
    ravens.dice.script(1, 2, 2)
    found = await ravens.player("hire", role="scout")
    await forget(ravens, sellsword, ravens.player)
    await ravens.gm("campaign show")
    await ravens.gm("company captain", user=ravens.rival)
    assert "signs with The Ravens" in await ravens.rival.press(found, "Hire")


@pytest.mark.parametrize("game", games())
async def test_every_game_plays_on_without_its_player(game, tmp_path):
    ruleset = games()[game]
    async with sandbox(tmp_path, ruleset, random.Random(1)) as table:
        await table.perform(opening(game))
    assert await erase_user(Home(tmp_path), table.player.id) == (1, [])
    assert traces(tmp_path, table.player.id) == []
    async with sandbox(tmp_path, ruleset, random.Random(1)) as table:
        gm = Person(table, table.gm)
        assert "a former player" in await gm("company show")
        for command in ("roster", "clock", "log"):
            await gm(command)
        await gm("gm advance", amount=30)
        await gm("company captain", user=table.gm)
        assert "a former player" not in await gm("company show")


async def test_a_campaign_that_loses_its_only_gm_can_be_given_another(ravens, sellsword):
    await forget(ravens, sellsword, ravens.gm)
    await ravens.player("campaign show")
    await ravens.player.refused("gm advance")
    await ravens.seat("owner", ravens.managers)("campaign gm", user=ravens.rival)
    await ravens.rival("gm advance")


async def test_two_users_of_one_campaign_are_erased_in_turn(ravens, sellsword):
    await ravens.player("company invite", user=ravens.rival)
    for person in (ravens.player, ravens.rival):
        await person("roll", dice="3d", private=True)
    for person in (ravens.player, ravens.rival):
        await forget(ravens, sellsword, person)
    await ravens.gm("hire", role="scout")


async def test_free_pages_and_a_killed_bots_log_are_cleared(ravens, sellsword, tmp_path_factory, monkeypatch):
    async with ravens.env.bot.runner.guilds.open(ravens.guild.id) as file:
        await file.db.executescript("PRAGMA secure_delete = OFF; DELETE FROM campaigns")
    killed = shutil.copytree(ravens.home, tmp_path_factory.mktemp("killed") / "home")
    assert f"{ravens.path.name}-wal" in traces(killed, ravens.player.id)
    monkeypatch.setenv("SELLSWORD_HOME", str(killed))
    assert "from 0 servers" in await sellsword("forget", "--user", ravens.player.id)
    assert traces(killed, ravens.player.id) == []


async def test_what_is_not_the_users_is_left_alone(ravens, neighbours, sellsword):
    before, copy = neighbours.dump(), await migration_copy(neighbours)
    await forget(ravens, sellsword, ravens.player)
    assert (neighbours.dump(), copy.exists()) == (before, True)

    await ravens.env.bot.close()
    one_digit_short = str(neighbours.player.id)[:-1]
    assert "from 0 servers" in await sellsword("forget", "--user", one_digit_short)
    assert "a channel or a role" in await sellsword("forget", "--user", neighbours.channel.id, status=1)
    assert (neighbours.dump(), copy.exists()) == (before, True)


async def test_a_corrupt_file_is_named_and_the_rest_are_cleared(ravens, neighbours, sellsword):
    await ravens.env.bot.close()
    ravens.path.write_bytes(b"rot" * 2000)
    assert str(ravens.path) in await sellsword("forget", "--user", neighbours.player.id, status=1)
    assert traces(ravens.home, neighbours.player.id) == []


async def test_a_guild_is_erased_with_its_copies_and_can_start_anew(ravens, neighbours, sellsword):
    await ravens.env.bot.close()
    await migration_copy(ravens)
    before = neighbours.dump()
    assert "Erased server" in await sellsword("forget", "--guild", ravens.guild.id)
    assert traces(ravens.home, ravens.guild.id) == traces(ravens.home, ravens.player.id) == []
    assert neighbours.dump() == before
    assert "Nothing is stored" in await sellsword("forget", "--guild", ravens.guild.id)
    await ravens.restart()
    assert "no campaign" in await ravens.player.refused("roster")
    await ravens.gm("campaign start")


async def test_nothing_is_erased_while_the_bot_runs(ravens, sellsword):
    before = ravens.dump()
    for whom in (("--user", ravens.player.id), ("--guild", ravens.guild.id)):
        assert "already running" in await sellsword("forget", *whom, status=1)
    assert ravens.dump() == before

import logging
from urllib.parse import parse_qs, urlparse

import discord
import pytest
import simcord
from simcord.backend.serializers import guild_create_payload

from bot.client import create_bot
from bot.rules.report import Refusal
from bot.store.home import Home
from tests.harness import Table

DAY = 24 * 60 * 60


def uploads(table):
    return sum(request.method == "PUT" and request.path.endswith("/commands") for request in table.env.http_requests)


async def test_a_bot_holds_nothing_before_it_logs_in(tmp_path):
    bot = create_bot(tmp_path / "home")
    assert not list(tmp_path.iterdir())
    await bot.close()
    assert not list(tmp_path.iterdir())


async def test_commands_are_uploaded_only_when_they_change(table, monkeypatch):
    await table.restart()
    assert uploads(table) == 1
    assert "</campaign start:" in (await table.player("help")).raw, "links need the ids, uploaded or not"

    describe = discord.app_commands.Command.to_dict
    monkeypatch.setattr(discord.app_commands.Command, "to_dict", lambda *a: describe(*a) | {"description": "New"})
    await table.restart()
    await table.restart()
    assert uploads(table) == 2


async def test_commands_that_discord_has_lost_are_uploaded_again(table):
    table.env.bot.tree.remove_command("roll")
    await table.env.bot.tree.sync()
    await table.restart()
    assert "🎲" in await table.player("roll", dice="3d")


async def test_the_invite_link_asks_for_just_what_is_needed(table, caplog):
    with caplog.at_level(logging.INFO):
        await table.restart()
    [link] = [line.split()[-1] for line in caplog.messages if line.startswith("Invite")]
    query = {name: value for name, [value] in parse_qs(urlparse(link).query).items()}
    assert query["client_id"] == str(table.env.backend.application_id)
    assert query["scope"] == "bot applications.commands"
    assert {name for name, wanted in discord.Permissions(int(query["permissions"])) if wanted} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "embed_links",
        "attach_files",
    }
    assert table.env.bot.intents == discord.Intents(guilds=True)


async def test_the_home_of_another_application_is_refused_before_anything_is_uploaded(tmp_path):
    first = create_bot(tmp_path)
    async with simcord.run(first) as env:
        await first.close()
    stranger = simcord.Env(create_bot(tmp_path))
    stranger.backend.application_id += 1
    with pytest.raises(Refusal, match=f"holds the data of the Discord application {env.backend.application_id}"):
        await stranger.start()
    await stranger.bot.close()
    assert {request.method for request in stranger.http_requests} <= {"GET"}
    assert Home(tmp_path).owner() == str(env.backend.application_id)


async def remove_bot(table):
    table.env.backend.remove_guild(table.guild.id)
    await table.env.settle()


async def test_a_guild_is_erased_30_days_after_it_removed_the_bot(ravens):
    neighbours = Table(ravens.env, ravens.home, ravens.dice)
    await neighbours.gm("campaign start")
    await ravens.gm("campaign schedule", mode="auto", every="1d")
    ravens.path.with_name(f"{ravens.path.name}.format-1").touch()
    before = ravens.dump()
    await remove_bot(ravens)
    await ravens.env.advance_time(30 * DAY - 60)
    assert ravens.dump() == before, "it is kept, and its clock stands still"
    await ravens.env.advance_time(61)
    assert not list(ravens.home.rglob(f"{ravens.guild.id}*"))
    await neighbours.gm("campaign show")


async def test_a_restart_does_not_lengthen_the_30_days(ravens):
    await remove_bot(ravens)
    await ravens.restart(down_for=29 * DAY)
    assert ravens.path.exists()
    await ravens.env.advance_time(DAY + 1)
    assert not ravens.path.exists()


async def test_a_removal_while_the_bot_was_away_counts_from_its_return(ravens):
    await ravens.env.bot.close()
    del ravens.env.backend.guilds[ravens.guild.id]
    await ravens.restart(down_for=90 * DAY)
    await ravens.env.advance_time(30 * DAY - 60)
    assert ravens.path.exists()
    await ravens.env.advance_time(61)
    assert not ravens.path.exists()


@pytest.mark.parametrize("while_away", [False, True])
async def test_inviting_the_bot_again_cancels_the_erasure(ravens, while_away):
    backend = ravens.env.backend
    guild = backend.guilds[ravens.guild.id]
    await remove_bot(ravens)
    await ravens.env.advance_time(29 * DAY)
    if while_away:
        await ravens.env.bot.close()
        await ravens.env.advance_time(5 * DAY)
    guild.channel_ids.clear()  # SimCord has dropped them, and has no call of its own for a return
    backend.guilds[guild.id] = guild
    if while_away:
        await ravens.restart()
    else:
        backend.emit("GUILD_CREATE", guild_create_payload(backend, guild))
    await ravens.env.advance_time(60 * DAY)
    assert ravens.treasury()

    await remove_bot(ravens)
    await ravens.env.advance_time(29 * DAY)
    assert ravens.treasury(), "a second removal has 30 days of its own"


async def test_an_outage_is_no_removal_even_across_a_new_session(ravens):
    ravens.env.backend.emit("GUILD_DELETE", {"id": str(ravens.guild.id), "unavailable": True})
    await ravens.env.settle()
    assert ravens.env.bot.get_guild(ravens.guild.id).unavailable
    await ravens.env.bot.on_shard_ready(0)
    await ravens.env.advance_time(90 * DAY)
    assert ravens.treasury()
    assert not list(ravens.home.glob("removed/*"))


async def test_an_interaction_restarts_the_30_days(ravens):
    ravens.env.bot._connection._remove_guild(ravens.env.bot.get_guild(ravens.guild.id))  # it has only the commands
    for _ in range(3):
        await ravens.player("roster")
        await ravens.env.advance_time(29 * DAY)
        assert ravens.path.exists()
    await ravens.env.advance_time(DAY + 1)
    assert not ravens.path.exists()


async def test_a_clock_that_is_wrong_at_the_start_erases_nothing_at_once(ravens):
    await remove_bot(ravens)
    await ravens.restart(down_for=365 * DAY)
    await ravens.env.advance_time(3000)
    assert ravens.path.exists()
    await ravens.env.advance_time(700)
    assert not ravens.path.exists()

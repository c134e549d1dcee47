"""Servers as Discord really has them: private threads, silent roles, the rate limit and lost sessions."""

import asyncio

import aiohttp
import discord
import pytest

from bot.config import read_config
from bot.rules.report import Refusal, view
from bot.rules.ruleset import rulesets
from tests.wire.confinement import running
from tests.wire.stand_in import GAME, GM, GUILD, PLAYER, PRIVATE_THREAD, ROLE, THREAD, Role

DEPUTY = 2 * 10**17  # a GM by role alone


async def test_a_private_thread_under_the_game_channel_is_another_channel(server, bot):
    assert not (await server.slash(GM, "gm advance", channel=THREAD)).private
    assert (await server.slash(GM, "gm advance", channel=PRIVATE_THREAD)).private
    await server.until(lambda: "A deluke passes" in server.titles(GAME))
    assert (server.titles(THREAD), server.titles(PRIVATE_THREAD)) == (["A deluke passes"], [])


async def test_a_private_thread_can_be_a_campaigns_own(server, bot):
    await server.slash(GM, "campaign start", channel=PRIVATE_THREAD, name="Secret")
    await server.slash(GM, "gm advance", channel=PRIVATE_THREAD)
    assert server.titles(PRIVATE_THREAD) == ["Secret begins", "A deluke passes"]
    assert "A deluke passes" not in server.titles(GAME)


async def test_a_silent_gm_role_is_explained_and_someone_is_pinged_in_its_place(server, bot):
    async def pinged_by_a_petition(name):
        call = await server.slash(PLAYER, "company found", name=name)
        await server.until(lambda: server.messages[-1]["content"])
        assert f"<@&{ROLE}>" in server.messages[-1]["content"], call.text
        return server.messages[-1]

    await server.slash(GM, "campaign set", setting="approval", value="on")
    await server.slash(GM, "campaign gm", role=Role(ROLE))
    await server.until(lambda: server.messages[-1]["embeds"][0]["title"] == "A permission is missing")
    assert "Allow anyone to @mention this role" in server.messages[-1]["embeds"][0]["description"].replace("\u200b", "")

    await server.press(GM, await server.slash(GM, "inbox"), "Turn my pings off")
    card = await pinged_by_a_petition("The Crows")
    assert f"<@{PLAYER}>" in card["content"] and "pass this card on" in card["embeds"][0]["description"]

    server.roles[DEPUTY] = [ROLE]
    await server.press(DEPUTY, await server.slash(DEPUTY, "inbox"), "Refuse")
    assert (await pinged_by_a_petition("The Rooks"))["content"] == f"<@&{ROLE}> <@{DEPUTY}>"

    await server.make_mentionable()
    await server.press(DEPUTY, await server.slash(DEPUTY, "inbox"), "Refuse")
    assert (await pinged_by_a_petition("The Jays"))["content"] == f"<@&{ROLE}>"


async def test_a_silent_role_for_the_schedule_is_explained_once(server, bot):
    await server.slash(GM, "campaign schedule", mode="auto", ping=Role(ROLE))
    await server.slash(GM, "campaign schedule", mode="remind")
    await bot.runner.close()
    assert [message["embeds"][0]["title"] for message in server.messages].count("A permission is missing") == 1


async def test_gm_roles_count_in_a_server_with_only_the_commands(server, tmp_path):
    async with running(server, tmp_path):
        await server.slash(GM, "campaign start", gm_role=Role(ROLE))
    server.has_bot, server.roles[DEPUTY] = False, [ROLE]
    async with running(server, tmp_path):
        assert "A deluke passes" in (await server.slash(DEPUTY, "gm advance")).text
        assert "Only a GM" in (await server.slash(PLAYER, "gm advance")).text


async def test_a_burst_of_cards_draws_no_429(server, bot):
    send = bot.runner.courier.send_unsaved
    await asyncio.gather(*(send(channel, view("News"), str(channel)) for channel in range(1, 81)))
    assert server.too_fast == 0 and all(server.titles(channel) == ["News"] for channel in range(1, 81))


async def test_the_stand_in_holds_the_rate_limit(server):
    async with aiohttp.ClientSession() as session:
        answers = [await session.get(f"http://127.0.0.1:{server.port}/api/users/@me") for _ in range(120)]
        assert {answer.status for answer in answers} == {200, 429} and server.too_fast


async def test_a_removal_during_a_lost_session_stops_the_ticks_and_starts_the_grace(server, tmp_path, monkeypatch):
    async def at_once(*args, **kwargs):
        """The library waits five seconds before it identifies again."""

    monkeypatch.setattr(discord.Client, "before_identify_hook", at_once)
    async with running(server, tmp_path) as bot:
        bot._connection.guild_ready_timeout = 0.05
        await server.slash(GM, "campaign start")
        await server.slash(GM, "campaign schedule", mode="auto", every="1d")
        server.has_bot = False
        await server.lose_the_session()
        await server.until((tmp_path / "removed" / str(GUILD)).exists)
        assert GUILD not in bot.ticker.watched


async def test_help_tells_a_reader_who_sees_no_embeds_what_to_switch_on(server, bot):
    assert "Show embeds" in (await server.slash(PLAYER, "help")).message["content"]
    assert not (await server.slash(PLAYER, "clock")).message["content"]


@pytest.mark.parametrize(("game", "own", "foreign"), [("whq", "whq", "battle"), ("middenhjem", "battle", "traveller")])
async def test_only_the_chosen_games_commands_are_uploaded(server, tmp_path, game, own, foreign):
    async with running(server, tmp_path, games=[game]):
        commands = {command["name"]: command for command in server.commands}
        assert {own, "hire", "gm"} <= commands.keys() and foreign not in commands
        campaign = {option["name"]: option for option in commands["campaign"]["options"]}
        assert ("world" in campaign) == (game == "middenhjem")
        assert [choice["value"] for choice in campaign["start"]["options"][0]["choices"]] == [game]
        assert f"{rulesets()[game].name} rules" in (await server.slash(GM, "campaign start")).text


def test_the_games_are_read_by_key_or_by_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert read_config().sellsword_games == []
    monkeypatch.setenv("SELLSWORD_GAMES", "Warhammer Quest, traveller middenhjem")
    assert read_config().sellsword_games == ["whq", "traveller", "middenhjem"]
    monkeypatch.setenv("SELLSWORD_GAMES", "gurps")
    with pytest.raises(Refusal, match=r"SELLSWORD_GAMES cannot be .*gurps.* any of middenhjem"):
        read_config()

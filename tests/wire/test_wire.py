"""The bot against the stand-in, for what SimCord cannot show."""

import asyncio
import gzip
import os
import signal
import sqlite3
import sys
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import aiohttp
import discord
import pytest

from bot.store.home import Shard
from bot.ui import responder
from tests.wire.confinement import running
from tests.wire.stand_in import APPLICATION, CHAT, DEFER, GAME, GM, GUILD, PLAYER, REPLY, StandIn

ROOT = Path(__file__).parents[2]
HOUR = 3600


def stored(home, query):
    with closing(sqlite3.connect(home / "guilds" / f"{GUILD}.sqlite3")) as db:
        return [value for (value,) in db.execute(query)]


def spent(home):
    return stored(home, "SELECT note FROM ledger WHERE amount < 0")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send this signal")
async def test_from_login_to_a_hired_scout_and_a_clean_stop(server, tmp_path):
    settings = {"DISCORD_TOKEN": "made-up", "SELLSWORD_HOME": str(tmp_path), "OPERATOR_CONTACT": "gm@example.org"}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.wire.confinement", str(server.port), "run"),
        cwd=tmp_path,
        env={"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT), **settings},
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        await server.connected()
        assert "gm@example.org" in (await server.slash(PLAYER, "help")).text
        assert (await server.slash(GM, "campaign start")).responses == [REPLY]
        await server.slash(PLAYER, "company found", name="The Ravens")
        for _ in range(30):  # the dice are real
            search = await server.slash(GM, "hire", role="scout", modifier=10)
            if any(button.get("label", "").startswith("Hire") for button in search.controls):
                break
            await server.slash(GM, "gm undo")
        assert "signs with The Ravens" in (await server.press(PLAYER, search, "Hire")).text
        process.send_signal(signal.SIGTERM)
        _, log = await asyncio.wait_for(process.communicate(), 30)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    assert (process.returncode, server.close_code) == (0, 1000)
    assert b"ERROR" not in log and b"Traceback" not in log
    assert [path.suffix for path in (tmp_path / "guilds").iterdir()] == [".sqlite3"], "a write-ahead log is left"
    assert stored(tmp_path, "SELECT json_extract(body, '$.role') FROM records WHERE kind = 'merc'") == ["Scout"]


async def test_nothing_but_the_stand_in_can_be_reached(server):
    async with StandIn() as other, aiohttp.ClientSession() as session:
        with pytest.raises(aiohttp.ClientConnectorError) as refusal:
            await session.get(f"http://127.0.0.1:{other.port}/api/users/@me")
        assert "only the stand-in" in str(refusal.value.os_error)
        async with session.get(f"http://127.0.0.1:{server.port}/api/users/@me") as answer:
            assert answer.ok


async def test_the_stand_in_holds_the_size_of_a_command(server, bot):
    large = {"name": "a" * 32, "description": "b" * 100}
    group = large | {"options": [large | {"options": [large] * 25}] * 3}
    with pytest.raises(discord.HTTPException, match="50035"):
        await bot.http.bulk_upsert_global_commands(APPLICATION, [group])


@pytest.mark.parametrize("clock_error", [0, HOUR, -HOUR, -20])
async def test_a_late_interaction_is_dropped_whatever_the_hosts_clock_says(server, tmp_path, clock_error):
    server.clock_error = clock_error
    async with running(server, tmp_path):
        await server.slash(GM, "campaign start")
        assert (await server.slash(PLAYER, "company found", name="The Ravens")).responses == [REPLY]
        question = await server.slash(PLAYER, "company disband")
        late = [
            await server.slash(PLAYER, "company spend", amount=5, note="Late", late=20),
            await server.press(PLAYER, question, "Disband", late=20),
        ]
        assert (await server.slash(PLAYER, "company spend", amount=5, note="Retry")).responses == [REPLY]
    assert [call.responses for call in late] == [[], []]
    assert spent(tmp_path) == ["Retry"]
    assert len(server.titles()) == 3


async def test_a_clock_that_jumps_costs_one_defer_and_no_command(server, bot, tmp_path):
    for jump in (365 * 24 * HOUR, 0):
        server.clock_error = jump
        calls = [await server.slash(PLAYER, "company spend", amount=5, note="Ale") for _ in range(2)]
        assert [call.responses for call in calls] == [[DEFER], [REPLY]]
    assert len(spent(tmp_path)) == 4


async def test_a_command_whose_defer_came_too_late_does_not_act_when_its_turn_comes(server, bot, tmp_path, monkeypatch):
    monkeypatch.setattr("tests.wire.stand_in.DEADLINE", 0)
    monkeypatch.setattr(responder, "PATIENCE", 0.01)
    async with bot.runner.guilds.open(GUILD):
        await server.slash(PLAYER, "company spend", amount=5, note="Ale")
        await asyncio.sleep(0.3)
    await bot.runner.close()
    assert spent(tmp_path) == []


async def test_a_502_after_an_accepted_reply_posts_the_card_once(server, bot):
    server.lose_next_receipt = True
    await server.slash(PLAYER, "company spend", amount=5, note="Ale")
    await bot.runner.close()
    assert len(server.messages) == 3


async def test_a_file_on_a_slow_line_arrives_and_restores(server, bot):
    server.upload_seconds = 3.1
    call = await server.slash(GM, "campaign export")
    await server.until(lambda: call.message["attachments"] or call.refused)
    content = server.content_of(*call.message["attachments"])
    assert call.private and b"The Ravens" in gzip.decompress(content)
    assert "is restored" in (await server.slash(GM, "campaign restore", file=("x.gz", content), channel=CHAT)).text


async def test_a_gm_moves_a_campaign_out_of_a_channel_that_the_bot_cannot_see(server, bot):
    await server.hide_from_the_bot(GAME)
    told = (await server.slash(PLAYER, "roster", channel=CHAT)).text
    assert "I cannot see" in told and "you cannot see" not in told
    assert "View Channel" in (await server.slash(GM, "campaign schedule", mode="auto", channel=CHAT)).text
    assert "is played here now" in (await server.slash(GM, "campaign channel", channel=CHAT)).text


async def test_a_server_with_only_the_commands_is_told_to_invite_the_bot_and_is_not_erased_while_it_plays(
    server, tmp_path
):
    async with running(server, tmp_path):
        await server.slash(GM, "campaign start")
    server.has_bot = False
    async with running(server, tmp_path) as bot:
        bot.departures.take_stock(Shard(0, 1), [])
        note = tmp_path / "removed" / str(GUILD)
        note.write_text((long_ago := discord.utils.utcnow() - timedelta(days=29)).isoformat())
        for command, options in (("campaign start", {"channel": CHAT}), ("campaign schedule", {"mode": "auto"})):
            call = await server.slash(GM, command, **options)
            assert call.private and f"(https://discord.com/oauth2/authorize?client_id={APPLICATION}&" in call.text
        assert not (await server.slash(PLAYER, "company found", name="The Ravens")).private
        assert datetime.fromisoformat(note.read_text()) > long_ago + timedelta(days=28)
    assert stored(tmp_path, "SELECT action FROM journal") == ["campaign.start", "company.found"]

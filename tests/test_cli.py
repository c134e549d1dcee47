import asyncio
import logging
import os
import re
import signal
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import discord
import pytest
import simcord

from bot.cli import main
from bot.client import Sellsword
from bot.config import Config, keep_token_private, read_config
from bot.store.home import Home
from tests.harness import ScriptedDice, Table

pytestmark = pytest.mark.usefixtures("terminal")

EXAMPLE = Path(__file__).parents[1] / ".env.example"


@pytest.fixture
def terminal(monkeypatch, tmp_path):
    """An empty folder, no settings but a home, and a stand-in for the gateway and for every HTTP request."""

    async def offline(*args, **kwargs):
        pytest.fail("a test tried to reach Discord")

    monkeypatch.setattr(aiohttp.ClientSession, "_request", offline)
    monkeypatch.setattr(Sellsword, "connect", offline)
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.chdir(tmp_path)
    for setting in Config.model_fields:
        monkeypatch.delenv(setting.upper(), raising=False)
    monkeypatch.setenv("SELLSWORD_HOME", str(tmp_path / "home"))
    level = logging.root.level
    yield
    logging.root.setLevel(level)


def refusal(capsys, *argv):
    assert main(argv) == 1
    [line] = capsys.readouterr().err.splitlines()
    return line


@pytest.mark.parametrize("token", [None, "", "  "])
def test_a_missing_token_gets_one_line_and_makes_no_home(token, monkeypatch, capsys, tmp_path):
    if token is not None:
        monkeypatch.setenv("DISCORD_TOKEN", token)
    assert "DISCORD_TOKEN is not set" in refusal(capsys, "run")
    assert not (tmp_path / "home").exists()


def closed(code):
    return discord.ConnectionClosed(SimpleNamespace(close_code=code), shard_id=0)


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (discord.LoginFailure(), "Discord rejected DISCORD_TOKEN"),
        (closed(4004), "Discord rejected DISCORD_TOKEN"),
        (closed(4011), "Raise SHARD_COUNT"),
        (aiohttp.ClientConnectionError("no route"), "Cannot connect to Discord: no route"),
        (TimeoutError(), "Cannot connect to Discord: TimeoutError"),
        (discord.HTTPException(SimpleNamespace(status=429, reason="Too Many Requests"), "<html>\nslow down"), "429"),
    ],
)
def test_a_failed_login_gets_one_line_without_the_token(error, words, monkeypatch, capsys):
    async def login(http, token):
        raise error

    monkeypatch.setattr(discord.http.HTTPClient, "static_login", login)
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    line = refusal(capsys, "run")
    assert words in line
    assert "made-up" not in line


def test_an_unwritable_home_gets_one_line(monkeypatch, capsys, tmp_path):
    (tmp_path / "home").write_text("a file, which stops root too")
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    assert f"Cannot write to {tmp_path / 'home'}" in refusal(capsys, "run")


def test_the_real_bot_keeps_out_of_the_demos_home(monkeypatch, capsys, tmp_path):
    assert main(["demo", "--no-serve", "--home", str(tmp_path / "home")]) == 0
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    assert "holds the demo's data" in refusal(capsys, "run")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (b"LOG_LEVEL=loud", "LOG_LEVEL cannot be “LOUD”. Input should be 'DEBUG', 'INFO'"),
        (b"SHARD_COUNT=two", "SHARD_COUNT cannot be “two”"),
        (b"BACKUP_DAYS=-1", "BACKUP_DAYS cannot be “-1”"),
        (b"SHARD_COUNT=0", "greater than 0"),
        (b"SHARD_IDS=0", "SHARD_IDS needs SHARD_COUNT"),
        (b"SHARD_COUNT=2\nSHARD_IDS=1,2", "from 0 to one below it"),
        (b"SHARD_COUNT=4\nSHARD_IDS=1-3", "SHARD_IDS cannot be “1-3”"),
        (b"PRIVACY_URL=example.org/privacy", "PRIVACY_URL cannot be “example.org/privacy”. It takes a web address"),
        ("LOG_LEVEL=INFO".encode("utf-16"), ".env is not UTF-8"),
    ],
)
def test_a_bad_setting_is_named(settings, words, capsys):
    Path(".env").write_bytes(settings)
    assert words in refusal(capsys, "run")


def test_settings_come_from_a_file_as_notepad_saves_it_and_the_environment_wins(monkeypatch):
    text = 'discord_token = "made-up"\r\n\r\nLOG_LEVEL=debug\r\nSHARD_COUNT=2\r\nSHARD_IDS=0, 3\r\nOTHER=1\r\n'
    Path(".env").write_bytes(text.encode("utf-8-sig"))
    monkeypatch.setenv("SHARD_COUNT", "4")
    config = read_config()
    assert (config.token, config.log_level, config.shard_count, config.shard_ids) == ("made-up", "DEBUG", 4, [0, 3])


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (r'"D:\tables\notes"', "a backslash begins an escape"),
        (r'"D:\games\"', "a backslash begins an escape"),
        (r"'D:\games\'", "a backslash begins an escape"),
        (r'"\\cellar\games"', "a backslash begins an escape"),
        (r"%APPDATA%\games", "%APPDATA% is not expanded"),
        ("$HOME/games", "$HOME is not expanded"),
    ],
)
def test_a_path_that_would_become_another_is_refused(written, words, monkeypatch, capsys):
    monkeypatch.delenv("SELLSWORD_HOME")
    Path(".env").write_text(f"SELLSWORD_HOME={written}\r\nLOG_LEVEL=INFO\r\n")
    assert words in refusal(capsys, "run")


@pytest.mark.parametrize("written", [r"D:\tables\notes", r"'D:\tables\notes'", r'"D:\\tables\\notes"'])
def test_a_windows_path_can_be_written_in_three_ways(written, monkeypatch):
    monkeypatch.delenv("SELLSWORD_HOME")
    Path(".env").write_text(f"SELLSWORD_HOME={written}\n")
    assert str(read_config().home) == r"D:\tables\notes"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
@pytest.mark.parametrize(
    ("token", "before", "after"), [("made-up", 0o644, 0o600), ("made-up", 0o640, 0o640), ("", 0o644, 0o644)]
)
def test_a_token_that_every_user_can_read_is_made_private(token, before, after):
    file = Path(".env")
    file.write_text(f"DISCORD_TOKEN={token}\n")
    file.chmod(before)
    keep_token_private()
    assert file.stat().st_mode & 0o777 == after


def test_the_example_explains_every_setting_and_changes_none():
    example, defaults = EXAMPLE.read_text(), read_config()
    assert re.findall(r"^#.*\n(\w+)=$", example, re.M) == [name.upper() for name in Config.model_fields]
    Path(".env").write_text(example)
    assert read_config() == defaults


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_closes_the_bot_cleanly_even_if_it_comes_twice(stop, monkeypatch, capsys, tmp_path):
    home, close, tables = tmp_path / "home", Sellsword.close, []

    async def start_in_simcord(bot, token):
        async with simcord.run(bot, shard_count=1) as env:
            tables.append(Table(env, home, ScriptedDice()))
            await tables[0].gm("campaign start")
            os.kill(os.getpid(), stop)
            await asyncio.Event().wait()

    async def close_under_a_second_signal(bot):
        os.kill(os.getpid(), stop)
        await close(bot)

    monkeypatch.setattr(Sellsword, "start", start_in_simcord)
    monkeypatch.setattr(Sellsword, "close", close_under_a_second_signal)
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    threads = set(threading.enumerate())
    assert main(["run"]) == 0
    assert "Traceback" not in capsys.readouterr().err
    assert list((home / "guilds").iterdir()) == [tables[0].path], "a write-ahead log is left"
    assert tables[0].env.bot.is_closed()
    Home(home).claim().close()
    for thread in set(threading.enumerate()) - threads:
        thread.join(30)
        assert not thread.is_alive()


@pytest.mark.parametrize("argv", [["backup", "copies"], ["forget", "--user", "123456789012345678"]])
def test_a_mistyped_home_is_not_taken_for_an_empty_one(argv, capsys, tmp_path):
    assert "Set SELLSWORD_HOME as it is set for the bot" in refusal(capsys, *argv)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("argv", [[], ["--user", "12"], ["--user", "@Runa"], ["--guild", "*"], ["--guild", "9" * 20]])
def test_forget_takes_one_whole_id(argv, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["forget", *argv])
    assert ("17 to 19 digits" if argv else "--user --guild is required") in capsys.readouterr().err

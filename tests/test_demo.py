import gzip
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import urllib.request
import webbrowser

import pytest

from bot import cli
from bot.cli import main
from bot.demo import sandbox, scene
from bot.rules.ruleset import rulesets
from bot.store.home import Home
from scripts.keep_fixtures import RELEASED, opening
from tests.archives import body, unpack
from tests.harness import Person


@pytest.fixture
def demo(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(cli, "user_data_path", lambda name, **_: tmp_path / "data" / name)

    def play(*flags):
        assert main(["demo", *map(str, flags)]) == 0
        out, err = capsys.readouterr()
        assert not err
        return out

    return play


@pytest.mark.parametrize("ruleset", rulesets())
def test_each_ruleset_has_a_scene_that_a_seed_fixes(ruleset, demo):
    scene = demo("--no-serve", "--ruleset", ruleset, "--seed", 1)
    assert "GM: /campaign start" in scene
    assert f"{rulesets()[ruleset].name} rules" in scene
    assert "🎲" in scene
    for flaw in ("That cannot be done", "Something went wrong", "<@", "**", "The table is open"):
        assert flaw not in scene
    assert demo("--no-serve", "--ruleset", ruleset, "--seed", 1) == scene
    assert demo("--no-serve", "--ruleset", ruleset, "--seed", 2) != scene


def test_a_whole_game_night_takes_forty_inputs_or_fewer_and_is_kept(demo, tmp_path):
    night = demo("--no-serve", "--scene", "night", "--home", tmp_path / "kept")
    for part in ("signs with", "are allies", "follows from", "The deed of", "5 rounds in", "is taken captive"):
        assert part in night
    for part in ("operates on", "for The Otters, a fee of", "to each player", "left after payday"):
        assert part in night
    for flaw in ("That cannot be done", "Something went wrong", "<@", "**"):
        assert flaw not in night
    inputs = re.findall(r"^\w+(?:: /| presses | chooses )(.*)", night, re.MULTILINE)
    counted = [one for one in inputs if not one.startswith(("sheet ", "battle deed "))]
    assert len(counted) <= 40 and f"That took {len(counted)} inputs" in night
    assert "│ Astrid Ironside" in demo("--no-serve", "--scene", "night", "--home", tmp_path / "kept")


def test_the_night_plays_to_its_end_when_the_battle_is_lost(demo):
    night = demo("--no-serve", "--scene", "night", "--seed", 6)
    assert "driven off from “Clear the ford”" in night and "That took" in night
    assert "That cannot be done" not in night


def test_a_kept_home_goes_on_where_it_stopped(demo, tmp_path):
    first = demo("--no-serve", "--seed", 2, "--home", tmp_path / "kept")
    scout = re.search(r"│ (.+) Scout · ", first.partition("The Ravens: ready for work")[2])[1]
    second = demo("--no-serve", "--home", tmp_path / "kept")
    assert "/campaign start" not in second
    assert f"│ {scout} Scout" in second
    assert not list((tmp_path / "kept").glob("removed/*"))
    assert "The Ravens: ready for work" in demo("--no-serve", "--home", tmp_path / "kept", "--fresh")
    assert list((tmp_path / "kept").glob("backups/*/*-replaced.sqlite3"))


@pytest.mark.parametrize("ruleset", ["middenhjem", "traveller", "whq"])
def test_a_home_that_the_first_release_kept_goes_on(ruleset, demo, tmp_path):
    (tmp_path / "guilds").mkdir()
    kept = gzip.decompress((RELEASED / "0.1.0" / f"{ruleset}.sqlite3.gz").read_bytes())
    (tmp_path / "guilds" / "1456074443980800027.sqlite3").write_bytes(kept)
    (tmp_path / f"demo-{ruleset}").touch()
    Home(tmp_path).demo.touch()
    played = demo("--no-serve", "--ruleset", ruleset, "--home", tmp_path)
    assert body(unpack((RELEASED / "0.1.0" / f"{ruleset}.jsonl.gz").read_bytes()), "company")["name"] in played
    assert "That cannot be done" not in played
    assert not list(tmp_path.glob("removed/*"))


def test_an_opening_scene_alone_leaves_nothing_behind(demo, monkeypatch, tmp_path):
    monkeypatch.setenv("SELLSWORD_HOME", str(tmp_path / "real"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    assert "The Ravens: ready for work" in demo("--no-serve", "--seed", 2)
    assert not list(tmp_path.iterdir())


def test_a_real_bots_home_is_refused_untouched(capsys, tmp_path):
    (tmp_path / "guilds").mkdir()
    assert main(["demo", "--no-serve", "--home", str(tmp_path)]) == 1
    assert "holds a real bot's data" in capsys.readouterr().err
    assert list(tmp_path.rglob("*")) == [tmp_path / "guilds"]


def test_a_home_that_is_a_file_is_refused(capsys, tmp_path):
    (tmp_path / "file").touch()
    assert main(["demo", "--no-serve", "--home", str(tmp_path / "file")]) == 1
    assert "Cannot write to" in capsys.readouterr().err


def test_without_its_extra_it_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert main(["demo"]) == 1
    assert 'pip install ".[demo]"' in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send this signal")
def test_it_opens_the_table_on_loopback_until_ctrl_c_and_keeps_it(demo, monkeypatch, tmp_path):
    pages = {}

    def browser(url):
        try:
            assert url.startswith("http://127.0.0.1:")
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as page:
                pages[url] = page.read()
        finally:
            os.kill(os.getpid(), signal.SIGINT)

    monkeypatch.setattr(webbrowser, "open", browser)
    out = demo("--seed", 1)
    [(url, page)] = pages.items()
    assert f"The table is open at {url}" in out
    assert b"Viewing as" in page
    assert f"The table is kept in {tmp_path / 'data' / 'sellsword-demo' / 'middenhjem'}" in out
    assert "/campaign start" in out and "/campaign start" not in demo()


async def test_a_visitor_signs_and_meets_the_hosts_after_three_ticks(tmp_path):
    async with sandbox(tmp_path, "middenhjem", random.Random(1)) as table:
        await table.perform(scene("middenhjem"))
        visitor = Person(table, table.player)
        standings = await visitor("standings")
        assert "Iron Band" in standings and "The Otters" in standings
        muster = await visitor.press(standings, "The muster")
        card = await visitor.press(muster, "Sign with")
        assert "The Ravens sign with" in card.title and "You are there" in card
        for _ in range(3):
            card = await visitor.press(card, "Pass time")
        assert "Uke 3, deluke 1" in card.footer
        assert "The host of" in (await visitor("battle status")).title


async def test_no_button_is_used_up_by_an_earlier_run(tmp_path):
    async with sandbox(tmp_path, "middenhjem", random.Random(1)) as table:
        await table.perform(opening("world"))
    for run in range(2):
        async with sandbox(tmp_path, "middenhjem", random.Random(1)) as table:
            visitor = Person(table, table.player)
            asked = await visitor.press(await visitor("merc show", merc=f"#{run + 1}"), "Dismiss")
            digest = await visitor.press(await visitor.press(asked, "Dismiss"), "Pass time")
            assert digest.title == "A deluke passes" and f"deluke {6 + run}" in digest.footer


def test_a_real_bot_has_no_way_for_a_player_to_pass_time():
    probe = "import sys, bot.cli, bot.client; bot.client.rulesets(); sys.exit('bot.demo' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe], check=False).returncode == 0

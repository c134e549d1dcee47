import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from benchmarks import crashes
from bot.store.home import Home

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")


def test_kills_lose_nothing_and_leave_the_home_unlocked():
    result = crashes.trial(kills=6, seed=2)
    assert (result.kills, result.faults) == (6, [])
    assert result.actions


def test_the_trial_notices_each_kind_of_damage(tmp_path, monkeypatch):
    twin, acknowledged = Home(tmp_path / "twin"), set()
    twin.prepare()
    monkeypatch.setattr("discord.utils.utcnow", crashes._now.get)
    asyncio.run(crashes.play(twin.path, 1, crashes.Witness(acknowledged.add), until=14))
    assert [action for action, _ in crashes.journal(twin.guilds.path(1))][6::4] == [crashes.TICK] * 2

    def faults_after(damage, heard=acknowledged):
        survivor = shutil.copy(twin.guilds.path(1), tmp_path / "survivor")
        with closing(sqlite3.connect(survivor)) as db:
            db.executescript(damage)
        return "\n".join(crashes.faults(survivor, twin.path, 1, heard))

    assert faults_after("") == ""
    assert "are lost: [14]" in faults_after("DELETE FROM journal WHERE id = 14")
    assert "differs from its twin's" in faults_after("DELETE FROM ledger WHERE note = 'Ale'")
    assert "lost or made twice" in faults_after("UPDATE journal SET action = 'clock.tick' WHERE id = 8")
    assert "neither posted nor in the outbox: [7]" in faults_after("DELETE FROM outbox", acknowledged - {7})

"""A stored campaign's battles are counted from its events."""

import json
import sqlite3
from collections import Counter
from contextlib import closing

from bot.upgrades.format3 import veterans
from bot.upgrades.saved import Saved
from tests.upgrades.test_whole import unpacked, upgrade


def battle(entry, mercs, text="victory, after 2 rounds.", undone_by=None):
    events = [{"kind": "battle_ended", "text": text, "mercs": mercs}]
    return {"id": entry, "undone_by": undone_by, "report": {"events": events}}


def test_battles_are_counted_and_undo_brings_back_the_earlier_count():
    entries = [battle(1, [1]), battle(2, [1], undone_by=3), battle(4, [1], "with no round fought."), battle(6, [1, 2])]
    saved = Saved("middenhjem", undo={6: {}, 7: {("merc", 1): {"id": 1, "name": "Old"}}})
    saved.entries_with = lambda _: entries
    saved.put("merc", {"id": 1, "name": "New"})
    saved.put("merc", {"id": 2, "name": "Late"})
    veterans.CHANGE.records(saved)
    assert [merc["career"]["battles"] for merc in saved.all("merc").values()] == [2, 1]
    assert saved.undo[7]["merc", 1]["career"]["battles"] == 2
    assert saved.undo[6] == {
        ("merc", 1): {"id": 1, "name": "Old", "career": {"battles": 1}},
        ("merc", 2): {"id": 2, "name": "Late", "career": {"battles": 0}},
    }


async def test_a_released_worlds_mercs_have_the_battles_that_name_them(tmp_path):
    path = unpacked("0.2.0/world", tmp_path)
    with closing(sqlite3.connect(path)) as db:
        query = "SELECT merc FROM mentions JOIN events USING (campaign, entry, position) WHERE kind = 'battle_ended'"
        named = Counter(merc for (merc,) in db.execute(query))
    await upgrade(path)
    with closing(sqlite3.connect(path)) as db:
        mercs = [json.loads(body) for (body,) in db.execute("SELECT body FROM records WHERE kind = 'merc'")]
    assert named and {merc["id"]: merc["career"]["battles"] for merc in mercs if "career" in merc} == named

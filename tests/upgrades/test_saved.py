"""What a step can do to a campaign, and how undo follows."""

import json

from bot import upgrades
from bot.upgrades import Upgrade
from bot.upgrades.saved import Change, Saved


def campaign():
    """Entry 4 made job 1, entry 5 took it, entry 6 ended job 2, and entry 7 moved the clock."""
    records = {
        "counters": {0: {"id": 0, "last": {"job": 2}}},
        "job": {1: {"id": 1, "company": 3}},
        "past:job": {2: {"id": 2, "company": 8}},
    }
    undo = {
        4: {("job", 1): None},
        5: {("job", 1): {"id": 1, "company": None}},
        6: {("job", 2): {"id": 2, "company": 8}, ("past:job", 2): None},
        7: {("clock", 0): {"id": 0}},
    }
    return Saved("middenhjem", records, undo)


def test_a_split_record_is_split_in_the_past_and_in_undo_too():
    saved = campaign()
    saved.split("job", "contract", lambda job: {"company": taker} if (taker := job.pop("company")) else None)
    assert (saved.all("job"), saved.all("contract")) == ({1: {"id": 1}}, {1: {"id": 1, "company": 3}})
    assert saved.all("past:contract") == {2: {"id": 2, "company": 8}}
    assert saved.undo[5] == {("job", 1): {"id": 1}, ("contract", 1): None}
    assert saved.undo[6] == {
        ("job", 2): {"id": 2},
        ("contract", 2): {"id": 2, "company": 8},
        ("past:job", 2): None,
        ("past:contract", 2): None,
    }


def test_an_added_record_takes_the_next_id():
    saved = campaign()
    assert (saved.add("job", {}), saved.add("lord", {})) == (3, 1)
    assert saved.one("counters")["last"] == {"job": 3, "lord": 1}


def test_house_rules_are_changed_wherever_they_are_stored(monkeypatch):
    change = Change("whq", house_rules=lambda t: t.update(new=1))
    monkeypatch.setattr(upgrades, "STEPS", {3: (change,)})
    saved = Saved("whq", {}, {2: {("house_rules", 0): {"id": 0}}})
    uploaded = {}
    for untouched in (Upgrade("whq", 3), Upgrade("traveller", 2)):
        untouched.house_rules(uploaded)
        assert uploaded == {}
    upgrade = Upgrade("whq", 2)
    upgrade.records(saved)
    upgrade.house_rules(uploaded)
    assert json.loads(saved.undo[2]["house_rules", 0]["changes"]) == uploaded == {"new": 1}

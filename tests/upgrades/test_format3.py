"""The topics of the step to format 3 that no feature's own tests cover."""

import json

import pytest

from bot.upgrades import Upgrade
from bot.upgrades.saved import Heading, Saved
from tests.rulesets.middenhjem.battle.field import Field


@pytest.mark.parametrize(
    ("ruleset", "action", "amount", "note", "kind"),
    [
        ("middenhjem", "clock.tick", -90, "Payday for 2 mercs", "payday"),
        ("middenhjem", None, 70, "Fee: Guard the ford", "income"),
        ("middenhjem", "clock.tick", -3, "Wagon rent", "other"),
        ("middenhjem", "company.spend", -9, "Payday for 2 mercs", "other"),
        ("middenhjem", "company.earn", 9, "A bet", "income"),
        ("middenhjem", "gm.undo", 90, "Undo of #1: Payday for 1 merc", "payday"),
        ("traveller", "gm.advance", -300, "To the next of kin of 1 recruit", "payday"),
        ("traveller", "gm.advance", -300, "Salaries of 3 recruits", "payday"),
        ("traveller", "traveller.payout", 1000, "Revenue", "income"),
        ("whq", "whq.end", -50, "Fees for The Flooded Crypt", "payday"),
        ("whq", "whq.reward", 600, "Reward", "income"),
        ("whq", "gm.money", 600, "Reward", "other"),
    ],
)
def test_a_ledger_line_gets_its_kind(ruleset, action, amount, note, kind):
    line = {"entry": 2, "amount": amount, "note": note}
    Upgrade(ruleset, 2).ledger_line(line, Saved(ruleset, journal={2: Heading(action, False)} if action else {}))
    assert line["kind"] == kind


def events_of(ruleset, report, calendar=None, first_with_events=9):
    records = {
        "clock": {0: {"minute": 10**7}},
        "company": {1: {"id": 1, "name": "The Ravens"}},
        "house_rules": {0: {"changes": json.dumps({"calendar": calendar or {}})}},
    }
    saved = Saved(ruleset, records, journal={first_with_events: Heading("hire", True)})
    Upgrade(ruleset, 2).entry({"id": 5, "action": "company.found", "report": report}, saved)
    return report.get("events", [])


@pytest.mark.parametrize(
    ("ruleset", "date", "calendar", "hours"),
    [
        ("middenhjem", "Uke 2, deluke 5 · High Blålystid", None, 12 * 42),
        ("middenhjem", "Uke 2, deluke 1 · 2nd watch", {"delukes_per_half_uke": 3, "phases": [{"minutes": 600}]}, 60),
        ("traveller", "Month 2, week 2", None, 5 * 7 * 24),
        ("traveller", "Month 2, week 2", {"weeks_per_month": 5}, 6 * 7 * 24),
        ("whq", "Day 1,201", None, 1200 * 24),
    ],
)
def test_an_entry_from_before_events_gets_one_on_its_date(ruleset, date, calendar, hours):
    [event] = events_of(ruleset, {"title": "The Ravens: ready for work", "date": date, "audience": "gms"}, calendar)
    told = event["minute"], event["company"], event["text"], event["audience"]
    assert told == (hours * 60, 1, "ready for work", "gms")


def test_an_entry_that_had_nothing_to_tell_once_there_were_events_gets_none():
    assert events_of("whq", {"title": "The campaign is paused"}, first_with_events=3) == []


def test_a_decision_becomes_news():
    [event] = events_of("whq", {"title": "A day passes", "events": [{"weight": "decision"}]}, first_with_events=5)
    assert event == {"weight": "news"}


@pytest.mark.parametrize("kind", ["encounter", "pitched"])
def test_a_battle_without_a_sighting_gets_the_one_that_its_card_told(kind):
    battle = Field().enlist("Infantry", 10).skills(Tactics=12).force("Infantry", 60).start(kind).battle
    stored = battle.model_dump(mode="json")
    del stored["sides"][0]["sighting"]
    Upgrade("middenhjem", 1).records(Saved("middenhjem", {"battle": {1: stored}}))
    assert type(battle).model_validate(stored).sides[0].sighting.troops == battle.sides[0].sighting.troops != ()

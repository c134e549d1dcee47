"""Entries from before there were events get events made of their titles. The weight "decision" becomes "news"."""

import json
import re
from functools import lru_cache
from itertools import islice

from bot.upgrades.saved import Change, Json, Saved

_DAY = 24 * 60
_DELUKE = 42 * 60
_MOST_COMPANIES = 200  # whose names are looked for; it bounds the work that a forged export can cause
_TIME_PASSES = ("gm.advance", "clock.tick", "clock.advance_due")
_NO_PART_OF_THE_STORY = ("roll", "check", "gm.undo")


def _upgrade_events(entry: Json, saved: Saved) -> None:
    report = entry["report"]
    for event in report.get("events", ()):
        if event["weight"] == "decision":
            event["weight"] = "news"
    is_early = saved.first_with_events is None or entry["id"] < saved.first_with_events
    if is_early and report.get("logged", True) and entry["action"] not in _NO_PART_OF_THE_STORY:
        report["events"] = _from_title(entry["action"], report, saved)


def _from_title(action: str, report: Json, saved: Saved) -> list[Json]:
    """Make an event for each company that the title names, or else one of no company."""
    title = report["title"]
    minute = _minute(report.get("date", ""), saved)
    event = {
        "kind": "entry",
        "weight": "news" if action in _TIME_PASSES else "deed",
        "minute": min(minute, saved.one("clock").get("minute", 0)),
        "audience": report.get("audience", "everyone"),
        "text": title,
    }
    companies = islice(saved.all("company").values(), _MOST_COMPANIES)
    named = [company for company in companies if company["name"] in title]
    return [event | {"company": one["id"], "text": _after(one["name"], title)} for one in named] or [event]


def _after(name: str, title: str) -> str:
    """Drop a company's name from the start of a title, since an event's text is shown after that name."""
    return title.removeprefix(f"{name}: ").removeprefix(f"{name} ")


def _minute(date: str, saved: Saved) -> int:
    """Find the first minute of a date such as "Uke 2, deluke 5", "Month 1, week 4" or "Day 1,200"."""
    period, step = _lengths(saved.ruleset, saved.one("house_rules").get("changes", "{}"))
    numbers = [int(digits.replace(",", "")) - 1 for digits in re.findall(r"\d+(?:,\d{3})*", date.partition(" · ")[0])]
    periods, steps = [0, 0, *numbers][-2:]
    return periods * period + steps * step


@lru_cache(maxsize=1)
def _lengths(ruleset: str, house_rules: str) -> tuple[int, int]:
    """Work out the minutes of a date's larger and smaller unit."""
    calendar = json.loads(house_rules).get("calendar", {})
    if ruleset == "middenhjem":
        deluke = sum(int(phase["minutes"]) for phase in calendar.get("phases", ())) or _DELUKE
        return 2 * int(calendar.get("delukes_per_half_uke", 4)) * deluke, deluke
    if ruleset == "traveller":
        return int(calendar.get("weeks_per_month", 4)) * 7 * _DAY, 7 * _DAY
    return 0, _DAY


CHANGE = Change(entry=_upgrade_events)

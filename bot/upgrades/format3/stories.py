"""Middenhjem: an incident that only named its row becomes a story, which holds its own words and sums."""

import json
from functools import partial
from typing import Any

from bot.upgrades.released_tables import released_tables
from bot.upgrades.saved import Change, Json, Saved


def _records(saved: Saved) -> None:
    if any(saved.versions("incident")):
        house_rules = json.loads(saved.one("house_rules").get("changes", "{}"))
        shipped = released_tables("middenhjem", 2)["incidents"]
        saved.split("incident", "story", partial(_story, patched(shipped, house_rules.get("incidents", {}))))
        last = saved.one("counters")["last"]
        last["story"] = last["company"]  # an incident had the id of its company
    saved.remove("incident")


def _story(chapter: Json, incident: Json) -> Json | None:
    """Make an incident's story. One whose row house rules had removed was over already."""
    if not (row := chapter.get("incidents", {}).get(incident["name"])):
        return None
    story = {"company": incident["company"], "title": incident["name"], "began": incident["minute"]}
    return story | {"text": row["text"], "choices": row["choices"]}


def patched(target: Any, patch: Any) -> Any:
    """Apply a JSON merge patch."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = patched(merged.get(key), value)
    return merged


CHANGE = Change(ruleset="middenhjem", records=_records)

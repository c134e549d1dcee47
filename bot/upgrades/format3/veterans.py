"""A merc's battles are counted from the events that name them."""

from collections import Counter
from copy import deepcopy

from bot.upgrades.saved import Change, Json, Saved

_ENDED = "battle_ended"


def _count_battles(saved: Saved) -> None:
    fought = {entry["id"]: _fighters(entry) for entry in saved.entries_with(_ENDED) if not entry.get("undone_by")}
    battles = Counter(merc for mercs in fought.values() for merc in mercs)
    mercs = dict(saved.all("merc"))
    for merc in mercs.values():
        _count(merc, battles)
    # Going back through the journal, undo is made to bring back the count from before each entry.
    for entry in sorted(fought.keys() | saved.undo.keys(), reverse=True):
        battles.subtract(fought.get(entry, ()))
        if (previous := saved.undo.get(entry)) is None:
            continue
        for number in mercs.keys() & fought.get(entry, ()):
            previous.setdefault(("merc", number), deepcopy(mercs[number]))
        for (kind, number), before in previous.items():
            if kind == "merc" and before:
                mercs[number] = _count(before, battles)


def _fighters(entry: Json) -> list[int]:
    events = (event for event in entry["report"].get("events", ()) if event["kind"] == _ENDED)
    return [merc for event in events if "with no round fought" not in event["text"] for merc in event.get("mercs", ())]


def _count(merc: Json, battles: Counter[int]) -> Json:
    if battles[merc["id"]] or "career" in merc:
        merc["career"] = {"battles": battles[merc["id"]]}
    return merc


CHANGE = Change(ruleset="middenhjem", records=_count_battles)

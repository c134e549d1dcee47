"""Events: the weight "decision" is gone."""

from bot.upgrades.saved import Change, Json, Saved


def _upgrade_events(entry: Json, _: Saved) -> None:
    for event in entry["report"].get("events", ()):
        if event["weight"] == "decision":
            event["weight"] = "news"


CHANGE = Change(entry=_upgrade_events)

"""A battle of format 1 told in words alone what a company had seen of a force. Its sighting is made from those."""

import re

from bot.upgrades.saved import Change, Json, Saved

_COUNT = re.compile(r"(\d+(?:,\d{3})*)( mounted)?")


def _add_sightings(battle: Json) -> None:
    is_in_full_view = battle.get("stage") == "fighting" and battle.get("fought_as") == "pitched"
    for own, foe in zip(battle["sides"], reversed(battle["sides"]), strict=True):
        if foe.get("force") and not own.setdefault("sighting", {}).get("troops"):
            own["sighting"]["troops"] = _units(foe["force"]) if is_in_full_view else _counted(own["intelligence"])


def _units(force: Json) -> list[Json]:
    return [{key: unit[key] for key in ("count", "role", "race")} for unit in force["units"]]


def _counted(intelligence: list[str]) -> list[Json]:
    """Read the latest count of the scouts, or of an encounter."""
    latest = next((line for line in reversed(intelligence) if line.startswith(("The scouts put", "About "))), "")
    counts = _COUNT.findall(latest.partition(":")[0])
    return [{"count": int(count.replace(",", "")), "mounted": bool(mounted)} for count, mounted in counts]


def _upgrade_battles(saved: Saved) -> None:
    saved.change("battle", _add_sightings)


CHANGE = Change("middenhjem", records=_upgrade_battles)

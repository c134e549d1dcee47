"""Each matter's wait becomes a record of its own, and the count of held ticks another."""

from zlib import crc32

from bot.upgrades.saved import Change, Saved


def _split(saved: Saved) -> None:
    waiting = saved.one("waiting_matters")
    for key, wait in waiting.get("matters", {}).items():
        ticks = max(0, waiting["ticks"] - wait["since"])
        saved.put("wait", {"id": crc32(key.encode()), "ticks": ticks, "pings": wait["pings"]})
    if waiting.get("held"):
        saved.put("held_ticks", {"period": waiting["held_in"], "count": waiting["held"]})
    saved.remove("waiting_matters")


CHANGE = Change(records=_split)

"""Middenhjem: a job's holder and progress move to a contract, and `living_world` is split into several settings."""

import json
from functools import partial

from bot.upgrades.saved import PAST, Change, Json, Saved

WORLD_PARTS = (
    "world_jobs",
    "lords",
    "bands",
    "road_foes",
    "incidents",
    "changing_weather",
    "renown",
    "backgrounds",
    "fair_play",
    "experience",
    "spoils",
    "gear_market",
)
SHIPPED = {"needs": "1/2", "quiet_pay": "1/2", "forfeit": "1/2", "slack": 8, "hangs": [5, 9]}  # world.jobs in format 2
PROGRESS = ("worked", "begun", "meeting", "reported")


def _records(saved: Saved) -> None:
    house_rules = json.loads(saved.one("house_rules").get("changes", "{}"))
    saved.split("job", "contract", partial(_split, SHIPPED | house_rules.get("world", {}).get("jobs", {})))
    saved.records.pop(PAST + "contract", None)  # a contract that is over is not kept
    if "job" in (last := saved.one("counters").get("last", {})):
        last["contract"] = last["job"]


def _split(rules: Json, job: Json) -> Json | None:
    """Rewrite a job, and return its contract if it is held."""
    company, deadline, held = job.pop("company", None), job.pop("deadline", None), job["state"] == "held"
    progress = {key: job.pop(key) for key in PROGRESS if key in job}
    job["opposition"] = {"force": job.pop("force", None), "drove_off": job.pop("drove_off", [])}
    job["offered_to"] = company if job["state"] == "offered" else None
    job["lapses"] = deadline
    job["deadline"] = deadline if job.get("locale") else None
    if notice := job.pop("notice", None):
        _absorb(job, notice, rules)
    if not held:
        return None
    agreed = {"company": company, "job": job["id"], "fee": job["fee"], "factor": job.get("factor")}
    return {**agreed, "deadline": deadline, **progress}


def _absorb(job: Json, notice: Json, rules: Json) -> None:
    """Turn what the living world added to a job into the job's own values."""
    job.update(objective=notice["task"], way=notice.get("way"), civilians=notice.get("civilians", 0))
    job["opposition"] |= {key: notice[key] for key in ("attack", "ground", "rumour", "threat") if key in notice}
    job["opposition"]["band"] = notice["foe"]
    job["terms"] = {
        "judged": False,
        "rank": notice.get("rank", 0),
        "needs": rules["needs"],
        "quiet_pay": "1" if notice["task"] == "hunt" else rules["quiet_pay"],
        "forfeit": rules["forfeit"],
        "time_allowed": 2 * (notice.get("march", 0) + job["delukes"]) + rules["slack"],
        "known_nearby": True,
        "reposted_for": rules["hangs"][0],
    }


def _house_rules(tables: Json) -> None:
    settings = tables.get("settings")
    if isinstance(settings, dict) and isinstance(living := settings.get("living_world"), bool):
        for part in WORLD_PARTS:
            settings.setdefault(part, living)


CHANGE = Change(ruleset="middenhjem", records=_records, house_rules=_house_rules)

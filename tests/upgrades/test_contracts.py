"""A job of format 2 becomes a job and a contract, and a living world keeps all its parts."""

import json

from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.settings import WORLD_PARTS
from bot.upgrades import Upgrade
from bot.upgrades.format3 import contracts
from bot.upgrades.saved import Saved

BAND = {"name": "wolves", "tactics": 9, "analysis": 9, "leadership": 9}
NOTICE = {"task": "escort", "foe": BAND, "rumour": BAND, "threat": 8, "ground": "hills", "attack": None, "civilians": 9}
POSTED = {"id": 4, "name": "Pilgrims", "state": "posted", "settlement": 1, "delukes": 3, "fee": 900, "deadline": 50}


def test_a_held_notice_keeps_its_progress_and_the_campaigns_own_terms_and_undo_unsigns_it():
    held = POSTED | {"state": "held", "company": 2, "deadline": 700, "worked": 1, "begun": True, "meeting": "now"}
    saved = Saved("middenhjem", undo={9: {("job", 4): POSTED | {"notice": NOTICE}}})
    saved.put("job", held | {"notice": NOTICE})
    saved.put("counters", {"last": {"job": 4}})
    saved.put("house_rules", {"changes": json.dumps({"world": {"jobs": {"forfeit": 0.25}}})})
    contracts.CHANGE.records(saved)
    job = Job(**saved.all("job")[4])
    assert (job.objective, job.civilians, job.opposition.attack, job.strength_needed) == ("escort", 9, None, 4)
    assert (job.terms.forfeit, job.terms.time_allowed, job.terms.judged) == (0.25, 2 * 3 + 8, False)
    assert Contract(**saved.all("contract")[4]) == Contract(
        id=4, company=2, job=4, fee=900, deadline=700, worked=1, begun=True, meeting="now"
    )
    assert (saved.undo[9]["contract", 4], Job(**saved.undo[9]["job", 4]).lapses) == (None, 50)
    assert saved.add("contract", {}) == 5


def test_an_old_file_that_turns_the_world_on_turns_on_each_part():
    tables = {"settings": {"living_world": True}}
    Upgrade("middenhjem", 2).house_rules(tables)
    assert all(tables["settings"][part] for part in WORLD_PARTS)

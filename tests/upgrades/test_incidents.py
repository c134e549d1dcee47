"""A GM's own incidents, and their edits to those that the last release shipped, outlive the rewriting of the table."""

import copy
import json

from bot.actions.house_rules import adoption
from bot.rules.tables import chapter
from bot.rulesets.middenhjem.world.incident_tables import Incidents
from bot.upgrades import Upgrade
from bot.upgrades.format3.incidents import REWRITTEN
from bot.upgrades.released_tables import released_tables
from bot.upgrades.saved import Saved
from tests.drafts import draft

RELEASED = released_tables("middenhjem", 2)
SHIPPED = draft().rules(Incidents).incidents
GEESE = {
    "where": "road",
    "text": "Geese {of all things}.",
    "choices": {"Pay": {"cost": 40, "then": {"text": "Honk."}}, "Run": {"then": {"text": "Ow.", "money": -5}}},
}


def upgraded(edits):
    saved = Saved("middenhjem")
    saved.put("counters", {"last": {}})
    saved.put("house_rules", {"changes": json.dumps({"incidents": {"incidents": edits}})})
    Upgrade("middenhjem", 2).records(saved)
    return chapter("middenhjem", "incidents", saved.one("house_rules")["changes"]).incidents


def test_each_released_incident_has_a_successor_under_another_title():
    assert REWRITTEN.keys() == RELEASED["incidents"]["incidents"].keys()
    assert set(REWRITTEN.values()) <= SHIPPED.keys() and not REWRITTEN.keys() & SHIPPED.keys()


def test_a_stored_edit_keeps_its_whole_row_in_place_of_the_successor():
    toll = {"choices": {"Pay the toll": {"cost": 5}, "Read the writ": None}}
    rows = upgraded({"The toll chain": toll, "The flux": None, "Geese": GEESE})
    costs = {label: option.cost for label, option in rows["The toll chain"].choices.items()}
    assert costs == {"Pay the toll": 5, "Go round by the bog": 0}
    assert rows.keys() ^ SHIPPED.keys() == {
        "The toll chain",
        "A chain across the road",
        "Something in the well",
        "Geese",
    }


def test_a_campaign_that_removed_every_released_incident_still_opens():
    assert not upgraded(dict.fromkeys(REWRITTEN)).keys() & set(REWRITTEN.values())


def test_an_old_file_keeps_its_edit_and_its_own_incident_whether_it_is_whole_or_a_few_keys():
    whole = copy.deepcopy(RELEASED)
    whole["incidents"]["incidents"]["Geese"] = GEESE
    whole["incidents"]["incidents"]["The flux"]["text"] = "It is the beer."
    for tables in (whole, {"incidents": {"incidents": {"The flux": {"text": "It is the beer."}, "Geese": GEESE}}}):
        adoption.apply(game := draft(), tables)
        rows = game.rules(Incidents).incidents
        assert rows.keys() - SHIPPED.keys() == {"The flux", "Geese"} and rows["The flux"].text == "It is the beer."
        assert SHIPPED.keys() - rows.keys() == {"Something in the well"}

"""A living world with one company, as a draft."""

import copy
import json
from functools import cache

from bot.actions.house_rules import adoption
from bot.actions.timetable import schedule
from bot.rules import journal
from bot.rules.game import Game
from bot.rules.records import Settlement
from bot.rules.report import report
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.world import founding, incidents, opening, postings
from bot.rulesets.middenhjem.world.casting import Situation
from bot.rulesets.middenhjem.world.incident_tables import IncidentRow, Incidents
from bot.upgrades.released_tables import released_tables
from tests.drafts import GM, NOW, PLAYER, do, draft

CALM = {
    "world": {
        "incidents": {"chance": {"road": 0, "work": 0, "town": 0}},
        "road": {"chance": [0, 0, 0, 0]},
        "weather": {"rows": [{"rolls": [1, 32], "gives": "Clear"}]},
    }
}


def world(seed=1, house_rules=None, saga=0):
    campaign, dice = _made(seed, json.dumps(house_rules), saga)
    return Game(campaign, GM, copy.deepcopy(dice), NOW)


@cache
def _made(seed, rules_as_json, saga):
    game = draft(seed=seed)
    opening.come_alive(game, saga=saga)
    schedule.arrange(game, "auto", "1d")
    if house_rules := json.loads(rules_as_json):
        adoption.apply(game, house_rules)
    do(game, PLAYER, founding.found, "The Ravens", "Old sergeant")
    return game.finish(), game.dice


def ravens(game):
    return game.get(Company, 1)


def befall(game, row, title="Test"):
    """Give The Ravens an incident: a row, or by its title one of today's or one that the last release shipped."""
    if isinstance(row, str):
        title, row = row, game.rules(Incidents).incidents.get(row) or _released_incidents()[row]
    situation = Situation(game, ravens(game))
    return incidents.befall(situation, title, situation.fit(IncidentRow.model_validate(row)))


@cache
def _released_incidents():
    return released_tables("middenhjem", 2)["incidents"]["incidents"]


def notice_for(game, task, threat=6, rank=None, **opposition):
    """One of this kind, on the board where the company stands."""
    place = game.get(Settlement, ravens(game).settlement)
    for _ in range(500):
        if (job := postings.make(game, place, threat)).objective == task:
            return game.put(
                job.but(
                    opposition=job.opposition.but(**opposition),
                    terms=job.terms if rank is None else job.terms.but(rank=rank),
                )
            )
        game.drop(job)
    raise AssertionError(f"no {task} is ever posted in {place.name}")


def scope_of(game):
    """What undo takes a draft's changes to touch."""
    return set(journal.entry_of(game, report("A test").but(entry=1), "", button=None, undoable=True).scope)

"""With the same seed, a campaign that a GM runs gives the results that release 0.2.0 gave."""

import pytest

from bot.actions import companies, mercs, sheets
from bot.actions.timetable import schedule
from bot.rulesets.middenhjem.battle import officers
from bot.rulesets.middenhjem.battle.actions import forces
from bot.rulesets.middenhjem.jobs import boards, contracts, search
from bot.rulesets.middenhjem.records.company import Company, Merc
from tests.drafts import GM, PLAYER, do, draft, press, ticked


def play(seed):
    """A search, a posted job with a force at its site, the march there, the battle, and an uke of rest."""
    game = draft(seed=seed)
    do(game, PLAYER, companies.found, "The Ravens")
    do(game, PLAYER, sheets.set_stat, "Tactics", "13")
    do(game, GM, mercs.enlist, "The Ravens", "Infantry", None, 6, {})
    do(game, PLAYER, officers.set_duty, "battles")
    schedule.arrange(game, "auto", "1d")
    do(game, PLAYER, search.search, advertising=250, time="1")
    do(game, GM, forces.build, "Wolves", "Infantry", 5, {"temper": "Reckless"}, {})
    do(game, GM, boards.post, "Clear the ford", 4000, 2, None, None, "The ford", 70, 12, None, None, "Wolves")
    press(game, PLAYER, do(game, PLAYER, contracts.accept, "Clear the ford").choices[0])
    booked, battles = [line.amount for line in game.ledger], 0
    for deluke in range(14):
        game, _ = ticked(game)
        if deluke == 7:
            do(game, GM, contracts.resolve, "Clear the ford", "done")
        booked += [line.amount for line in game.ledger]
        battles += sum(event.kind == "battle_ended" for event in game.events)
    band = game.of(Merc, 1)
    return {
        "booked": booked,
        "treasury": game.get(Company, 1).treasury,
        "battles": battles,
        "dead": sum(merc.status == "dead" for merc in band),
        "wounds": sum(merc.wounds for merc in band),
        "next die": game.dice.roll(1, 10**6)[0],  # differs if one die more or fewer was drawn
    }


RELEASED = {
    1: {
        "booked": [5000, -250, -3696, 4000],
        "treasury": 5054,
        "battles": 1,
        "dead": 0,
        "wounds": 0,
        "next die": 222437,
    },
    2: {
        "booked": [5000, -250, -3696, 4000],
        "treasury": 5054,
        "battles": 1,
        "dead": 0,
        "wounds": 0,
        "next die": 613371,
    },
    3: {
        "booked": [5000, -250, -3696, 4000],
        "treasury": 5054,
        "battles": 1,
        "dead": 0,
        "wounds": 0,
        "next die": 845968,
    },
}


@pytest.mark.parametrize("seed", RELEASED)
def test_a_gms_campaign_plays_as_it_did(seed):
    assert play(seed) == RELEASED[seed]

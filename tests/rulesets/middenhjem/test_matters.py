"""Random play by a GM and two players, holding what matters promise."""

import random
from collections import Counter

import pytest

from bot.actions import campaign, companies, inbox, ledger, mercs, pings, settlements, sheets
from bot.actions.clock import advance
from bot.actions.timetable import schedule
from bot.actions.waits import key_of
from bot.rules.game import Actor
from bot.rulesets.middenhjem.battle import officers
from bot.rulesets.middenhjem.battle.actions import contact, desk, forces
from bot.rulesets.middenhjem.health import infirmary
from bot.rulesets.middenhjem.jobs import boards, search
from bot.rulesets.middenhjem.roster import personnel, quarters
from bot.rulesets.middenhjem.travel import baggage, charting, marching
from bot.rulesets.middenhjem.world import founding, opening
from tests.drafts import PLAYER, RIVAL, afresh, do, draft, press, ticked
from tests.rounds import ROUNDS

PATIENCE = 2
NAMES = {PLAYER: "Ravens", RIVAL: "Wolves"}
STRANGER = Actor(10**17 + 9)


def table(seed):
    """Odd seeds play a living world."""
    game = draft(seed=seed)
    settlements.chart(game, "Hov", {})
    charting.chart(game, "Eikby", "Hov", charting.Survey(60))
    if seed % 2:
        opening.come_alive(game, 5)
    for player, name in NAMES.items():
        if seed % 2:
            do(game, player, founding.found, name, "Field surgeon")
        else:
            do(game, player, companies.found, name)
            mercs.enlist(game, name, "Infantry", None, 4, {})
        do(game, Actor(player.id, approved=True), personnel.join, "Scout")
    for setting, value in (("patience", str(PATIENCE)), ("approval", "on")):
        campaign.set_setting(game, setting, value)
    schedule.arrange(game, "auto", "1d")
    return afresh(game)


def awaited(game, matter):
    return Actor(pings.awaited(game, matter)[0])


def step(game, rng):
    player, name = rng.choice(list(NAMES.items()))
    merc = rng.choice([merc.id for company in game.companies() for merc in game.serving(company.id)] or [1])
    waiting = [(matter, choice) for matter in inbox.matters_of(game) for choice in matter.buttons]
    matter, choice = rng.choice(waiting or [(None, None)])
    temper = {"temper": rng.choice(["GM", "GM", "reckless"])}
    moves = [
        *[lambda: matter and press(game, awaited(game, matter), choice)] * 8,
        *[lambda: advance.advance(game)] * 6,
        lambda: infirmary.wound(game, merc, rng.choice([3, 9, 21])),
        lambda: ledger.grant(game, name, rng.choice([-4000, -900, 3000])),
        lambda: boards.post(game, "Watch", 500, 1, "Eikby", None, rng.choice([None, "Hov"]), None, 3, None, None),
        lambda: forces.build(game, "Raiders", "Militia", rng.randint(1, 9), temper, {}),
        lambda: charting.chart(game, "Eikby", "Hov", charting.Survey(), "Raiders"),
        lambda: contact.reconnoitre(game, contact.Meeting(name, rng.choice(["Raiders", "Wolves"]), "hills")),
        lambda: do(game, player, desk.give, rng.choice(["Attack", "Parley", "Full Retreat"])),
        lambda: do(game, player, marching.go, rng.choice(["Eikby", "Hov"])),
        lambda: do(game, player, marching.halt),
        lambda: do(game, player, search.search, time="1", pay="modest"),
        lambda: do(game, player, personnel.leave, merc),
        lambda: do(game, player, baggage.load, rng.choice([0, 1])),
        lambda: do(game, player, quarters.quarters),
        lambda: do(game, player, sheets.set_stat, "IQ", str(rng.randint(7, 12))),
        lambda: do(game, player, officers.set_duty, rng.choice(["off", "off", "battles", "everything"])),
        lambda: do(game, STRANGER, companies.join, name),
    ]
    with game.attempt():
        rng.choice(moves)()


@pytest.mark.parametrize("seed", range(3 * ROUNDS))
def test_every_button_of_a_matter_is_accepted_from_whom_it_waits_on(seed):
    game, rng, tried = table(seed), random.Random(seed), Counter()
    for _ in range(70):
        step(game, rng)
        for matter in inbox.matters_of(game):
            for choice in matter.buttons:
                tried[choice.call.action] += 1
                refusal = game.objection(lambda m=matter, c=choice: press(game, awaited(game, m), c))
                assert not refusal, (matter.text, choice.label)
    assert len(tried) >= 8


@pytest.mark.parametrize("seed", range(4, 4 + 4 * ROUNDS))
def test_with_everyone_away_no_matter_outlasts_its_promise_and_no_tick_comes_twice(seed):
    game, rng = table(seed), random.Random(seed)
    for _ in range(45):
        step(game, rng)
    ages, held, deluke = Counter(), Counter(), game.calendar.step_length
    for _ in range(40):
        before = {key_of(matter) for matter in inbox.matters_of(game) if matter.default}
        minute, period = game.minute, game.calendar.period(game.minute)
        game, card = ticked(game)
        assert (game.minute - minute < deluke) if "is held" in card.title else (game.minute - minute == deluke)
        held[period] += "is held" in card.title
        after = {key_of(matter) for matter in inbox.matters_of(game)}
        ages = Counter({key: ages[key] + 1 for key in before & after})
        assert max(ages.values(), default=0) < PATIENCE
    assert max(held.values()) <= PATIENCE

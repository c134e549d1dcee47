"""Ways to bend a living world's rules, each of which gains nothing."""

import pytest

from bot.actions import companies, ledger, mercs
from bot.actions.clock import advance
from bot.actions.house_rules import adoption
from bot.actions.stories import answers
from bot.rulesets.middenhjem.jobs import contracts, search
from bot.rulesets.middenhjem.records.company import Merc
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.roster import improvements, personnel, quarters
from bot.rulesets.middenhjem.travel import marching
from bot.rulesets.middenhjem.travel.baggage import Baggage
from bot.rulesets.middenhjem.whereabouts import offers_to
from bot.rulesets.middenhjem.world import founding
from tests.drafts import PLAYER, RIVAL, afresh, do, text_of
from tests.rulesets.middenhjem.world.worlds import CALM, befall, notice_for, ravens, world


@pytest.fixture
def game():
    return afresh(world(house_rules=CALM))


@pytest.mark.parametrize("task", ["hunt", "escort"])
def test_accepting_and_abandoning_denies_a_rival_nothing(game, task):
    job = notice_for(game, task)
    ledger.grant(game, "The Ravens", -ravens(game).treasury)
    do(game, PLAYER, contracts.accept, job.id)
    card = do(game, PLAYER, contracts.abandon, 1, job.id)
    assert "a forfeit of ₡0 " in text_of(card)
    assert (game.get(Job, job.id).but(lapses=job.lapses), ravens(game).civilians) == (job, 0)


def test_nobodys_sheet_is_borrowed_and_nobody_plays_two_companies(game):
    assert "company join" in str(game.objection(lambda: do(game, PLAYER, companies.invite, RIVAL.id)))
    assert game.objection(lambda: do(game, RIVAL, companies.join, "The Ravens")) is None
    do(game, RIVAL, founding.found, "The Crows", "Pardoned outlaw")
    assert "one company a player" in str(game.objection(lambda: do(game, RIVAL, companies.join, "The Ravens")))


def test_a_purse_that_is_turned_into_gear_is_not_filled_again_beside_it(game):
    for merc in game.serving(1)[2:]:
        mercs.dismiss(game, merc.id, confirmed=True)
    for merc in game.serving(1):
        game.put(merc.but(equipment="Very Fine", mounted=True))
    game.put(Baggage(id=1, company=1, items={"Pack Mule": 2}))
    ledger.grant(game, "The Ravens", -ravens(game).treasury)
    do(game, PLAYER, founding.start_again, 1)
    assert {(merc.equipment, merc.mounted) for merc in game.serving(1)} == {("Basic", False)}
    assert not game.all(Baggage)


def test_a_purse_that_is_turned_into_wages_is_not_filled_again_beside_them(game):
    for merc in game.serving(1):
        mercs.dismiss(game, merc.id, confirmed=True)
    mercs.enlist(game, "The Ravens", "Heavy Cavalry", None, 2, {})
    ledger.grant(game, "The Ravens", -ravens(game).treasury)
    do(game, PLAYER, founding.start_again, 1)
    riders, replaced = 2 * (1000 + 800), 616 + 680  # an uke of each; an infantryman and the archer stay away
    assert ravens(game).treasury == 5000 - (riders - replaced)


def test_passing_the_captaincy_round_brings_no_second_background(game):
    game.put(ravens(game).but(players=(PLAYER.id, RIVAL.id), captain=RIVAL.id))
    assert not list(founding.matters(game, ravens(game)))
    assert "nobody has Tactics" in str(
        game.objection(lambda: do(game, RIVAL, founding.choose_background, "Old sergeant"))
    )


def test_no_search_for_work_goes_on_in_quarters(game):
    with game.seeded(1):
        do(game, PLAYER, search.search, advertising=2500)
    [found] = offers_to(game, 1)
    assert f"would lose the job “{found.name}”" in text_of(do(game, PLAYER, quarters.quarters))
    assert offers_to(game, 1) == [found]
    assert f"given up, and with it the job “{found.name}”" in text_of(do(game, PLAYER, quarters.enter, 1, True))
    assert not offers_to(game, 1)


def test_a_dash_with_no_security_counts_against_the_foe_at_its_end(game):
    job = notice_for(game, "hunt", attack=0)
    do(game, PLAYER, contracts.accept, job.id)
    do(game, PLAYER, marching.go, job.site, orders=marching.Changes(security=False))
    digest = advance.advance(game)
    assert ravens(game).camp == job.site and "o security −5" in text_of(digest)


def test_loyalty_that_a_raise_bought_goes_with_the_first_missed_payday(game):
    ledger.grant(game, "The Ravens", 10_000)
    game.put(game.get(Merc, 1).but(loyalty=19))
    do(game, PLAYER, improvements.give_raise, 1, 100, confirmed=True)
    advance.advance(game, 8)
    assert game.get(Merc, 1).loyalty == 29
    ledger.grant(game, "The Ravens", -ravens(game).treasury)
    advance.advance(game, 8)
    assert game.get(Merc, 1).loyalty == 18


def test_leaving_everyone_in_town_spares_them_no_incident(game):
    brawl = {"where": "town", "text": "A brawl.", "choices": {"Watch": {"then": {"text": "Dull."}}}}
    brawl["choices"]["Join in"] = {"then": {"text": "It hurts.", "wound": 1}}
    adoption.apply(game, {"incidents": {"incidents": {"The brawl": brawl}}})
    befall(game, "The brawl")
    for merc in game.serving(1):
        do(game, PLAYER, personnel.leave, merc.id)
    do(game, PLAYER, answers.answer, 1, 1, confirmed=True)
    assert sum(merc.health.lost > 0 for merc in game.serving(1)) == 1

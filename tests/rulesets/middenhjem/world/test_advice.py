"""What a living world's cards advise is true, and leads somewhere."""

import pytest

from bot.actions import companies, inbox, mercs, sheets
from bot.rulesets.middenhjem.battle import foes
from bot.rulesets.middenhjem.jobs import boards, contracts, prospects, search
from bot.rulesets.middenhjem.records.company import Merc
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.roster import personnel
from bot.rulesets.middenhjem.travel import journeys
from bot.rulesets.middenhjem.whereabouts import offers_to
from bot.rulesets.middenhjem.world import incidents
from tests.drafts import PLAYER, afresh, do, press, text_of
from tests.rulesets.middenhjem.world.worlds import CALM, befall, notice_for, ravens, world


@pytest.fixture
def game():
    return afresh(world(house_rules=CALM))


def labels(card):
    return [choice.label for choice in card.choices]


def highlighted(card):
    return [choice for choice in card.choices if choice.style == "primary"]


def test_a_dying_merc_in_town_is_led_to_a_surgeon(game):
    patient = game.serving(1, Merc)[0]
    game.put(patient.but(health=patient.health.but(lost=2 * patient.hp, peril="dying", next_roll=game.minute + 30)))
    card = do(game, PLAYER, inbox.show)
    assert "Nobody has the Surgery" in text_of(card) and labels(card).count("Infirmary") == 1
    steps = []
    with game.seeded(1):
        while len(steps) < 3:
            steps.append(highlighted(do(game, PLAYER, inbox.show))[0])
            press(game, PLAYER, steps[-1])
    assert [step.call.action for step in steps] == ["hire", "middenhjem.sign", "heal.stabilize"]


def test_an_escorts_notice_counts_the_delukes_that_the_hurt_add(game):
    job = notice_for(game, "escort")
    [well] = prospects.weigh(game, ravens(game), [job])
    mercs.edit(game, "#2", "Wounds", "26")
    [slowed] = prospects.weigh(game, ravens(game), [job])
    press(game, PLAYER, do(game, PLAYER, contracts.accept, job.id).choices[0])
    assert well.course.march == job.delukes and slowed.wages > well.wages
    assert slowed.course.march == journeys.delukes_to_go(game, ravens(game), game.get(Journey, 1))


def test_an_offer_has_no_button_until_it_opens(game):
    with game.seeded(1):
        card = do(game, PLAYER, search.search, advertising=2500)
    assert offers_to(game, 1) and labels(card) == ["The Ravens: what next?"]


def test_too_few_hands_are_warned_before_the_march_and_no_button_leads_to_itself(game):
    job = notice_for(game, "guard", threat=20, attack=None)
    do(game, PLAYER, contracts.accept, job.id)
    for merc in game.serving(1)[1:]:
        do(game, PLAYER, personnel.leave, merc.id)
    assert f"No work would be done on “{job.name}”: it takes TS" in text_of(do(game, PLAYER, inbox.show))
    journeys.arrive(game, ravens(game), job.site)
    card = do(game, PLAYER, companies.show)
    assert "No work is done" in text_of(card) and "The Ravens: what next?" not in labels(card)


def test_the_board_advises_one_notice_and_a_risky_ones_button_has_its_odds(game):
    men = foes.raise_band(game, "the masterless men", 60)  # a drawn foe may be trolls, whom the light weakens
    risky = notice_for(game, "hunt", threat=60, rank=0, band=men, rumour=men)
    card = do(game, PLAYER, boards.board)
    assert f"Accept: {risky.name} · odds hopeless" in labels(card)
    assert len(highlighted(card)) == 1


@pytest.mark.parametrize(("streetwise", "first"), [(6, "Offer a reward"), (12, "Give chase")])
def test_a_roll_that_is_likely_to_fail_is_not_taken_for_an_absent_player(game, streetwise, first):
    sheet = sheets.sheet_of(game, PLAYER.id)
    game.put(sheet.but(stats=sheet.stats | {"Streetwise": streetwise}))
    befall(game, "The cutpurse")
    [matter] = incidents.matters(game, ravens(game))
    assert matter.buttons[0].label.startswith(first)


def test_an_estimate_counts_a_delay(game):
    game.put(ravens(game).but(delay=2))
    march = do(game, PLAYER, contracts.accept, notice_for(game, "hunt").id).choices[0]
    card = press(game, PLAYER, march)
    in_all = journeys.delukes_to_go(game, ravens(game), game.get(Journey, 1))
    assert f"Held up for 2 delukes first: {in_all} in all" in text_of(card).replace("\xa0", " ")

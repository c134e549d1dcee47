"""A saga goes on, and its cards stay true, whatever a GM changes under it."""

from random import Random

import pytest

from bot.actions import settlements
from bot.actions.house_rules import adoption
from bot.rules import limits
from bot.rules.dice import Dice
from bot.rulesets.middenhjem.records.bands import Band, Feud
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.records.saga import Saga
from bot.rulesets.middenhjem.saga import cards, epilogues, musters, state
from bot.rulesets.middenhjem.saga import war as wars
from bot.rulesets.middenhjem.world import band_cards, lord_edits, lords, standing
from tests.drafts import afresh, do, text_of
from tests.rulesets.middenhjem.saga.wars import captain, front, put_at_the_front, sign, tick_until, to_the_day, war
from tests.rulesets.middenhjem.world.worlds import CALM

SHORT_UKES = CALM | {"calendar": {"delukes_per_half_uke": 1}}


@pytest.fixture(scope="module")
def mustering():
    return tick_until(war(ukes=4, house_rules=SHORT_UKES), front)


@pytest.fixture
def game(mustering):
    game = afresh(mustering)
    game.dice = Dice(Random(1))
    return game


def claimant(game, side):
    return lords.lord_named(game, state.jarl_of(game, side).name)


def remove(game, place):
    if game.get(Company, 1).settlement == place:
        settlements.move(game, "The Ravens", next(town.name for town in game.settlements() if town.id != place))
    settlements.remove(game, place, confirmed=True)


def test_a_jarl_who_is_renamed_has_the_new_name_in_the_war(game):
    lord = claimant(game, 0)
    lord_edits.rename(game, lord.id, "Jarl Sigrid the Tall")
    card = text_of(cards.standings(game))
    assert "Jarl Sigrid the Tall" in card and lord.name not in card


def test_withdrawing_offends_the_jarl_and_not_whoever_has_taken_their_seat(game):
    jarl = claimant(game, 0)
    sign(game, 1, 0)
    before = standing.standing_with(game, 1, jarl)
    lord_edits.edit(game, "Thane Usurper", game.get(Settlement, jarl.settlement).name)
    do(game, captain(1), musters.stay_out, front(game).minute, confirmed=True)
    assert standing.standing_with(game, 1, jarl) < before
    assert standing.standing_with(game, 1, lords.lord_named(game, "Thane Usurper")) == 0


def test_a_jarl_whose_seat_is_removed_takes_another_and_the_last_battle_is_there(game):
    for jarl in game.one(Saga).jarls:
        remove(game, jarl.seat)
    game = tick_until(game, lambda game: front(game).last)
    assert front(game).settlement == state.jarl_of(game, front(game).holder).seat


def test_a_last_front_that_is_removed_on_its_day_is_fought_an_uke_later(game):
    game = afresh(tick_until(game, lambda game: front(game).last and state.delukes_to(game, front(game)) == 1))
    remove(game, front(game).settlement)
    game = to_the_day(game)
    assert front(game).last and cards.standings(afresh(game)).title.endswith("uke 4 of 4")


def test_a_full_treasury_does_not_stop_the_front(game):
    put_at_the_front(game, 1)
    sign(game, 1, 0)
    game = afresh(tick_until(game, lambda game: state.delukes_to(game, front(game)) == 1))
    game.book(1, limits.MONEY - game.get(Company, 1).treasury, "A dragon's hoard")
    assert front(to_the_day(game)).strengths


@pytest.mark.parametrize("delukes", [1, 3])
def test_a_saga_keeps_its_number_of_ukes_and_fronts_when_the_calendar_changes(delukes):
    game = tick_until(war(ukes=4, house_rules=CALM | {"calendar": {"delukes_per_half_uke": 2}}), front)
    adoption.apply(game, CALM | {"calendar": {"delukes_per_half_uke": delukes}})
    assert cards.standings(game).title.endswith("uke 2 of 4")
    assert len(tick_until(game, lambda game: not game.one(Saga).at_war).one(Saga).outcomes) == 3


def test_a_saga_that_is_ended_in_mid_battle_names_no_next_front(game):
    put_at_the_front(game, 1)
    sign(game, 1, 0)
    game = afresh(to_the_day(game))
    wars.arrange(game, 0, confirmed=True)
    assert game.one(Saga).king is not None and len(game.one(Saga).outcomes) == 1
    assert state.FRONT_NAMED not in {event.kind for event in game.events}


def test_no_epilogue_says_that_a_kind_of_band_is_gone_when_another_of_it_lives(game):
    def keys():
        return {key for key, _ in epilogues.facts_of(game, game.get(Company, 1), 0)}

    band = game.get(Band, 1)
    game.new(Feud, company=1, band=band.id, victories=1)
    band_cards.destroy(game, band.id, confirmed=True)
    assert "band_gone" in keys()
    band_cards.make(game, band.foe, game.settlements()[0].name, "The new hole")
    assert "band_gone" not in keys()

"""Fronts, musters and the course of a saga."""

from fractions import Fraction
from math import ceil
from random import Random

import pytest

from bot.actions.house_rules import adoption
from bot.rules.dice import Dice
from bot.rules.report import Refusal
from bot.rulesets.middenhjem.battle.actions import desk
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.jobs import cards as job_cards
from bot.rulesets.middenhjem.jobs import prospects
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.records.saga import Legend, Saga
from bot.rulesets.middenhjem.saga import cards, levies, musters, state
from bot.rulesets.middenhjem.saga import war as wars
from bot.rulesets.middenhjem.saga.tables import SagaRules
from bot.rulesets.middenhjem.travel import marching, routes
from bot.rulesets.middenhjem.world import founding, standing
from tests.drafts import GM, afresh, do, press, text_of, ticked
from tests.rulesets.middenhjem.saga.wars import captain, front, put_at_the_front, sign, tick_until, to_the_day, war
from tests.rulesets.middenhjem.world.worlds import CALM, notice_for

FIGURES = {  # the tests' own, so that tuning the shipped ones leaves them alone
    "muster": {"pay": 200, "behind": 30, "last": 50, "spare": 1, "friends": 1, "foes": -1, "breaking": -2}
    | {"forfeit": "1/2", "disgrace": "1/10"},
    "turning": {"standing": -2, "renown": "1/4", "pay": 25},
    "levy": {"share": "1/2", "bounds": [6, 200], "settlement": 4, "seat": 20, "hired": "1/2"},
    "glory": {"won": 2, "lost": 1, "last": "3/2", "earnest": 30},
}
TS = 13  # of a founder's band: a scout and an archer at 2, and three infantry at 3


@pytest.fixture(scope="module")
def mustering():
    game = war(3, ukes=4, house_rules=CALM | {"saga": FIGURES})
    for company in game.companies():
        game.book(company.id, 50_000, "A purse")
    return tick_until(game, front)


@pytest.fixture
def game(mustering):
    game = afresh(mustering)
    game.dice = Dice(Random(1))
    return game


def company(game, number=1):
    return game.get(Company, number)


def standings(game, side, number=1):
    return {standing.standing_with(game, number, lord) for lord in state.lords_of(game, side)}


def matter(game, number=1):
    return next(one for one in game.ruleset.matters(game, company(game, number)) if one.key.startswith("muster"))


def far_from_the_front(game):
    place = state.name_of(game, front(game))
    furthest = max(game.settlements(), key=lambda town: routes.distance(game, town.name, place))
    game.put(company(game).but(settlement=furthest.id))


def test_there_are_six_quarrels_at_least_and_each_names_both_jarls(game):
    quarrels = game.rules(SagaRules).quarrels.values()
    assert len(quarrels) >= 6
    assert all("{first}" in one.text and "{second}" in one.text and "{king}" in one.ending for one in quarrels)


def test_the_first_front_is_named_as_the_second_uke_begins_and_lies_on_the_border(game):
    saga, uke = game.one(Saga), calendar_of(game).uke
    assert game.calendar.day(game.minute) == "Uke 2, deluke 1"
    assert (saga.front.minute, state.saga_ends(game)) == (2 * uke, 4 * uke)
    assert sorted(len(state.held(game, side)) for side in (0, 1)) == [4, 5]
    neighbours = routes.neighbours(game, game.get(Settlement, saga.front.settlement))
    assert 1 - saga.front.holder in {saga.holds[town.id] for town in neighbours}
    assert saga.front.settlement not in {jarl.seat for jarl in saga.jarls}


def test_a_saga_that_nobody_joins_ends_on_its_day_at_the_seat_of_the_jarl_behind_and_another_follows(game):
    game = tick_until(game, lambda game: front(game).last)
    assert front(game).settlement == game.one(Saga).jarls[state.behind(game)].seat
    game = to_the_day(game)
    first = game.one(Saga)
    assert (game.calendar.day(game.minute), first.at_war, len(first.outcomes)) == ("Uke 5, deluke 1", False, 3)
    assert first.king == first.outcomes[-1].winner
    assert [card.title for card in cards.proclamations(game)][1:] == [f"👑 {first.jarls[first.king].name} is King"]
    refused = afresh(game)
    wars.arrange(refused, 0)
    assert refused.one(Saga).resumes is None
    game = tick_until(game, lambda game: game.one(Saga).at_war)
    assert game.calendar.day(game.minute) == "Uke 7, deluke 1"
    assert game.one(Saga).quarrel != first.quarrel and game.one(Legend).epilogues


def test_the_jarl_who_is_behind_pays_more_and_a_levy_follows_the_companies_and_the_land(game):
    behind = state.behind(game)
    assert [musters.fee_for(game, front(game), company(game), side) for side in (behind, 1 - behind)] == [3380, 2600]
    assert levies.levy_of(game, front(game), behind) == Fraction(3 * TS, 2) * Fraction(98, 100)
    sides = [[], []]
    sides[1 - behind] = game.companies()
    strengths = levies.arrayed(game, front(game), sides).strengths
    assert (strengths[1 - behind], strengths[behind]) == (59, 39)  # 39 + 19.9, against 19.1 + 19.5 hired


def test_taking_a_side_moves_standing_once_and_changing_it_has_a_price_that_is_stated_first(game):
    game.put(company(game).but(renown=40))
    sign(game, 1, 0)
    assert (standings(game, 0), standings(game, 1)) == ({1}, {-1})
    question = do(game, captain(1), musters.sign, 1, front(game).minute)
    assert "Renown −10" in text_of(question) and state.tale_of(game, 1).side == 0
    press(game, captain(1), question.choices[0])
    assert (standings(game, 0), standings(game, 1), company(game).renown) == ({-1}, {0}, 30)
    assert state.tale_of(game, 1).muster.rate == (195 if state.behind(game) == 1 else 150)


def test_signing_and_never_coming_costs_coin_renown_and_standing(game):
    side = 1 - state.behind(game)
    far_from_the_front(game)
    game.put(company(game).but(renown=40))
    sign(game, 1, side)
    game = to_the_day(game)
    assert [line.amount for line in game.ledger if "Forfeit" in line.note] == [-1300]
    assert company(game).renown == 36 and -1 in standings(game, side) and len(game.one(Saga).outcomes) == 1


def test_nobodys_absence_holds_a_company_past_the_second_tick(game):
    adoption.apply(game, CALM | {"saga": FIGURES, "settings": {"patience": 0}})
    put_at_the_front(game, 1, 2, 3)
    for number, side in (1, 0), (2, 0), (3, 1):
        sign(game, number, side)
    game = to_the_day(game)
    assert len([line for line in game.ledger if line.note.startswith("Muster at")]) == 3
    game, _ = ticked(game)
    assert all(one.battle for one in game.companies())
    game, _ = ticked(game)
    assert not any(one.battle for one in game.companies()) and state.open_front(game)
    assert all(state.score_of(game, one) > 0 for one in game.companies())


def test_a_battle_for_show_gives_the_victor_only_a_defeats_renown_and_the_side_that_runs_nothing(game):
    put_at_the_front(game, 1, 2)
    sign(game, 1, 0), sign(game, 2, 1)
    game = afresh(to_the_day(game))
    fee, (ours, theirs) = state.tale_of(game, 2).muster.rate * TS, front(game).strengths
    do(game, captain(1), desk.give, "Defense")
    do(game, captain(2), desk.give, "Full Retreat")
    assert game.one(Saga).outcomes[0].winner == 0
    assert [company(game, number).renown for number in (1, 2)] == [ceil(TS * theirs / ours), 0]
    assert [(line.company, line.amount) for line in game.ledger] == [(2, -fee)]
    assert company(game, 2).earnings == 0, "a fee that is paid back cannot be given away as earned"


def test_notices_and_marches_say_whether_they_make_the_company_late(game):
    put_at_the_front(game, 1)
    sign(game, 1, 0)
    short, long = (game.put(notice_for(game, "guard", 4).but(delukes=delukes)) for delukes in (1, 9))
    weighed = {one.job.id: one for one in prospects.weigh(game, company(game), [short, long])}
    assert "In time for the muster" in job_cards.describe_prospect(game, weighed[short.id])
    assert "late for the muster" in job_cards.describe_prospect(game, weighed[long.id])
    assert not weighed[long.id].advised
    near = routes.neighbours(game, game.get(Settlement, front(game).settlement))[0]
    game = tick_until(game, lambda game: state.delukes_to(game, front(game)) == 1)
    assert "late for the muster" in text_of(do(game, captain(1), marching.prepare, near.name, 1))


def test_a_lieutenant_stays_out_until_a_side_is_chosen_and_then_signs_and_marches(game):
    assert matter(game).advised is None
    game.put(state.tale_of(game, 1).but(side=1))
    game.put(company(game).but(lieutenant="everything"))
    game = to_the_day(game)
    assert [stand.side for stand in state.tale_of(game, 1).stands] == [1]


def test_a_gms_rival_takes_the_side_that_the_players_have_not(game):
    do(game, GM, founding.found, "The GM's own", "Old sergeant")
    do(game, GM, founding.found, "The Rivals", "Old sergeant")
    put_at_the_front(game, 5)
    for side in (0, 1):
        game.put(state.tale_of(game, 1).but(side=side))
        assert matter(game, 5).advised.call.args["side"] == 1 - side


def test_a_gms_first_company_is_a_rival_once_its_lieutenant_has_it(game):
    do(game, GM, founding.found, "The GM's own", "Old sergeant")
    put_at_the_front(game, 4)
    game.put(state.tale_of(game, 1).but(side=0))
    assert matter(game, 4).advised is None
    game.put(game.companies()[3].but(lieutenant="everything"))
    assert matter(game, 4).advised.call.args["side"] == 1


@pytest.mark.parametrize("absent", [1, 2])
def test_a_captain_who_fights_in_person_commands_before_a_lieutenant(game, absent):
    put_at_the_front(game, 1, 2)
    for company in (1, 2):
        sign(game, company, 0)
    game.put(game.get(Company, absent).but(lieutenant="battles"))
    game = to_the_day(game)
    assert game.get(Battle, game.get(Company, absent).battle).sides[0].company == 3 - absent


def test_a_gm_lengthens_a_saga_and_its_last_front_becomes_an_ordinary_one(game):
    game = afresh(tick_until(game, lambda game: front(game).last))
    seat, holder = front(game).settlement, front(game).holder
    wars.arrange(game, 6)
    game = afresh(to_the_day(game))
    assert game.one(Saga).at_war and game.one(Saga).holds[seat] == holder
    with pytest.raises(Refusal, match="needs 6 ukes"):
        wars.arrange(game, 5)


def test_a_front_that_a_gm_removes_is_named_anew(game):
    gone = front(game).settlement
    game.put(game.get(Settlement, gone).but(removed=True))
    game, _ = ticked(game)
    assert front(game).settlement != gone and front(game).minute == 2 * calendar_of(game).uke

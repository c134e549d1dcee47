"""Actors, attempts, and what is put away."""

import pytest

from bot.actions import companies, ledger, mercs
from bot.actions.clock import advance
from bot.rules import limits
from bot.rules.game import WORLD, Actor, NeedsPast
from bot.rules.records import Company, Counters, Merc
from bot.rules.report import GMS, Refusal
from bot.rulesets.middenhjem.records.company import Candidate
from bot.rulesets.middenhjem.roster import recruiting
from tests.drafts import GM, PLAYER, afresh, draft


@pytest.fixture
def game():
    game = draft()
    for name, founder in (("The Ravens", PLAYER), ("The Wolves", GM), ("The Bears", GM)):
        with game.acting_as(founder):
            companies.found(game, name)
    mercs.enlist(game, "The Ravens", "Scout", None, 3, {})
    return afresh(game)


def test_a_refused_signing_leaves_nobody_hired_for_free(game):
    candidate = game.new(Candidate, company=1, name="Runa", role="Scout", training="Elite", equipment="Fine", ht=10)
    ledger.grant(game, "The Ravens", -4999)
    before = game.finish(), list(game.ledger), list(game.events), list(game.changes())
    with game.attempt() as tried:
        game.book(1, -1, "Ale")
        recruiting.sign(game, 1, candidate.id)
    assert "short" in str(tried.refusal)
    assert (game.finish(), game.ledger, game.events, list(game.changes())) == before
    assert game.of(Candidate, 1) == [candidate] and len(game.of(Merc, 1)) == 3


def test_an_inner_attempt_fails_alone_and_an_outer_one_takes_all_back(game):
    with game.attempt() as outer:
        game.drop(game.get(Merc, 1))
        with game.attempt() as inner:
            game.drop(game.get(Merc, 2))
            game.book(1, -(10**6), "A castle")
        assert inner.refusal and [merc.id for merc in game.of(Merc, 1)] == [2, 3]
        game.next_id("anything")
        raise Refusal("No")
    assert outer.refusal and list(game.all(Merc)) == [1, 2, 3]
    assert "anything" not in game.one(Counters).last and not list(game.changes())


def test_an_objection_rolls_none_of_the_games_dice(game):
    assert game.objection(lambda: mercs.hire(game, "Scout", company=1)) is None
    assert "no role" in str(game.objection(lambda: mercs.hire(game, "Dragon", company=1)))
    assert game.dice.throws == afresh(game).dice.throws == 3 and not list(game.changes())


def test_a_company_has_only_its_captains_rights_even_if_that_is_a_gm(game):
    with game.acting_as(Actor.of(game.get(Company, 3))):
        assert [game.commands(company) for company in game.companies()] == [False, False, True]
        assert game.current_company().id == 3
        assert not game.gm and not game.reader.sees(GMS) and not game.reader.sees("company:2")
    assert game.gm


def test_time_is_passed_by_the_world_which_is_no_gm(game, monkeypatch):
    seen = []
    monkeypatch.setattr(game.ruleset, "time_passed", lambda g, *_: seen.append((g.caller, g.gm, g.reader.sees(GMS))))
    advance.advance(game)
    assert set(seen) == {(WORLD, False, False)}


def test_the_dead_and_departed_take_no_room(game, monkeypatch):
    monkeypatch.setattr(limits, "MERCS", 3)
    with pytest.raises(Refusal, match="at most 3 mercs in service"):
        mercs.enlist(game, "The Ravens", "Scout", None, 1, {})
    mercs.dismiss(game, 1, confirmed=True)
    mercs.enlist(game, "The Ravens", "Scout", None, 1, {})
    assert (len(game.all(Merc)), len(game.serving(1))) == (4, 3)
    assert game.objection(lambda: game.require_room(1))


def test_what_is_put_away_is_stored_and_not_loaded(game):
    game.retire(merc := game.get(Merc, 1))
    assert (("past:merc", 1), None, merc) in game.changes()
    assert "past:merc" not in game.finish().records and 1 not in game.all(Merc)
    with pytest.raises(NeedsPast):
        game.past(Merc, 1)

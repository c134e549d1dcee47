"""Removing a route or a settlement names what depends on it, and costs no player anything."""

from fractions import Fraction

import pytest

from bot.actions import companies, mercs, settlements
from bot.actions.timetable import schedule
from bot.rulesets.middenhjem.map_removals import remove_route
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.jobs import Contract, Job, Terms
from bot.rulesets.middenhjem.records.places import ChartedRoute, Journey
from bot.rulesets.middenhjem.travel import charting, marching, routes
from tests.drafts import GM, PLAYER, afresh, do, draft, press, text_of, ticked
from tests.rulesets.middenhjem.world.worlds import world


@pytest.fixture
def game():
    """Eikby, Hov and Myr lie in a line. The Ravens are in Eikby, and left Runa in Hov."""
    game = draft()
    schedule.arrange(game, "auto", "1d")
    for start, end in ("Eikby", "Hov"), ("Hov", "Myr"):
        game.ruleset.settle(game, end)
        charting.chart(game, start, end, charting.Survey(100))
    do(game, PLAYER, companies.found, "The Ravens")
    mercs.enlist(game, "The Ravens", "Scout", "Runa", 1, {})
    game.put(game.get(Merc, 1).but(left_at=2))
    return afresh(game)


def job(game, name, state="posted", **values):
    return game.new(Job, name=name, state=state, delukes=4, fee=1_000, terms=Terms(forfeit=Fraction(1, 2)), **values)


def hold(game, **values):
    game.new(Contract, company=1, job=job(game, "Dig", "held", **values).id, fee=1_000, worked=1)


REMOVALS = [lambda game: remove_route(game, "Eikby", "Hov"), lambda game: settlements.remove(game, "Hov")]


@pytest.mark.parametrize("remove", REMOVALS)
def test_the_question_names_each_thing_and_the_answer_costs_nothing(game, remove):
    job(game, "Pilgrims", settlement=1, site="Hov", distance=100, civilians=5)
    job(game, "Rats", settlement=1)
    hold(game, settlement=1, site="Hov")
    game = afresh(game)
    question = remove(game)
    assert not list(game.changes())
    done = press(game, GM, question.choices[0])
    for text in map(text_of, (question, done)):
        assert "“Pilgrims” is withdrawn" in text and "Rats" not in text
        assert "“Dig” is called off, with no forfeit, and ₡250 is paid" in text
        assert "Runa (left at Hov) rejoins" in text
    assert [one.name for one in game.all(Job).values()] == ["Rats"] and not game.all(Contract)
    assert game.get(Company, 1).treasury == 5_250 and game.get(Merc, 1).present


def test_a_march_finishes_on_a_removed_route(game):
    hold(game, settlement=1, site="Hov")
    mercs.enlist(game, "The Ravens", "Scout", "Liv", 1, {})
    game.put(game.get(Merc, 2).but(left_at=1))
    do(game, PLAYER, marching.go, "Hov")
    assert "goes on by the old way" in text_of(remove_route(game, "Eikby", "Hov", confirmed=True))
    assert game.all(Journey) and game.all(Contract) and game.get(Merc, 1).left_at == 2
    assert game.get(Merc, 2).present  # from Hov, no way would lead back to her


@pytest.mark.parametrize(("bound_for", "ends_in"), [("Hov", 1), ("Myr", 3)])
def test_a_march_to_or_through_a_removed_settlement_ends_in_another(game, bound_for, ends_in):
    do(game, PLAYER, marching.go, bound_for)
    game = afresh(ticked(game)[0])
    settlements.remove(game, "Hov", confirmed=True)
    assert game.get(Company, 1).settlement == ends_in and not game.all(Journey)


def test_a_route_that_nothing_depends_on_goes_at_once(game):
    assert "Nothing depended on it" in text_of(remove_route(game, "Hov", "Myr"))
    assert len(game.all(ChartedRoute)) == 1


def test_a_job_that_a_gm_has_prepared_is_named_only_to_gms(game):
    job(game, "Secret", settlement=2, opens=10**6)
    done = settlements.remove(game, "Hov", confirmed=True)
    assert [part.audience for part in done.parts if "Secret" in str(part.lines)] == ["gms"]


def test_no_escort_stays_on_offer_without_its_route():
    game = next(one for one in map(world, range(9)) if any(job.civilians for job in one.all(Job).values()))
    escort = next(job for job in game.all(Job).values() if job.civilians)
    start = routes.way_to_site(game, escort).start
    assert escort.name in text_of(remove_route(game, start, escort.site, confirmed=True))
    assert escort.id not in game.all(Job)

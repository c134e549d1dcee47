"""Allies ask and part, march as one, and share a job; the holders of opposed jobs meet."""

from fractions import Fraction

import pytest

from bot.actions import companies, mercs, petitions
from bot.actions.clock import advance
from bot.actions.house_rules import adoption
from bot.rules import journal
from bot.rules.game import Actor
from bot.rules.records import Petition
from bot.rules.report import Refusal
from bot.rulesets.middenhjem import allying
from bot.rulesets.middenhjem.alliances import allies_of, are_together, leader_of
from bot.rulesets.middenhjem.battle.actions import contact, forces
from bot.rulesets.middenhjem.jobs import boards, contracts, sharing
from bot.rulesets.middenhjem.records.allies import Alliance, Share
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.company import Company, Quarters
from bot.rulesets.middenhjem.records.jobs import Contract, Job, Terms
from bot.rulesets.middenhjem.records.places import ChartedRoute, Journey
from bot.rulesets.middenhjem.travel import following, marching
from bot.rulesets.middenhjem.travel.pace import Travel, pace
from tests.drafts import GM, PLAYER, RIVAL, afresh, do, draft, text_of

FOX = Actor(10**17 + 3)
RAVENS, OWLS, FOXES = 1, 2, 3


@pytest.fixture
def game():
    """Six Ravens, three Owls and three Foxes, all infantry, in Eikby. The Ravens and the Owls are allies."""
    game = draft()
    for founder, name, count in (PLAYER, "Ravens", 6), (RIVAL, "Owls", 3), (FOX, "Foxes", 3):
        do(game, founder, companies.found, name)
        mercs.enlist(game, name, "Infantry", None, count, {})
    for company in game.companies():
        game.put(company.but(treasury=10_000))
    game.new(Alliance, companies=(RAVENS, OWLS))
    return game


def company(game, number):
    return game.get(Company, number)


def gains(game):
    return [one.treasury - 10_000 for one in game.companies()]


def agree(game, actor):
    [asked] = game.all(Petition)
    return do(game, actor, petitions.answer, asked, True)


def post(game, task="Guard", fee=900, delukes=1, site=None, distance=None, **more):
    boards.post(game, task, fee, delukes, None, None, site, distance, None, None, None, **more)
    return max(game.all(Job))


def pass_time(game, delukes=1):
    return advance.advance(game, delukes)


def shared_job(game, **terms):
    do(game, PLAYER, contracts.accept, job := post(game, **terms))
    do(game, PLAYER, sharing.share, job, OWLS, RAVENS)
    agree(game, RIVAL)
    return job


def test_one_captain_asks_and_only_the_other_agrees(game):
    do(game, PLAYER, allying.ally, "Foxes")
    assert not allies_of(game, FOXES)
    with pytest.raises(Refusal, match="Only the captain"):
        agree(game, PLAYER)
    agree(game, FOX)
    assert [one.name for one in allies_of(game, FOXES)] == ["Ravens"]
    do(game, FOX, allying.ally, "Ravens", part=True)
    assert not allies_of(game, FOXES)


def test_nobody_parts_in_battle_and_disbanding_ends_an_alliance(game):
    forces.build(game, "Wolves", "Infantry", 3, {}, {})
    contact.start(game, contact.Meeting("Ravens", "Wolves"))
    with pytest.raises(Refusal, match="until the battle is over"):
        do(game, RIVAL, allying.ally, "Ravens", part=True)
    contact.call_off(game, 1)
    shared_job(game)
    do(game, RIVAL, companies.disband, confirmed=True)
    assert not game.all(Alliance) and not game.all(Share)


def test_a_follower_goes_with_its_leader_at_the_slower_pace(game):
    game.put(company(game, OWLS).but(civilians=5))
    slow, fast = (pace(game, company(game, one), company(game, one).orders).rate for one in (OWLS, RAVENS))
    assert f"down from {fast}" in text_of(do(game, RIVAL, following.follow, RAVENS, OWLS)) and slow < fast
    assert "Following: Owls" in text_of(do(game, PLAYER, marching.go, "Ford", 2 * slow))
    pass_time(game)
    assert [journey.covered for journey in game.all(Journey).values()] == [slow, slow]
    do(game, PLAYER, marching.halt)
    assert game.get(Journey, OWLS).halted
    do(game, PLAYER, marching.resume)
    pass_time(game)
    assert [company(game, one).camp for one in (RAVENS, OWLS)] == ["Ford", "Ford"] and not game.all(Journey)


@pytest.mark.parametrize(
    "leave",
    [
        lambda game: do(game, RIVAL, marching.halt),
        lambda game: do(game, PLAYER, following.unfollow, OWLS, RAVENS),
        lambda game: do(game, PLAYER, allying.ally, "Owls", part=True),
        lambda game: game.ruleset.move(game, company(game, OWLS), game.settlements()[0]),
    ],
)
def test_a_following_ends_and_the_leader_marches_on(game, leave):
    do(game, RIVAL, following.follow, RAVENS, OWLS)
    do(game, PLAYER, marching.go, "Ford", 500)
    pass_time(game)
    covered = game.get(Journey, RAVENS).covered
    leave(game)
    pass_time(game)
    assert not leader_of(game, OWLS) and game.get(Journey, RAVENS).covered == 2 * covered


def test_a_follower_in_quarters_stays_behind(game):
    do(game, RIVAL, following.follow, RAVENS, OWLS)
    game.put(company(game, OWLS).but(quarters=Quarters(until=10**9, paid_until=10**9)))
    assert "it is in quarters" in text_of(do(game, PLAYER, marching.go, "Ford", 500))
    assert list(game.all(Journey)) == [RAVENS]


def test_a_convoy_meets_a_force_as_one_side_and_turns_back_together(game):
    forces.build(game, "Wolves", "Infantry", 9, {}, {})
    game.ruleset.settle(game, "Hov")
    game.new(ChartedRoute, ends=("Eikby", "Hov"), distance=20, terrain=game.rules(Travel).usual_terrain, force=1)
    do(game, RIVAL, following.follow, RAVENS, OWLS)
    do(game, PLAYER, marching.go, "Hov")
    pass_time(game)
    assert game.get(Battle, 1).sides[0].companies == (RAVENS, OWLS)
    contact.call_off(game, 1, surrenders=0)
    assert [journey.destination for journey in game.all(Journey).values()] == ["Eikby", "Eikby"]
    assert are_together(game, company(game, RAVENS), company(game, OWLS)) and company(game, OWLS).shunned


def test_a_shared_fee_and_its_renown_are_split_by_the_strength_that_was_agreed(game):
    adoption.apply(game, {"settings": {"renown": True}})
    job = shared_job(game)
    game.put(game.get(Job, job).but(opposition=game.get(Job, job).opposition.but(threat=30)))
    mercs.enlist(game, "Owls", "Infantry", None, 6, {})
    pass_time(game)
    card = contracts.resolve(game, job, "done")
    assert gains(game) == [600, 300, 0] and [one.renown for one in game.companies()] == [20, 10, 0]
    assert "for Owls, a fee of ₡300" in text_of(card) and "cut" not in text_of(card) and not game.all(Share)


def test_a_forfeit_is_split_too_and_parting_does_not_undo_an_earned_share(game):
    job = shared_job(game, delukes=2)
    game.put(game.get(Job, job).but(terms=Terms(forfeit=Fraction(1, 3))))
    pass_time(game)
    assert "keeps its share" in text_of(do(game, RIVAL, allying.ally, "Ravens", part=True))
    do(game, PLAYER, contracts.abandon, RAVENS, job)
    assert gains(game) == [-200, -100, 0]


def test_a_share_sets_an_idle_partner_to_follow_and_the_request_says_so(game):
    do(game, PLAYER, contracts.accept, job := post(game, site="Ford", distance=5))
    assert "with Owls following the march" in text_of(do(game, PLAYER, sharing.share, job, OWLS, RAVENS))
    agree(game, RIVAL)
    assert leader_of(game, OWLS).id == RAVENS


def test_a_partner_with_a_job_of_its_own_stays_at_it(game):
    do(game, RIVAL, contracts.accept, post(game, "Watch"))
    shared_job(game, site="Ford", distance=5)
    assert not leader_of(game, OWLS)


def test_a_band_is_measured_against_the_strongest_side_if_the_gm_has_no_company(game):
    told = forces.build(game, None, None, None, {}, {}, "the road thieves", "even")
    assert "measured against Ravens and Owls" in text_of(told).replace("**", "")


@pytest.mark.parametrize("busy", [False, True])
def test_a_lieutenant_takes_a_share_unless_the_company_has_a_job(game, busy):
    if busy:
        do(game, RIVAL, contracts.accept, post(game, "Watch", delukes=3))
    game.put(company(game, OWLS).but(lieutenant="everything"))
    do(game, PLAYER, contracts.accept, job := post(game, delukes=3))
    do(game, PLAYER, sharing.share, job, OWLS, RAVENS)
    pass_time(game)
    assert not game.all(Petition) and bool(game.of(Share, OWLS)) is not busy


def test_a_lieutenant_makes_no_alliance_and_says_so(game):
    game.put(company(game, FOXES).but(lieutenant="everything"))
    do(game, PLAYER, allying.ally, "Foxes")
    assert "Only the captain or a GM makes an alliance" in text_of(pass_time(game))
    assert not game.all(Petition) and not allies_of(game, FOXES)


def test_a_partner_who_never_came_gets_nothing(game):
    job = shared_job(game, site="Ford", distance=5)
    do(game, RIVAL, following.unfollow, RAVENS, OWLS)
    do(game, PLAYER, marching.go, "Ford")
    pass_time(game, 2)
    contracts.resolve(game, job, "done")
    assert gains(game) == [900, 0, 0]


@pytest.mark.parametrize("apart", [False, True])
def test_a_partners_lieutenant_comes_to_the_job_and_is_free_after_it(game, apart):
    job = shared_job(game, delukes=3, site="Ford", distance=5)
    do(game, RIVAL, following.unfollow, RAVENS, OWLS)
    if apart:
        do(game, PLAYER, marching.go, "Ford")
        pass_time(game)
    game.put(company(game, OWLS).but(lieutenant="everything"))
    if not apart:
        do(game, PLAYER, marching.go, "Ford")
    pass_time(game, 4)
    before = company(game, OWLS).treasury
    contracts.resolve(game, job, "done")
    assert company(game, OWLS).treasury - before == 300 and not leader_of(game, OWLS)


def test_the_odds_of_a_job_say_whether_they_count_allies(game):
    forces.build(game, "Wolves", "Infantry", 7, {}, {})
    post(game, force="Wolves", rumour=True)
    assert "with the allies who are here" in text_of(do(game, PLAYER, boards.board))
    assert "allies" not in text_of(do(game, FOX, boards.board))
    do(game, RIVAL, marching.go, "Ford", 5)
    pass_time(game)
    assert "not counting allies" in text_of(do(game, PLAYER, boards.board))


def opposed_jobs(game):
    first = post(game, "Hold the ford", delukes=2, site="Ford", distance=5)
    second = post(game, "Take the ford", delukes=2, against="Hold the ford")
    do(game, PLAYER, contracts.accept, first)
    return first, second


def test_no_alliance_holds_both_of_two_opposed_jobs(game):
    _, second = opposed_jobs(game)
    assert game.get(Job, second).site == "Ford"
    with pytest.raises(Refusal, match="both sides"):
        do(game, RIVAL, contracts.accept, second)
    do(game, FOX, contracts.accept, second)
    with pytest.raises(Refusal, match="both sides"):
        do(game, FOX, allying.ally, "Ravens")
    with pytest.raises(Refusal, match="no rival yet"):
        post(game, "A third", against="Hold the ford")
    post(game, "Elsewhere")
    with pytest.raises(Refusal, match="share a site"):
        post(game, "A fourth", site="Hov", against="Elsewhere")


def rivals_meet(game):
    first, second = opposed_jobs(game)
    do(game, FOX, contracts.accept, second)
    do(game, RIVAL, following.follow, RAVENS, OWLS)
    for captain in PLAYER, FOX:
        do(game, captain, marching.go, "Ford")
    pass_time(game)
    assert [side.companies for side in game.get(Battle, 1).sides] == [(RAVENS, OWLS), (FOXES,)]
    return first, second


def test_the_holders_meet_at_the_site_and_the_losers_job_fails(game):
    first, _ = rivals_meet(game)
    assert "“Take the ford” has failed" in text_of(contact.call_off(game, 1, surrenders=1))
    pass_time(game, 2)
    [contract] = game.all(Contract).values()
    assert (contract.job, contract.reported) == (first, True)


def test_rivals_who_part_with_no_loser_both_work_on(game):
    rivals_meet(game)
    contact.call_off(game, 1)
    pass_time(game, 2)
    assert len(game.all(Battle)) == 1 and [one.reported for one in game.all(Contract).values()] == [True, True]


def test_a_holder_whose_rival_never_comes_works_as_usual(game):
    _, second = opposed_jobs(game)
    do(game, FOX, contracts.accept, second)
    do(game, PLAYER, marching.go, "Ford")
    pass_time(game, 3)
    do(game, FOX, marching.go, "Ford")
    pass_time(game)
    assert game.of(Contract, RAVENS)[0].reported and not game.all(Battle)


def test_a_job_does_not_tell_of_a_rival_that_is_prepared_for_later(game):
    post(game, "Hold the ford")
    post(game, "Take the ford", against="Hold the ford", opens=1)
    assert "Take the ford" not in text_of(do(game, PLAYER, boards.board))
    pass_time(game)
    assert "Opposed to “Take the ford”" in text_of(do(game, PLAYER, boards.board))


def test_a_job_against_a_stronger_company_is_not_advised(game):
    opposed_jobs(game)
    assert [choice.label for choice in do(game, FOX, boards.board).choices if choice.style == "primary"] == []
    mercs.enlist(game, "Foxes", "Infantry", None, 4, {})
    assert "Take the ford" in next(c.label for c in do(game, FOX, boards.board).choices if c.style == "primary")


def test_undo_takes_back_no_job_from_under_its_share(game):
    do(game, RIVAL, contracts.accept, post(game, "Dig"))  # so that the Owls do not follow
    job, scopes = post(game), []
    for step in (contracts.accept, job, RAVENS), (sharing.share, job, OWLS, RAVENS):
        game = afresh(game)
        card = do(game, GM, *step)
        scopes.append(set(journal.entry_of(game, card.but(entry=1), "", button=None, undoable=True).scope))
    assert game.all(Share) and scopes[0] & scopes[1]


def test_no_share_is_taken_in_a_job_that_another_ally_works_against(game):
    game.new(Alliance, companies=(OWLS, FOXES))
    do(game, PLAYER, contracts.accept, job := post(game, "Hold"))
    do(game, FOX, contracts.accept, post(game, "Take", against="Hold"))
    with pytest.raises(Refusal, match=r"Foxes.* works on “Take”"):
        sharing.share(game, job, OWLS, RAVENS)


def test_the_pay_for_a_job_that_is_called_off_is_split(game):
    shared_job(game, delukes=3)
    pass_time(game)
    game.ruleset.settle(game, "Nordby")
    game.ruleset.unsettle(game, game.settlements()[0])
    assert gains(game) == [200, 100, 0]  # a third of 900, between six and three


def test_a_partner_hears_that_its_share_ends_with_the_holder(game):
    shared_job(game, delukes=3)
    pass_time(game)
    do(game, PLAYER, companies.disband, confirmed=True)
    told = [event.text for event in game.events if event.company == OWLS]
    assert "its share in “Guard” ends unpaid, since Ravens has disbanded." in told and not game.all(Share)

"""What was agreed for a job is what is paid, and the advice about jobs is honest."""

import pytest

from bot.actions import companies, inbox, ledger, mercs, sheets
from bot.actions.clock import advance
from bot.actions.house_rules import adoption
from bot.rules.dice import Dice
from bot.rules.report import Refusal
from bot.rulesets.middenhjem.battle import officers
from bot.rulesets.middenhjem.battle.actions import contact, forces
from bot.rulesets.middenhjem.facts import BattleEnded, MercDied, announce
from bot.rulesets.middenhjem.jobs import boards, contracts, prospects, search, verdicts
from bot.rulesets.middenhjem.records.battle import Battle, Force
from bot.rulesets.middenhjem.records.company import Merc
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import ChartedRoute, Journey, Settlement
from bot.rulesets.middenhjem.travel import journeys, routes
from bot.rulesets.middenhjem.whereabouts import contract_of, offers_to
from bot.rulesets.middenhjem.world import renown
from tests.drafts import PLAYER, afresh, do, draft, press, text_of
from tests.harness import ScriptedDice, three_dice
from tests.rulesets.middenhjem.world.worlds import CALM, notice_for, ravens, world

BAND = 594 + 3 * 616 + 680  # an uke of a scout, three infantry and an archer


@pytest.fixture(scope="module")
def calm_world():
    return world(house_rules=CALM)


@pytest.fixture
def game(calm_world):
    game = afresh(calm_world)
    for job in list(game.all(Job).values()):
        game.drop(job)
    return game


@pytest.fixture
def ten():
    """Ten infantry in a GM's campaign."""
    game = draft()
    game.dice = Dice(ScriptedDice())
    do(game, PLAYER, companies.found, "The Ravens")
    do(game, PLAYER, sheets.set_stat, "Tactics", "12")
    mercs.enlist(game, "The Ravens", "Infantry", None, 10, {})
    return game


def words(card):
    return text_of(card).replace("\xa0", " ")


def advised(card):
    return [choice.label for choice in card.choices if choice.style == "primary"]


def find_work(game):
    """An offer of two delukes at fair pay: ₡3,080 for ten infantry."""
    game.dice._rng.script(*three_dice(3), 1, 1, 1)
    do(game, PLAYER, search.search, time="1")
    return offers_to(game, 1)[0]


def work_it(game, job):
    do(game, PLAYER, contracts.accept, job.id)
    journeys.arrive(game, ravens(game), job.site)
    advance.advance(game, job.delukes)


def dismiss(game, count):
    for merc in game.serving(1)[:count]:
        mercs.dismiss(game, merc.id, confirmed=True)


def post(game, fee=900, delukes=2, deadline=None, force=None, **options):
    home = game.get(Settlement, ravens(game).settlement).name
    card = boards.post(game, "Watch", fee, delukes, home, None, None, None, deadline, None, None, force, **options)
    return card, next(job for job in game.all(Job).values() if job.name == "Watch")


def test_a_missed_payday_leaves_the_fee_whole(ten):
    job = find_work(ten)
    for merc in ten.serving(1, Merc):
        ten.put(merc.but(arrears=616))
    work_it(ten, job)
    assert "a fee of ₡3,080\n" in words(contracts.resolve(ten, job.id, "done"))


@pytest.mark.parametrize(("gone", "fee"), [(3, 3080), (4, 1848), (9, 308)])
def test_only_a_much_smaller_company_has_its_fee_cut_and_is_told_before_and_after(ten, gone, fee):
    job = find_work(ten)
    assert "cut only if less than 2/3" in words(do(ten, PLAYER, contracts.accept, job.id))
    dismiss(ten, gone)
    assert (f"would pay ₡{fee:,} of its ₡3,080" in words(do(ten, PLAYER, inbox.show))) == (fee < 3080)
    journeys.arrive(ten, ravens(ten), job.site)
    advance.advance(ten, 2)
    paid = words(contracts.resolve(ten, job.id, "done"))
    assert ten.ledger[-1].amount == fee and ("cut from ₡3,080" in paid) == (fee < 3080)


def test_those_who_die_on_the_job_still_count(ten):
    job = find_work(ten)
    do(ten, PLAYER, contracts.accept, job.id)
    for merc in ten.serving(1, Merc)[:6]:
        announce(ten, MercDied(ten.put(merc.but(status="dead")), "dies", None))
    contracts.resolve(ten, job.id, "done")
    assert ten.ledger[-1].amount == 3080


def test_a_players_own_character_counts_in_a_searchs_fee_and_an_unpaid_npc_does_not(ten):
    own, npc = ten.serving(1, Merc)[:2]
    ten.put(own.but(player=PLAYER.id))
    ten.put(npc.but(npc=True))
    assert find_work(ten).fee == 2 * 9 * 616 * 2 // 8


@pytest.mark.parametrize(("deadline", "outcome"), [(3, "done"), (2, "failed")])
def test_work_that_ends_late_is_not_paid_by_default(ten, deadline, outcome):
    do(ten, PLAYER, contracts.accept, post(ten, delukes=3, deadline=deadline)[1].id)
    advance.advance(ten, 4)
    [matter] = verdicts.matters(ten, ravens(ten))
    assert matter.default.outcome == f"it is resolved as {outcome}"
    assert ("finished, 1 deluke late" in matter.text.replace("\xa0", " ")) == (outcome == "failed")


@pytest.mark.parametrize(("fled", "told", "outcome"), [(0, "fled from", "failed"), (1, "beat", "done")])
def test_the_gm_hears_of_each_battle_and_a_flight_from_the_site_fails_the_job(ten, fled, told, outcome):
    do(ten, PLAYER, contracts.accept, post(ten)[1].id)
    forces.build(ten, "Wolves", "Infantry", 5, {}, {})
    with ten.attempt(keep=False):
        contact.start(ten, contact.Meeting("The Ravens", "Wolves"))
        battle = ten.get(Battle, ravens(ten).battle).but(fled=(fled,))
    announce(ten, BattleEnded(battle, battle))
    advance.advance(ten, 2)
    [matter] = verdicts.matters(ten, ravens(ten))
    assert list(matter.detail) == [f"• The company {told} the enemy, at the site."]
    assert matter.default.outcome == f"it is resolved as {outcome}"


def test_the_advised_search_is_four_hurried_ones_in_one_press(ten):
    card = do(ten, PLAYER, search.prepare, 1)
    assert advised(card) == ["Search today, for modest pay (70%)"]  # four rolls of 8 or less
    ten.dice._rng.script(*three_dice(12, 12, 8), 1, 1, 1)
    found = press(ten, PLAYER, card.choices[-1])
    assert words(found).count("failure") == 2 and advised(found)[0].startswith("Accept and march")


def test_a_notice_states_its_forfeit_and_what_is_left_with_and_without_an_attack(game):
    job = notice_for(game, "guard", attack=None)
    job = game.put(job.but(fee=4000, delukes=2, way=job.way.but(distance=40)))
    card, wages = words(do(game, PLAYER, boards.board)), BAND * 4 // 8  # a deluke each way, and two of work
    assert f"₡4,000: ₡{4000 - wages:,} left after wages" in card and "Forfeit ₡2,000" in card
    assert f"With no attack, ₡2,000: ₡{2000 - wages:,} left after wages" in card


def over_the_mountain(game):
    """An escort of "4 delukes" over a deadly track, which is the only way."""
    job = notice_for(game, "escort")
    town = game.get(Settlement, job.settlement).name
    for route in list(game.all(ChartedRoute).values()):
        if routes.between(*route.ends) == routes.between(town, job.site):
            game.put(route.but(distance=48, terrain="Bad", ground="mountain", road=False, danger=3))
        else:
            game.drop(route)
    return game.put(job.but(delukes=4, distance=48, fee=9000, terms=job.terms.but(time_allowed=16)))


def test_an_escort_over_the_mountain_counts_the_road_and_the_real_pace(game):
    job = over_the_mountain(game)
    [calm] = prospects.weigh(game, ravens(game), [job])
    assert calm.advised and calm.course.delukes == 4
    adoption.apply(game, {"world": {"road": {"chance": [1, 4, 10, 18]}}})
    [scouted] = prospects.weigh(game, ravens(game), [job])
    assert scouted.course.stops == pytest.approx(4 * 0.18) and scouted.chance < calm.chance - 0.1
    dismiss(game, 1)  # the scout, without whom the civilians make 6 rôst a deluke
    [slow] = prospects.weigh(game, ravens(game), [job])
    assert (slow.course.march, slow.course.delukes, slow.advised) == (8, 11, False)
    card = do(game, PLAYER, inbox.show)
    assert "8 delukes of march and 3 for foes on the road · a deadly way" in words(card)
    assert not any(job.name in label for label in advised(card))


def test_neither_a_job_nor_its_march_is_advised_if_it_cannot_end_in_time(game):
    job = over_the_mountain(game)
    job = game.put(job.but(terms=job.terms.but(time_allowed=3)))
    assert f"Accept: {job.name} · too little time" in [one.label for one in do(game, PLAYER, boards.board).choices]
    assert not advised(do(game, PLAYER, contracts.accept, job.id))
    [matter] = (matter for matter in inbox.matters_of(game) if matter.key.startswith("late"))
    assert not matter.advised and matter.buttons[0].label == "Abandon the job…"


def test_one_press_accepts_the_advised_job_and_sets_out(game):
    job = game.put(notice_for(game, "hunt").but(fee=4000))
    [button] = (one for one in do(game, PLAYER, boards.board).choices if one.style == "primary")
    assert button.label == f"Accept and march: {job.name}"
    assert f"set out for {job.site}" in words(press(game, PLAYER, button))
    assert contract_of(game, 1).job == job.id and game.get(Journey, 1).destination == job.site


def test_a_ruined_company_with_a_job_is_offered_abandon_and_no_march(game):
    do(game, PLAYER, contracts.accept, notice_for(game, "hunt").id)
    dismiss(game, 5)
    ledger.grant(game, "The Ravens", -ravens(game).treasury)
    labels = [choice.label for matter in inbox.matters_of(game) for choice in matter.buttons]
    assert "Abandon the job…" in labels and not any(label.startswith("March") for label in labels)
    assert any("It needs more hands" in matter.text for matter in game.ruleset.timed_matters(game, ravens(game)))


def test_a_lieutenant_that_gives_up_keeps_the_next_payday(game):
    do(game, PLAYER, contracts.accept, notice_for(game, "hunt", threat=60, rank=0).id)
    ledger.grant(game, "The Ravens", BAND + 100 - ravens(game).treasury)
    do(game, PLAYER, officers.set_duty, "everything")
    advance.advance(game)
    assert [line.amount for line in game.ledger if line.note.startswith("Forfeit")] == [-100]


def test_buying_a_rank_asks_first_if_payday_would_be_short(game):
    renown.gain(game, 1, 200)
    ledger.grant(game, "The Ravens", 25_000 - ravens(game).treasury)
    question = do(game, PLAYER, renown.buy, 1, 3)
    assert f"₡{BAND:,} short" in words(question) and ravens(game).treasury == 25_000
    press(game, PLAYER, question.choices[0])
    assert (ravens(game).treasury, renown.rank_of(game, ravens(game))) == (0, 3)


def test_a_gms_job_gives_renown_by_its_fee_if_it_has_no_force(game):
    do(game, PLAYER, contracts.accept, post(game, fee=4000)[1].id)
    assert "renown +10" in words(contracts.resolve(game, "Watch", "done"))  # ₡100 × TS 10 × 4 delukes


def test_a_gms_job_gives_renown_by_its_forces_ts_which_abandoning_does_not_give_away(game):
    forces.build(game, "Wolves", "Infantry", 4, {}, {})
    renown.gain(game, 1, 20)
    do(game, PLAYER, contracts.accept, post(game, fee=800, force="Wolves")[1].id)
    assert "renown −1, and standing −1" in words(do(game, PLAYER, contracts.abandon))
    advance.advance(game)
    contact.call_off(game, ravens(game).battle, surrenders=1)
    assert "renown +12" in words(contracts.resolve(game, "Watch", "done"))


def test_a_rumour_shows_the_odds_and_none_of_the_forces_secrets(game):
    with pytest.raises(Refusal, match="needs a force"):
        post(game, rumour=True)
    forces.build(game, "Wolves", "Infantry", 20, {"temper": "Reckless"}, {})
    [force] = game.all(Force).values()
    game.put(force.but(units=(*force.units, force.units[0].but(count=1, hero="Ketil", leader=True))))
    notice, job = post(game, force="Wolves", rumour=True)
    board = words(do(game, PLAYER, boards.board))
    assert "Expect the enemy: about" in words(notice) and "Odds hopeless" in board
    assert 16 <= job.opposition.rumour.size <= 26
    shown = words(notice) + board + job.opposition.rumour.model_dump_json()
    assert not any(secret in shown for secret in ("Wolves", "Ketil", "eckless"))

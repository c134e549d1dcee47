"""A living world's jobs, renown, founding and incidents, against the rules as they are written."""

from math import ceil

import pytest

from benchmarks.seasons import captains, sagas
from bot.actions import companies, inbox, ledger, mercs
from bot.actions.clock import advance
from bot.actions.house_rules import adoption
from bot.actions.stories import answers
from bot.rules.dice import Dice
from bot.rules.records import PAST, Sheet
from bot.rules.report import GMS, Refusal
from bot.rules.stories import Story
from bot.rules.text import plain
from bot.rulesets.middenhjem.battle import officers
from bot.rulesets.middenhjem.battle.actions import contact
from bot.rulesets.middenhjem.battle.steps.meeting import MET
from bot.rulesets.middenhjem.jobs import contracts, search
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.company import Candidate, Merc
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.roster import personnel
from bot.rulesets.middenhjem.roster.recruiting import Recruiting
from bot.rulesets.middenhjem.travel import atlas, marching
from bot.rulesets.middenhjem.troop_types import Troops, force_strength
from bot.rulesets.middenhjem.weather import Weather, set_weather
from bot.rulesets.middenhjem.whereabouts import contract_of
from bot.rulesets.middenhjem.world import founding, incidents, lords, renown
from bot.rulesets.middenhjem.world.tables import World
from tests.drafts import GM, PLAYER, RIVAL, afresh, do, press, text_of, ticked
from tests.harness import ScriptedDice, three_dice
from tests.rulesets.middenhjem.world.worlds import CALM, befall, notice_for, ravens, world

BAND = 594 + 3 * 616 + 680  # an uke of a scout, three infantry and an archer


@pytest.fixture(scope="module")
def calm_world():
    return world(house_rules=CALM)


@pytest.fixture
def game(calm_world):
    game = afresh(calm_world)
    game.dice = Dice(ScriptedDice())
    return game


def script(game, *faces):
    game.dice._rng.script(*faces)


def set_off(game, job):
    do(game, PLAYER, contracts.accept, job.id)
    do(game, PLAYER, marching.go, job.site)


def wait(game, until, most=12):
    for _ in range(most):
        if until():
            return
        advance.advance(game)
    raise AssertionError("it never came")


def test_a_fee_follows_the_job(game):
    fee = game.rules(World).jobs.fee
    for job in game.all(Job).values():
        march = 0 if job.objective == "escort" else ceil(job.distance / 40)
        usual = fee * round(force_strength(game.rules(Troops), job.opposition.rumour)) * (job.delukes + march + 1)
        assert job.fee == usual * (100 + lords.trait_of(game, lords.patron_of(game, job)).fee) // 100
        assert 1 <= job.delukes <= 3 or job.objective == "escort"


@pytest.mark.parametrize("task", ["guard", "escort"])
def test_a_quiet_job_pays_half_at_once(game, task):
    job = notice_for(game, task, attack=None)
    set_off(game, job)
    assert bool(ravens(game).civilians) == (task == "escort")
    wait(game, lambda: job.id not in game.all(Job))
    assert [line.amount for line in game.ledger if line.note.startswith("Fee")] == [job.fee // 2]
    assert (ravens(game).civilians, ravens(game).renown) == (0, job.opposition.threat // 2)
    assert (PAST + "job", job.id) in [key for key, *_ in game.changes()]


def test_a_hunt_ends_with_its_battle_and_a_win_earns_the_whole_fee(game):
    job = notice_for(game, "hunt")
    set_off(game, job)
    wait(game, lambda: ravens(game).battle)
    battle = game.get(Battle, ravens(game).battle)
    assert (contract_of(game, 1).worked, battle.sides[1].force.size) == (job.delukes, job.opposition.band.size)
    assert "is done" in text_of(contact.call_off(game, battle.id, surrenders=1))
    assert not game.all(Battle) and job.id not in game.all(Job)
    assert [line.amount for line in game.ledger if line.note.startswith("Fee")] == [job.fee]


def test_any_other_end_of_the_fight_forfeits_half_but_never_the_next_payday(game):
    job = notice_for(game, "hunt", threat=10)
    set_off(game, job)
    wait(game, lambda: ravens(game).battle)
    ledger.grant(game, "The Ravens", BAND + 100 - ravens(game).treasury)
    assert f"“{job.name}” fails, with a forfeit of ₡100" in text_of(contact.end(game))
    assert "has failed: a forfeit of ₡100" in text_of(contact.call_off(game, ravens(game).battle))
    assert ravens(game).treasury == BAND and job.id not in game.all(Job)


def test_abandoning_forfeits_half_and_renown(game):
    job, purse = game.put(notice_for(game, "guard").but(fee=2000)), ravens(game).treasury
    renown.gain(game, 1, 20)
    do(game, PLAYER, contracts.accept, job.id)
    do(game, PLAYER, contracts.abandon, 1, job.id)
    assert (ravens(game).treasury, ravens(game).renown) == (purse - job.fee // 2, 20 - job.opposition.threat // 2)


def test_a_deluke_is_no_work_without_half_the_rumoured_strength_and_the_job_fails_in_time(game):
    job = notice_for(game, "guard", threat=20, attack=None)
    for merc in game.serving(1)[2:]:
        do(game, PLAYER, personnel.leave, merc.id)
    ledger.grant(game, "The Ravens", 20_000)
    set_off(game, job)
    advance.advance(game, 4)
    assert contract_of(game, 1).worked == 0
    assert "No work is done" in text_of(do(game, PLAYER, inbox.show))
    wait(game, lambda: job.id not in game.all(Job), most=20)
    assert any(line.note.startswith("Forfeit") for line in game.ledger)


def test_a_search_finds_jobs_sized_to_the_company_and_patrons_ask_for_rank(game):
    mercs.enlist(game, "The Ravens", "Infantry", None, 9, {})  # TS 40
    with pytest.raises(Refusal, match="rank 2"):
        do(game, PLAYER, search.search, pay="rich")
    renown.gain(game, 1, 80)
    threats = []
    for pay in ("modest", "rich"):
        script(game, *three_dice(3))
        card = do(game, PLAYER, search.search, time="1/4", pay=pay)
        assert "Over-qualified +2" in text_of(card)
        threats.append(
            force_strength(game.rules(Troops), game.get(Job, card.choices[0].call.args["job"]).opposition.band)
        )
    assert threats == pytest.approx([40 * 0.5, 40 * 0.95], abs=2)


def test_the_upper_ranks_must_be_bought(game):
    renown.gain(game, 1, 1000)
    assert renown.rank_of(game, ravens(game)) == 2
    ledger.grant(game, "The Ravens", 300_000)
    for rank, price in ((3, 25_000), (4, 75_000), (5, 200_000)):
        [matter] = renown.matters(game, ravens(game))
        press(game, PLAYER, matter.buttons[0])
        assert (renown.rank_of(game, ravens(game)), game.ledger[-1].amount) == (rank, -price)


def test_a_founder_has_a_full_uke_of_wages_whatever_the_date(game):
    assert (ravens(game).treasury, game.get(Sheet, PLAYER.id).stats["Tactics"]) == (5000, 12)
    advance.advance(game, 6)
    do(game, RIVAL, founding.found, "The Wolves", "Field surgeon")
    assert game.companies()[1].treasury == 5000 + BAND * 6 // 8
    assert sorted(merc.role for merc in game.serving(2)) == ["Archer", *["Infantry"] * 3, "Scout"]


@pytest.mark.parametrize("parting", ["disbands", "leaves", "is removed"])
def test_a_founder_who_parts_in_any_way_waits_an_uke(game, parting):
    def found():
        return do(game, PLAYER, founding.found, "The Crows", "Old sergeant")

    assert "one company a player" in str(game.objection(found))
    if parting == "disbands":
        do(game, PLAYER, companies.disband, confirmed=True)
    else:
        do(game, GM, companies.switch, "The Ravens")
        do(game, GM, companies.invite, RIVAL.id)
        do(game, PLAYER, companies.name_captain, RIVAL.id)
        do(game, PLAYER if parting == "leaves" else RIVAL, companies.remove, PLAYER.id)
    advance.advance(game, 7)
    assert "can found another on Uke 2, deluke 1" in str(game.objection(found))
    advance.advance(game)
    assert found().title == "The Crows: ready for work"


def test_the_ruined_start_again_once_in_four_ukes(game):
    def ruin():
        for merc in game.serving(1)[2:]:
            mercs.dismiss(game, merc.id, confirmed=True)
        ledger.grant(game, "The Ravens", BAND - 1 - ravens(game).treasury)

    assert "Only a ruined" in str(game.objection(lambda: do(game, PLAYER, founding.start_again, 1)))
    renown.gain(game, 1, 50)
    ruin()
    do(game, PLAYER, founding.start_again, 1)
    assert (len(game.serving(1)), ravens(game).treasury, ravens(game).renown) == (5, 5000, 0)
    ruin()
    assert "next on Uke 5, deluke 1" in str(game.objection(lambda: do(game, PLAYER, founding.start_again, 1)))


def test_streetwise_finds_rogues(game):
    game.put(game.get(Sheet, PLAYER.id).but(stats={"Streetwise": 18}))
    script(game, *three_dice(5))
    do(game, PLAYER, mercs.hire, "Scout", "Streetwise")
    assert [candidate.nature for candidate in game.of(Candidate, 1)] == ["roguish"] * 5


def test_a_choice_against_a_nature_calls_for_the_loyalty_check(game):
    for merc, nature, loyalty in zip(
        game.serving(1), ("pious", "pious", "pious", "kind", "kind"), (10, 10, 5, 3, 3), strict=True
    ):
        game.put(merc.but(nature=nature, loyalty=loyalty))
    befall(game, "The hanged man's boots")
    [matter] = incidents.matters(game, ravens(game))
    script(game, *three_dice(10, 11, 11))
    press(game, PLAYER, matter.buttons[1])
    assert [(m.loyalty, m.status) for m in game.of(Merc, 1)[:4]] == [
        (10, "serving"),
        (9, "serving"),
        (4, "deserted"),
        (3, "serving"),
    ]
    assert ravens(game).treasury == 5150


def test_an_unanswered_incident_takes_its_first_choice_and_a_delay_costs_one_deluke(game):
    set_off(game, notice_for(game, "guard", attack=None))
    for merc in game.serving(1):
        game.put(merc.but(nature="kind"))
    befall(game, "The toll chain")
    unanswered, _ = ticked(game)
    assert ravens(unanswered).treasury == 5000 - 80 and not unanswered.all(Story)
    do(game, PLAYER, answers.answer, 1, 2, confirmed=True)
    advance.advance(game)
    assert (game.get(Journey, 1).covered, ravens(game).delay) == (0, 0)


def test_a_night_march_meets_its_foe_in_the_kveldtid_with_its_real_security(game):
    adoption.apply(game, {"world": {"road": {"chance": [100] * 4}}})
    [place, *_] = marching.march_menu(game, ravens(game)).options
    do(game, PLAYER, marching.march_off, place.value, 1, marching.NIGHT + marching.NO_SECURITY)
    digest = advance.advance(game)
    assert game.get(Battle, ravens(game).battle).light.sky[0] == "Kveldtid"
    assert "No security −5" in text_of(digest)


def test_a_gms_weather_holds_for_its_delukes(game):
    set_weather(game, "Smoke", delukes=3)
    skies = []
    for _ in range(3):
        advance.advance(game)
        skies.append(game.one(Weather).sky)
    assert skies == ["Smoke", "Smoke", "Clear"]


def test_a_digest_of_six_companies_has_a_line_or_two_for_each():
    game = world()
    for number in range(5):
        founding.found(game, f"Rivals {number}", "Old sergeant")
        officers.set_duty(game, "everything")
    for _ in range(12):
        game, digest = ticked(game)
        lines = [line for part in digest.parts if not part.folded for text in part.lines for line in text.splitlines()]
        assert len(lines) <= 6 * 2 + 4
        assert [choice.label for choice in digest.choices] == ["Inbox"]


@pytest.mark.parametrize("seed", range(3))
def test_a_lieutenant_keeps_its_company_going(seed):
    [season], _, on_its_day = sagas.play([sagas.Player(captains.the_lieutenant)], 4, seed)
    assert on_its_day
    assert not season.stalled and season.events["earned"] >= 2 and season.events[MET] >= 1


def test_a_days_digest_tells_a_companys_story_and_then_asks_nobody_what_a_lieutenant_decides():
    game = world()
    do(game, PLAYER, officers.set_duty, "everything")
    for _ in range(8):
        game, digest = ticked(game)
        news = [line for part in digest.parts if part.heading == "News" for line in part.lines]
        assert sum("The Ravens" in line for line in news) <= 1 and len(news) <= 3
        assert "with no work" not in text_of(digest)


def test_a_brief_digest_tells_how_a_day_ended():
    game = world()
    for number in range(2):
        founding.found(game, f"Rivals {number}", "Old sergeant")
        officers.set_duty(game, "everything")
    fees = 0
    for _ in range(16):
        game, digest = ticked(game)
        shown = text_of(digest.but(parts=tuple(part for part in digest.parts if not part.folded)))
        for event in (event for event in game.events if event.kind == "earned"):
            fees += 1
            assert plain(event.text)[1:] in shown
    assert fees >= 3


def test_a_lieutenant_gives_up_work_that_no_rest_would_make_possible(game):
    job = notice_for(game, "guard", threat=20, attack=None)
    set_off(game, job)
    wait(game, lambda: ravens(game).camp == job.site)
    for merc in game.serving(1)[2:]:
        mercs.dismiss(game, merc.id, confirmed=True)
    [matter] = (matter for matter in inbox.matters_of(game) if "needs more hands" in matter.text)
    assert "primary" not in {choice.style for choice in matter.buttons}
    do(game, PLAYER, officers.set_duty, "everything")
    assert "abandoned the job" in text_of(advance.advance(game))


def test_an_incident_tells_of_no_loss_that_did_not_happen(game):
    ledger.grant(game, "The Ravens", 30 - ravens(game).treasury)
    befall(game, "The cutpurse")
    script(game, *three_dice(18))
    card = do(game, PLAYER, answers.answer, 1, 0, confirmed=True)
    assert "−₡30" in text_of(card) and "−₡30." in game.events[-1].text and ravens(game).treasury == 0


def test_each_size_of_settlement_has_its_own_sign(game):
    for size in game.rules(Recruiting).sizes:
        game.put(game.settlements()[0].but(size=size))
        drawn = {place.name: place for place in atlas.picture(game, ravens(game), GMS).places}
        assert drawn[game.settlements()[0].name].rank == game.rules(Recruiting).sizes[size] + 3

"""What there is to do about a job besides waiting: haggling, scouting ahead, tracking, and the twist of a quiet one."""

import pytest

from bot.rules.dice import Dice
from bot.rules.report import Refusal
from bot.rulesets.middenhjem import matters
from bot.rulesets.middenhjem.battle import foes, officers
from bot.rulesets.middenhjem.battle.steps.meeting import MET
from bot.rulesets.middenhjem.jobs import contracts, offers, outcomes
from bot.rulesets.middenhjem.jobs.tables import DONE
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.stories import Story
from bot.rulesets.middenhjem.whereabouts import at_goal, contract_of
from bot.rulesets.middenhjem.world import bands, haggling, lords, scouting, standing
from bot.rulesets.middenhjem.world.incident_tables import Incidents
from tests.drafts import PLAYER, do, press, text_of, ticked
from tests.harness import ScriptedDice, three_dice
from tests.rulesets.middenhjem.world.worlds import CALM, befall, notice_for, ravens, world


@pytest.fixture
def game():
    return world(house_rules=CALM)


def haggled(game, trait, roll):
    """Haggle with a lord of this trait. The old sergeant's best skill for it is IQ 11."""
    job = game.put(notice_for(game, "hunt").but(fee=4000))
    lord = game.put(lords.patron_of(game, job).but(trait=trait))
    terms = haggling._terms(game, ravens(game), job)
    game.dice = Dice(dice := ScriptedDice())
    dice.script(*three_dice(roll))
    card = do(game, PLAYER, haggling.haggle, job.id)
    return job, lord, terms, card


def test_haggling_wins_fifteen_percent_once_and_an_open_hand_helps(game):
    job, _, terms, card = haggled(game, "open-handed", 10)
    assert "50%" in terms and "₡4,600" in terms and "₡4,600" in text_of(card)
    with pytest.raises(Refusal, match="only one try"):
        do(game, PLAYER, haggling.haggle, job.id)
    do(game, PLAYER, contracts.accept, job.id)
    assert contract_of(game, 1).fee == 4600


@pytest.mark.parametrize(("roll", "is_open"), [(9, True), (10, False)])
def test_failing_costs_standing_and_failing_by_four_costs_the_job(game, roll, is_open):
    job, lord, terms, _ = haggled(game, "miserly", roll)
    assert "28%: standing −1\n62%: the job is lost, and standing −1" in terms
    assert standing.standing_with(game, 1, lord) == -1
    assert (contracts.objection(game, ravens(game), game.get(Job, job.id)) is None) == is_open


def test_a_gms_job_is_not_haggled_over(game):
    for job in offers.open_to(game, ravens(game)):
        game.put(game.get(Job, job.id).but(terms=job.terms.but(judged=True)))
    assert not [c for m in matters.matters(game, ravens(game)) for c in m.buttons if c.label.startswith("Haggle")]


def until(game, done):
    for _ in range(20):
        if done(game):
            return game
        game, _ = ticked(game)
    raise AssertionError("it never happened")


def test_scouting_costs_a_deluke_and_gives_the_truth_and_an_edge(game):
    job = notice_for(game, "hunt")
    do(game, PLAYER, contracts.accept, job.id, march=True)
    [matter] = scouting.matters(game, ravens(game))
    question = press(game, PLAYER, matter.buttons[0])
    assert "It costs 1 deluke" in text_of(question) and not ravens(game).delay
    band, card = job.opposition.band, press(game, PLAYER, question.choices[0])
    assert f"counts {band.size}" in text_of(card) and band.temper in text_of(card) and ravens(game).delay == 1
    assert not list(scouting.matters(game, ravens(game)))
    while ravens(game).battle is None:
        game, digest = ticked(game)
    assert "Groundwork" in str(digest) and game.get(Battle, ravens(game).battle).sides[0].sighting.temper == band.temper


@pytest.mark.parametrize(("scouts", "meeting", "times"), [(True, "past", 2), (True, "ahead", 1), (False, "past", 1)])
def test_a_foe_that_is_scouted_and_then_met_doubles_the_jobs_renown(game, scouts, meeting, times):
    job = notice_for(game, "guard")
    do(game, PLAYER, contracts.accept, job.id)
    if scouts:
        assert "its renown is ×2" in text_of(do(game, PLAYER, scouting.scout_ahead))
        do(game, PLAYER, scouting.scout_ahead, 1, job.id)
    outcomes.conclude(game, game.put(contract_of(game, 1).but(meeting=meeting)), DONE)
    assert ravens(game).renown == times * job.opposition.threat


def test_nobody_scouts_ahead_without_a_recon_merc(game):
    do(game, PLAYER, contracts.accept, notice_for(game, "hunt").id)
    game.put(game.serving(1)[0].but(status="dismissed"))
    with pytest.raises(Refusal, match="needs a Recon merc"):
        do(game, PLAYER, scouting.scout_ahead)


def test_a_hunts_fight_comes_after_its_last_deluke_of_tracking(game):
    job = notice_for(game, "hunt")
    do(game, PLAYER, contracts.accept, job.id, march=True)
    game = until(game, lambda game: ravens(game).battle)
    assert contract_of(game, 1).worked == job.delukes


def test_a_guard_that_meets_no_attack_meets_a_twist(game):
    job = notice_for(game, "guard", attack=None)
    do(game, PLAYER, contracts.accept, job.id, march=True)
    [story] = until(game, lambda game: not contract_of(game, 1)).all(Story).values()
    assert game.rules(Incidents).incidents[story.title].where == "quiet" and story.cast.blanks["site"] == job.site


def test_a_jobs_foe_waits_if_the_company_has_fought_in_that_deluke(game):
    job = notice_for(game, "guard", attack=1)
    do(game, PLAYER, contracts.accept, job.id, march=True)
    game = until(game, lambda game: at_goal(game, contract_of(game, 1)))
    do(game, PLAYER, officers.set_duty, "battles")
    for merc in game.serving(1):
        game.put(merc.but(training="Elite", equipment="Very Fine", hp=100))
    fight = {"then": {"text": "They come.", "battle": "the road thieves"}}
    befall(game, {"where": "work", "text": "Thieves.", "choices": {"Fight": fight, "Fight on": fight}})
    for _ in range(2):
        game, _ = ticked(game)
        assert sum(event.kind == MET for event in game.events) == 1


def test_a_scout_counts_only_those_whom_a_weakened_band_still_has(game):
    band = bands.living(game)[0]
    party = foes.raise_band(game, band.foe, 30)
    job = notice_for(game, "hunt", band=party, rumour=party)
    do(game, PLAYER, contracts.accept, job.id, march=True)
    game.put(band.but(strength=8))
    card = do(game, PLAYER, scouting.scout_ahead, 1, job.id)
    game = until(game, lambda game: ravens(game).battle)
    met = game.get(Battle, ravens(game).battle).sides[1].force
    assert met.size < party.size and f"counts {met.size}," in text_of(card)

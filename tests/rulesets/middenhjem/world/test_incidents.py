"""An incident states its costs and risks truly, and keeps its words once it has arisen."""

import json

import pytest

from benchmarks.seasons.seats import Table
from bot.actions import ledger
from bot.actions.house_rules import adoption
from bot.rules.stories import Story
from bot.rules.text import plain
from bot.rulesets.middenhjem.jobs import contracts
from bot.rulesets.middenhjem.records import stories
from bot.rulesets.middenhjem.records.bands import Band, Blow, Feud, Meeting
from bot.rulesets.middenhjem.records.company import Merc
from bot.rulesets.middenhjem.roster import pay
from bot.rulesets.middenhjem.world import bands, incidents, lords, memories, standing
from bot.rulesets.middenhjem.world.casting import Situation
from bot.rulesets.middenhjem.world.incident_tables import IncidentRow, Incidents
from bot.upgrades.format3.stories import CHANGE
from bot.upgrades.saved import Saved
from tests.drafts import PLAYER, afresh, do, press, text_of, ticked
from tests.rulesets.middenhjem.world.worlds import CALM, befall, notice_for, ravens, world


@pytest.fixture
def game():
    return world(house_rules=CALM)


def met(game, name):
    befall(game, name)
    [matter] = incidents.matters(game, ravens(game))
    return matter


def button(matter, label):
    return next(choice for choice in matter.buttons if choice.label.startswith(label))


def test_a_recruit_costs_what_the_choice_stated(game):
    matter, before, payroll = met(game, "The deserter"), ravens(game).treasury, pay.wages(game, 1)
    sign = button(matter, "Sign him")
    press(game, PLAYER, sign)
    paid, wage = before - ravens(game).treasury, pay.wages(game, 1) - payroll
    assert paid > 0 and sign.label == f"Sign him (₡{paid:,})"
    assert f"for ₡{paid:,} now and ₡{wage:,} an uke" in "".join(matter.detail)


def test_a_choice_that_would_leave_payday_short_asks_first_and_is_not_advised(game):
    ledger.grant(game, "The Ravens", pay.wages(game, 1) + 79 - ravens(game).treasury)
    matter = met(game, "The toll chain")
    assert not matter.advised.label.startswith("Pay the toll")
    question = press(game, PLAYER, button(matter, "Pay the toll"))
    assert "would be ₡1 short" in text_of(question) and game.all(Story)
    press(game, PLAYER, question.choices[0])
    assert ravens(game).treasury == pay.wages(game, 1) - 1 and not game.all(Story)


def test_a_warning_names_those_who_would_desert(game):
    for merc in game.serving(1):
        game.put(merc.but(nature="kind"))
    for merc, name, loyalty in zip(game.serving(1), ("Arn", "Bo", "Cai"), (5, 6, 20), strict=False):
        game.put(merc.but(nature="pious", name=name, loyalty=loyalty))
    [line] = [plain(line) for line in met(game, "The hanged man's boots").detail if "Take the purse" in line]
    assert line == "• Take the purse: +₡150 · pious Arn may desert · pious Bo may lose Loyalty"


def test_a_warning_gives_away_no_hidden_loss_of_loyalty(game):
    for merc in game.serving(1):
        game.put(merc.but(nature="kind"))
    game.put(game.serving(1)[0].but(nature="pious", name="Arn", loyalty=9))
    met(game, "The hanged man's boots")
    [story] = game.all(Story).values()
    purse = story.choices["Take the purse"]
    for loyalty in (0, -8):
        answer = purse.but(hidden=True, then=purse.then.but(loyalty=loyalty))
        assert list(game.ruleset.teller.warnings(game, 1, answer)) == ["pious Arn may lose Loyalty, or even desert"]


def test_an_incident_is_over_when_the_last_hireling_has_gone(game):
    met(game, "In the stocks")
    for merc in game.serving(1):
        game.put(merc.but(status="deserted"))
    assert not list(incidents.matters(game, ravens(game)))
    after, _ = ticked(game)
    assert not after.all(Story) and ravens(after).treasury == ravens(game).treasury


def test_an_incident_under_way_outlives_its_row(game):
    matter, before = met(game, "A chain across the road"), ravens(game).treasury
    adoption.apply(game, {"incidents": {"incidents": {"A chain across the road": "remove"}}})
    assert "lowers the chain" in text_of(press(game, PLAYER, button(matter, "Pay the toll")))
    assert ravens(game).treasury == before - 370  # 12% of a payday of ₡3,122


def test_a_stored_incident_becomes_a_story_with_its_house_rules():
    patch = {"The toll chain": {"choices": {"Pay the toll": {"cost": 5}, "Read the writ": None}}, "The widow": None}
    saved = Saved("middenhjem", undo={7: {("incident", 1): {"id": 1, "company": 1, "name": "The flux", "minute": 0}}})
    saved.put("counters", {"last": {"company": 2}})
    saved.put("house_rules", {"changes": json.dumps({"incidents": {"incidents": patch}})})
    saved.put("incident", {"id": 1, "company": 1, "name": "The toll chain", "minute": 60})
    saved.put("incident", {"id": 2, "company": 2, "name": "The widow", "minute": 60})
    CHANGE.records(saved)
    [story] = map(stories.Story.model_validate, saved.all("story").values())
    assert [(label, one.cost) for label, one in story.choices.items()] == [
        ("Pay the toll", 5),
        ("Go round by the bog", 0),
    ]
    assert stories.Story.model_validate(saved.undo[7]["story", 1]).text.startswith("Something in the town's well")
    assert not saved.all("incident") and saved.add("story", {}) == 3


def row(text="Something.", where="anywhere", when=None, once=False, follows=False, **effects):
    choices = {"Yes": {"then": {"text": "So be it.", **effects}}, "No": {"then": {"text": "No."}}}
    return {"where": where, "when": when or {}, "once": once, "follows": follows, "text": text, "choices": choices}


def fits(game, **keys):
    return Situation(game, ravens(game)).fit(IncidentRow.model_validate(row(**keys)))


def test_conditions_ask_about_the_lord_the_job_and_the_merc(game):
    lord = game.put(lords.lord_over(game, ravens(game)).but(trait="proud"))
    assert fits(game, when={"trait": "proud"}) and not fits(game, when={"trait": "pious"})
    assert not fits(game, when={"standing": [1, 3]}) and not fits(game, text="{lord}").recalls
    standing.shift(game, 1, lord, 1, "a test")
    assert fits(game, when={"standing": [1, 3]}, text="{lord}").recalls
    assert not fits(game, when={"objective": "hunt"}) and not fits(game, fee=10) and not fits(game, text="{fallen}")
    do(game, PLAYER, contracts.accept, notice_for(game, "hunt").id)
    assert fits(game, when={"objective": "hunt"}) and not fits(game, when={"objective": "guard"})
    first, *_ = [game.put(merc.but(nature="kind")) for merc in game.serving(1)]
    game.put(first.but(nature="pious"))
    assert [merc.id for merc in fits(game, when={"nature": "pious"}).mercs] == [first.id]
    assert not fits(game, when={"ukes": 1})


def test_sums_are_shares_of_the_list_payday_and_of_the_fee(game):
    do(game, PLAYER, contracts.accept, game.put(notice_for(game, "hunt").but(fee=5000)).id)
    game.put(game.serving(1)[0].but(raise_percent=100))
    assert befall(game, row(payday=50, fee=-10, money=3)).choices["Yes"].then.money == 1060 + 3


def test_an_incident_names_the_leader_who_killed_a_merc_and_can_end_the_grudge(game):
    band = bands.living(game)[0]
    blow = Blow(merc=1, name="Kolbein", where="at Tussehola", leader=band.leader, minute=0)
    last = Meeting(won=True, where="at Tussehola", leader=band.leader)
    assert not fits(game, when={"grudge": True})
    game.new(Feud, company=1, band=band.id, last=last, slain=(blow,), grudge=0)
    story = befall(game, row("{leader} killed {slain} {met}.", when={"grudge": True}, grudge=False, band_strength=-50))
    assert story.text == f"{band.leader} killed Kolbein at Tussehola." and story.recalls
    after, _ = ticked(game)
    assert after.of(Feud, 1)[0].grudge is None and after.get(Band, band.id).strength < band.strength


def test_a_follow_up_comes_when_it_is_due_with_the_same_merc_and_not_without_them(game):
    adoption.apply(game, {"incidents": {"incidents": {"Later": row("{merc} again.", follows=True, leaves=True)}}})
    merc = befall(game, row("{merc} first.", next="Later", after=3)).cast.merc
    for _ in range(2):
        game, _ = ticked(game)
        assert not game.all(Story)
    without = afresh(game)
    without.put(without.get(Merc, merc).but(status="dead"))
    assert not ticked(without)[0].all(Story)
    game, _ = ticked(game)
    [story] = game.all(Story).values()
    assert story.text == f"{game.get(Merc, merc).name} again." and story.recalls
    assert not ticked(game)[0].get(Merc, merc).serving


def test_a_remembered_choice_opens_an_incident_and_memory_is_bounded(game):
    assert not fits(game, when={"chose": "tag 19"})
    for number in range(20):
        befall(game, row(remember=f"tag {number}", next="The tooth", after=50))
        press(game, PLAYER, next(incidents.matters(game, ravens(game))).buttons[0])
    memory = memories.recollection_of(game, 1)
    assert fits(game, when={"chose": "tag 19"}) and (len(memory.choices), len(memory.follow_ups)) == (12, 12)


def test_an_incident_that_is_marked_once_comes_to_nobody_again():
    only = dict.fromkeys(world().rules(Incidents).incidents, "remove") | {"Comet": row(once=True)}
    game = world(house_rules={"incidents": {"incidents": only}, "world": {"incidents": {"chance": {"town": 100}}}})
    game, _ = ticked(game)
    assert game.all(Story)
    game.put(ravens(game).but(incidents={}))
    assert not ticked(game)[0].all(Story)


def test_in_six_ukes_none_comes_twice_and_a_third_name_the_companys_past():
    met = []
    for seed in range(3):
        table, seen = Table(seed), {}
        table.seats[0].delegate("everything")
        for _ in range(6 * 8):
            table.tick()
            seen |= table.game.all(Story)
        assert len({story.title for story in seen.values()}) == len(seen) >= 10
        met += seen.values()
    assert 3 * sum(story.recalls for story in met) >= len(met)
    assert not [story for story in met if "{" in story.text + str([a.then.text for a in story.choices.values()])]


@pytest.mark.parametrize(("loyalty", "advised"), [(12, "Walk on"), (5, "Take the purse")])
def test_a_choice_over_which_someone_may_desert_is_not_advised(game, loyalty, advised):
    for merc in game.serving(1):
        game.put(merc.but(nature="greedy", loyalty=loyalty))
    assert met(game, "A lesson at the crossroads").advised.label == advised

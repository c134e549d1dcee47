"""An incident states its costs and risks truly, and keeps its words once it has arisen."""

import json

import pytest

from bot.actions import ledger
from bot.actions.house_rules import adoption
from bot.rules.stories import Story
from bot.rules.text import plain
from bot.rulesets.middenhjem.records import stories
from bot.rulesets.middenhjem.roster import pay
from bot.rulesets.middenhjem.world import incidents
from bot.upgrades.format3.stories import CHANGE
from bot.upgrades.saved import Saved
from tests.drafts import PLAYER, press, text_of, ticked
from tests.rulesets.middenhjem.world.worlds import ravens, world


@pytest.fixture
def game():
    return world()


def met(game, name):
    incidents.befall(game, 1, name)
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


def test_an_incident_is_over_when_the_last_hireling_has_gone(game):
    met(game, "In the stocks")
    for merc in game.serving(1):
        game.put(merc.but(status="deserted"))
    assert not list(incidents.matters(game, ravens(game)))
    after, _ = ticked(game)
    assert not after.all(Story) and ravens(after).treasury == ravens(game).treasury


def test_an_incident_under_way_outlives_its_row(game):
    matter, before = met(game, "The toll chain"), ravens(game).treasury
    adoption.apply(game, {"incidents": {"incidents": {"The toll chain": "remove"}}})
    assert "lowers the chain" in text_of(press(game, PLAYER, button(matter, "Pay the toll")))
    assert ravens(game).treasury == before - 80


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

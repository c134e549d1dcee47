"""A story's choices are read as people type them, and a line that cannot be read is named."""

import pytest

from bot.actions.stories.reading import Typed, read
from tests.drafts import draft

GAMES = {key: draft(key) for key in ("middenhjem", "traveller", "whq")}


def reading(choices, game="middenhjem", title="The ford", text="A chain."):
    return read(GAMES[game], Typed(title=title, text=text, choices=choices))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("line", "money"),
    [
        ("Pay => He winks. [money -80]", -80),
        ("Pay -> He winks. [MONEY: −80]", -80),
        ("- Pay→He winks. [+200 gold]", 200),
        ("1. Pay --> [Cr. 1,200] He winks.", 1200),
        ("Pay [money +2k] => He winks.", 2000),
        ("\ufeffPay\xa0=> He winks [₡-5].", -5),
        ("Pay —> He winks. [-80 money].", -80),
        ("Pay => He winks. (money -5)", -5),
        ("Pay => He winks (+200 gold).", 200),
        ("Pay => He winks.", 0),
    ],
)
def test_money_is_read_in_every_game(game, line, money):
    found = reading(f"\r\n{line}\r\n", game)
    assert not found.problems
    [(label, answer)] = found.choices.items()
    assert (label, answer.then.text, answer.then.money, answer.hidden) == ("Pay", "He winks.", money, True)


@pytest.mark.parametrize("outcome", ["He takes it (80 gold)", "It is cold (-5 outside)", "He waits (2-3 days)"])
def test_an_aside_in_round_brackets_stays_text(outcome):
    assert reading(f"Go => {outcome}").choices["Go"].then.model_dump(exclude_defaults=True) == {"text": outcome}


@pytest.mark.parametrize(
    ("typed", "effects"),
    [
        ("Renown +3, loyalty-1; money 1,000", {"renown": 3, "loyalty": -1, "money": 1000}),
        ("+3 renown] [loyalty check", {"renown": 3, "loyalty_check": True}),
        ("wound, delay 2 delukes", {"wound": 1, "delay": 2}),
        ("wounds 2d", {"wound": 2}),
        ("recruit an archer called Ane Crowshot", {"recruit": "Archer", "called": "Ane Crowshot"}),
        ("battle with road thieves", {"battle": "the road thieves"}),
    ],
)
def test_middenhjem_has_all_that_an_incident_can_do(typed, effects):
    assert reading(f"Go => [{typed}]").choices["Go"].then.model_dump(exclude_defaults=True) == {"text": "", **effects}


def test_a_choice_can_have_a_roll_a_cost_or_no_outcome():
    choices = reading(
        "Read => A list. [skill administration, modifier -1, +120] Otherwise: A fine. [-200]\n"
        "Bribe him [cost 50, against proud]\nAsk who sent him\nRun [renown -1]"
    ).choices
    roll = choices["Read"]
    assert (roll.skill, roll.modifier, roll.then.money, roll.otherwise.text) == ("Administration", -1, 120, "A fine.")
    assert (choices["Bribe him"].cost, choices["Bribe him"].against, choices["Bribe him"].then) == (50, "proud", None)
    assert choices["Ask who sent him"].then is None and choices["Run"].then.renown == -1


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("whq", "Boast => [renown +3]", "“renown +3” is not an effect. Warhammer Quest has money and cost."),
        ("middenhjem", "Pay => Fine. [money -80", "brackets do not pair up"),
        ("middenhjem", "Pay => [money lots]", "takes a whole number"),
        ("middenhjem", "Pay => [money -10%]", "plain number"),
        ("middenhjem", "Pay => [+5, +6]", "money twice"),
        ("middenhjem", "Fight => [battle dragons]", "no foe called “dragons”"),
        ("middenhjem", "Try => Yes. [skill Streetwise]", "both a skill and an otherwise"),
        ("middenhjem", "=> He winks.", "words of its own"),
        ("middenhjem", "WAIT => Again.", "the same words"),
        ("middenhjem", "x" * 61, "61 characters"),
        ("middenhjem", "Go => " + "x" * 501, "501 characters"),
    ],
)
def test_a_line_that_cannot_be_read_is_named(game, line, cause):
    [problem] = reading(f"Wait\n\n{line}", game).problems
    assert problem.startswith("Line 3 of the choices") and cause in problem


def test_the_limits_of_a_whole_story():
    assert "Line 6" in reading("a\nb\nc\nd\ne\nf").problems[0]
    assert "Add a free one" in reading("Pay [cost 5]").problems[0]
    assert reading("", title="x" * 61, text=" \n").problems == [
        "The title has 61 characters, and can have 60.",
        "The text is empty.",
    ]

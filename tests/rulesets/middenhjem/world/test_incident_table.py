"""The shipped incidents: there are enough of each kind, they are short, and none has a choice that makes itself."""

import re
import tomllib
from pathlib import Path

import pytest

from bot.actions.house_rules import adoption
from bot.rules import limits
from bot.rules.records import Sheet
from bot.rules.report import Refusal
from bot.rules.tables import shipped_text
from bot.rulesets.middenhjem.rolls import Rolls
from bot.rulesets.middenhjem.world.incident_tables import BAND_BLANKS, BLANKS, Incidents
from bot.rulesets.middenhjem.world.tables import World
from tests.drafts import draft
from tests.rulesets.middenhjem.world.worlds import world

GAME = draft()
INCIDENTS = GAME.rules(Incidents).incidents
BACKGROUNDS = GAME.rules(World).backgrounds


def expected(option, background):
    """Each effect on average, signed so that more is better. A fee is taken to be about a payday."""
    rolls, sheet = GAME.rules(Rolls), Sheet(stats=BACKGROUNDS[background].stats)
    chance = rolls.chance(rolls.level(sheet, option.skill) + option.modifier) if option.skill else 1

    def mean(effect):
        return chance * effect(option.then) + (1 - chance) * effect(option.otherwise or option.then)

    return {
        "money": mean(lambda e: e.payday + e.fee) - option.price,
        "renown": mean(lambda e: e.renown),
        "standing": mean(lambda e: e.standing),
        "loyalty": mean(lambda e: e.loyalty - e.loyalty_check / 2),
        "merc": mean(lambda e: e.merc_loyalty),
        "gear": mean(lambda e: e.gear),
        "time": -mean(lambda e: e.delay),
        "edge": mean(lambda e: e.edge),
        "health": -mean(lambda e: e.wound),
        "peace": -mean(lambda e: bool(e.battle) + {True: 1, False: -1, None: 0}[e.grudge]),
        "band": -mean(lambda e: e.band_strength),
        "heads": mean(lambda e: bool(e.recruit) - e.leaves),
        "wages": -mean(lambda e: bool(e.recruit)),
        # What follows may be good or bad.
        "more": mean(lambda e: bool(e.next or e.remember)),
        "no more": -mean(lambda e: bool(e.next or e.remember)),
    }


def length_of_chain(title):
    return 1 + max((length_of_chain(one.next) for one in INCIDENTS[title].outcomes if one.next), default=0)


def test_there_are_enough_of_each_kind():
    drawn = {title: row for title, row in INCIDENTS.items() if not row.follows}
    twists = [row for row in drawn.values() if row.when.objective or row.where == "quiet" or "job" in row.needs]
    chains = [length_of_chain(title) for title in drawn]
    assert len(INCIDENTS) >= 120 and len(twists) >= 30
    assert sum("merc" in row.shown for row in drawn.values()) >= 15
    assert sum(bool(row.when.trait or row.when.standing or row.shown & BAND_BLANKS) for row in drawn.values()) >= 15
    assert sum(length > 1 for length in chains) >= 12 and max(chains) <= 4
    led_to = {outcome.next for row in INCIDENTS.values() for outcome in row.outcomes}
    assert led_to - {None} == INCIDENTS.keys() - drawn.keys()


def test_they_are_short_and_leave_room_in_a_file_of_house_rules():
    for title, row in INCIDENTS.items():
        assert 1 <= len(re.findall(r"[.!?]”?(?: |$)", row.text)) <= 3 and len(row.choices) in (2, 3), title
        assert len(row.text) <= 200 and max(map(len, row.choices)) <= 40, title
    text = shipped_text("middenhjem", "incidents")
    assert {blank.lower() for blank in re.findall(r"\{(\w+)\}", text)} == BLANKS
    assert len(text.encode()) < limits.RULES_BYTES // 2


def test_no_choice_is_the_best_for_every_captain_and_company():
    def is_no_worse(one, other):
        if (one.against and one.against != other.against) or one.hidden:
            return False
        return all(expected(one, b)[key] >= worth for b in BACKGROUNDS for key, worth in expected(other, b).items())

    def makes_itself(options):
        return any(all(is_no_worse(one, other) for other in options) for one in options)

    assert not [title for title, row in INCIDENTS.items() if makes_itself(row.choices.values())]


def test_most_stake_a_quarter_of_a_payday_or_something_that_lasts():
    def is_weighty(row):
        sums = [*(option.price for option in row.choices.values()), *(abs(e.payday + e.fee) for e in row.outcomes)]
        return max(sums) >= 25 or any(outcome.lasts for outcome in row.outcomes)

    assert sum(map(is_weighty, INCIDENTS.values())) >= 0.75 * len(INCIDENTS)


@pytest.mark.parametrize("background", BACKGROUNDS)
def test_a_company_that_sits_in_town_cannot_live_on_incidents(background):
    """Even if it takes the most gainful choice of each, at any cost in other things."""
    town = GAME.rules(Incidents).drawn_on["town"].values()
    best = [max(expected(option, background)["money"] for option in row.choices.values()) for row in town]
    an_uke = 8 * GAME.rules(World).incidents.chance["town"] / 100
    assert an_uke * sum(best) / len(best) < 50  # percent of a payday


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        ({"when": {"trait": "gouty"}}, "lord's trait gouty"),
        ({"when": {"objective": "picnic"}}, "no objective picnic"),
        ({"when": {"nature": "damp"}}, "nature damp"),
        ({"when": {"chose": "the geese"}}, "the choice “the geese”"),
        (
            {"choices": {"Run": {"then": {"text": "No.", "next": "Swans"}}, "Stay": {"then": {"text": "No."}}}},
            "“Swans”",
        ),
    ],
)
def test_an_upload_that_names_something_unknown_is_refused_with_that_name(fault, named):
    row = {
        "where": "road",
        "text": "Geese.",
        "choices": {label: {"then": {"text": "No."}} for label in ("Run", "Stay")},
    }
    with pytest.raises(Refusal, match=named):
        adoption.apply(world(), {"incidents": {"incidents": {"Geese": row | fault}}})


def test_the_manuals_example_is_accepted():
    manual = (Path(__file__).parents[4] / "docs" / "house-rules.md").read_text(encoding="utf-8")
    example = manual.partition("## Your own incidents")[2].partition("```toml")[2].partition("```")[0]
    adoption.apply(game := world(), tomllib.loads(example))
    assert game.rules(Incidents).incidents["Feathers"].needs == {"lord", "merc"}

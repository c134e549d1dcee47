from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.actions.clock.real_time import WhichZone, read_timezone, timezone_names, timezones, write_timezone
from bot.rules.report import Refusal
from bot.ui.options import best_matches


def hours_ahead(zone):
    """In January and in July."""
    return tuple(datetime(2026, month, 1, tzinfo=ZoneInfo(zone)).utcoffset() / timedelta(hours=1) for month in (1, 7))


@pytest.mark.parametrize(
    ("names", "hours"),
    [
        (["GMT+2", "utc +2", "UTC+02:00", "+0200", "+2", "(GMT+02:00)", "Etc/GMT-2"], (2, 2)),
        (["GMT-5", "UTC−5", "Etc/GMT+5"], (-5, -5)),
        (["UTC+5:30", "GMT+5.5", "India"], (5.5, 5.5)),
        (["UTC", "GMT", "GMT+0", "utc-00:00"], (0, 0)),
        (["CEST", "cet", "Central European Summer Time", "Oslo", "Oslo time", "Norway", "Germany"], (1, 2)),
        (["EST", "EDT", "Eastern Standard Time", "US/Eastern", "new york", "US East", "New Jersey"], (-5, -4)),
        (["PST", "Pacific Time", "Seattle", "Pacific Time (US & Canada)"], (-8, -7)),
        (["CET/CEST", "Oslo, Norway", "Munich"], (1, 2)),
        (["Perth, Australia"], (8, 8)),
        (["BST", "UK"], (0, 1)),
        (["Istanbul"], (3, 3)),
    ],
)
def test_a_zone_is_the_one_that_people_mean(names, hours):
    assert {name: hours_ahead(read_timezone(name)) for name in names} == dict.fromkeys(names, hours)


def test_a_name_of_several_zones_is_a_choice():
    with pytest.raises(WhichZone) as asked:
        read_timezone("IST")
    assert asked.value.zones == ["Europe/Dublin", "Asia/Jerusalem", "Asia/Kolkata"]


@pytest.mark.parametrize(("country", "zone"), [("Australia", "Australia/Sydney"), ("Brazil", "America/Sao_Paulo")])
def test_a_country_is_offered_by_its_best_known_zones(country, zone):
    with pytest.raises(WhichZone) as asked:
        read_timezone(country)
    assert zone in asked.value.zones[:5]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("UTC+15", "all year"),
        ("Europe/Olso", "Europe/Oslo"),
        ("time", "no"),
        ("Paris, Texas", "Europe/Paris.* or .*America/Chicago"),
        ("Austin, Texas", "Did you mean .*Texas"),
        ("Bergen", "“Bergen”. Give your country"),
        ("North", "“North”. Give your country"),
        ("UTC+1 (Oslo)", r"Choose .bUTC\+1"),
        ("Oslo, Japan", "several"),
    ],
)
def test_a_miss_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_timezone(typed)


def test_an_offset_is_suggested_and_named_as_it_was_typed():
    assert best_matches("GMT+2", timezone_names())[0].value == "GMT+2"
    assert write_timezone(read_timezone("GMT+2")) == "UTC+2"


def test_every_suggestion_gives_a_zone_that_can_be_restored():
    for name, _ in timezone_names():
        with suppress(WhichZone):
            assert read_timezone(name) in timezones()


async def test_the_card_names_the_zone_and_a_choice_has_buttons(ravens):
    assert "at 18:00 UTC+2" in await ravens.gm("campaign schedule", mode="auto", at="6pm", timezone="GMT+2")
    asked = await ravens.gm("campaign schedule", mode="auto", at="7pm", timezone="MST", refused=True)
    assert "at 19:00 America/Phoenix" in await ravens.gm.press(asked, "America/Phoenix")

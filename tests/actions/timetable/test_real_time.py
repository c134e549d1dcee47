import zoneinfo
from contextlib import suppress
from datetime import datetime, time, timedelta
from importlib.resources import files

import pytest

from bot.actions.timetable.real_time import read_days, read_rhythm, read_time
from bot.actions.timetable.time_zones import (
    WhichZone,
    read_timezone,
    timezone_names,
    timezones,
    write_timezone,
    zone_info,
)
from bot.rules.report import Refusal
from bot.ui.options import best_matches


def hours_ahead(zone):
    """In January and in July."""
    return tuple(datetime(2026, month, 1, tzinfo=zone_info(zone)).utcoffset() / timedelta(hours=1) for month in (1, 7))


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
    asked = await ravens.gm("campaign schedule", mode="auto", at="7pm", timezone="MST")
    assert "at 19:00 America/Phoenix" in await ravens.gm.press(asked, "America/Phoenix")


def test_the_hosts_zone_data_is_not_used(tmp_path):
    (tmp_path / "Asia").mkdir()
    (tmp_path / "Asia/Tokyo").write_bytes(files("tzdata").joinpath("zoneinfo", "UTC").read_bytes())
    zoneinfo.reset_tzpath([tmp_path])
    zoneinfo.ZoneInfo.clear_cache()
    zone_info.cache_clear()
    try:
        assert hours_ahead("Asia/Tokyo") == (9, 9)
    finally:
        zoneinfo.reset_tzpath()


async def test_a_time_of_day_asks_for_the_zone_once(ravens):
    asked = await ravens.gm("campaign schedule", at="3pm", every="day")
    assert asked.title == "Which time zone?" and "Next tick" not in await ravens.gm("clock")
    assert "by itself every day at 15:00 UTC" in await ravens.gm.press(asked, "UTC")
    assert "every other week on Friday at 12:00 UTC" in await ravens.gm(
        "campaign schedule", at="noon", every="other Friday"
    )


@pytest.mark.parametrize(
    ("read", "value", "spellings"),
    [
        (read_rhythm, (1440, ()), "day|1D|Daily|every day|a day|once a day|24 hours|night"),
        (read_rhythm, (720, ()), "12h|twelve hours|twice a day|twice daily|half a day|2x per day"),
        (read_rhythm, (2880, ()), "2 days|other day|every second day|two days|2nd day"),
        (read_rhythm, (2160, ()), "1d 12h|1.5 days|a day and a half|1 day and 12 hours|one and a half days"),
        (read_rhythm, (90, ()), "1h30|1h30m|90 mins|an hour and a half"),
        (read_rhythm, (20160, ()), "fortnight|2 wks|every other week"),
        (read_rhythm, (1440, (0, 3)), "Monday and Thursday|every mon, thu|week on mon & thu"),
        (read_rhythm, (20160, (4,)), "other Friday|2 weeks on Friday"),
        (read_time, time(15), "3pm|3 P.M.|at 3 pm|15h|15h00|15:00:00|three in the afternoon|3 o'clock pm"),
        (read_time, time(0), "midnight|24:00|12 at night"),
        (read_time, time(18, 30), "half past six in the evening|6.30pm|1830"),
        (read_days, (0, 1, 2, 3, 4), "weekdays|Monday to Friday|mon – fri|Mon. Tues. Weds. Thurs. Fri."),
        (read_days, (5, 6), "weekends|on Saturdays and Sundays|sat & sun"),
    ],
)
def test_spans_times_and_weekdays_are_read_as_people_say_them(read, value, spellings):
    assert {typed: read(typed) for typed in spellings.split("|")} == dict.fromkeys(spellings.split("|"), value)


@pytest.mark.parametrize("typed", ["month", "biweekly", "2", "second Friday", "30 seconds", "7 times a day"])
def test_a_rhythm_that_is_unclear_or_cannot_be_kept_is_refused(typed):
    with pytest.raises(Refusal, match="as a length of time"):
        read_rhythm(typed)

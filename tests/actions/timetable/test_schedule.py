from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from itertools import islice, pairwise, takewhile
from random import Random
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.actions.timetable import real_time, time_zones
from bot.actions.timetable.schedule import Schedule, arrange
from bot.rules.dice import Dice
from bot.rules.game import Actor, Game
from bot.rules.report import Refusal
from bot.ui.transaction import NOWHERE

NEW_YEAR = datetime(2026, 1, 1, tzinfo=UTC)  # a Thursday
OSLO = ZoneInfo("Europe/Oslo")


def due_times(count, **options):
    game = Game(NOWHERE, Actor(), Dice(Random(1)), NEW_YEAR)
    arrange(game, "auto", timezone="Europe/Oslo", **options)
    return [when.astimezone(OSLO) for when in islice(game.one(Schedule).times(NEW_YEAR), count)]


def test_a_local_time_holds_across_both_changes_of_the_year():
    year = due_times(365, every="1d", at="18:00")
    assert {when.time() for when in year} == {time(18)}
    assert len({when.date() for when in year}) == 365
    assert {when.utcoffset() for when in year} == {timedelta(hours=1), timedelta(hours=2)}


def test_a_time_that_is_skipped_or_repeated_ticks_once_that_day():
    assert len({when.date() for when in due_times(365, at="2:30am")}) == 365


def test_twice_a_day_holds_too():
    assert {when.hour for when in due_times(730, every="12h", at="18:00")} == {6, 18}


def test_forty_two_hours_are_exact():
    stamps = [when.timestamp() for when in due_times(200, every="1d 18h", at="18:00")]
    assert {later - earlier for earlier, later in pairwise(stamps)} == {42 * 3600}


def test_every_other_week_on_two_days():
    assert [when.day for when in due_times(5, every="2w", at="18:00", days="mon thu")] == [1, 12, 15, 26, 29]


def test_a_late_tick_keeps_ten_minutes_from_the_next():
    plan = Schedule(mode="auto", every=60, anchor=NEW_YEAR.replace(tzinfo=None))
    assert plan.ticked(NEW_YEAR + timedelta(minutes=55)).due == NEW_YEAR + timedelta(hours=2)


@pytest.mark.parametrize(
    ("read", "typed", "value"),
    [
        *((real_time.read_time, t, v) for t, v in [("18:00", time(18)), ("6pm", time(18)), ("12 AM", time(0))]),
        *(
            (real_time.read_days, t, v)
            for t, v in [("mon thu", (0, 3)), ("Friday, Sat", (4, 5)), ("sat-mon", (0, 5, 6))]
        ),
        (time_zones.read_timezone, "new york", "America/New_York"),
    ],
)
def test_times_are_read_as_people_type_them(read, typed, value):
    assert read(typed) == value


@pytest.mark.parametrize(
    "read", [real_time.read_rhythm, real_time.read_time, real_time.read_days, time_zones.read_timezone]
)
@given(typed=st.text() | st.text("0123456789dhmapts:., -"))
def test_no_reader_raises_anything_but_a_refusal(read, typed):
    with suppress(Refusal):
        assert read(typed) is not None


@pytest.mark.parametrize("options", [{"every": "1d"}, {"every": "10m"}, {"every": "2w", "days": "mon thu", "at": "18"}])
def test_a_schedule_that_a_fast_clock_made_or_ticked_comes_back_to_the_present(options):
    game = Game(NOWHERE, Actor(), Dice(Random(1)), NEW_YEAR + timedelta(days=364))
    arrange(game, "auto", timezone="UTC", **options)
    made = game.one(Schedule)
    for plan in (made, made.ticked(made.due)):
        assert plan.is_ahead(NEW_YEAR)
        mended = plan.armed(NEW_YEAR)
        assert NEW_YEAR < mended.due <= NEW_YEAR + timedelta(minutes=plan.every) and not mended.is_ahead(NEW_YEAR)
        assert made.due in takewhile(lambda when: when <= made.due, mended.times(NEW_YEAR))


def test_a_clock_that_is_set_back_a_little_makes_no_tick_twice():
    game = Game(NOWHERE, Actor(), Dice(Random(1)), NEW_YEAR)
    arrange(game, "auto", every="1d")
    plan = game.one(Schedule)
    assert not plan.is_ahead(NEW_YEAR)
    assert not plan.ticked(plan.due).is_ahead(plan.due - timedelta(hours=3))

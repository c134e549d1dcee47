"""Weeks and months."""

from collections.abc import Mapping

from bot.rules import calendar
from bot.rules.game import Game
from bot.rules.tables import Chapter, Count
from bot.rules.text import counted

WEEK = 7 * calendar.DAY


class CalendarRules(Chapter):
    file = "calendar"

    weeks_per_month: Count


class Calendar(calendar.Calendar):
    step = "week"

    def __init__(self, rules: CalendarRules) -> None:
        self.month = WEEK * rules.weeks_per_month

    @property
    def lengths(self) -> Mapping[str, int]:
        return {"week": WEEK, "month": self.month}

    def day(self, minute: int) -> str:
        month, rest = divmod(minute, self.month)
        return f"Month {month + 1}, week {rest // WEEK + 1}"


def calendar_of(game: Game) -> Calendar:
    return Calendar(game.rules(CalendarRules))


def weeks_until(game: Game, minute: int) -> str:
    return counted(calendar_of(game).steps_until(game.minute, minute), "week")

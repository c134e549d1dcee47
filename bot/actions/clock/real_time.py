"""Real times as people type them: `1d 18h`, `6pm`, `mon thu`, `Europe/Oslo`."""

import re
from datetime import time
from functools import cache
from zoneinfo import available_timezones

from bot.rules.calendar import DAY, HOUR
from bot.rules.names import match, pick
from bot.rules.report import Refusal
from bot.rules.text import quoted

WEEK = 7 * DAY
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_UNITS = {"w": WEEK, "d": DAY, "h": HOUR, "m": 1}
_AMOUNT = re.compile(r"\s*(\d{1,7})\s*(w(?:eeks?)?|d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?),?", re.ASCII)
_TIME = re.compile(r"(\d{1,2})(?:[:.]?(\d\d))?\s*(?:([ap])\.?m\.?)?", re.ASCII)


def read_duration(typed: str) -> int:
    """Minutes."""
    text = typed.strip().lower()
    if not text or _AMOUNT.sub("", text):
        raise Refusal(f"I cannot read {quoted(typed)} as a length of time. Write it like 12h, 1d or 1d 18h.")
    return sum(int(amount) * _UNITS[unit[0]] for amount, unit in _AMOUNT.findall(text))


def write_duration(minutes: int) -> str:
    days, rest = divmod(minutes, DAY)
    amounts = zip((days, *divmod(rest, HOUR)), "dhm", strict=True)
    return " ".join(f"{amount}{unit}" for amount, unit in amounts if amount) or "0m"


def read_time(typed: str) -> time:
    if found := _TIME.fullmatch(typed.strip().lower()):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "p") if half else hour, minute)
    raise Refusal(f"I cannot read {quoted(typed)} as a time of day. Write it like 18:00 or 6pm.")


def read_days(typed: str) -> tuple[int, ...]:
    """Weekdays, with Monday as 0. `mon-fri` is a range."""

    def day(word: str) -> int:
        found = [i for i, name in enumerate(WEEKDAYS) if f"{name.lower()}s".startswith(word)]
        if len(found) != 1:
            raise Refusal(f"I cannot read {quoted(word or typed)} as a weekday. Write days like mon thu.")
        return found[0]

    days: set[int] = set()
    for word in re.split(r"(?:[\s,;/]|\band\b)+", typed.strip(" ,;").lower()):
        first, _, last = word.partition("-")
        start, end = day(first), day(last or first)
        days.update((start + offset) % 7 for offset in range((end - start) % 7 + 1))
    return tuple(sorted(days))


@cache
def timezones() -> tuple[str, ...]:
    return tuple(sorted(available_timezones() - {"localtime", "Factory"}))


def read_timezone(typed: str) -> str:
    """A zone by its full name, or by a city that only one zone has."""
    cities = [zone for zone in timezones() if match(typed, [zone.rpartition("/")[2]])]
    if len(cities) == 1 and not cities[0].startswith("Etc/"):  # Etc/GMT+1 lies west, not east
        return cities[0]
    return pick(typed, timezones(), "time zone", "Pick one from the list, such as Europe/Oslo.")

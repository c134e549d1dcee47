"""Spans of real time, times of day and weekdays as people say them: `every other day`, `6pm`, `mon to fri`."""

import re
from contextlib import suppress
from datetime import time
from fractions import Fraction
from typing import NamedTuple

from bot.rules.calendar import DAY, HOUR
from bot.rules.report import Refusal
from bot.rules.text import MINUS_SIGNS, quoted

WEEK = 7 * DAY
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS, 1)} | {
    "fifteen": "15",
    "twenty": "20",
    "thirty": "30",
    "other": "2",
    "second": "2",
    "third": "3",
    "fourth": "4",
    "once": "1 times",
    "twice": "2 times",
    "thrice": "3 times",
}
_ADVERBS = {"hourly": "hour", "daily": "day", "everyday": "day", "nightly": "day", "weekly": "week"} | {
    "fortnightly": "fortnight"
}

_UNITS = {"f": 2 * WEEK, "w": WEEK, "d": DAY, "n": DAY, "h": HOUR, "m": 1}
_UNIT = r"(fortnights?|w(?:(?:ee)?ks?)?|d(?:ays?)?|nights?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?)(?![a-z])"
_AMOUNT = re.compile(rf" ?(?:(\d{{1,7}}(?:\.\d{{1,3}})?)(?:nd|rd|th)?|an?\b)? ?{_UNIT},?(?: and\b)?", re.ASCII)
_TIMES_IN = re.compile(r"([1-9]\d?) ?(?:times|x) (?:per |every |each )?(.+)", re.ASCII)
_EVERY_WEEKS = re.compile(r"(?:([1-9]\d?) )?(?:weeks? (?:on )?)?(.+)", re.ASCII)

_TIME = re.compile(r"(\d{1,2})(?:[:.h ]?(\d\d)(?::00)?)? ?(?:h|o.?clock)? ?(?:([ap])\.? ?(?:m\.?)?)?", re.ASCII)
_TIME_WORDS = (
    (r"^at ", ""),
    (r"^(?:12 )?(?:noon|midday)$", "12pm"),
    (r"^(?:(?:12 )?midnight|24[:.]?00|12 at night)$", "12am"),
    (r"in the morning$|(?<=^[1-4] )at night$", "am"),
    (r"in the (?:afternoon|evening)$|at night$", "pm"),
    (r"^half past (\d+)", r"\1:30"),
    (r"^(?:a )?quarter past (\d+)", r"\1:15"),
)
_DAY_WORDS = (
    (r"\b(?:every ?day|daily|all days|all week)\b", "mon-sun"),
    (r"\b(?:week|work|working) ?(?:day|night)s?\b", "mon-fri"),
    (r"\bweekends?\b", "sat-sun"),
    (r"\b(?:on|every|each|from|the)\b|\.", " "),
    (r" *(?:-|\b(?:to|through|thru|until)\b) *", "-"),
)


class Rhythm(NamedTuple):
    minutes: int  # between ticks
    days: tuple[int, ...] = ()  # the weekdays that were named, if any


def _tidied(typed: str) -> str:
    """The text in lower case, with single spaces, and with digits in place of number words."""
    return " ".join(_DIGITS.get(word, word) for word in typed.translate(MINUS_SIGNS).lower().split())


def _reworded(text: str, rules: tuple[tuple[str, str], ...]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text.strip(" ,;")


def read_rhythm(typed: str) -> Rhythm:
    """Read how often something happens: a span such as `2 days`, or `twice a day`, or `every other Friday`."""
    text = re.sub(r"^(?:every|each) ", "", _tidied(typed))
    if (often := _TIMES_IN.fullmatch(text)) and (span := _minutes(often[2])) and span % int(often[1]) == 0:
        return Rhythm(span // int(often[1]))
    if (span := _minutes(text)) is not None:
        return Rhythm(span)
    # "Second Friday" usually means the second of the month, which a schedule cannot keep.
    if (weekly := _EVERY_WEEKS.fullmatch(text)) and not re.search("(?i)second|third|fourth", typed):
        with suppress(Refusal):
            return Rhythm(int(weekly[1]) * WEEK if weekly[1] else DAY, read_days(weekly[2]))
    advice = "Months differ in length, so write 4 weeks or 30 days." if "month" in text else ""
    raise Refusal(
        f"I cannot read {quoted(typed)} as a length of time. "
        + (advice or "Write it like day, 12h, 1d 18h, twice a day or other Friday.")
    )


def _minutes(text: str) -> int | None:
    """The whole minutes in a span such as `1d 18h` or `a day and a half`. None if the text is no such span."""
    text = re.sub(r"^half (?:an? )?", "0.5 ", _ADVERBS.get(text, text))
    text = re.sub(r"^(\d+) and a half", r"\1.5", text)
    text = re.sub(r"([a-z]+) and a half$", r"\1 0.5 \1", text)
    text = re.sub(r"(?<=\dh)(\d\d)$", r"\1m", text)
    amounts = _AMOUNT.findall(text)
    # A letter with no number, such as the M and W of "m w", is more likely a weekday.
    if not amounts or _AMOUNT.sub("", text) or any(not amount and len(unit) == 1 for amount, unit in amounts):
        return None
    minutes = sum(Fraction(amount or 1) * _UNITS[unit[0]] for amount, unit in amounts)
    return int(minutes) if minutes == int(minutes) else None


def write_duration(minutes: int) -> str:
    days, rest = divmod(minutes, DAY)
    amounts = zip((days, *divmod(rest, HOUR)), "dhm", strict=True)
    return " ".join(f"{amount}{unit}" for amount, unit in amounts if amount) or "0m"


def read_time(typed: str) -> time:
    if found := _TIME.fullmatch(_reworded(_tidied(typed), _TIME_WORDS)):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "p") if half else hour, minute)
    raise Refusal(
        f"I cannot read {quoted(typed)} as a time of day. Write it like 18:00, 6pm or noon. "
        "A time zone goes in the timezone option."
    )


def read_days(typed: str) -> tuple[int, ...]:
    """Read weekdays such as `mon thu`, `Monday to Friday` or `weekends`. Monday is 0."""

    def day(word: str) -> int:
        found = [i for i, name in enumerate(WEEKDAYS) if f"{name.lower()}s".startswith(word.replace("weds", "wed"))]
        if len(found) != 1:
            raise Refusal(f"I cannot read {quoted(word or typed)} as a weekday. Write days like mon thu.")
        return found[0]

    days: set[int] = set()
    for word in re.split(r"(?:[\s,;/&+]|\band\b)+", _reworded(_tidied(typed), _DAY_WORDS)):
        first, _, last = word.partition("-")
        start, end = day(first), day(last or first)
        days.update((start + offset) % 7 for offset in range((end - start) % 7 + 1))
    return tuple(sorted(days))

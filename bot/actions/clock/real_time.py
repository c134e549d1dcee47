"""Real times as people type them: `1d 18h`, `6pm`, `mon thu`, `Europe/Oslo`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from itertools import chain
from zoneinfo import ZoneInfo, available_timezones

from bot.rules import limits
from bot.rules.calendar import DAY, HOUR
from bot.rules.names import Suggestion, hint
from bot.rules.report import Refusal
from bot.rules.text import MINUS_SIGNS, bold, fold, listed, quoted, signed

WEEK = 7 * DAY
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_UNITS = {"w": WEEK, "d": DAY, "h": HOUR, "m": 1}
_AMOUNT = re.compile(r"\s*(\d{1,7})\s*(w(?:eeks?)?|d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?),?", re.ASCII)
_TIME = re.compile(r"(\d{1,2})(?:[:.]?(\d\d))?\s*(?:([ap])\.?m\.?)?", re.ASCII)

# What people call a zone besides its own name. A name that is here twice is a choice.
_ZONES_CALLED = {
    "Europe/London": "BST, British, UK, Britain, Great Britain, United Kingdom, England, Scotland, Wales",
    "Europe/Dublin": "IST, Irish",
    "Europe/Lisbon": "WET, WEST, Western European",
    "Europe/Berlin": "CET, CEST, MET, MEZ, MESZ, Central European, Central Europe, Munich, Hamburg",
    "Europe/Amsterdam": "Holland",
    "Europe/Athens": "EET, EEST, Eastern European",
    "Europe/Moscow": "MSK",
    "America/St_Johns": "NST, NDT, Newfoundland",
    "America/Halifax": "AST, ADT, Atlantic",
    "America/Puerto_Rico": "AST",
    "America/New_York": "EST, EDT, ET, Eastern, US Eastern, US East, Eastern US, East Coast, NYC, Boston, Atlanta, "
    "Miami, Washington, Washington DC, Connecticut, Delaware, Florida, Georgia, Indiana, Kentucky, Maine, Maryland, "
    "Massachusetts, Michigan, New Hampshire, New Jersey, North Carolina, Ohio, Pennsylvania, Rhode Island, "
    "South Carolina, Tennessee, Vermont, Virginia, West Virginia",
    "America/Chicago": "CST, CDT, CT, Central, US Central, Central US, Dallas, Houston, Alabama, Arkansas, Illinois, "
    "Iowa, Kansas, Kentucky, Louisiana, Minnesota, Mississippi, Missouri, Nebraska, North Dakota, Oklahoma, "
    "South Dakota, Tennessee, Texas, Wisconsin",
    "America/Mexico_City": "CST",
    "America/Denver": "MST, MDT, MT, Mountain, US Mountain, Colorado, Idaho, Montana, New Mexico, South Dakota, Utah, "
    "Wyoming",
    "America/Phoenix": "MST, Arizona",
    "America/Los_Angeles": "PST, PDT, PT, Pacific, US Pacific, US West, West Coast, Seattle, San Francisco, "
    "California, Nevada, Oregon, Washington",
    "America/Anchorage": "AKST, AKDT, Alaska",
    "America/Sao_Paulo": "BRT, Brasilia",
    "America/Argentina/Buenos_Aires": "ART",
    "Pacific/Honolulu": "HST, Hawaii",
    "Pacific/Auckland": "NZST, NZDT, NZT",
    "Africa/Lagos": "WAT",
    "Africa/Maputo": "CAT",
    "Africa/Nairobi": "EAT",
    "Africa/Johannesburg": "SAST",
    "Asia/Jerusalem": "IST, IDT",
    "Asia/Riyadh": "AST",
    "Asia/Dubai": "GST, Gulf",
    "Asia/Karachi": "PKT",
    "Asia/Kolkata": "IST, Indian, Delhi, Mumbai",
    "Asia/Bangkok": "ICT",
    "Asia/Jakarta": "WIB",
    "Asia/Shanghai": "CST, Beijing",
    "Asia/Hong_Kong": "HKT",
    "Asia/Singapore": "SGT",
    "Asia/Manila": "PHT",
    "Asia/Seoul": "KST, South Korea",
    "Asia/Tokyo": "JST",
    "Australia/Perth": "AWST, Australian Western",
    "Australia/Adelaide": "ACST, ACDT, Australian Central",
    "Australia/Darwin": "ACST",
    "Australia/Sydney": "AEST, AEDT, AET, Australian Eastern",
    "Australia/Brisbane": "AEST",
    "UTC": "UTC, Z, Zulu, Greenwich Mean, Coordinated Universal",
}
# The database has fixed zones for whole hours only. These places keep their offset all year.
_ODD_OFFSETS = {
    "-9:30": "Pacific/Marquesas",
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+8:45": "Australia/Eucla",
    "+9:30": "Australia/Darwin",
}
# Its sign is the other way round: Etc/GMT-2 is two hours ahead of UTC.
_OFFSETS = {f"{hours:+}": f"Etc/GMT{-hours:+}" for hours in range(-12, 15) if hours} | _ODD_OFFSETS
_OFFSET = re.compile(r"\(?(?:utc|gmt)?([-+])(\d{1,2})(?:[:.,]?(\d\d)|[.,](5))?h?\)?", re.ASCII)
_COMPASS = ("/North", "/South", "/East", "/West")  # of names such as Brazil/East, which are no cities
_FILLER = re.compile(r"(?i)\b(?:the|standard|daylight|savings?|summer|winter|time ?zone|time|US (?:&|and) Canada)\b")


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


class WhichZone(Refusal):
    """A name that people use for several zones."""

    def __init__(self, typed: str, zones: Sequence[str]) -> None:
        names = listed((bold(write_timezone(zone)) for zone in zones), "or")
        super().__init__(f"{quoted(typed)} can mean several time zones. Choose {names}.")
        self.zones = zones


def read_timezone(typed: str) -> str:
    """A zone's name in the database, from that or from a city, a country, an abbreviation or an offset."""
    zones = _distinct(_zones_called(typed) or _agreed(typed))
    if len(zones) > 1:
        raise WhichZone(typed, zones)
    if not zones:
        close = hint(typed, _misspelt(typed))
        advice = "Give your country, your zone, such as CET or Pacific, or an offset, such as UTC+2."
        raise Refusal(" ".join(filter(None, (f"There is no time zone called {quoted(typed)}.", close, advice))))
    return zones[0]


def _misspelt(typed: str) -> list[str]:
    """The names that some part of it nearly spells. One that is only alike could lie anywhere on Earth."""
    places = (name for name, _ in _suggestions() if not _OFFSET.fullmatch(name.lower()) and not name.endswith(_COMPASS))
    names = {fold(name.rpartition("/")[2]): name for name in places}
    parts = re.split("[,/]", typed[: limits.NAME])
    return [names[name] for part in parts for name in get_close_matches(fold(part), names, cutoff=0.75)]


def _zones_called(typed: str) -> list[str]:
    if offset := _OFFSET.fullmatch("".join(typed.translate(MINUS_SIGNS).lower().split())):
        return [_at_offset(typed, offset)]
    known = _zones_by_name()
    return known.get(fold(typed)) or known.get(fold(_FILLER.sub("", typed))) or []


def _agreed(typed: str) -> list[str]:
    """Of several names, as in `Oslo, Norway` or `CET/CEST`: the zones that fit them all, or failing that any."""
    named = [_zones_called(name) for name in re.split("[,/()]", _FILLER.sub("", typed)) if name.strip()]
    if not named or not all(named):
        return []
    zones = list(chain.from_iterable(named))
    return [zone for zone in zones if all(_offsets(zone) in map(_offsets, each) for each in named)] or zones


def _at_offset(typed: str, offset: re.Match[str]) -> str:
    sign, hours, minutes, half = offset.groups()
    minutes = "30" if half else minutes or "00"
    name = f"{sign}{int(hours)}:{minutes}".removesuffix(":00")
    if name[1:] == "0":
        return "UTC"
    if name not in _OFFSETS:
        raise Refusal(f"No time zone stays at {quoted(typed)} all year. Give a large city near you instead.")
    return _OFFSETS[name]


def _table(name: str) -> Iterator[list[str]]:
    lines = files("tzdata").joinpath("zoneinfo", name).read_text(encoding="utf-8").splitlines()
    return (line.split("\t") for line in lines if not line.startswith("#"))


@cache
def _other_names() -> dict[str, list[str]]:
    """Abbreviations and countries, with the zones that each can mean."""
    called: defaultdict[str, list[str]] = defaultdict(list)
    for zone, names in _ZONES_CALLED.items():
        for name in names.split(", "):
            called[name].append(zone)
    countries = {code: name for code, name, *_ in _table("iso3166.tab")}
    best_known_first = sorted(_table("zone.tab"), key=lambda row: row[2] not in _ZONES_CALLED)
    for code, _, zone, *_ in best_known_first:
        called[countries[code]].append(zone)
    return {**called, "USA": called["United States"], "US": called["United States"]}


@cache
def _zones_by_name() -> dict[str, list[str]]:
    """By folded name. The database's own EST has no summer time, which is not what anyone means by it."""
    cities: defaultdict[str, list[str]] = defaultdict(list)
    for zone in timezones():
        if not zone.startswith("Etc/") and not zone.endswith(_COMPASS):
            cities[fold(zone.rpartition("/")[2])].append(zone)
    others = {fold(name): zones for name, zones in _other_names().items()}
    return cities | {fold(zone): [zone] for zone in timezones()} | others


def _distinct(zones: Sequence[str]) -> list[str]:
    """The first of each group whose clocks agree in winter and in summer."""
    by_clock: dict[object, str] = {}
    for zone in zones:
        by_clock.setdefault(_offsets(zone), zone)
    return list(by_clock.values())


def _offsets(zone: str) -> tuple[object, ...]:
    # A year past the database's last change, so that the rules in force apply.
    return tuple(datetime(2100, month, 1, tzinfo=ZoneInfo(zone)).utcoffset() for month in (1, 7))


def write_timezone(zone: str) -> str:
    """As a card names it."""
    fixed = re.fullmatch(r"Etc/GMT([-+][1-9]\d?)", zone)
    return f"UTC{signed(-int(fixed[1]))}" if fixed else zone


def keeps_summer_time(zone: str) -> bool:
    return len(set(_offsets(zone))) > 1


def timezone_names(game: object = None) -> Iterator[Suggestion]:
    return iter(_suggestions())


@cache
def _suggestions() -> tuple[Suggestion, ...]:
    """Places first. Left out are the database's names that mislead, such as Etc/GMT+2."""
    places = [Suggestion(zone) for zone in timezones() if "/" in zone and not zone.startswith("Etc/")]
    others = (Suggestion(name, zones[0] if len(zones) == 1 else "asks which") for name, zones in _other_names().items())
    offsets = (Suggestion(f"{origin}{offset}", "no summer time") for origin in ("UTC", "GMT") for offset in _OFFSETS)
    return (*places, *others, Suggestion("GMT", "no summer time"), *offsets)

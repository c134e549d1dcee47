"""Time zones, by the names that people give them: `Europe/Oslo`, `Norway`, `CET` or `UTC+2`."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from itertools import chain
from zoneinfo import ZoneInfo

from bot.rules import limits
from bot.rules.names import Suggestion, hint
from bot.rules.report import Refusal
from bot.rules.text import MINUS_SIGNS, bold, fold, listed, quoted, signed

_DATA = tomllib.loads(files("data").joinpath("time_zones.toml").read_text(encoding="utf-8"))
COMMON: list[str] = _DATA["common"]
_ZONES_CALLED: dict[str, list[str]] = _DATA["names"]
_ODD_OFFSETS: dict[str, str] = _DATA["offsets"]
# The database's sign is the other way round: Etc/GMT-2 is two hours ahead of UTC.
_OFFSETS = {f"{hours:+}": f"Etc/GMT{-hours:+}" for hours in range(-12, 15) if hours} | _ODD_OFFSETS
_OFFSET = re.compile(r"\(?(?:utc|gmt)?([-+])(\d{1,2})(?:[:.,]?(\d\d)|[.,](5))?h?\)?", re.ASCII)
_COMPASS = ("/North", "/South", "/East", "/West")  # of names such as Brazil/East, which are no cities
_FILLER = re.compile(r"(?i)\b(?:the|standard|daylight|savings?|summer|winter|time ?zone|time|US (?:&|and) Canada)\b")


@cache
def zone_info(zone: str) -> ZoneInfo:
    """A zone's rules, from the tzdata package. `ZoneInfo(zone)` would prefer the host's, which may be years old."""
    with files("tzdata").joinpath("zoneinfo", *zone.split("/")).open("rb") as file:
        return ZoneInfo.from_file(file, key=zone)


@cache
def timezones() -> tuple[str, ...]:
    """The names of all zones in the tzdata package."""
    return tuple(sorted(set(files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()) - {"Factory"}))


class WhichZone(Refusal):
    """Refuses a name that can mean several zones, and lists them."""

    def __init__(self, typed: str, zones: Sequence[str]) -> None:
        names = listed((bold(write_timezone(zone)) for zone in zones), "or")
        super().__init__(f"{quoted(typed)} can mean several time zones. Choose {names}.")
        self.zones = zones


def read_timezone(typed: str) -> str:
    """Find the zone meant by a database name, a city, a country, an abbreviation or an offset."""
    zones = _distinct(_zones_called(typed) or _agreed(typed))
    if len(zones) > 1:
        raise WhichZone(typed, zones)
    if not zones:
        close = hint(typed, _misspelt(typed))
        advice = "Give your country, your zone, such as CET or Pacific, or an offset, such as UTC+2."
        raise Refusal(" ".join(filter(None, (f"There is no time zone called {quoted(typed)}.", close, advice))))
    return zones[0]


def _misspelt(typed: str) -> list[str]:
    """Zone names that are spelt nearly like the text. A looser match could lie anywhere on Earth."""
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
    """The zones that fit every name in a text such as `Oslo, Norway`. If none does, those that fit any."""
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
        for name in names:
            called[name].append(zone)
    countries = {code: name for code, name, *_ in _table("iso3166.tab")}
    best_known_first = sorted(_table("zone.tab"), key=lambda row: row[2] not in _ZONES_CALLED)
    for code, _, zone, *_ in best_known_first:
        called[countries[code]].append(zone)
    return {**called, "USA": called["United States"], "US": called["United States"]}


@cache
def _zones_by_name() -> dict[str, list[str]]:
    """The zones that each folded name can mean. Our EST overrides the database's, which has no summer time."""
    cities: defaultdict[str, list[str]] = defaultdict(list)
    for zone in timezones():
        if not zone.startswith("Etc/") and not zone.endswith(_COMPASS):
            cities[fold(zone.rpartition("/")[2])].append(zone)
    others = {fold(name): zones for name, zones in _other_names().items()}
    return cities | {fold(zone): [zone] for zone in timezones()} | others


def _distinct(zones: Sequence[str]) -> list[str]:
    """Drop each zone whose clock agrees with an earlier one's, in winter and in summer."""
    by_clock: dict[object, str] = {}
    for zone in zones:
        by_clock.setdefault(_offsets(zone), zone)
    return list(by_clock.values())


def _offsets(zone: str) -> tuple[object, ...]:
    # A year past the database's last change, so that the rules in force apply.
    return tuple(datetime(2100, month, 1, tzinfo=zone_info(zone)).utcoffset() for month in (1, 7))


def write_timezone(zone: str) -> str:
    """A zone's name as a card shows it, such as UTC+2 for Etc/GMT-2."""
    fixed = re.fullmatch(r"Etc/GMT([-+][1-9]\d?)", zone)
    return f"UTC{signed(-int(fixed[1]))}" if fixed else zone


def keeps_summer_time(zone: str) -> bool:
    return len(set(_offsets(zone))) > 1


def timezone_names(game: object = None) -> Iterator[Suggestion]:
    return iter(_suggestions())


@cache
def _suggestions() -> tuple[Suggestion, ...]:
    """The names for autocomplete, places first. Misleading ones, such as Etc/GMT+2, are left out."""
    places = [Suggestion(zone) for zone in timezones() if "/" in zone and not zone.startswith("Etc/")]
    others = (Suggestion(name, zones[0] if len(zones) == 1 else "asks which") for name, zones in _other_names().items())
    offsets = (Suggestion(f"{origin}{offset}", "no summer time") for origin in ("UTC", "GMT") for offset in _OFFSETS)
    return (*places, *others, Suggestion("GMT", "no summer time"), *offsets)

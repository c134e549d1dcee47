"""A world as Traveller writes it: the Universal World Profile, and the letters for its bases."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import StringConstraints

from bot.rules.frozen import Frozen
from bot.rules.records import Name
from bot.rules.report import Refusal
from bot.rules.text import listed, quoted

EHEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
STARPORTS = "ABCDEFGHXY"
UNKNOWN = "?"
MOST_WORLDS = 5_000  # in a campaign; a sector has 1,280 hexes

Uwp = Annotated[str, StringConstraints(pattern=f"^[{STARPORTS}?][{EHEX}?]{{6}}-[{EHEX}?]$")]
Base = Literal["naval", "scout", "pirate"]

_DIGIT = "0 to 9, or a letter other than I and O"
_PLACES = ("starport", "size", "atmosphere", "hydrographics", "population", "government", "law level")
_UNSURVEYED = "XXXXXXX-X"  # a placeholder in sector files, and no world of 10³¹ people

_BASES: tuple[Base, ...] = ("naval", "scout", "pirate")
_MILITARY: dict[Base, str] = {"naval": "NKDAB", "scout": "SWVAB"}
_TYPED: dict[Base, str] = {**_MILITARY, "pirate": "P"}
_T5: dict[Base, str] = {**_MILITARY, "pirate": "CP"}
_OF_NO_ACCOUNT = "CEGHMRT"  # consulates, embassies, research stations and the like
_KNOWN = set("".join(_TYPED.values()) + _OF_NO_ACCOUNT)
_NO_BASE = {"NONE", "NO", "NIL"}
_WORDS = {
    **dict.fromkeys(("NAVAL", "NAVY", "DEPOT"), "N"),
    **dict.fromkeys(("SCOUT", "WAY", "WAYSTATION"), "S"),
    **dict.fromkeys(("PIRATE", "CORSAIR"), "P"),
    **dict.fromkeys(("MILITARY", "RESEARCH", "CONSULATE", "EMBASSY", "TAS"), ""),
    **dict.fromkeys((*_NO_BASE, "AND", "BASE", "STATION", "IMPERIAL"), ""),
}


class Profile(NamedTuple):
    """The codes of a UWP that affect recruiting. A code that is not known is None."""

    starport: str | None
    population: int | None
    government: int | None
    law: int | None

    @classmethod
    def of(cls, uwp: str) -> "Profile":
        digits = (None if code == UNKNOWN else EHEX.index(code) for code in uwp[4:7])
        return cls(None if uwp[0] == UNKNOWN else uwp[0], *digits)


class Listing(Frozen):
    """One row of a sector file."""

    name: Name
    hex: str = ""
    uwp: Uwp
    bases: tuple[Base, ...] = ()
    sector: str = ""


class Sector(Frozen):
    worlds: tuple[Listing, ...]
    faults: tuple[str, ...] = ()  # why each bad row was left out
    remarks: tuple[str, ...] = ()  # on what else was


def read_uwp(typed: str) -> str:
    """A UWP in its usual form, such as A788899-C."""
    text = re.sub(r"[\u2010-\u2015−]", "-", "".join(typed.split()).upper())

    def fault(position: int, place: str, takes: str, found: str) -> Refusal:
        return Refusal(
            f"{quoted(typed)} is not a UWP like A788899-C. Position {position} is the {place}: {takes}. "
            + (f"It has {quoted(found)}." if found else "It is missing.")
        )

    for index, place in enumerate(_PLACES):
        codes, takes = (EHEX, _DIGIT) if index else (STARPORTS, listed(STARPORTS, "or"))
        if (code := text[index : index + 1]) not in {*codes, UNKNOWN}:
            raise fault(index + 1, place, takes, code)
    tech = text[len(_PLACES) :].removeprefix("-")
    if re.fullmatch("[0-9]{2}", tech) and int(tech) < len(EHEX):
        tech = EHEX[int(tech)]
    if tech not in {*EHEX, UNKNOWN}:
        raise fault(len(_PLACES) + 1, "tech level", f"{_DIGIT}, or a number up to {len(EHEX) - 1}", tech)
    uwp = f"{text[: len(_PLACES)]}-{tech}"
    return uwp.replace("X", UNKNOWN) if uwp == _UNSURVEYED else uwp


def read_bases(typed: str) -> tuple[Base, ...]:
    """Bases as a GM types them: `NS`, `naval, pirate` or `none`."""
    letters = _letters(typed)
    if letters is None or not set(letters) <= _KNOWN:
        raise Refusal(f"I cannot read {quoted(typed)} as bases. Write naval, scout, pirate or none, or N, S and P.")
    return _bases(letters, _TYPED)


def read_t5_bases(cell: str) -> tuple[Base, ...]:
    """Read the bases of a sector file, where C is a corsair base and a letter or two may be any at all."""
    letters = _letters(cell) if re.fullmatch("[-–—A-Za-z ,;/&+.]*", cell) else None
    if letters is None or not (set(letters) <= _KNOWN or len(letters) <= 2):
        raise Refusal(f"Bases are letters, such as NS, or the words naval, scout, pirate and none, not {quoted(cell)}.")
    return _bases(letters, _T5)


def _letters(typed: str) -> str | None:
    """Turn each word for a base into its letter. It is None if one word says none and another names a base."""
    words = re.findall(r"\w+", typed.upper().replace("N/A", "NONE"))
    letters = "".join(_WORDS.get(word, _WORDS.get(word.removesuffix("S"), word)) for word in words)
    return None if letters and _NO_BASE.intersection(words) else letters


def _bases(letters: Iterable[str], meanings: Mapping[Base, str]) -> tuple[Base, ...]:
    return tuple(base for base in _BASES if set(letters) & set(meanings[base]))

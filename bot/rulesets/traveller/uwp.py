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
_T5: dict[Base, str] = {**_MILITARY, "pirate": "C"}
_OF_NO_ACCOUNT = "CEGHMRT"  # consulates, embassies, research stations and the like


class Profile(NamedTuple):
    """The codes that bear on recruiting. None is unknown."""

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


class Sector(Frozen):
    worlds: tuple[Listing, ...]
    faults: tuple[str, ...] = ()  # why each bad row was left out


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
    words = {base.upper(): letters[0] for base, letters in _TYPED.items()}
    words |= dict.fromkeys(("NONE", "AND", "BASE", "BASES"), "")
    letters = "".join(words.get(word, word) for word in re.findall(r"\w+", typed.upper()))
    if not set(letters) <= set("".join(_TYPED.values()) + _OF_NO_ACCOUNT):
        raise Refusal(f"I cannot read {quoted(typed)} as bases. Write naval, scout, pirate or none, or N, S and P.")
    return _bases(letters, _TYPED)


def read_t5_bases(cell: str) -> tuple[Base, ...]:
    if not re.fullmatch("[-A-Z ,]*", letters := cell.upper()):
        raise Refusal(f"Bases are letters, such as NS, not {quoted(cell)}.")
    return _bases(letters, _T5)


def _bases(letters: Iterable[str], meanings: Mapping[Base, str]) -> tuple[Base, ...]:
    return tuple(base for base in _BASES if set(letters) & set(meanings[base]))

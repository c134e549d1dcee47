"""Skills as Traveller writes them: a name, perhaps a speciality, and a level, as in `Drive (tracked) 1`."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import Field, StringConstraints

from bot.rules.names import as_name
from bot.rules.report import Refusal
from bot.rules.text import clean, fold_name, quoted

HIGHEST = 9
MOST = 20

Skill = Annotated[str, StringConstraints(max_length=64, pattern=r"^[^\x00-\x1f,;]+ [0-9]$")]
Skills = Annotated[tuple[Skill, ...], Field(min_length=1, max_length=MOST)]

_TYPED = re.compile(r"(?!or )(.*[^-–+:\s\d])([-–:\s]*|\s*\+\s*)([0-9])")
# A comma, or what follows a level outside brackets.
_BETWEEN = re.compile(r"(?i)[,;]\s*(?:and\s)?|(?<=\d)(?<!\d\d)(?:\s*[/&|]\s*|\s+(?:and\s+)?)(?=[^\W\d])(?![^(]*\))")
_LEVEL = r"(?:level|lvl|lv|rank)[-.:]? ?"
# The words that people put around a level, and what they stand for.
_WORDINGS = [
    (re.compile(r"(?i)(?:^|(?<=[,;] ))(?:add|raise|increase|improve|gain|learn|train) (?=\D)"), ""),
    (re.compile(r"(?i) (?:up by|by|up|plus) (?=\d)"), " +"),
    (
        re.compile(rf"(?i)(?: from)?(?: (?:{_LEVEL})?\d)?(?: (?:up )?to | at | ?(?:-+>|=>?|>|→) ?)(?:{_LEVEL})?(?=\d)"),
        " ",
    ),
    (re.compile(rf"(?i)\b{_LEVEL}(?=\+?\d)"), ""),
]
_EXAMPLE = "as in Gun Combat 1, Recon 0"


class Lesson(NamedTuple):
    """A level to reach in a skill, or so many levels to gain."""

    skill: str
    level: int
    gained: bool = False


def read_lessons(typed: str) -> list[Lesson]:
    """Read the skills to teach, such as `Leadership 1, Gun Combat +1`."""
    lessons, text = {}, clean(typed)
    for words, meaning in _WORDINGS:
        text = words.sub(meaning, text)
    for entry in filter(str.strip, _BETWEEN.split(text)):
        if not (found := _TYPED.fullmatch(as_name(entry))):
            raise Refusal(f"{quoted(entry)} needs a name and a level from 0 to {HIGHEST}, {_EXAMPLE}.")
        lessons[fold_name(found[1])] = Lesson(found[1], int(found[3]), gained="+" in found[2])
    if not 1 <= len(lessons) <= MOST:
        raise Refusal(f"Give 1 to {MOST} skills, {_EXAMPLE}.")
    return list(lessons.values())


def read_skills(typed: str) -> tuple[str, ...]:
    return tuple(f"{lesson.skill} {lesson.level}" for lesson in read_lessons(typed))


def level(skill: str) -> int:
    return int(skill[-1])


def meets(skills: Iterable[str], wanted: str) -> bool:
    """Whether one of the skills is the wanted one, at its level."""
    return any(_is(skill, wanted[:-2]) and level(skill) >= level(wanted) for skill in skills)


def taught(skills: Sequence[str], lesson: Lesson) -> tuple[str, ...]:
    """The skills after a lesson, which never lowers or removes one."""
    known = max((skill for skill in skills if _is(skill, lesson.skill)), key=level, default=None)
    reached = lesson.level + (level(known) if known and lesson.gained else 0)
    if known and reached <= level(known):
        return tuple(skills)
    if reached > HIGHEST:
        raise Refusal(f"No skill goes above level {HIGHEST}, and that would make {lesson.skill} {reached}.")
    # A new speciality stands beside the general skill.
    if known and (_speciality(known) or not _speciality(lesson.skill)):
        return tuple(f"{skill[:-1]}{reached}" if skill == known else skill for skill in skills)
    if len(skills) == MOST:
        raise Refusal(f"A recruit has at most {MOST} skills.")
    return (*skills, f"{lesson.skill} {reached}")


def _is(skill: str, name: str) -> bool:
    """A skill with no speciality matches any, and `Flyer or Grav` matches either."""
    own, wanted = _speciality(skill), _speciality(name)
    return bool(_names(skill[:-2]) & _names(name)) and (own == wanted or not (own and wanted))


@lru_cache(maxsize=1024)
def _names(skill: str) -> frozenset[str]:
    return frozenset(map(fold_name, skill.partition("(")[0].split(" or ")))


def _speciality(skill: str) -> str:
    return fold_name(skill.partition("(")[2].partition(")")[0])

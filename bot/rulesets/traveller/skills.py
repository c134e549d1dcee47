"""Skills as Traveller writes them: a name, perhaps a speciality, and a level, as in `Drive (tracked) 1`."""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field, StringConstraints

from bot.rules.names import as_name
from bot.rules.report import Refusal
from bot.rules.text import fold_name, quoted

HIGHEST = 9
MOST = 20

Skill = Annotated[str, StringConstraints(max_length=64, pattern=r"^[^\x00-\x1f,;]+ [0-9]$")]
Skills = Annotated[tuple[Skill, ...], Field(min_length=1, max_length=MOST)]

_TYPED = re.compile(r"(.*[^-–\s\d])[-–\s]*([0-9])")


def read_skills(typed: str) -> tuple[str, ...]:
    skills = {}
    for entry in filter(str.strip, re.split("[,;]", typed)):
        if not (found := _TYPED.fullmatch(as_name(entry))):
            raise Refusal(f"{quoted(entry)} needs a name and a level from 0 to {HIGHEST}, as in Gun Combat 1, Recon 0.")
        skills[fold_name(found[1])] = f"{found[1]} {found[2]}"
    if not 1 <= len(skills) <= MOST:
        raise Refusal(f"Give 1 to {MOST} skills, as in Gun Combat 1, Recon 0.")
    return tuple(skills.values())


def level(skill: str) -> int:
    return int(skill[-1])


def meets(skills: Iterable[str], wanted: str) -> bool:
    """Whether one of the skills is the wanted one, at its level. A skill with no speciality matches any."""
    name, speciality = _parts(wanted)
    for skill in skills:
        own_name, own_speciality = _parts(skill)
        fits = own_speciality == speciality or not (own_speciality and speciality)
        if own_name == name and fits and level(skill) >= level(wanted):
            return True
    return False


def _parts(skill: str) -> tuple[str, str]:
    name, _, speciality = fold_name(skill[:-1]).partition("(")
    return name, speciality

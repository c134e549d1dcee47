"""Character files of GCS, the GURPS Character Sheet. They are JSON, and hold the levels that GCS worked out."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from bot.rules import limits
from bot.rules.report import Refusal
from bot.rules.text import clean, clip, fold, quoted
from bot.rulesets.middenhjem.rolls import IQ
from bot.rulesets.middenhjem.roster.sheet_import import Character, Level

OLDEST, NEWEST = 2, 5
DEEPEST = 32  # containers of skills within containers
MOST_SKILLS = 10_000
# The JSON parser holds the interpreter, so its work is bounded first. A large sheet has under a tenth of each.
MOST_MARKS = {b"[": 40_000, b"{": 100_000, b",": 250_000}

_SAVE_AGAIN = "Open it in a current GCS and save it again."
_TOO_DEEP = "That file is nested too deeply to be a GCS character."
_BLANK = re.compile("@([^@]+)@")


def read(content: bytes) -> Character:
    sheet = _sheet(content)
    levels = [
        Level(IQ, _level(attribute, "value"))
        for attribute in _objects(sheet.get("attributes"))
        if fold(_text(attribute.get("attr_id"))) == fold(IQ)
    ][:1]
    for skill in _skills(sheet.get("skills")):
        if len(levels) > MOST_SKILLS:
            raise Refusal(f"That file has more than {MOST_SKILLS:,} skills.")
        levels.append(Level(_name(skill), _level(skill, "level")))
    if all(level is None for _, level in levels):
        raise Refusal(f"That GCS file holds no computed levels. {_SAVE_AGAIN}")
    return Character(name=_text(_object(sheet.get("profile")).get("name")), levels=tuple(levels))


def _sheet(content: bytes) -> dict[str, Any]:
    if any(content.count(mark) > most for mark, most in MOST_MARKS.items()):
        raise Refusal("That file holds far more than a GCS character does, or is nested too deeply to be one.")
    try:
        # Each call of a hook that is written in Python lets other threads have their turn.
        sheet = _object(json.loads(content, object_hook=_object, parse_int=_number, parse_float=_number))
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError as error:
        where = f" (line {error.lineno:,})" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(
            f"That is not a GCS character: it is cut short, or is not JSON in UTF-8{where}. "
            "Attach a .gcs file as a current GCS saves it, or a .gca5 file of GCA 5."
        ) from None
    # Version 5 no longer names its type.
    if sheet.get("type", "character") != "character" or not sheet.keys() & {"profile", "attributes"}:
        raise Refusal("That is not a GCS character. Attach a .gcs file, not a template or a library.")
    version = sheet.get("version")
    if version in range(OLDEST):
        raise Refusal(f"That file is from an old GCS, and holds no computed levels. {_SAVE_AGAIN}")
    if version not in range(OLDEST, NEWEST + 1):
        found = f"is version {quoted(version)}" if isinstance(version, int) else "has no version number"
        raise Refusal(f"I read GCS files of versions {OLDEST} to {NEWEST}, and this one {found}.")
    return sheet


def _number(digits: str) -> float:
    return int(digits) if len(digits) < 20 and digits.lstrip("-").isdigit() else float(digits)


def _skills(rows: object, depth: int = 0) -> Iterator[dict[str, Any]]:
    """List the skills in all containers, leaving out techniques."""
    if depth > DEEPEST:
        raise Refusal(_TOO_DEEP)
    for row in _objects(rows):
        if "children" in row:
            yield from _skills(row["children"], depth + 1)
        elif _is_skill(row):
            yield row


def _is_skill(row: dict[str, Any]) -> bool:
    if "type" in row:
        return bool(row["type"] == "skill")
    # From version 5 the id's first letter gives the type: S is a container, and q a technique.
    return not _text(row.get("id")).startswith(("S", "q"))


def _name(skill: dict[str, Any]) -> str:
    """A skill's name, with a template's @blanks@ filled in from the player's answers."""
    answers = _object(skill.get("replacements"))
    return _BLANK.sub(lambda blank: _text(answers.get(blank[1], blank[0])), _text(skill.get("name")))


def _level(row: dict[str, Any], key: str) -> int | None:
    level: Any = _object(row.get("calc")).get(key)
    # The bound keeps out NaN and infinity too.
    return math.floor(level) if type(level) in (int, float) and abs(level) < 10**6 else None


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _objects(value: object) -> Iterator[dict[str, Any]]:
    return (item for item in value if isinstance(item, dict)) if isinstance(value, list) else iter(())


def _text(value: object) -> str:
    return clip(clean(value[: limits.NOTE]), limits.NAME) if isinstance(value, str) else ""

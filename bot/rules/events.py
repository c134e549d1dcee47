"""What happened, as data. Events are stored with their entry, and go with its undo."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from bot.rules.frozen import Frozen

EVERYONE = "everyone"
GMS = "gms"

Whole = Annotated[int, Field(ge=0, le=10**15)]  # a restored event must fit in its table

# Kinds that shared code looks for. A ruleset may use any others.
PAYDAY = "payday"
EARNED = "earned"
DIED = "died"
FLEETING = "fleeting"  # it is stale within the minute, so a briefing leaves it out
PROCLAIMED = "proclaimed"  # a card of its own tells of it, so a digest leaves it out


class Weight(StrEnum):
    GRAVE = "grave"  # a death, a desertion or a defeat
    MILESTONE = "milestone"  # a turn of the calendar
    DEED = "deed"  # what the chronicle tells, besides the grave
    NEWS = "news"
    ROUTINE = "routine"  # left out of a digest


class Event(Frozen):
    kind: str
    weight: Weight
    minute: Whole
    text: str  # one line, which reads after the company's name
    company: Whole | None = None
    mercs: tuple[Whole, ...] = ()  # whom it concerns
    audience: str = EVERYONE


class Recall(Frozen):
    """Asks that a view end with a merc's latest events. The runner reads them, so the view stays pure."""

    heading: str
    most: int
    merc: int
    skip: int = 0  # of the latest

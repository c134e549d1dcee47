"""What waits on someone now. Matters are worked out from the state, so none can be stale."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from bot.rules.report import EVERYONE, Choice


class Urgency(IntEnum):
    """Worst first."""

    DEADLY = 0  # someone could die
    PRESSING = 1  # harm is coming, or play is held up: every digest tells of it
    DUE = 2  # a choice that a digest tells of as it arises, and before it lapses
    OPEN = 3  # something that could be done: only the inbox and the company's card have it


class Default(NamedTuple):
    """What the setting `patience` does about a matter. It is carried out by the world, and tells by events."""

    outcome: str  # a clause: "it is resolved as done"
    carry_out: Callable[[], object]


@dataclass(frozen=True)
class Matter:
    key: str  # tells it from the company's other matters, and from an earlier one of its kind
    company: int | None
    urgency: Urgency
    text: str  # one line, which reads after the company's name
    choices: Sequence[Choice] = ()  # only those that would work, and the sensible one first
    for_gms: bool = False  # it waits on the GMs, and not on the company
    deciders: Sequence[int] = ()  # the only players who can answer it, if not all of the company's
    also_pings: Sequence[int] = ()
    quiet: bool = False  # it pings nobody
    audience: str = EVERYONE
    lapse: str = ""  # a sentence on what time does if nobody answers
    due: int | None = None  # the minute of that
    default: Default | None = None
    holds_tick: bool = False  # a player's own character could die

"""What waits on someone now. Matters are worked out from the state, so none can be stale."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from bot.rules.report import EVERYONE, Choice, distinct

T = TypeVar("T")


class Urgency(IntEnum):
    """How urgent a matter is, with the most urgent first."""

    DEADLY = 0  # someone could die
    PRESSING = 1  # harm is coming, or play is held up: every digest tells of it, or names its company
    DUE = 2  # a choice that a digest tells of as it arises, and before it lapses
    OPEN = 3  # something that could be done: only the inbox and the company's card have it


class Default(NamedTuple):
    """What the setting `patience` does about a matter. It is carried out by the world, and tells by events."""

    outcome: str  # a clause: "it is resolved as done"
    carry_out: Callable[[], object]


class Later(Sequence[T]):
    """A part of a matter that is slow to work out, and so is worked out only when a card shows it."""

    def __init__(self, work_out: Callable[[], Iterable[T]]) -> None:
        self._work_out = work_out

    @cached_property
    def _items(self) -> list[T]:
        return list(self._work_out())

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]


@dataclass(frozen=True)
class Matter:
    key: str  # tells it from the company's other matters, and from an earlier one of its kind
    company: int | None
    urgency: Urgency
    text: str  # one line, which reads after the company's name
    choices: Sequence[Choice] = ()  # only those that would work
    # The sensible choice, or None where it is best to wait. Give a function where it is dear to work out.
    advice: Choice | Callable[[], Choice | None] | None = None
    mercs: Sequence[int] = ()  # whom it is about; with one more among them, it is told again
    shortcut: Choice | None = None  # a button for the inbox's first page, if the matter is on a later one
    for_gms: bool = False  # it waits on the GMs, and not on the company
    deciders: Sequence[int] = ()  # the only players who can answer it, if not all of the company's
    also_pings: Sequence[int] = ()
    quiet: bool = False  # it pings nobody
    has_own_cards: bool = False  # the cards that give rise to it tell of it, so they need no alert
    in_standing: bool = False  # the ruleset's part of the company card tells of it, so that card takes only its buttons
    audience: str = EVERYONE
    detail: Sequence[str] = ()  # more lines, for where there is room
    teaser: str = ""  # what a digest of many companies says instead of the text and the lapse
    lapse: str = ""  # a sentence on what time does if nobody answers
    due: int | None = None  # the minute of that
    default: Default | None = None
    holds_tick: bool = False  # a player's own character could die

    @cached_property
    def advised(self) -> Choice | None:
        """The choice that a card highlights, and that a lieutenant takes."""
        return self.advice() if callable(self.advice) else self.advice

    @cached_property
    def buttons(self) -> list[Choice]:
        """The choices as a card shows them. The advised one comes first, and no other is highlighted."""
        others = (choice.advised(False) if choice.style == "primary" else choice for choice in self.choices)
        return distinct([self.advised and self.advised.primary(), *others])

    @property
    def seen_to(self) -> bool:
        """Whether the players can ignore this matter, as they can a choice that a lieutenant will make."""
        return self.quiet and self.urgency >= Urgency.DUE and not self.for_gms

"""A campaign's books as they leave one guild's file and enter another."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.events import Event
from bot.rules.journal import Passage


class LedgerRow(NamedTuple):
    company: int
    entry: int
    line: int  # within the entry
    amount: int
    balance: int
    note: str
    minute: int
    kind: str


class JournalRow(NamedTuple):
    id: int
    action: str
    actor: int
    at: str
    button: str | None
    undone_by: int | None
    report: str  # as JSON


class Filed(NamedTuple):
    """A journal row with all that the log needs, which an export leaves out since the report tells it."""

    row: JournalRow
    audience: str
    title: str
    passages: Sequence[Passage]
    events: Sequence[Event] = ()

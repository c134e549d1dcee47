"""The rows of a campaign's ledger and journal, as an export writes and reads them."""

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
    """A journal row with what the log searches. An export leaves that out, since the report holds it."""

    row: JournalRow
    audience: str
    title: str
    passages: Sequence[Passage]
    events: Sequence[Event] = ()

"""A stored campaign as a step sees it, and the form of one change to it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

Json = dict[str, Any]
Previous = dict[tuple[str, int], Json | None]
"""The records that an entry changed, by kind and id, as they were before it. None for one that it made."""

PAST = "past:"


class Heading(NamedTuple):
    """What a step may know of any entry without reading its report."""

    action: str
    has_events: bool


@dataclass
class Saved:
    """One campaign's records, what undo holds of them, and the headings of its journal.

    A record that was written by an earlier release lacks the fields that came later, so read those with `get`.
    """

    ruleset: str
    records: dict[str, dict[int, Json]] = field(default_factory=dict)  # by kind and id
    undo: dict[int, Previous] = field(default_factory=dict)  # by entry; an export has none
    journal: dict[int, Heading] = field(default_factory=dict)  # an export may lack the oldest entries
    ledger: Callable[[], Iterable[Json]] = tuple  # reads the lines as they were stored, by company and oldest first
    entries_with: Callable[[str], Iterable[Json]] = lambda _: ()  # reads the stored entries whose text has a word

    @cached_property
    def first_with_events(self) -> int | None:
        return min((entry for entry, heading in self.journal.items() if heading.has_events), default=None)

    def all(self, kind: str) -> dict[int, Json]:
        """The records of a kind, by id. Those that are over are of the kind `past:<kind>`."""
        return self.records.get(kind, {})

    def one(self, kind: str) -> Json:
        """The campaign's only record of a kind, or an empty one."""
        return self.all(kind).get(0, {})

    def versions(self, kind: str) -> Iterator[Json]:
        """Every stored version of every record of a kind: current, past, and those that undo would bring back."""
        kinds = kind, PAST + kind
        for stored in kinds:
            yield from self.all(stored).values()
        for previous in self.undo.values():
            yield from (body for (stored, _), body in previous.items() if body and stored in kinds)

    def change(self, kind: str, edit: Callable[[Json], object]) -> None:
        """Edit every version of every record of a kind in place, so that undo stays right."""
        for body in self.versions(kind):
            edit(body)

    def split(self, kind: str, new_kind: str, take: Callable[[Json], Json | None]) -> None:
        """Move part of each record into a record of another kind with the same id, in every version.

        `take` edits the old record in place, and returns the new one, or None if this record needs none.
        """
        for old, new in ((kind, new_kind), (PAST + kind, PAST + new_kind)):
            for record_id, body in self.all(old).items():
                if (taken := take(body)) is not None:
                    self.put(new, {"id": record_id, **taken})
            for previous in self.undo.values():
                for (stored, record_id), before in list(previous.items()):
                    if stored == old:
                        taken = take(before) if before else None
                        previous[new, record_id] = None if taken is None else {"id": record_id, **taken}

    def put(self, kind: str, body: Json) -> None:
        """Add a record under the id that it holds. Undo leaves it as it is."""
        self.records.setdefault(kind, {})[body.setdefault("id", 0)] = body

    def add(self, kind: str, body: Json) -> int:
        """Add a record under the next id of its kind, and return that id. Undo leaves it as it is."""
        last = self.one("counters")["last"]
        record_id: int = last.get(kind, 0) + 1
        last[kind] = record_id
        self.put(kind, {"id": record_id, **body})
        return record_id

    def remove(self, kind: str) -> None:
        """Delete every version of every record of a kind, once what they held has been moved elsewhere."""
        kinds = kind, PAST + kind
        for stored in kinds:
            self.records.pop(stored, None)
        for entry, previous in self.undo.items():
            self.undo[entry] = {key: body for key, body in previous.items() if key[0] not in kinds}


@dataclass(frozen=True)
class Change:
    """One topic of a step. Each function edits its first argument in place, and any may be left out.

    Attributes:
        ruleset: The only ruleset that it concerns, if there is one.
        records: Gets the whole campaign.
        entry: Gets each entry of the journal, with the fields of an export's line. Its `report` leaves out fields
            that have their default. The report's events may change; its text is history, and stays.
        ledger_line: Gets each line of the ledger, with the fields of an export's line.
        house_rules: Gets the tables by chapter, both of a stored patch and of an uploaded file. Any key may be absent,
            and any value may be None or a word such as "remove".
    """

    ruleset: str | None = None
    records: Callable[[Saved], None] | None = None
    entry: Callable[[Json, Saved], None] | None = None
    ledger_line: Callable[[Json, Saved], None] | None = None
    house_rules: Callable[[Json], None] | None = None

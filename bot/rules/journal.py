"""A finished action as the store keeps it, and the rule for taking one back."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.rules import limits
from bot.rules.game import Campaign, Game
from bot.rules.records import WHOLE_CAMPAIGN, Company, LedgerLine, Record
from bot.rules.report import EVERYONE, Refusal, Report, Tone, report
from bot.rules.text import bold, clip, command, fold, plain, user

ENTRY = "entry"
"""The counter that numbers the journal."""

_GIST_LINES = 2
_NAMED = 12  # of the entries in an undo's way


class Row(NamedTuple):
    """A record as JSON, or None where there is none."""

    kind: str
    id: int
    body: str | None


class Passage(NamedTuple):
    """What one audience may read of an entry: its first lines for the log, and all of it for a search."""

    audience: str
    gist: str
    words: str


@dataclass(frozen=True)
class Entry:
    campaign: Campaign  # as it is afterwards
    id: int
    action: str
    actor: int
    at: datetime
    report: Report
    report_json: str
    passages: Sequence[Passage]
    rows: Sequence[Row]
    ledger: Sequence[LedgerLine]
    scope: Sequence[str]  # empty if there is nothing to undo
    previous: str
    button: str | None  # the once-only button that caused it


def _row(kind: str, record_id: int, record: Record | None) -> Row:
    return Row(kind, record_id, record.model_dump_json() if record else None)


def passages(told: Report) -> list[Passage]:
    lines: defaultdict[str, list[str]] = defaultdict(list, {told.audience: []})
    for section in sorted(told.parts, key=lambda section: section.folded):
        lines[told.audience if section.audience == EVERYONE else section.audience] += map(str, section.lines)
    return [
        Passage(
            audience,
            "\n".join(line if len(line) <= 300 else clip(plain(line), 300) for line in text[:_GIST_LINES]),
            "\n".join(fold(plain(line)) for line in (told.title, *text)),
        )
        for audience, text in lines.items()
    ]


def entry_of(game: Game, told: Report, action: str, *, button: str | None, undoable: bool) -> Entry:
    assert told.entry is not None
    changes = list(game.changes())
    rows = [_row(*key, after) for key, _, after in changes]
    for kind, _, body in rows:
        if body:  # never store what could not be loaded again
            game.ruleset.record_class(kind).model_validate_json(body)
    tracked = [change for change in changes if undoable and game.ruleset.record_class(change[0][0]).undoable]
    scope = {s for _, *versions in tracked for record in versions if record for s in record.scope}
    return Entry(
        campaign=game.finish(),
        id=told.entry,
        action=action,
        actor=game.caller.id,
        at=game.now,
        report=told,
        report_json=told.model_dump_json(exclude_defaults=True),
        passages=passages(told) if told.logged else (),
        rows=rows,
        ledger=game.ledger,
        scope=sorted(scope),
        previous=json.dumps([_row(*key, before) for key, before, _ in tracked]),
        button=button,
    )


class Undoable(NamedTuple):
    id: int
    title: str
    audience: str
    scope: frozenset[str]

    def overlaps(self, other: "Undoable") -> bool:
        return WHOLE_CAMPAIGN in self.scope | other.scope or bool(self.scope & other.scope)


def choose_undo(live: Sequence[Undoable], wanted: int | None) -> Undoable:
    """The entry to take back, out of those that changed something and still stand, oldest first."""
    if wanted is None and not live:
        raise Refusal(f"There is nothing to undo among the last {limits.UNDO_DEPTH} entries.")
    target = live[-1] if wanted is None else next((entry for entry in live if entry.id == wanted), None)
    if target is None:
        raise Refusal(
            f"Entry #{wanted} cannot be undone: it changed nothing that undo covers, is undone already, "
            f"or is not among the last {limits.UNDO_DEPTH}. {command('log')} shows the numbers."
        )
    if in_the_way := [entry for entry in reversed(live) if entry.id > target.id and entry.overlaps(target)]:
        names = "\n".join(f"{bold(f'#{entry.id}')} {entry.title}" for entry in in_the_way[:_NAMED])
        names += f"\n…and {len(in_the_way) - _NAMED} more" if len(in_the_way) > _NAMED else ""
        raise Refusal(f"Later entries build on #{target.id}. Undo these first, from the top:\n{names}")
    return target


def undo(game: Game, target: Undoable, previous: Sequence[Row], ledger: Sequence[LedgerLine]) -> Report:
    balances = {line.company: game.get(Company, line.company).treasury for line in ledger}
    for kind, record_id, body in previous:
        record = game.ruleset.record_class(kind).model_validate_json(body) if body else None
        game.restore(kind, record_id, record)
    for line in reversed(ledger):
        balances[line.company] -= line.amount
        game.ledger.append(
            line.but(
                amount=-line.amount,
                balance=balances[line.company],
                note=f"Undo of #{target.id}: {line.note}",
                minute=game.minute,
            )
        )
    companies = [company for company in game.companies() if company.id in balances]
    treasuries = [f"{bold(company.name)}: {game.money(company.treasury)} again" for company in companies]
    return report(
        f"Entry #{target.id} is undone",
        f"{user(game.caller.id)} takes back "
        + (f"“{target.title}”" if target.audience == EVERYONE else "an entry that was not public")
        + ".",
        *treasuries,
        tone=Tone.WARNING,
    )

"""A finished action as the store keeps it, and the rule for taking one back."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from bot.rules import limits
from bot.rules.events import Event, Weight
from bot.rules.game import Campaign, Game
from bot.rules.records import WHOLE_CAMPAIGN, Clock, Company, LedgerLine, Merc, Record
from bot.rules.report import EVERYONE, GMS, Choice, Refusal, Report, Tone, company_only, each_in, part, report
from bot.rules.text import bold, clip, command, counted, fold, plain, user

ENTRY = "entry"
"""The counter that numbers the journal."""

SEQUEL = "sequel"
"""The action of an entry that is only a card, and follows the card of another."""

_GIST_LINES = 2
_GIST_WIDTH = 300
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
    sequels: Sequence["Entry"] = ()  # cards that are posted after its own, and undone with it


def sequel_mark(entry: int) -> str:
    """What a sequel has in place of a button, to say which entry caused it."""
    return f"after:{entry}"


def with_sequels(entry: Entry, cards: Iterable[Report]) -> Entry:
    """Add numbered cards to an entry. Each is an entry of its own, which changes nothing."""
    blank = replace(entry, action=SEQUEL, rows=(), ledger=(), scope=(), previous="[]", button=sequel_mark(entry.id))
    sequels = [
        replace(blank, id=card.entry or 0, report=card, report_json=report_json(card), passages=passages(card))
        for card in cards
    ]
    return replace(entry, sequels=sequels)


def _row(kind: str, record_id: int, record: Record | None) -> Row:
    return Row(kind, record_id, record.model_dump_json() if record else None)


def report_json(told: Report) -> str:
    return told.model_dump_json(exclude_defaults=True)


def gist(line: str) -> str:
    return line if len(line) <= _GIST_WIDTH else clip(plain(line), _GIST_WIDTH)


def passages(told: Report) -> list[Passage]:
    lines: defaultdict[str, list[str]] = defaultdict(list, {told.audience: []})
    for section in sorted(told.parts, key=lambda section: section.folded):
        for audience in each_in(told.audience if section.audience == EVERYONE else section.audience):
            lines[audience] += map(str, section.lines)
    return [
        Passage(
            audience,
            "\n".join(map(gist, text[:_GIST_LINES])),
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
    played = [change for change in changes if game.ruleset.record_class(change[0][0]).undoable]
    scope = {s for _, *versions in played for record in versions if record for s in record.scope}
    if not scope and any(event.weight is Weight.DEED for event in game.events):
        scope = {f"entry:{told.entry}"}  # it only adds to the chronicle, which undo must reach too
    told = told.but(events=_events(game, told, scope, [after for *_, after in played]))
    return Entry(
        campaign=game.finish(),
        id=told.entry or 0,
        action=action,
        actor=game.caller.id,
        at=game.now,
        report=told,
        report_json=report_json(told),
        passages=passages(told) if told.logged else (),
        rows=rows,
        ledger=game.ledger,
        scope=sorted(scope) if undoable else (),
        previous=json.dumps([_row(*key, before) for key, before, _ in played if undoable]),
        button=button,
    )


def _events(game: Game, told: Report, scope: Collection[str], changed: Sequence[Record | None]) -> tuple[Event, ...]:
    """List an entry's events. A company that it changed without an event gets one made of its title."""
    if not any(isinstance(record, Clock) for record in changed):  # time changes everyone a little
        silent = game.all(Company).keys() - {event.company for event in game.events}
        for company in sorted(company for company in silent if company_only(company) in scope):
            named = (r.id for r in changed if isinstance(r, Merc) and r.company == company and r.name in told.title)
            text = told.title.removeprefix(f"{game.get(Company, company).name}: ")  # an event reads after the name
            game.tell("entry", company, text, Weight.ROUTINE, mercs=named)
    return tuple(e.but(audience=told.audience) if e.audience == EVERYONE != told.audience else e for e in game.events)


class Undoable(NamedTuple):
    id: int
    title: str
    audience: str
    scope: frozenset[str]

    def overlaps(self, other: "Undoable") -> bool:
        return WHOLE_CAMPAIGN in self.scope | other.scope or bool(self.scope & other.scope)


def undo_target(live: Sequence[Undoable], wanted: int | None) -> Undoable:
    """Find the entry to undo, among those that changed something and still stand, oldest first."""
    if wanted is None and not live:
        raise Refusal("There is nothing to undo.")
    target = live[-1] if wanted is None else next((entry for entry in live if entry.id == wanted), None)
    if target is None:
        raise Refusal(
            f"Entry #{wanted} cannot be undone: it changed nothing that undo covers, is undone already, or is more "
            f"than {limits.UNDO_DAYS} days old and not among the last {limits.UNDO_DEPTH} that changed something. "
            f"{command('log')} shows the numbers."
        )
    return target


def built_on(live: Sequence[Undoable], target: Undoable) -> list[Undoable]:
    """The later entries that must go before this one can, newest first."""
    chain: list[Undoable] = []
    touched = target
    for entry in live:
        if entry.id > target.id and entry.overlaps(touched):
            chain.append(entry)
            touched = touched._replace(scope=touched.scope | entry.scope)
    return chain[::-1]


def _named(entries: Sequence[Undoable]) -> list[str]:
    more = [f"…and {len(entries) - _NAMED} more"] if len(entries) > _NAMED else []
    return [*(f"{bold(f'#{entry.id}')} {entry.title}" for entry in entries[:_NAMED]), *more]


def in_the_way(target: Undoable, later: Sequence[Undoable], *choices: Choice) -> Refusal:
    heading = f"Later entries build on #{target.id}. Undo these first, from the top:"
    return Refusal("\n".join([heading, *_named(later)]), *choices)


def take_back(game: Game, target: Undoable, previous: Sequence[Row], ledger: Sequence[LedgerLine]) -> None:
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


def _require_room(game: Game) -> None:
    """Refuse an undo that would bring back more companies or mercs than there is now room for."""
    words = game.ruleset.words
    revived = [after for _, before, after in game.changes() if _takes_room(after) and not _takes_room(before)]
    for kind, most, called in ((Company, limits.COMPANIES, words.companies), (Merc, limits.MERCS, words.mercs)):
        if any(isinstance(one, kind) for one in revived) and sum(map(_takes_room, game.all(kind).values())) > most:
            raise Refusal(f"That would bring the campaign past its {most:,} {called}. Make room first.")


def _takes_room(record: Record | None) -> bool:
    return (isinstance(record, Merc) and record.serving) or (isinstance(record, Company) and not record.disbanded)


def undo(
    game: Game, target: Undoable, previous: Sequence[Row], ledger: Sequence[LedgerLine], later: Sequence[Undoable] = ()
) -> Report:
    """Take an entry back, and report it. Only the GMs are told of the `later` entries that went with it."""
    minute = game.minute
    take_back(game, target, previous, ledger)
    _require_room(game)
    booked = {line.company for line in game.ledger}
    treasuries = [f"{bold(c.name)}: {game.money(c.treasury)} again" for c in game.companies() if c.id in booked]
    what = f"“{target.title}”" if target.audience == EVERYONE else "an entry that was not public"
    along = f", and {counted(len(later), 'later entry', 'later entries')}" if later else ""
    return report(
        f"Entry #{target.id} is undone",
        f"{user(game.caller.id)} takes back {what}{along}.",
        f"It is {bold(game.date)} again." if game.minute != minute else None,
        *treasuries,
        part(*_named(later), heading="Undone with it", audience=GMS),
        tone=Tone.WARNING,
    )

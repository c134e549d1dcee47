"""A campaign's state, and the draft of it that an action works on."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from random import Random
from typing import TYPE_CHECKING, Any, cast

from typing_extensions import TypeVar

from bot.rules import limits, load_rulesets
from bot.rules.calendar import Calendar
from bot.rules.dice import Dice
from bot.rules.events import EVERYONE, Event, Weight
from bot.rules.records import (
    PAST,
    Charter,
    Clock,
    Company,
    Counters,
    HouseRules,
    LedgerKind,
    LedgerLine,
    Merc,
    Owned,
    Record,
    Seat,
    Settlement,
)
from bot.rules.report import Reader, Refusal
from bot.rules.tables import CHAPTERS, Chapter, chapter
from bot.rules.text import bold

if TYPE_CHECKING:
    from bot.rules.ruleset import Ruleset

R = TypeVar("R", bound=Record)
O = TypeVar("O", bound=Owned)  # noqa: E741
C = TypeVar("C", bound=Chapter)
# A ruleset's own class for a shared kind. It is given only so that the type checker knows it.
CompanyT = TypeVar("CompanyT", bound=Company, default=Company)
MercT = TypeVar("MercT", bound=Merc, default=Merc)
SettlementT = TypeVar("SettlementT", bound=Settlement, default=Settlement)
Key = tuple[str, int]
ByCompany = defaultdict[int, dict[int, Owned]]


@dataclass(frozen=True)
class Campaign:
    """A campaign's records by kind and id. It never changes, so it can be read without a lock."""

    id: int
    records: Mapping[str, Mapping[int, Record]]
    by_company: dict[str, ByCompany] = field(default_factory=dict, compare=False, repr=False)  # filled as it is read

    @classmethod
    def blank(cls, campaign_id: int, charter: Charter) -> "Campaign":
        return cls(campaign_id, {Charter.kind: {0: charter}})

    @property
    def charter(self) -> Charter:
        return cast(Charter, self.records[Charter.kind][0])


@dataclass(frozen=True)
class Actor:
    """Who takes an action: a user, a company by itself, or the world."""

    id: int = 0  # the user's; a company acts as its captain, and the world is 0
    roles: Collection[int] = field(default_factory=frozenset)
    company: int | None = None
    approved: bool = False  # a petition of theirs is being granted

    @classmethod
    def of(cls, company: Company) -> "Actor":
        """Make a company's lieutenant. It has the captain's rights and knowledge, but never a GM's."""
        return cls(company.captain, company=company.id)

    def is_gm(self, charter: Charter) -> bool:
        if not self.id or self.company:
            return False
        return self.id in charter.gms or any(role in self.roles for role in charter.gm_roles)


WORLD = Actor()
"""Moves whom it must as time passes, and has none of a GM's powers or secrets."""


@dataclass
class Attempt:
    refusal: Refusal | None = None


@dataclass(frozen=True)
class PastQuery:
    """Which of the records that are put away an action wants. See `Game.past`."""

    kind: str
    record_id: int | None
    company: int | None
    before: int | None


class NeedsPast(Refusal):
    """An action needs retired records. The runner loads them, and takes the action again."""

    def __init__(self, query: PastQuery) -> None:
        super().__init__("That is over, and put away.")
        self.query = query


@cache
def _defaults(kind: type[Record]) -> Record:
    return kind()


class Game:
    """A draft of a campaign. Nothing done to it lasts until the runner commits it."""

    def __init__(self, campaign: Campaign, caller: Actor, dice: Dice, now: datetime) -> None:
        self.id = campaign.id
        self.caller = caller
        self.dice = dice
        self.now = now
        self.ruleset: Ruleset = load_rulesets()[campaign.charter.ruleset]
        self.gm = caller.is_gm(campaign.charter)
        self.ledger: list[LedgerLine] = []
        self.events: list[Event] = []
        self.step_ends: int | None = None  # the minute, while the end of a step is played out
        self.recalled: dict[PastQuery, Mapping[int, Record]] = {}  # what `past` has asked the runner for
        self.worked_out: dict[object, Any] = {}  # since the last change to a record; see `caching.until_changed`
        self._campaign = campaign
        self._records = dict(campaign.records)
        self._copies: dict[str, dict[int, Record]] = {}
        self._previous: dict[Key, Record | None] = {}
        self._by_company: dict[str, ByCompany] = {}
        self._chapters: dict[type[Chapter], Chapter] = {}
        self._in_service: dict[int, list[Merc]] = {}  # by company
        self._serving: int | None = None  # counted only near the limit
        self._attempts: list[dict[Key, Record | None]] = []  # what each would put back

    # Records

    def all(self, kind: type[R]) -> Mapping[int, R]:
        """The records of a kind by id, oldest first."""
        return self._records.get(kind.kind, {})  # type: ignore[return-value]  # a cast is a call, and this is the hottest line

    def get(self, kind: type[R], record_id: int) -> R:
        return self.all(kind)[record_id]

    def one(self, kind: type[R]) -> R:
        """The campaign's only record of a kind, or its defaults."""
        return self.all(kind).get(0) or cast(R, _defaults(kind))

    def of(self, kind: type[O], company_id: int) -> list[O]:
        """A company's records of a kind, oldest first."""
        # Until this draft writes to a kind, it shares the campaign's index of it.
        indexes = self._by_company if kind.kind in self._copies else self._campaign.by_company
        if kind.kind not in indexes:
            index: ByCompany = defaultdict(dict)
            for record in self.all(kind).values():
                index[record.company][record.id] = record
            indexes[kind.kind] = index
        return cast("list[O]", list(indexes[kind.kind].get(company_id, {}).values()))

    def new(self, kind: type[R], **values: Any) -> R:
        """Add a record with the next id, as this ruleset's class for the kind."""
        if issubclass(kind, Merc):
            self.require_room(1)
        record = self.ruleset.record_class(kind.kind)(id=self.next_id(kind.kind), **values)
        return self.put(cast(R, record))

    def require_room(self, count: int) -> None:
        """Refuse if the campaign has no room for so many more mercs. The dead and departed take none."""
        everyone, word = self.all(Merc), self.ruleset.words.mercs
        if len(everyone) + count <= limits.MERCS:
            return
        if self._serving is None:
            self._serving = sum(merc.serving for merc in everyone.values())
        if self._serving + count > limits.MERCS:
            raise Refusal(f"A campaign holds at most {limits.MERCS:,} {word} in service.")
        if len(everyone) + count > limits.EVER_SERVED:
            raise Refusal(
                f"A campaign remembers at most {limits.EVER_SERVED:,} {word}, the dead and departed included."
            )

    def next_id(self, kind: str) -> int:
        last = self.one(Counters).last
        return self.put(Counters(last={**last, kind: last.get(kind, 0) + 1})).last[kind]

    def put(self, record: R) -> R:
        self.restore(record.kind, record.id, record)
        return record

    def drop(self, record: Record) -> None:
        self.restore(record.kind, record.id, None)

    def retire(self, record: Record) -> None:
        """Put away what is over. It stays in the file and in exports, and `past` reaches it."""
        self.drop(record)
        self.restore(PAST + record.kind, record.id, record)

    def past(
        self, kind: type[R], record_id: int | None = None, *, company: int | None = None, before: int | None = None
    ) -> Mapping[int, R]:
        """The latest records of a kind that are put away, oldest first; and that of this id, if there is one.

        Args:
            company: Only the latest that have this company in their scope.
            before: Only the latest whose own id is lower than this.
        """
        query = PastQuery(kind.kind, record_id, company, before)
        if query not in self.recalled:
            raise NeedsPast(query)
        return cast("Mapping[int, R]", self.recalled[query])

    def restore(self, kind: str, record_id: int, record: Record | None) -> None:
        self.worked_out = {}
        if kind not in self._copies:
            self._records[kind] = self._copies[kind] = dict(self._records.get(kind, {}))
        records = self._copies[kind]
        before = records.get(record_id)
        self._previous.setdefault((kind, record_id), before)
        for attempt in self._attempts:
            attempt.setdefault((kind, record_id), before)
        if kind == Merc.kind:
            if self._serving is not None:
                self._serving += getattr(record, "serving", False) - getattr(before, "serving", False)
            for merc in filter(None, (before, record)):
                self._in_service.pop(cast(Merc, merc).company, None)
        if kind == HouseRules.kind:
            self._chapters.clear()
        if record is None:
            records.pop(record_id, None)
        else:
            records[record_id] = record
        if (index := self._by_company.get(kind)) is not None:
            if isinstance(before, Owned) and getattr(record, "company", None) != before.company:
                del index[before.company][record_id]
            if isinstance(record, Owned):
                index[record.company][record_id] = record

    def changes(self) -> Iterator[tuple[Key, Record | None, Record | None]]:
        """Each record that differs from the campaign's: its key, what it was and what it is."""
        for (kind, record_id), before in self._previous.items():
            # What is put away is not loaded, so to take it out again looks like no change.
            if (after := self._records[kind].get(record_id)) != before or kind.startswith(PAST):
                yield (kind, record_id), before, after

    def finish(self) -> Campaign:
        """The campaign as this draft leaves it, in the order that it would be loaded in."""
        ordered = {kind: dict(sorted(records.items())) for kind, records in self._copies.items()}
        current = {kind: records for kind, records in (self._records | ordered).items() if not kind.startswith(PAST)}
        return Campaign(self.id, current)

    def as_it_began(self) -> "Game":
        """Make a draft of the campaign as it was before this one changed it, to read from."""
        return Game(self._campaign, self.caller, self.dice, self.now)

    # Acting

    @contextmanager
    def acting_as(self, actor: Actor) -> Iterator[None]:
        before = self.caller, self.gm
        self.caller, self.gm, self.worked_out = actor, actor.is_gm(self.charter), {}
        try:
            yield
        finally:
            (self.caller, self.gm), self.worked_out = before, {}

    @contextmanager
    def seeded(self, seed: int) -> Iterator[None]:
        """Use dice that always fall alike within this block. The campaign's own are not thrown."""
        dice, self.dice = self.dice, Dice(Random(seed))
        try:
            yield
        finally:
            self.dice = dice

    @contextmanager
    def attempt(self, *, keep: bool = True) -> Iterator[Attempt]:
        """Try a block. A refusal ends it, and leaves records, ledger, counters and events as they were."""
        tried, lines, events, touched = Attempt(), len(self.ledger), len(self.events), len(self._previous)
        self._attempts.append({})
        try:
            yield tried
        except Refusal as refusal:
            tried.refusal = refusal
        finally:
            previous = self._attempts.pop()
        if tried.refusal or not keep:
            self._put_back(previous)
            del self.ledger[lines:], self.events[events:]
            while len(self._previous) > touched:
                self._previous.popitem()

    def _put_back(self, previous: Mapping[Key, Record | None]) -> None:
        revived = {
            kind for (kind, record_id), record in previous.items() if record and record_id not in self._copies[kind]
        }
        for key, record in previous.items():
            self.restore(*key, record)
        for kind in revived:  # oldest first again
            self._records[kind] = self._copies[kind] = dict(sorted(self._copies[kind].items()))
            self._by_company.pop(kind, None)
            self._in_service.clear()

    def objection(self, operation: Callable[[], object]) -> Refusal | None:
        """Say why a change would be refused, if it would. It is tried with dice that do not count, and taken back."""
        with self.seeded(0), self.attempt(keep=False) as tried:
            operation()
        return tried.refusal

    def tell(
        self,
        kind: str,
        company: int | None,
        text: str,
        weight: Weight = Weight.NEWS,
        *,
        mercs: Iterable[int] = (),
        audience: str = EVERYONE,
    ) -> None:
        """Record an event. Its text reads after the company's name and a colon."""
        self.events.append(
            Event(
                kind=kind,
                weight=weight,
                minute=self.moment,
                text=text,
                company=company,
                mercs=tuple(mercs),
                audience=audience,
            )
        )

    # Rules and time

    def rules(self, kind: type[C]) -> C:
        """A chapter's tables, with this campaign's house rules."""
        if kind not in self._chapters:
            self._chapters[kind] = chapter(self.ruleset.key, kind.file, self.one(HouseRules).changes)
        return self._chapters[kind]  # type: ignore[return-value]  # as in `all`

    def chapters(self) -> list[Chapter]:
        return [self.rules(kind) for _, kind in sorted(CHAPTERS[self.ruleset.key].items())]

    @property
    def charter(self) -> Charter:
        return self.get(Charter, 0)

    @property
    def minute(self) -> int:
        return self.one(Clock).minute

    @property
    def moment(self) -> int:
        """The minute that a happening is dated by. What happens as a step ends belongs to that step."""
        return self.minute - (self.minute == self.step_ends)

    @property
    def calendar(self) -> Calendar:
        return self.ruleset.calendar(self)

    @property
    def date(self) -> str:
        return self.calendar.date(self.minute)

    # Who and where

    def companies(self, kind: type[CompanyT] | None = None) -> list[CompanyT]:
        return cast("list[CompanyT]", [company for company in self.all(Company).values() if not company.disbanded])

    def settlements(self, kind: type[SettlementT] | None = None) -> list[SettlementT]:
        return cast("list[SettlementT]", [place for place in self.all(Settlement).values() if not place.removed])

    def serving(self, company_id: int, kind: type[MercT] | None = None) -> list[MercT]:
        """List a company's serving mercs, oldest first. This is cached, as most of an old company are dead or gone."""
        if company_id not in self._in_service:
            self._in_service[company_id] = [merc for merc in self.of(Merc, company_id) if merc.serving]
        return cast("list[MercT]", self._in_service[company_id].copy())

    def plays(self, company: Company) -> bool:
        return self.caller.id in company.players and self.caller.company in (None, company.id)

    def commands(self, company: Company) -> bool:
        return self.gm or self.plays(company) or self.caller == WORLD

    def current_company(self, kind: type[CompanyT] | None = None) -> CompanyT | None:
        """The company that the caller last switched to, or else the first that is theirs."""
        companies = self.companies(kind)
        seat = self.all(Seat).get(self.caller.id)
        chosen = [c for c in companies if seat and c.id == seat.current and self.commands(c)]
        own = [c for c in companies if self.plays(c)]
        only = companies if self.gm and len(companies) == 1 else []
        return next(iter(chosen + own + only), None)

    @property
    def reader(self) -> Reader:
        own = [company.id for company in self.companies() if self.plays(company)]
        return Reader.of(self.caller.id, own, gm=self.gm)

    # Money

    def money(self, amount: int) -> str:
        return ("−" if amount < 0 else "") + self.ruleset.money(abs(amount))

    def book(self, company_id: int, amount: int, note: str, *, kind: LedgerKind = LedgerKind.OTHER) -> int:
        """Change a treasury, with its ledger line, and return the balance. It never goes below zero."""
        company = self.get(Company, company_id)
        balance, word = company.treasury + amount, self.ruleset.words.treasury
        if balance < 0:
            raise Refusal(
                f"That takes {self.money(-amount)}, and the {word} of {bold(company.name)} "
                f"holds {self.money(company.treasury)}: {self.money(-balance)} short."
            )
        if balance > limits.MONEY:
            raise Refusal(f"A {word} holds at most {self.money(limits.MONEY)}.")
        if amount:
            self.put(company.but(treasury=balance))
            line = LedgerLine(
                company=company_id, amount=amount, balance=balance, note=note, minute=self.moment, kind=kind
            )
            self.ledger.append(line)
            self.ruleset.booked(self, line)
        return balance

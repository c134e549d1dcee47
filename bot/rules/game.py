"""A campaign's state, and the draft of it that an action works on."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar, cast

from bot.rules import limits
from bot.rules.calendar import Calendar
from bot.rules.dice import Dice
from bot.rules.records import (
    Charter,
    Clock,
    Company,
    Counters,
    HouseRules,
    LedgerLine,
    Merc,
    Owned,
    Record,
    Seat,
    Settlement,
)
from bot.rules.report import Reader, Refusal
from bot.rules.ruleset import rulesets
from bot.rules.tables import CHAPTERS, Chapter, chapter
from bot.rules.text import bold

R = TypeVar("R", bound=Record)
O = TypeVar("O", bound=Owned)  # noqa: E741
C = TypeVar("C", bound=Chapter)
Key = tuple[str, int]
ByCompany = defaultdict[int, dict[int, Owned]]


@dataclass(frozen=True)
class Campaign:
    """Records by kind and id. Never changed once made, so it can be read without a lock."""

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
class Caller:
    id: int = 0  # 0 is the bot itself, at a tick
    roles: Collection[int] = field(default_factory=frozenset)

    def is_gm(self, charter: Charter) -> bool:
        return not self.id or self.id in charter.gms or any(role in self.roles for role in charter.gm_roles)


class Game:
    """A draft of a campaign. Nothing done to it lasts until the runner commits it."""

    def __init__(self, campaign: Campaign, caller: Caller, dice: Dice, now: datetime) -> None:
        self.id = campaign.id
        self.caller = caller
        self.dice = dice
        self.now = now
        self.ruleset = rulesets()[campaign.charter.ruleset]
        self.gm = caller.is_gm(campaign.charter)
        self.ledger: list[LedgerLine] = []
        self._campaign = campaign
        self._records = dict(campaign.records)
        self._copies: dict[str, dict[int, Record]] = {}
        self._previous: dict[Key, Record | None] = {}
        self._by_company: dict[str, ByCompany] = {}

    # Records

    def all(self, kind: type[R]) -> Mapping[int, R]:
        """The records of a kind by id, oldest first."""
        return cast(Mapping[int, R], self._records.get(kind.kind, {}))

    def get(self, kind: type[R], record_id: int) -> R:
        return self.all(kind)[record_id]

    def one(self, kind: type[R]) -> R:
        """The campaign's only record of a kind, or its defaults."""
        return self.all(kind).get(0) or kind()

    def of(self, kind: type[O], company_id: int) -> list[O]:
        """A company's records of a kind, oldest first."""
        # Until this draft writes to a kind, it shares the campaign's index of it.
        indexes = self._by_company if kind.kind in self._copies else self._campaign.by_company
        if kind.kind not in indexes:
            index: ByCompany = defaultdict(dict)
            for record in self.all(kind).values():
                index[record.company][record.id] = record
            indexes[kind.kind] = index
        return cast(list[O], list(indexes[kind.kind].get(company_id, {}).values()))

    def new(self, kind: type[R], **values: Any) -> R:
        """Add a record with the next id, as this ruleset's class for the kind."""
        if issubclass(kind, Merc) and len(self.all(Merc)) >= limits.MERCS:
            raise Refusal(f"A campaign holds at most {limits.MERCS:,} {self.ruleset.words.mercs}.")
        record = self.ruleset.record_class(kind.kind)(id=self.next_id(kind.kind), **values)
        return self.put(cast(R, record))

    def next_id(self, kind: str) -> int:
        last = self.one(Counters).last
        return self.put(Counters(last={**last, kind: last.get(kind, 0) + 1})).last[kind]

    def put(self, record: R) -> R:
        self.restore(record.kind, record.id, record)
        return record

    def drop(self, record: Record) -> None:
        self.restore(record.kind, record.id, None)

    def restore(self, kind: str, record_id: int, record: Record | None) -> None:
        if kind not in self._copies:
            self._records[kind] = self._copies[kind] = dict(self._records.get(kind, {}))
        records = self._copies[kind]
        before = records.get(record_id)
        self._previous.setdefault((kind, record_id), before)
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
            if (after := self._records[kind].get(record_id)) != before:
                yield (kind, record_id), before, after

    def finish(self) -> Campaign:
        """The campaign as this draft leaves it, in the order that it would be loaded in."""
        ordered = {kind: dict(sorted(records.items())) for kind, records in self._copies.items()}
        return Campaign(self.id, {**self._records, **ordered})

    # Rules and time

    def rules(self, kind: type[C]) -> C:
        """A chapter's tables, with this campaign's house rules."""
        house_rules = self.all(HouseRules).get(0)
        return cast(C, chapter(self.ruleset.key, kind.file, house_rules.changes if house_rules else "{}"))

    def chapters(self) -> list[Chapter]:
        return [self.rules(kind) for _, kind in sorted(CHAPTERS[self.ruleset.key].items())]

    @property
    def charter(self) -> Charter:
        return self.get(Charter, 0)

    @property
    def minute(self) -> int:
        return self.one(Clock).minute

    @property
    def calendar(self) -> Calendar:
        return self.ruleset.calendar(self)

    @property
    def date(self) -> str:
        return self.calendar.date(self.minute)

    # Who and where

    def companies(self) -> list[Company]:
        return [company for company in self.all(Company).values() if not company.disbanded]

    def settlements(self) -> list[Settlement]:
        return [settlement for settlement in self.all(Settlement).values() if not settlement.removed]

    def serving(self, company_id: int) -> list[Merc]:
        return [merc for merc in self.of(Merc, company_id) if merc.serving]

    def commands(self, company: Company) -> bool:
        return self.gm or self.caller.id in company.players

    def current_company(self) -> Company | None:
        """The company that the caller last switched to, or else the first that is theirs."""
        companies = self.companies()
        seat = self.all(Seat).get(self.caller.id)
        chosen = [c for c in companies if seat and c.id == seat.current and self.commands(c)]
        own = [c for c in companies if self.caller.id in c.players]
        only = companies if self.gm and len(companies) == 1 else []
        return next(iter(chosen + own + only), None)

    @property
    def reader(self) -> Reader:
        own = [company.id for company in self.companies() if self.caller.id in company.players]
        return Reader.of(self.caller.id, own, gm=self.gm)

    # Money

    def money(self, amount: int) -> str:
        return ("−" if amount < 0 else "") + self.ruleset.money(abs(amount))

    def book(self, company_id: int, amount: int, note: str, *, expense: bool = True) -> int:
        """Change a treasury, with its ledger line, and return the balance. It never goes below zero."""
        company = self.get(Company, company_id)
        balance = company.treasury + amount
        if balance < 0:
            raise Refusal(
                f"That takes {self.money(-amount)}, and the treasury of {bold(company.name)} "
                f"holds {self.money(company.treasury)}: {self.money(-balance)} short."
            )
        if balance > limits.MONEY:
            raise Refusal(f"A treasury holds at most {self.money(limits.MONEY)}.")
        if amount:
            spent = -amount if expense and amount < 0 else 0
            self.put(company.but(treasury=balance, expenses=company.expenses + spent))
            self.ledger.append(
                LedgerLine(company=company_id, amount=amount, balance=balance, note=note, minute=self.minute)
            )
        return balance

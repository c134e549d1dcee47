"""What a campaign remembers. A record is frozen, and is one row in the guild's file.

A ruleset adds kinds of its own, or extends a shared kind by subclassing it. Stored records outlive
releases: give a new field a default, and make any other change in a step of `bot/upgrades/` too.
"""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, ClassVar

from pydantic import Field, StringConstraints

from bot.rules import limits, register
from bot.rules.action import Call
from bot.rules.frozen import Frozen
from bot.rules.report import company_only, user_only

WHOLE_CAMPAIGN = "campaign"
SERVING = "serving"
PAST = "past:"
"""Before the kind of a record that is over, and is no longer loaded with its campaign."""

_ONE_LINE = r"^[^\x00-\x1f]*$"
Name = Annotated[str, StringConstraints(min_length=1, max_length=limits.NAME, pattern=_ONE_LINE)]
Note = Annotated[str, StringConstraints(max_length=limits.NOTE, pattern=_ONE_LINE)]


@dataclass(frozen=True)
class Refers:
    """Marks a number as the id of a record of this kind, which a restored campaign must then have."""

    kind: str


CompanyId = Annotated[int, Refers("company")]
MercId = Annotated[int, Refers("merc")]
SettlementId = Annotated[int, Refers("settlement")]

KINDS: defaultdict[str | None, dict[str, type["Record"]]] = defaultdict(dict)
"""Record classes by ruleset (None for the shared ones) and kind."""


class Record(Frozen):
    kind: ClassVar[str]
    undoable: ClassVar[bool] = True

    id: int = 0  # 0 for the kinds of which a campaign has just one

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if hasattr(cls, "kind"):
            register(KINDS, cls.kind, cls)

    @property
    def scope(self) -> tuple[str, ...]:
        """What a change to this record touches. Undo takes back no entry that a later one overlaps."""
        return (WHOLE_CAMPAIGN,)

    @property
    def in_play(self) -> bool:
        """Whether the rules still act on this record. House rules need not keep the rows that one out of play names."""
        return True


class Owned(Record):
    """A record that belongs to one company."""

    company: CompanyId

    @property
    def scope(self) -> tuple[str, ...]:
        return (company_only(self.company),)


class Noted(Record):
    """A record on which a GM can keep a secret note. `/gm note` then offers it, and a GM's views show the note."""

    name: Name
    note: Note = ""

    @property
    def is_gone(self) -> bool:
        """Whether it is kept only as history."""
        return False


class Charter(Record):
    """What the campaign is, where it is played and who runs it."""

    kind = "charter"
    undoable = False

    name: Name
    ruleset: str
    channel: int
    gms: tuple[int, ...] = ()
    gm_roles: tuple[int, ...] = ()


class Counters(Record):
    """The last id given out, by kind. They lie outside undo, so that no id is used twice."""

    kind = "counters"
    undoable = False

    last: dict[str, int] = Field(default_factory=dict)


class Clock(Record):
    kind = "clock"

    minute: int = Field(0, ge=0)


class HouseRules(Record):
    kind = "house_rules"

    changes: str = "{}"  # a JSON merge patch on the shipped tables, keyed by chapter


class Settlement(Noted):
    kind = "settlement"

    removed: bool = False  # kept, because other records may still name it

    @property
    def is_gone(self) -> bool:
        return self.removed


class Company(Noted):
    kind = "company"

    captain: int
    players: tuple[int, ...]  # the captain among them
    settlement: SettlementId | None
    treasury: int = Field(0, ge=0, le=limits.MONEY)
    disbanded: bool = False
    founded: int = 0  # the minute

    @property
    def scope(self) -> tuple[str, ...]:
        return (company_only(self.id),)

    @property
    def is_gone(self) -> bool:
        return self.disbanded


class Seat(Record):
    """The company that a user's commands act on. The id is the user's."""

    kind = "seat"
    undoable = False

    current: int


class Preferences(Record):
    """One user's preferences. The id is the user's."""

    kind = "user_preferences"
    undoable = False

    pings: bool = True


class Petition(Record):
    """Something that a user wants to do, and that waits for a GM's leave or a captain's."""

    kind = "user_petition"

    user: int
    company: CompanyId | None
    for_gms: bool
    text: str
    call: Call

    @property
    def scope(self) -> tuple[str, ...]:
        return (user_only(self.user), *([company_only(self.company)] if self.company else []))


class Sheet(Record):
    """A character's stats. The id is the player's, or the company's where a company is one character."""

    kind = "sheet"

    company: CompanyId | None = None
    name: Name | None = None
    stats: dict[str, bool | int | str] = Field(default_factory=dict)

    @property
    def scope(self) -> tuple[str, ...]:
        return (company_only(self.company) if self.company else user_only(self.id),)


class Merc(Owned, Noted):
    kind = "merc"

    role: Name
    status: str = SERVING  # or how they left: "dead", "dismissed", "deserted"…
    signed: int = 0  # the minute
    arrears: int = Field(0, ge=0)

    @property
    def serving(self) -> bool:
        return self.status == SERVING

    @property
    def is_gone(self) -> bool:
        return not self.serving


class LedgerKind(StrEnum):
    """What a line of the ledger is for. One that undoes another has the kind of that other."""

    PAYDAY = "payday"  # the regular pay of a company's mercs
    INCOME = "income"  # what work earned
    ARREARS = "arrears"  # pay that was overdue
    EXPENSE = "expense"  # a cost of running the company
    CAPITAL = "capital"  # neither earned nor spent: a starting purse, a loan, or profit that is handed out
    OTHER = "other"  # a game that divides its profit asks a GM whether this counts


class LedgerLine(Frozen):
    company: int
    amount: int
    balance: int
    note: str
    minute: int
    kind: LedgerKind = LedgerKind.OTHER

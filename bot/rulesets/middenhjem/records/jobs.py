"""A job, from its notice to its fee."""

from typing import Literal

from pydantic import Field

from bot.rules.frozen import Frozen
from bot.rules.records import WHOLE_CAMPAIGN, CompanyId, Name, Note, Record, SettlementId
from bot.rules.report import company_only
from bot.rules.tables import Exact
from bot.rulesets.middenhjem.records.battle import Force
from bot.rulesets.middenhjem.records.places import Leg
from bot.rulesets.middenhjem.records.rows import (
    GroundName,
    LocaleName,
)

Task = Literal["hunt", "guard", "escort"]


class Notice(Frozen):
    """What the living world adds to a job."""

    task: Task
    foe: Force  # as it really is
    rumour: Force  # as the notice has it
    threat: int = Field(ge=1)  # the rumour's TS
    way: Leg | None = None  # from the settlement to the site
    ground: GroundName  # of the meeting
    march: int = Field(0, ge=0)  # delukes of that way, for infantry
    attack: int | None = 0  # how many delukes are worked before the foe comes, if it ever does
    civilians: int = Field(0, ge=0)
    rank: int = Field(0, ge=0)  # that its patron asks for


class Job(Record):
    kind = "job"

    name: Name
    text: Note = ""
    patron: str = ""
    state: Literal["posted", "offered", "held"]
    company: CompanyId | None = None  # None while it is on a board
    settlement: SettlementId
    locale: LocaleName | None = None  # where a GM posted it
    site: str | None = None  # None for the settlement itself
    distance: int | None = None
    delukes: int = Field(ge=1)
    fee: int = Field(ge=0)  # at most: see `fee_now`
    factor: Exact | None = None  # of a fee that follows the payroll
    opens: int = 0  # the minute from which an offer can be accepted
    deadline: int | None = None  # of an offer, for accepting it; of a posted job, for finishing it
    worked: int = 0
    reported: bool = False  # its work or its time is at an end, and it waits for a GM
    force: int | None = None  # that a GM has put there: a secret, and perhaps deleted since
    notice: Notice | None = None
    begun: bool = False  # an escort's civilians are with the company
    meeting: Literal["ahead", "now", "past"] = "ahead"  # with its foe or its force
    drove_off: tuple[CompanyId, ...] = ()  # whom its force has beaten or put to flight

    @property
    def task(self) -> Task | None:
        return self.notice.task if self.notice else None

    @property
    def scope(self) -> tuple[str, ...]:
        if self.company:
            return (company_only(self.company),)
        return (f"job:{self.id}" if self.notice else WHOLE_CAMPAIGN,)

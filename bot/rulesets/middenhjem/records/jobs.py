"""A job, from its notice to its fee."""

from typing import Literal

from pydantic import Field

from bot.rules.records import WHOLE_CAMPAIGN, CompanyId, Name, Note, Record, SettlementId
from bot.rules.report import company_only
from bot.rules.tables import Exact


class Job(Record):
    kind = "job"

    name: Name
    text: Note = ""
    patron: str = ""
    state: Literal["posted", "offered", "held"]
    company: CompanyId | None = None  # None while it is on a board
    settlement: SettlementId
    locale: str | None = None  # where a GM posted it
    site: str | None = None  # None for the settlement itself
    distance: int | None = None
    delukes: int = Field(ge=1)
    fee: int = Field(ge=0)  # at most: see `fee_now`
    factor: Exact | None = None  # of a fee that follows the payroll
    opens: int = 0  # the minute from which an offer can be accepted
    deadline: int | None = None  # of an offer, for accepting it; of a posted job, for finishing it
    worked: int = 0
    reported: bool = False  # the GM has been told that its time is up

    @property
    def scope(self) -> tuple[str, ...]:
        return (company_only(self.company) if self.company else WHOLE_CAMPAIGN,)

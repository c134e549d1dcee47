"""What companies have agreed with each other."""

from typing import Annotated

from bot.rules.records import CompanyId, Owned, Record, Refers
from bot.rules.report import company_only
from bot.rules.tables import Total


class Alliance(Record):
    """Two companies that fight as one side wherever they stand together. An ally's ally is no ally."""

    kind = "alliance"

    companies: tuple[CompanyId, CompanyId]
    follower: CompanyId | None = None  # the one that marches wherever the other does

    @property
    def scope(self) -> tuple[str, ...]:
        return tuple(map(company_only, self.companies))

    def other(self, company_id: int) -> int:
        return self.companies[1 - self.companies.index(company_id)]


class Share(Owned):
    """A company's part in an ally's contract. It counts only if the company was there."""

    kind = "share"

    contract: Annotated[int, Refers("contract")]
    strength: Total  # its TS, as the two agreed
    holder_strength: Total
    was_there: bool = False  # for a deluke of the work, or for a battle over it

    @property
    def scope(self) -> tuple[str, ...]:
        return company_only(self.company), f"contract:{self.contract}"

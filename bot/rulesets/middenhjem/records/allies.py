"""What companies have agreed with each other."""

from bot.rules.records import CompanyId, Record
from bot.rules.report import company_only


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

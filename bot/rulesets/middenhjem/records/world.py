"""What only a living world remembers."""

from bot.rules.records import CompanyId, Record
from bot.rules.report import company_only, user_only


class Founder(Record):
    """A player who has founded a company. The id is theirs."""

    kind = "founder"

    company: CompanyId  # the latest
    parted: int | None = None  # the minute

    @property
    def scope(self) -> tuple[str, ...]:
        return user_only(self.id), company_only(self.company)

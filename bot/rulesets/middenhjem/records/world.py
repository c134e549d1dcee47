"""What only a living world remembers."""

from bot.rules.records import CompanyId, Owned, Record
from bot.rules.report import company_only, user_only
from bot.rulesets.middenhjem.records.rows import IncidentName


class Founder(Record):
    """A player who has founded a company. The id is theirs."""

    kind = "founder"

    company: CompanyId  # the latest
    parted: int | None = None  # the minute

    @property
    def scope(self) -> tuple[str, ...]:
        return user_only(self.id), company_only(self.company)


class Incident(Owned):
    """One that waits for its answer. The id is the company's."""

    kind = "incident"

    name: IncidentName
    minute: int

"""The lords of the settlements, and what they think of each company."""

from typing import Annotated

from pydantic import Field

from bot.rules.marks import RowOf
from bot.rules.records import Name, Note, Noted, Owned, Refers, SettlementId
from bot.rules.report import company_only

BEST_STANDING = 3
WORST_STANDING = -3

LordId = Annotated[int, Refers("lord")]
Level = Annotated[int, Field(ge=WORST_STANDING, le=BEST_STANDING)]


class Lord(Noted):
    """Someone who gives jobs and remembers how they went. A job is theirs if its patron has their name."""

    kind = "lord"

    name: Name  # with the title: "Thane Gudmund"
    settlement: SettlementId | None = None  # None for a lord with no land
    trait: Annotated[str, RowOf("lords.traits", optional=True)] = ""

    @property
    def scope(self) -> tuple[str, ...]:
        """All lords share a scope, so that undo never leaves two with one name or one seat."""
        return f"lord:{self.id}", "lords"


class Standing(Owned):
    """What one lord thinks of one company. Only the latest cause is kept."""

    kind = "standing"

    lord: LordId
    level: Level = 0
    cause: Note = ""  # reads after "for": "finishing “Hold the ford”"
    since: int = 0  # the first minute of the deluke of the latest change
    owed: int = Field(0, ge=0)  # of an advance
    due: int = 0  # the minute at which the lord next loses patience over that

    @property
    def scope(self) -> tuple[str, ...]:
        return company_only(self.company), f"lord:{self.lord}"

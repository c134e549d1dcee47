"""Settlements, the ways between them, and journeys."""

from pydantic import Field

from bot.rules import records
from bot.rules.records import Name, Owned


class Settlement(records.Settlement):
    size: str


class Journey(Owned):
    """The id is the company's."""

    kind = "journey"

    origin: str
    destination: Name
    distance: int = Field(ge=0)
    covered: int = 0
    halted: bool = False
    forced_delukes: int = 0  # in a row, up to now
    forced_failed: bool = False  # the last one


class Route(Owned):
    """A way that one company has taken. All may learn from it, in either direction."""

    kind = "route"

    ends: tuple[str, str]
    distance: int
    terrain: str | None

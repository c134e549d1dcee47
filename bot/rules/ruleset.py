"""What shared code asks of a game, and where the games are found."""

from __future__ import annotations

import importlib
import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.rules.calendar import Calendar
from bot.rules.fields import Field
from bot.rules.names import Suggestion
from bot.rules.records import KINDS, Company, Merc, Record, Settlement, Sheet
from bot.rules.report import Body, Choice, Line

if TYPE_CHECKING:
    from bot.rules.digest import Digest
    from bot.rules.game import Game
    from bot.rules.report import Report

DEFAULT = "middenhjem"


class Words(NamedTuple):
    """The game's own words for the shared things."""

    company: str = "company"
    companies: str = "companies"
    merc: str = "merc"
    mercs: str = "mercs"
    settlement: str = "settlement"
    charting: str = "gm settlement"  # the command that adds one


class Section(NamedTuple):
    """A ruleset's share of a shared card."""

    body: Iterable[Body] = ()
    choices: Iterable[Choice | None] = ()


class Ruleset(ABC):
    """One game. A method that changes something may refuse, and returns the lines that tell of it.

    Records come as their shared class. `game.get(OwnClass, record.id)` gives the ruleset's view of one.
    """

    key: str
    name: str
    words = Words()
    sheet_is_the_company = False

    @abstractmethod
    def money(self, amount: int) -> str: ...

    @abstractmethod
    def calendar(self, game: Game) -> Calendar: ...

    @abstractmethod
    def primer(self) -> Sequence[str]:
        """A few lines for `/help` on how this game is played, with links to its commands."""

    @abstractmethod
    def begin(self, game: Game) -> None:
        """Set a new campaign's clock, and give it a first settlement."""

    @abstractmethod
    def purse(self, game: Game) -> int:
        """What a new company starts with."""

    def founded(self, game: Game, company: Company) -> Sequence[Line]:
        return ()

    def disbanded(self, game: Game, company: Company) -> Sequence[Line]:
        """Wind up what the company had under way."""
        return ()

    @abstractmethod
    def standing(self, game: Game, company: Company) -> Section:
        """For `/company show`: where are we, and what should we do next?"""

    @abstractmethod
    def stats(self, game: Game) -> Sequence[Field]:
        """What a sheet can hold. `Sheet.stats` is keyed by the fields' names."""

    @abstractmethod
    def sheet_lines(self, game: Game, sheet: Sheet) -> Iterable[Line]:
        """Every stat, with the defaults of those that are not set."""

    @abstractmethod
    def settlement_fields(self, game: Game) -> Sequence[Field]: ...

    @abstractmethod
    def settle(self, game: Game, name: str) -> Settlement:
        """Add a settlement with this game's defaults."""

    @abstractmethod
    def describe(self, game: Game, settlement: Settlement) -> str:
        """A few plain words on a settlement, such as its size."""

    @abstractmethod
    def move(self, game: Game, company: Company, settlement: Settlement) -> Sequence[Line]:
        """Put a company in a settlement at a GM's word."""

    @abstractmethod
    def roles(self, game: Game) -> Iterable[Suggestion]: ...

    def hiring_skills(self, game: Game) -> Iterable[Suggestion]:
        return ()

    @abstractmethod
    def hire(self, game: Game, company: Company, role: str, skill: str | None, modifier: int) -> Report: ...

    @abstractmethod
    def merc_fields(self, game: Game) -> Sequence[Field]:
        """What a GM can set on a merc besides the name and role. A roster file has these columns."""

    @abstractmethod
    def enlist(self, game: Game, company: Company, role: str, name: str | None, values: Mapping[str, Any]) -> Merc:
        """Add a merc with no search and no fee. `values` come from `merc_fields`, by key."""

    def edit(self, game: Game, merc: Merc, key: str, value: Any) -> None:
        """Set one of `merc_fields`."""
        game.put(merc.but(**{key: value}))

    def dismiss(self, game: Game, merc: Merc) -> Sequence[Line]:
        game.put(merc.but(status="dismissed", arrears=0))
        return ()

    @abstractmethod
    def roster(self, game: Game, company: Company) -> Section:
        """The serving mercs, and what they cost."""

    @abstractmethod
    def merc_card(self, game: Game, merc: Merc) -> Section: ...

    @abstractmethod
    def time_passed(self, game: Game, since: int, digest: Digest) -> None:
        """Play out the time up to the clock, which has already moved. It spans one step's end at most."""

    @abstractmethod
    def outlook(self, game: Game, company: Company) -> Iterable[Line]:
        """For `/clock`: what lies ahead for a company."""

    def warnings(self, game: Game, until: int) -> Iterable[Line]:
        """For a reminder: what a GM should know before advancing to this minute."""
        return ()

    def record_class(self, kind: str) -> type[Record]:
        return KINDS[self.key].get(kind) or KINDS[None][kind]


@cache
def rulesets() -> Mapping[str, Ruleset]:
    """Every subpackage of `bot.rules` is a ruleset, with a `RULESET` in its module `ruleset`."""
    found: list[Ruleset] = []
    # Importing a module registers its records, chapters and actions.
    for package in map(importlib.import_module, ("bot.actions", "bot.rulesets", "bot.rules")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if ruleset := getattr(importlib.import_module(module.name), "RULESET", None):
                found.append(ruleset)
    return {ruleset.key: ruleset for ruleset in found}

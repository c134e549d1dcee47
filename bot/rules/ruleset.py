"""What shared code asks of a game, and where the games are found."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, cast

from typing_extensions import TypeVar

from bot.rules import load_rulesets
from bot.rules.calendar import Calendar
from bot.rules.digest import Digest
from bot.rules.events import EARNED
from bot.rules.fields import Field
from bot.rules.game import Game
from bot.rules.matters import Matter
from bot.rules.names import Suggestion
from bot.rules.records import KINDS, PAST, Company, LedgerLine, Merc, Record, Settlement, Sheet
from bot.rules.report import Body, Choice, Line, Refusal, Report
from bot.rules.stories import Teller
from bot.rules.text import bold, command

DEFAULT = "middenhjem"

# A game's own classes for the shared kinds.
C = TypeVar("C", bound=Company, default=Any)
M = TypeVar("M", bound=Merc, default=Any)
S = TypeVar("S", bound=Settlement, default=Any)


class Words(NamedTuple):
    """The game's own words for the shared things."""

    company: str = "company"
    companies: str = "companies"
    merc: str = "merc"
    mercs: str = "mercs"
    settlement: str = "settlement"
    charting: str = "gm settlement"  # the command that adds one
    treasury: str = "treasury"
    captain: str = "captain"
    led: str = "Led"  # by its captain
    found: str = "found"  # a company
    payday: str = "payday"  # one paying of the mercs
    income: str = "fee"  # one payment for work


class Section(NamedTuple):
    """A ruleset's share of a shared card."""

    body: Iterable[Body] = ()
    choices: Iterable[Choice | None] = ()


ONCE = 10**12
"""As the `every` of an expense that does not come again."""


class Expense(NamedTuple):
    """What a company pays again and again, for a forecast."""

    name: str
    amount: int
    first: int  # the minute
    every: int  # minutes


class Dues(NamedTuple):
    """All that a company must pay from now until its next payday, that payday included."""

    amount: int = 0
    text: str = ""  # a sentence with no full stop: "Payday in 3 weeks takes Cr. 500"
    if_short: str = ""  # a sentence on what happens if it cannot be paid
    payroll: int = 0  # for one whole period
    period: str = ""  # "a month"


class Ruleset(ABC, Generic[C, M, S]):
    """One game. A method that changes something may refuse, and returns the lines that tell of it."""

    key: str
    name: str
    words = Words()
    teller: Teller = Teller()  # what a story can do in this game
    sheet_is_the_company = False
    has_payouts = False  # a company's profit is divided, so it matters which sums count towards it
    travels_as_one = False  # all companies are always in one place
    # The kinds of event that a long briefing counts, each with its words for one and for several.
    summed_up: Mapping[str, tuple[str, str]] = {EARNED: ("fee earned", "fees earned")}
    currency: Sequence[str] = ()  # the signs and words that people type beside an amount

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

    def opening_choices(self, game: Game) -> Iterable[Choice]:
        return ()

    def come_alive(self, game: Game, saga: int | None = None) -> Report:
        """Make a campaign that has just begun a living world. The card's parts and pictures join the opening's.

        Args:
            saga: The length of the story that it opens with, or 0 for none. Left out, it is the usual one.
        """
        raise Refusal(f"{self.name} has no living world. Leave out the option world.")

    def proclamations(self, game: Game) -> Iterable[Report]:
        """Public cards that follow the card of this draft's action, such as the end of a war. They change nothing."""
        return ()

    @abstractmethod
    def purse(self, game: Game) -> int:
        """What a new company starts with."""

    def founding(self, game: Game, name: str, settlement: str | None) -> Report | None:
        """Found a company and return its card, if the campaign has its own way of founding one."""
        return None

    def founded(self, game: Game, company: C) -> Sequence[Line]:
        return ()

    def check_joining(self, game: Game, player: int, *, invited: bool) -> None:
        """Refuse to take this player into a company, if the campaign does not allow it."""

    def parted(self, game: Game, company: C, player: int) -> None:
        """React to a player's leaving a company, or being removed from it."""

    def disbanded(self, game: Game, company: C) -> Sequence[Line]:
        """Wind up what the company had under way."""
        return ()

    @abstractmethod
    def standing(self, game: Game, company: C) -> Section:
        """Say where a company is and what it should do next, for `/company show`."""

    def more(self, game: Game, company: C) -> Iterable[Choice]:
        """The game's own buttons on the More… card: those that a player seldom needs."""
        return ()

    @abstractmethod
    def stats(self, game: Game) -> Sequence[Field]:
        """What a sheet can hold. `Sheet.stats` is keyed by the fields' names."""

    def other_stat(self, game: Game, name: str) -> Field | None:
        """The field for a stat of the player's own naming, if this game's sheets take such stats."""
        return None

    @abstractmethod
    def sheet_lines(self, game: Game, sheet: Sheet) -> Iterable[Line]:
        """Write a sheet's stats for its card, with the defaults of those that are not set."""

    def binds_sheets(self, game: Game) -> bool:
        """Whether `approval` covers a sheet from the start, and not only once its company has seen a tick."""
        return False

    @abstractmethod
    def settlement_fields(self, game: Game) -> Sequence[Field]: ...

    @abstractmethod
    def settle(self, game: Game, name: str) -> S:
        """Add a settlement with this game's defaults."""

    @abstractmethod
    def describe(self, game: Game, settlement: S) -> str:
        """A few plain words on a settlement, such as its size."""

    def whereabouts(self, game: Game, company: C) -> str:
        """Where a company is, for the head of its card. It is empty for one that is in no settlement."""
        if company.settlement is None:
            return ""
        place = cast(S, game.get(Settlement, company.settlement))
        return f"At {bold(place.name)} ({self.describe(game, place)})"

    def unsettle(self, game: Game, settlement: S) -> Sequence[Body]:
        """Let go of whatever depends on a settlement that a GM removes."""
        return ()

    def map(self, game: Game) -> Report:
        raise Refusal(f"{self.name} has no map. {command('campaign show')} lists the {self.words.settlement}s.")

    @abstractmethod
    def move(self, game: Game, company: C, settlement: S) -> Sequence[Body]:
        """Put a company in a settlement at a GM's word."""

    @abstractmethod
    def roles(self, game: Game) -> Iterable[Suggestion]: ...

    def hiring_skills(self, game: Game) -> Iterable[Suggestion]:
        return ()

    @abstractmethod
    def hire(self, game: Game, company: C, role: str, skill: str | None, modifier: int) -> Report: ...

    @abstractmethod
    def merc_fields(self, game: Game) -> Sequence[Field]:
        """List what a GM can set on a merc besides the name and role. A roster file has these columns."""

    @abstractmethod
    def enlist(self, game: Game, company: C, role: str, name: str | None, values: Mapping[str, Any]) -> M:
        """Add a merc with no search and no fee. `values` come from `merc_fields`, by key."""

    def edit(self, game: Game, merc: M, key: str, value: Any) -> None:
        """Set one of `merc_fields`."""
        game.put(merc.but(**{key: value}))

    def check_parting(self, game: Game, company: C, doing: str) -> None:
        """Refuse "dismissing" or "disbanding" if it cannot be done now, so that nobody is asked to confirm it."""

    def dismiss(self, game: Game, merc: M) -> Sequence[Line]:
        game.put(merc.but(status="dismissed", arrears=0))
        return ()

    @abstractmethod
    def roster(self, game: Game, company: C) -> Section:
        """List the serving mercs and what they cost, for the roster's card."""

    @abstractmethod
    def merc_card(self, game: Game, merc: M) -> Section: ...

    def before_step(self, game: Game, digest: Digest) -> None:
        """Let companies act by themselves, just before the clock moves to a step's end."""

    def after_defaults(self, game: Game, digest: Digest) -> None:
        """Play out what follows from the defaults of `patience`, on a tick that does not move the clock."""

    @abstractmethod
    def time_passed(self, game: Game, since: int, digest: Digest) -> None:
        """Play out the time up to the clock, which has already moved. It spans one step's end at most."""

    @abstractmethod
    def outlook(self, game: Game, company: C) -> Iterable[Line]:
        """List what lies ahead for a company, for `/clock`."""

    def matters(self, game: Game, company: C) -> Iterable[Matter]:
        """What waits on this company now, or on the GMs for its sake."""
        return ()

    def timed_matters(self, game: Game, company: C) -> Iterable[Matter]:
        """Yield at least the matters that are deadly or pressing, have a default, or hold a tick.

        Every action and tick asks for these, so a game whose other matters are dear to work out leaves them out.
        """
        return self.matters(game, company)

    def booked(self, game: Game, line: LedgerLine) -> None:
        """React to a line that `game.book` has added to a ledger."""

    def dues(self, game: Game, company: C) -> Dues:
        """What the next payday takes. Whatever costs money asks first if it would leave less than this."""
        return Dues()

    def expenses(self, game: Game, company: C) -> Iterable[Expense]:
        return ()

    def warnings(self, game: Game, until: int) -> Iterable[Line]:
        """List what a reminder should tell a GM before they advance to this minute, besides the matters."""
        return ()

    def are_together(self, game: Game, first: C, second: C) -> bool:
        """Whether two companies are in one place, so that one can hand the other money."""
        return self.travels_as_one or (first.settlement is not None and first.settlement == second.settlement)

    def gave(self, game: Game, company: int, amount: int, player: int | None) -> Sequence[Line]:
        """A company has given money to this player, or else to another company. Refuse it, or take note of it."""
        return ()

    def ledger(self, game: Game, company: C) -> Section:
        """What stands above the newest lines of a company's ledger."""
        return Section()

    def record_class(self, kind: str) -> type[Record]:
        kind = kind.removeprefix(PAST)
        return KINDS[self.key].get(kind) or KINDS[None][kind]


def rulesets() -> Mapping[str, Ruleset]:
    """Load the rulesets by key. Each is a folder of `bot/rulesets/`, with a `RULESET` in its module `ruleset`."""
    return load_rulesets()

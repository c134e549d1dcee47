"""A story: a few sentences and up to five choices, which a GM writes or a game's world draws as an incident.

A story keeps its own words and sums, so no later change of the tables alters one that is under way. Every game has
the effect `money`. A game adds others by extending the three classes of data, and by a `Teller` of its own.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, NamedTuple, Self, cast

from pydantic import Field, StringConstraints, model_validator
from typing_extensions import TypeVar

from bot.rules import fields
from bot.rules.digest import Digest
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Company, Name, Note, Owned
from bot.rules.report import EVERYONE, Line, Report, Roll, company_only
from bot.rules.tables import Price
from bot.rules.text import bold

MOST_CHOICES = 5
LONGEST_TEXT = 2000
MOST_MONEY = 10**9

Paragraphs = Annotated[str, StringConstraints(max_length=LONGEST_TEXT, pattern=r"^[^\x00-\x09\x0b-\x1f]*$")]


class Effects(Frozen):
    """What comes of a choice: its words, and what it changes."""

    text: Note
    money: int = Field(0, ge=-MOST_MONEY, le=MOST_MONEY)


class Answer(Frozen):
    """One choice of a story."""

    cost: Price = 0  # it is always stated, and the company must be able to pay it
    hidden: bool = False  # nobody but a GM sees what follows until it is taken
    then: Effects | None = None  # with none, a GM is asked what follows


class Story(Owned):
    """A story that waits to open, for a company's choice, or for a GM to say what follows from that choice."""

    kind = "story"

    title: Name
    text: Paragraphs
    choices: Mapping[Name, Answer] = Field(max_length=MOST_CHOICES)  # with none, it is narration
    began: int = 0  # the minute at which it was written or drawn
    by_gm: bool = False  # otherwise it is one of the world's incidents
    private: bool = False
    opens: int | None = None  # the minute until which only GMs know of it
    batch: int = 0  # where several companies were given it, the id of the first one's story
    chosen: Name | None = None  # the choice that waits on a GM

    @model_validator(mode="after")
    def _an_empty_purse_can_answer(self) -> Self:
        if all(answer.cost for answer in self.choices.values()) and (self.choices or self.opens is None):
            raise ValueError("one choice must have no cost")
        return self

    @property
    def audience(self) -> str:
        return company_only(self.company) if self.private else EVERYONE

    @property
    def public_title(self) -> str:
        """What the ledger, and any other place that all can read, calls it."""
        return "A private matter" if self.private else self.title

    @property
    def awaits_company(self) -> bool:
        return self.opens is None and self.chosen is None


class Sequel(NamedTuple):
    """What begins once a story is over, such as a battle."""

    with_card: Callable[[str], Report]  # takes the title of the story's card
    in_digest: Callable[[Digest], object]


@dataclass
class Aftermath:
    """What came of a choice."""

    text: str
    went_well: bool = True
    roll: Roll | None = None
    stakes: list[str] = field(default_factory=list)  # what it changed, in a few words each
    news: list[str] = field(default_factory=list)
    working: list[Line] = field(default_factory=list)
    sequel: Sequel | None = None


A = TypeVar("A", bound=Answer, default=Any)
E = TypeVar("E", bound=Effects, default=Any)


class Teller(Generic[A, E]):
    """A game's share of a story. This one knows only money."""

    answer_kind: type[Answer] = Answer

    def effect_fields(self, game: Game) -> Sequence[fields.Field]:
        """List the effects that a GM can type, besides money. Each key is an attribute of effects or of an answer."""
        return ()

    def outcome(self, answer: A) -> E | None:
        """What follows a choice if no roll fails, as this game's class of effects."""
        return cast("E | None", answer.then)

    def hindrance(self, game: Game, company_id: int) -> str:
        """Say why a company cannot answer now, in words such as "in battle". Its stories wait until it can."""
        return ""

    def is_delegated(self, game: Game, company_id: int) -> bool:
        """Whether a lieutenant makes this company's choices."""
        return False

    def chance(self, game: Game, company_id: int, answer: A) -> float | None:
        """The chance that a choice's roll succeeds, if it has a roll."""
        return None

    def is_safe(self, answer: A) -> bool:
        return True

    def risks_a_merc(self, game: Game, company_id: int, answer: A) -> bool:
        """Whether the company can see that someone may desert over this choice."""
        return False

    def stakes(self, game: Game, company_id: int, effects: E, *, done: bool = False) -> list[str]:
        """List what some effects would change, in a few words each. With `done`, the card tells the details."""
        return [f"{'+' * (effects.money > 0)}{game.money(effects.money)}"] if effects.money else []

    def forecast(self, game: Game, company_id: int, answer: A) -> str:
        """Say what a choice that is not hidden would bring."""
        effects = self.outcome(answer)
        return ", ".join(self.stakes(game, company_id, effects)) if effects else ""

    def read_back(self, game: Game, company_id: int, answer: A) -> Iterable[str]:
        """Tell the GM who wrote a choice all that is hidden in it."""
        return [self.in_full(game, company_id, effects)] if (effects := self.outcome(answer)) else []

    def in_full(self, game: Game, company_id: int, effects: E, condition: str = "") -> str:
        changes = ", ".join(self.stakes(game, company_id, effects, done=True))
        outcome = " ".join(filter(None, (effects.text, changes and bold(f"({changes})")))) or "Nothing comes of it."
        return " ".join(filter(None, ("↳", condition, outcome)))

    def warnings(self, game: Game, company_id: int, answer: A) -> Iterable[str]:
        """Warn of what a choice risks by itself, whatever comes of it."""
        return ()

    def rehearse(self, game: Game, company_id: int, answer: A) -> None:
        """Make the changes to treasury and payroll that are sure to follow a choice. The caller takes them back."""
        effects = self.outcome(answer)
        if effects and effects.money < 0 and self.chance(game, company_id, answer) is None:
            game.book(company_id, self.bearable(game, company_id, effects).money, "")

    def decide(self, game: Game, company_id: int, answer: A) -> tuple[E | None, Roll | None, bool]:
        """Make a choice's roll. Return the effects that follow, the roll, and whether it went well."""
        return self.outcome(answer), None, True

    def bearable(self, game: Game, company_id: int, effects: E) -> E:
        """Cut each loss to what the company has to lose."""
        return effects.but(money=max(effects.money, -game.get(Company, company_id).treasury))

    def is_memorable(self, effects: E) -> bool:
        """Whether the chronicle tells of an incident that ends so. It tells of every story that a GM wrote."""
        return False

    def apply(self, game: Game, story: Story, answer: A, effects: E, after: Aftermath) -> None:
        """Make the changes other than money, and add what the card should tell to the aftermath."""

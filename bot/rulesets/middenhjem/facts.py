"""What an operation announces to whoever listens. `systems.py` lists the listeners.

The speaker does not know who listens, so a lower layer can set off a rule of a higher one without importing it.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Generic, Literal, Protocol, TypeVar, cast

from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rulesets.middenhjem.records.battle import Battle, Captive, Force
from bot.rulesets.middenhjem.records.company import Company, MarchingOrders, Merc
from bot.rulesets.middenhjem.records.jobs import Contract, Job

T = TypeVar("T")
Result = Literal["done", "failed", "abandoned"]


class Message(Generic[T]):
    """A fact or a question. Each listener may answer it with any number of values of the type `T`."""


class Fact(Message[str]):
    """Something that has happened. Listeners answer with words for the card that tells of it."""


class _Listening(Protocol):
    def hear(self, game: Game, message: Message[T]) -> list[T]: ...


def ask(game: Game, message: Message[T]) -> list[T]:
    """Pass a message to each system that listens for its kind, in order, and return all their answers."""
    return cast(_Listening, game.ruleset).hear(game, message)


def announce(game: Game, fact: Fact) -> list[str]:
    """Let the systems act on a fact, and return what they have to say of it."""
    return ask(game, fact)


@dataclass(frozen=True)
class JobTaken(Fact):
    """A company has signed a contract. Answers are lines for its card."""

    job: Job
    contract: Contract


@dataclass(frozen=True)
class JobEnded(Fact):
    """A contract is over, and its money is booked. Each company that shared the job has its own.

    Answers are short phrases, such as "renown +6".
    """

    job: Job
    contract: Contract  # as it last stood
    result: Result
    money: int  # the fee, or the forfeit as a negative number
    share: Fraction  # of the full reward that was earned: 0 unless it was done, and under 1 if no attack came
    portion: Fraction = Fraction(1)  # this company's, of a shared job; `money` and `share` allow for it already


@dataclass(frozen=True)
class BattleEnded(Fact):
    """The fighting is over, though a company may still be captive. Answers are lines for the last card."""

    battle: Battle
    last_stand: Battle  # as it was just before, with its fighters, their wounds and the fallen
    captured: int | None = None  # the side that was beaten and did not escape


@dataclass(frozen=True)
class MercHurt(Fact):
    """A merc has lost HP. If that kills them, `MercDied` follows. Answers are not shown."""

    merc: Merc  # with the wound
    hp_before: int
    injured: bool  # by something new, and not by bleeding or an infection
    crippled: bool


@dataclass(frozen=True)
class MercDied(Fact):
    """A merc has died, and an event has told of it. Answers are not shown."""

    merc: Merc
    cause: str  # reads after the name: "dies of wounds"
    battle: int | None  # that their company is in


@dataclass(frozen=True)
class ForceComes(Message[Force]):
    """A band's party is about to meet a company. An answer is the force that fights in its place."""

    company: Company
    force: Force


@dataclass(frozen=True)
class CaptiveReleased(Fact):
    """A company has parted with a captive hero. Answers are lines for its card."""

    captive: Captive
    how: Literal["freed", "ransomed", "handed in"]


@dataclass(frozen=True)
class Arrived(Fact):
    """A company has marched to the end of its journey. Answers are sentences for the news of that."""

    company: Company  # where it now stands


@dataclass(frozen=True)
class WorldOpened(Fact):
    """A campaign has become a living world, with its map, lords and bands. Answers are lines for its card."""

    saga: int | None  # the ukes of its first war; 0 for none, and None for the usual


@dataclass(frozen=True)
class Tick(Fact):
    """A moment in the passing of time. Listeners write to the digest, and give no answer."""

    digest: Digest


class StepBegins(Tick):
    """The clock is about to move to the end of a deluke."""


@dataclass(frozen=True)
class TimePassed(Tick):
    """The clock has moved, as far as the end of a deluke at most."""

    since: int


class DelukeGoesOn(Tick):
    """A tick has come, or some hours have passed, and the deluke is not over."""


@dataclass(frozen=True)
class DelukeEnded(Tick):
    """The first system marches the companies, and fills in these fields for the others."""

    marched: dict[int, MarchingOrders] = field(default_factory=dict)  # by company
    stopped_by: dict[int, Force] = field(default_factory=dict)  # by company


class HalfUkeEnded(Tick):
    """It follows the end of the half-uke's last deluke."""


class UkeEnded(Tick):
    """It follows the end of the second half-uke."""

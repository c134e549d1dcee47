"""The one card that tells of an advance, however long: the grave first, the routine last."""

from collections import Counter, defaultdict
from enum import Enum

from bot.rules.game import Game
from bot.rules.records import Company
from bot.rules.report import EVERYONE, GMS, Choice, Line, Part, Tone, part
from bot.rules.text import bold, dotted


class Weight(Enum):
    GRAVE = "Losses"
    DECISION = "To decide"
    MILESTONE = "Calendar"
    NEWS = "News"


class Digest:
    """Collects what happens as time passes. Each item is dated by the clock as it comes in."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._items: defaultdict[tuple[Weight, str], list[tuple[int, str]]] = defaultdict(list)
        self._totals: defaultdict[int, Counter[tuple[str, bool]]] = defaultdict(Counter)
        self._rolls: defaultdict[int, list[Line]] = defaultdict(list)
        self._standing: dict[object, str] = {}
        self.choices: dict[str, Choice] = {}  # by call, so that each is offered once
        self.captains: set[int] = set()

    def grave(self, company: Company, text: str) -> None:
        """A death or a desertion."""
        self._add(Weight.GRAVE, f"{bold(company.name)}: {text}")

    def decision(self, company: Company, text: str, *choices: Choice) -> None:
        """Something that a company must answer. Its captain is pinged."""
        self._add(Weight.DECISION, f"{bold(company.name)}: {text}")
        self.captains.add(company.captain)
        self.offer(*choices)

    def for_gm(self, text: str, *choices: Choice, secret: bool = False) -> None:
        self._add(Weight.DECISION, f"{bold('GM')}: {text}", GMS if secret else EVERYONE)
        self.offer(*(choice.but(audience=GMS) if secret else choice for choice in choices))

    def milestone(self, text: str) -> None:
        """A turn of the calendar. The campaign's chosen role is pinged."""
        self._add(Weight.MILESTONE, text)

    def news(self, company: Company, text: str) -> None:
        self._add(Weight.NEWS, f"{bold(company.name)}: {text}")

    def tally(self, company: Company, what: str, amount: int, *, money: bool = False) -> None:
        """Add to a routine total, such as wages paid or HP healed."""
        if amount:
            self._totals[company.id][what, money] += amount

    def standing(self, key: object, text: str | None) -> None:
        """Where something stands, such as a journey. Only the last word for each key is shown."""
        self._standing[key] = text or ""

    def roll(self, *lines: Line) -> None:
        """Working that goes behind the Details button."""
        if lines:
            self._rolls[self._game.minute] += lines

    def offer(self, *choices: Choice) -> None:
        self.choices |= {choice.call.model_dump_json(): choice for choice in choices}

    def withdraw(self, *choices: Choice) -> None:
        """Take back what was offered earlier in the same advance, and has lapsed since."""
        for choice in choices:
            self.choices.pop(choice.call.model_dump_json(), None)

    def _add(self, weight: Weight, text: str, audience: str = EVERYONE) -> None:
        self._items[weight, audience].append((self._game.minute, text))

    def has(self, *weights: Weight) -> bool:
        return any(weight in weights for weight, _ in self._items)

    @property
    def tone(self) -> Tone:
        if self.has(Weight.GRAVE):
            return Tone.BAD
        return Tone.WARNING if (Weight.DECISION, EVERYONE) in self._items else Tone.PLAIN

    def parts(self, *, dated: bool) -> list[Part]:
        game = self._game

        def day(minute: int) -> str:
            return game.calendar.day(minute - 1)  # what happens as a step ends belongs to that step

        def total(what: str, money: bool, amount: int) -> str:
            return f"{what} {game.money(amount)}" if money else f"{amount:,} {what}"

        events = [
            part(
                *(f"{text} ({day(minute)})" if dated else text for minute, text in self._items[weight, audience]),
                heading=weight.value,
                audience=audience,
            )
            for weight in Weight
            for audience in (EVERYONE, GMS)
            if (weight, audience) in self._items
        ]
        totals = [
            f"{bold(game.get(Company, company).name)}: {dotted(*(total(*key, n) for key, n in sums.items()))}"
            for company, sums in self._totals.items()
        ]
        rolls = [part(*lines, heading=day(minute), folded=True) for minute, lines in self._rolls.items()]
        return [*events, part(*self._standing.values(), *totals, heading="Routine"), *rolls]

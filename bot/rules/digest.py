"""What an advance of the clock has to tell, however long it is."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from bot.rules.events import PROCLAIMED, Event, Weight
from bot.rules.game import Game
from bot.rules.records import Company, Merc
from bot.rules.report import EVERYONE, Line, Part, part
from bot.rules.text import bold, dotted, sentence

TO_DECIDE = "To decide"
HEADINGS = {
    Weight.GRAVE: "Losses",
    Weight.MILESTONE: "Calendar",
    Weight.DEED: "News",
    Weight.NEWS: "News",
}
_ROUTINE = "Routine"
_ORDER = "Losses", TO_DECIDE, "Calendar", "News", _ROUTINE
_DAILY_ORDER = "Losses", "News", _ROUTINE, TO_DECIDE  # the story, and then the choice above its buttons
_DAILY_HEADINGS = HEADINGS | {Weight.MILESTONE: _ROUTINE}


def event_line(game: Game, event: Event) -> str:
    """Write an event after the name of its company."""
    company = game.all(Company).get(event.company or 0)
    return f"{bold(company.name)}: {event.text}" if company else event.text


class Digest:
    """The events since it was begun, with the routine totals and the rolls that go with them."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._first = len(game.events)
        self._totals: defaultdict[int, Counter[tuple[str, bool]]] = defaultdict(Counter)
        self._singular: dict[str, str] = {}
        self._rolls: defaultdict[tuple[int, str], list[Line]] = defaultdict(list)
        self._standing: dict[object, tuple[int | None, str]] = {}
        self.daily = False  # players play from it, so it tells of every choice that is due, and must stay short

    @property
    def events(self) -> list[Event]:
        return [event for event in self._game.events[self._first :] if event.weight is not Weight.ROUTINE]

    def shown(self) -> list[Event]:
        """List the events that the card tells, with each turn of the calendar once.

        News of mercs who were then lost is left out: losses are read first, so it would seem to come after.
        """
        told = [event for event in self.events if event.kind != PROCLAIMED]
        # A defeat is grave too, and names all who fought.
        named = (merc for event in told if event.weight is Weight.GRAVE for merc in event.mercs)
        lost = {merc for merc in named if not self._game.get(Merc, merc).serving}
        told = [one for one in told if not (one.weight is Weight.NEWS and one.mercs and lost.issuperset(one.mercs))]
        last_turns = {one.text: one for one in told if one.weight is Weight.MILESTONE}
        return [one for one in told if one.weight is not Weight.MILESTONE or last_turns[one.text] is one]

    def grave(self, company: Company, text: str, *, kind: str = "lost", mercs: Iterable[int] = ()) -> None:
        """Tell of a death or a desertion."""
        self._game.tell(kind, company.id, text, Weight.GRAVE, mercs=mercs)

    def milestone(self, text: str) -> None:
        """Tell of a turn of the calendar, which pings the campaign's chosen role."""
        self._game.tell("calendar", None, text, Weight.MILESTONE)

    def news(self, company: Company, text: str, *, kind: str = "news", mercs: Iterable[int] = ()) -> None:
        self._game.tell(kind, company.id, text, mercs=mercs)

    def aside(self, company: Company, text: str, *, kind: str = "news", mercs: Iterable[int] = ()) -> None:
        """Tell of a small thing. A daily digest leaves it to the company's inbox."""
        self._game.tell(kind, company.id, text, Weight.ROUTINE if self.daily else Weight.NEWS, mercs=mercs)

    def tally(self, company: Company, what: str, amount: int, *, money: bool = False, one: str = "") -> None:
        """Add to a routine total, such as wages paid or HP healed. `one` is the singular, if it differs."""
        if amount:
            self._totals[company.id][what, money] += amount
            self._singular[what] = one or what

    def standing(self, key: object, text: str | None, company: Company | None = None) -> None:
        """Say where something stands, such as a journey. Only the last text for each key is shown."""
        self._standing[key] = company.id if company else None, text or ""

    def roll(self, *lines: Line, audience: str = EVERYONE) -> None:
        """Add the working of a roll, which the Details button shows."""
        if lines:
            self._rolls[self._game.moment, audience] += lines

    def has(self, *weights: Weight) -> bool:
        return any(event.weight in weights for event in self.events)

    def progress(self, company_id: int | None) -> list[str]:
        """List where a company's affairs stand, or with None the world's."""
        return [text for whose, text in self._standing.values() if whose == company_id and text]

    def routine(self, company_id: int) -> str:
        """Write where a company stands, and its totals, on one line."""

        def total(what: str, money: bool, amount: int) -> str:
            if money:
                return f"{what} {self._game.money(amount)}"
            return f"{amount:,} {self._singular[what] if amount == 1 else what}"

        totals = (total(*key, amount) for key, amount in self._totals.get(company_id, {}).items())
        return dotted(*self.progress(company_id), *totals)

    def parts(self, *, dated: bool, waiting: Iterable[tuple[str, str]] = ()) -> list[Part]:
        """Make the card's parts, with grave news first. `waiting` has more lines to decide, each after its audience."""
        game = self._game
        lines: dict[str, defaultdict[str, list[str]]] = {
            heading: defaultdict(list) for heading in (_DAILY_ORDER if self.daily else _ORDER)
        }
        headings = _DAILY_HEADINGS if self.daily else HEADINGS
        for event in self._stories() if self.daily and not dated else self.shown():
            day = f" ({game.calendar.day(event.minute)})" if dated else ""
            lines[headings[event.weight]][event.audience].append(event_line(game, event) + day)
        for audience, line in waiting:
            lines[TO_DECIDE][audience].append(line)
        routine = lines[_ROUTINE][EVERYONE]
        routine += self.progress(None)
        routine += [f"{bold(c.name)}: {line}" for c in game.all(Company).values() if (line := self.routine(c.id))]
        told = [
            part(*texts, heading="" if self.daily and heading == _ROUTINE else heading, audience=audience)
            for heading, by_audience in lines.items()
            for audience, texts in by_audience.items()
        ]
        rolls = [
            part(*working, heading=game.calendar.day(minute), audience=audience, folded=True)
            for (minute, audience), working in self._rolls.items()
        ]
        return [*told, *rolls]

    def _stories(self) -> list[Event]:
        """Write the events as lines, and join those of one company under one heading."""
        stories: dict[object, Event] = {}
        for event in self.shown():
            key = HEADINGS[event.weight], event.audience, event.company or object()
            so_far = stories.get(key)
            stories[key] = so_far.but(text=f"{so_far.text} {sentence(event.text)}") if so_far else event
        return list(stories.values())

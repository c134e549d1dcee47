"""A treasury over time, and how long it lasts: the card of `/company chart`."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from bot.actions.ledger import treasury_line
from bot.rules.calendar import Calendar
from bot.rules.game import Game
from bot.rules.pictures import MOST_BALANCES, Balance, Date, TreasuryChart
from bot.rules.records import Company, LedgerKind
from bot.rules.report import Report, Tone, company_only, part, view
from bot.rules.ruleset import ONCE, Expense
from bot.rules.text import bold, counted, dotted

Mark = Literal["payday", "fee"]

MARKS: dict[str, Mark] = {LedgerKind.PAYDAY: "payday", LedgerKind.INCOME: "fee"}
STEPS = 40  # of a forecast; more could not be told apart
DATES = 5  # along the axis, at most
# The forecast is drawn for so many payments, or so many times the past, so that it never squeezes the past away.
AHEAD_PAYMENTS, AHEAD_TIMES = 24, 3


class Change(NamedTuple):
    """A line of the ledger."""

    entry: int
    position: int
    minute: int
    amount: int
    balance: int
    note: str
    kind: str
    action: str | None  # None where the journal lacks the entry


class Forecast:
    """What a treasury comes to if nothing more comes in."""

    def __init__(self, treasury: int, expenses: Iterable[Expense]) -> None:
        self.treasury = treasury
        self.expenses = [expense for expense in expenses if expense.amount > 0]
        self.regular = [expense for expense in self.expenses if expense.every < ONCE]
        self.dry = min(self._unmet(), default=None)  # the minute of the first payment that cannot be met

    def left(self, minute: int) -> int:
        """After all that falls due up to a minute. It goes below zero."""
        firsts = sum(expense.amount for expense in self.expenses if expense.first <= minute)
        repeats = sum(expense.amount * max(0, (minute - expense.first) // expense.every) for expense in self.regular)
        return self.treasury - firsts - repeats

    def _unmet(self) -> Iterator[int]:
        for expense in self.expenses:
            count = self.treasury // expense.amount + 1 if expense in self.regular else 1
            due = range(expense.first, expense.first + count * expense.every, expense.every)
            if (met := bisect_right(due, 0, key=lambda minute: -self.left(minute))) < count:
                yield due[met]

    def end(self, start: int, now: int) -> int:
        """Of a chart whose past begins at `start`."""
        if self.dry is None or not self.regular:
            return self.dry or max((expense.first for expense in self.expenses), default=now)
        longest = max(expense.every for expense in self.regular)
        return min(self.dry, now + max(AHEAD_TIMES * (now - start), AHEAD_PAYMENTS * longest))

    def balances(self, until: int) -> list[Balance]:
        """After each payment, or after some of them where they are too many to draw."""
        minutes = {until}
        for expense in self.expenses:
            due = range(expense.first, until, expense.every)
            minutes.update(due[:: len(due) * len(self.expenses) // STEPS + 1])
        return [Balance(minute=at, amount=max(0, self.left(at))) for at in sorted(minutes)[-MOST_BALANCES:]]


def marked(changes: Sequence[Change]) -> dict[Change, Mark]:
    """Find the lines that get a mark. A payday of several lines is marked once, at the last."""
    paydays = {(c.entry, c.minute): c for c in changes if c.kind == LedgerKind.PAYDAY}
    incomes = (change for change in changes if change.kind == LedgerKind.INCOME and change.amount > 0)
    return {change: MARKS[change.kind] for change in (*paydays.values(), *incomes)}


def card(game: Game, company: Company, changes: Sequence[Change], marks: dict[Change, Mark] | None) -> Report:
    """Make the card of these changes. Without marks, they are only a sample of the ledger."""
    calendar, now = game.calendar, game.minute
    history = [Balance(minute=min(c.minute, now), amount=c.balance, after=(marks or {}).get(c)) for c in changes]
    history.append(Balance(minute=now, amount=company.treasury))
    forecast, start = Forecast(company.treasury, game.ruleset.expenses(game, company)), history[0].minute
    end = forecast.end(start, now)
    picture = TreasuryChart(
        title=company.name,
        caption=game.ruleset.words.treasury.capitalize(),
        audience=company_only(company.id),
        history=tuple(history),
        forecast=tuple(forecast.balances(end)) if forecast.expenses else (),
        dates=tuple(_dates(calendar, start, end)),
        payday=game.ruleset.words.payday.capitalize(),
        fee=game.ruleset.words.income.capitalize(),
        holds=game.money(company.treasury),
        dry="" if forecast.dry is None else _due_day(game, forecast.dry),
    )
    return view(
        f"{company.name}: {game.ruleset.words.treasury}",
        treasury_line(game, company.id),
        part(*_past(game, changes, marks), heading=f"Since {calendar.day(start)}"),
        part(*_ahead(game, forecast), heading="Ahead"),
        tone=Tone.WARNING if any(forecast.dry == expense.first for expense in forecast.expenses) else Tone.PLAIN,
    ).but(pictures=(picture,))


def _due_day(game: Game, minute: int) -> str:
    """What falls due as a step ends belongs to that step."""
    return game.calendar.day(max(game.minute, minute - 1))


def _dates(calendar: Calendar, start: int, end: int) -> Iterator[Date]:
    """Where periods begin; or days, if the chart is too short for that."""
    length, name, most = max(calendar.lengths.values()), calendar.period, DATES
    if end - start < 2 * length:
        length, name, most = calendar.step_length, calendar.day, DATES - 1
    first = start // length * length
    for minute in range(first, end + 1, length * ((end - first) // length // most + 1)):
        yield Date(minute=max(minute, start), name=name(minute))


def _past(game: Game, changes: Sequence[Change], marks: dict[Change, Mark] | None) -> Iterator[str]:
    if not changes:
        yield "Nothing has come in or gone out."
        return
    high, low = (extreme(changes, key=lambda change: change.balance) for extreme in (max, min))
    words = game.ruleset.words
    if marks is None:
        yield f"It began with {game.money(changes[0].balance)}."
        yield f"The chart is an outline, without {words.payday}s and {words.income}s."
    else:
        gains = sum(change.amount for change in changes if change.amount > 0)
        losses = gains - sum(change.amount for change in changes)
        yield dotted(f"In {bold(game.money(gains))}", f"out {bold(game.money(losses))}")
        for kind, word in ((LedgerKind.PAYDAY, words.payday), (LedgerKind.INCOME, words.income)):
            if count := sum(change.kind == kind for change in marks):
                total = sum(abs(change.amount) for change in changes if change.kind == kind)
                yield f"{counted(count, word)}: {game.money(total)}"
    if high.balance > low.balance:
        shown = " shown" if marks is None else ""
        for word, change in (("Highest", high), ("Lowest", low)):
            yield f"{word}{shown}: {game.money(change.balance)} ({game.calendar.day(change.minute)})"


def _ahead(game: Game, forecast: Forecast) -> Iterator[str]:
    calendar = game.calendar
    units = {length: unit for unit, length in calendar.lengths.items()}
    for expense in forecast.expenses:
        span = units.get(expense.every) or counted(expense.every // calendar.step_length, calendar.step)
        when = f"each {span}, next on" if expense in forecast.regular else "on"
        yield f"{expense.name}: {game.money(expense.amount)} {when} {_due_day(game, expense.first)}"
    if forecast.dry is None:
        yield "Nothing falls due regularly, so it does not run dry."
    else:
        steps = counted(calendar.steps_until(game.minute, forecast.dry), calendar.step)
        yield f"With no more income it runs dry on {bold(_due_day(game, forecast.dry))}, in {steps}."

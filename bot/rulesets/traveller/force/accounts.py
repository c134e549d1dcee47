"""What a company has earned and spent since its last payout.

Every ledger line comes through `booked`. A line whose kind does not say whether it counts waits for a GM to say so,
which means that no new way of moving money can be left out of a payout unnoticed.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.records import LedgerKind, LedgerLine
from bot.rules.text import bold, counted, dotted
from bot.rulesets.traveller.force.pay import accrued, arrears
from bot.rulesets.traveller.records import Booking, Company
from bot.rulesets.traveller.words import cr

NAMED = 12  # sums that a payout's card names; the smallest of any more are added up


def booked(game: Game, line: LedgerLine) -> None:
    """Keep a new ledger line for the next payout."""
    if line.kind in (LedgerKind.PAYDAY, LedgerKind.ARREARS):
        company = game.get(Company, line.company)
        game.put(company.but(salaries=company.salaries - line.amount))
    elif line.kind is not LedgerKind.CAPITAL:
        counts = line.kind in (LedgerKind.INCOME, LedgerKind.EXPENSE)
        game.new(Booking, company=line.company, amount=line.amount, note=line.note, minute=line.minute, counts=counts)


def undecided(game: Game, company_id: int) -> list[Booking]:
    return [booking for booking in game.of(Booking, company_id) if not booking.counts]


class Account(NamedTuple):
    """All that a payout would count now."""

    bookings: list[Booking]
    salaries: int
    shortfall: int

    @property
    def net(self) -> int:
        return sum(booking.amount for booking in self.bookings) - self.salaries - self.shortfall

    @property
    def earned(self) -> int:
        return sum(booking.amount for booking in self.bookings if booking.amount > 0)

    @property
    def spent(self) -> int:
        return self.earned - self.net


def account_of(game: Game, company: Company, *, with_advance: bool = True) -> Account:
    """Add up a company's open account. A salary counts once it is earned, whether it is paid yet or not."""
    bookings = [one for one in game.of(Booking, company.id) if one.counts and (with_advance or not one.is_advance)]
    salaries = company.salaries + arrears(game, company.id) + accrued(game, company.id)
    return Account(bookings, max(0, salaries), company.shortfall)


def close(game: Game, company_id: int, account: Account) -> None:
    """Mark all of an account as counted. A loss carries forward."""
    company = game.get(Company, company_id)
    game.put(company.but(salaries=company.salaries - account.salaries, shortfall=max(0, -account.net)))
    for booking in account.bookings:
        game.drop(booking)


def change(amount: int) -> str:
    return f"{'−' if amount < 0 else '+'}{cr(abs(amount))}"


def sum_line(amount: int, note: str) -> str:
    return dotted(bold(change(amount)), note)


def account_lines(account: Account) -> Iterator[str]:
    """Name what an account counts: the earnings first, and then the costs."""
    yield from _largest(booking for booking in account.bookings if booking.amount > 0)
    if account.salaries:
        yield sum_line(-account.salaries, "Salaries")
    yield from _largest(booking for booking in account.bookings if booking.amount < 0)
    if account.shortfall:
        yield sum_line(-account.shortfall, "Carried forward from the last payout")


def _largest(bookings: Iterable[Booking]) -> Iterator[str]:
    totals: Counter[str] = Counter()
    for booking in bookings:
        totals[booking.note] += booking.amount
    notes = sorted(totals, key=lambda note: -abs(totals[note]))
    yield from (sum_line(totals[note], note) for note in notes[:NAMED])
    if rest := notes[NAMED:]:
        yield sum_line(sum(totals[note] for note in rest), f"{counted(len(rest), 'smaller sum')}, in the ledger")

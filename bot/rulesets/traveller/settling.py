"""A GM pays a company, for a ticket or without one, and first says which of its other sums count."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.actions import spending
from bot.rules import limits
from bot.rules.action import ANSWER, Access, Box, action
from bot.rules.events import EARNED, Weight
from bot.rules.fields import number, within
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.matters import Default, Matter, Urgency
from bot.rules.names import Ref, as_name
from bot.rules.records import LedgerKind
from bot.rules.report import MENU, Choice, Option, Part, Refusal, Report, Tone, confirm, offer, part, report, view
from bot.rules.text import bold, counted, dotted
from bot.rulesets.traveller import tickets
from bot.rulesets.traveller.force import accounts, payouts
from bot.rulesets.traveller.force.recruits import own_force, serving
from bot.rulesets.traveller.records import Booking, Company, Ticket
from bot.rulesets.traveller.words import cr


class Payment(Frozen):
    """What a GM has ordered to be paid."""

    company: int
    amount: int  # for a ticket, its whole fee with the advance
    name: str = ""
    ticket: int | None = None
    failed: bool = False


@action("traveller.payout", Access.GM)
def payout(
    game: Game, revenue: int, company: Ref | None = None, name: str | None = None, apart: bool = False
) -> Report:
    """Pay a company its revenue, and divide its profit. With `apart`, it is known not to be for its ticket."""
    own = own_force(game, company)
    payment = Payment(
        company=own.id, amount=within(revenue, 0, limits.MONEY, "The revenue"), name=as_name(name) if name else ""
    )
    if not apart and (ticket := tickets.held_by(game, own.id)):
        return view(
            f"Is this payout for {ticket.name}?",
            f"{bold(own.name)} has that ticket, and a payout does not settle it.",
            _as_agreed(game, own, ticket),
            tone=Tone.WARNING,
            choices=[
                *_settle_buttons(ticket),
                offer(f"Pay out {cr(revenue)} apart from it", payout, revenue, own.id, name, apart=True),
            ],
        )
    return pay(game, payment)


def _held(game: Game, ticket_id: int) -> tuple[Company, Ticket]:
    ticket = game.all(Ticket).get(ticket_id)
    if not ticket or ticket.company is None:
        raise Refusal("That ticket is settled already, or no company has it.")
    return game.get(Company, ticket.company), ticket


@action("traveller.ticket.settle", Access.GM, form=[Box("fee", "The whole fee, with the advance")])
def settle(game: Game, ticket: int, fee: str | None = None, failed: bool = False, confirmed: bool = False) -> Report:
    """End a ticket: as agreed, for another fee, or as failed, when the company keeps just its advance."""
    own, held = _held(game, ticket)
    whole = held.advance if failed else held.fee if fee is None else number("The fee", 0, limits.MONEY).read(fee)
    if not confirmed and (failed or whole < held.advance or not tickets.is_served(game, held)):
        return confirm(
            f"Settle {held.name} {'as failed' if failed else f'for {cr(whole)}'}?",
            None if tickets.is_served(game, held) else "Its weeks are not done yet, and this ends it.",
            *_outcome(game, own, held, whole),
            yes=offer("Settle", settle, held.id, fee, failed, confirmed=True),
        )
    return pay(game, Payment(company=own.id, amount=whole, name=held.name, ticket=held.id, failed=failed))


@action("traveller.pay", Access.GM)
def pay(game: Game, payment: Payment, confirmed: bool = False) -> Report:
    """Make a payment, once no sum is undecided. It asks first if the shares would leave the next payday short."""
    own = own_force(game, payment.company)
    if waiting := accounts.undecided(game, own.id):
        return _question(game, own, waiting, payment)
    making, yes = partial(_make, game, payment), offer("Pay out", pay, payment, confirmed=True)
    return (None if confirmed else spending.ask_if_short(game, own.id, making, "Pay out the shares?", yes)) or making()


def _make(game: Game, payment: Payment) -> Report:
    """Book a payment and share out the profit. Undecided sums stay for a later payout."""
    company_id, name = payment.company, payment.name
    if payment.ticket is None:
        game.book(company_id, payment.amount, f"Revenue: {name}" if name else "Revenue", kind=LedgerKind.INCOME)
    else:
        _, ticket = _held(game, payment.ticket)
        balance = payment.amount - ticket.advance
        note = "Advance paid back" if balance < 0 else "Balance" if ticket.advance else "Fee"
        game.book(company_id, balance, f"{note}: {name}", kind=LedgerKind.INCOME)
        game.drop(ticket)
    held, waiting = tickets.held_by(game, company_id), accounts.undecided(game, company_id)
    account = accounts.account_of(game, game.get(Company, company_id), with_advance=not held)
    if payment.ticket is None and not account.bookings:
        raise Refusal("The company has booked nothing to count since its last payout. Give a revenue above 0.")
    made = payouts.share_out(game, company_id, account)
    deed = f"earned {cr(payment.amount or account.earned)}" + (f" for “{name}”" if name else "")
    deed = f"failed the ticket “{name}”" if payment.failed else deed
    deed += f", and shared out {cr(made.shared)}, at {cr(made.each)} a share." if made.shared else "."
    game.tell("ticket" if payment.failed else EARNED, company_id, deed, Weight.DEED)
    if payment.ticket is None:
        title = f"the payout for {name}" if name else f"a payout of {cr(account.earned)}"
    else:
        title = f"{name} {'has failed' if payment.failed else 'is settled'}"
    if waiting:
        left = f"the payout left out {counted(len(waiting), 'undecided sum')}, which a GM can count in the next."
        game.tell("undecided", company_id, left)
    kept_back = (
        f"The advance for {bold(held.name)} counts when that ticket is settled." if held and held.advance else None
    )
    return payouts.card(game, game.get(Company, company_id), title, account, made, kept_back)


def _booking_line(game: Game, booking: Booking) -> str:
    return dotted(accounts.sum_line(booking.amount, booking.note), game.calendar.day(booking.minute))


def _question(game: Game, own: Company, waiting: Sequence[Booking], then: Payment | None) -> Report:
    """Ask a GM which undecided sums count, as many at a time as one menu takes."""
    asked = waiting[:MENU]
    ids, one = [booking.id for booking in asked], len(asked) == 1
    options = [Option(label=accounts.change(b.amount), value=str(b.id), description=b.note) for b in asked]
    return view(
        f"{own.name}: {'does this sum' if one else 'do these sums'} count?",
        "Earnings and expenses count in a payout. A loan or capital does not.",
        "The payout is made once you have answered." if then else None,
        part(*(_booking_line(game, booking) for booking in asked), heading="Undecided"),
        f"{counted(len(waiting) - len(asked), 'more sum')} will follow." if len(waiting) > len(asked) else None,
        tone=Tone.WARNING,
        choices=[
            offer("It counts" if one else "All count", decide, own.id, ids, ids, then),
            offer("It does not count" if one else "None counts", decide, own.id, ids, [], then),
            None if one else offer("Only these count…", decide, own.id, ids, ANSWER, then).menu(options, many=True),
        ],
    )


@action("traveller.undecided", Access.GM)
def review(game: Game, company: int, then: Payment | None = None) -> Report:
    own = own_force(game, company)
    if not (waiting := accounts.undecided(game, own.id)):
        raise Refusal(f"{bold(own.name)} has no undecided sums.")
    return _question(game, own, waiting, then)


@action("traveller.decide", Access.GM)
def decide(game: Game, company: int, asked: list[int], counting: list[int], then: Payment | None = None) -> Report:
    """Record which of the sums that were asked about count, and go on with the payment that waited for it."""
    own = own_force(game, company)
    bookings = [booking for booking in accounts.undecided(game, own.id) if booking.id in asked]
    if len(bookings) < len(asked):
        raise Refusal("This button is stale: some of those sums are decided already.")
    counts = [game.put(booking.but(counts=True)) for booking in bookings if booking.id in counting]
    left_out = [booking for booking in bookings if booking.id not in counting]
    for booking in left_out:
        game.drop(booking)
    loans = part(*(_booking_line(game, booking) for booking in left_out), heading="Not counted: loans or capital")
    more = accounts.undecided(game, own.id)
    if then and not more:
        card = pay(game, then)
        if card.logged:  # else it asks about payday, and the button below leads to that question
            return card.but(parts=(*card.parts, loans)) if left_out else card
    onward = offer("Decide the rest", review, own.id, then) if more else offer("Pay out", pay, then) if then else None
    return report(
        f"{own.name}: {counted(len(bookings), 'sum')} decided",
        part(*(_booking_line(game, booking) for booking in counts), heading="Counted in the next payout"),
        loans,
        choices=[onward.primary() if onward else None],
    )


def _outcome(game: Game, company: Company, ticket: Ticket, fee: int) -> Iterator[str]:
    """Say what settling a ticket now for this fee would pay."""
    balance = fee - ticket.advance
    made = payouts.split(game, serving(game, company.id), accounts.account_of(game, company).net + balance)
    if balance:
        yield f"The company would {'be paid' if balance > 0 else 'pay back'} {bold(cr(abs(balance)))}."
    else:
        yield (
            f"The company would keep its advance of {cr(ticket.advance)}."
            if ticket.advance
            else "Nothing would be paid."
        )
    if not made.profit:
        yield "There would be no profit to share."
    elif made.shares:
        shares = counted(made.shares, "share")
        yield f"That makes {shares} of {bold(cr(made.each))}, and {cr(made.kept)} for the commander."
    else:
        yield f"Nobody holds a share, so the commander would keep {cr(made.kept)}."
    if waiting := accounts.undecided(game, company.id):
        yield f"That leaves out {counted(len(waiting), 'undecided sum')}, which a GM is asked about first."


def _as_agreed(game: Game, company: Company, ticket: Ticket) -> Part:
    return part(*_outcome(game, company, ticket, ticket.fee), heading="If it were settled now, as agreed")


def _settle_buttons(ticket: Ticket) -> list[Choice]:
    return [
        offer("Settle", settle, ticket.id).repeatable(),
        offer("Another sum…", settle, ticket.id, ANSWER).repeatable(),
        offer("Failed", settle, ticket.id, failed=True).repeatable(),
    ]


@action("traveller.ticket.show")
def show(game: Game, company: int) -> Report:
    own = own_force(game, company)
    if not (ticket := tickets.held_by(game, own.id)):
        raise Refusal(f"{bold(own.name)} has no ticket now.")
    return view(
        f"{own.name}: {ticket.name}",
        *tickets.terms(game, ticket),
        tickets.progress(game, own, ticket),
        _as_agreed(game, own, ticket),
        choices=[tickets.go_button(game, own), *(_settle_buttons(ticket) if game.gm else ())],
    )


def due(game: Game, company: Company) -> Iterator[Matter]:
    """The matter of a ticket whose weeks are done."""
    ticket = tickets.held_by(game, company.id)
    if ticket and tickets.is_served(game, ticket):
        agreed = Payment(company=company.id, amount=ticket.fee, name=ticket.name, ticket=ticket.id)
        buttons = _settle_buttons(ticket)
        yield Matter(
            key=f"settle:{ticket.id}",
            company=company.id,
            urgency=Urgency.PRESSING,
            text=f"settle “{ticket.name}”. Its weeks are done, and its fee is {cr(ticket.fee)}.",
            detail=list(_outcome(game, company, ticket, ticket.fee)),
            choices=buttons,
            advice=buttons[0],
            for_gms=True,
            default=Default("it is settled as agreed", partial(_make, game, agreed)),
        )


def to_decide(game: Game, company: Company) -> Iterator[Matter]:
    if waiting := accounts.undecided(game, company.id):
        text = f"say whether the next payout counts {counted(len(waiting), 'sum')} in the ledger."
        button = offer("Decide", review, company.id).repeatable()
        yield Matter("undecided", company.id, Urgency.OPEN, text, [button], for_gms=True)

"""Tickets (house): a job that a GM offers, that a company accepts and travels to, and that lasts some weeks."""

from collections.abc import Iterator
from functools import partial

from bot.actions import inbox, spending
from bot.actions.access import find_settlement
from bot.actions.ledger import treasury_line
from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.digest import Digest
from bot.rules.events import Weight
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.names import Ref, as_name, as_note, match
from bot.rules.records import LedgerKind
from bot.rules.report import GMS, Choice, Refusal, Report, Tone, confirm, offer, part, report
from bot.rules.text import bold, command, counted, dotted
from bot.rulesets.traveller import signing
from bot.rulesets.traveller.calendar import WEEK, calendar_of, weeks_until
from bot.rulesets.traveller.force import accounts, payouts
from bot.rulesets.traveller.force.pay import Salaries, next_month, next_payday, payday_line
from bot.rulesets.traveller.force.recruits import own_force, serving
from bot.rulesets.traveller.passage import Passage, is_in_jump, jump_line, passage_to, require_arrived
from bot.rulesets.traveller.records import Booking, Company, Ticket, World
from bot.rulesets.traveller.words import cr
from bot.rulesets.traveller.worlds import world_of

MOST_WEEKS = 520
MOST_OFFERS = 10


def on_offer(game: Game) -> list[Ticket]:
    return [ticket for ticket in game.all(Ticket).values() if ticket.company is None]


def held_by(game: Game, company_id: int) -> Ticket | None:
    return next((ticket for ticket in game.all(Ticket).values() if ticket.company == company_id), None)


def is_served(game: Game, ticket: Ticket) -> bool:
    return ticket.ends is not None and ticket.ends <= game.minute


def _destination(game: Game, company: Company, ticket: Ticket) -> World | None:
    """The world that a company must still go to before a ticket's weeks begin."""
    if ticket.ends is not None or ticket.world is None or ticket.world == company.settlement:
        return None
    return game.get(World, ticket.world)


def terms(game: Game, ticket: Ticket) -> Iterator[str]:
    where = f" on {bold(game.get(World, ticket.world).name)}" if ticket.world else ""
    yield dotted(ticket.patron and f"For {bold(ticket.patron)}", counted(ticket.weeks, "week") + where)
    yield f"Fee {bold(cr(ticket.fee))}" + (f", of which {cr(ticket.advance)} in advance" if ticket.advance else "")
    if ticket.details:
        yield ticket.details


def prospects(game: Game, company: Company, ticket: Ticket) -> Iterator[str]:
    """Say what an offered ticket would leave a company, and what a share would come to, as its force stands now."""
    there = _destination(game, company, ticket)
    passage = passage_to(game, company, there) if there else Passage()
    weeks = ticket.weeks + passage.weeks
    ends, payroll, force = game.minute + weeks * WEEK, Salaries(game).total, serving(game, company.id)
    turn = min(ends, next_payday(game))
    later = next_month(force) if turn == next_payday(game) else force
    salaries = (payroll(force) * (turn - game.minute) + payroll(later) * (ends - turn)) // calendar_of(game).month
    left, earlier = ticket.fee - salaries - passage.cost, accounts.account_of(game, company).net
    made = payouts.split(game, later, left + earlier)
    if passage.weeks:
        yield from passage.lines()
    yield f"Salaries for {counted(weeks, 'week')}{', with the passage' * bool(passage.weeks)}: {cr(salaries)}"
    yield f"That leaves {bold(cr(left))}." if left >= 0 else f"⚠️ That is a loss of {bold(cr(-left))}."
    if earlier:
        yield f"The payout also counts {cr(abs(earlier))} of earlier {'earnings' if earlier > 0 else 'costs'}."
    if made.profit:
        share = f"A share would come to {bold(cr(made.each))}" if made.shares else "Nobody holds a share"
        yield f"{share}, and the commander would keep {cr(made.kept)}."
    elif left >= 0:
        yield "There would be no profit to share."


def progress(game: Game, company: Company, ticket: Ticket) -> str:
    if is_served(game, ticket):
        return "The ticket's weeks are done, and it waits for a GM to settle it."
    if there := _destination(game, company, ticket):
        return f"The ticket's weeks begin when the company is on {bold(there.name)}."
    assert ticket.ends is not None
    ends = f"The ticket ends in {bold(weeks_until(game, ticket.ends))}."
    return f"{jump_line(game, company)} {ends}" if is_in_jump(game, company) else ends


def outlook(game: Game, company: Company) -> Iterator[str]:
    """Lines for `/clock` and the company's card."""
    if ticket := held_by(game, company.id):
        balance = ticket.fee - ticket.advance
        yield f"{bold(ticket.name)}: {f'{cr(balance)} is still to be paid' if balance else 'paid in advance'}."
        yield progress(game, company, ticket)
    elif is_in_jump(game, company):
        yield jump_line(game, company)


@action("traveller.ticket", Access.GM)
def post(
    game: Game,
    name: str,
    fee: int,
    weeks: int,
    world: Ref | None = None,
    patron: str | None = None,
    advance: int = 0,
    details: str | None = None,
) -> Report:
    """Offer a ticket to every company. The first to accept it has it."""
    name, offered = as_name(name), on_offer(game)
    if match(name, (ticket.name for ticket in offered)):
        raise Refusal(f"A ticket named {bold(name)} is on offer already. Withdraw it, or choose another name.")
    if len(offered) >= MOST_OFFERS:
        raise Refusal(f"At most {MOST_OFFERS} tickets can be on offer. Withdraw one in your {command('inbox')}.")
    ticket = game.new(
        Ticket,
        name=name,
        fee=within(fee, 1, limits.MONEY, "The fee"),
        weeks=within(weeks, 1, MOST_WEEKS, "The number of weeks"),
        advance=within(advance, 0, fee, "The advance is part of the fee, so it"),
        world=None if world is None else find_settlement(game, world, World).id,
        patron=as_name(patron) if patron else "",
        details=as_note(details) if details else "",
    )
    free = [company for company in game.companies(Company) if not held_by(game, company.id)]
    only = free[0] if len(free) == 1 else None
    return report(
        f"A ticket is offered: {name}",
        *terms(game, ticket),
        part(*prospects(game, only, ticket), heading=f"For {only.name}") if only else None,
        None if only else f"The first company to accept it has it. {command('inbox')} shows what it would leave yours.",
        choices=[offer("Accept", accept, ticket.id, only.id if only else None), offer("Withdraw", withdraw, ticket.id)],
    )


def _offered(game: Game, ticket_id: int) -> Ticket:
    ticket = game.all(Ticket).get(ticket_id)
    if not ticket:
        raise Refusal("That ticket is no longer on offer.")
    if ticket.company is not None:
        raise Refusal(f"{bold(game.get(Company, ticket.company).name)} has accepted {bold(ticket.name)} already.")
    return ticket


@action("traveller.ticket.withdraw", Access.GM)
def withdraw(game: Game, ticket: int) -> Report:
    game.drop(offered := _offered(game, ticket))
    return report(f"A ticket is withdrawn: {offered.name}", "No company can accept it now.")


@action("traveller.ticket.decline")
def decline(game: Game, ticket: int, company: int) -> Report:
    own, offered = own_force(game, company), _offered(game, ticket)
    if own.id in offered.declined:
        raise Refusal(f"{bold(own.name)} has declined {bold(offered.name)} already.")
    offered = game.put(offered.but(declined=(*offered.declined, own.id)))
    if by_all := all(other.id in offered.declined for other in game.companies()):
        game.drop(offered)
    fate = "The offer is closed." if by_all else "Another company can still accept it."
    return report(f"{own.name} declines {offered.name}", fate)


@action("traveller.ticket.accept")
def accept(game: Game, ticket: int, company: int | None = None) -> Report:
    own, offered = own_force(game, company), _offered(game, ticket)
    if held := held_by(game, own.id):
        raise Refusal(f"A company serves one ticket at a time, and {bold(own.name)} has {bold(held.name)}.")
    expected = list(prospects(game, own, offered))
    game.put(offered.but(company=own.id))
    if offered.advance:
        game.book(own.id, offered.advance, f"Advance: {offered.name}", kind=LedgerKind.INCOME)
        game.put(game.of(Booking, own.id)[-1].but(is_advance=True))
    patron = f" from {offered.patron}" if offered.patron else ""
    game.tell("ticket", own.id, f"accepted the ticket “{offered.name}”{patron}.", Weight.DEED)
    state = moved(game, own.id)
    return report(
        f"{own.name} accepts {offered.name}",
        *terms(game, offered),
        *state,
        f"The advance is paid. {treasury_line(game, own.id)}" if offered.advance else None,
        part(*expected, heading="As the force stands now"),
        tone=Tone.GOOD,
        choices=[go_button(game, own)],
    )


def moved(game: Game, company_id: int) -> list[str]:
    """Start or put off a ticket's weeks, now that its company's place has changed. Returns how the ticket stands."""
    company, ticket = game.get(Company, company_id), held_by(game, company_id)
    if not ticket:
        return []
    if ticket.ends is None or ticket.ends - ticket.weeks * WEEK > game.minute:
        begins = max(game.minute, company.arrives)
        is_there = ticket.world in (None, company.settlement)
        ticket = game.put(ticket.but(ends=begins + ticket.weeks * WEEK if is_there else None))
    return [progress(game, company, ticket)]


def skipped(game: Game, company: Company, world: World) -> str | None:
    """Tell of the weeks and fares that a free move to this world takes off the passage to the company's ticket."""
    ticket = held_by(game, company.id)
    if not ticket or not (there := _destination(game, company, ticket)):
        return None
    whole, rest = (passage_to(game, one, there) for one in (company, company.but(settlement=world.id)))
    if rest.weeks >= whole.weeks:
        return None
    fares = f" and {cr(whole.cost - rest.cost)} in fares" if whole.cost > rest.cost else ""
    saved = f"{counted(whole.weeks - rest.weeks, 'week')}{fares}"
    game.tell("skipped", company.id, f"skipped {saved} on the way to “{ticket.name}”.")
    return (
        f"⚠️ This free move skips {bold(saved)} on the way to {bold(ticket.name)}. If the company has no ship "
        f"of its own, a GM takes it back with {command('gm undo')}, and {command('inbox')} offers the passage again."
    )


def go_button(game: Game, company: Company) -> Choice | None:
    ticket = held_by(game, company.id)
    there = ticket and _destination(game, company, ticket)
    if not there or is_in_jump(game, company):
        return None
    return offer(f"Go to {there.name}", embark, company.id).repeatable()


@action("traveller.ticket.go")
def embark(game: Game, company: int, price: int | None = None, world: int | None = None) -> Report:
    """Take a company to its ticket's world. It states the price first, and again if that has changed since."""
    own = own_force(game, company)
    require_arrived(game, own)
    ticket = held_by(game, own.id)
    if not ticket or not (there := _destination(game, own, ticket)):
        raise Refusal(f"{bold(own.name)} has no ticket on another world to go to.")
    passage, losses = passage_to(game, own, there), signing.at_stake(game, own.id)
    leaving = partial(_leave, game, own, there, passage)
    if (price, world) == (passage.cost, there.id) or not (passage.weeks or losses):
        return leaving()
    question = f"Leave for {there.name}?"
    yes = offer(
        f"Pay {cr(passage.cost)} and leave" if passage.cost else "Leave", embark, own.id, passage.cost, there.id
    )
    lines = [*passage.lines(), f"⚠️ You would leave behind {losses}." if losses else None]
    if passage.cost:
        return spending.quote(game, own.id, leaving, question, yes, *lines)
    return confirm(question, *lines, yes=yes)


def _leave(game: Game, company: Company, there: World, passage: Passage) -> Report:
    game.put(company.but(settlement=there.id, arrives=game.minute + passage.weeks * WEEK))
    game.book(company.id, -passage.cost, f"Passage to {there.name}", kind=LedgerKind.EXPENSE)
    kind, deed = ("departed", "left for") if passage.weeks else ("travelled", "travelled to")
    game.tell(kind, company.id, f"{deed} {there.name}.", Weight.DEED)
    return report(
        f"{company.name}: {'bound for' if passage.weeks else 'now on'} {there.name}",
        *passage.lines(),
        *signing.forfeit(game, company.id),
        *moved(game, company.id),
        treasury_line(game, company.id),
        payday_line(game, game.get(Company, company.id)),
    )


def week_ends(game: Game, company: Company, digest: Digest) -> None:
    if company.arrives == game.minute:
        digest.news(company, f"arrived on {world_of(game, company).name}.", kind="arrived")
    if (ticket := held_by(game, company.id)) and ticket.ends == game.minute:
        digest.news(company, f"has served the {counted(ticket.weeks, 'week')} of “{ticket.name}”.", kind="ticket")


def matters(game: Game, company: Company) -> Iterator[Matter]:
    """The tickets that a free company can accept, or the passage that its own ticket waits for."""
    if ticket := held_by(game, company.id):
        if (going := go_button(game, company)) and (there := _destination(game, company, ticket)):
            passage = passage_to(game, company, there)
            text = f"“{ticket.name}” begins when the company is on {bold(there.name)}."
            advice = going if passage.cost <= spending.spare(game, company.id) or not passage.cost else None
            key, detail = f"passage:{ticket.id}", passage.lines()
            yield Matter(key, company.id, Urgency.DUE, text, [going], advice, detail=detail, has_own_cards=True)
        return
    for ticket in on_offer(game):
        if company.id not in ticket.declined:
            yield Matter(
                key=f"ticket:{ticket.id}",
                company=company.id,
                urgency=Urgency.DUE,
                text=f"the ticket “{ticket.name}” is on offer.",
                detail=[*terms(game, ticket), *prospects(game, company, ticket)],
                choices=[
                    offer(f"Accept {ticket.name}", accept, ticket.id, company.id),
                    offer("Decline", decline, ticket.id, company.id),
                ],
            )


@inbox.of_the_campaign
def withdrawals(game: Game) -> list[Matter]:
    """The tickets on offer, as a GM's inbox lists them."""
    return [
        Matter(
            key=f"offered:{ticket.id}",
            company=None,
            urgency=Urgency.OPEN,
            text=f"the ticket “{ticket.name}” waits for a company to accept it.",
            choices=[offer(f"Withdraw {ticket.name}", withdraw, ticket.id)],
            for_gms=True,
            audience=GMS,
        )
        for ticket in on_offer(game)
    ]


def disbanded(game: Game, company_id: int) -> list[str]:
    if not (ticket := held_by(game, company_id)):
        return []
    game.drop(ticket)
    return [f"The ticket {bold(ticket.name)} ends unpaid."]


def world_removed(game: Game, world_id: int) -> list[str]:
    """Untie tickets from a world that a GM removes."""
    tickets = [
        game.put(ticket.but(world=None)) for ticket in list(game.all(Ticket).values()) if ticket.world == world_id
    ]
    for ticket in tickets:
        if ticket.company is not None:
            moved(game, ticket.company)
    return [f"The ticket {bold(ticket.name)} is served wherever its company is." for ticket in tickets]

"""Money that players and GMs move by hand."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from bot.actions import mercs, spending
from bot.actions.access import find_company, own_company, require_trust
from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.events import EARNED, Weight
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.matters import Later, Matter, Urgency
from bot.rules.names import as_note
from bot.rules.records import Company, LedgerKind, Merc
from bot.rules.report import Choice, Refusal, Report, Tone, offer, report
from bot.rules.text import bold, counted, listed


def treasury_line(game: Game, company_id: int) -> str:
    held = game.money(game.get(Company, company_id).treasury)
    return f"{game.ruleset.words.treasury.capitalize()} {bold(held)}"


def affordable(dues: Iterable[int], treasury: int) -> list[bool]:
    """Say which dues a treasury can pay. They are taken in order, and each is paid in full or not at all."""
    met = []
    for due in dues:
        met.append(due <= treasury)
        treasury -= due if met[-1] else 0
    return met


def _by_hand(
    game: Game, company: Company, amount: int, note: str, kind: LedgerKind, remark: str | None = None
) -> Report:
    game.book(company.id, amount, note, kind=kind)
    return report(
        f"{company.name}: {game.money(abs(amount))} {'in' if amount > 0 else 'out'}",
        note,
        remark,
        treasury_line(game, company.id),
        tone=Tone.GOOD if amount > 0 else Tone.PLAIN,
    )


@action("company.spend")
def spend(game: Game, amount: int, note: str, company: int | None = None, confirmed: bool = False) -> Report:
    own, price = own_company(game, company), within(amount, 1, limits.MONEY, "The amount")
    payment = partial(_by_hand, game, own, -price, as_note(note), LedgerKind.EXPENSE)
    if confirmed or spending.spare(game, own.id) >= price:
        return payment()
    yes = offer(f"Spend {game.money(price)}", spend, price, note, own.id, confirmed=True)
    return spending.ask_if_short(game, own.id, payment, f"Spend {game.money(price)}?", yes) or payment()


@action("company.earn")
def earn(game: Game, amount: int, note: str) -> Report:
    require_trust(game, "book earnings")
    company, note = own_company(game), as_note(note)
    game.tell(EARNED, company.id, f"earned {game.money(amount)}: {note}", Weight.DEED)
    return _by_hand(game, company, within(amount, 1, limits.MONEY, "The amount"), note, LedgerKind.INCOME)


@action("gm.money", Access.GM)
def grant(game: Game, company: str, amount: int, note: str | None = None, counts: bool | None = None) -> Report:
    """Give or take money. In a game with payouts, `counts` tells an earning or an expense from a loan or capital."""
    if not within(amount, -limits.MONEY, limits.MONEY, "The amount"):
        raise Refusal("The amount cannot be 0. A positive one gives, and a negative one takes.")
    if counts is not None and not game.ruleset.has_payouts:
        raise Refusal(f"{game.ruleset.name} has no payouts for a sum to count in. Leave out the option counts.")
    kind, remark = {
        True: (LedgerKind.INCOME if amount > 0 else LedgerKind.EXPENSE, "It counts in the next payout."),
        False: (LedgerKind.CAPITAL, "It is a loan or capital, so no payout counts it."),
        None: (LedgerKind.OTHER, "The next payout asks a GM whether it counts."),
    }[counts]
    note = as_note(note or "By the GM's hand")
    return _by_hand(game, find_company(game, company), amount, note, kind, remark if game.ruleset.has_payouts else None)


class Repayment(NamedTuple):
    paid: list[Merc]
    total: int
    still_owed: int


def repay(game: Game, own: Company) -> Repayment:
    """Pay as many arrears as the treasury meets."""
    owed = [merc for merc in game.of(Merc, own.id) if merc.arrears]
    if not owed:
        raise Refusal(f"Nobody is owed anything by {bold(own.name)}.")
    met = affordable((merc.arrears for merc in owed), own.treasury)
    paid = [merc for merc, covered in zip(owed, met, strict=True) if covered]
    if not paid:
        raise Refusal(
            f"Arrears are paid in full or not at all. The smallest is {game.money(min(m.arrears for m in owed))}, "
            f"and the {game.ruleset.words.treasury} holds {game.money(own.treasury)}."
        )
    total = sum(merc.arrears for merc in paid)
    left = sum(merc.arrears for merc in owed) - total
    whom = counted(len(paid), game.ruleset.words.merc, game.ruleset.words.mercs)
    game.book(own.id, -total, f"Arrears of {whom}", kind=LedgerKind.ARREARS)
    for merc in paid:
        game.put(merc.but(arrears=0))
    return Repayment(paid, total, left)


@action("company.pay")
def pay_arrears(game: Game, company: int | None = None, confirmed: bool = False) -> Report:
    own = own_company(game, company)
    payment, yes = partial(repay, game, own), offer("Pay them now", pay_arrears, own.id, confirmed=True)
    if not confirmed and (question := spending.ask_if_short(game, own.id, payment, "Pay the arrears?", yes)):
        return question
    paid, total, left = payment()
    whom = counted(len(paid), game.ruleset.words.merc, game.ruleset.words.mercs)
    return report(
        f"{own.name}: {game.money(total)} of arrears paid",
        f"Paid up: {listed(merc.name for merc in paid) if len(paid) <= 20 else whom}.",
        f"Still owed: {bold(game.money(left))}" if left else "Nobody is owed anything now.",
        treasury_line(game, own.id),
        tone=Tone.WARNING if left else Tone.GOOD,
    )


def arrears_button(game: Game, company: Company) -> Choice | None:
    """The button that pays arrears, if the treasury covers anyone's. It is not advised if it would harm payday."""
    if not any(0 < merc.arrears <= company.treasury for merc in game.of(Merc, company.id)):
        return None
    button = offer("Pay arrears", pay_arrears, company.id).repeatable()
    return button.advised(not spending.ask_if_short(game, company.id, partial(repay, game, company), "", button))


def arrears_matter(game: Game, company: Company) -> Iterator[Matter]:
    """The matter of unpaid mercs."""
    if owed := [merc.arrears for merc in game.of(Merc, company.id) if merc.arrears]:
        words, payment = game.ruleset.words, Later(lambda: filter(None, [arrears_button(game, company)]))
        yield Matter(
            key="arrears",
            company=company.id,
            urgency=Urgency.PRESSING,
            text=f"{counted(len(owed), words.merc, words.mercs)} went unpaid. Arrears: {game.money(sum(owed))}.",
            choices=payment,
            advice=lambda: next((button for button in payment if button.style == "primary"), None),
        )


def payday_matter(game: Game, company: Company, payday: int, cost: int, short: int, *, lapse: str) -> Matter:
    """The matter of a payday that the treasury cannot meet. A ruleset adds its own remedies."""
    steps = counted(game.calendar.steps_until(game.minute, payday), game.calendar.step)
    return Matter(
        key=f"payday:{payday}",
        company=company.id,
        urgency=Urgency.PRESSING,
        text=f"payday in {steps} takes {game.money(cost)}, "
        f"and the {game.ruleset.words.treasury} is {bold(game.money(short))} short.",
        choices=[mercs.roster_button(company.id)],
        lapse=lapse,
        due=payday,
    )

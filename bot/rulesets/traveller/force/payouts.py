"""Dividing a company's profit between its commander and the recruits who hold shares."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from bot.actions import spending
from bot.actions.access import require_captain
from bot.actions.ledger import arrears_button, treasury_line
from bot.rules import limits
from bot.rules.action import action
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.records import LedgerKind
from bot.rules.report import Refusal, Report, Tone, offer, part, report
from bot.rules.text import bold, command, counted, dotted
from bot.rulesets.traveller.force import accounts, scheme
from bot.rulesets.traveller.force.accounts import Account
from bot.rulesets.traveller.force.pay import Pay, accrued
from bot.rulesets.traveller.force.ranks import Ranks
from bot.rulesets.traveller.force.recruits import own_force, serving
from bot.rulesets.traveller.records import Company, Recruit
from bot.rulesets.traveller.words import cr, group


class Split(NamedTuple):
    profit: int
    shares: int
    each: int

    @property
    def shared(self) -> int:
        return self.shares * self.each

    @property
    def kept(self) -> int:
        """The commander's part, with the odd credits."""
        return self.profit - self.shared


def split(game: Game, force: Iterable[Recruit], net: int) -> Split:
    """Work out how a company's earnings, less its costs, would be divided."""
    ranks, profit = game.rules(Ranks), max(0, net)
    shares = sum(ranks.shares(recruit) for recruit in force if recruit.shares)
    each = int(profit * (1 - game.rules(Pay).shares.commander)) // shares if shares else 0
    return Split(profit, shares, each)


def share_out(game: Game, company_id: int, account: Account) -> Split:
    """Close an account, pay the shares, and set the commander's part aside."""
    made = split(game, serving(game, company_id), account.net)
    accounts.close(game, company_id, account)
    game.book(company_id, -made.shared, f"{counted(made.shares, 'share')} of {cr(made.each)}", kind=LedgerKind.CAPITAL)
    company = game.get(Company, company_id)
    game.put(company.but(undrawn=company.undrawn + made.kept))
    return made


def card(game: Game, own: Company, title: str, account: Account, made: Split, *notes: str | None) -> Report:
    """The card of a payout that has been made."""
    unpaid = min(account.salaries, accrued(game, own.id))
    if account.net < 0:
        outcome = [f"No profit. The shortfall of {bold(cr(-account.net))} carries forward."]
    else:
        outcome = [
            f"Profit {bold(cr(made.profit))}",
            f"{counted(made.shares, 'share')} of {bold(cr(made.each))}" if made.shares else "Nobody holds a share.",
            f"The commander keeps {bold(cr(made.kept))}, in the treasury until drawn.",
        ]
    return report(
        f"{own.name}: {title}",
        f"Earnings {cr(account.earned)}",
        f"Salaries and expenses {cr(account.spent)}",
        *outcome,
        *notes,
        *scheme.coming_moves(game, own.id),
        scheme.left_as_they_are(game, own) if own.shares else None,
        treasury_line(game, own.id),
        part(
            *accounts.account_lines(account),
            f"{cr(unpaid)} of the salaries is this month's, and leaves the treasury on payday." if unpaid else None,
            heading="What was counted",
        ),
        part(*_cuts(game, own.id, made.each), heading="Shares") if made.each else None,
        tone=Tone.GOOD if made.profit else Tone.WARNING,
        choices=[
            arrears_button(game, game.get(Company, own.id)),
            offer(f"Draw {cr(made.kept)}", draw, made.kept, own.id) if made.kept else None,
            scheme.move_button(game, own) if own.shares else None,
        ],
    )


def _cuts(game: Game, company_id: int, each: int) -> Iterator[str]:
    ranks = game.rules(Ranks)
    holders = Counter((ranks.rung[r.rank], r.role, ranks.shares(r)) for r in scheme.shareholders(game, company_id))
    for (rung, role, held), count in sorted(holders.items(), reverse=True):
        who = group(ranks.ladder[rung].name, role, count)
        yield dotted(who, counted(held, "share"), cr(held * each) + " each" * (count > 1))


def standing(game: Game, company: Company) -> Iterator[str]:
    """Lines for a company's card: what waits for the next payout, and what the commander can draw."""
    account = accounts.account_of(game, company)
    if account.earned:
        yield f"Earnings for the next payout: {cr(account.earned)}"
    if account.spent:
        yield f"Costs to come off the next payout: {cr(account.spent)}"
    if waiting := accounts.undecided(game, company.id):
        yield f"A GM has yet to say whether the next payout counts {counted(len(waiting), 'other sum')}."
    if company.undrawn:
        yield f"The commander can {command('traveller draw')} {bold(cr(company.undrawn))}."


@action("traveller.draw")
def draw(game: Game, amount: int, company: int | None = None, confirmed: bool = False) -> Report:
    own = own_force(game, company)
    require_captain(game, own)
    if within(amount, 1, limits.MONEY, "The amount") > own.undrawn:
        raise Refusal(
            f"The commander's undrawn profit is {cr(own.undrawn)}. It grows with each {command('traveller payout')}."
        )
    if not confirmed:
        yes = offer(f"Draw {cr(amount)}", draw, amount, own.id, confirmed=True)
        if question := spending.ask_if_short(
            game, own.id, partial(draw, game, amount, own.id, True), f"Draw {cr(amount)}?", yes
        ):
            return question
    game.put(own.but(undrawn=own.undrawn - amount))
    game.book(own.id, -amount, "Drawn by the commander", kind=LedgerKind.CAPITAL)
    return report(
        f"{own.name}: the commander draws {cr(amount)}",
        f"Undrawn profit {cr(own.undrawn - amount)}",
        treasury_line(game, own.id),
    )

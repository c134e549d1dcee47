"""The share scheme: joining it, paying out a ticket's revenue, and the commander's profit."""

from collections import Counter
from collections.abc import Iterator

from bot.actions.access import require_captain
from bot.actions.ledger import treasury_line
from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Ref
from bot.rules.report import Refusal, Report, Tone, offer, part, report, view
from bot.rules.text import bold, command, counted, dotted
from bot.rulesets.traveller.force.pay import Pay, arrears, arrears_button
from bot.rulesets.traveller.force.ranks import Ranks
from bot.rulesets.traveller.force.recruits import own_force, serving
from bot.rulesets.traveller.records import Company, Recruit
from bot.rulesets.traveller.words import cr, group


def costs(game: Game, company: Company) -> int:
    """Salaries, paid or owed, and expenses that no payout has covered. Paying arrears leaves it as it is."""
    return company.expenses + arrears(game, company.id) - company.recovered


def shareholders(game: Game, company_id: int) -> list[Recruit]:
    return [recruit for recruit in serving(game, company_id) if recruit.shares]


def accounts(game: Game, company: Company) -> Iterator[str]:
    if holders := shareholders(game, company.id):
        held = sum(map(game.rules(Ranks).shares, holders))
        yield f"On the share scheme: {counted(len(holders), 'recruit')} with {counted(held, 'share')}"
    if uncovered := costs(game, company):
        yield f"Costs to come off the next payout: {cr(uncovered)}"
    if company.undrawn:
        yield f"The commander can {command('traveller draw')} {bold(cr(company.undrawn))}."


def terms(shares: bool) -> str:
    return "the share scheme" if shares else "full salary"


@action("traveller.scheme")
def scheme(game: Game, shares: bool | None = None, company: int | None = None) -> Report:
    own = own_force(game, company)
    rules = game.rules(Pay).shares
    if shares is None:
        return view(
            f"{own.name}: new recruits sign on {terms(own.shares)}",
            *accounts(game, own),
            part(*rules.lines(), heading="The share scheme"),
            choices=[offer(f"Change to {terms(not own.shares)}", scheme, not own.shares, own.id)],
        )
    if shares == own.shares:
        raise Refusal(f"New recruits of {bold(own.name)} already sign on {terms(shares)}.")
    game.put(own.but(shares=shares))
    return report(
        f"{own.name}: new recruits sign on {terms(shares)}",
        *(rules.lines() if shares else ()),
        "Those who already serve keep the terms on which they signed.",
    )


@action("traveller.payout", Access.GM)
def payout(game: Game, revenue: int, company: Ref | None = None) -> Report:
    own = own_force(game, company)
    ranks, uncovered = game.rules(Ranks), costs(game, own)
    profit = max(0, within(revenue, 1, limits.MONEY, "The revenue") - uncovered)
    holders = Counter((ranks.rung[r.rank], r.role, ranks.shares(r)) for r in shareholders(game, own.id))
    shares = sum(held * count for (_, _, held), count in holders.items())
    each = int(profit * (1 - game.rules(Pay).shares.commander)) // shares if shares else 0
    kept = profit - each * shares
    game.put(own.but(recovered=own.recovered + revenue - profit, undrawn=own.undrawn + kept))
    game.book(own.id, revenue, "Revenue")
    game.book(own.id, -each * shares, f"{counted(shares, 'share')} of {cr(each)}", expense=False)
    if revenue < uncovered:
        outcome = [f"No profit. The shortfall of {bold(cr(uncovered - revenue))} carries forward."]
    else:
        outcome = [
            f"Profit {bold(cr(profit))}",
            f"{counted(shares, 'share')} of {bold(cr(each))}" if shares else "Nobody holds a share.",
            f"The commander keeps {bold(cr(kept))}, in the treasury until drawn.",
        ]
    cuts = (
        dotted(
            group(ranks.ladder[rung].name, role, count), counted(held, "share"), cr(held * each) + " each" * (count > 1)
        )
        for (rung, role, held), count in sorted(holders.items(), reverse=True)
    )
    return report(
        f"{own.name}: a payout of {cr(revenue)}",
        f"Salaries and expenses {cr(uncovered)}",
        *outcome,
        treasury_line(game, own.id),
        part(*cuts, heading="Shares") if each else None,
        tone=Tone.GOOD if profit else Tone.WARNING,
        choices=[
            arrears_button(own) if arrears(game, own.id) else None,
            offer(f"Draw {cr(kept)}", draw, kept, own.id) if kept else None,
        ],
    )


@action("traveller.draw")
def draw(game: Game, amount: int, company: int | None = None) -> Report:
    own = own_force(game, company)
    require_captain(game, own)
    if within(amount, 1, limits.MONEY, "The amount") > own.undrawn:
        raise Refusal(
            f"The commander's undrawn profit is {cr(own.undrawn)}. It grows with each {command('traveller payout')}."
        )
    game.put(own.but(undrawn=own.undrawn - amount))
    game.book(own.id, -amount, "Drawn by the commander", expense=False)
    return report(
        f"{own.name}: the commander draws {cr(amount)}",
        f"Undrawn profit {cr(own.undrawn - amount)}",
        treasury_line(game, own.id),
    )

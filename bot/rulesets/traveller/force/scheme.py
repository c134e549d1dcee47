"""The share scheme: who is on it, and moving a force onto it or off it."""

from collections import Counter
from collections.abc import Iterator

from bot.actions import spending
from bot.rules.action import action
from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rules.report import Choice, Refusal, Report, Tone, confirm, offer, part, report, view
from bot.rules.text import bold, counted
from bot.rulesets.traveller.calendar import weeks_until
from bot.rulesets.traveller.force.pay import Pay, Salaries, next_payday, payday_line
from bot.rulesets.traveller.force.ranks import Ranks
from bot.rulesets.traveller.force.recruits import own_force, serving
from bot.rulesets.traveller.records import Company, Recruit
from bot.rulesets.traveller.words import cr, headcount


def shareholders(game: Game, company_id: int) -> list[Recruit]:
    return [recruit for recruit in serving(game, company_id) if recruit.shares]


def standing(game: Game, company: Company) -> Iterator[str]:
    if holders := shareholders(game, company.id):
        held = sum(map(game.rules(Ranks).shares, holders))
        yield f"On the share scheme: {counted(len(holders), 'recruit')} with {counted(held, 'share')}"
    yield from coming_moves(game, company.id)


def terms(shares: bool) -> str:
    return "the share scheme" if shares else "full salary"


def on_other_terms(game: Game, company: Company) -> list[Recruit]:
    """The serving recruits who are paid differently from new ones, and are not about to change."""
    return [r for r in serving(game, company.id) if r.shares != company.shares and not r.changes_scheme]


def payroll_if_moved(game: Game, company: Company) -> int:
    """The monthly payroll with every serving recruit paid as new ones are."""
    return Salaries(game).total(recruit.but(shares=company.shares) for recruit in serving(game, company.id))


def can_afford_move(game: Game, company: Company) -> bool:
    """Whether moving the force lowers the payroll, or the treasury covers the first month at full salary."""
    return company.shares or payroll_if_moved(game, company) <= spending.spare(game, company.id)


def move_button(game: Game, company: Company) -> Choice | None:
    others = on_other_terms(game, company)
    label = f"Move {counted(len(others), 'recruit')} to {terms(company.shares)}"
    button = offer(label, move_force, company.id, company.shares)
    return button.advised(can_afford_move(game, company)) if others else None


def coming_moves(game: Game, company_id: int) -> Iterator[str]:
    moving = Counter(not recruit.shares for recruit in serving(game, company_id) if recruit.changes_scheme)
    when = f"{game.calendar.period(next_payday(game))}, in {weeks_until(game, next_payday(game))}"
    for to_shares, count in moving.items():
        yield f"The shares of {counted(count, 'recruit')} {'begin' if to_shares else 'end'} at the start of {when}."


def left_as_they_are(game: Game, company: Company) -> str:
    if not (others := on_other_terms(game, company)):
        return ""
    return (
        f"Still on {terms(not company.shares)}: {counted(len(others), 'recruit')}. "
        f"They can be moved, from {game.calendar.period(next_payday(game))} on. "
        f"The payroll would then be {cr(payroll_if_moved(game, company))} a month."
    )


@action("traveller.scheme")
def choose_scheme(game: Game, shares: bool | None = None, company: int | None = None) -> Report:
    own = own_force(game, company)
    rules = game.rules(Pay).shares
    if shares is None:
        return view(
            f"{own.name}: new recruits sign on {terms(own.shares)}",
            *standing(game, own),
            left_as_they_are(game, own),
            part(*rules.lines(), heading="The share scheme"),
            choices=[
                move_button(game, own),
                offer(f"Change to {terms(not own.shares)}", choose_scheme, not own.shares, own.id),
            ],
        )
    if shares == own.shares:
        already = f"New recruits of {bold(own.name)} already sign on {terms(shares)}. {left_as_they_are(game, own)}"
        raise Refusal(already.strip(), *filter(None, [move_button(game, own)]))
    own = game.put(own.but(shares=shares))
    staying = [
        game.put(recruit.but(changes_scheme=False)) for recruit in serving(game, own.id) if recruit.changes_scheme
    ]
    return report(
        f"{own.name}: new recruits sign on {terms(shares)}",
        *(rules.lines() if shares else ()),
        f"The move of {counted(len(staying), 'recruit')} to {terms(not shares)} is called off." if staying else None,
        left_as_they_are(game, own),
        choices=[move_button(game, own)],
    )


@action("traveller.scheme.move")
def move_force(game: Game, company: int, shares: bool, confirmed: bool = False) -> Report:
    """Move all serving recruits to the share scheme, or off it.

    The move waits for the next month, so that switching just before a payout or a payday gains nothing.
    """
    own = own_force(game, company)
    if own.shares != shares:
        raise Refusal(f"This button is stale: {bold(own.name)} has gone back to {terms(own.shares)}.")
    if not (others := on_other_terms(game, own)):
        raise Refusal(f"All who serve {bold(own.name)} are on {terms(shares)} already, or about to be.")
    if not confirmed and not can_afford_move(game, own):
        return confirm(
            f"Move {counted(len(others), 'recruit')} to {terms(shares)}?",
            f"From next month the payroll is {bold(cr(payroll_if_moved(game, own)))}, which the treasury cannot cover.",
            payday_line(game, own),
            yes=offer("Move them", move_force, own.id, shares, confirmed=True),
        )
    for recruit in others:
        game.put(recruit.but(changes_scheme=True))
    return report(
        f"{own.name}: {headcount(others)} will move to {terms(shares)}",
        *coming_moves(game, own.id),
        f"Until then they serve on {terms(not shares)}.",
        tone=Tone.GOOD,
    )


def month_begins(game: Game, company: Company, digest: Digest) -> None:
    if moving := [recruit for recruit in serving(game, company.id) if recruit.changes_scheme]:
        moved = [game.put(recruit.but(shares=not recruit.shares, changes_scheme=False)) for recruit in moving]
        text = f"{headcount(moved)} moved to {terms(moved[0].shares)}."
        digest.news(company, text, kind="scheme", mercs=(recruit.id for recruit in moved))

"""Asking before money is spent. Every game's purchases, signings and raises go through here."""

from collections.abc import Callable

from bot.rules.game import Game
from bot.rules.records import Company
from bot.rules.report import Body, Choice, Report, confirm, view
from bot.rules.text import bold


def spare(game: Game, company_id: int) -> int:
    """What a treasury will hold after the next payday. It is negative if that payday is short."""
    company = game.get(Company, company_id)
    return company.treasury - game.ruleset.dues(game, company).amount


def quote(game: Game, company_id: int, change: Callable[[], object], question: str, yes: Choice, *body: Body) -> Report:
    """State what a change would cost, and ask whether to make it. It is refused now if it would be refused then."""
    return _try(game, company_id, change, question, yes, body)[0]


def ask_if_short(
    game: Game, company_id: int, change: Callable[[], object], question: str, yes: Choice, *body: Body
) -> Report | None:
    """Quote a change only if it would make the next payday short, or shorter. For a price that is stated already."""
    card, falls_short = _try(game, company_id, change, question, yes, body)
    return card if falls_short else None


def _try(
    game: Game, company_id: int, change: Callable[[], object], question: str, yes: Choice, body: tuple[Body, ...]
) -> tuple[Report, bool]:
    """Make a change with dice that do not count, and take it back. Return its quote, and whether it harms payday."""
    before = after = game.get(Company, company_id)
    was = dues = game.ruleset.dues(game, before)
    with game.seeded(0), game.attempt(keep=False) as trial:
        change()
        after = game.get(Company, company_id)
        dues = game.ruleset.dues(game, after)
    if trial.refusal:
        raise trial.refusal
    money, treasury = game.money, game.ruleset.words.treasury
    price, left = before.treasury - after.treasury, after.treasury - dues.amount
    lines = list(body)
    if price > 0:
        lines.append(f"It costs {bold(money(price))}, which leaves {money(after.treasury)} in the {treasury}.")
    if dues.payroll != was.payroll:
        goes = "rises" if dues.payroll > was.payroll else "falls"
        lines.append(f"The payroll {goes} from {money(was.payroll)} to {bold(money(dues.payroll))} {dues.period}.")
    if left >= 0:
        lines.append(f"{dues.text}, and {money(left)} would be left." if dues.amount else None)
        return view(question, *lines, choices=[yes.primary()]), False
    lines.append(f"⚠️ {dues.text}, so the {treasury} would be {bold(money(-left))} short. {dues.if_short}")
    return confirm(question, *lines, yes=yes), left < before.treasury - was.amount

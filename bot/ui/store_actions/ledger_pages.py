"""A company's ledger, a page at a time."""

from bot.actions.access import own_company
from bot.actions.ledger import treasury_line
from bot.rules.action import action
from bot.rules.report import Report, offer, part, view
from bot.rules.text import bold, dotted
from bot.store import ledger
from bot.ui.transaction import Transaction

LEDGER_PAGE = 20


@action("company.ledger")
async def show_ledger(
    transaction: Transaction, company: int | None = None, before: tuple[int, int] | None = None
) -> Report:
    game = transaction.game
    own = own_company(game, company)
    found = await ledger.latest(transaction.file.db, game.id, own.id, LEDGER_PAGE + 1, before or ledger.END)
    shown = found[:LEDGER_PAGE]
    days: dict[str, list[str]] = {}
    for entry, _, line in shown:
        amount = bold("+" * (line.amount > 0) + game.money(line.amount))
        text = dotted(f"{amount} {line.note}", f"leaves {game.money(line.balance)}", f"#{entry}")
        days.setdefault(game.calendar.day(line.minute), []).append(text)
    return view(
        f"{own.name}: ledger",
        treasury_line(game, own.id),
        *(part(*lines, heading=day) for day, lines in days.items()),
        choices=[
            offer("Newest", show_ledger, own.id) if before else None,
            offer("Older ▶", show_ledger, own.id, shown[-1][:2]) if len(found) > LEDGER_PAGE else None,
        ],
    )

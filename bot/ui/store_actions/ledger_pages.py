"""A company's ledger, a page at a time."""

from itertools import groupby

from bot.actions.access import own_company
from bot.actions.ledger import treasury_line
from bot.rules.action import action
from bot.rules.report import Report, offer, part, view
from bot.rules.ruleset import Section
from bot.rules.text import NO_BREAK, bold, dotted, struck
from bot.store import journal, ledger
from bot.ui.transaction import Transaction

LEDGER_PAGE = 20


@action("company.ledger", store=True)
async def show_ledger(
    transaction: Transaction, company: int | None = None, before: tuple[int, int] | None = None
) -> Report:
    game = transaction.game
    own = own_company(game, company)
    found = await ledger.latest(transaction.file.db, game.id, own.id, LEDGER_PAGE + 1, before or ledger.END)
    shown = found[:LEDGER_PAGE]
    undone = await journal.undone(transaction.file.db, game.id, {booked.entry for booked in shown})

    def text(booked: ledger.Booked) -> str:
        entry, _, line = booked
        amount = "+" * (line.amount > 0) + game.money(line.amount)
        what = f"{struck(dotted(amount, line.note))} (undone)" if entry in undone else dotted(bold(amount), line.note)
        return dotted(what, dotted(f"leaves {game.money(line.balance)}", f"#{entry}").replace(" ", NO_BREAK))

    # In the order of booking, so a day comes twice where an advance was undone.
    days = groupby(shown, key=lambda booked: game.calendar.day(booked.line.minute))
    above, buttons = Section() if before else game.ruleset.ledger(game, own)
    return view(
        f"{own.name}: ledger",
        treasury_line(game, own.id),
        *above,
        *(part(*map(text, lines), heading=day) for day, lines in days),
        choices=[
            *buttons,
            offer("Newest", show_ledger, own.id) if before else None,
            offer("Older ▶", show_ledger, own.id, shown[-1][:2]).at_the_end() if len(found) > LEDGER_PAGE else None,
        ],
    )

"""A company's treasury as a chart."""

from bot.actions import treasury_chart
from bot.actions.access import own_company
from bot.rules.action import action, action_of
from bot.rules.report import Report, offer
from bot.store.treasury import Books
from bot.ui.store_actions.ledger_pages import show_ledger
from bot.ui.store_actions.undo import undo
from bot.ui.transaction import Transaction

LATEST = 120  # lines; more could not be told apart on a phone
OUTLINE = 60  # lines that stand for a longer ledger


@action("company.chart", store=True)
async def show_chart(transaction: Transaction, company: int | None = None, whole: bool = False) -> Report:
    game = transaction.game
    own = own_company(game, company)
    books = Books(transaction.file.db, game.id, own.id, action_of(undo).name)
    if whole:
        card = treasury_chart.card(game, own, await books.outline(OUTLINE), None)
        others = [offer("Lately", show_chart, own.id)]
    else:
        changes, has_earlier = await books.latest(LATEST)
        card = treasury_chart.card(game, own, changes, treasury_chart.marked(changes))
        others = [offer("From the start", show_chart, own.id, whole=True)] if has_earlier else []
    return card.but(choices=(*others, offer("Ledger", show_ledger, own.id)))

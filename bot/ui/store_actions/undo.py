"""Taking an entry back."""

from functools import partial

from bot.rules import journal as rules
from bot.rules.action import Access, action
from bot.rules.records import Company, Counters
from bot.rules.report import Report
from bot.store import journal, ledger
from bot.ui.transaction import Transaction


@action("gm.undo", Access.GM, slow=True)
async def undo(transaction: Transaction, entry: int | None = None) -> Report:
    game, db = transaction.game, transaction.file.db
    target = rules.choose_undo(await journal.undoable(db, game.id), entry)
    previous = await journal.previous(db, game.id, target.id)
    lines = await ledger.of_entry(db, game.id, target.id, game.all(Company))
    this_entry = game.one(Counters).last[rules.ENTRY] + 1
    transaction.steps.append(partial(journal.mark_undone, campaign=game.id, entry=target.id, by=this_entry))
    transaction.undoable = False
    return rules.undo(game, target, previous, lines)

"""Taking an entry back, and with it those that build on it."""

from functools import partial

from bot.actions.inbox import inbox_button
from bot.rules import journal as rules
from bot.rules.action import Access, action
from bot.rules.records import Company, Counters
from bot.rules.report import Report, offer
from bot.rules.text import counted
from bot.store import journal, ledger
from bot.store.threads import in_thread
from bot.ui.transaction import Transaction


@action("gm.undo", Access.GM, store=True)
async def undo(transaction: Transaction, entry: int | None = None, through: int | None = None) -> Report:
    """Take an entry back. `through` is the newest of the later entries that the GM has agreed to lose with it."""
    game, db = transaction.game, transaction.file.db
    live = await journal.undoable(db, game.id)
    target = rules.undo_target(live, entry)
    later = rules.built_on(live, target)
    if later and later[0].id != through:
        label = f"Undo #{target.id} and {counted(len(later), 'later entry', 'later entries')}"
        raise rules.in_the_way(target, later, offer(label, undo, target.id, later[0].id).danger())
    this_entry = game.one(Counters).last[rules.ENTRY] + 1
    stored = {}
    for one in (*later, target):
        previous = await journal.previous(db, game.id, one.id)
        stored[one] = previous, await ledger.of_entry(db, game.id, one.id, game.all(Company))
        transaction.steps.append(partial(journal.mark_undone, campaign=game.id, entry=one.id, by=this_entry))
    transaction.undoable = False

    def take_back() -> Report:
        for one in later:
            rules.take_back(game, one, *stored[one])
        return rules.undo(game, target, *stored[target], later).but(choices=(inbox_button(),))

    return await in_thread(take_back)

"""The log, the ledger and undo."""

import re

from bot.rules.action import ANSWER, action
from bot.rules.names import as_name
from bot.rules.report import EVERYONE, Option, Refusal, Report, offer, part, view
from bot.rules.text import bold, command, fold, quoted, struck
from bot.store import journal, ledger
from bot.ui.addresses import ENTRY_ACTION
from bot.ui.transaction import Transaction

LOG_PAGE = 6


@action("log")
async def log(transaction: Transaction, search: str | None = None, before: int | None = None) -> Report:
    game = transaction.game
    if number := re.fullmatch(r"#(\d{1,18})", search or ""):
        return await show_entry(transaction, int(number[1]))
    words = fold(as_name(search)) if search else ""
    found = await journal.log(transaction.file.db, game.id, game.reader, words, before or ledger.END[0], LOG_PAGE + 1)
    if not found:
        return view("The log", f"No entry mentions {quoted(search)}.")
    shown = found[:LOG_PAGE]

    def heading(entry: journal.Listing) -> str:
        if entry.undone_by:
            return f"{bold(f'#{entry.id}')} {struck(entry.title)} (undone by #{entry.undone_by})"
        return bold(f"#{entry.id} · {entry.title}")

    options = [Option(label=f"#{entry.id} · {entry.title}", value=str(entry.id)) for entry in shown]
    return view(
        f"The log: {search}" if search else "The log",
        *("\n".join(filter(None, (heading(entry), *entry.gists))) + "\n" for entry in shown),
        choices=[
            offer("Open an entry", show_entry, ANSWER).menu(options),
            offer("Newest", log, search) if before else None,
            offer("Older ▶", log, search, shown[-1].id) if len(found) > LOG_PAGE else None,
        ],
    )


@action(ENTRY_ACTION)
async def show_entry(transaction: Transaction, entry: int, details: bool = False) -> Report:
    """An entry as the caller may see it; with `details`, just what its public card leaves out."""
    reader = transaction.game.reader
    stored = await journal.read(transaction.file.db, transaction.game.id, entry)
    if not stored or not reader.sees(stored.report.audience):
        raise Refusal(f"There is no entry #{entry} for you to read. {command('log')} lists them.")
    told = stored.report
    parts = told.parts
    if details:
        parts = tuple(
            p.but(folded=False) for p in parts if (p.folded or p.audience != EVERYONE) and reader.sees(p.audience)
        )
        if not parts and not any(c.audience != EVERYONE and reader.sees(c.audience) for c in told.choices):
            raise Refusal("The rest of this card is for other eyes than yours.")
    if stored.undone_by:
        return told.but(parts=(part(bold(f"Undone by #{stored.undone_by}.")), *parts), choices=())
    return told.but(parts=parts)

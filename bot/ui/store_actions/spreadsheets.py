"""A company's books as files for a spreadsheet."""

import asyncio

from bot.actions.access import own_company
from bot.actions.roster_import import columns
from bot.formats import filenames, roster, spreadsheet
from bot.rules import limits
from bot.rules.action import action
from bot.rules.report import File, Report, view
from bot.rules.text import bold, command, counted
from bot.store import ledger
from bot.ui.transaction import Transaction

LEDGER_HEADINGS = ("Entry", "Date", "Amount", "Balance", "Note")
_BATCH = 1_000  # lines; other guilds get their turn between batches


async def _ledger_lines(transaction: Transaction, company: int) -> tuple[list[bytes], bool]:
    """The newest lines that fit in one file, oldest first, and whether that is all of them."""
    calendar, room, before = transaction.game.calendar, limits.UPLOAD_BYTES, ledger.END
    lines: list[bytes] = []
    while batch := await ledger.latest(transaction.file.db, transaction.game.id, company, _BATCH, before):
        for entry, _, booked in batch:
            line = spreadsheet.line((entry, calendar.date(booked.minute), booked.amount, booked.balance, booked.note))
            if (room := room - len(line)) < 0:
                return lines[::-1], False
            lines.append(line)
        before = batch[-1][:2]
    return lines[::-1], True


@action("company.export", store=True)
async def export(transaction: Transaction) -> Report:
    game = transaction.game
    company, words = own_company(game), game.ruleset.words
    serving = game.serving(company.id)
    stem = filenames.stem(company.name) or "company"
    roster_file = File(name=f"{stem}-roster.csv", content=await asyncio.to_thread(roster.write, columns(game), serving))
    lines, whole = await _ledger_lines(transaction, company.id)
    ledger_file = File(name=f"{stem}-ledger.csv", content=spreadsheet.write(LEDGER_HEADINGS, lines))
    return view(
        f"{company.name}: roster and ledger",
        f"{bold('Roster')} {counted(len(serving), words.merc, words.mercs)} in service. "
        f"A GM's {command('gm import')} reads this file.",
        f"{bold('Ledger')} {counted(len(lines), 'line')}, oldest first.",
        None if whole else f"Older lines would not fit in the file. {command('company ledger')} still has them.",
        bold("The roster holds secret GM notes.") if game.gm and any(merc.note for merc in serving) else None,
    ).but(files=(roster_file, ledger_file))

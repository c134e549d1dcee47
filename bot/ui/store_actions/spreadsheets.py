"""A company's books as files for a spreadsheet."""

from collections.abc import Sequence

from bot.actions.access import own_company
from bot.actions.roster_import import columns
from bot.formats import filenames, roster, spreadsheet
from bot.rules import limits
from bot.rules.action import action
from bot.rules.game import Game
from bot.rules.records import Company
from bot.rules.report import File, Report, view
from bot.rules.text import bold, command, counted
from bot.store import ledger
from bot.store.threads import in_thread
from bot.ui.transaction import Transaction

LEDGER_HEADINGS = ("Entry", "Date", "Amount", "Balance", "Note")
_BATCH = 500  # lines


def save_now(files: int = 1) -> str:
    """The line for any card that hands over an export."""
    return f"{bold('Save the files now.' if files > 1 else 'Save the file now.')} Discord's private attachments expire."


def numbered_files(stem: str, suffix: str, contents: Sequence[bytes]) -> tuple[File, ...]:
    if len(contents) == 1:
        return (File(name=f"{stem}.{suffix}", content=contents[0]),)
    return tuple(
        File(name=f"{stem}-part-{number}-of-{len(contents)}.{suffix}", content=content)
        for number, content in enumerate(contents, 1)
    )


async def _ledger_lines(transaction: Transaction, company: int) -> tuple[list[bytes], bool]:
    """Read the newest ledger lines that an export has room for, oldest first, and say whether that is all."""
    calendar, room, before = transaction.game.calendar, limits.EXPORT_BYTES, ledger.END

    def written(batch: Sequence[ledger.Booked]) -> list[bytes]:
        return [
            spreadsheet.line((entry, calendar.date(line.minute), line.amount, line.balance, line.note))
            for entry, _, line in batch
        ]

    lines: list[bytes] = []
    while batch := await ledger.latest(transaction.file.db, transaction.game.id, company, _BATCH, before):
        for line in await in_thread(written, batch):
            if (room := room - len(line)) < 0:
                return lines[::-1], False
            lines.append(line)
        before = batch[-1][:2]
    return lines[::-1], True


def _ledger_files(lines: Sequence[bytes]) -> list[bytes]:
    """Split the lines into files that are small enough to send, each with the headings."""
    size = empty = len(spreadsheet.write(LEDGER_HEADINGS, ()))
    shares: list[list[bytes]] = [[]]
    for line in lines:
        if shares[-1] and size + len(line) > limits.UPLOAD_BYTES:
            shares.append([])
            size = empty
        shares[-1].append(line)
        size += len(line)
    return [spreadsheet.write(LEDGER_HEADINGS, share) for share in shares]


@action("company.export", store=True)
async def export(transaction: Transaction) -> Report:
    company = own_company(transaction.game)
    lines, whole = await _ledger_lines(transaction, company.id)
    return await in_thread(_books, transaction.game, company, lines, whole)


def _books(game: Game, company: Company, lines: Sequence[bytes], whole: bool) -> Report:
    serving, words = game.serving(company.id), game.ruleset.words
    stem = filenames.stem(company.name) or "company"
    roster_file = File(name=f"{stem}-roster.csv", content=roster.write(columns(game), serving))
    ledger_files = numbered_files(f"{stem}-ledger", "csv", _ledger_files(lines))
    spread = f", in {len(ledger_files)} files" if len(ledger_files) > 1 else ""
    return view(
        f"{company.name}: roster and ledger",
        f"{bold('Roster')} {counted(len(serving), words.merc, words.mercs)} in service. "
        f"A GM's {command('gm import')} reads this file.",
        f"{bold('Ledger')} {counted(len(lines), 'line')}, oldest first{spread}.",
        None if whole else f"Older lines would not fit in the files. {command('company ledger')} still has them.",
        bold("The roster holds secret GM notes.") if game.gm and any(merc.note for merc in serving) else None,
        save_now(1 + len(ledger_files)),
    ).but(files=(roster_file, *ledger_files))

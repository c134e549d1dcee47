"""Writing a campaign's export, and handing it to a GM who is about to erase the campaign."""

from typing import NamedTuple

from bot.actions import audit
from bot.formats import filenames
from bot.formats.export_writer import Writer
from bot.rules import limits
from bot.rules.game import Game
from bot.rules.journal import ENTRY
from bot.rules.records import Counters
from bot.rules.report import Choice, File, Refusal, Report, confirm, part
from bot.rules.text import bold, command, counted
from bot.store import export
from bot.store.threads import in_thread
from bot.ui.store_actions.spreadsheets import numbered_files, save_now
from bot.ui.transaction import Transaction


class Exported(NamedTuple):
    files: tuple[File, ...]
    entries: int
    left_out: int

    def advice(self) -> list[str | None]:
        """The lines that go on any card with these files."""
        several = len(self.files) > 1
        return [
            save_now(len(self.files)),
            f"It takes {len(self.files)} files. Keep them all: a restore asks for each in turn." if several else None,
            f"The oldest {counted(self.left_out, 'entry is', 'entries are')} left out, since an export unpacks to "
            f"at most {limits.EXPORT_BYTES >> 20} MiB. The ledgers are whole."
            if self.left_out
            else None,
            f"It holds the GM's secrets, so keep it from players. {command('campaign restore')} brings it back, "
            "on this server or another.",
        ]


async def write_export(transaction: Transaction) -> Exported:
    game, db = transaction.game, transaction.file.db
    writer = Writer(game.charter, game.now)
    async for rows in export.record_rows(db, game.id):
        await in_thread(writer.add_records, rows)
    async for lines in export.ledger_rows(db, game.id):
        await in_thread(writer.add_ledger, lines)
    before, room = audit.LARGEST, True
    while room and (entries := await export.journal_rows(db, game.id, before)):
        before, room = entries[-1].id, await in_thread(writer.add_entries, entries)
    left_out = await export.journal_length(db, game.id) - writer.entries
    parts = [*writer.earlier_files, await in_thread(writer.finish, left_out)]
    stem = f"{filenames.stem(game.charter.name) or 'campaign'}-{game.now:%Y-%m-%d}"
    return Exported(numbered_files(stem, "jsonl.gz", parts), writer.entries, left_out)


def last_entry(game: Game) -> int:
    """The number of the campaign's newest entry. An export is whole for as long as this stays the same."""
    return game.one(Counters).last.get(ENTRY, 0)


async def confirm_with_export(transaction: Transaction, question: str, *lines: str, yes: Choice, again: bool) -> Report:
    """Ask before a campaign is erased, with its export attached. `again` says that the last export is out of date."""
    try:
        made = await write_export(transaction)
    except Refusal as too_large:
        return confirm(question, *lines, f"{bold('I cannot give you its export.')} {too_large}", yes=yes)
    why = "Nothing is erased yet: there has been play since I asked, so here is a newer export." if again else None
    attached = part(*made.advice(), heading="An export of what would be erased is attached")
    return confirm(question, why, *lines, attached, yes=yes).but(files=made.files)

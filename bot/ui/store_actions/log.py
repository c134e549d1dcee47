"""The log: finding an entry, and reading it again."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice

from bot.actions.access import any_company
from bot.rules.action import ANSWER, action
from bot.rules.journal import gist
from bot.rules.names import Ref, as_name
from bot.rules.report import EVERYONE, Option, Purpose, Reader, Refusal, Report, offer, part, view
from bot.rules.text import bold, command, fold, plain, quoted, struck
from bot.store import journal, ledger
from bot.store.threads import in_thread
from bot.ui.addresses import ENTRY_ACTION
from bot.ui.transaction import Transaction

LOG_PAGE = 6
LONGEST_RUN = 400  # entries that one page may fold


@action("log", store=True)
async def log(
    transaction: Transaction, search: str | None = None, before: int | None = None, company: Ref | None = None
) -> Report:
    game, db = transaction.game, transaction.file.db
    if number := re.fullmatch(r"#(\d{1,18})", search or ""):
        return await show_entry(transaction, int(number[1]))
    words, whose = fold(as_name(search)) if search else "", None if company is None else any_company(game, company)
    read = partial(journal.log, db, game.id, game.reader, words, before or ledger.END[0], company=whose)
    runs = _runs(found := await read(LOG_PAGE + 1), folding=not words)
    if len(runs) < len(found):
        runs = _runs(found := await read(LONGEST_RUN), folding=True)
    title = "The log" + (f" of {whose.name}" if whose else "") + (f": {search}" if search else "")
    if not found:
        return view(title, f"No entry mentions {quoted(search)}." if search else "There is no entry.")
    shown, same = runs[:LOG_PAGE], whose.id if whose else None
    more = len(runs) > LOG_PAGE or len(found) == LONGEST_RUN
    options = [Option(label=f"#{run[0].id} · {run[0].title}", value=str(run[0].id)) for run in shown]
    return view(
        title,
        *[await _preview(transaction, run, words) + "\n" for run in shown],
        choices=[
            offer("Open an entry", show_entry, ANSWER).menu(options),
            offer("Newest", log, search, company=same) if before else None,
            offer("Older ▶", log, search, shown[-1][-1].id, same).at_the_end() if more else None,
        ],
    )


def _runs(entries: Iterable[journal.Listing], *, folding: bool) -> list[list[journal.Listing]]:
    """Group the entries for the list: each stands alone, except that a run of empty ticks is one group."""
    runs: list[list[journal.Listing]] = []
    for entry in entries:
        if folding and entry.quiet and runs and runs[-1][-1].quiet:
            runs[-1].append(entry)
        else:
            runs.append([entry])
    return runs


async def _preview(transaction: Transaction, run: Sequence[journal.Listing], words: str) -> str:
    entry = run[0]
    if len(run) > 1:
        return f"{bold(f'#{run[-1].id} to #{entry.id}')} {len(run):,} ticks with no news"
    heading = bold(f"#{entry.id} · {entry.title}")
    if entry.undone_by:
        heading = f"{bold(f'#{entry.id}')} {struck(entry.title)} (undone by #{entry.undone_by})"
    gists = entry.gists
    if words and not any(words in fold(plain(text)) for text in (entry.title, *gists)):
        game = transaction.game
        stored = await journal.read(transaction.file.db, game.id, entry.id)
        assert stored
        gists = await in_thread(_matching, stored.report, game.reader, words)
    return "\n".join(filter(None, (heading, *gists)))


def _matching(told: Report, reader: Reader, words: str) -> list[str]:
    """Find the first line that has the words searched for."""
    lines = (str(line) for section in told.parts if reader.sees(section.audience) for line in section.lines)
    return [gist(line) for line in islice((line for line in lines if words in fold(plain(line))), 1)]


@action(ENTRY_ACTION, store=True)
async def show_entry(transaction: Transaction, entry: int, details: bool = False) -> Report:
    """Show an entry as the caller may see it. With `details`, show only what its public card leaves out."""
    reader = transaction.game.reader
    stored = await journal.read(transaction.file.db, transaction.game.id, entry)
    if not stored or not reader.sees(stored.report.audience):
        raise Refusal(f"There is no entry #{entry} for you to read. {command('log')} lists them.")
    told = stored.report.but(purpose=Purpose.OLD_ENTRY)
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

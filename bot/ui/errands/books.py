"""The log, the ledger and undo."""

import re
from functools import partial

from bot.rules import journal as rules
from bot.rules.access import own_company
from bot.rules.action import ANSWER, Access, action
from bot.rules.ledger import treasury_line
from bot.rules.names import as_name
from bot.rules.records import Company, Counters
from bot.rules.report import EVERYONE, Option, Refusal, Report, offer, part, view
from bot.rules.text import bold, command, dotted, fold, quoted, struck
from bot.store import journal, ledger
from bot.ui.cards import ENTRY_ACTION
from bot.ui.desk import Desk

LOG_PAGE = 6
LEDGER_PAGE = 20


@action("log")
async def log(desk: Desk, search: str | None = None, before: int | None = None) -> Report:
    game = desk.game
    if number := re.fullmatch(r"#(\d{1,18})", search or ""):
        return await show_entry(desk, int(number[1]))
    words = fold(as_name(search)) if search else ""
    found = await journal.log(desk.file.db, game.id, game.reader, words, before or ledger.END[0], LOG_PAGE + 1)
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
async def show_entry(desk: Desk, entry: int, details: bool = False) -> Report:
    """An entry as the caller may see it; with `details`, just what its public card leaves out."""
    reader = desk.game.reader
    stored = await journal.read(desk.file.db, desk.game.id, entry)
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


@action("company.ledger")
async def show_ledger(desk: Desk, company: int | None = None, before: tuple[int, int] | None = None) -> Report:
    game = desk.game
    own = own_company(game, company)
    found = await ledger.latest(desk.file.db, game.id, own.id, LEDGER_PAGE + 1, before or ledger.END)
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


@action("gm.undo", Access.GM, slow=True)
async def undo(desk: Desk, entry: int | None = None) -> Report:
    game, db = desk.game, desk.file.db
    target = rules.choose_undo(await journal.undoable(db, game.id), entry)
    previous = await journal.previous(db, game.id, target.id)
    lines = await ledger.of_entry(db, game.id, target.id, game.all(Company))
    this_entry = game.one(Counters).last[rules.ENTRY] + 1
    desk.steps.append(partial(journal.mark_undone, campaign=game.id, entry=target.id, by=this_entry))
    desk.undoable = False
    return rules.undo(game, target, previous, lines)

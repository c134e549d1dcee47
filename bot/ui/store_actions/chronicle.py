"""The story of a campaign or of one company, period by period: who signed, marched, fought, earned and fell."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.actions.access import any_company
from bot.formats import filenames, markdown
from bot.rules import limits
from bot.rules.action import action
from bot.rules.digest import event_line
from bot.rules.events import DIED, Event, Weight
from bot.rules.game import Game
from bot.rules.names import Ref
from bot.rules.records import Company, Sheet
from bot.rules.report import File, Part, Report, part, view
from bot.rules.text import sentence
from bot.store import events
from bot.store.threads import in_thread
from bot.ui.store_actions.spreadsheets import save_now
from bot.ui.transaction import Transaction

ON_THE_CARD = 240  # lines: the latest


@action("chronicle", store=True)
async def chronicle(transaction: Transaction, company: Ref | None = None) -> Report:
    game, db = transaction.game, transaction.file.db
    whose = None if company is None else any_company(game, company)
    told: list[Event] = []
    async for piece in events.of_weights(
        db, game.id, game.reader, (Weight.GRAVE, Weight.DEED), whose.id if whose else None
    ):
        told += piece
    return await in_thread(_tell, game, whose, told)


def _tell(game: Game, whose: Company | None, told: Sequence[Event]) -> Report:
    name = whose.name if whose else game.charter.name
    title = f"The chronicle of {name}"
    if not (parts := list(_periods(game, told, named=not whose))):
        return view(title, "Nothing has happened yet that is worth telling.")

    def name_of(user: int) -> str:
        sheet = game.all(Sheet).get(user)
        return (sheet and sheet.name) or "a player"

    kept, left_out = parts, False
    while len(content := markdown.write(title, kept, name_of)) > limits.UPLOAD_BYTES:
        kept, left_out = _latest(kept, sum(len(one.lines) for one in kept) * 3 // 4), True
    shown = _latest(parts, ON_THE_CARD)
    return view(
        title,
        "The latest part comes first here. The file tells "
        + ("as much as it can hold" if left_out else "all of it")
        + ", in order.",
        save_now(),
        *reversed(shown),
    ).but(files=(File(name=f"{filenames.stem(name) or 'campaign'}-chronicle.md", content=content),))


def _periods(game: Game, told: Sequence[Event], *, named: bool) -> Iterator[Part]:
    def line(event: Event) -> str:
        day = game.calendar.day(event.minute).removeprefix(f"{game.calendar.period(event.minute)}, ")
        text = event_line(game, event) if named else sentence(event.text)
        return f"{sentence(day)} · {'† ' * (event.kind == DIED)}{text}"

    for period, of_period in groupby(told, key=lambda event: game.calendar.period(event.minute)):
        yield part(*map(line, of_period), heading=period)


def _latest(parts: Sequence[Part], lines: int) -> list[Part]:
    kept = []
    for one in reversed(parts):
        if lines > 0:
            kept.append(one.but(lines=one.lines[-lines:]))
        lines -= len(one.lines)
    return kept[::-1]

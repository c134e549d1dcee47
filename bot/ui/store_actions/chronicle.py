"""The chronicle of a campaign or of one company: its card, its file and its recap."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from itertools import pairwise

from bot.actions import retelling
from bot.actions.access import any_company
from bot.formats import filenames, markdown
from bot.rules import limits
from bot.rules.action import ANSWER, action, call
from bot.rules.events import Event
from bot.rules.game import Game
from bot.rules.names import Ref
from bot.rules.records import Company, Sheet
from bot.rules.report import File, Reader, Report, offer, view
from bot.store import chronicles
from bot.store.briefings import Place
from bot.store.chronicles import END
from bot.store.threads import in_thread
from bot.ui.store_actions.spreadsheets import save_now
from bot.ui.transaction import Transaction

ON_THE_CARD = 40  # events
LONG_PAUSE = timedelta(days=2)
TONIGHT = timedelta(hours=3)  # what was done so lately is no night of its own
SHORTEST_RECAP, LONGEST_RECAP = 5, 150  # events


def _title(what: str, game: Game, whose: Company | None) -> str:
    return f"{what} of {whose.name if whose else game.charter.name}"


@action("chronicle", store=True)
async def chronicle(transaction: Transaction, company: Ref | None = None, before: Place = END) -> Report:
    """Show the latest part. The file of the whole follows the card, so that a long campaign's card is no slower."""
    game, db = transaction.game, transaction.file.db
    whose = None if company is None else any_company(game, company)
    same, title = whose.id if whose else None, _title("The chronicle", game, whose)
    found = await chronicles.latest(db, game.id, game.reader, same, before, ON_THE_CARD + 1)
    shown = list(found)[:ON_THE_CARD]
    may_write = game.gm or (game.plays(whose) and not whose.disbanded if whose else game.current_company())
    buttons = [
        offer("Recap", recap, same).repeatable() if found else None,
        offer("Add a line…", retelling.write, ANSWER, same).repeatable() if may_write else None,
        offer("Latest", chronicle, same).repeatable() if before != END else None,
        offer("Earlier ▶", chronicle, same, shown[-1]).at_the_end() if len(found) > ON_THE_CARD else None,
    ]
    if not found:
        return view(title, "Nothing has happened yet that is worth telling.", choices=buttons)
    parts = retelling.periods(game, [found[place] for place in reversed(shown)], named=not whose)
    intro = "The latest part comes first here. The file tells it from the start."
    return view(title, intro, save_now(), *reversed(parts), choices=buttons).but(attaches=call(as_file, same))


@action("chronicle.file", store=True)
async def as_file(transaction: Transaction, company: int | None = None) -> Report:
    game, told = transaction.game, list[Event]()
    whose = None if company is None else any_company(game, company)
    async for piece in chronicles.whole(transaction.file.db, game.id, game.reader, company):
        told += piece
    return view(_title("The chronicle", game, whose)).but(files=(await in_thread(_file, game, whose, told),))


def _file(game: Game, whose: Company | None, told: Sequence[Event]) -> File:
    """Write the chronicle as Markdown. If it is too large to upload, its oldest part is left out."""

    def name_of(user: int) -> str:
        sheet = game.all(Sheet).get(user)
        return (sheet and sheet.name) or "a player"

    title = whole_title = _title("The chronicle", game, whose)
    while True:
        content = markdown.write(title, retelling.periods(game, told, named=not whose), name_of)
        if len(content) <= limits.UPLOAD_BYTES:
            stem = filenames.stem(whose.name if whose else game.charter.name) or "campaign"
            return File(name=f"{stem}-chronicle.md", content=content)
        told, title = told[len(told) // 4 :], f"{whole_title}: as much of its end as a file can hold"


@action("chronicle.recap", store=True)
async def recap(transaction: Transaction, company: int | None = None) -> Report:
    """Tell the part since the last long pause in play. It is for reading out, so it has nothing private."""
    game, db = transaction.game, transaction.file.db
    whose = None if company is None else any_company(game, company)
    found = await chronicles.latest(db, game.id, Reader(), company, END, LONGEST_RECAP)
    entries = [entry for entry, _ in found]
    start = _last_night(game, await chronicles.times_of_play(db, game.id, min(entries, default=END[0])), entries)
    places = [place for place in found if place[0] >= start]
    parts = retelling.periods(game, [found[place] for place in reversed(places)], named=not whose)
    return view(
        _title("The recap", game, whose),
        "What has happened lately, in order. It has nothing private, so you can read it out.",
        *parts,
        None if parts else "Nothing has happened yet that all may know.",
        choices=[offer("The whole chronicle", chronicle, company).repeatable()],
    )


def _last_night(game: Game, times: Mapping[int, datetime], told: Sequence[int]) -> int:
    """Find the entry that began the last night of play, or else give 0. A stray command between nights is no night."""
    tonight = min((entry for entry, at in times.items() if game.now - at < TONIGHT), default=END[0])
    for entry, earlier in pairwise(times):
        if (
            times[entry] - times[earlier] >= LONG_PAUSE
            and sum(entry <= one < tonight for one in told) >= SHORTEST_RECAP
        ):
            return entry
    return 0

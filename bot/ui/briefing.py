"""The end of the inbox: all that has happened since its reader last opened it."""

from collections.abc import Mapping, Sequence

from bot.actions.bookmarks import Bookmark
from bot.actions.inbox import inbox_button
from bot.rules.action import action
from bot.rules.events import EVERYONE, FLEETING, Event, Weight
from bot.rules.game import Game
from bot.rules.journal import ENTRY
from bot.rules.records import Company, Counters
from bot.rules.report import Part, Report, offer, part, view
from bot.rules.text import bold, counted, dotted
from bot.store import briefings
from bot.store.briefings import Place
from bot.ui.recall import by_day
from bot.ui.transaction import Transaction

TOLD = 10  # events, besides the losses
PAGE = 30  # events, behind the button


async def briefed(transaction: Transaction, inbox: Report, *, again: bool) -> Report:
    """Add the briefing to an inbox, and move the reader's bookmark. With `again`, repeat the last one instead."""
    game, db = transaction.game, transaction.file.db
    mark = game.all(Bookmark).get(game.caller.id) or Bookmark(id=game.caller.id)
    since, companies = mark.after if again else mark.through, _companies(game)
    found: dict[Place, Event] = {}
    for whose in [None, *(company.id for company in companies)] if companies else []:
        found |= await briefings.latest(db, game.id, game.reader, game.caller.id, whose, since, TOLD + 1)
    found = {place: event for place, event in found.items() if _is_of_note(event, companies)}
    if not found:
        last = offer("Last briefing", everything, (mark.after + 1, -1)).repeatable()
        return inbox.but(choices=(*inbox.choices, last)) if mark.through else inbox
    if not again:
        await transaction.file.note(game.id, mark.but(after=since, through=game.one(Counters).last[ENTRY]))
    losses = {place: event for place, event in found.items() if event.weight is Weight.GRAVE}
    others = sorted(found.keys() - losses.keys(), key=lambda at: (-list(Weight).index(found[at].weight), at))
    parts = [
        _told(game, losses, "Losses since you last looked"),
        _told(game, {place: found[place] for place in others[-TOLD:]}, "Since you last looked"),
    ]
    choices = inbox.choices
    if len(others) > TOLD:
        sums = [_sum(game, c, await briefings.totals(db, game.id, game.reader, c.id, since)) for c in companies]
        parts.append(part(*sums, heading="In all"))
        choices += (offer("Everything that happened", everything, (since + 1, -1)).repeatable(),)
    return inbox.but(parts=(*inbox.parts, *(one for one in parts if one.lines)), choices=choices)


def _is_of_note(event: Event, companies: Sequence[Company]) -> bool:
    """Whether a briefing has an event.

    The whole campaign's small news has been on a public card already, and a newcomer has not missed how it opened.
    """
    if event.company:
        return event.kind != FLEETING
    if event.audience != EVERYONE:
        return event.weight in (Weight.GRAVE, Weight.DEED, Weight.NEWS)
    return event.weight in (Weight.GRAVE, Weight.DEED) and any(event.minute > one.founded for one in companies)


def _companies(game: Game) -> Sequence[Company]:
    return [company for company in game.companies() if game.commands(company)]


def _told(game: Game, events: Mapping[Place, Event], heading: str) -> Part:
    in_order = [events[place] for place in sorted(events)]
    return part(*by_day(game, in_order, named=len(_companies(game)) > 1), heading=heading)


def _sum(game: Game, company: Company, totals: briefings.Totals) -> str:
    """Sum up a company's battles, jobs and money on one line."""
    line = dotted(
        *(counted(totals.kinds[kind], *words) for kind, words in game.ruleset.summed_up.items() if totals.kinds[kind]),
        f"{game.money(totals.received)} came in" if totals.received else None,
        f"{game.money(totals.paid)} went out" if totals.paid else None,
    )
    return f"{bold(company.name)}: {line}" if line else ""


@action("inbox.everything", store=True)
async def everything(transaction: Transaction, after: Place) -> Report:
    """Show every event of the caller's companies from a place in the journal on, a page at a time."""
    game = transaction.game
    companies = [company.id for company in _companies(game)]
    found = await briefings.page(transaction.file.db, game.id, game.reader, companies, after, PAGE + 1)
    shown = list(found)[:PAGE]
    return view(
        "Everything that happened",
        _told(game, {place: found[place] for place in shown}, "") if shown else "Nothing has happened since.",
        choices=[inbox_button(), offer("Later ▶", everything, shown[-1]).at_the_end() if len(found) > PAGE else None],
    )

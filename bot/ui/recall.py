"""Ending a merc's card with the latest events of their life."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from bot.actions import mercs
from bot.rules.digest import event_line
from bot.rules.events import Event, Recall
from bot.rules.game import Game
from bot.rules.report import Report, part
from bot.rules.text import sentence
from bot.ui.transaction import Transaction


def by_day(game: Game, events: Iterable[Event], *, named: bool = False) -> Iterator[str]:
    """Write a line for each day, with its events as sentences. With `named`, each begins with its company."""
    for day, of_day in groupby(events, key=lambda event: game.calendar.day(event.minute)):
        texts = (event_line(game, event) if named else sentence(event.text) for event in of_day)
        yield f"{day}: " + " ".join(text if text.endswith((".", "!", "?", "”")) else f"{text}." for text in texts)


async def recalled(transaction: Transaction, report: Report, wanted: Recall) -> Report:
    game = transaction.game
    found = await transaction.file.recall(game.id, game.reader, wanted)
    if not found:
        return report
    history = part(*by_day(game, reversed(found[: wanted.most])), heading=wanted.heading)
    earlier = [mercs.earlier_button(wanted)] if len(found) > wanted.most else []
    return report.but(parts=(*report.parts, history), choices=(*earlier, *report.choices))

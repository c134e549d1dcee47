"""Ending a view with the latest events: a merc's history, or what has happened since the caller last acted."""

from itertools import groupby

from bot.rules.digest import event_line
from bot.rules.events import Event, Recall
from bot.rules.report import Report, part
from bot.rules.text import command, sentence
from bot.ui.transaction import Transaction


async def recalled(transaction: Transaction, report: Report, wanted: Recall) -> Report:
    game = transaction.game
    found = await transaction.file.recall(game.id, game.reader, game.caller.id, wanted)
    if not found:
        return report

    def text(event: Event) -> str:
        return event_line(game, event) if len(wanted.companies) > 1 else sentence(event.text)

    day = game.calendar.day
    lines = []
    for date, of_day in groupby(reversed(found[: wanted.most]), key=lambda event: day(event.minute)):
        lines.append(
            f"{date}: " + " ".join(told if told.endswith((".", "!", "?")) else f"{told}." for told in map(text, of_day))
        )
    earlier = (
        f"{command('chronicle')} has the deaths and deeds before these, and {command('log')} the rest."
        if len(found) > wanted.most
        else None
    )
    return report.but(parts=(*report.parts, part(earlier, *lines, heading=wanted.heading)))

"""The chronicle's wording: events as the group would retell them, and the lines that people add."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.actions.access import own_company
from bot.rules.action import Box, action
from bot.rules.events import DIED, EVERYONE, Event, Weight
from bot.rules.game import Game
from bot.rules.names import Ref, as_note
from bot.rules.records import Company
from bot.rules.report import Part, Refusal, Report, part, report
from bot.rules.text import bold, listed, sentence

ARRIVALS = ("marched", "travelled")  # kinds of event


class _Told(NamedTuple):
    """One line of the chronicle."""

    minute: int
    text: str
    company: int | None
    is_private: bool


def periods(game: Game, events: Sequence[Event], *, named: bool) -> list[Part]:
    """Tell these events under the heading of each period, oldest first. With `named`, each line says whose it is."""
    calendar, companies = game.calendar, game.all(Company)
    lines: list[tuple[str, str]] = []
    # What several companies did together is told once.
    for (minute, text, is_private), same in groupby(_folded(events), key=lambda t: (t.minute, t.text, t.is_private)):
        period, whose = calendar.period(minute), [told.company for told in same]
        names = listed(bold(companies[one].name) for one in dict.fromkeys(whose) if named and one and one in companies)
        day = sentence(calendar.day(minute).removeprefix(f"{period}, "))
        line = f"{day} · {'🔒 ' * is_private}{f'{names}: {text}' if names else sentence(text)}"
        lines += [(period, line)] * max(map(whose.count, whose))
    return [part(*(line for _, line in run), heading=period) for period, run in groupby(lines, key=lambda x: x[0])]


def _folded(events: Sequence[Event]) -> Iterator[_Told]:
    """Tell each arrival with the deed that it led to. One that led only to another march is left out."""
    last_word = {event.company: position for position, event in enumerate(events) if event.audience == EVERYONE}
    arrivals: dict[int | None, str] = {}
    for position, event in enumerate(events):
        text, is_private = "† " * (event.kind == DIED) + event.text, event.audience != EVERYONE
        if event.kind in ARRIVALS and not is_private:
            if position != last_word[event.company]:  # the last one tells where the company is now
                arrivals[event.company] = text
                continue
        elif not is_private and event.company in arrivals:
            text = f"{arrivals.pop(event.company)} {sentence(text)}"
        yield _Told(event.minute, text, event.company, is_private)


@action("chronicle.write", form=[Box("text", "What should the chronicle tell?")])
def write(game: Game, text: str, company: Ref | None = None) -> Report:
    """Add a line to the chronicle: a player's for their company, or a GM's for everyone unless they name one."""
    whose = None if game.gm and company is None else own_company(game, company)
    if not (line := as_note(text)):
        raise Refusal("The line is empty. Write what the chronicle should tell.")
    game.tell("written", whose.id if whose else None, line, Weight.DEED)
    return report(f"Written in the chronicle of {whose.name if whose else game.charter.name}", line)

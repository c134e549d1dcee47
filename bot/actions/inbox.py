"""What waits on whom, as the inbox and the other cards show it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil, inf
from typing import TypeVar

from bot.actions import petitions, pings
from bot.actions.company_menu import company_button
from bot.rules.action import action
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.records import Company, Preferences
from bot.rules.report import EVERYONE, ROW_WIDTH, Choice, Report, Tone, distinct, offer, report, user_only, view
from bot.rules.text import bold, clip, command, counted, dotted, listed, role, sentence, user

PAGE_MATTERS = 4
PAGE_LETTERS = {Urgency.DUE: 700, Urgency.OPEN: 450}  # that a page may hold with such a matter; others always fit
PAGE_ROWS = 3  # of controls; one more is for turning the page

_SIGNS = {Urgency.DEADLY: "💀 ", Urgency.PRESSING: "⚠️ "}

Source = Callable[[Game], list[Matter]]
_of_the_campaign: list[Source] = []
_of_each_company: list[Callable[[Game, int], Iterable[Matter]]] = []

S = TypeVar("S", bound=Callable[[Game, int], Iterable[Matter]])


def of_the_campaign(source: Source) -> Source:
    """Register a source of matters that belong to no company, from a module that itself uses the inbox."""
    _of_the_campaign.append(source)
    return source


def of_each_company(source: S) -> S:
    """Register a source of a company's matters that every game has. It takes the company's id."""
    _of_each_company.append(source)
    return source


def matters_of(game: Game, companies: Iterable[Company] | None = None) -> list[Matter]:
    """List the matters of some companies, or else of the whole campaign, worst first."""
    chosen = {company.id: company for company in (game.companies() if companies is None else companies)}
    asked = petitions.matters(game, None if companies is None else chosen)
    own = (matter for company in chosen.values() for matter in game.ruleset.matters(game, company))
    shared = [matter for source in _of_each_company for company in chosen for matter in source(game, company)]
    general = [matter for source in _of_the_campaign if companies is None for matter in source(game)]
    return sorted([*general, *shared, *own, *asked], key=lambda matter: matter.urgency)


def line(game: Game, matter: Matter, *, named: bool = True) -> str:
    """The matter, and what comes of leaving it."""
    company = game.all(Company).get(matter.company or 0) if named else None
    whose = ", for ".join(map(bold, filter(None, (matter.for_gms and "GM", company and company.name))))
    text = f"{whose}: {matter.text}" if whose else sentence(matter.text)
    return f"{_SIGNS.get(matter.urgency, '')}{text} {pings.consequence(game, matter)}".strip()


def teaser(game: Game, matter: Matter) -> str:
    """The matter as a digest of many companies tells of it, under its company's news. A last call says so."""
    if not matter.teaser:
        return line(game, matter, named=False)
    left = pings.ticks_left(game, matter)
    last_call = pings.consequence(game, matter) if left is not None and left <= 1 else ""
    return f"{_SIGNS.get(matter.urgency, '')}{matter.teaser} {last_call}".strip()


def in_full(game: Game, matter: Matter, *, named: bool = True) -> str:
    return "\n".join([line(game, matter, named=named), *matter.detail])


def in_short(game: Game, matter: Matter) -> str:
    """The matter with only the warnings among its detail, for a card that leaves the answer to the inbox."""
    warnings = (one for one in matter.detail if one.startswith(_SIGNS[Urgency.PRESSING]))
    return "\n".join([line(game, matter, named=False), *warnings])


def buttons(game: Game, matter: Matter, *, named: bool) -> Iterator[Choice]:
    """Its choices, for the matter's audience. On a card of several companies they are `named`."""
    company = game.all(Company).get(matter.company or 0) if named else None
    for choice in matter.buttons:
        label = (
            dotted(clip(choice.label, 50), company.name)
            if company and company.name not in choice.label
            else choice.label
        )
        yield choice.but(label=label, audience=choice.audience if matter.audience == EVERYONE else matter.audience)


def can_answer(game: Game, matter: Matter) -> bool:
    return game.gm or (not matter.for_gms and game.caller.id in (matter.deciders or [game.caller.id]))


def inbox_button() -> Choice:
    """For a public card. It opens the inbox of whoever presses it."""
    return offer("Inbox", show).primary().repeatable()


def rows_of(choices: Sequence[Choice]) -> int:
    """How many rows of a card these take. A menu has a row to itself."""
    runs = groupby(choices, key=lambda choice: bool(choice.options))
    return sum(ceil(len(list(run)) / (1 if menus else ROW_WIDTH)) for menus, run in runs)


def _pages(game: Game, matters: Iterable[Matter]) -> list[list[Matter]]:
    pages: list[list[Matter]] = [[]]
    used = letters = 0
    for matter in matters:
        rows = rows_of(matter.buttons) if can_answer(game, matter) else 0
        length = len(matter.text) + sum(map(len, matter.detail))
        is_long = letters + length > PAGE_LETTERS.get(matter.urgency, inf)
        if pages[-1] and (is_long or used + rows > PAGE_ROWS or len(pages[-1]) == PAGE_MATTERS):
            pages.append([])
            used = letters = 0
        pages[-1].append(matter)
        used += rows
        letters += length
    return pages


def _waits_on(game: Game, matter: Matter) -> str:
    roles = map(role, game.charter.gm_roles if matter.for_gms else ())
    return f"Waits on {listed([*map(user, pings.awaited(game, matter)), *roles], 'or') or 'a GM'}."


def _title(whose: str, matters: Collection[Matter], page: int, pages: int) -> str:
    waiting = sum(matter.urgency is not Urgency.OPEN for matter in matters)
    count = counted(waiting, "thing waits", "things wait") if waiting else "nothing is urgent" if matters else "empty"
    return f"{whose}: {count}" + (f" · page {page + 1} of {pages}" if pages > 1 else "")


def _is_the_players(game: Game, matter: Matter) -> bool:
    """Whether a GM's inbox keeps a matter behind its button. What could kill, or holds up play, is always shown."""
    company = game.all(Company).get(matter.company or 0)
    is_own = company is not None and game.plays(company)
    return game.gm and not (matter.for_gms or is_own or matter.urgency <= Urgency.PRESSING)


def _other_inbox(theirs: Collection[Matter], *, players: bool) -> Choice | None:
    if players:
        return offer("My inbox", show).repeatable()
    return offer(f"The players' choices ({len(theirs)})", show, players=True).repeatable() if theirs else None


def _shortcut(game: Game, later_pages: Iterable[list[Matter]], *, named: bool) -> Choice | None:
    """The first shortcut among the later pages' matters. With several companies, it is the current one's."""
    current = game.current_company()
    own = (m for page in later_pages for m in page if not named or (current and m.company == current.id))
    return next((matter.shortcut for matter in own if matter.shortcut and can_answer(game, matter)), None)


@action("inbox")
def show(game: Game, page: int = 0, players: bool = False) -> Report:
    """Show what waits on the caller. With `players`, show a GM what waits on the players instead."""
    companies = [company for company in game.companies() if game.commands(company)]
    reader, several = game.reader, len(companies) > 1
    matters = [m for m in matters_of(game, None if game.gm else companies) if reader.sees(m.audience)]
    theirs = [matter for matter in matters if _is_the_players(game, matter)]
    matters = theirs if players else [matter for matter in matters if not _is_the_players(game, matter)]
    pages = _pages(game, matters)
    page = min(max(page, 0), len(pages) - 1)
    lines, choices = [], []
    for matter in pages[page]:
        answerable = can_answer(game, matter)
        awaited = matter.urgency is not Urgency.OPEN and not matter.seen_to
        whom = _waits_on(game, matter) if awaited and (game.gm or not answerable) else ""
        lines.append("\n".join(filter(None, (in_full(game, matter, named=several or game.gm), whom))) + "\n")
        own = buttons(game, matter, named=several) if answerable else ()
        choices += [choice.but(starts_row=not position) for position, choice in enumerate(own)]
    pinged = (game.all(Preferences).get(game.caller.id) or Preferences()).pings
    return view(
        _title("The players' inbox" if players else "Inbox", matters, page, len(pages)),
        *lines or ["Nothing waits on you." if companies or game.gm else f"Start with {command('company found')}."],
        tone=Tone.WARNING if matters and matters[0].urgency <= Urgency.PRESSING else Tone.PLAIN,
        choices=[
            *distinct(choices),
            offer("Turn my pings off" if pinged else "Turn my pings on", set_pings, not pinged).but(starts_row=True),
            company_button(game),
            None if page else _shortcut(game, pages[1:], named=several),
            _other_inbox(theirs, players=players),
            offer("◀ Back", show, page - 1, players).repeatable() if page else None,
            offer("Next ▶", show, page + 1, players).repeatable().at_the_end() if page + 1 < len(pages) else None,
        ],
    ).but(briefs=not page and not players)


@action("inbox.pings")
def set_pings(game: Game, on: bool) -> Report:
    game.put(Preferences(id=game.caller.id, pings=on))
    return report(
        f"Your pings are {'on' if on else 'off'}",
        "You are pinged when something in this campaign waits on you."
        if on
        else "I no longer ping you by name in this campaign. A role that you hold can still be pinged.",
        choices=[inbox_button()],
        audience=user_only(game.caller.id),
    )

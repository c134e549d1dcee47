"""A company's shared page of notes, for loot, debts and names. Only its players and the GMs read it."""

from collections.abc import Sequence

from bot.actions.access import own_company
from bot.rules.action import ANSWER, Box, action
from bot.rules.game import Game
from bot.rules.records import Company, Record
from bot.rules.report import Choice, Refusal, Report, company_only, offer, report, view
from bot.rules.text import clean

LONGEST = 4000  # what a form's box holds, in which an emoji counts as two


class Page(Record):
    """A company's notes. The id is the company's, and the page may outlast a founding that is undone."""

    kind = "notes_page"

    lines: tuple[str, ...] = ()

    @property
    def scope(self) -> tuple[str, ...]:
        return (f"notes:{self.id}",)  # so that a note never stands in the way of undoing play


def button(company: Company) -> Choice:
    return offer("Notes", show, company.id).repeatable()


def _lines(game: Game, company: Company) -> tuple[str, ...]:
    page = game.all(Page).get(company.id)
    return page.lines if page else ()


def _buttons(company: Company, lines: Sequence[str]) -> list[Choice]:
    adding = offer("Add a note…", add, company.id, ANSWER).primary().repeatable()
    return [adding, offer("Edit the page…", edit, company.id, list(lines), ANSWER).repeatable()] if lines else [adding]


@action("notes.show")
def show(game: Game, company: int) -> Report:
    own = own_company(game, company)
    empty = f"Keep loot, debts and names here. Only this {game.ruleset.words.company}'s players and the GMs read it."
    lines = _lines(game, own)
    return view(f"{own.name}: notes", *lines or [empty], choices=_buttons(own, lines))


@action("notes.add", form=[Box("lines", "Notes to add, one a line", long=True)])
def add(game: Game, company: int, lines: list[str]) -> Report:
    own = own_company(game, company)
    if not (added := _cleaned(lines)):
        raise Refusal("The note is empty.")
    return _save(game, own, [*_lines(game, own), *added], typed=added)


@action("notes.edit", form=[Box("lines", "The whole page", False, True, lambda _, seen, **__: "\n".join(seen))])
def edit(game: Game, company: int, seen: list[str], lines: Sequence[str] = ()) -> Report:
    """Replace the page. What another player added or removed since this one saw it stays added or removed."""
    own, typed = own_company(game, company), _cleaned(lines)
    now = _lines(game, own)
    kept = [line for line in typed if line in now or line not in seen]
    return _save(game, own, [*kept, *(line for line in now if line not in seen and line not in kept)], typed=typed)


def _cleaned(lines: Sequence[str]) -> list[str]:
    return list(filter(None, map(clean, lines)))


def _excess(lines: Sequence[str]) -> int:
    return len("\n".join(lines).encode("utf-16-le")) // 2 - LONGEST


def append(game: Game, company: Company, line: str) -> bool:
    """Add a line to a company's page, and say whether there was room for it."""
    lines = (*_lines(game, company), *_cleaned([line]))
    if fits := _excess(lines) <= 0:
        game.put(Page(id=company.id, lines=lines))
    return fits


def _save(game: Game, company: Company, lines: list[str], *, typed: Sequence[str]) -> Report:
    if (over := _excess(lines)) > 0:
        too_long = f"The page would be {over:,} characters too long, so it is unchanged. You typed:"
        return view("The page is full", too_long, *typed, choices=_buttons(company, _lines(game, company)))
    game.put(Page(id=company.id, lines=tuple(lines)))
    return report(
        f"{company.name}: notes",
        *lines or ["The page is empty."],
        choices=_buttons(company, lines),
        audience=company_only(company.id),
    )

"""Bringing in a roster that was kept in a spreadsheet: check every cell, show it, then enlist all or none."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from bot.actions import mercs
from bot.actions.access import find_company
from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.dice import Dice
from bot.rules.fields import Field, number, written
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import Ref, as_name, as_note, match, near
from bot.rules.records import Company, Merc
from bot.rules.report import Refusal, Report, Tone, offer, part, report, view
from bot.rules.text import bold, command, counted, dotted, fold, fold_name, listed, quoted

NAME = Field("Name", as_name)
ROLE = Field("Role", as_name)
COUNT = number("Count", 1, limits.MERCS)
ARREARS = number("Arrears", 0, limits.MONEY)
NOTE = Field("GM note", as_note, attribute="note")

MOST_FAULTS = 500
MOST_PREVIEWED = 500

_SHARED = {NAME, ROLE, COUNT, ARREARS, NOTE}
_OTHER_HEADINGS = {"Note": NOTE, "Notes": NOTE, "GM's note": NOTE, "GM notes": NOTE}
_NOTHING = ("-", "–", "—", "n/a")
_SPLIT_NUMBER = re.compile(r"[^\d,]*[1-9]\d{0,2},\d{3}\D*")


class RosterFile(Frozen):
    """The text of a file's cells. A preview's button holds it, so its fields are permanent."""

    headings: tuple[str, ...]
    rows: dict[int, tuple[str, ...]]  # by the number that a spreadsheet shows


class Fault(NamedTuple):
    row: int
    column: int
    reason: str


Values = dict[Field, Any]
"""What one row gives, by column."""


def columns(game: Game) -> list[Field]:
    """A roster file's columns, as the caller may see them."""
    return [NAME, ROLE, *game.ruleset.merc_fields(game), ARREARS, *([NOTE] if game.gm else [])]


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _cell(cells: Sequence[str], column: int) -> str:
    """A row may stop short of the last column."""
    return cells[column] if column < len(cells) else ""


def _is_empty(field: Field, cell: str) -> bool:
    return not cell or (field not in (NAME, NOTE) and cell.lower() in _NOTHING)


def _places(game: Game, headings: Sequence[str]) -> dict[Field, int]:
    """Where each known column lies in the file, in the ruleset's order."""
    known = [COUNT, *columns(game)]
    by_heading = _OTHER_HEADINGS | {field.name: field for field in known}
    places: dict[Field, int] = {}
    for column, heading in enumerate(headings):
        if name := match(heading, by_heading):
            field = by_heading[name]
            if places.setdefault(field, column) != column:
                raise Refusal(
                    f"Columns {_letters(places[field])} and {_letters(column)} both give {bold(field.name)}. "
                    "Rename or remove one."
                )
    return {field: places[field] for field in known if field in places}


def _enlist(game: Game, company: Company, values: Values) -> Merc:
    traits = {field.key: value for field, value in values.items() if field not in _SHARED}
    merc: Merc = game.ruleset.enlist(game, company, values[ROLE], values.get(NAME), traits)
    return game.put(merc.but(**{field.key: values[field] for field in (ARREARS, NOTE) if field in values}))


class Rehearsal:
    """An import played on a draft that is thrown away, so that the ruleset itself judges each row."""

    def __init__(self, game: Game, company: Company, file: RosterFile) -> None:
        self._draft = Game(game.finish(), game.caller, Dice(Random(0)), game.now)
        self._company = company
        self._width = len(file.headings)
        self.places = _places(game, file.headings)
        self.faults: list[Fault] = []
        self.recruits: list[tuple[Values, Merc]] = []
        for row, cells in file.rows.items():
            if len(self.faults) >= MOST_FAULTS:
                break
            if ROLE in (values := self._read(row, cells)):
                self._try(row, values)

    def _read(self, row: int, cells: Sequence[str]) -> Values:
        if any(cells[self._width :]):
            reason = "This lies past the last heading. A cell with a separator in it needs quotation marks."
            self.faults.append(Fault(row, self._width, reason))
            return {}
        values = {}
        for field, column in self.places.items():
            cell = _cell(cells, column)
            try:
                if not _is_empty(field, cell):
                    values[field] = field.read(cell)
                elif field is ROLE:
                    raise Refusal("Every row needs a role. Give one, or delete the row.")
            except Refusal as refusal:
                self.faults.append(Fault(row, column, str(refusal)))
        return values

    def _try(self, row: int, values: Values) -> None:
        try:
            self._draft.require_room(values.get(COUNT, 1))
        except Refusal as refusal:
            raise Refusal(f"{str(refusal).rstrip('.')}, and row {row:,} would pass that.") from None
        try:
            joined = [_enlist(self._draft, self._company, values) for _ in range(values.get(COUNT, 1))]
            self.recruits.append((values, joined[0]))
        except Refusal as refusal:
            self.faults += list(self._blame(row, values)) or [Fault(row, self.places[ROLE], str(refusal))]

    def _blame(self, row: int, values: Values) -> Iterator[Fault]:
        """The cells that the ruleset refuses, found by giving it one more at a time. None, if it is the role."""
        accepted = {ROLE: values[ROLE]}
        to_role = self._objection(accepted)  # later cells may answer it, as a skill does for a title of one's own
        for field, value in values.items():
            if (reason := self._objection(accepted | {field: value})) and reason != to_role:
                yield Fault(row, self.places[field], reason)
            else:
                accepted[field] = value

    def _objection(self, values: Values) -> str | None:
        refusal = self._draft.objection(lambda: _enlist(self._draft, self._company, values))
        return str(refusal) if refusal else None


@action("gm.import", Access.GM, slow=True)
def import_roster(game: Game, file: RosterFile, company: Ref, confirmed: bool = False) -> Report:
    employer = find_company(game, company)
    rehearsal = Rehearsal(game, employer, file)
    if rehearsal.faults:
        return _fault_list(file, rehearsal.faults)
    if not confirmed:
        return _preview(game, employer, file, rehearsal)
    joined = [_enlist(game, employer, values) for values, _ in rehearsal.recruits for _ in range(values.get(COUNT, 1))]
    mercs.tell_joined(game, employer, joined)
    words = game.ruleset.words
    return report(
        f"{counted(len(joined), words.merc, words.mercs)} {'joins' if len(joined) == 1 else 'join'} {employer.name}",
        _by_role(Counter(merc.role for merc in joined)),
        "Imported by the GM, with no fee.",
        tone=Tone.GOOD,
        choices=[offer("Roster", mercs.roster, employer.id).repeatable()],
    )


def _by_role(roles: Mapping[str, int]) -> str:
    return dotted(*(f"{role} ×{count:,}" for role, count in roles.items()))


def _fault_list(file: RosterFile, faults: Sequence[Fault]) -> Report:
    def line(fault: Fault) -> str:
        heading = f" ({file.headings[fault.column]})" if fault.column < len(file.headings) else ""
        return f"{bold(f'Row {fault.row:,}, column {_letters(fault.column)}{heading}')}: {fault.reason}"

    return view(
        f"Nothing is imported: {counted(len(faults), 'cell')} to mend",
        f"Mend the file, and give it to {command('gm import')} again.",
        f"I stopped looking at row {faults[-1].row:,}." if len(faults) >= MOST_FAULTS else None,
        *map(line, sorted(faults)),
        tone=Tone.BAD,
    )


def _preview(game: Game, company: Company, file: RosterFile, rehearsal: Rehearsal) -> Report:
    roles: Counter[str] = Counter()
    for values, merc in rehearsal.recruits:
        roles[merc.role] += values.get(COUNT, 1)
    words = game.ruleset.words
    whom = counted(roles.total(), words.merc, words.mercs)
    warnings = [
        *_unread(game, file, rehearsal.places),
        *_split_numbers(file, rehearsal.places),
        *_namesakes(game, company, rehearsal),
    ]
    unlisted = len(rehearsal.recruits) - MOST_PREVIEWED
    # The button is stored with the card, so it keeps only the columns that are read.
    read = rehearsal.places.values()
    kept = RosterFile(
        headings=tuple(field.name for field in rehearsal.places),
        rows={row: tuple(_cell(cells, column) for column in read) for row, cells in file.rows.items()},
    )
    return view(
        f"Add {whom} to {company.name}?",
        _by_role(roles),
        "They join with no fee. What the file leaves empty is rolled, or gets its usual value.",
        part(*warnings, heading="Check first"),
        part(
            *(_recruit_line(game, *recruit) for recruit in rehearsal.recruits[:MOST_PREVIEWED]),
            f"And {counted(unlisted, 'more row')}, all checked." if unlisted > 0 else None,
            heading="From the file",
        ),
        tone=Tone.WARNING if warnings else Tone.PLAIN,
        choices=[offer(f"Import {whom}", import_roster, kept, company.id, confirmed=True).primary()],
    )


def _recruit_line(game: Game, values: Values, merc: Merc) -> str:
    traits = [
        field.name if value is True else f"{field.name} {written(value)}"
        for field, value in values.items()
        if value and field not in _SHARED
    ]
    if values.get(ARREARS):
        traits.append(f"owed {game.money(merc.arrears)}")
    if merc.note:
        traits.append(f"note {quoted(merc.note)}")
    role = merc.role + (f" ×{values[COUNT]:,}" if values.get(COUNT, 1) > 1 else "")
    return f"{bold(merc.name) if NAME in values else '(a drawn name)'} {dotted(role, *traits)}"


def _unread(game: Game, file: RosterFile, places: Mapping[Field, int]) -> Iterator[str]:
    missing = {field.name for field in columns(game)} - {field.name for field in places}
    for column, heading in enumerate(file.headings):
        if column not in places.values() and any(_cell(cells, column) for cells in file.rows.values()):
            close = near(heading, missing)
            advice = f" Did you mean {listed(map(bold, close), 'or')}?" if close else ""
            yield f"Column {_letters(column)} ({quoted(heading) if heading else 'no heading'}) is left out.{advice}"


def _split_numbers(file: RosterFile, places: Mapping[Field, int]) -> Iterator[str]:
    """A typed `₡1,950` with no quotation marks is two cells, and a next column that takes any text hides that."""
    checked = {column for field, column in places.items() if field not in (NAME, NOTE)}
    for field, column in places.items():
        if field is COUNT or column not in checked or column + 1 in checked:
            continue
        for row, cells in file.rows.items():
            start, rest = _cell(cells, column), _cell(cells, column + 1)
            if _SPLIT_NUMBER.fullmatch(whole := f"{start},{rest}") and _reads_as_number(field, whole):
                yield (
                    f"Row {row:,}, column {_letters(column)} is read as {quoted(start)}, and the next cell as "
                    f"{quoted(rest)}. If you meant {quoted(whole)}, put it in quotation marks."
                )
                break


def _reads_as_number(field: Field, text: str) -> bool:
    try:
        return isinstance(field.read(text), int)
    except Refusal:
        return False


def _namesakes(game: Game, company: Company, rehearsal: Rehearsal) -> Iterator[str]:
    serving = {fold_name(merc.name) for merc in game.serving(company.id)}
    if again := [merc.name for values, merc in rehearsal.recruits if NAME in values and fold(merc.name) in serving]:
        names = listed(again if len(again) <= 10 else [*again[:9], counted(len(again) - 9, "other")])
        yield f"Already on the roster: {names}. Importing adds namesakes, and replaces nobody."

"""Imports a roster from a spreadsheet: checks every cell, shows a preview, and then enlists all rows or none."""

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
from bot.rules.fields import Field, cell_fault, column_letters, number, written
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import Ref, as_name, as_note, match, near
from bot.rules.records import Company, Merc
from bot.rules.report import Refusal, Report, Tone, offer, part, report, view
from bot.rules.text import abridged, bold, command, counted, dotted, fold, fold_name, listed, quoted

NAME = Field("Name", as_name)
ROLE = Field("Role", as_name)
COUNT = number("Count", 1, limits.MERCS)
ARREARS = number("Arrears", 0, limits.MONEY)
NOTE = Field("GM note", as_note, attribute="note")

MOST_FAULTS = 500
MOST_PREVIEWED = 500

ROLE_HEADINGS = ("Roles", "Type", "Troop type", "Recruit type", "Unit type", "Mercenary type", "Troop", "Troops")

_SHARED = {NAME, ROLE, COUNT, ARREARS, NOTE}
_OTHER_HEADINGS = {"Note": NOTE, "Notes": NOTE, "GM's note": NOTE, "GM notes": NOTE}
# These count only in a file that lacks the proper heading, since beside it they mean something else.
_STAND_INS = dict.fromkeys(ROLE_HEADINGS, ROLE) | {"Names": NAME, "Qty": COUNT, "Quantity": COUNT, "Headcount": COUNT}
_TOTAL = re.compile(r"(?i)(?:(?:grand|sub)[- ]?)?(?:totals?|sum|in all|altogether)\b")
_NOTHING = ("-", "–", "—", "n/a")
_SPLIT_NUMBER = re.compile(r"[^\d,]*[1-9]\d{0,2},\d{3}\D*")


class RosterFile(Frozen):
    """The text of a file's cells. A preview's button holds it, so its fields are permanent."""

    headings: tuple[str, ...]
    rows: dict[int, tuple[str, ...]]  # by the number that a spreadsheet shows
    remarks: tuple[str, ...] = ()  # what the GM should check before the import


class Fault(NamedTuple):
    row: int
    column: int
    reason: str


Values = dict[Field, Any]
"""What one row gives, by column."""


def columns(game: Game) -> list[Field]:
    """A roster file's columns, as the caller may see them."""
    return [NAME, ROLE, *game.ruleset.merc_fields(game), ARREARS, *([NOTE] if game.gm else [])]


def _cell(cells: Sequence[str], column: int) -> str:
    """A row's cell, or an empty one if the row stops short of that column."""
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
                    f"Columns {column_letters(places[field])} and {column_letters(column)} both give "
                    f"{bold(field.name)}. Rename or remove one."
                )
    for stand_in, field in _STAND_INS.items():
        if field not in places and (heading := match(stand_in, headings) or "") and not match(heading, by_heading):
            places[field] = headings.index(heading)
    return {field: places[field] for field in known if field in places}


def _sums_up(game: Game, cells: Sequence[str], role: str) -> bool:
    """Whether a row holds totals: it begins with a word such as Total, and has no role of its own."""
    first = next(filter(None, cells), "")
    if not _TOTAL.match(first):
        return False
    if role == first:
        known = (known.value for known in game.ruleset.roles(game))
        return bool(_TOTAL.fullmatch(role.rstrip(": "))) and not match(role, known)
    return bool(cell_fault(role)) or not any(map(str.isalpha, role))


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
        self.totals: list[int] = []  # the rows that only add up the others
        for row, cells in file.rows.items():
            if len(self.faults) >= MOST_FAULTS:
                break
            if _sums_up(game, cells, _cell(cells, self.places[ROLE])):
                self.totals.append(row)
            elif ROLE in (values := self._read(row, cells)):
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
                if fault := cell_fault(cell):
                    raise Refusal(fault)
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
        """Find the cells that the ruleset refuses, by adding one at a time. A bad role yields nothing."""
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


@action("gm.import", Access.GM)
def import_roster(game: Game, file: RosterFile, company: Ref, confirmed: bool = False) -> Report:
    employer = find_company(game, company)
    rehearsal = Rehearsal(game, employer, file)
    if rehearsal.faults:
        return _fault_list(file, rehearsal.faults)
    if not rehearsal.recruits:
        raise Refusal("That file has nothing but totals below its headings.")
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
        choices=[mercs.roster_button(employer.id)],
    )


def _by_role(roles: Mapping[str, int]) -> str:
    return dotted(*(f"{role} ×{count:,}" for role, count in roles.items()))


def _fault_list(file: RosterFile, faults: Sequence[Fault]) -> Report:
    def line(fault: Fault) -> str:
        heading = f" ({file.headings[fault.column]})" if fault.column < len(file.headings) else ""
        return f"{bold(f'Row {fault.row:,}, column {column_letters(fault.column)}{heading}')}: {fault.reason}"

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
    totals = abridged([f"{row:,}" for row in rehearsal.totals], 10)
    warnings = [
        *file.remarks,
        *([f"Left out as totals: {'row' if len(rehearsal.totals) == 1 else 'rows'} {totals}."] if totals else []),
        *_unread(game, file, rehearsal.places),
        *_split_numbers(file, rehearsal.places),
        *_namesakes(game, company, rehearsal),
    ]
    unlisted = len(rehearsal.recruits) - MOST_PREVIEWED
    # The button is stored with the card, so it keeps only the columns that are read.
    read, skipped = rehearsal.places.values(), set(rehearsal.totals)
    kept = RosterFile(
        headings=tuple(field.name for field in rehearsal.places),
        rows={row: tuple(_cell(cells, at) for at in read) for row, cells in file.rows.items() if row not in skipped},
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
            close = near(heading, missing, likeness=75)
            advice = f" Did you mean {listed(map(bold, close), 'or')}?" if close else ""
            named = quoted(heading) if heading else "no heading"
            yield f"Column {column_letters(column)} ({named}) is left out.{advice}"


def _split_numbers(file: RosterFile, places: Mapping[Field, int]) -> Iterator[str]:
    """Warn of a number such as `₡1,950` that a comma has cut into two cells, where neither is refused."""
    checked = {column for field, column in places.items() if field not in (NAME, NOTE)}
    for field, column in places.items():
        if field is COUNT or column not in checked or column + 1 in checked:
            continue
        for row, cells in file.rows.items():
            start, rest = _cell(cells, column), _cell(cells, column + 1)
            if _SPLIT_NUMBER.fullmatch(whole := f"{start},{rest}") and _reads_as_number(field, whole):
                yield (
                    f"Row {row:,}, column {column_letters(column)} is read as {quoted(start)}, and the next cell as "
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

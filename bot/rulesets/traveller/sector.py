"""Reads sector files: Traveller Map's T5 formats, the older SEC format, and any table of worlds."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence

from bot.formats import spreadsheet
from bot.rules.fields import cell_fault
from bot.rules.names import as_name
from bot.rules.report import Refusal
from bot.rules.text import abridged, bold, clean, clip, fold, quoted
from bot.rulesets.traveller.uwp import MOST_WORLDS, Listing, Sector, read_t5_bases, read_uwp

_COLUMNS = {
    "hex": ("hex",),
    "name": ("name", "worldname", "world"),
    "uwp": ("uwp",),
    "bases": ("bases", "base", "b"),
    "sector": ("sector",),
}
_FAULTS_TOLD = 3  # when no row is good
# Some generators put the name between the hex and the UWP. Trade codes lie further from the UWP than a base does.
_SEC_WORLD = re.compile(
    r"(?<!\S)(?P<hex>\d{4})[ \t]{1,30}(?:(?!\d{4}\s)(?P<name>\S.{0,40}?)[ \t]{1,40})??"
    r"(?P<uwp>[A-Z?][0-9A-Z?]{4,7}-[0-9A-Z?]{1,2})"
    r"(?: {1,2}(?P<bases>[A-Z2]{1,4}))?(?!\S)"
)
_SEC_HEX = re.compile(r"\b\d{4} +[A-Z?][0-9]")
_SEC_RULER = re.compile(r" *\.{4}[.+\d]*|[-= ]+")
_SEC_BASES = {"2": "NS", "H": "NC", "X": "W"} | dict.fromkeys("FJLYZ", "N")  # the old codes that T5 dropped
_SEC_TOP = 2**15  # characters, in which the first world must lie
_SEC_LINE = 200  # characters of a line that are read; the rest is stars and remarks
# The file with tabs names its sector by the abbreviation, so that one comes first here too.
_SECTOR_NAMES = [re.compile(rf"(?:\A|[\r\n])# *{label}: *(\S[^\r\n\t,;]*)") for label in ("Abbreviation", "Name")]
_SECTOR_TITLE = re.compile(r"(?i)\A\s*([^#\r\n\t,;|]{1,40}) sector *[\r\n]")
_LONGEST_SECTOR = 24


def read_sector(content: bytes) -> Sector:
    """Read a file's worlds. Each bad row is left out, and listed with its fault."""
    rows, remarks, top = _table(content)
    named = next((found[1] for label in (*_SECTOR_NAMES, _SECTOR_TITLE) if (found := label.search(top))), "")
    _, headings = next(rows, (0, ()))
    columns = _columns(headings)
    worlds: list[Listing] = []
    faults: list[str] = []
    seen: dict[tuple[str, str, str], int] = {}
    for line, cells in rows:
        if spreadsheet.is_comment(cells[0]):  # a comment that a spreadsheet has quoted
            continue
        if len(worlds) + len(faults) >= MOST_WORLDS:
            raise Refusal(f"That file has more than {MOST_WORLDS:,} rows, which is all that a campaign holds.")
        try:
            world = _world({name: cells[at] if at < len(cells) else "" for name, at in columns.items()}, named)
            if (first := seen.setdefault((fold(world.name), world.hex, world.sector), line)) != line:
                raise Refusal(f"{quoted(world.name)} is on line {first} too, and no hex tells them apart.")
            worlds.append(world)
        except Refusal as fault:
            faults.append(f"Line {line}: {fault}")
    if not worlds:
        raise Refusal("\n".join(["That file has no world that I can read.", *faults[:_FAULTS_TOLD]]))
    return Sector(worlds=tuple(worlds), faults=tuple(faults), remarks=(*remarks, *_misheaded(headings, columns)))


def _table(content: bytes) -> spreadsheet.Table:
    try:
        return spreadsheet.read_table(content, ["UWP"], comments=True)
    except spreadsheet.NoHeadings as missing:
        top = missing.text[:_SEC_TOP]
        if not _SEC_WORLD.search(top):
            raise
        return spreadsheet.Table(_sec_rows(missing.text), missing.remarks, top)


def _sec_rows(text: str) -> Iterator[spreadsheet.Row]:
    """Read the SEC format, which has no headings: a name, a hex, a UWP and a base code, with spaces between."""
    yield 0, ("Name", "Hex", "UWP", "Bases")
    has_begun = False  # a title and a key to the columns may come first
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        line = line[:_SEC_LINE].expandtabs(1).replace("\xa0", " ").rstrip()
        if not clean(line) or line.lstrip().startswith(("#", "$", "@")):
            continue
        if world := _SEC_WORLD.search(line):
            name = clean(f"{line[: world.start()]} {world['name'] or ''}")
            bases = "".join(_SEC_BASES.get(code, code) for code in world["bases"] or "")
            yield number, (name, world["hex"], world["uwp"], bases)
            has_begun = True
        elif _SEC_RULER.fullmatch(line):
            has_begun = True
        elif has_begun or _SEC_HEX.search(line):
            yield number, (clean(line),)  # reported as a row with no UWP


def _columns(headings: Sequence[str]) -> dict[str, int]:
    folded = [fold(heading) for heading in headings]
    columns = {}
    for column, spellings in _COLUMNS.items():
        if heading := next((spelling for spelling in spellings if spelling in folded), None):
            columns[column] = folded.index(heading)
    if not {"name", "uwp"} <= columns.keys():
        raise Refusal("A sector file needs the columns Name and UWP. Hex, Bases and Sector are the others that I read.")
    return columns


def _misheaded(headings: Sequence[str], columns: Mapping[str, int]) -> Iterator[str]:
    """Point out an unread column whose heading suggests that it holds the hexes or the bases."""
    for column, word in (("hex", "hex"), ("bases", "base")):
        if column not in columns and (likely := [quoted(heading) for heading in headings if word in fold(heading)]):
            yield f"No {column} column is read. Head one {bold(column.title())}, in place of {abridged(likely, 3)}."


def _world(cells: Mapping[str, str], sector: str) -> Listing:
    for column, cell in cells.items():
        if fault := cell_fault(cell):
            raise Refusal(f"{'UWP' if column == 'uwp' else column.title()}: {fault}")
    if not cells["uwp"]:
        raise Refusal("The row has no UWP.")
    uwp, place = read_uwp(cells["uwp"]), cells.get("hex", "")
    if place:
        if not (digits := re.fullmatch(r"([0-9]{3,4})(?:[.,]0+)?", place)):
            raise Refusal(f"A hex is four digits, such as 1910, not {quoted(place)}.")
        place = digits[1].zfill(4)  # a spreadsheet takes 0101 for a number
    name = cells["name"] if fold(cells["name"]) else place and f"Hex {place}"
    if not name:
        raise Refusal("The world has neither a name nor a hex.")
    bases, sector = read_t5_bases(cells.get("bases", "")), clip(clean(cells.get("sector") or sector), _LONGEST_SECTOR)
    return Listing(name=as_name(name), hex=place, uwp=uwp, bases=bases, sector=sector)

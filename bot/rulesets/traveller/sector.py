"""Traveller Map's sector files, in columns or with tabs, also as a spreadsheet saves them again."""

import re
from collections.abc import Iterator, Mapping, Sequence

from bot.formats import spreadsheet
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
_OLD_ROW = re.compile(r"(?m)\b\d{4} +[A-HXY?][0-9A-Z?]{6}-[0-9A-Z?]\b")
# The file with tabs names its sector by the abbreviation, so that one comes first here too.
_SECTOR_NAMES = [re.compile(rf"(?:\A|[\r\n])# *{label}: *(\S[^\r\n\t,;]*)") for label in ("Abbreviation", "Name")]
_LONGEST_SECTOR = 24


def read_sector(content: bytes) -> Sector:
    """The good rows, and what is wrong with each of the others."""
    rows, remarks, top = _table(content)
    named = next((found[1] for label in _SECTOR_NAMES if (found := label.search(top))), "")
    _, headings = next(rows, (0, ()))
    columns = _columns(headings)
    worlds: list[Listing] = []
    faults: list[str] = []
    seen: dict[tuple[str, str, str], int] = {}
    for line, cells in rows:
        if cells[0].startswith("#"):  # a comment that a spreadsheet has quoted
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
        if not _OLD_ROW.search(missing.top):
            raise
    raise Refusal(
        "That seems to be a sector in the old SEC format, which has no headings. Download the sector again from "
        "Traveller Map, as T5 column or tab delimited. Or add a row of headings, with a line of dashes under each."
    )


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
    """Most columns go unread without a word, but not one that seems to hold the hexes or the bases."""
    for column, word in (("hex", "hex"), ("bases", "base")):
        if column not in columns and (likely := [quoted(heading) for heading in headings if word in fold(heading)]):
            yield f"No {column} column is read. Head one {bold(column.title())}, in place of {abridged(likely, 3)}."


def _world(cells: Mapping[str, str], sector: str) -> Listing:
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

"""Filling a player's sheet from a GURPS character that was built elsewhere."""

from collections import defaultdict
from typing import NamedTuple

from bot.actions import sheets
from bot.rules import limits
from bot.rules.action import action
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import match
from bot.rules.records import Sheet
from bot.rules.report import Refusal, Report, Tone, offer, part, report, view
from bot.rules.text import bold, command, dotted, fold, listed
from bot.rulesets.middenhjem import skills
from bot.rulesets.middenhjem.rolls import IQ, Rolls

MOST_LEFT_OUT = 30  # lines on the card


class Level(NamedTuple):
    stat: str
    level: int | None


class Character(Frozen):
    name: str
    levels: tuple[Level, ...]  # a skill is there once for each of its specialities


def _usable(game: Game, character: Character, sheet: Sheet) -> tuple[dict[str, int], list[str]]:
    """The character's best level in each skill, with those that the rules roll first; and what had to be left out."""
    found: defaultdict[str, list[int | None]] = defaultdict(list, {fold(IQ): [None]})
    spelling = {fold(field.name): field.name for field in sheets.stats(game)}
    for stat, level in character.levels:
        found[fold(stat)].append(level)
        spelling.setdefault(fold(stat), match(stat, sheet.stats) or stat)
    taken, left_out, room = {}, [], limits.STATS - len(sheet.stats)
    for key, name in spelling.items():
        if not key or not (levels := found.get(key)):
            continue
        if name not in sheet.stats and room <= 0:
            left_out.append(f"A sheet holds at most {limits.STATS} stats, so there is no room for the rest.")
        elif (best := max((level for level in levels if level is not None), default=None)) is None:
            left_out.append(f"{name} has no level in the file.")
        else:
            try:
                taken[name] = skills.field(name).read(str(best))
                room -= name not in sheet.stats
            except Refusal as refusal:
                left_out.append(str(refusal))
    return taken, list(dict.fromkeys(left_out))[:MOST_LEFT_OUT]


def _change(before: Sheet, stat: str, level: int) -> str:
    if before.stats.get(stat) == level:
        return f"{stat} {level}, as before"
    return f"{stat} {bold(level)}, was {before.stats.get(stat, 'the default')}"


@action("middenhjem.import_sheet", secret=True)
def import_sheet(game: Game, character: Character, player: int | None = None) -> Report:
    before = sheets.chosen_sheet(game, player)
    taken, left_out = _usable(game, character, before)
    if not taken:
        raise Refusal(" ".join(["That character has no level that this game can use.", *left_out]))
    rolled = {IQ, *game.rules(Rolls).defaults}
    if not taken.keys() & (rolled - {IQ}):
        left_out.append(f"It has no level in {listed(game.rules(Rolls).defaults, 'or')}.")
    if not fold(character.name):
        left_out.append("The character has no name.")
    after = before.but(name=character.name if fold(character.name) else before.name, stats=before.stats | taken)
    kept = [f"{stat} {level}" for stat, level in before.stats.items() if stat not in taken]
    renamed = before.name not in (None, after.name)
    body = (
        f"On the sheet of {sheets.owner_of(game, before)}" + (f", which was named {before.name}." if renamed else "."),
        part(
            *(_change(before, stat, level) for stat, level in taken.items() if stat in rolled), heading="From the file"
        ),
        part(
            dotted(*(f"{stat} {bold(level)}" for stat, level in taken.items() if stat not in rolled)),
            heading="Other skills",
        ),
        part(dotted(*kept), f"{command('sheet set')} changes those." if kept else None, heading="Kept as they were"),
        part(*left_out, heading="Left out"),
    )
    if after == before:
        return view("The sheet already matches the file", *body)
    if sheets.is_binding(game):
        return sheets.petition(game, before, after)
    game.put(after)
    return report(
        f"{after.name or 'A character'} is imported",
        *body,
        tone=Tone.WARNING if left_out else Tone.GOOD,
        choices=[offer("Whole sheet", sheets.show, before.id).repeatable()],
    )

"""Players' character sheets."""

import re
from collections.abc import Iterator, Mapping, Sequence

from bot.actions import petitions
from bot.actions.access import own_company
from bot.rules import limits
from bot.rules.action import ANSWER, Box, action, call
from bot.rules.fields import Field, field_named, written
from bot.rules.game import Game
from bot.rules.names import Suggestion, as_name, is_typo, match
from bot.rules.records import Company, Seat, Sheet
from bot.rules.report import Choice, Refusal, Report, offer, report, view
from bot.rules.tables import Settings
from bot.rules.text import abridged, bold, clean, command, user

DEFAULT = "default"
FORM_LENGTH = 4_000  # characters in a box
CHANGES_ASKED = 30  # that a request spells out


def stats(game: Game) -> Sequence[Field]:
    return game.ruleset.stats(game)


def stat_names(game: Game) -> Iterator[Suggestion]:
    """The game's stats, and then any others on the caller's own sheet."""
    own = game.all(Sheet).get(game.caller.id)
    return map(Suggestion, dict.fromkeys((*(field.name for field in stats(game)), *(own.stats if own else ()))))


def stat_named(game: Game, sheet: Sheet, typed: str, *, as_spelt: bool = False) -> Field:
    """One of the game's stats, or of the sheet's own, or a new one where the game allows that.

    A near miss of one of the game's is refused, unless it is to be taken `as_spelt`.
    """
    known = [field.name for field in stats(game)]
    own = match(typed, sheet.stats)
    if match(typed, known) or (not own and not as_spelt and is_typo(typed, known)):
        return field_named(typed, stats(game), "stat")
    return game.ruleset.other_stat(game, own or as_name(typed)) or field_named(typed, stats(game), "stat")


def sheet_of(game: Game, owner_id: int) -> Sheet:
    """The sheet of a player, or of a company where the ruleset gives sheets to companies."""
    company = owner_id if game.ruleset.sheet_is_the_company else None
    return game.all(Sheet).get(owner_id) or Sheet(id=owner_id, company=company)


def chosen_sheet(game: Game, player: int | None) -> Sheet:
    """The caller's sheet, or the one that a GM names."""
    if player in (None, game.caller.id):
        return sheet_of(game, own_company(game).id if game.ruleset.sheet_is_the_company else game.caller.id)
    if not game.gm:
        raise Refusal("Only a GM can use another player's sheet. Leave out the user to use your own.")
    if not game.ruleset.sheet_is_the_company:
        return sheet_of(game, player)
    theirs = [company for company in game.companies() if player in company.players]
    if len(theirs) != 1:
        raise Refusal(
            f"{user(player)} plays {len(theirs)} {game.ruleset.words.companies}. "
            f"Choose one with {command('company switch')}, and leave out the user."
        )
    return sheet_of(game, theirs[0].id)


def owner_of(game: Game, sheet: Sheet) -> str:
    return bold(game.get(Company, sheet.company).name) if sheet.company else user(sheet.id)


@action("sheet.show")
def show(game: Game, player: int | None = None) -> Report:
    sheet = chosen_sheet(game, player)
    return view(
        sheet.name or "Character sheet",
        owner_of(game, sheet),
        *game.ruleset.sheet_lines(game, sheet),
        f"{command('sheet set')} changes one value, and the button all of them.",
        choices=[form_button(player)],
    )


def is_binding(game: Game) -> bool:
    """Whether the caller's change to their sheet must wait for a GM. Leaving a company does not undo that."""
    if not petitions.needs_approval(game):
        return False
    seat = game.all(Seat).get(game.caller.id)
    theirs = [c for c in game.all(Company).values() if game.plays(c) or (seat and seat.current == c.id)]
    return game.ruleset.binds_sheets(game) or any(_has_seen_a_tick(game, company) for company in theirs)


def _has_seen_a_tick(game: Game, company: Company) -> bool:
    return game.calendar.steps_until(company.founded, game.minute) > 0


def unvetted(game: Game, company: Company, player: int) -> list[str]:
    """The stats that a newcomer would bring to a company whose own players need leave for theirs."""
    ruleset = game.ruleset
    if not game.rules(Settings).approval or ruleset.sheet_is_the_company or ruleset.binds_sheets(game):
        return []
    stats = sheet_of(game, player).stats if _has_seen_a_tick(game, company) else {}
    return [f"{stat} {written(level)}" for stat, level in stats.items()]


def _changed(before: Sheet, after: Sheet) -> list[str]:
    return [stat for stat in {**before.stats, **after.stats} if before.stats.get(stat) != after.stats.get(stat)]


def differences(before: Sheet, after: Sheet) -> list[str]:
    def level(sheet: Sheet, stat: str) -> str:
        return written(sheet.stats.get(stat, "the default"))

    return [f"{stat} from {level(before, stat)} to {bold(level(after, stat))}" for stat in _changed(before, after)]


def petition(game: Game, before: Sheet, after: Sheet) -> Report:
    """Ask a GM to allow a change. Only what differs is asked for, so that two requests do not undo each other."""
    changes = {stat: written(after.stats.get(stat, DEFAULT)) for stat in _changed(before, after)}
    wanted = call(revise, changes, before.company, after.name if after.name != before.name else None)
    return petitions.ask(
        game,
        f"change {abridged(differences(before, after), CHANGES_ASKED) or 'their name'}",
        wanted,
        game.current_company(),
    )


def _with(game: Game, sheet: Sheet, typed: Mapping[str, str]) -> Sheet:
    levels = dict(sheet.stats)
    for stat, value in typed.items():
        field = stat_named(game, sheet.but(stats=levels), stat, as_spelt=True)
        if value.lower() == DEFAULT:
            levels.pop(field.name, None)
        else:
            levels[field.name] = field.read(value)
        if len(levels) > limits.STATS:
            raise Refusal(f"A sheet holds at most {limits.STATS} stats. Set one to the word {DEFAULT} to remove it.")
    return sheet.but(stats=levels)


@action("sheet.set")
def set_stat(game: Game, stat: str, value: str, player: int | None = None) -> Report:
    sheet = chosen_sheet(game, player)
    name = stat_named(game, sheet, stat).name
    changed = _with(game, sheet, {name: value})
    if changed != sheet and is_binding(game):
        return petition(game, sheet, changed)
    game.put(changed)
    unset = "the default" if match(name, (field.name for field in stats(game))) else "unlearnt"
    before, after = (written(one.stats.get(name, unset)) for one in (sheet, changed))
    return report(f"{name} is now {after}", f"On the sheet of {owner_of(game, sheet)}. It was {before}.")


@action("sheet.revise", approvable=True)
def revise(game: Game, changes: dict[str, str], company: int | None = None, name: str | None = None) -> Report:
    sheet = sheet_of(game, own_company(game, company).id) if company else chosen_sheet(game, None)
    return _revise(game, sheet, _with(game, sheet, changes).but(name=as_name(name) if name else sheet.name))


def _revise(game: Game, before: Sheet, after: Sheet) -> Report:
    if after == before:
        raise Refusal("The sheet has those values already.")
    if is_binding(game):
        return petition(game, before, after)
    game.put(after)
    return report("A sheet changes", f"The sheet of {owner_of(game, after)}:", *differences(before, after))


def _as_form(game: Game, player: int | None = None) -> str:
    sheet = chosen_sheet(game, player)
    names = dict.fromkeys((*(field.name for field in stats(game)), *sheet.stats))
    text = "".join(f"{name}: {written(sheet.stats.get(name))}\n" for name in names)
    return text[:FORM_LENGTH].rpartition("\n")[0]  # whole lines only; a stat that is left out stays as it is


def _split(line: str, names: Sequence[str]) -> tuple[str, str]:
    """Split a line at its last colon or equals sign, or else after the words that name a stat."""
    if halves := re.fullmatch("(.*)[:=](.*)", line):
        return halves[1].strip(), halves[2].strip()
    words = line.split()
    cut = next((n for n in range(len(words), 0, -1) if match(" ".join(words[:n]), names)), max(1, len(words) - 1))
    return " ".join(words[:cut]), " ".join(words[cut:])


@action("sheet.fill", form=[Box("lines", "One stat a line; empty means the default", long=True, prefill=_as_form)])
def fill(game: Game, lines: list[str], player: int | None = None) -> Report:
    """Change a sheet from its form. A stat whose line is left out stays as it is."""
    sheet, names = chosen_sheet(game, player), [field.name for field in stats(game)]
    typed: dict[str, str] = {}
    for stat, value in (_split(line, names) for line in map(clean, lines) if line):
        if (name := stat_named(game, sheet, stat).name) in typed:
            raise Refusal(f"{bold(name)} is there twice. Keep one of its lines.")
        typed[name] = value or DEFAULT
    return _revise(game, sheet, _with(game, sheet, typed))


def form_button(player: int | None = None) -> Choice:
    return offer("Fill in the sheet", fill, ANSWER, player).repeatable()

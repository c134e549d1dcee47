"""Players' character sheets."""

from collections.abc import Sequence

from bot.actions.access import own_company
from bot.rules.action import action
from bot.rules.fields import Field, field_named, written
from bot.rules.game import Game
from bot.rules.records import Company, Sheet
from bot.rules.report import Refusal, Report, report, view
from bot.rules.text import bold, command, user


def stats(game: Game) -> Sequence[Field]:
    return game.ruleset.stats(game)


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
        f"Change a value with {command('sheet set')}.",
    )


@action("sheet.set")
def set_stat(game: Game, stat: str, value: str, player: int | None = None) -> Report:
    sheet = chosen_sheet(game, player)
    field = field_named(stat, stats(game), "stat")
    levels = {name: level for name, level in sheet.stats.items() if name != field.name}
    if value.lower() != "default":
        levels[field.name] = field.read(value)
    game.put(sheet.but(stats=levels))
    before, after = (written(values.get(field.name, "the default")) for values in (sheet.stats, levels))
    return report(f"{field.name} is now {after}", f"On the sheet of {owner_of(game, sheet)}. It was {before}.")

"""What a group reaches for at the table: loose dice, and the rule tables."""

from collections.abc import Iterator

from bot.rules.action import action
from bot.rules.dice import parse_dice
from bot.rules.game import Game
from bot.rules.names import Suggestion, as_name, pick
from bot.rules.report import EVERYONE, Report, Roll, report, user_only, view
from bot.rules.tables import Table
from bot.rules.text import dotted, figure, signed, user


@action("roll", anywhere=True)
def roll(game: Game, dice: str, label: str | None = None, private: bool = False) -> Report:
    expression = parse_dice(dice)
    faces = game.dice.roll(expression.dice, expression.sides)
    total = figure(expression.total(faces))
    after = (f"×{expression.times:,}" if expression.times != 1 else "") + (
        signed(expression.plus) if expression.plus else ""
    )
    written = f"{expression.dice}d{expression.sides}{after}"
    return report(
        f"{as_name(label) if label else written}: {total}",
        Roll(label=dotted(user(game.caller.id), written), dice=faces, verdict=after and f"{after} = {total}"),
        audience=user_only(game.caller.id) if private else EVERYONE,
    )


def _tables(game: Game) -> dict[str, Table]:
    return {table.name: table for chapter in game.chapters() for table in chapter.tables()}


def table_names(game: Game) -> Iterator[Suggestion]:
    return map(Suggestion, sorted(_tables(game)))


@action("table", anywhere=True)
def show_table(game: Game, name: str) -> Report:
    tables = _tables(game)
    table = tables[pick(name, tables, "table", "The list opens as you type.")]
    return view(f"{game.ruleset.name}: {table.name}", *table.body)

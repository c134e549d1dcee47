"""What a group reaches for at the table: loose dice, and the rule tables."""

from collections.abc import Iterator, Sequence

from bot.rules.action import action
from bot.rules.dice import Pool, pools, read_formula, spelled, value_of
from bot.rules.game import Game
from bot.rules.names import Suggestion, as_name, pick
from bot.rules.report import EVERYONE, Line, Report, Roll, report, user_only, view
from bot.rules.tables import Table
from bot.rules.text import dotted, figure, listed, user


@action("roll", anywhere=True)
def roll(game: Game, dice: str, label: str | None = None, private: bool = False) -> Report:
    formula, words = read_formula(dice)
    throws = [(pool, game.dice.roll(pool.dice, pool.sides)) for pool in pools(formula)]
    totals = [pool.total(faces) for pool, faces in throws]
    total, written = figure(value_of(formula, iter(totals))), spelled(formula)
    heading, purpose = dotted(user(game.caller.id), written), dotted(label, words)
    first, faces = throws[0]
    body: list[Line | None]
    if len(throws) == 1 and written.startswith(str(first)) and not (first.keep or first.as_digits):
        after = written.removeprefix(str(first))
        body = [Roll(label=heading, dice=faces, verdict=after and f"{after} = {total}")]
    else:
        working = None if formula == first else f"{spelled(formula, iter(totals))} = {total}"
        body = [heading, *(_throw_line(*throw) for throw in throws), working]
    return report(
        f"{as_name(purpose) if purpose else written}: {total}",
        *body,
        "Division rounds down." if "÷" in written else None,
        "For tens and ones, roll D66, with no number before it." if any(p.sides == 66 for p, _ in throws) else None,
        audience=user_only(game.caller.id) if private else EVERYONE,
    )


def _throw_line(pool: Pool, faces: Sequence[int]) -> str:
    if pool.as_digits:
        return f"🎲 {pool}: {listed(map(str, faces))}, read as {pool.total(faces)}"
    fates = list(zip(map(str, faces), pool.kept(faces), strict=True))
    kept, dropped = [face for face, counts in fates if counts], [face for face, counts in fates if not counts]
    added = " + ".join(kept) + (f" = {figure(pool.total(faces))}" if len(kept) > 1 else "")
    return f"🎲 {pool}: {added}" + (f", with {listed(dropped)} dropped" if dropped else "")


def _tables(game: Game) -> dict[str, Table]:
    return {table.name: table for chapter in game.chapters() for table in chapter.tables()}


def table_names(game: Game) -> Iterator[Suggestion]:
    return map(Suggestion, sorted(_tables(game)))


@action("table", anywhere=True)
def show_table(game: Game, name: str) -> Report:
    tables = _tables(game)
    table = tables[pick(name, tables, "table", "The list opens as you type.")]
    return view(f"{game.ruleset.name}: {table.name}", *table.body)

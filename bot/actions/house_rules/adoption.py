"""A GM's changes to the tables: adopting a file of them, and dropping them all."""

from bot.actions.house_rules.allowed_values import literal
from bot.actions.house_rules.differences import change_list
from bot.actions.house_rules.tables import Tables, keep, shipped_tables, tables_of
from bot.actions.house_rules.upload import DEFAULT, REMOVE, tables_after
from bot.rules.action import Access, action
from bot.rules.game import Game
from bot.rules.report import Refusal, Report, Tone, confirm, offer, report
from bot.rules.text import bold, command


def _adopt(game: Game, tables: Tables, title: str, if_the_same: str) -> Report:
    before, date = tables_of(game), game.date
    keep(game, tables)
    if not (changes := change_list(game.ruleset.key, before, tables_of(game))):
        raise Refusal(if_the_same)
    return report(
        title,
        f"They hold from now on. {command('table')} shows them, and {command('gm undo')} takes this back.",
        f"By the new calendar it is {bold(game.date)}." if game.date != date else None,
        *changes,
        tone=Tone.GOOD,
    )


@action("campaign.rules.apply", Access.GM, destructive=True)
def apply(game: Game, given: Tables) -> Report:
    return _adopt(
        game,
        tables_after(game, given),
        "New house rules",
        "That file changes nothing: the campaign plays by those values already. To take something out of a table, "
        f"set it to {literal(REMOVE)}; for its shipped value, to {literal(DEFAULT)}.",
    )


@action("campaign.rules.reset", Access.GM)
def reset(game: Game, confirmed: bool = False) -> Report:
    if not confirmed:
        return confirm(
            "Drop all house rules?",
            f"The settings go back too. {command('gm undo')} can bring it all back.",
            yes=offer("Drop them", reset, confirmed=True),
        )
    tables = shipped_tables(game.ruleset.key)
    return _adopt(game, tables, "Back to the shipped rules", "This campaign has no house rules.")

"""The actions that change a campaign's house rules: preview an upload, apply it, or drop them all."""

from bot.actions.house_rules.allowed_values import literal
from bot.actions.house_rules.differences import change_list, public_changes
from bot.actions.house_rules.tables import Tables, difference, keep, shipped_tables, table_at, tables_of
from bot.actions.house_rules.upload import DEFAULT, FORMAT_KEY, REMOVE, tables_after, worded
from bot.rules.action import Access, action
from bot.rules.game import Game
from bot.rules.report import GMS, Part, Refusal, Report, Tone, confirm, offer, report, view
from bot.rules.tables import Settings, patched
from bot.rules.text import bold, command
from bot.upgrades import FORMAT

_FILE_CHANGES_NOTHING = (
    "That file changes nothing: the campaign plays by those values already. To take something out of a table, "
    f"set it to {literal(REMOVE)}; for its shipped value, to {literal(DEFAULT)}."
)
_NONE_TO_DROP = f"This campaign has no house rules to drop. {command('campaign set')} changes its settings."


def _adopt(game: Game, tables: Tables, if_the_same: str) -> list[Part]:
    """Make these the campaign's tables, and list all that changed, secrets included."""
    before = tables_of(game)
    keep(game, tables)
    if not (changes := change_list(game.ruleset.key, before, tables_of(game))):
        raise Refusal(if_the_same)
    return changes


def _new_date(before: Game, after: Game) -> str | None:
    return f"By the new calendar it is {bold(after.date)}." if after.date != before.date else None


def _copy(game: Game) -> Game:
    return Game(game.finish(), game.caller, game.dice, game.now)


def _announce(game: Game, tables: Tables, title: str, if_the_same: str) -> Report:
    """Adopt the tables, and tell the channel only what players can look up."""
    before = _copy(game)
    changes = _adopt(game, tables, if_the_same)
    return report(
        title,
        f"They hold from now on. A GM can take this back with {command('gm undo')}.",
        _new_date(before, game),
        *public_changes(before, game),
        *(chapter.but(audience=GMS, folded=True) for chapter in changes),
        tone=Tone.GOOD,
    )


@action("campaign.rules.preview", Access.GM)
def preview(game: Game, given: Tables) -> Report:
    """Check an uploaded file, and show the GM privately what it would change."""
    trial = _copy(game)
    changes = _adopt(trial, tables_after(game, given), _FILE_CHANGES_NOTHING)
    # The button holds only what is shown, so it leaves alone whatever else changes before it is pressed.
    shown = worded(difference(game.ruleset.key, tables_of(game), tables_of(trial)))
    return view(
        "Apply these house rules?",
        "Nothing has changed yet. The channel will be told which chapters changed, and only the numbers that "
        f"{command('table')} or {command('campaign show')} shows to anyone.",
        _new_date(game, trial),
        *changes,
        choices=[offer("Apply them", apply, {FORMAT_KEY: FORMAT, **shown}).primary()],
    )


@action("campaign.rules.apply", Access.GM, destructive=True)
def apply(game: Game, given: Tables) -> Report:
    return _announce(game, tables_after(game, given), "New house rules", _FILE_CHANGES_NOTHING)


def without_house_rules(game: Game) -> Tables:
    """The shipped tables, with the campaign's settings and the values that were set with them."""
    current, settings = tables_of(game), game.rules(Settings)
    tables = shipped_tables(game.ruleset.key) | {Settings.file: current[Settings.file]}
    for switch, (*way, key) in settings.set_with.items():
        if getattr(settings, switch):
            patch = {key: table_at(current, tuple(way))[key]}
            for step in reversed(way):
                patch = {step: patch}
            tables = patched(tables, patch)
    return tables


@action("campaign.rules.reset", Access.GM)
def reset(game: Game, confirmed: bool = False) -> Report:
    """Go back to the shipped tables. The settings stay, so that a living world goes on living."""
    tables = without_house_rules(game)
    if confirmed:
        return _announce(game, tables, "Back to the shipped rules", _NONE_TO_DROP)
    trial = _copy(game)
    changes = _adopt(trial, tables, _NONE_TO_DROP)
    return confirm(
        "Drop all house rules?",
        f"The settings stay as they are. {command('gm undo')} can bring the house rules back.",
        _new_date(game, trial),
        *changes,
        yes=offer("Drop them", reset, confirmed=True),
    )

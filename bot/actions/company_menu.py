"""The buttons that are the same in every game: to a company's card, and from there to its books."""

from collections.abc import Iterator

from bot.actions import reference, sheets
from bot.actions.access import own_company
from bot.rules.action import ANSWER, Call, action
from bot.rules.game import Game
from bot.rules.records import Company
from bot.rules.report import MENU, Choice, Option, Report, offer, view
from bot.rules.text import command


def more_button(company: Company) -> Choice:
    return offer("More…", more, company.id).repeatable()


def company_button(game: Game) -> Choice | None:
    """Open the card of the caller's current company, if they have one."""
    current = game.current_company()
    return _button(f"My {game.ruleset.words.company}", "company.show", company=current.id) if current else None


def _button(label: str, name: str, asks: str = "", **args: int | str) -> Choice:
    """A button that names its action, for those in modules that import this one."""
    return Choice(label=label, call=Call(action=name, args=args, asks=asks), once=False)


def _as_current(game: Game, company: Company) -> Iterator[Choice]:
    """The buttons whose actions work on the caller's current company, or else one that makes it so."""
    if game.current_company() != company:
        yield _button(f"Act for {company.name}", "company.switch", company=f"#{company.id}")
        return
    yield offer("Sheet", sheets.show).repeatable()
    yield _button("Export", "company.export")
    yield _button("Rename…", "company.rename", "name")


def _other_companies(game: Game, company: Company) -> Iterator[Choice]:
    others = [other for other in game.companies() if other.id != company.id]
    for label, name, commanded in ("Act for…", "company.switch", True), ("Ask to join…", "company.join", False):
        options = [Option(label=one.name, value=f"#{one.id}") for one in others if game.commands(one) == commanded]
        if options:
            yield _button(label, name, "company").menu(options[:MENU])


@action("company.more")
def more(game: Game, company: int) -> Report:
    own = own_company(game, company)
    tables = [Option(label=table.value, value=table.value) for table in reference.table_names(game)]
    return view(
        f"{own.name}: books and more",
        "The ledger lists all money that came in or went out, and the chart draws it.",
        "The chronicle tells the story so far, and the log lists every action.",
        f"{command('company invite')} lets another player share the command.",
        choices=[
            _button("Ledger", "company.ledger", company=own.id),
            _button("Give…", "company.gifts", company=own.id) if game.gm or game.caller.id == own.captain else None,
            _button("Chart", "company.chart", company=own.id),
            _button("Chronicle", "chronicle", company=own.id),
            _button("Log", "log"),
            _button("Clock", "clock"),
            *game.ruleset.more(game, own),
            *_as_current(game, own),
            _button("Campaign", "campaign.show"),
            _button("Help", "help"),
            _button("Disband", "company.disband", company=own.id) if game.gm or game.caller.id == own.captain else None,
            offer("Look up a table…", reference.show_table, ANSWER).menu(tables[:MENU]).repeatable(),
            *_other_companies(game, own),
        ],
    )

"""Who may act on what. Actions begin with these, so the checks run for commands and buttons alike."""

from collections.abc import Iterator
from typing import TypeVar

from bot.rules import limits
from bot.rules.fields import within
from bot.rules.game import CompanyT, Game, SettlementT
from bot.rules.names import Ref, Suggestion, find, match, told_apart
from bot.rules.records import Company, Merc
from bot.rules.report import Refusal
from bot.rules.tables import Settings
from bot.rules.text import bold, command, dotted, fold, fold_name, user

M = TypeVar("M", bound=Merc)


def find_company(game: Game, ref: Ref, kind: type[CompanyT] | None = None) -> CompanyT:
    return find(ref, game.companies(kind), game.ruleset.words.company)


def any_company(game: Game, ref: Ref) -> Company:
    """For looking back: a name means a disbanded company too, if no other has it."""
    living = isinstance(ref, str) and match(ref, (company.name for company in game.companies()))
    return find(ref, game.companies() if living else game.all(Company).values(), game.ruleset.words.company)


def own_company(game: Game, ref: Ref | None = None, kind: type[CompanyT] | None = None) -> CompanyT:
    """The company named, which the caller must command; or else the caller's current one."""
    word = game.ruleset.words.company
    if ref is None:
        if current := game.current_company(kind):
            return current
        if game.gm and game.companies():
            raise Refusal(f"Choose the {word} to act for with {command('company switch')}.")
        raise Refusal(
            f"You have no {word} yet. Start one with {command('company found')}, "
            f"or ask to {command('company join')} one."
        )
    company = find_company(game, ref, kind)
    if not game.commands(company):
        raise Refusal(
            f"Only the players of {bold(company.name)} can do that. "
            f"{command('company join')} asks {user(company.captain)} to let you in."
        )
    return company


def require_captain(game: Game, company: Company) -> None:
    if not game.gm and game.caller.id != company.captain:
        captain = game.ruleset.words.captain
        raise Refusal(f"Only the {captain} of {bold(company.name)}, {user(company.captain)}, or a GM can do that.")


def require_player(company: Company, player: int) -> None:
    if player not in company.players:
        raise Refusal(f"{user(player)} does not play {bold(company.name)}. {command('company invite')} adds them.")


def is_trusted(game: Game) -> bool:
    """Whether the caller's word is taken."""
    return game.gm or game.rules(Settings).honour_system


def require_trust(game: Game, what: str) -> None:
    """Refuse a player what only a GM may do unless the honour system is on."""
    if not is_trusted(game):
        raise Refusal(f"Only a GM can {what}, unless one turns on honour_system with {command('campaign set')}.")


def allowed_modifier(game: Game, modifier: int) -> int:
    if modifier:
        require_trust(game, "add a modifier to this roll")
    return within(modifier, -limits.MODIFIER, limits.MODIFIER, "A modifier")


def find_merc(game: Game, kind: type[M], ref: Ref) -> M:
    """Find any merc of the campaign by their name, or by a first name that only one has.

    The caller's own come first, and the serving before the gone.
    """
    everyone = game.all(kind)
    if isinstance(ref, int) and ref in everyone:
        return everyone[ref]
    wanted, current = fold(str(ref)), game.current_company()

    def likeliest(named: list[M]) -> list[M]:
        serving = [merc for merc in named if merc.serving]
        return [merc for merc in serving if current and merc.company == current.id] or serving or named

    pool = likeliest([merc for merc in everyone.values() if fold_name(merc.name) == wanted])
    if not any(merc.serving for merc in pool):
        called = likeliest([merc for merc in everyone.values() if fold_name(merc.name.partition(" ")[0]) == wanted])
        if len(called) == 1:
            return called[0]
    return find(ref, pool or everyone.values(), game.ruleset.words.merc, f"{command('roster')} lists yours.")


def own_merc(game: Game, kind: type[M], ref: Ref) -> M:
    """A merc who still serves a company that the caller commands."""
    merc = find_merc(game, kind, ref)
    if not merc.serving:
        raise Refusal(f"{bold(merc.name)} no longer serves: {merc.status}.")
    own_company(game, merc.company)
    return merc


def find_settlement(game: Game, ref: Ref, kind: type[SettlementT] | None = None) -> SettlementT:
    advice = f"A GM adds one with {command(game.ruleset.words.charting)}."
    return find(ref, game.settlements(kind), game.ruleset.words.settlement, advice)


def merc_names(game: Game) -> Iterator[Suggestion]:
    """The serving mercs of the caller's company, and for a GM everyone else's after them."""
    current = game.current_company()
    own = game.serving(current.id) if current else []
    if not game.gm:
        return (Suggestion(name, merc.role) for name, merc in told_apart(own))
    others = [m for m in game.all(Merc).values() if m.serving and not (current and m.company == current.id)]
    companies = game.all(Company)
    return (
        Suggestion(name, dotted(merc.role, companies[merc.company].name)) for name, merc in told_apart(own + others)
    )


def company_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(name) for name, _ in told_apart([c for c in game.companies() if game.commands(c)]))


def every_company_name(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(name) for name, _ in told_apart(game.companies()))


def settlement_names(game: Game) -> Iterator[Suggestion]:
    places = told_apart(game.settlements())
    return (Suggestion(name, game.ruleset.describe(game, place)) for name, place in places)

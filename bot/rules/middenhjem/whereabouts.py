"""Where a company is, and what that keeps it from."""

from bot.rules.access import own_company
from bot.rules.game import Game
from bot.rules.middenhjem.records import Company, Settlement
from bot.rules.names import Ref
from bot.rules.report import Refusal
from bot.rules.text import bold, command


def company_of(game: Game, ref: Ref | None = None) -> Company:
    """The company that the caller acts for."""
    return game.get(Company, own_company(game, ref).id)


def require_peace(company: Company, doing: str) -> None:
    if company.battle is not None:
        raise Refusal(f"No {doing} for {bold(company.name)} until the battle is over: see {command('battle status')}.")


def require_settlement(game: Game, company: Company, doing: str) -> Settlement:
    require_peace(company, doing)
    if company.settlement is None:
        raise Refusal(
            f"{doing.capitalize()} needs a settlement, and you are outside one. {command('company show')} leads on."
        )
    return game.get(Settlement, company.settlement)


def place_of(game: Game, company: Company) -> str:
    return company.camp if company.settlement is None else game.get(Settlement, company.settlement).name


def does(company: Company, verb: str) -> str:
    """The company's name with a verb that agrees: "The Ravens find", but "Iron Band finds"."""
    plural = company.name.endswith(("s", "men")) and not company.name.endswith("ss")
    return f"{company.name} {verb if plural else verb + ('es' if verb.endswith(('s', 'ch', 'o')) else 's')}"

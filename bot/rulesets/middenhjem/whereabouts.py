"""Where a company is, and what that keeps it from."""

from bot.actions.access import own_company
from bot.rules.game import Game
from bot.rules.names import Ref, match
from bot.rules.report import Refusal
from bot.rules.text import bold, command
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import Journey, Settlement
from bot.rulesets.middenhjem.settings import Settings


def company_of(game: Game, ref: Ref | None = None) -> Company:
    """The company that the caller acts for."""
    return own_company(game, ref, Company)


def require_no_battle(game: Game, company: Company, doing: str) -> None:
    if company.battle is not None and game.get(Battle, company.battle).stage == "captives":
        raise Refusal(f"No {doing} while {bold(company.name)} is held captive: see {command('inbox')}.")
    require_peace(company, doing)


def require_free(game: Game, company: Company, doing: str) -> None:
    """Refuse a company that is in battle, captive or in quarters."""
    require_no_battle(game, company, doing)
    if company.quarters:
        raise Refusal(f"No {doing} for {bold(company.name)} in quarters. {command('company quarters')} leaves them.")


def require_peace(company: Company, doing: str) -> None:
    """Refuse a company that is in a battle, at whatever stage."""
    if company.battle is not None:
        raise Refusal(f"No {doing} for {bold(company.name)} until the battle is over: see {command('battle status')}.")


def require_settlement(game: Game, company: Company, doing: str) -> Settlement:
    require_free(game, company, doing)
    if company.settlement is None:
        raise Refusal(
            f"{doing.capitalize()} needs a settlement, and you are outside one. {command('company show')} leads on."
        )
    return game.get(Settlement, company.settlement)


def place_of(game: Game, company: Company) -> str:
    return company.camp if company.settlement is None else game.get(Settlement, company.settlement).name


def does(company: Company, verb: str) -> str:
    """The company's name with a verb that agrees: "The Ravens find", but "Iron Band finds"."""
    plural = company.name.endswith(("s", "men", "eese", "folk")) and not company.name.endswith("ss")
    return f"{company.name} {verb if plural else verb + ('es' if verb.endswith(('s', 'ch', 'o')) else 's')}"


def is_marching(game: Game, company: Company) -> bool:
    journey = game.all(Journey).get(company.id)
    return journey is not None and not journey.halted


def jobs_of(game: Game, company_id: int, state: str) -> list[Job]:
    return [job for job in game.all(Job).values() if job.company == company_id and job.state == state]


def forfeit(game: Game, company: Company) -> list[str]:
    """Drop the offers whose search the company walks out on."""
    unripe = [job for job in jobs_of(game, company.id, "offered") if job.opens > game.minute]
    for job in unripe:
        game.drop(job)
    return [f"the job “{job.name}”" for job in unripe]


def held_by(game: Game, company_id: int) -> Job | None:
    return next(iter(jobs_of(game, company_id, "held")), None)


def site_of(game: Game, job: Job) -> str:
    """Where the job wants its company next. An escort first fetches its civilians."""
    fetching = job.task == "escort" and not job.begun
    return (None if fetching else job.site) or game.get(Settlement, job.settlement).name


def at_site(game: Game, company: Company, job: Job) -> bool:
    return match(site_of(game, job), [place_of(game, company)]) is not None


def is_living(game: Game) -> bool:
    return game.rules(Settings).living_world

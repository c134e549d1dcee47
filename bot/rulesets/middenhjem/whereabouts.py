"""Where a company is, where its job wants it, and what it cannot do from there."""

from collections.abc import Iterator

from bot.actions.access import own_company
from bot.rules.game import Game
from bot.rules.names import Ref, match
from bot.rules.report import Refusal
from bot.rules.text import bold, command
from bot.rulesets.middenhjem.records.allies import Share
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.places import Journey, Settlement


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


def in_turn(game: Game) -> Iterator[Company]:
    """Each company, read afresh when its turn comes."""
    return (game.get(Company, company.id) for company in game.companies())


def in_the_field(game: Game) -> Iterator[Company]:
    """Each company that is not in quarters, read afresh when its turn comes."""
    return (company for company in in_turn(game) if not company.quarters)


def offers_to(game: Game, company_id: int) -> list[Job]:
    return [job for job in game.all(Job).values() if job.offered_to == company_id]


def drop_unopened_offers(game: Game, company: Company) -> list[str]:
    """Drop the offers of a search that the company leaves unfinished, and name them."""
    unopened = [job for job in offers_to(game, company.id) if job.opens > game.minute]
    for job in unopened:
        game.drop(job)
    return [f"the job “{job.name}”" for job in unopened]


def contract_of(game: Game, company_id: int) -> Contract | None:
    return next(iter(game.of(Contract, company_id)), None)


def job_of(game: Game, contract: Contract) -> Job:
    return game.get(Job, contract.job)


def held_by(game: Game, company_id: int) -> Job | None:
    """The job that a company is under contract for."""
    contract = contract_of(game, company_id)
    return job_of(game, contract) if contract else None


def shared_by(game: Game, company_id: int) -> list[Contract]:
    """The contracts of others in which a company has a share."""
    return [game.get(Contract, share.contract) for share in game.of(Share, company_id)]


def jobs_of(game: Game, company_id: int) -> list[Job]:
    """The job that a company holds, and those in which it has a share."""
    return [job_of(game, contract) for contract in (*game.of(Contract, company_id), *shared_by(game, company_id))]


def site_of(game: Game, job: Job) -> str:
    return job.site or game.get(Settlement, job.settlement).name


def is_fetching(game: Game, contract: Contract) -> bool:
    """Whether the job has civilians who still wait at its settlement."""
    return job_of(game, contract).civilians > 0 and not contract.begun


def goal_of(game: Game, contract: Contract) -> str:
    """Where a contract wants its company next: where the civilians wait, or else the job's site."""
    job = job_of(game, contract)
    return game.get(Settlement, job.settlement).name if is_fetching(game, contract) else site_of(game, job)


def at_goal(game: Game, contract: Contract) -> bool:
    return match(goal_of(game, contract), [place_of(game, game.get(Company, contract.company))]) is not None

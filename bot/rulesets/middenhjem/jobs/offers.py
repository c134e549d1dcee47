"""Which jobs are open to a company."""

from bot.rules.game import Game
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.jobs import fees
from bot.rulesets.middenhjem.questions import WhoIsPatron
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.travel import routes
from bot.rulesets.middenhjem.whereabouts import offers_to


def in_state(game: Game, state: str) -> list[Job]:
    return [job for job in game.all(Job).values() if job.state == state]


def contract_for(game: Game, job: Job) -> Contract | None:
    return next((contract for contract in game.all(Contract).values() if contract.job == job.id), None)


def opposed_to(game: Game, job: Job) -> Job | None:
    """The job that is opposed to this one, unless it has ended or a GM has prepared it for later."""
    opposed = game.all(Job).get(job.against or 0)
    return opposed if opposed and opposed.opens <= game.minute else None


def board_of(game: Game, settlement: int | None) -> list[Job]:
    """The jobs on a settlement's board, without those that a GM has prepared for later."""
    return [job for job in in_state(game, "posted") if job.settlement == settlement and job.opens <= game.minute]


def open_to(game: Game, company: Company) -> list[Job]:
    """The company's offers, the board where it stands, and the jobs next door that are known there, at its fees."""
    jobs = [*offers_to(game, company.id), *board_of(game, company.settlement)]
    known = [job for job in in_state(game, "posted") if job.terms.known_nearby and job.opens <= game.minute]
    if company.settlement is not None and known:
        near = {town.id for town in routes.neighbours(game, game.get(Settlement, company.settlement))}
        jobs += (job for job in known if job.settlement in near)
    return [fees.priced_for(game, company, job) for job in jobs]


def patron_at(game: Game, place: Settlement) -> str | None:
    """The name of whoever gives a settlement's jobs, if anyone does."""
    return next(iter(ask(game, WhoIsPatron(place))), None)

"""Which jobs are open to a company, and what they pay."""

from fractions import Fraction
from math import floor

from bot.rules.game import Game
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.jobs.tables import Jobs
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.travel import routes
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import job_of, offers_to


def in_state(game: Game, state: str) -> list[Job]:
    return [job for job in game.all(Job).values() if job.state == state]


def contract_for(game: Game, job: Job) -> Contract | None:
    return next((contract for contract in game.all(Contract).values() if contract.job == job.id), None)


def board_of(game: Game, settlement: int | None) -> list[Job]:
    """The jobs on a settlement's board, without those that a GM has prepared for later."""
    return [job for job in in_state(game, "posted") if job.settlement == settlement and job.opens <= game.minute]


def open_to(game: Game, company: Company) -> list[Job]:
    """The company's offers, the board where it stands, and the jobs next door that are known there."""
    jobs = [*offers_to(game, company.id), *board_of(game, company.settlement)]
    known = [job for job in in_state(game, "posted") if job.terms.known_nearby and job.opens <= game.minute]
    if company.settlement is not None and known:
        near = {town.id for town in routes.neighbours(game, game.get(Settlement, company.settlement))}
        jobs += (job for job in known if job.settlement in near)
    return jobs


def fee_for(game: Game, company_id: int, factor: Fraction, delukes: int) -> int:
    """Price a job by the list payroll of the mercs who are with the company and are being paid."""
    troops = game.rules(Troops)
    counting = (merc for merc in game.serving(company_id, Merc) if merc.on_pay and merc.present and not merc.arrears)
    list_payroll = max(game.rules(Jobs).least_payroll, sum(map(troops.list_cost, counting)))
    return floor(factor * list_payroll * delukes / calendar_of(game).delukes_per_uke)


def fee_offered(game: Game, job: Job) -> int:
    """The fee of a job that nobody holds. One priced by the payroll falls if the company has shrunk since."""
    if job.factor is None or job.offered_to is None:
        return job.fee
    return min(job.fee, fee_for(game, job.offered_to, job.factor, job.delukes))


def fee_due(game: Game, contract: Contract) -> int:
    """The fee that a contract would pay now. One priced by the payroll falls if the company has shrunk since."""
    if contract.factor is None:
        return contract.fee
    return min(contract.fee, fee_for(game, contract.company, contract.factor, job_of(game, contract).delukes))


def forfeit_of(game: Game, contract: Contract) -> int:
    """What failing or abandoning would cost now. It is never more than the treasury holds."""
    due = floor(contract.fee * job_of(game, contract).terms.forfeit)
    return min(due, game.get(Company, contract.company).treasury)

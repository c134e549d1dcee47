"""What a job pays, and what failing it costs."""

from fractions import Fraction
from math import floor

from bot.actions import spending
from bot.rules import limits
from bot.rules.game import Game
from bot.rules.shares import split
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.facts import MercDied, ask
from bot.rulesets.middenhjem.jobs.shares import weights_of
from bot.rulesets.middenhjem.jobs.tables import Jobs
from bot.rulesets.middenhjem.questions import FeeShift
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import contract_of, job_of


def _hands(game: Game, company_id: int) -> list[Merc]:
    """Those whom a fee allows for: the mercs and players' own characters who are with the company, but no NPC."""
    return [merc for merc in game.serving(company_id, Merc) if merc.present and not merc.npc]


def _price(game: Game, payroll: int, factor: Fraction, delukes: int) -> int:
    payroll = max(game.rules(Jobs).least_payroll, payroll)
    return floor(factor * payroll * delukes / calendar_of(game).delukes_per_uke)


def fee_for(game: Game, company_id: int, factor: Fraction, delukes: int) -> int:
    """Price a job by the list cost of those who are with the company. Mercs who are owed wages add nothing."""
    paid_up = (merc for merc in _hands(game, company_id) if not merc.arrears)
    return _price(game, sum(map(game.rules(Troops).list_cost, paid_up)), factor, delukes)


def shortfall(game: Game, contract: Contract) -> int:
    """How much less than its fee the company is worth today. Those who died under the contract still count."""
    if contract.factor is None:
        return 0
    payroll = contract.fallen + sum(map(game.rules(Troops).list_cost, _hands(game, contract.company)))
    return max(0, contract.fee - _price(game, payroll, contract.factor, job_of(game, contract).delukes))


def fee_due(game: Game, contract: Contract) -> int:
    """The agreed fee, or less if a much smaller company does the work. Work that is left counts at today's size."""
    delukes = job_of(game, contract).delukes
    missing = contract.shortfalls + (delukes - contract.worked) * shortfall(game, contract)
    earned = contract.fee - missing // delukes
    return earned if earned < contract.fee * game.rules(Jobs).least_hands else contract.fee


def priced_for(game: Game, company: Company, job: Job) -> Job:
    """The job as it is offered to one company, whose standing may move the fee. A job is priced only once."""
    if job.list_fee is not None or job.state == "held" or not (percent := sum(ask(game, FeeShift(company, job)))):
        return job
    times = Fraction(max(0, 100 + percent), 100)
    fee = min(floor(job.fee * times), limits.MONEY)
    return job.but(list_fee=job.fee, fee=fee, factor=job.factor and job.factor * times)


def at_list_fee(job: Job) -> Job:
    """The job as it was before it was priced for a company."""
    return job if job.list_fee is None else job.but(fee=job.list_fee, list_fee=None)


def fee_offered(game: Game, job: Job) -> int:
    """What an offer would pay the company that it was made to, at that company's size today."""
    if job.offered_to is None:
        return job.fee
    return fee_due(game, Contract(company=job.offered_to, job=job.id, fee=job.fee, factor=job.factor))


def merc_died(game: Game, fact: MercDied) -> None:
    """Keep a fallen merc in the count of those who did the work."""
    contract = contract_of(game, fact.merc.company)
    if contract and contract.factor is not None and not fact.merc.npc:
        game.put(contract.but(fallen=contract.fallen + game.rules(Troops).list_cost(fact.merc)))


def full_forfeit(job: Job) -> int:
    return floor(job.fee * job.terms.forfeit)


def eased(game: Game, company_id: int, forfeit: int) -> int:
    """What a company really pays of a forfeit. It never takes the money for the next payday."""
    return forfeit and max(0, min(forfeit, spending.spare(game, company_id)))


def forfeit_of(game: Game, contract: Contract) -> int:
    """What failing or abandoning would cost the holder now."""
    dues = split(full_forfeit(job_of(game, contract)), weights_of(game, contract, earned=True))
    return eased(game, contract.company, dues[contract.company])

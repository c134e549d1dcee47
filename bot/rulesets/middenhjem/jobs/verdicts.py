"""A job that a GM judges: what happened under its contract, and how it ends if the GM does not say."""

from collections.abc import Iterator
from functools import partial

from bot.rules.action import ANSWER
from bot.rules.game import Game
from bot.rules.matters import Default, Matter, Urgency
from bot.rules.report import Option, offer
from bot.rules.text import counted
from bot.rulesets.middenhjem.battle.field.line import names
from bot.rulesets.middenhjem.calendar import DELUKE
from bot.rulesets.middenhjem.facts import BattleEnded
from bot.rulesets.middenhjem.jobs import contracts, fees, outcomes
from bot.rulesets.middenhjem.jobs.tables import DONE, FAILED, Jobs
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Contract, Fight, Job
from bot.rulesets.middenhjem.whereabouts import at_goal, contract_of, job_of

MOST_FIGHTS = 10  # that a contract remembers

_RESULTS = {"won": "beat", "beaten": "was beaten by", "fled": "fled from", "neither": "had no decision against"}


def battle_ended(game: Game, fact: BattleEnded) -> None:
    """Note the battle on the contract of each company that fought it, if a GM will judge that job."""
    for company_id in fact.battle.companies:
        contract, side = contract_of(game, company_id), fact.battle.side_of(company_id)
        if contract and (job := job_of(game, contract)).terms.judged:
            waits_for_pay = contract.reported and contract.worked == job.delukes
            fight = Fight(
                foe=names(game, fact.battle)[1 - side],
                result="fled" if fact.battle.slipped == side else fact.battle.result(side),
                at_work=at_goal(game, contract) and not waits_for_pay,
            )
            game.put(contract.but(fights=(*contract.fights, fight)[-MOST_FIGHTS:]))


def _lost_the_site(contract: Contract) -> bool:
    """Whether the company lost its last battle at the job's site."""
    results = [fight.result for fight in contract.fights if fight.at_work]
    return bool(results) and results[-1] in ("beaten", "fled")


def _state(job: Job, contract: Contract) -> str:
    if contract.worked < job.delukes:
        return f"its deadline has passed, at {contract.worked} of {counted(job.delukes, DELUKE)}"
    return "the work is finished" + (f", {counted(contract.late, DELUKE)} late" if contract.late else "")


def _told(fight: Fight) -> str:
    return f"• The company {_RESULTS[fight.result]} {fight.foe}{', at the site' * fight.at_work}."


def matters(game: Game, company: Company) -> Iterator[Matter]:
    """The matter of a contract whose work or time is at an end. It is done only if finished in time and unbeaten."""
    contract = contract_of(game, company.id)
    if not contract or not contract.reported:
        return
    job, lost = job_of(game, contract), _lost_the_site(contract)
    usual = DONE if contract.worked == job.delukes and not contract.late and not lost else FAILED
    state = _state(job, contract) + ", but the company lost its last battle there" * lost
    fee = fees.fee_due(game, contract)
    cut = f", cut from {coins(contract.fee)} for a much smaller company" if fee < contract.fee else ""
    options = [Option(label=name, value=name, description=hint) for name, hint in contracts.outcome_names(game)]
    named = (name for name, outcome in game.rules(Jobs).outcomes.items() if outcome == usual)
    as_usual = [offer(f"Resolve as {name}", contracts.resolve, job.id, name, company.id) for name in named][:1]
    as_chosen = offer(f"Resolve: {job.name}, for {company.name}", contracts.resolve, job.id, ANSWER, company.id)
    yield Matter(
        key=f"resolve:{job.id}",
        company=company.id,
        urgency=Urgency.PRESSING,
        text=f"resolve “{job.name}”: {state}. Its fee is {coins(fee)}{cut}.",
        detail=[_told(fight) for fight in contract.fights],
        choices=[*as_usual, as_chosen.menu(options)],
        advice=as_usual[0] if as_usual else None,
        for_gms=True,
        default=Default(
            f"it is resolved as {'done' if usual.paid else 'failed'}", partial(outcomes.conclude, game, contract, usual)
        ),
    )

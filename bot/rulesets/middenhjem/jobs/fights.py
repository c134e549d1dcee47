"""What a battle with a job's foe does to the contract."""

from collections.abc import Iterator

from bot.rules.game import Game
from bot.rules.text import bold
from bot.rulesets.middenhjem.facts import BattleEnded
from bot.rulesets.middenhjem.jobs import cards, fees, outcomes
from bot.rulesets.middenhjem.jobs.objectives import objective_of
from bot.rulesets.middenhjem.jobs.tables import DONE, FAILED
from bot.rulesets.middenhjem.meetings import Clash, clash_of
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.questions import WhatIsAtStake
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Contract
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.travel import journeys, routes
from bot.rulesets.middenhjem.whereabouts import contract_of, job_of


def fought_for(game: Game, company_id: int) -> Contract | None:
    """The company's contract, if the battle that it is in is with that job's foe."""
    contract = contract_of(game, company_id)
    return contract if contract and contract.meeting == "now" else None


def at_stake(game: Game, question: WhatIsAtStake) -> Iterator[str]:
    for number, side in enumerate(question.battle.sides):
        if not (contract := fought_for(game, side.company) if side.company else None):
            continue
        job, slips = job_of(game, contract), question.slips == number
        if not job.terms.judged and not (slips and objective_of(job).on_the_march):
            forfeit = bold(coins(fees.forfeit_of(game, contract)))
            when = "Unless the foe surrenders" if question.slips is None else "With no fight"
            yield f"⚠️ {when}, the job “{job.name}” fails, with a forfeit of {forfeit}."


def battle_ended(game: Game, fact: BattleEnded) -> Iterator[str]:
    clash = clash_of(game, fact.battle)
    if clash and (contract := fought_for(game, clash.company.id)):
        if clash.slipped and not objective_of(job_of(game, contract)).on_the_march:
            clash = clash._replace(result="fled")  # an escort slips past its foe, but any other job is left behind
        follow_up = _leave_to_the_gm if job_of(game, contract).terms.judged else _decide
        yield from follow_up(game, contract, clash)


def _decide(game: Game, contract: Contract, clash: Clash) -> Iterator[str]:
    """Fail the job unless the company won or slipped past. Either ends it if its work is done."""
    job, contract = job_of(game, contract), game.put(contract.but(meeting="past"))
    if clash.lost or not (clash.result == "won" or clash.slipped):
        reckoning = str(outcomes.conclude(game, contract, FAILED))
        yield f"The job “{job.name}” has failed{reckoning and f': {reckoning}'}."
        if last_place := journeys.turn_back(game, game.get(Company, contract.company)):
            yield journeys.tell_of_turning_back(game, clash.company, last_place)
    elif contract.worked == job.delukes:
        yield f"The job “{job.name}” is done: {outcomes.conclude(game, contract, DONE)}."
    else:
        yield f"The work on “{job.name}” goes on: {cards.work_line(job, contract)}."


def _leave_to_the_gm(game: Game, contract: Contract, clash: Clash) -> Iterator[str]:
    """Keep the contract. A company that lost falls back towards the job's settlement, and may try again."""
    job, company = job_of(game, contract), clash.company
    drove_off = tuple(dict.fromkeys([*job.opposition.drove_off, company.id])) if clash.lost else ()
    force = None if clash.band_gone else job.opposition.force
    game.put(job.but(opposition=job.opposition.but(force=force, drove_off=drove_off)))
    game.put(contract.but(meeting="ahead" if clash.lost else "past"))
    town = game.get(Settlement, job.settlement).name
    if clash.lost and (chain := routes.chains(game, company, company.orders).get(town)):
        journeys.follow(game, company, chain._replace(legs=chain.legs[:1]), company.orders)
        yield journeys.tell_of_turning_back(game, company, chain.legs[0].end)

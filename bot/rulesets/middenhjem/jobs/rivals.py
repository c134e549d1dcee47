"""Opposed jobs: they share a site, their holders meet there, and the loser's job fails."""

from collections.abc import Iterator

from bot.rules.game import Game
from bot.rules.report import Refusal
from bot.rules.text import bold
from bot.rulesets.middenhjem import meetings
from bot.rulesets.middenhjem.alliances import allies_of
from bot.rulesets.middenhjem.battle.field.approach import GmWord
from bot.rulesets.middenhjem.battle.hosts import Host, join_battle
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.facts import BattleEnded, DelukeEnded
from bot.rulesets.middenhjem.jobs import offers, outcomes
from bot.rulesets.middenhjem.jobs.shares import working_strength
from bot.rulesets.middenhjem.jobs.tables import FAILED
from bot.rulesets.middenhjem.lots import draw
from bot.rulesets.middenhjem.questions import WhatIsAtStake, WhyNotHired
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.whereabouts import at_goal, contract_of, job_of, jobs_of


def _rival_of(game: Game, contract: Contract) -> Contract | None:
    """The contract for the opposed job, if someone holds that."""
    opposed = offers.opposed_to(game, job_of(game, contract))
    return offers.contract_for(game, opposed) if opposed else None


def conflict(game: Game, company: Company, job: Job) -> str | None:
    """Why a company cannot work on a job, if it or an ally works on the opposed one."""
    if opposed := offers.opposed_to(game, job):
        for one in (company, *allies_of(game, company.id)):
            if opposed in jobs_of(game, one.id):
                return f"{bold(one.name)} works on “{opposed.name}”, and no alliance can be on both sides."
    return None


def why_not_hired(game: Game, question: WhyNotHired) -> Iterator[str]:
    return filter(None, [conflict(game, question.company, question.job)])


def is_outmatched(game: Game, company: Company, job: Job) -> bool:
    """Whether a stronger company holds the opposed job, so that this one is not to be advised."""
    opposed = offers.opposed_to(game, job)
    rival = offers.contract_for(game, opposed) if opposed else None
    theirs = working_strength(game, game.get(Company, rival.company)) if rival else 0
    return theirs > meetings.fit_strength(game, company)


def require_no_rivalry(game: Game, first: Company, second: Company) -> None:
    """Refuse to join two companies that work on opposed jobs."""
    theirs = {job.id: job for job in jobs_of(game, second.id)}
    for job in jobs_of(game, first.id):
        if opposed := theirs.get(job.against or 0):
            raise Refusal(
                f"{bold(first.name)} works on “{job.name}” and {bold(second.name)} on “{opposed.name}”. "
                "Those jobs are opposed, and no alliance can be on both sides."
            )


def _is_ready(game: Game, contract: Contract) -> bool:
    company = game.get(Company, contract.company)
    finished = contract.worked == job_of(game, contract).delukes and contract.reported
    return at_goal(game, contract) and not finished and not company.quarters and meetings.can_meet(game, company)


def bring_together(game: Game, tick: DelukeEnded) -> None:
    """Begin a battle, by the reconnaissance, wherever the holders of two opposed jobs are both at the site."""
    for number in list(game.all(Contract)):
        ours = game.all(Contract).get(number)  # an earlier battle may have ended it
        theirs = _rival_of(game, ours) if ours else None
        if not ours or not theirs or (ours.met_rival and theirs.met_rival):
            continue
        if _is_ready(game, ours) and _is_ready(game, theirs):
            calendar, ground = calendar_of(game), meetings.ground_at(game, game.get(Company, ours.company))
            minute = calendar.start_of(draw(game, (1, len(calendar.phases))) - 1, game.moment)
            join_battle(game, (_host(ours, tick), _host(theirs, tick)), tick.digest, terrain=ground, minute=minute)


def _host(contract: Contract, tick: DelukeEnded) -> Host:
    """A holder with its allies. One that has only just arrived is still on the move."""
    march = tick.marched.get(contract.company)
    word = GmWord(camp="moving", security=march.security) if march else GmWord()
    return Host([contract.company], allies_join=True, word=word)


def _contested(game: Game, battle: Battle) -> list[tuple[int, Contract]]:
    """The contracts that a battle decides, each with its side: those whose rivals face them at their site."""
    held = filter(None, (contract_of(game, company) for company in battle.companies))
    return [
        (side, contract)
        for contract, side in ((contract, battle.side_of(contract.company)) for contract in held)
        if (rival := _rival_of(game, contract)) and rival.company in battle.sides[1 - side].companies
        if at_goal(game, contract) and at_goal(game, rival)
    ]


def at_stake(game: Game, question: WhatIsAtStake) -> Iterator[str]:
    for side, contract in _contested(game, question.battle):
        name, company = job_of(game, contract).name, bold(game.get(Company, contract.company).name)
        if question.slips is None:
            yield f"⚠️ If {company} surrenders, its job “{name}” fails."
        elif question.slips == side:
            yield f"⚠️ That leaves the site to your rival, so the job “{name}” fails."


def battle_ended(game: Game, fact: BattleEnded) -> Iterator[str]:
    """Fail the job of a holder that lost or left. With no loser, both work on and do not meet again."""
    battle = fact.battle
    for side, contract in _contested(game, battle):
        job, contract = job_of(game, contract), game.put(contract.but(met_rival=True))
        if battle.result(side) in ("beaten", "fled") or battle.slipped == side:
            reckoning = str(outcomes.conclude(game, contract, FAILED))
            yield f"The job “{job.name}” has failed{reckoning and f': {reckoning}'}."
        else:
            yield f"The work on “{job.name}” goes on."

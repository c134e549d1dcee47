"""Escort: fetch civilians from a settlement, and guard them on the march to another."""

from bot.rules.game import Game
from bot.rulesets.middenhjem.jobs.objectives.guard import Guard
from bot.rulesets.middenhjem.jobs.objectives.work import Deluke
from bot.rulesets.middenhjem.jobs.shares import working_strength
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.whereabouts import at_goal


class Escort(Guard):
    against = "Escort, for fear of"
    on_the_march = True

    def prepare(self, game: Game, job: Job, contract: Contract) -> Contract:
        """Take on the civilians, if the company is where they wait and is strong enough to be trusted."""
        company = game.get(Company, contract.company)
        if contract.begun or not at_goal(game, contract) or working_strength(game, company) < job.strength_needed:
            return contract
        game.put(company.but(civilians=company.civilians + job.civilians))
        return game.put(contract.but(begun=True))

    def worked(self, job: Job, contract: Contract, deluke: Deluke) -> int:
        """Count each deluke of marching with the civilians. The last one counts only on arrival."""
        if deluke.on_site:
            return job.delukes
        return min(job.delukes - 1, contract.worked + (deluke.marched and contract.begun))

    def wind_up(self, game: Game, job: Job, contract: Contract) -> None:
        if contract.begun:
            company = game.get(Company, contract.company)
            game.put(company.but(civilians=max(0, company.civilians - job.civilians)))

    def summons(self, job: Job, contract: Contract, goal: str) -> str:
        return f"“{job.name}”: the civilians {'are to be brought to' if contract.begun else 'wait for you at'} {goal}."

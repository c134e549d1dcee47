"""What a job with a rumoured foe would mean for one company: the odds, the time and the profit."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.game import Game
from bot.rulesets.middenhjem.advice import Advice
from bot.rulesets.middenhjem.battle import encounters
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.jobs.objectives import objective_of
from bot.rulesets.middenhjem.meetings import fit_strength
from bot.rulesets.middenhjem.questions import WhyNotHired
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.roster.pay import wages
from bot.rulesets.middenhjem.travel import routes
from bot.rulesets.middenhjem.travel.journeys import time_for
from bot.rulesets.middenhjem.travel.pace import Column
from bot.rulesets.middenhjem.travel.routes import Chain


class Prospect(NamedTuple):
    job: Job
    chance: float  # of beating the rumoured foe
    march: int  # delukes, at the company's own pace
    profit: int  # the fee, less wages until the company is back
    strong_enough: bool  # to do the work at all
    refusals: list[str]  # why the patron would not hire it
    advised: bool

    @property
    def fee_a_deluke(self) -> float:
        return self.job.fee / (self.march + self.job.delukes + 1)


def weigh(game: Game, company: Company, jobs: Iterable[Job]) -> list[Prospect]:
    """Weigh those of the jobs that have a rumour. The advised come first, by fee a deluke; then the rest, by odds."""
    if not (rumoured := [(job, job.opposition.rumour) for job in jobs if job.opposition.rumour]):
        return []
    column, strength = Column(game, company), fit_strength(game, company)
    known = routes.known_legs(game, company)
    steps = {step.destination: step.legs for step in routes.first_steps(game, company, known)}
    an_uke = wages(game, company.id)
    least = game.rules(Advice).least_odds / 100
    chance_against = encounters.chances_for(game, company)
    found = []
    for job, rumour in rumoured:
        chance, town = chance_against(rumour), game.get(Settlement, job.settlement).name
        legs = (*steps.get(town, ()), *filter(None, [job.way]))
        march = time_for(column, company.orders, Chain(legs))
        if objective_of(job).on_the_march and job.site and (way := known.get(routes.between(town, job.site))):
            # The job's length assumes the civilians' pace, which a slower company cannot keep.
            march += max(0, time_for(column, company.orders, Chain((way,))) - job.delukes)
        profit = job.fee - an_uke * (march + job.delukes + 1) // calendar_of(game).delukes_per_uke
        strong, refusals = strength >= job.strength_needed, ask(game, WhyNotHired(company, job))
        advised = strong and not refusals and chance >= least and not routes.is_shunned(company, legs)
        found.append(Prospect(job, chance, march, profit, strong, refusals, advised))
    return sorted(found, key=lambda p: (bool(p.refusals), not p.advised, -(p.fee_a_deluke if p.advised else p.chance)))

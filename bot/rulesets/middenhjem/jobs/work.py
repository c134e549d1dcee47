"""What the end of a deluke does to jobs."""

from collections.abc import Collection

from bot.rules.action import ANSWER
from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rules.report import Option, offer
from bot.rules.text import bold
from bot.rulesets.middenhjem import whereabouts
from bot.rulesets.middenhjem.jobs import notices
from bot.rulesets.middenhjem.jobs.contracts import (
    accept_button,
    outcome_names,
    resolve,
)
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Job


def end_deluke(game: Game, marched: Collection[int], digest: Digest) -> None:
    """Offers open and lapse, work gets done, and deadlines pass."""
    for job in list(game.all(Job).values()):
        overdue = job.deadline is not None and job.deadline <= game.minute
        company = game.get(Company, job.company) if job.company else None
        if job.state == "held" and company:
            _work(game, company, job, digest, marched=company.id in marched, overdue=overdue)
        elif overdue:
            game.drop(job)
            if company:
                digest.news(company, f"the offer “{job.name}” has lapsed.")
            else:
                digest.standing(("job", job.id), f"“{job.name}” is taken off the board.")
        elif company and job.opens == game.minute:
            digest.decision(
                company, f"the offer “{job.name}” can be accepted from now on.", accept_button(job, company)
            )


def _work(game: Game, company: Company, job: Job, digest: Digest, *, marched: bool, overdue: bool) -> None:
    if job.worked < job.delukes and not marched and whereabouts.at_site(game, company, job):
        job = game.put(job.but(worked=job.worked + 1))
        if job.worked == job.delukes:  # the fee is earned, however long the GM takes to pay it
            job = game.put(job.but(fee=notices.fee_now(game, job), factor=None))
        digest.standing(("job", job.id), f"{bold(company.name)}: {notices.work_line(job)} on “{job.name}”")
    if not job.reported and (job.worked == job.delukes or overdue):
        game.put(job.but(reported=True))
        why = "its time is up" if job.worked == job.delukes else "its deadline has passed"
        outcomes = [Option(label=name, value=name, description=hint) for name, hint in outcome_names(game)]
        digest.for_gm(
            f"resolve “{job.name}” for {bold(company.name)}: {why}.",
            offer(f"Resolve: {job.name}, for {company.name}", resolve, job.id, ANSWER, company.id).menu(outcomes),
        )

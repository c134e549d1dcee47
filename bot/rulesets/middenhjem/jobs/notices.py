"""Jobs as records: their tables, their fees, and how they read on a card."""

from fractions import Fraction
from math import floor

from bot.rules.game import Game
from bot.rules.text import bar, bold, counted, dotted
from bot.rulesets.middenhjem.calendar import DELUKE, calendar_of
from bot.rulesets.middenhjem.jobs.tables import Jobs
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Merc
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import site_of


def board_of(game: Game, settlement: int | None) -> list[Job]:
    return [job for job in game.all(Job).values() if job.state == "posted" and job.settlement == settlement]


def fee_for(game: Game, company_id: int, factor: Fraction, delukes: int) -> int:
    troops = game.rules(Troops)
    list_payroll = sum(troops.list_cost(merc) for merc in game.of(Merc, company_id) if merc.on_pay)
    payroll = max(game.rules(Jobs).least_payroll, list_payroll)
    return floor(factor * payroll * delukes / calendar_of(game).delukes_per_uke)


def fee_now(game: Game, job: Job) -> int:
    """A found job pays less if the company has shrunk since the offer, and no more if it has grown."""
    if job.factor is None or job.company is None:
        return job.fee
    return min(job.fee, fee_for(game, job.company, job.factor, job.delukes))


def release(game: Game, job: Job) -> None:
    """A job that is given up goes back on its board, if it came from one and there is still time."""
    if job.state == "held" and job.locale and (job.deadline is None or job.deadline > game.minute):
        game.put(job.but(state="posted", company=None, worked=0, reported=False))
    else:
        game.drop(job)


def work_line(job: Job) -> str:
    return f"{bar(job.worked, job.delukes)} {job.worked}/{counted(job.delukes, DELUKE)} worked"


def describe(game: Game, job: Job) -> str:
    day = calendar_of(game).day
    last_day = day(job.deadline - 1) if job.deadline else None
    if job.state == "offered":
        timing = dotted(job.opens > game.minute and f"Open from {day(job.opens)}", f"lapses after {last_day}")
    else:
        timing = dotted(job.state == "held" and work_line(job), last_day and f"deadline {last_day}")
    lines = (
        dotted(bold(job.name), job.patron and f"for {job.patron}", job.state == "posted" and f"posted at {job.locale}"),
        job.text,
        dotted(
            f"At {site_of(game, job)}" + (f", {job.distance:,} rôst away" if job.distance else ""),
            counted(job.delukes, DELUKE),
            bold(coins(fee_now(game, job))),
        ),
        timing[:1].upper() + timing[1:],
    )
    return "\n".join(filter(None, lines))

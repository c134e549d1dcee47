"""Jobs on a board and under contract: their fees, their prospects, and how they read on a card."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import floor
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.text import bar, bold, counted, dotted, sentence
from bot.rulesets.middenhjem.advice import Advice
from bot.rulesets.middenhjem.battle import encounters
from bot.rulesets.middenhjem.calendar import DELUKE, calendar_of
from bot.rulesets.middenhjem.jobs.tables import Jobs
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.roster.pay import wages
from bot.rulesets.middenhjem.travel import routes
from bot.rulesets.middenhjem.travel.journeys import time_for
from bot.rulesets.middenhjem.travel.pace import Column
from bot.rulesets.middenhjem.travel.routes import Chain
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import jobs_of, site_of
from bot.rulesets.middenhjem.world import foes, renown
from bot.rulesets.middenhjem.world.tables import World


def board_of(game: Game, settlement: int | None) -> list[Job]:
    """Without those that a GM has prepared for later."""
    posted = (job for job in game.all(Job).values() if job.state == "posted" and job.settlement == settlement)
    return [job for job in posted if job.opens <= game.minute]


def open_to(game: Game, company: Company) -> list[Job]:
    """Its offers, and the board where it stands. The world's notices are read in the neighbouring settlements too."""
    jobs = [*jobs_of(game, company.id, "offered"), *board_of(game, company.settlement)]
    if company.settlement is not None and (notices := [job for job in game.all(Job).values() if job.notice]):
        near = {town.id for town in routes.neighbours(game, game.get(Settlement, company.settlement))}
        jobs += (job for job in notices if job.state == "posted" and job.settlement in near)
    return jobs


def fee_for(game: Game, company_id: int, factor: Fraction, delukes: int) -> int:
    """Only those count who are with the company, and are being paid."""
    troops = game.rules(Troops)
    counting = (merc for merc in game.serving(company_id, Merc) if merc.on_pay and merc.present and not merc.arrears)
    list_payroll = max(game.rules(Jobs).least_payroll, sum(map(troops.list_cost, counting)))
    return floor(factor * list_payroll * delukes / calendar_of(game).delukes_per_uke)


def fee_now(game: Game, job: Job) -> int:
    """A found job pays less if the company has shrunk since the offer, and no more if it has grown."""
    if job.factor is None or job.company is None:
        return job.fee
    return min(job.fee, fee_for(game, job.company, job.factor, job.delukes))


def release(game: Game, job: Job) -> None:
    """A job that is given up goes back on its board: a GM's if there is time, the world's if its foe was not met."""
    if job.state == "held" and job.notice and job.meeting == "ahead":
        _part_with_civilians(game, job)
        lapses = calendar_of(game).after(game.rules(World).jobs.hangs[0], game.minute)
        game.put(job.but(state="posted", company=None, worked=0, begun=False, deadline=lapses))
    elif job.state == "held" and job.locale and (job.deadline is None or job.deadline > game.minute):
        game.put(job.but(state="posted", company=None, worked=0, reported=False, meeting="ahead"))
    else:
        put_away(game, job)


def put_away(game: Game, job: Job) -> None:
    _part_with_civilians(game, job)
    (game.retire if job.notice else game.drop)(job)


def _part_with_civilians(game: Game, job: Job) -> None:
    if job.begun and job.notice and job.company:
        company = game.get(Company, job.company)
        game.put(company.but(civilians=max(0, company.civilians - job.notice.civilians)))


def strength_needed(game: Game, job: Job) -> Fraction:
    return job.notice.threat * game.rules(World).jobs.needs if job.notice else Fraction(0)


class Prospect(NamedTuple):
    """What a notice would mean for one company, by the rumour."""

    job: Job
    chance: float
    march: int  # delukes, at its own pace
    profit: int  # the fee, less wages until it is back
    strong_enough: bool  # to do the work at all
    renowned_enough: bool
    advised: bool

    @property
    def fee_a_deluke(self) -> float:
        return self.job.fee / (self.march + self.job.delukes + 1)


def prospects(game: Game, company: Company, jobs: Iterable[Job]) -> list[Prospect]:
    """The advised first, by their fee a deluke; then the rest, by their odds."""
    if not (notices := [(job, job.notice) for job in jobs if job.notice]):
        return []
    column, strength, rank = Column(game, company), foes.fit_strength(game, company), renown.rank_of(game, company)
    known = routes.known_legs(game, company)
    steps = {step.destination: step.legs for step in routes.first_steps(game, company, known)}
    an_uke = wages(game, company.id)
    least = game.rules(Advice).least_odds / 100
    chance_against = encounters.chances_for(game, company)
    found = []
    for job, notice in notices:
        chance, town = chance_against(notice.rumour), game.get(Settlement, job.settlement).name
        legs = (*steps.get(town, ()), *filter(None, [notice.way]))
        march = time_for(column, company.orders, Chain(legs))
        if notice.task == "escort" and job.site and (way := known.get(routes.between(town, job.site))):
            # Its work is at the civilians' pace, which the company may not keep.
            march += max(0, time_for(column, company.orders, Chain((way,))) - job.delukes)
        profit = job.fee - an_uke * (march + job.delukes + 1) // calendar_of(game).delukes_per_uke
        strong, renowned = strength >= strength_needed(game, job), rank >= notice.rank
        advised = strong and renowned and chance >= least and not routes.is_shunned(company, legs)
        found.append(Prospect(job, chance, march, profit, strong, renowned, advised))
    return sorted(
        found, key=lambda p: (not p.renowned_enough, not p.advised, -(p.fee_a_deluke if p.advised else p.chance))
    )


def work_line(job: Job) -> str:
    return f"{bar(job.worked, job.delukes)} {job.worked}/{counted(job.delukes, DELUKE)} worked"


def describe(game: Game, job: Job) -> str:
    day = calendar_of(game).day
    last_day = day(job.deadline - 1) if job.deadline else None
    waiting = job.opens > game.minute and f"open from {day(job.opens)}"
    if job.state == "held":
        timing = dotted(work_line(job), last_day and f"deadline {last_day}")
    elif job.state == "offered" or job.notice:
        timing = dotted(waiting, f"lapses after {last_day}")
    else:
        timing = dotted(waiting, last_day and f"deadline {last_day}")
    escort = job.task == "escort"
    town = game.get(Settlement, job.settlement).name
    where = f"From {town} to {job.site}" if escort else f"At {site_of(game, job)}"
    lines = (
        dotted(
            bold(job.name),
            job.patron and f"for {job.patron}",
            job.state == "posted" and job.locale and f"posted at {job.locale}",
        ),
        job.text,
        _rumour(game, job),
        dotted(
            where + (f", {job.distance:,} rôst{'' if escort else f' from {town}'}" if job.distance else ""),
            counted(job.delukes, DELUKE),
            bold(coins(fee_now(game, job))),
        ),
        sentence(timing),
    )
    return "\n".join(filter(None, lines))


def _rumour(game: Game, job: Job) -> str:
    if not job.notice:
        return ""
    task = {"hunt": "Hunt", "guard": "Guard against", "escort": "Escort, for fear of"}[job.notice.task]
    return f"{task} {foes.describe(game, job.notice.rumour)}."


def _terms(game: Game, prospect: Prospect) -> Iterator[str]:
    job, profit = prospect.job, prospect.profit
    assert job.notice
    yield dotted(
        f"Odds {bold(encounters.in_words(prospect.chance))}",
        f"{counted(job.delukes, DELUKE)} of work" + (f" and {prospect.march} of march" if prospect.march else ""),
        bold(coins(job.fee)),
        f"{coins(profit)} left after wages" if profit >= 0 else f"{coins(-profit)} less than the wages",
        job.task != "hunt" and f"{game.rules(World).jobs.quiet_pay} of the fee if no attack comes",
    )
    if not prospect.renowned_enough:
        yield f"🔒 This patron hires only companies of rank {job.notice.rank}."
    elif not prospect.strong_enough:
        yield f"⚠️ The work needs TS {float(strength_needed(game, job)):g} fit to fight, which is more than you have."


def describe_prospect(game: Game, prospect: Prospect, *, brief: bool = False) -> str:
    job = prospect.job
    if brief:
        return "\n".join([f"\n{bold(job.name)}. {_rumour(game, job)}", *_terms(game, prospect)])
    town, day = game.get(Settlement, job.settlement).name, calendar_of(game).day
    where = f"{town} to {job.site}" if job.task == "escort" else f"{job.site}, near {town}"
    waiting = job.opens > game.minute and f"open from {day(job.opens)}"
    return "\n".join(
        [
            dotted(bold(job.name), f"for {job.patron}"),
            job.text,
            _rumour(game, job),
            *_terms(game, prospect),
            sentence(dotted(where, waiting, f"lapses after {day((job.deadline or 1) - 1)}")),
        ]
    )


def describe_all(
    game: Game, company: Company, jobs: Iterable[Job], weighed: Iterable[Prospect] | None = None
) -> list[str]:
    """For a company that could take them. A GM's jobs come first."""
    jobs = list(jobs)
    weighed = prospects(game, company, jobs) if weighed is None else weighed
    return [
        *(f"{describe(game, job)}\n" for job in jobs if not job.notice),
        *(f"{describe_prospect(game, prospect)}\n" for prospect in weighed),
    ]

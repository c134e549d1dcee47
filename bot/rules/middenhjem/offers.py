"""Jobs as records: their tables, their fees, and how they read on a card."""

from collections.abc import Iterable
from fractions import Fraction
from math import floor
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.middenhjem.calendar import DELUKE, calendar_of
from bot.rules.middenhjem.records import Company, Merc, Settlement
from bot.rules.middenhjem.troops import Troops, coins
from bot.rules.middenhjem.whereabouts import place_of
from bot.rules.names import match
from bot.rules.records import WHOLE_CAMPAIGN, Name, Note, Record
from bot.rules.report import company_only, part
from bot.rules.tables import Chapter, Count, Exact, Factor, Modifier, Price, Table
from bot.rules.text import bar, bold, counted, dotted, signed


class Advertising(Frozen):
    cost: Price
    bonus: Modifier


class Haste(Frozen):
    delukes: Annotated[Exact, Field(gt=0)]
    modifier: Modifier

    @property
    def name(self) -> str:
        return f"{self.delukes} {DELUKE}{'s' * (self.delukes > 1)}"


class Scarcity(Frozen):
    modifier: Modifier
    factor: Factor
    patron: Name


class Outcome(Frozen):
    paid: bool
    loyalty: Modifier

    @property
    def effect(self) -> str:
        return dotted("the fee is paid" if self.paid else "no fee", self.loyalty and f"Loyalty {signed(self.loyalty)}")


class Task(Frozen):
    name: Name
    site: Name
    text: Note


class Jobs(Chapter):
    file = "jobs"

    most_qualification: Count
    each_further_job: Modifier
    most_jobs: Count
    advertising: tuple[Advertising, ...]
    haste: tuple[Haste, ...] = Field(min_length=1)
    least_payroll: Price
    usual_pay: str
    distance_dice: Count
    distance_times: Count
    length_dice: Count
    locales: tuple[Name, ...] = Field(min_length=1)
    scarcity: dict[Name, Scarcity]
    outcomes: dict[Name, Outcome] = Field(min_length=1, max_length=25)
    tasks: tuple[Task, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _usual_pay_exists(self) -> Self:
        if self.usual_pay not in self.scarcity:
            raise ValueError("usual_pay must be one of the rows of scarcity")
        return self

    def tables(self) -> Iterable[Table]:
        pay = (
            f"{bold(name)} {signed(row.modifier)} · fee ×{float(row.factor):g} · from a {row.patron}"
            for name, row in self.scarcity.items()
        )
        yield Table(
            "Job search",
            [
                f"Roll IQ and the settlement's size, with up to {signed(self.most_qualification)} that a GM grants "
                f"for over-qualification, and {signed(self.each_further_job)} for each job after the first.",
                part(*(f"{bold(coins(ad.cost))} {signed(ad.bonus)}" for ad in self.advertising), heading="Advertising"),
                part(*(f"{bold(row.name)} {signed(row.modifier)}" for row in self.haste), heading="Time taken"),
                part(*pay, heading="Pay sought"),
            ],
        )
        yield Table(
            "Job fees",
            [
                f"A job lies {self.distance_dice}d×{self.distance_times} rôst away, "
                f"and lasts {self.length_dice}d delukes.",
                "Its fee is its factor × the payroll for that long. The payroll counts at list cost, as the lower "
                f"of what it was at the offer and at the end, and as {coins(self.least_payroll)} at least.",
                part(*(f"{bold(name)} {row.effect}" for name, row in self.outcomes.items()), heading="Outcomes"),
            ],
        )


class Job(Record):
    kind = "job"

    name: Name
    text: Note = ""
    patron: str = ""
    state: Literal["posted", "offered", "held"]
    company: int | None = None  # None while it is on a board
    settlement: int
    locale: str | None = None  # where a GM posted it
    site: str | None = None  # None for the settlement itself
    distance: int | None = None
    delukes: int = Field(ge=1)
    fee: int = Field(ge=0)  # at most: see `fee_now`
    factor: Exact | None = None  # of a fee that follows the payroll
    opens: int = 0  # the minute from which an offer can be accepted
    deadline: int | None = None  # of an offer, for accepting it; of a posted job, for finishing it
    worked: int = 0
    reported: bool = False  # the GM has been told that its time is up

    @property
    def scope(self) -> tuple[str, ...]:
        return (company_only(self.company) if self.company else WHOLE_CAMPAIGN,)


def jobs_of(game: Game, company_id: int, state: str) -> list[Job]:
    return [job for job in game.all(Job).values() if job.company == company_id and job.state == state]


def held_by(game: Game, company_id: int) -> Job | None:
    return next(iter(jobs_of(game, company_id, "held")), None)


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


def site_of(game: Game, job: Job) -> str:
    return job.site or game.get(Settlement, job.settlement).name


def at_site(game: Game, company: Company, job: Job) -> bool:
    return match(site_of(game, job), [place_of(game, company)]) is not None


def forfeit(game: Game, company: Company) -> list[str]:
    """Drop the offers whose search the company walks out on."""
    unripe = [job for job in jobs_of(game, company.id, "offered") if job.opens > game.minute]
    for job in unripe:
        game.drop(job)
    return [f"the job “{job.name}”" for job in unripe]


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

"""What a job with a rumoured foe would mean for one company: the odds, the time and the profit."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import floor
from typing import NamedTuple

from bot.rules.caching import until_changed
from bot.rules.game import Game
from bot.rules.matters import Later
from bot.rulesets.middenhjem.advice import Advice
from bot.rulesets.middenhjem.alliances import allies_of, at_hand
from bot.rulesets.middenhjem.battle.odds.prospects import chances_for
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.jobs import fees, rivals
from bot.rulesets.middenhjem.jobs.courses import Course, Planner, time_allowed
from bot.rulesets.middenhjem.meetings import fit_strength
from bot.rulesets.middenhjem.questions import Timekeeper, Timing, WhatLiesBetween, WhereIsAwaited, WhyNotHired
from bot.rulesets.middenhjem.records.battle import Force
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.travel import routes
from bot.rulesets.middenhjem.travel.baggage import rent_of
from bot.rulesets.middenhjem.travel.estimates import wages_for
from bot.rulesets.middenhjem.whereabouts import site_of


class Prospect(NamedTuple):
    job: Job
    fee: int
    course: Course
    chance: float  # of getting through the road's foes, and beating the rumoured one
    wages: int  # and rent, until the company is back in a settlement
    in_time: bool
    strong_enough: bool  # to do the work at all
    refusals: list[str]  # why the patron would not hire it
    advised: bool
    past: Sequence[str] = ()  # what the company knows of the foe's leader
    has_allies: bool = False
    with_allies: float | None = None  # the chance, if those who are at hand come too
    timing: Timing | None = None  # against a day on which the company is awaited elsewhere

    @property
    def quiet_fee(self) -> int:
        """The fee if no attack comes."""
        return floor(self.fee * self.job.terms.quiet_pay)

    @property
    def usual_fee(self) -> float:
        """The fee on average, over the chance of an attack."""
        attack = self.job.terms.attack_chance / 100
        return attack * self.fee + (1 - attack) * self.quiet_fee

    @property
    def fee_a_deluke(self) -> float:
        return self.usual_fee / max(1, self.course.delukes + self.course.back)


def timing_of(game: Game, awaited: Sequence[Timekeeper], job: Job, course: Course) -> Timing | None:
    """How a job would leave the company for a day on which it is awaited. It counts on the way back to a settlement."""
    end = site_of(game, job) if not course.back else game.get(Settlement, job.settlement).name
    return next((judge(end, course.delukes + course.back) for judge in awaited), None)


class _Scales:
    """Weighs jobs for one company. The odds are the dearest part, so they are a step of their own."""

    def __init__(self, game: Game, company: Company) -> None:
        self._game, self._company = game, company
        self._planner, self._strength = Planner(game, company), fit_strength(game, company)
        self._awaited, self._rent = ask(game, WhereIsAwaited(company)), rent_of(game, company.id)

    def without_odds(self, job: Job) -> Prospect:
        """Weigh a job as if its foe and the road's were sure to be beaten."""
        game, company = self._game, self._company
        course, refusals = self._planner.course(job), ask(game, WhyNotHired(company, job))
        in_time, strong = course.fits(time_allowed(game, job)), self._strength >= job.strength_needed
        beaten_before = company.id in job.opposition.drove_off or routes.is_shunned(company, course.legs)
        sound = strong and in_time and not refusals and not beaten_before
        sound = sound and not rivals.is_outmatched(game, company, job)
        away, timing = course.delukes + course.back, timing_of(game, self._awaited, job, course)
        wages = wages_for(game, company, away) + self._rent * away
        prospect = Prospect(job, fees.fee_offered(game, job), course, 1, wages, in_time, strong, refusals, sound)
        is_worth_it = prospect.usual_fee > wages and (not timing or timing.advisable)
        return prospect._replace(timing=timing, advised=sound and is_worth_it)

    def with_odds(self, prospect: Prospect, rumour: Force) -> Prospect:
        game, company, gets_through = self._game, self._company, prospect.course.gets_through
        chance, allies = chances_for(game, company)(rumour) * gets_through, at_hand(game, company)
        return prospect._replace(
            chance=chance,
            advised=prospect.advised and chance >= _least_odds(game),
            past=Later(partial(ask, game, WhatLiesBetween(company, rumour))),
            has_allies=bool(allies_of(game, company.id)),
            with_allies=chances_for(game, company, allies)(rumour) * gets_through if allies else None,
        )


@until_changed
def _scales(game: Game, company: Company) -> _Scales:
    return _Scales(game, company)


def _least_odds(game: Game) -> float:
    return game.rules(Advice).least_odds / 100


def _rumoured(jobs: Iterable[Job]) -> Iterator[tuple[Job, Force]]:
    return ((job, job.opposition.rumour) for job in jobs if job.opposition.rumour)


def weigh(game: Game, company: Company, jobs: Iterable[Job]) -> list[Prospect]:
    """Weigh those of the jobs that have a rumour. The advised come first, by fee a deluke; then the rest, by odds."""
    if not (rumoured := list(_rumoured(jobs))):
        return []
    scales = _scales(game, company)
    found = (scales.with_odds(scales.without_odds(job), rumour) for job, rumour in rumoured)
    return sorted(found, key=lambda p: (bool(p.refusals), not p.advised, -(p.fee_a_deluke if p.advised else p.chance)))


def best(game: Game, company: Company, jobs: Iterable[Job]) -> list[Prospect]:
    """The first that `weigh` would advise, if there is one. Only the jobs that could be it are weighed in full."""
    least = _least_odds(game)
    winnable = [(job, foe) for job, foe in _rumoured(jobs) if chances_for(game, company)(foe) >= least]
    if not winnable:
        return []
    scales = _scales(game, company)
    hopes = sorted(((scales.without_odds(job), foe) for job, foe in winnable), key=lambda hope: -hope[0].fee_a_deluke)
    weighed = (scales.with_odds(prospect, foe) for prospect, foe in hopes if prospect.advised)
    return next(([prospect] for prospect in weighed if prospect.advised), [])

"""How long a job would take a company, at its real pace and by its real way, and what may stop it on the road."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from math import prod
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.names import match
from bot.rulesets.middenhjem.advice import Advice
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.jobs.objectives import objective_of
from bot.rulesets.middenhjem.questions import RoadFoe, WhatRoams
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.places import Journey, Leg, Settlement
from bot.rulesets.middenhjem.travel import routes
from bot.rulesets.middenhjem.travel.journeys import time_for
from bot.rulesets.middenhjem.travel.pace import Column
from bot.rulesets.middenhjem.travel.routes import Chain
from bot.rulesets.middenhjem.whereabouts import place_of, site_of

NEGLIGIBLE = 0.03  # chance of a meeting, below which the odds leave it out


class Stage(NamedTuple):
    """A march at one pace. An escort has two: to fetch the civilians, and with them."""

    column: Column
    chain: Chain


class Course(NamedTuple):
    """All that lies between a company and a job's fee. Times are in delukes."""

    legs: tuple[Leg, ...]
    march: int  # with any delay that holds the company up first
    work: int  # at the site
    back: int  # from the site to a settlement
    exposure: Mapping[RoadFoe, float]  # how long the march is open to each foe of the road
    delukes_a_stop: int

    @property
    def stops(self) -> float:
        """How many foes the road can be expected to bring."""
        return sum(foe.chance * delukes for foe, delukes in self.exposure.items())

    @property
    def held_up(self) -> int:
        return round(self.stops * self.delukes_a_stop)

    @property
    def gets_through(self) -> float:
        """The chance of losing no battle on the road."""
        likely = ((foe, delukes) for foe, delukes in self.exposure.items() if foe.chance * delukes >= NEGLIGIBLE)
        return prod(float((1 - foe.chance * (1 - foe.odds())) ** delukes) for foe, delukes in likely)

    @property
    def delukes(self) -> int:
        """How long until the fee is earned, on average."""
        return self.march + self.held_up + self.work

    def fits(self, allowed: int | None) -> bool:
        """Whether it would be in time, even if the road held it up twice as long as is expected."""
        return allowed is None or self.delukes + self.held_up <= allowed


def time_allowed(game: Game, job: Job) -> int | None:
    """The delukes that a company would have for a job, if it signed now."""
    fixed = None if job.deadline is None else game.calendar.steps_until(game.minute, job.deadline)
    return job.terms.time_allowed or fixed


class Planner:
    """Works out the course of any number of jobs for one company, and finds its ways only once."""

    def __init__(self, game: Game, company: Company) -> None:
        self._game, self._company = game, company
        self._column = Column(game, company)
        self._foes: dict[int, list[RoadFoe]] = {}

    @cached_property
    def _reached(self) -> Mapping[str, Chain]:
        return routes.chains(self._game, self._company, self._company.orders)

    def _chain_to(self, place: str) -> Chain | None:
        """The way to a place, which has no legs if the company is there."""
        if match(place, [place_of(self._game, self._company)]):
            return Chain(())
        journey = self._game.all(Journey).get(self._company.id)
        if journey and match(place, [journey.destination]):
            return Chain(*journey.ahead)
        return self._reached.get(match(place, self._reached) or "")

    def _stages(self, job: Job, contract: Contract | None) -> Iterator[Stage]:
        """The marches that are left. A way that nobody knows is left out."""
        game, company = self._game, self._company
        town, site = game.get(Settlement, job.settlement), site_of(game, job)
        if job.civilians and not (contract and contract.begun):
            if fetch := self._chain_to(town.name):
                yield Stage(self._column, fetch)
            escort = company.but(settlement=town.id, civilians=company.civilians + job.civilians)
            if onward := self._escort_way(escort, site):
                yield Stage(Column(game, escort), onward)
        elif chain := self._chain_to(site):
            yield Stage(self._column, chain)
        elif (own_way := routes.way_to_site(game, job)) and (fetch := self._chain_to(town.name)):
            yield Stage(self._column, fetch._replace(legs=(*fetch.legs, own_way)))

    def _escort_way(self, escort: Company, site: str) -> Chain | None:
        """The way from where the civilians wait. A company that is still on the road counts on the direct one."""
        game, town = self._game, place_of(self._game, escort)
        if escort.id not in game.all(Journey):
            return routes.chains(game, escort, escort.orders).get(site)
        direct = routes.known_legs(game, escort).get(routes.between(town, site))
        return Chain((direct.leaving(town),)) if direct else None

    def _foes_at(self, danger: int) -> list[RoadFoe]:
        if danger not in self._foes:
            self._foes[danger] = ask(self._game, WhatRoams(self._company, danger))
        return self._foes[danger]

    def course(self, job: Job, contract: Contract | None = None) -> Course:
        """The course of a job that the company could sign for now, or what is left of its contract."""
        orders, stages = self._company.orders, list(self._stages(job, contract))
        exposure: defaultdict[RoadFoe, float] = defaultdict(float)
        for column, chain in stages:
            for number, leg in enumerate(chain.legs):
                delukes = (leg.distance - (0 if number else chain.behind)) / column.pace(orders, leg).rate
                for foe in self._foes_at(leg.danger):
                    exposure[foe] += delukes
        march = self._company.delay + sum(time_for(column, orders, chain) for column, chain in stages)
        left = job.delukes - (contract.worked if contract else 0)
        own_way = None if objective_of(job).on_the_march else routes.way_to_site(self._game, job)
        return Course(
            legs=tuple(leg for stage in stages for leg in stage.chain.legs),
            march=march,
            work=0 if objective_of(job).on_the_march else left,
            back=time_for(self._column, orders, Chain((own_way.back,))) if own_way else 0,
            exposure=exposure,
            delukes_a_stop=self._game.rules(Advice).delukes_a_stop,
        )

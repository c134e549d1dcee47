"""How long a job would take a company, at its real pace and by its real way, and what may stop it on the road."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.names import match
from bot.rulesets.middenhjem.advice import Advice
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.jobs.objectives import objective_of
from bot.rulesets.middenhjem.questions import Peril, WhatRoams
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.places import Journey, Leg, Settlement
from bot.rulesets.middenhjem.travel import routes
from bot.rulesets.middenhjem.travel.journeys import time_for
from bot.rulesets.middenhjem.travel.pace import Column
from bot.rulesets.middenhjem.travel.routes import Chain
from bot.rulesets.middenhjem.whereabouts import place_of, site_of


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
    stops: float  # how many foes the road can be expected to bring
    held_up: int  # by that many
    spare: int  # a further allowance for bad luck on the road
    gets_through: float  # the chance of losing no battle on the road

    @property
    def delukes(self) -> int:
        """How long until the fee is earned, on average."""
        return self.march + self.held_up + self.work

    def fits(self, allowed: int | None) -> bool:
        return allowed is None or self.delukes + self.spare <= allowed


def time_allowed(game: Game, job: Job) -> int | None:
    """The delukes that a company would have for a job, if it signed now."""
    fixed = None if job.deadline is None else game.calendar.steps_until(game.minute, job.deadline)
    return job.terms.time_allowed or fixed


class Planner:
    """Works out the course of any number of jobs for one company, and finds its ways only once."""

    def __init__(self, game: Game, company: Company) -> None:
        self._game, self._company = game, company
        self._column = Column(game, company)
        self._perils: dict[int, list[Peril]] = {}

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

    def _perils_at(self, danger: int) -> list[Peril]:
        if danger not in self._perils:
            self._perils[danger] = ask(self._game, WhatRoams(self._company, danger))
        return self._perils[danger]

    def course(self, job: Job, contract: Contract | None = None) -> Course:
        """The course of a job that the company could sign for now, or what is left of its contract."""
        orders, stages = self._company.orders, list(self._stages(job, contract))
        stops, gets_through = 0.0, 1.0
        for column, chain in stages:
            for number, leg in enumerate(chain.legs):
                delukes = (leg.distance - (0 if number else chain.behind)) / column.pace(orders, leg).rate
                for peril in self._perils_at(leg.danger):
                    stops += peril.chance * delukes
                    gets_through *= (1 - peril.chance * (1 - peril.odds)) ** delukes
        march = self._company.delay + sum(time_for(column, orders, chain) for column, chain in stages)
        left = job.delukes - (contract.worked if contract else 0)
        own_way = None if objective_of(job).on_the_march else routes.way_to_site(self._game, job)
        lost = stops * self._game.rules(Advice).delukes_a_stop
        return Course(
            legs=tuple(leg for stage in stages for leg in stage.chain.legs),
            march=march,
            work=0 if objective_of(job).on_the_march else left,
            back=time_for(self._column, orders, Chain((own_way.back,))) if own_way else 0,
            stops=stops,
            held_up=round(lost),
            spare=round(lost),
            gets_through=gets_through,
        )

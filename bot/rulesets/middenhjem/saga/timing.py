"""Whether a company can be at the front on the day."""

from collections.abc import Iterator
from math import ceil

from bot.rules.caching import until_changed
from bot.rules.game import Game
from bot.rules.text import counted, fold_name
from bot.rulesets.middenhjem.calendar import DELUKE
from bot.rulesets.middenhjem.facts import JobTaken
from bot.rulesets.middenhjem.jobs.courses import Planner
from bot.rulesets.middenhjem.jobs.prospects import timing_of
from bot.rulesets.middenhjem.questions import Timekeeper, Timing, WhereIsAwaited
from bot.rulesets.middenhjem.records.company import Company, MarchingOrders
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.records.saga import Front
from bot.rulesets.middenhjem.saga.state import delukes_to, name_of, open_front, tale_of
from bot.rulesets.middenhjem.saga.tables import SagaRules
from bot.rulesets.middenhjem.travel import journeys, routes
from bot.rulesets.middenhjem.travel.pace import Column
from bot.rulesets.middenhjem.whereabouts import contract_of, goal_of, is_marching, job_of


def is_bound_for(game: Game, company: Company, front: Front) -> bool:
    return is_marching(game, company) and game.get(Journey, company.id).destination == name_of(game, front)


def is_in_reach(game: Game, company: Company, front: Front) -> bool:
    march = march_time(game, company, front)
    return march is not None and march <= delukes_to(game, front)


def march_time(game: Game, company: Company, front: Front) -> int | None:
    """The delukes that it would take to march to the front now, or None if no way is known."""
    if company.settlement == front.settlement:
        return 0
    if is_bound_for(game, company, front):
        return journeys.delukes_to_go(game, company, game.get(Journey, company.id))
    chain = routes.chains(game, company, company.orders).get(name_of(game, front))
    return company.delay + journeys.time_for(Column(game, company), company.orders, chain) if chain else None


@until_changed
def _marches_to(game: Game, company: Company, place: str) -> dict[str, float]:
    """The delukes from each place to this one, by folded name, in fair weather and with no civilians to escort."""
    import networkx

    column, orders = Column(game, company.but(civilians=0)), MarchingOrders()
    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_node(fold_name(place))
    for leg in routes.known_legs(game, company).values():
        time = leg.distance / column.pace(orders, leg, fair=True).rate
        graph.add_edge(fold_name(leg.start), fold_name(leg.end), weight=time)
    return dict(networkx.single_source_dijkstra_path_length(graph, fold_name(place)))


def where_is_awaited(game: Game, question: WhereIsAwaited) -> Iterator[Timekeeper]:
    """Judge a company's plans by the muster. Only one that has signed is advised by it.

    Nothing is said to one that stays out, or that has not signed and is too far off already. A march to the company's
    job is judged with the work.
    """
    company, front, tale = question.company, open_front(game), tale_of(game, question.company.id)
    if not front or tale.stays_out:
        return
    if not tale.muster and not is_in_reach(game, company, front):
        return
    contract = contract_of(game, company.id)
    if contract and question.bound_for == goal_of(game, contract) and (after := after_the_job(game, company)):
        yield lambda _start, _delukes: after
        return
    place, left, in_hand = name_of(game, front), delukes_to(game, front), game.rules(SagaRules).muster.spare

    def judge(start: str, delukes: int) -> Timing:
        onward = _marches_to(game, company, place).get(fold_name(start))
        if onward is None:
            return Timing(f"⚠️ No way is known from there to the muster at {place}.", False, not tale.muster)
        spare = left - delukes - ceil(onward)
        if spare < 0:
            text = f"{counted(-spare, DELUKE)} late for the muster at {place}."
            return Timing(f"⚠️ {text}" if tale.muster else text, False, not tale.muster)
        text = f"In time for the muster at {place}, with {counted(spare, DELUKE) if spare else 'nothing'} to spare."
        return Timing(text, True, not tale.muster or spare >= min(in_hand, ceil(onward)))

    yield judge


def can_leave_job(game: Game, company: Company, front: Front) -> bool:
    """Whether the company could go to the battle, come back to its job and still finish that in time."""
    contract = contract_of(game, company.id)
    if not contract or contract.begun:  # its civilians are with it
        return not contract
    job = job_of(game, contract)
    back = _marches_to(game, company, name_of(game, front)).get(fold_name(goal_of(game, contract)))
    if back is None or contract.deadline is None:
        return back is not None
    needed = game.rules(SagaRules).waits + ceil(back) + job.delukes - contract.worked
    return game.calendar.steps_until(front.minute, max(front.minute, contract.deadline)) >= needed


def after_the_job(game: Game, company: Company) -> Timing | None:
    """How the company would stand for the muster if it finished its job first. None if it has no job, or no muster."""
    if not (contract := contract_of(game, company.id)):
        return None
    job = job_of(game, contract)
    judges = list(where_is_awaited(game, WhereIsAwaited(company)))
    return timing_of(game, judges, job, Planner(game, company).course(job, contract))


def is_tied(game: Game, company: Company, front: Front) -> bool:
    """Whether the company's job can be neither finished before the battle nor left for it."""
    after = after_the_job(game, company)
    return after is not None and not after.in_time and not can_leave_job(game, company, front)


def job_taken(game: Game, fact: JobTaken) -> Iterator[str]:
    if open_front(game) and (timing := after_the_job(game, game.get(Company, fact.contract.company))):
        yield timing.text

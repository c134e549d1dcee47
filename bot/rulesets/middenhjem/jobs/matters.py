"""What waits on a company about its work, and about where it goes next."""

from collections.abc import Iterator, Sequence

from bot.actions import maps, spending
from bot.actions.access import find_settlement
from bot.rules.game import Game
from bot.rules.matters import Later, Matter, Urgency
from bot.rules.report import ROW_WIDTH, Choice, distinct, offer
from bot.rules.text import abridged, bold, command, counted, dotted
from bot.rulesets.middenhjem import budget, meetings
from bot.rulesets.middenhjem.advice import Advice
from bot.rulesets.middenhjem.calendar import DELUKE, UKE, calendar_of
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.jobs import (
    boards,
    cards,
    contracts,
    fees,
    offers,
    progress,
    prospects,
    search,
    setbacks,
)
from bot.rulesets.middenhjem.jobs.objectives import objective_of
from bot.rulesets.middenhjem.jobs.prospects import Prospect
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.questions import BeforeAccepting, WhyNotHired
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.travel import marching, routes
from bot.rulesets.middenhjem.travel.baggage import fault_of, hindrance
from bot.rulesets.middenhjem.travel.journeys import time_for
from bot.rulesets.middenhjem.travel.pace import Column
from bot.rulesets.middenhjem.whereabouts import (
    at_goal,
    contract_of,
    goal_of,
    is_marching,
    job_of,
    offers_to,
    place_of,
    site_of,
)

SHOWN = 3  # jobs, in the matter of a company with no work
SHOWN_WITH_ODDS = 2  # since each of those takes a third of a phone's screen


def timed(game: Game, company: Company) -> Iterator[Matter]:
    """The pressing matters of work and of the march to it, which are cheap enough to look for after every action."""
    journey = game.all(Journey).get(company.id)
    if journey and journey.halted and hindrance(game, company):
        yield _halted(game, company)
    if setback := setbacks.pressing(game, company):
        yield setback
    else:
        yield from setbacks.too_small(game, company)


def next_move(game: Game, company: Company) -> Iterator[Matter]:
    """What a company should do next about work, when it is neither in battle nor in quarters."""
    yield from timed(game, company)
    contract, on_the_road = contract_of(game, company.id), company.id in game.all(Journey)
    if is_marching(game, company) and meetings.is_barred(game, company):
        yield Matter("barred", company.id, Urgency.OPEN, "the march waits until a battle ahead is over.")
    elif on_the_road and not is_marching(game, company) and not hindrance(game, company):
        yield _halted(game, company)
    if not contract and not on_the_road:
        yield _in_camp(game, company) if company.settlement is None else _out_of_work(game, company)
    elif contract and not contract.reported and not setbacks.pressing(game, company):
        job = job_of(game, contract)
        if late := setbacks.too_late(game, company, job, contract):
            yield late
        elif not on_the_road and not at_goal(game, contract):
            yield _off_site(game, company, job, contract)


def _urgency(game: Game, company: Company) -> Urgency:
    """How urgent it is to have no work. Under a GM, a company that has never set out is not hurried."""
    return Urgency.DUE if settings_of(game).living_world or company.arrived is not None else Urgency.OPEN


def _should_rest(game: Game, company: Company) -> bool:
    """Whether to stay a little longer, because someone would have to be carried."""
    rested = calendar_of(game).steps_until(company.arrived or 0, game.minute)
    return company.fed and rested < game.rules(Advice).rest_delukes and Column(game, company).carries


def _halted(game: Game, company: Company) -> Matter:
    journey, problem = game.get(Journey, company.id), fault_of(game, company)
    onward = offer("March on", marching.resume, company.id)

    def choices() -> Iterator[Choice]:
        yield onward
        ways = marching.ways_home(game, company)
        yield from (home.button for home in ways if home.destination != journey.destination)

    return Matter(
        key=f"halted:{journey.covered}:{bool(problem)}",
        company=company.id,
        urgency=Urgency.PRESSING if problem else Urgency.OPEN,
        text=f"halted on the way to {bold(journey.destination)}. {problem.text if problem else ''}".strip(),
        choices=problem.remedies if problem else Later(choices),
        advice=None if problem else onward,
    )


def _off_site(game: Game, company: Company, job: Job, contract: Contract) -> Matter:
    goal = goal_of(game, contract)
    march = contracts.march_to(game, company, goal)
    no_way = f"No way there is known: {command('travel go')} takes a distance."
    problem = "" if march else "The baggage must be seen to first." if hindrance(game, company) else no_way
    weakness = progress.idleness(game, company, job) if job.strength_needed else None
    return Matter(
        key=f"march:{job.id}:{company.arrived}",
        company=company.id,
        urgency=Urgency.DUE,
        text=f"{objective_of(job).summons(job, contract, bold(goal))} {problem}".strip(),
        detail=[f"⚠️ No work would be done there: {weakness}."] if weakness else (),
        choices=[march.button, contracts.orders_button(company, march)] if march else [],
        advice=march.button if march and march.sensible else None,
        lapse=setbacks.deadline_line(game, contract),
        due=contract.deadline,
    )


def _in_camp(game: Game, company: Company) -> Matter:
    resting = _should_rest(game, company)
    homes = Later(lambda: [] if hindrance(game, company) else marching.ways_home(game, company))

    def choices() -> Iterator[Choice]:
        yield from (home.button for home in homes)
        yield offer("Map", maps.show).repeatable()

    def detail() -> Iterator[str]:
        reached, column = routes.chains(game, company, company.orders), Column(game, company)
        for home in marching.ways_home(game, company, reached):
            town = find_settlement(game, home.destination)
            delukes = counted(time_for(column, company.orders, reached[town.name]), DELUKE)
            posted = counted(len(offers.board_of(game, town.id)), "job")
            yield f"• {bold(town.name)} {dotted(game.ruleset.describe(game, town), delukes, f'{posted} on its board')}"

    advice = "The badly hurt would slow a march, and they mend while you stay." if resting else "What next?"
    return Matter(
        key=f"idle:{company.arrived}",
        company=company.id,
        urgency=_urgency(game, company),
        text=f"in camp at {bold(place_of(game, company))}, with no work. {advice}",
        detail=Later(detail),
        choices=Later(choices),
        advice=None if resting else lambda: next((home.button for home in homes if home.sensible), None),
    )


def _in_short(game: Game, job: Job) -> str:
    fee, length = coins(fees.fee_offered(game, job)), counted(job.delukes, DELUKE)
    by = f", by {game.calendar.day(job.deadline - 1)}" if job.deadline else ""
    return f"• {bold(job.name)}: {fee} for {length} at {site_of(game, job)}{by}"


def _worth_reading(weighed: Sequence[Prospect]) -> list[Prospect]:
    """The best jobs, without those that the company cannot take or that would lose money. One is always shown."""
    gainful = [one for one in weighed if one.fee > one.wages and one.strong_enough and not one.refusals]
    return gainful[:SHOWN_WITH_ODDS] or list(weighed[:1])


def _out_of_work(game: Game, company: Company) -> Matter:
    """The matter of a company in a settlement with no job: the best of those that it could accept now."""
    jobs = [
        job
        for job in offers.open_to(game, company)
        if job.opens <= game.minute
        and (job.state == "posted" or job.settlement == company.settlement)
        and not ask(game, WhyNotHired(company, job))
    ]
    plain = [job for job in jobs if not job.opposition.rumour][:SHOWN]
    weighed = Later(lambda: _worth_reading(prospects.weigh(game, company, jobs)))
    sound = Later(lambda: contracts.sound_jobs(game, company, plain, weighed))
    best = Later(lambda: contracts.sound_jobs(game, company, plain, prospects.best(game, company, jobs))[:1])
    offered = [job for job in jobs if job.state == "offered"]
    lapsing = min((job.lapses for job in offered if job.lapses), default=None)

    def detail() -> Iterator[str]:
        hurt = [merc.name for merc in game.serving(company.id, Merc) if 2 * merc.hp_left <= merc.hp and merc.able]
        if hurt and weighed:
            yield f"⚠️ At half their HP or less, which lowers the odds: {abridged(hurt, ROW_WIDTH)}. Rest mends them."
        if jobs and spending.spare(game, company.id) < 0 and not budget.payday_is_near(game):  # then it is a matter
            payday = counted(calendar_of(game).delukes_left(UKE, game.minute), DELUKE)
            yield f"⚠️ A fee comes only when its job is done, and the treasury cannot meet the payday in {payday}."
        yield from (_in_short(game, job) for job in plain)
        yield from (cards.describe_prospect(game, one, brief=True) for one in weighed)

    def advice() -> Choice | None:
        return contracts.advised_button(game, best[0], company) if best else _advised_search(game, company)

    going = f"{counted(len(jobs), 'job is', 'jobs are')} open." if jobs else "What next?"
    coming = min((job.opens for job in offers_to(game, company.id) if job.opens > game.minute), default=None)
    if coming is not None:
        offer_ahead = f"An offer opens on {game.calendar.day(coming)}, if the company stays until then."
        going = f"{going} {offer_ahead}" if jobs else offer_ahead
    elif not jobs and search.next_search(game, company) is None:
        going = f"The next search can begin on {game.calendar.day(company.job_hunt_ends)}."
    return Matter(
        key=f"idle:{company.arrived}:{max((job.id for job in offered), default=0)}",
        company=company.id,
        urgency=Urgency.DUE if offered else _urgency(game, company),
        text=f"at {bold(place_of(game, company))}, with no work. {going}",
        teaser=f"In need of work at {bold(place_of(game, company))}.",
        detail=Later(detail),
        choices=Later(lambda: _ways_to_work(game, company, [*sound, *plain], weighed, best)),
        advice=advice,
        lapse=f"An offer lapses after {game.calendar.day(lapsing - 1)}." if lapsing else "",
        due=lapsing,
    )


def _advised_search(game: Game, company: Company) -> Choice | None:
    wanted = settings_of(game).world_jobs or company.lieutenant == "everything"
    return search.quick_search(game, company) if wanted and search.next_search(game, company) is not None else None


def _ways_to_work(
    game: Game, company: Company, first: Sequence[Job], weighed: Sequence[Prospect], advised: Sequence[Job]
) -> Iterator[Choice]:
    """Yield the buttons that lead to work. Where the board has the jobs, the rarer ways are left to its card."""
    jobs = [*first, *(one.job for one in weighed)]
    on_the_board = bool(weighed) and all(job.state == "posted" for job in jobs)
    marches = {job.id: contracts.advised_button(game, job, company) for job in advised if on_the_board}
    yield from distinct(marches.get(job.id) or contracts.accept_button(job, company) for job in jobs)[: ROW_WIDTH - 1]
    if weighed:
        yield offer("All notices", boards.board, company.id).repeatable()
        if on_the_board:
            return
        yield from ask(game, BeforeAccepting(company, jobs))
    if search.next_search(game, company) is not None:
        yield offer("Look for work…", search.prepare, company.id).repeatable()
    elif not jobs:
        yield offer("Map", maps.show).repeatable()

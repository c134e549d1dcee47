"""What waits on a company about its work, and about where it goes next."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.actions import companies, maps
from bot.actions.access import find_settlement
from bot.rules.action import ANSWER
from bot.rules.game import Game
from bot.rules.matters import Default, Later, Matter, Urgency
from bot.rules.report import ROW_WIDTH, Choice, Option, distinct, offer
from bot.rules.text import abridged, bold, command, counted, dotted
from bot.rulesets.middenhjem import meetings
from bot.rulesets.middenhjem.advice import Advice
from bot.rulesets.middenhjem.calendar import DELUKE, calendar_of
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.jobs import boards, cards, contracts, offers, outcomes, progress, prospects, search
from bot.rulesets.middenhjem.jobs.objectives import objective_of
from bot.rulesets.middenhjem.jobs.prospects import Prospect
from bot.rulesets.middenhjem.jobs.tables import DONE, FAILED, Jobs
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.questions import WhyNotHired
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.travel import marching, routes
from bot.rulesets.middenhjem.travel.baggage import hindrance
from bot.rulesets.middenhjem.travel.journeys import time_for
from bot.rulesets.middenhjem.travel.pace import Column
from bot.rulesets.middenhjem.troop_types import Troops, present, troop_strength
from bot.rulesets.middenhjem.whereabouts import (
    at_goal,
    contract_of,
    goal_of,
    is_marching,
    job_of,
    place_of,
    site_of,
)

SHOWN = 3  # jobs, in the matter of a company with no work


def for_the_gm(game: Game, company: Company) -> Iterator[Matter]:
    """The matter of a contract whose work or time is at an end, and that a GM must judge."""
    contract = contract_of(game, company.id)
    if not contract or not contract.reported:
        return
    job = job_of(game, contract)
    finished = contract.worked == job.delukes
    usual = DONE if finished else FAILED
    late = f"its deadline has passed, at {contract.worked} of {counted(job.delukes, DELUKE)}"
    state, fee = "the work is finished" if finished else late, coins(offers.fee_due(game, contract))
    options = [Option(label=name, value=name, description=hint) for name, hint in contracts.outcome_names(game)]
    named = (name for name, outcome in game.rules(Jobs).outcomes.items() if outcome == usual)
    as_usual = [offer(f"Resolve as {name}", contracts.resolve, job.id, name, company.id) for name in named][:1]
    as_chosen = offer(f"Resolve: {job.name}, for {company.name}", contracts.resolve, job.id, ANSWER, company.id)
    yield Matter(
        key=f"resolve:{job.id}",
        company=company.id,
        urgency=Urgency.PRESSING,
        text=f"resolve “{job.name}”: {state}, and its fee is {fee}.",
        choices=[*as_usual, as_chosen.menu(options)],
        advice=as_usual[0] if as_usual else None,
        for_gms=True,
        default=Default(
            f"it is resolved as {'done' if finished else 'failed'}", partial(outcomes.conclude, game, contract, usual)
        ),
    )


def next_move(game: Game, company: Company) -> Iterator[Matter]:
    """What a company should do next about work, when it is neither in battle nor in quarters."""
    contract = contract_of(game, company.id)
    if is_marching(game, company):
        if meetings.is_barred(game, company):
            yield Matter("barred", company.id, Urgency.OPEN, "the march waits until a battle ahead is over.")
    elif company.id in game.all(Journey):
        yield _halted(game, company)
    elif not contract:
        yield _in_camp(game, company) if company.settlement is None else _out_of_work(game, company)
    elif not contract.reported:
        job = job_of(game, contract)
        if contracts.was_driven_off(game, company, job, contract):
            yield _driven_off(game, company, job, contract)
        elif not at_goal(game, contract):
            yield _off_site(game, company, job, contract)
        elif reason := progress.idleness(game, company, job):
            yield _too_weak(game, company, job, contract, reason)


def _giving_up(game: Game, company: Company, contract: Contract) -> Choice | None:
    """The button that abandons a job with no second question. Only a company under its lieutenant gets it."""
    if company.lieutenant != "everything":
        return None
    forfeit = offers.forfeit_of(game, contract)
    label = "Abandon the job" + (f", for {coins(forfeit)}" if forfeit else "")
    return offer(label, contracts.abandon, company.id, contract.job)


def _driven_off(game: Game, company: Company, job: Job, contract: Contract) -> Matter:
    march, giving_up = contracts.march_to(game, company, goal_of(game, contract)), _giving_up(game, company, contract)
    leave = giving_up or offer("Abandon the job…", contracts.abandon, company.id)
    risk = "Staying" if at_goal(game, contract) else "Going on"
    return Matter(
        key=f"driven off:{job.id}:{company.arrived}",
        company=company.id,
        urgency=Urgency.PRESSING,
        text=f"driven off from “{job.name}”. {risk} may mean the same battle again.",
        choices=[leave, march.button] if march else [leave],
        advice=giving_up,
        lapse=_deadline(game, contract),
        due=contract.deadline,
    )


def _too_weak(game: Game, company: Company, job: Job, contract: Contract, reason: str) -> Matter:
    """The matter of a company that gets no work done. A lieutenant gives up if rest would not mend that."""
    troops = game.rules(Troops)
    mended = sum(troop_strength(troops, merc) for merc in present(game, company.id) if not merc.health.crippling)
    hopeless = mended < job.strength_needed
    giving_up = _giving_up(game, company, contract) if hopeless else None

    def choices() -> Iterator[Choice]:
        yield companies.show_button(company).repeatable()
        yield offer("Abandon the job…", contracts.abandon, company.id)
        if hopeless and company.settlement is None and not hindrance(game, company):
            yield from (home.button for home in marching.ways_home(game, company))

    return Matter(
        key=f"idle:{job.id}",
        company=company.id,
        urgency=Urgency.PRESSING,
        text=f"no work is done on “{job.name}”: {reason}." + " It needs more hands." * hopeless,
        choices=[giving_up] if giving_up else Later(choices),
        advice=giving_up,
        lapse=_deadline(game, contract),
        due=contract.deadline,
    )


def _deadline(game: Game, contract: Contract) -> str:
    return f"It must be done by {game.calendar.day(contract.deadline - 1)}." if contract.deadline else ""


def _urgency(game: Game, company: Company) -> Urgency:
    """How urgent it is to have no work. Under a GM, a company that has never set out is not hurried."""
    return Urgency.DUE if settings_of(game).living_world or company.arrived is not None else Urgency.OPEN


def _should_rest(game: Game, company: Company) -> bool:
    """Whether to stay a little longer, because someone would have to be carried."""
    rested = calendar_of(game).steps_until(company.arrived or 0, game.minute)
    return company.fed and rested < game.rules(Advice).rest_delukes and Column(game, company).carries


def _halted(game: Game, company: Company) -> Matter:
    journey, problem = game.get(Journey, company.id), hindrance(game, company)
    onward = offer("March on", marching.resume, company.id)

    def choices() -> Iterator[Choice]:
        yield onward
        ways = marching.ways_home(game, company)
        yield from (home.button for home in ways if home.destination != journey.destination)

    return Matter(
        key=f"halted:{journey.covered}:{bool(problem)}",
        company=company.id,
        urgency=Urgency.PRESSING if problem else Urgency.OPEN,
        text=f"halted on the way to {bold(journey.destination)}. {problem or ''}".strip(),
        choices=[] if problem else Later(choices),
        advice=None if problem else onward,
    )


def _off_site(game: Game, company: Company, job: Job, contract: Contract) -> Matter:
    goal = goal_of(game, contract)
    march = contracts.march_to(game, company, goal)
    no_way = f"No way there is known: {command('travel go')} takes a distance."
    problem = "" if march else hindrance(game, company) or no_way
    weakness = progress.idleness(game, company, job) if job.strength_needed else None
    return Matter(
        key=f"march:{job.id}:{company.arrived}",
        company=company.id,
        urgency=Urgency.DUE,
        text=f"{objective_of(job).summons(job, contract, bold(goal))} {problem}".strip(),
        detail=[f"⚠️ No work would be done there: {weakness}."] if weakness else (),
        choices=[march.button, contracts.orders_button(company, march)] if march else [],
        advice=march.button if march and march.sensible else None,
        lapse=_deadline(game, contract),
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
    fee, length = coins(offers.fee_offered(game, job)), counted(job.delukes, DELUKE)
    by = f", by {game.calendar.day(job.deadline - 1)}" if job.deadline else ""
    return f"• {bold(job.name)}: {fee} for {length} at {site_of(game, job)}{by}"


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
    weighed = Later(lambda: prospects.weigh(game, company, jobs)[:SHOWN])
    sound = Later(lambda: _sound_jobs(game, company, plain, weighed))
    offered = [job for job in jobs if job.state == "offered"]
    lapsing = min((job.lapses for job in offered if job.lapses), default=None)

    def detail() -> Iterator[str]:
        hurt = [merc.name for merc in game.serving(company.id, Merc) if 2 * merc.hp_left <= merc.hp and merc.able]
        if hurt and weighed:
            yield f"⚠️ At half their HP or less, which the odds leave out: {abridged(hurt, ROW_WIDTH)}. Rest mends them."
        yield from (_in_short(game, job) for job in plain)
        yield from (cards.describe_prospect(game, one, brief=True) for one in weighed)

    going = f"{counted(len(jobs), 'job is', 'jobs are')} open." if jobs else "What next?"
    if not jobs and search.next_search(game, company) is None:
        going = f"The next search can begin on {game.calendar.day(company.job_hunt_ends)}."
    return Matter(
        key=f"idle:{company.arrived}:{max((job.id for job in offered), default=0)}",
        company=company.id,
        urgency=Urgency.DUE if offered else _urgency(game, company),
        text=f"at {bold(place_of(game, company))}, with no work. {going}",
        detail=Later(detail),
        choices=Later(lambda: _ways_to_work(game, company, [*sound, *plain], weighed)),
        advice=lambda: contracts.accept_button(sound[0], company) if sound else _advised_search(game, company),
        lapse=f"An offer lapses after {game.calendar.day(lapsing - 1)}." if lapsing else "",
        due=lapsing,
    )


def _sound_jobs(game: Game, company: Company, plain: Sequence[Job], weighed: Sequence[Prospect]) -> list[Job]:
    """The jobs that can be advised, best first. Where the world posts jobs with odds, those with none are not."""
    advised = [one.job for one in weighed if one.advised]
    if settings_of(game).world_jobs:
        return advised
    in_time = (job for job in plain if contracts.has_time(game, company, job))
    return [*advised, *(job for job in in_time if not contracts.was_driven_off(game, company, job))]


def _advised_search(game: Game, company: Company) -> Choice | None:
    wanted = settings_of(game).world_jobs or company.lieutenant == "everything"
    return search.quick_search(game, company) if wanted and search.next_search(game, company) is not None else None


def _ways_to_work(game: Game, company: Company, first: Sequence[Job], weighed: Sequence[Prospect]) -> Iterator[Choice]:
    jobs = [*first, *(one.job for one in weighed)]
    yield from distinct(contracts.accept_button(job, company) for job in jobs)[:ROW_WIDTH]
    if weighed:
        yield offer("All notices", boards.board, company.id).repeatable()
    if search.next_search(game, company) is not None:
        yield offer("Look for work…", search.prepare, company.id).repeatable()
    elif not jobs:
        yield offer("Map", maps.show).repeatable()

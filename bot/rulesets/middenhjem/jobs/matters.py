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
from bot.rulesets.middenhjem.advice import Advice
from bot.rulesets.middenhjem.calendar import DELUKE, calendar_of
from bot.rulesets.middenhjem.jobs import boards, contracts, notices, search, work
from bot.rulesets.middenhjem.jobs.notices import Prospect
from bot.rulesets.middenhjem.jobs.tables import DONE, FAILED, Jobs
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.travel import marching, routes
from bot.rulesets.middenhjem.travel.baggage import hindrance
from bot.rulesets.middenhjem.travel.journeys import time_for
from bot.rulesets.middenhjem.travel.pace import Column
from bot.rulesets.middenhjem.troop_types import Troops, present, troop_strength
from bot.rulesets.middenhjem.whereabouts import at_site, held_by, is_living, is_marching, place_of, site_of
from bot.rulesets.middenhjem.world import renown, road

SHOWN = 3  # notices, in the matter of a company with no work


def for_the_gm(game: Game, company: Company) -> Iterator[Matter]:
    job = held_by(game, company.id)
    if not job or not job.reported:
        return
    finished, outcomes = job.worked == job.delukes, game.rules(Jobs).outcomes
    usual = DONE if finished else FAILED
    state = (
        "the work is finished"
        if finished
        else f"its deadline has passed, at {job.worked} of {counted(job.delukes, DELUKE)}"
    )
    options = [Option(label=name, value=name, description=hint) for name, hint in contracts.outcome_names(game)]
    named = (name for name, outcome in outcomes.items() if outcome == usual)
    as_usual = [offer(f"Resolve as {name}", contracts.resolve, job.id, name, company.id) for name in named][:1]
    yield Matter(
        key=f"resolve:{job.id}",
        company=company.id,
        urgency=Urgency.PRESSING,
        text=f"resolve “{job.name}”: {state}, and its fee is {coins(notices.fee_now(game, job))}.",
        choices=[
            *as_usual,
            offer(f"Resolve: {job.name}, for {company.name}", contracts.resolve, job.id, ANSWER, company.id).menu(
                options
            ),
        ],
        advice=as_usual[0] if as_usual else None,
        for_gms=True,
        default=Default(
            f"it is resolved as {'done' if finished else 'failed'}", partial(contracts.settle, game, job, usual)
        ),
    )


def next_move(game: Game, company: Company) -> Iterator[Matter]:
    """For a company that is free to move."""
    job = held_by(game, company.id)
    if is_marching(game, company):
        if road.is_barred(game, company):
            yield Matter("barred", company.id, Urgency.OPEN, "the march waits until a battle ahead is over.")
        return
    if company.id in game.all(Journey):
        yield _halted(game, company)
    elif not job and company.settlement is not None:
        yield _out_of_work(game, company)
    elif not job:
        yield _in_camp(game, company)
    elif job.reported:
        return
    elif contracts.is_too_much(game, company, job):
        yield _driven_off(game, company, job)
    elif not at_site(game, company, job):
        yield _off_site(game, company, job)
    elif reason := work.idleness(game, company, job):
        yield _too_weak(game, company, job, reason)


def _giving_up(game: Game, company: Company, job: Job) -> Choice:
    """For a lieutenant, who needs no second question."""
    forfeit = contracts.forfeit_of(game, job)
    label = "Abandon the job" + (f", for {coins(forfeit)}" if forfeit else "")
    return offer(label, contracts.abandon, company.id, job.id)


def _driven_off(game: Game, company: Company, job: Job) -> Matter:
    march = contracts.march_to(game, company, job)
    giving_up = _giving_up(game, company, job) if company.lieutenant == "everything" else None
    risk = "Staying" if at_site(game, company, job) else "Going on"
    return Matter(
        key=f"driven off:{job.id}:{company.arrived}",
        company=company.id,
        urgency=Urgency.PRESSING,
        text=f"driven off from “{job.name}”. {risk} may mean the same battle again.",
        choices=[
            giving_up or offer("Abandon the job…", contracts.abandon, company.id),
            *([march.button] if march else []),
        ],
        advice=giving_up,
        lapse=_deadline(game, job),
        due=job.deadline,
    )


def _too_weak(game: Game, company: Company, job: Job, reason: str) -> Matter:
    """A lieutenant gives up what no rest can put right, since waiting for the deadline would cost as much."""
    troops = game.rules(Troops)
    mended = sum(troop_strength(troops, merc) for merc in present(game, company.id) if not merc.health.crippling)
    hopeless = mended < notices.strength_needed(game, job)
    giving_up = _giving_up(game, company, job) if hopeless and company.lieutenant == "everything" else None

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
        lapse=_deadline(game, job),
        due=job.deadline,
    )


def _deadline(game: Game, job: Job) -> str:
    return f"It must be done by {game.calendar.day(job.deadline - 1)}." if job.deadline else ""


def _urgency(game: Game, company: Company) -> Urgency:
    """A company that has never set out is not hurried, unless the world lives."""
    return Urgency.DUE if is_living(game) or company.arrived is not None else Urgency.OPEN


def _should_rest(game: Game, company: Company) -> bool:
    """For a short while, if someone would have to be carried."""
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


def _calling(job: Job, site: str) -> str:
    if job.task != "escort":
        return f"“{job.name}” waits at {site}."
    return f"“{job.name}”: the civilians {'are to be brought to' if job.begun else 'wait for you at'} {site}."


def _off_site(game: Game, company: Company, job: Job) -> Matter:
    march, site = contracts.march_to(game, company, job), site_of(game, job)
    problem = (
        "" if march else hindrance(game, company) or f"No way there is known: {command('travel go')} takes a distance."
    )
    weakness = work.idleness(game, company, job) if job.notice else None
    return Matter(
        key=f"march:{job.id}:{company.arrived}",
        company=company.id,
        urgency=Urgency.DUE,
        text=f"{_calling(job, bold(site))} {problem}".strip(),
        detail=[f"⚠️ No work would be done there: {weakness}."] if weakness else (),
        choices=[
            march.button,
            offer("Marching orders…", marching.prepare, march.destination, company.id).repeatable(),
        ]
        if march
        else [],
        advice=march.button if march and march.sensible else None,
        lapse=_deadline(game, job),
        due=job.deadline,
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
            posted = counted(len(notices.board_of(game, town.id)), "job")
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
    fee, length = coins(notices.fee_now(game, job)), counted(job.delukes, DELUKE)
    by = f", by {game.calendar.day(job.deadline - 1)}" if job.locale and job.deadline else ""
    return f"• {bold(job.name)}: {fee} for {length} at {site_of(game, job)}{by}"


def _out_of_work(game: Game, company: Company) -> Matter:
    rank = renown.rank_of(game, company)
    jobs = [job for job in notices.open_to(game, company) if job.opens <= game.minute]
    plain = [job for job in jobs if not job.notice and job.settlement == company.settlement]
    noticed = [
        job
        for job in jobs
        if job.notice and job.notice.rank <= rank and (not job.company or job.settlement == company.settlement)
    ]
    prospects = Later(lambda: notices.prospects(game, company, noticed)[:SHOWN])
    sound = Later(lambda: _sound_jobs(game, company, plain[:SHOWN], prospects))
    offers, count = [job for job in (*plain, *noticed) if job.state == "offered"], len(plain) + len(noticed)
    lapsing = min((job.deadline for job in offers if job.deadline), default=None)

    def detail() -> Iterator[str]:
        hurt = [merc.name for merc in game.serving(company.id, Merc) if 2 * merc.hp_left <= merc.hp and merc.able]
        if hurt and prospects:
            yield f"⚠️ At half their HP or less, which the odds leave out: {abridged(hurt, ROW_WIDTH)}. Rest mends them."
        yield from (_in_short(game, job) for job in plain[:SHOWN])
        yield from (notices.describe_prospect(game, one, brief=True) for one in prospects)

    going = f"{counted(count, 'job is', 'jobs are')} open." if count else "What next?"
    if not count and search.next_search(game, company) is None:
        going = f"The next search can begin on {game.calendar.day(company.job_hunt_ends)}."
    return Matter(
        key=f"idle:{company.arrived}:{max((job.id for job in offers), default=0)}",
        company=company.id,
        urgency=Urgency.DUE if offers else _urgency(game, company),
        text=f"at {bold(place_of(game, company))}, with no work. {going}",
        detail=Later(detail),
        choices=Later(lambda: _ways_to_work(game, company, [*sound, *plain[:SHOWN]], prospects)),
        advice=lambda: contracts.accept_button(sound[0], company) if sound else _advised_search(game, company),
        lapse=f"An offer lapses after {game.calendar.day(lapsing - 1)}." if lapsing else "",
        due=lapsing,
    )


def _sound_jobs(game: Game, company: Company, plain: Sequence[Job], prospects: Sequence[Prospect]) -> list[Job]:
    """The jobs that can be advised, best first. In a living world those with no odds to go by are not."""
    if is_living(game):
        return [one.job for one in prospects if one.advised]
    return [
        job for job in plain if contracts.has_time(game, company, job) and not contracts.is_too_much(game, company, job)
    ]


def _advised_search(game: Game, company: Company) -> Choice | None:
    wanted = is_living(game) or company.lieutenant == "everything"
    return search.quick_search(game, company) if wanted and search.next_search(game, company) is not None else None


def _ways_to_work(
    game: Game, company: Company, first: Sequence[Job], prospects: Sequence[Prospect]
) -> Iterator[Choice]:
    jobs = [*first, *(one.job for one in prospects)]
    yield from distinct(contracts.accept_button(job, company) for job in jobs)[:ROW_WIDTH]
    if prospects:
        yield offer("All notices", boards.board, company.id).repeatable()
    if search.next_search(game, company) is not None:
        yield offer("Look for work…", search.prepare, company.id).repeatable()
    elif not jobs:
        yield offer("Map", maps.show).repeatable()

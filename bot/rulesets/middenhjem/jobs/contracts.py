"""Accepting a job, abandoning it, and a GM's word on how it ended."""

from collections.abc import Collection, Iterable, Iterator

from bot.actions import companies
from bot.actions.access import find_company
from bot.actions.ledger import treasury_line
from bot.rules.action import ACTIONS, Access, action
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Ref, Suggestion, find, match, pick, told_apart
from bot.rules.report import Choice, Refusal, Report, Tone, confirm, distinct, offer, part, report
from bot.rules.text import bold, command, counted, dotted, signed
from bot.rulesets.middenhjem import purses
from bot.rulesets.middenhjem.alliances import at_hand
from bot.rulesets.middenhjem.calendar import DELUKE, calendar_of
from bot.rulesets.middenhjem.facts import JobTaken, announce, ask
from bot.rulesets.middenhjem.jobs import cards, fees, offers, outcomes, prospects, rivals, shares, sharing
from bot.rulesets.middenhjem.jobs.courses import Planner, time_allowed
from bot.rulesets.middenhjem.jobs.objectives import objective_of
from bot.rulesets.middenhjem.jobs.offers import in_state, open_to
from bot.rulesets.middenhjem.jobs.prospects import Prospect
from bot.rulesets.middenhjem.jobs.tables import Jobs
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.questions import WhyNotHired
from bot.rulesets.middenhjem.records.company import Candidate, Company
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.travel import journeys, marching, routes
from bot.rulesets.middenhjem.travel.baggage import hindrance
from bot.rulesets.middenhjem.troop_types import Troops, present, troop_strength
from bot.rulesets.middenhjem.whereabouts import (
    at_goal,
    company_of,
    contract_of,
    does,
    goal_of,
    held_by,
    job_of,
    offers_to,
    place_of,
    require_free,
    require_settlement,
    site_of,
)


def outcome_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(name, row.effect) for name, row in game.rules(Jobs).outcomes.items())


def suggest(game: Game, jobs: Collection[Job]) -> Iterator[Suggestion]:
    holders = {contract.job: game.get(Company, contract.company).name for contract in game.all(Contract).values()}
    for name, job in told_apart(jobs):
        yield Suggestion(name, dotted(holders.get(job.id), job.patron, coins(job.fee)))


def open_names(game: Game) -> Iterator[Suggestion]:
    company = game.current_company(Company)
    return suggest(game, open_to(game, company) if company else [])


def held_names(game: Game) -> Iterator[Suggestion]:
    return suggest(game, in_state(game, "held"))


def accept_button(job: Job, company: Company) -> Choice:
    return offer(f"Accept: {job.name}", accept, job.id, company.id)


def advised_button(game: Game, job: Job, company: Company) -> Choice:
    """The button that accepts a job and sets out for it. It only accepts if leaving would lose something."""
    unopened = any(other.opens > game.minute for other in offers_to(game, company.id))
    stays = unopened or game.of(Candidate, company.id) or hindrance(game, company)
    if stays or not Planner(game, company).course(job).legs:
        return accept_button(job, company).primary()
    return offer(f"Accept and march: {job.name}", accept, job.id, company.id, march=True).primary()


def accept_buttons(game: Game, company: Company, jobs: Collection[Job]) -> list[Choice]:
    """The buttons for those of these jobs that the company could accept now. The best sound one is highlighted."""
    jobs = [job for job in jobs if not objection(game, company, job)]
    best = sound_jobs(game, company, jobs, prospects.weigh(game, company, jobs))[:1]
    advised = (advised_button(game, job, company) for job in best)
    return distinct([*advised, *(accept_button(job, company) for job in jobs)])


def sound_jobs(game: Game, company: Company, jobs: Iterable[Job], weighed: Iterable[Prospect]) -> list[Job]:
    """The jobs that can be advised, best first. Where the world posts jobs with odds, those with none are not."""
    advised = [one.job for one in weighed if one.advised]
    if settings_of(game).world_jobs:
        return advised
    in_time = (job for job in jobs if not job.opposition.rumour and has_time(game, company, job))
    plain = (job for job in in_time if not was_driven_off(game, company, job))
    return [*advised, *(job for job in plain if not rivals.is_outmatched(game, company, job))]


def march_to(game: Game, company: Company, place: str) -> marching.March | None:
    """The march to a place, unless the company is there, cannot move or knows no way."""
    if match(place, [place_of(game, company)]) or hindrance(game, company):
        return None
    reached = routes.chains(game, company, company.orders)
    end = match(place, reached)
    return marching.way_to(game, company, reached[end]) if end else None


def has_time(game: Game, company: Company, job: Job) -> bool:
    """Whether a company that signed now could expect to finish the job in time."""
    allowed = time_allowed(game, job)
    return allowed is None or Planner(game, company).course(job).fits(allowed)


def is_hopeless(game: Game, company: Company, job: Job) -> bool:
    """Whether the company would be too weak for the job even with its wounds mended, and its partners there."""
    troops = game.rules(Troops)
    hands = (merc for one in (company, *shares.partners_of(game, company.id)) for merc in present(game, one.id))
    mended = sum(troop_strength(troops, merc) for merc in hands if not merc.health.crippling)
    return mended < job.strength_needed or (not mended and job.opposition.rumour is not None)


def was_driven_off(game: Game, company: Company, job: Job, contract: Contract | None = None) -> bool:
    """Whether the job's force has driven the company off, or a force that holds the only way there has."""
    if company.id in job.opposition.drove_off and not (contract and contract.worked):
        return True
    goal = goal_of(game, contract) if contract else site_of(game, job)
    march = march_to(game, company, goal) if company.shunned else None
    return march is not None and not march.sensible


def objection(game: Game, company: Company, job: Job) -> str | None:
    """Why the company cannot accept the job now, if it cannot."""
    if held := held_by(game, company.id):
        return f"A company holds one job at a time. Finish {bold(held.name)}, or use {command('job abandon')}."
    town, known_nearby = game.get(Settlement, job.settlement), job.terms.known_nearby and job.state == "posted"
    near = known_nearby and any(company.settlement == other.id for other in routes.neighbours(game, town))
    if job.offered_to not in (None, company.id) or (company.settlement != town.id and not near):
        return f"That job can only be accepted at {town.name}{', or next to it' * known_nearby}."
    if job.opens > game.minute:
        return f"The search is not over. This offer opens on {calendar_of(game).day(job.opens)}."
    if refusals := ask(game, WhyNotHired(company, job)):
        return " ".join(refusals)
    return "No job can be taken in battle, or in quarters." if company.battle is not None or company.quarters else None


def sign(game: Game, company: Company, job: Job) -> Contract:
    """Put a company under contract for a job, or refuse."""
    if not held_by(game, company.id):
        require_settlement(game, company, "taking a job")
    if reason := objection(game, company, job):
        raise Refusal(reason)
    allowed = job.terms.time_allowed
    deadline = calendar_of(game).after(allowed, game.minute) if allowed else job.deadline
    job = game.put(fees.priced_for(game, company, job).but(state="held", offered_to=None))
    contract = game.new(Contract, company=company.id, job=job.id, fee=job.fee, factor=job.factor, deadline=deadline)
    game.tell("hired", company.id, f"took the job “{job.name}”, for {coins(contract.fee)}.")
    return objective_of(job).prepare(game, job, contract)


@action("job.accept")
def accept(game: Game, job: Ref, company: int | None = None, march: bool = False) -> Report:
    """Sign for a job. With `march`, also set out for it by the way that a lieutenant would take."""
    own = company_of(game, company)
    chosen = game.all(Job).get(job) if isinstance(job, int) else find(job, open_to(game, own), "open job")
    if not chosen or chosen.state == "held" or (chosen.state == "posted" and chosen.opens > game.minute):
        raise Refusal(f"That job has been taken, or has lapsed. {command('job list')} shows what is still open.")
    in_time, contract = has_time(game, own, chosen), sign(game, own, chosen)
    chosen = job_of(game, contract)
    remarks = announce(game, JobTaken(chosen, contract))
    own = game.get(Company, own.id)
    way = march_to(game, own, goal_of(game, contract))
    priced_on = f"The fee is cut only if less than {game.rules(Jobs).least_hands} of the company does the work."
    card = report(
        f"{does(own, 'take')} a job: {chosen.name}",
        cards.describe(game, chosen, named=False),
        priced_on if chosen.factor is not None and fees.fee_due(game, contract) == contract.fee else None,
        f"{counted(chosen.civilians, 'civilian')} join the column." if contract.begun else None,
        *remarks,
        None if in_time else "⚠️ At this pace, the work would not be done by the deadline.",
        "The work begins now." if at_goal(game, contract) and not chosen.civilians else None,
        None if way or at_goal(game, contract) else f"{command('travel go')} takes you there.",
        tone=Tone.GOOD,
    )
    sharings = tuple(filter(None, (sharing.button(game, own, ally) for ally in at_hand(game, own))))
    if not way or is_hopeless(game, own, chosen):
        return card.but(choices=sharings)
    if not march or not way.sensible:
        return card.but(
            parts=(*card.parts, *report("", *journeys.cost_of_leaving(game, own)).parts),
            choices=(way.button.advised(way.sensible and in_time), orders_button(own, way), *sharings),
        )
    off = ACTIONS[way.button.call.action].function(game, **way.button.call.args)
    unsaid = (one.but(lines=tuple(line for line in one.lines if line not in remarks)) for one in off.parts)
    return card.but(parts=(*card.parts, part(f"\n{bold(off.title)}"), *unsaid), choices=(*off.choices, *sharings))


def orders_button(company: Company, march: marching.March) -> Choice:
    return offer("Marching orders…", marching.prepare, march.destination, company.id).repeatable()


@action("job.abandon", confirmation="job")
def abandon(game: Game, company: int | None = None, job: int | None = None) -> Report:
    """Give up the company's job. Without the job's id, this only asks for confirmation."""
    own = company_of(game, company)
    contract = contract_of(game, own.id)
    if not contract or job not in (None, contract.job):
        raise Refusal(f"There is no such job to abandon. {command('job list')} shows what you hold.")
    held = job_of(game, contract)
    if not held.terms.judged or contract.meeting == "now":
        require_free(game, own, "abandoning a job")
    if job is None:
        with game.attempt(keep=False):
            cost = str(outcomes.abandon(game, contract))
        yes = offer("Abandon", abandon, own.id, held.id)
        return confirm(f"Abandon {held.name}?", "None of the fee is paid.", cost and f"It costs {cost}.", yes=yes)
    cost = str(outcomes.abandon(game, contract))
    return report(
        f"{does(own, 'abandon')} a job: {held.name}",
        "No fee is paid.",
        *([f"It costs {cost}.", treasury_line(game, own.id)] if cost else []),
        tone=Tone.WARNING,
        choices=[companies.show_button(own)],
    )


@action("job.resolve", Access.GM)
def resolve(game: Game, job: Ref, outcome: str, holder: int | None = None) -> Report:
    held, rows = find(job, in_state(game, "held"), "job under contract"), game.rules(Jobs).outcomes
    contract = offers.contract_for(game, held)
    if not contract or holder not in (None, contract.company):
        raise Refusal(f"Another company holds that job now. Use {command('job resolve')}.")
    name, company = pick(outcome, rows, "outcome"), game.get(Company, contract.company)
    result = rows[name]
    reckoning = outcomes.conclude(game, contract, result)
    shareable = result.paid and len(company.players) > 1
    unfinished = contract.worked < held.delukes
    return report(
        f"{held.name}: {name}",
        f"{bold(company.name)}: {str(reckoning) or 'no fee'}",
        f"⚠️ Only {contract.worked} of its {counted(held.delukes, DELUKE)} were worked." if unfinished else None,
        f"Everyone's Loyalty {signed(result.loyalty)}" if result.loyalty else None,
        treasury_line(game, company.id),
        tone=Tone.GOOD if result.paid else Tone.BAD,
        choices=[companies.show_button(company), purses.share_button(company) if shareable else None],
    )


@action("job.qualify", Access.GM)
def qualify(game: Game, company: str, bonus: int) -> Report:
    chosen = find_company(game, company, Company)
    game.put(chosen.but(qualification=within(bonus, 0, game.rules(Jobs).most_qualification, "The bonus")))
    return report(f"{chosen.name}: over-qualification {signed(bonus)}", "It counts on every search for work.")

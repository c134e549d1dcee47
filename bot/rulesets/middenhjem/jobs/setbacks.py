"""What waits on a company whose job has gone wrong: it is driven off, too weak, too late or too small."""

from collections.abc import Iterator

from bot.actions import companies
from bot.rules.game import Game
from bot.rules.matters import Later, Matter, Urgency
from bot.rules.report import Choice, offer
from bot.rules.text import counted
from bot.rulesets.middenhjem.calendar import DELUKE
from bot.rulesets.middenhjem.jobs import cards, contracts, fees, progress
from bot.rulesets.middenhjem.jobs.courses import Planner
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.travel import marching
from bot.rulesets.middenhjem.travel.baggage import hindrance
from bot.rulesets.middenhjem.whereabouts import at_goal, contract_of, goal_of, job_of


def pressing(game: Game, company: Company) -> Matter | None:
    """The matter of a contract that cannot go on as it is. It is cheap, so every card can look for it."""
    contract = contract_of(game, company.id)
    if not contract or contract.reported:
        return None
    job, on_the_road = job_of(game, contract), company.id in game.all(Journey)
    if not on_the_road and contracts.was_driven_off(game, company, job, contract):
        return _driven_off(game, company, job, contract)
    hopeless = contracts.is_hopeless(game, company, job)
    if hopeless or at_goal(game, contract):
        reason = progress.idleness(game, company, job) or (hopeless and "nobody is left who could fight")
        return _too_weak(game, company, job, contract, reason, hopeless=hopeless) if reason else None
    return None


def deadline_line(game: Game, contract: Contract) -> str:
    return f"It must be done by {game.calendar.day(contract.deadline - 1)}." if contract.deadline else ""


def _giving_up(game: Game, company: Company, contract: Contract) -> Choice:
    """The button that abandons a job. It asks first, unless the company is under its lieutenant."""
    if company.lieutenant != "everything":
        return offer("Abandon the job…", contracts.abandon, company.id)
    forfeit = fees.forfeit_of(game, contract)
    label = "Abandon the job" + (f", for {coins(forfeit)}" if forfeit else "")
    return offer(label, contracts.abandon, company.id, contract.job)


def _driven_off(game: Game, company: Company, job: Job, contract: Contract) -> Matter:
    leave, risk = _giving_up(game, company, contract), "Staying" if at_goal(game, contract) else "Going on"

    def choices() -> Iterator[Choice]:
        yield leave
        if march := contracts.march_to(game, company, goal_of(game, contract)):
            yield march.button

    return Matter(
        key=f"driven off:{job.id}:{company.arrived}",
        company=company.id,
        urgency=Urgency.PRESSING,
        text=f"driven off from “{job.name}”. {risk} may mean the same battle again.",
        choices=Later(choices),
        advice=leave if company.lieutenant == "everything" else None,
        lapse=deadline_line(game, contract),
        due=contract.deadline,
    )


def _too_weak(game: Game, company: Company, job: Job, contract: Contract, reason: str, *, hopeless: bool) -> Matter:
    """The matter of a company that gets no work done. A lieutenant gives up if rest would not mend that."""
    leave = _giving_up(game, company, contract)

    def choices() -> Iterator[Choice]:
        yield companies.show_button(company).repeatable()
        yield leave
        in_camp = company.settlement is None and company.id not in game.all(Journey)
        if hopeless and in_camp and not hindrance(game, company):
            yield from (home.button for home in marching.ways_home(game, company))

    done = "is" if at_goal(game, contract) else "would be"
    return Matter(
        key=f"idle:{job.id}",
        company=company.id,
        urgency=Urgency.PRESSING,
        text=f"no work {done} done on “{job.name}”: {reason}." + " It needs more hands." * hopeless,
        choices=Later(choices),
        advice=leave if hopeless and company.lieutenant == "everything" else None,
        lapse=deadline_line(game, contract),
        due=contract.deadline,
    )


def too_late(game: Game, company: Company, job: Job, contract: Contract) -> Matter | None:
    """The matter of a company that is not at its job yet, and at its pace would miss the deadline."""
    if contract.deadline is None or at_goal(game, contract):
        return None
    course = Planner(game, company).course(job, contract)
    needed, left = course.march + course.work, game.calendar.steps_until(game.minute, contract.deadline)
    if needed <= left:
        return None
    leave, on_the_road = _giving_up(game, company, contract), company.id in game.all(Journey)

    def choices() -> Iterator[Choice]:
        yield leave
        if on_the_road:
            yield from marching.hurrying(company)
        elif march := contracts.march_to(game, company, goal_of(game, contract)):
            yield from (contracts.orders_button(company, march), march.button)

    return Matter(
        key=f"late:{job.id}",
        company=company.id,
        urgency=Urgency.DUE,
        text=f"“{job.name}” would take {counted(needed, DELUKE)} more at this pace, and has {left:,} left. "
        "A forced march is faster, and so is one with no security.",
        choices=Later(choices),
        # On the road it is best to go on: the pace may mend, and failing costs no more than abandoning.
        advice=leave if company.lieutenant == "everything" and not on_the_road else None,
        lapse=deadline_line(game, contract),
        due=contract.deadline,
    )


def too_small(game: Game, company: Company) -> Iterator[Matter]:
    """Warn a company that has shrunk so far that its fee will be cut, while there is still work to do."""
    contract = contract_of(game, company.id)
    if not contract or contract.worked == (job := job_of(game, contract)).delukes:
        return
    if (fee := fees.fee_due(game, contract)) < contract.fee:
        yield Matter(
            key=f"fee cut:{job.id}",
            company=company.id,
            urgency=Urgency.PRESSING,
            text=f"“{job.name}” {cards.cut_to(fee, contract.fee)} More hands would restore it.",
            choices=[companies.show_button(company).repeatable()],
        )

"""What the end of a deluke does to jobs: offers open and lapse, work gets done, foes come and deadlines pass."""

from collections.abc import Iterator

from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rules.text import bold
from bot.rulesets.middenhjem import meetings
from bot.rulesets.middenhjem.battle.steps.sides import engaged
from bot.rulesets.middenhjem.facts import Arrived, DelukeEnded
from bot.rulesets.middenhjem.jobs import cards, fees, offers, outcomes, shares
from bot.rulesets.middenhjem.jobs.objectives import objective_of
from bot.rulesets.middenhjem.jobs.objectives.work import Deluke
from bot.rulesets.middenhjem.jobs.tables import DONE, FAILED
from bot.rulesets.middenhjem.records.battle import Force
from bot.rulesets.middenhjem.records.company import Company, MarchingOrders, Merc
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.troop_types import Troops, force_strength
from bot.rulesets.middenhjem.whereabouts import at_goal, contract_of, is_fetching, job_of


def end_deluke(game: Game, tick: DelukeEnded) -> None:
    for job in list(game.all(Job).values()):
        if job.state != "held":
            _open_or_lapse(game, job, tick.digest)
        elif contract := offers.contract_for(game, job):
            _work(game, job, contract, tick.marched.get(contract.company), tick.digest)


def arrived(game: Game, fact: Arrived) -> Iterator[str]:
    """Say that the work begins, if the company has come to its job's site."""
    contract = contract_of(game, fact.company.id)
    if contract and at_goal(game, contract) and not objective_of(job := job_of(game, contract)).on_the_march:
        yield f"The work begins: {job.name}."


def idleness(game: Game, company: Company, job: Job) -> str | None:
    """Why the company would get no work done at the job's site, if it would not."""
    serving, needed = game.serving(company.id, Merc), job.strength_needed
    if needed and (fit := shares.working_strength(game, company)) < needed:
        return f"it takes TS {float(needed):g} fit to fight, and there is TS {float(fit):g}"
    if serving and not any(merc.able for merc in serving):
        return "nobody is there and on their feet to do it"
    return None


def foe_of(game: Game, job: Job) -> Force | None:
    """The force that the job really sets against its company, whether or not it will come."""
    return job.opposition.band or game.all(Force).get(job.opposition.force or 0)


def _open_or_lapse(game: Game, job: Job, digest: Digest) -> None:
    company = game.get(Company, job.offered_to) if job.offered_to else None
    if job.lapses is not None and job.lapses <= game.minute:
        game.drop(job)
        if company and not company.quarters:
            if not (digest.daily and contract_of(game, company.id)):  # it has chosen other work
                digest.aside(company, f"the offer “{job.name}” has lapsed.")
        elif job.locale:
            digest.standing(("job", job.id), f"“{job.name}” is taken off the board.")
    elif job.opens == game.minute and company and not company.quarters:
        digest.news(company, f"the offer “{job.name}” can be accepted from {game.calendar.day(job.opens)}.")
    elif job.opens == game.minute and not company and not (town := game.get(Settlement, job.settlement)).removed:
        game.tell("posted", None, f"A job is posted in {bold(town.name)}: “{job.name}”.")


def _work(game: Game, job: Job, before: Contract, march: MarchingOrders | None, digest: Digest) -> None:
    """Count a deluke of work. Then bring on the foe if it is due, or else see whether the contract is at its end."""
    objective, attack = objective_of(job), job.opposition.attack
    contract = objective.prepare(game, job, before)
    company = game.get(Company, contract.company)
    there = at_goal(game, contract) and not is_fetching(game, contract)
    able = company.battle is None and not company.delay and not idleness(game, company, job)
    foe = foe_of(game, job) if contract.meeting == "ahead" and attack is not None else None
    foe_due = foe is not None and contract.worked >= (attack or 0)
    worked = objective.worked(job, before, Deluke(there and able, march is not None, foe_due))
    if contract.deadline is not None and contract.deadline < game.minute and contract.worked < job.delukes:
        contract = game.put(contract.but(late=contract.late + 1))
    if worked != contract.worked:
        shortfalls = contract.shortfalls + (worked - contract.worked) * fees.shortfall(game, contract)
        contract = game.put(contract.but(worked=worked, shortfalls=shortfalls))
        shares.note_work(game, contract)
        if not objective.on_the_march:
            digest.standing(("job", job.id), f"{cards.work_line(job, contract)} on “{job.name}”", company)
    if company.battle is not None or (foe and meetings.has_fought(game, company)):
        return
    exposed = worked >= (attack or 0) and (there or contract.begun) and meetings.can_meet(game, company)
    overdue = contract.deadline is not None and contract.deadline <= game.minute
    if foe and exposed and not engaged(game, foe):
        game.put(contract.but(meeting="now", faced=contract.faced or round(force_strength(game.rules(Troops), foe))))
        rumour = job.opposition.rumour
        meetings.meet(game, company, foe, digest, march=march, encamped=objective.foe_encamped, rumour=rumour)
    elif job.terms.judged:
        if not contract.reported and (worked == job.delukes or overdue):
            _hand_to_the_gm(game, company, job, contract, digest)
    elif (finished := worked == job.delukes and not foe) or overdue:
        digest.standing(("job", job.id), None)
        outcomes.conclude(game, contract, DONE if finished else FAILED, quiet=contract.meeting == "ahead")


def _hand_to_the_gm(game: Game, company: Company, job: Job, contract: Contract, digest: Digest) -> None:
    game.put(contract.but(reported=True))
    if contract.worked == job.delukes:
        digest.news(company, f"the work on “{job.name}” is finished.", kind="worked")
    else:
        digest.news(company, f"the deadline of “{job.name}” has passed.", kind="overdue")

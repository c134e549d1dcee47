"""What the end of a deluke does to jobs, and what the end of a battle does."""

from collections.abc import Iterator, Mapping

from bot.rules.digest import Digest
from bot.rules.game import Game
from bot.rules.text import bold
from bot.rulesets.middenhjem.battle import encounters
from bot.rulesets.middenhjem.jobs import contracts, notices
from bot.rulesets.middenhjem.jobs.tables import DONE, FAILED
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.battle import Battle, Force
from bot.rulesets.middenhjem.records.company import Company, Merc, Orders
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.travel import journeys, routes
from bot.rulesets.middenhjem.whereabouts import at_site, held_by
from bot.rulesets.middenhjem.world import foes, road


def end_deluke(game: Game, marched: Mapping[int, Orders], digest: Digest) -> None:
    """Offers open and lapse, work gets done, and deadlines pass. `marched` has the orders of those who did."""
    for job in list(game.all(Job).values()):
        overdue = job.deadline is not None and job.deadline <= game.minute
        company = game.get(Company, job.company) if job.company else None
        if job.state == "held" and company:
            _work(game, company, job, digest, march=marched.get(company.id), overdue=overdue)
        elif overdue:
            notices.put_away(game, job)
            if company and not company.quarters:
                digest.news(company, f"the offer “{job.name}” has lapsed.")
            elif not company and not job.notice:
                digest.standing(("job", job.id), f"“{job.name}” is taken off the board.")
        elif job.opens == game.minute and company and not company.quarters:
            digest.news(company, f"the offer “{job.name}” can be accepted from now on.")
        elif job.opens == game.minute and not company and not (town := game.get(Settlement, job.settlement)).removed:
            game.tell("posted", None, f"A job is posted in {bold(town.name)}: “{job.name}”.")


def idleness(game: Game, company: Company, job: Job) -> str | None:
    """Why a company at its job's site gets no work done, if it does not."""
    serving = game.serving(company.id, Merc)
    if job.notice and (fit := foes.fit_strength(game, company)) < (needed := notices.strength_needed(game, job)):
        return f"it takes TS {float(needed):g} fit to fight, and there is TS {float(fit):g}"
    if serving and not any(merc.able for merc in serving):
        return "nobody is there and on their feet to do it"
    return None


def _foe_of(game: Game, job: Job) -> Force | None:
    """Whom the job has yet to bring."""
    if job.meeting != "ahead":
        return None
    if job.notice:
        return None if job.notice.attack is None else job.notice.foe
    return game.all(Force).get(job.force or 0)


def _work(game: Game, company: Company, job: Job, digest: Digest, *, march: Orders | None, overdue: bool) -> None:
    was_begun, marched = job.begun, march is not None
    job = contracts.fetch_civilians(game, company, job)
    company = game.get(Company, company.id)
    escort = job.task == "escort"
    there = at_site(game, company, job) and (job.begun or not escort)
    foe = _foe_of(game, job)
    comes_after = (job.notice and job.notice.attack) or 0
    free = company.battle is None and not company.delay and not idleness(game, company, job)
    if escort:
        on_the_way = marched and was_begun
        worked = job.delukes if there and free else min(job.delukes - 1, job.worked + on_the_way)
    else:
        counts = there and free and not marched and not (foe and job.worked >= comes_after)
        worked = min(job.delukes, job.worked + counts)
    if worked != job.worked:
        job = game.put(job.but(worked=worked))
        if not escort:
            digest.standing(("job", job.id), f"{notices.work_line(job)} on “{job.name}”", company)
    if company.battle is not None:
        return
    if (
        foe
        and job.worked >= comes_after
        and (there or job.begun)
        and road.can_meet(game, company)
        and not encounters.engaged(game, foe)
    ):
        game.put(job.but(meeting="now"))
        rumour = job.notice.rumour if job.notice else None
        road.meet(game, company, foe, digest, march=march, encamped=job.task == "hunt", rumour=rumour)
    elif job.notice:
        _end_notice(game, job, overdue=overdue, digest=digest)
    elif not job.reported and (job.worked == job.delukes or overdue):
        _report(game, company, job, digest)


def _end_notice(game: Game, job: Job, *, overdue: bool, digest: Digest) -> None:
    finished = job.worked == job.delukes and not _foe_of(game, job)
    if finished or overdue:
        digest.standing(("job", job.id), None)
        contracts.settle(game, job, DONE if finished else FAILED, quiet=job.meeting == "ahead")


def _report(game: Game, company: Company, job: Job, digest: Digest) -> None:
    if job.worked == job.delukes:  # the fee is earned, however long the GM takes to pay it
        game.put(job.but(reported=True, fee=notices.fee_now(game, job), factor=None))
        digest.news(company, f"the work on “{job.name}” is finished.", kind="worked")
    else:
        game.put(job.but(reported=True))
        digest.news(company, f"the deadline of “{job.name}” has passed.", kind="overdue")


def is_for_job(game: Game, company: Company) -> bool:
    """Whether the company's battle is with its job's foe."""
    job = held_by(game, company.id)
    return job is not None and job.meeting == "now"


def at_stake(game: Game, battle: Battle) -> Iterator[str]:
    for side in battle.sides:
        if side.company and (job := held_by(game, side.company)) and job.notice and job.meeting == "now":
            forfeit = bold(coins(contracts.forfeit_of(game, job)))
            yield f"⚠️ Unless the foe surrenders, the job “{job.name}” fails, with a forfeit of {forfeit}."


def battle_ended(game: Game, battle: Battle, company: Company, *, band_gone: bool) -> Iterator[str]:
    job = held_by(game, company.id)
    assert job
    result = battle.result(battle.side_of(company.id))
    if not job.notice:
        driven_off = result in ("beaten", "fled")
        drove_off = tuple(dict.fromkeys([*job.drove_off, company.id])) if driven_off else ()
        force = None if band_gone else job.force
        game.put(job.but(meeting="ahead" if driven_off else "past", force=force, drove_off=drove_off))
        if driven_off and (last_place := _fall_back(game, company, job)):
            yield journeys.tell_of_turning_back(game, company, last_place)
        return
    job = game.put(job.but(meeting="past"))
    if result != "won":
        yield f"The job “{job.name}” has failed: {contracts.settle(game, job, FAILED)}."
        if last_place := journeys.turn_back(game, game.get(Company, company.id)):
            yield journeys.tell_of_turning_back(game, company, last_place)
    elif job.worked == job.delukes:
        yield f"The job “{job.name}” is done: {contracts.settle(game, job, DONE)}."
    else:
        yield f"The work on “{job.name}” goes on: {notices.work_line(job)}."


def _fall_back(game: Game, company: Company, job: Job) -> str | None:
    """From a GM's force at a job's site, to the settlement that gave the job. Where that is the site, it stays."""
    town = game.get(Settlement, job.settlement).name
    chain = routes.chains(game, company, company.orders).get(town)
    if not chain:
        return None
    journeys.follow(game, company, chain._replace(legs=chain.legs[:1]), company.orders)
    return chain.legs[0].end

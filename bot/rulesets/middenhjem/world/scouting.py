"""Scouting ahead of one of the world's jobs: time, for the truth about its foe, an edge and more renown."""

from collections.abc import Iterator

from bot.actions.inbox import inbox_button
from bot.rules.action import action
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.report import Refusal, Report, offer, report, view
from bot.rules.text import bold, command, counted, listed, signed
from bot.rulesets.middenhjem.battle.field.recon import ReconRules
from bot.rulesets.middenhjem.battle.odds.chances import in_words
from bot.rulesets.middenhjem.battle.odds.prospects import chances_for
from bot.rulesets.middenhjem.calendar import DELUKE
from bot.rulesets.middenhjem.jobs.courses import Planner
from bot.rulesets.middenhjem.jobs.objectives import objective_of
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.travel.estimates import wages_for
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import company_of, contract_of, does, is_marching, job_of, require_free
from bot.rulesets.middenhjem.world import bands
from bot.rulesets.middenhjem.world.tables import World


def scout_for(game: Game, company: Company) -> Merc | None:
    """Who would scout ahead, if the company's job has a foe that it has neither met nor scouted."""
    contract = contract_of(game, company.id)
    if not contract or contract.scouted or contract.meeting != "ahead":
        return None
    job, troops, scouts = job_of(game, contract), game.rules(Troops), game.rules(ReconRules).scouts
    if job.terms.judged or not job.opposition.band:
        return None
    able = (merc for merc in game.serving(company.id, Merc) if merc.able and merc.fights)
    return next((merc for merc in able if scouts in troops.classes_of(merc)), None)


def matters(game: Game, company: Company) -> Iterator[Matter]:
    """Offer to scout ahead. A digest tells of it only on the way to the job, and the inbox until the foe is met."""
    if (scout := scout_for(game, company)) and (contract := contract_of(game, company.id)):
        on_the_way = is_marching(game, company) and not contract.worked
        yield Matter(
            key=f"scout:{contract.job}",
            company=company.id,
            urgency=Urgency.DUE if on_the_way else Urgency.OPEN,
            text=f"{scout.name} could scout ahead, which takes {counted(game.rules(World).scouting.delukes, DELUKE)}.",
            choices=[offer("Scout ahead…", scout_ahead, company.id).repeatable()],
            quiet=True,
        )


@action("job.scout")
def scout_ahead(game: Game, company: int | None = None, job: int | None = None) -> Report:
    """Send a scout ahead. Without the job's id, this only states the cost and asks."""
    own, rules = company_of(game, company), game.rules(World).scouting
    require_free(game, own, "scouting ahead")
    contract, scout = contract_of(game, own.id), scout_for(game, own)
    if not contract or not scout or job not in (None, contract.job):
        raise Refusal(
            "Scouting ahead needs a Recon merc on their feet, and a job whose foe you have not met or scouted. "
            f"{command('inbox')} has what waits now."
        )
    held = job_of(game, contract)
    if job is None:
        return _question(game, own, scout, held, contract)
    assert held.opposition.band
    band = bands.as_it_comes(game, held.opposition.band)
    # The rumour is put right, so that every card's odds follow what was seen.
    rumour = (held.opposition.rumour or band).but(units=band.units)
    game.put(held.but(opposition=held.opposition.but(band=band, rumour=rumour)))
    game.put(contract.but(scouted=True, edge=min(rules.most_edge, contract.edge + rules.edge)))
    own = game.put(own.but(delay=own.delay + rules.delukes))
    found = f"{scout.name} creeps up on {band.name}, and counts {band.size:,}, under a leader who is {band.temper}."
    game.tell("scouted", own.id, found, mercs=[scout.id])
    return report(
        f"{does(own, 'scout')} ahead",
        found,
        listed(f"{unit.count:,} × {unit.role}" for unit in band.units),
        f"Odds {bold(in_words(chances_for(game, own)(rumour)))}, before {signed(rules.edge)} on reconnaissance.",
        f"The company waits {counted(rules.delukes, DELUKE)} for it.",
        choices=[inbox_button()],
    )


def _question(game: Game, company: Company, scout: Merc, job: Job, contract: Contract) -> Report:
    rules, course = game.rules(World).scouting, Planner(game, company).course(job, contract)
    left = game.calendar.steps_until(game.minute, contract.deadline) if contract.deadline else None
    is_late = left is not None and course.march + course.work + rules.delukes > left
    deadline = f"The job's last day is {game.calendar.day(contract.deadline - 1)}." if contract.deadline else None
    return view(
        f"Send {scout.name} ahead?",
        f"It costs {bold(counted(rules.delukes, DELUKE))} with no march and no work, "
        f"which is {coins(wages_for(game, company, rules.delukes))} in wages.",
        f"You learn the foe's true number and temper, and get {signed(rules.edge)} on reconnaissance against it.",
        f"A counted foe makes a better tale: if you meet it and finish the job, its renown is ×{rules.renown}."
        if settings_of(game).renown
        else None,
        "It will not tell you whether they mean to attack." if objective_of(job).may_be_quiet else None,
        "⚠️ At this pace, the job would then miss its deadline." if is_late else deadline,
        choices=[offer("Scout ahead", scout_ahead, company.id, job.id)],
    )

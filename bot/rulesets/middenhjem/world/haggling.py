"""Haggling over one of the world's jobs: one roll for a better fee, at the risk of standing or of the job."""

from collections.abc import Iterator

from bot.rules.action import action
from bot.rules.game import Game
from bot.rules.report import Choice, Refusal, Report, Term, Tone, distinct, offer, report, view
from bot.rules.text import bold, command, percent, sentence, signed
from bot.rulesets.middenhjem.jobs import boards, contracts, fees, offers, prospects
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.questions import BeforeAccepting, FeeShift, WhyNotHired
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.rolls import Rolls, best, check
from bot.rulesets.middenhjem.whereabouts import company_of, does
from bot.rulesets.middenhjem.world import lords, standing
from bot.rulesets.middenhjem.world.tables import World

SHOWN = 5  # jobs


def can_haggle(game: Game, company: Company, job: Job) -> bool:
    """Whether a job is the world's, and the company could accept it and has not haggled over it."""
    is_open = job.state != "held" and not job.terms.judged and company.id not in job.haggled
    return is_open and not contracts.objection(game, company, job)


def _modifiers(game: Game, job: Job) -> list[Term]:
    lord = lords.patron_of(game, job)
    trait = sentence(lord.trait if lord else ""), lords.trait_of(game, lord).haggling
    return [("Haggling", game.rules(World).haggling.modifier), trait]


def _target(game: Game, company: Company, job: Job) -> int:
    talent = best(game, company, *game.rules(World).haggling.skills)
    return talent.level + sum(value for _, value in _modifiers(game, job))


def chance_of(game: Game, company: Company, job: Job) -> float:
    return game.rules(Rolls).chance(_target(game, company, job))


def _fee(game: Game, company: Company, job: Job) -> int:
    return fees.fee_offered(game, fees.priced_for(game, company, job))


def _terms(game: Game, company: Company, job: Job) -> str:
    """State what haggling over a job may win, and what it may lose."""
    rules, lord, chance = game.rules(World).haggling, lords.patron_of(game, job), chance_of(game, company, job)
    fee, more = _fee(game, company, job), _fee(game, company, job.but(haggled={company.id: "won"}))
    trait = f", who is {lord.trait}" if lord and lord.trait else ""
    kept = game.rules(Rolls).chance(_target(game, company, job) + rules.refused_by - 1) if lord else chance
    offence = f"standing {signed(rules.standing)}"
    lines = (
        f"{bold(job.name)}, for {job.patron}{trait}",
        f"{percent(chance)}: {bold(coins(more))} in place of {coins(fee)}",
        f"{percent(kept - chance)}: {offence}" if kept > chance else "",
        f"{percent(1 - kept)}: the job is lost" + (f", and {offence}" if lord else ""),
    )
    return "\n".join(filter(None, lines)) + "\n"


def before_accepting(game: Game, question: BeforeAccepting) -> Iterator[Choice]:
    if any(can_haggle(game, question.company, job) for job in question.jobs):
        yield offer("Haggle…", prepare, question.company.id).repeatable()


@action("job.haggling")
def prepare(game: Game, company: int | None = None) -> Report:
    """Show the best jobs that can be haggled over, each with its chance and its risk."""
    own = company_of(game, company)
    jobs = [job for job in offers.open_to(game, own) if can_haggle(game, own, job)]
    if not (shown := [game.get(Job, one.job.id) for one in prospects.weigh(game, own, jobs)[:SHOWN]]):
        raise Refusal(f"There is no job to haggle over here. {command('job list')} shows what is open.")
    return view(
        "Haggle over a fee?",
        "You may try once for each job, and need not accept it afterwards.\n",
        *(_terms(game, own, job) for job in shown),
        choices=distinct(offer(f"Haggle: {job.name}", haggle, job.id, own.id) for job in shown),
    )


@action("job.haggle")
def haggle(game: Game, job: int, company: int | None = None) -> Report:
    own, found, rules = company_of(game, company), game.all(Job).get(job), game.rules(World).haggling
    if found and own.id in found.haggled:
        raise Refusal("You have haggled over that job already, and get only one try.")
    if not found or not can_haggle(game, own, found):
        raise Refusal(f"That job is not open to you now. {command('job list')} shows what is.")
    lord, talent = lords.patron_of(game, found), best(game, own, *rules.skills)
    result = check(game, talent.base, _modifiers(game, found), talent.who)
    ended = "won" if result.passed else "lost" if lord and -result.margin < rules.refused_by else "refused"
    found = game.put(found.but(haggled={**found.haggled, own.id: ended}))
    fee = bold(coins(_fee(game, own, found)))
    told = {
        "won": f"{found.patron} sighs, and makes it {fee} for “{found.name}”.",
        "lost": f"{found.patron} will not pay a coin more for “{found.name}”.",
        "refused": f"{found.patron} would now rather leave “{found.name}” undone than give it to you.",
    }[ended]
    game.tell("haggled", own.id, told)
    fallen = standing.shift(game, own.id, lord, rules.standing, "haggling") if lord and not result.passed else None
    buttons = contracts.accept_buttons(game, own, [fees.priced_for(game, own, found)])
    return report(
        f"{does(own, 'haggle')}: {found.name}",
        result.roll,
        told,
        sentence(fallen) if fallen else None,
        f"At that standing, it pays {bold(coins(_fee(game, own, found)))}." if fallen and buttons else None,
        tone=Tone.GOOD if result.passed else Tone.BAD,
        choices=[*buttons, offer("All notices", boards.board, own.id).repeatable()],
    )


def fee_shift(game: Game, question: FeeShift) -> Iterator[int]:
    if question.job.haggled.get(question.company.id) == "won":
        yield game.rules(World).haggling.gain


def why_not_hired(game: Game, question: WhyNotHired) -> Iterator[str]:
    if question.job.haggled.get(question.company.id) == "refused":
        yield f"{question.job.patron} took your haggling badly, and will not give you this job."

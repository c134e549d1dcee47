"""How jobs and contracts read on a card."""

from collections.abc import Iterable, Iterator

from bot.rules.game import Game
from bot.rules.text import bar, bold, counted, dotted, listed, sentence
from bot.rulesets.middenhjem.battle.odds.chances import in_words
from bot.rulesets.middenhjem.calendar import DELUKE
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.jobs import fees, offers, prospects, shares
from bot.rulesets.middenhjem.jobs.courses import Course, Planner, time_allowed
from bot.rulesets.middenhjem.jobs.objectives import objective_of
from bot.rulesets.middenhjem.jobs.prospects import Prospect
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.questions import WhatIsSaid, WhereIsAwaited
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.travel.estimates import DANGERS
from bot.rulesets.middenhjem.travel.marching import DANGEROUS
from bot.rulesets.middenhjem.whereabouts import site_of


def work_line(job: Job, contract: Contract) -> str:
    return f"{bar(contract.worked, job.delukes)} {contract.worked}/{counted(job.delukes, DELUKE)} worked"


def _timing(game: Game, job: Job, contract: Contract | None) -> str:
    day = game.calendar.day
    if contract:
        return dotted(work_line(job, contract), contract.deadline and f"deadline {day(contract.deadline - 1)}")
    return dotted(
        job.opens > game.minute and f"open from {day(job.opens)}",
        f"deadline {day(job.deadline - 1)}" if job.deadline else job.lapses and f"lapses after {day(job.lapses - 1)}",
    )


def _rumour(game: Game, job: Job) -> str:
    rumour = job.opposition.rumour
    return f"{objective_of(job).against} {listed(ask(game, WhatIsSaid(rumour)))}." if rumour else ""


def _rivalry(game: Game, job: Job) -> str:
    if not (opposed := offers.opposed_to(game, job)):
        return ""
    rival = offers.contract_for(game, opposed)
    holder = f", held by {game.get(Company, rival.company).name}" if rival else ""
    return f"⚔️ Opposed to “{opposed.name}”{holder}. If both holders come they fight, and the loser's job fails."


def cut_to(fee: int, agreed: int) -> str:
    """Say why a fee will be cut. It reads after the job's name."""
    return f"would pay {bold(coins(fee))} of its {coins(agreed)}, since it was priced for a much larger company."


def _premium(job: Job) -> str:
    """Say what a company's standing and haggling do to the fee."""
    more = job.fee - job.list_fee if job.list_fee is not None else 0
    why = "than was posted" if "won" in job.haggled.values() else "for your standing"
    return f"{coins(abs(more))} {'more' if more > 0 else 'less'} {why}" if more else ""


def _forfeit(job: Job) -> str:
    forfeit = fees.full_forfeit(job)
    return f"Failing or abandoning forfeits {coins(forfeit)}." if forfeit else ""


def describe(game: Game, job: Job, *, named: bool = True) -> str:
    """Describe a job as anyone may see it, with its progress. Leave it unnamed under a title that names it."""
    town, contract = game.get(Settlement, job.settlement).name, offers.contract_for(game, job)
    if objective_of(job).on_the_march:
        where = f"From {town} to {job.site}, {job.distance or 0:,} rôst"
    else:
        where = f"At {site_of(game, job)}" + (f", {job.distance:,} rôst from {town}" if job.distance else "")
    fee = fees.fee_due(game, contract) if contract else fees.fee_offered(game, job)
    agreed = contract.fee if contract else job.fee
    posted = job.state == "posted" and job.locale and f"posted at {job.locale}"
    whose = job.patron and f"for {job.patron}", posted
    lines = (
        dotted(bold(job.name), *whose) if named else sentence(dotted(*whose)),
        job.text,
        _rumour(game, job),
        _rivalry(game, job),
        dotted(where, counted(job.delukes, DELUKE), bold(coins(agreed)), _premium(job)),
        sentence(_timing(game, job, contract)),
        _forfeit(job),
        shares.split_line(game, contract) if contract else "",
        f"⚠️ It {cut_to(fee, agreed)}" if fee < agreed else "",
    )
    return "\n".join(filter(None, lines))


def in_short(game: Game, job: Job, contract: Contract) -> str:
    """Describe a job under contract in a few lines, for the card of its company."""
    fee = fees.fee_due(game, contract)
    where = f"{'to' if objective_of(job).on_the_march else 'at'} {site_of(game, job)}"
    lines = (
        dotted(bold(job.name), job.patron and f"for {job.patron}", where, coins(contract.fee)),
        _rumour(game, job),
        _rivalry(game, job),
        _timing(game, job, contract),
        shares.split_line(game, contract),
        f"⚠️ It {cut_to(fee, contract.fee)}" if fee < contract.fee else "",
    )
    return "\n".join(filter(None, lines))


def _after_wages(fee: int, wages: int) -> str:
    return f"{coins(fee - wages)} left after wages" if fee >= wages else f"{coins(wages - fee)} less than the wages"


def _time(course: Course) -> str:
    spans = ((course.work, "of work"), (course.march, "of march"), (course.held_up, "for foes on the road"))
    named = [(delukes, what) for delukes, what in spans if delukes]
    return listed(f"{counted(n, DELUKE) if not at else n} {what}" for at, (n, what) in enumerate(named))


def _with_allies(prospect: Prospect) -> str:
    """Say, to a company that has allies, that the odds are its own, and what they are with those who are at hand."""
    if prospect.with_allies is None:
        return ", not counting allies" if prospect.has_allies else ""
    if (helped := in_words(prospect.with_allies)) == in_words(prospect.chance):
        return ", alone or with the allies who are here"
    return f" alone, and {bold(helped)} with the allies who are here"


def _outlook(game: Game, prospect: Prospect) -> Iterator[str]:
    job, course, allowed = prospect.job, prospect.course, time_allowed(game, prospect.job)
    danger = max((leg.danger for leg in course.legs), default=0)
    yield dotted(
        f"Odds {bold(in_words(prospect.chance))}{_with_allies(prospect)}",
        _time(course),
        danger >= DANGEROUS and f"a {DANGERS[danger]} way",
    )
    if rivalry := _rivalry(game, job):
        yield rivalry
    yield dotted(f"{bold(coins(prospect.fee))}: {_after_wages(prospect.fee, prospect.wages)}", _premium(job))
    if job.terms.quiet_pay < 1:
        yield f"With no attack, {coins(prospect.quiet_fee)}: {_after_wages(prospect.quiet_fee, prospect.wages)}"
    if forfeit := fees.full_forfeit(job):
        yield dotted(f"Forfeit {coins(forfeit)}", allowed and f"{counted(allowed, DELUKE)} allowed")
    yield from (f"🔒 {refusal}" for refusal in prospect.refusals)
    if not prospect.refusals and not prospect.strong_enough:
        yield f"⚠️ The work needs TS {float(job.strength_needed):g} fit to fight, which is more than you have."
    if not prospect.refusals and not prospect.in_time:
        yield "⚠️ At your pace, it may well not be done in time."
    if not prospect.refusals and prospect.timing:
        yield prospect.timing.text


def describe_prospect(game: Game, prospect: Prospect, *, brief: bool = False) -> str:
    """Describe a job with what it would mean for one company."""
    job = prospect.job
    foe = " ".join([_rumour(game, job), *prospect.past])
    if brief:
        return "\n".join(
            [
                f"\n{bold(job.name)}{job.patron and f', for {job.patron}'}. {foe}",
                *_outlook(game, prospect),
            ]
        )
    town = game.get(Settlement, job.settlement).name
    where = f"{town} to {job.site}" if objective_of(job).on_the_march else f"{site_of(game, job)}, near {town}"
    lines = (
        dotted(bold(job.name), job.patron and f"for {job.patron}"),
        job.text,
        foe,
        *_outlook(game, prospect),
        sentence(dotted(where, _timing(game, job, None))),
    )
    return "\n".join(filter(None, lines))


def describe_all(
    game: Game, company: Company, jobs: Iterable[Job], weighed: Iterable[Prospect] | None = None
) -> list[str]:
    """Describe jobs to a company that could take them. Those with no odds to show come first."""
    jobs = [fees.priced_for(game, company, job) for job in jobs]
    weighed = prospects.weigh(game, company, jobs) if weighed is None else weighed
    awaited, planner = ask(game, WhereIsAwaited(company)), Planner(game, company)

    def plain(job: Job) -> str:
        timing = prospects.timing_of(game, awaited, job, planner.course(job)) if awaited else None
        return f"{describe(game, job)}\n{timing.text}" if timing else describe(game, job)

    return [
        *(f"{plain(job)}\n" for job in jobs if not job.opposition.rumour),
        *(f"{describe_prospect(game, prospect)}\n" for prospect in weighed),
    ]

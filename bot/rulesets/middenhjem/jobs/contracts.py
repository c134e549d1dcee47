"""Finding work, taking it and being paid for it."""

from collections.abc import Collection, Iterator

from bot.actions import companies
from bot.actions.access import find_company
from bot.actions.ledger import treasury_line
from bot.rules.action import Access, action
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Ref, Suggestion, find, pick, told_apart
from bot.rules.report import Choice, Refusal, Report, Tone, confirm, offer, report
from bot.rules.text import bold, command, dotted, signed
from bot.rulesets.middenhjem import whereabouts
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.jobs import notices
from bot.rulesets.middenhjem.jobs.notices import describe
from bot.rulesets.middenhjem.jobs.tables import Jobs
from bot.rulesets.middenhjem.loyalty import shifted
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.travel import journeys, routes
from bot.rulesets.middenhjem.whereabouts import company_of, does, held_by, jobs_of, require_settlement


def outcome_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(name, row.effect) for name, row in game.rules(Jobs).outcomes.items())


def _suggest(game: Game, jobs: Collection[Job]) -> Iterator[Suggestion]:
    for name, job in told_apart(jobs):
        holder = job.company and job.state == "held" and game.get(Company, job.company).name
        yield Suggestion(name, dotted(holder, job.patron, coins(job.fee)))


def open_to(game: Game, company: Company) -> list[Job]:
    return [*jobs_of(game, company.id, "offered"), *notices.board_of(game, company.settlement)]


def _in_state(game: Game, state: str) -> list[Job]:
    return [job for job in game.all(Job).values() if job.state == state]


def open_names(game: Game) -> Iterator[Suggestion]:
    company = game.current_company(Company)
    return _suggest(game, open_to(game, company) if company else [])


def held_names(game: Game) -> Iterator[Suggestion]:
    return _suggest(game, _in_state(game, "held"))


def accept_button(job: Job, company: Company) -> Choice:
    return offer(f"Accept: {job.name}", accept, job.id, company.id).primary()


def march_button(game: Game, company: Company, job: Job) -> Choice | None:
    site = whereabouts.site_of(game, job)
    if whereabouts.at_site(game, company, job) or site not in routes.ways_from(game, company):
        return None
    return offer(f"March to {site}", journeys.go, site, company=company.id).primary()


@action("job.accept")
def accept(game: Game, job: Ref, company: int | None = None) -> Report:
    own = company_of(game, company)
    if isinstance(job, int) and (job not in game.all(Job) or game.get(Job, job).state == "held"):
        raise Refusal(f"That job has been taken, or has lapsed. {command('job list')} shows what is still open.")
    chosen = game.get(Job, job) if isinstance(job, int) else find(job, open_to(game, own), "open job")
    if held := held_by(game, own.id):
        raise Refusal(f"A company holds one job at a time. Finish {bold(held.name)}, or use {command('job abandon')}.")
    if chosen.company not in (None, own.id) or require_settlement(game, own, "taking a job").id != chosen.settlement:
        raise Refusal(f"That job can only be accepted at {game.get(Settlement, chosen.settlement).name}.")
    if chosen.opens > game.minute:
        raise Refusal(f"The search is not over. This offer opens on {calendar_of(game).day(chosen.opens)}.")
    chosen = game.put(chosen.but(state="held", company=own.id, deadline=chosen.deadline if chosen.locale else None))
    return report(
        f"{does(own, 'take')} a job: {chosen.name}",
        describe(game, chosen),
        "The work begins now."
        if whereabouts.at_site(game, own, chosen)
        else f"{command('travel go')} takes you there.",
        tone=Tone.GOOD,
        choices=[march_button(game, own, chosen)],
    )


@action("job.abandon", confirmation="job")
def abandon(game: Game, company: int | None = None, job: int | None = None) -> Report:
    """With the job's id, it has been confirmed."""
    own = company_of(game, company)
    held = held_by(game, own.id)
    if not held or job not in (None, held.id):
        raise Refusal(f"There is no such job to abandon. {command('job list')} shows what you hold.")
    if job is None:
        return confirm(
            f"Abandon {held.name}?", "None of the fee is paid.", yes=offer("Abandon", abandon, own.id, held.id)
        )
    notices.release(game, held)
    return report(f"{does(own, 'abandon')} a job: {held.name}", "No fee is paid.", tone=Tone.WARNING)


@action("job.resolve", Access.GM)
def resolve(game: Game, job: Ref, outcome: str, holder: int | None = None) -> Report:
    held, outcomes = find(job, _in_state(game, "held"), "job under contract"), game.rules(Jobs).outcomes
    if held.company is None or holder not in (None, held.company):
        raise Refusal(f"Another company holds that job now. Use {command('job resolve')}.")
    name, company = pick(outcome, outcomes, "outcome"), game.get(Company, held.company)
    result = outcomes[name]
    fee = notices.fee_now(game, held) if result.paid else 0
    game.drop(held)
    game.book(company.id, fee, f"Fee: {held.name}")
    for merc in game.of(Merc, company.id) if result.loyalty else ():
        if merc.serving:
            game.put(shifted(merc, result.loyalty))
    return report(
        f"{held.name}: {name}",
        f"{bold(company.name)}: " + (f"a fee of {bold(coins(fee))}" if result.paid else "no fee"),
        f"The offer was {coins(held.fee)}, for a larger payroll." if result.paid and fee < held.fee else None,
        f"Everyone's Loyalty {signed(result.loyalty)}" if result.loyalty else None,
        treasury_line(game, company.id),
        tone=Tone.GOOD if result.paid else Tone.BAD,
        choices=[companies.show_button(company)],
    )


@action("job.qualify", Access.GM)
def qualify(game: Game, company: str, bonus: int) -> Report:
    chosen = find_company(game, company, Company)
    game.put(chosen.but(qualification=within(bonus, 0, game.rules(Jobs).most_qualification, "The bonus")))
    return report(f"{chosen.name}: over-qualification {signed(bonus)}", "It counts on every search for work.")

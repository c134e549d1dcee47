"""Taking a job, and ending it: done, failed or abandoned."""

from collections.abc import Collection, Iterator
from math import floor
from typing import NamedTuple

from bot.actions import companies
from bot.actions.access import find_company
from bot.actions.ledger import treasury_line
from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.events import EARNED, Weight
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Ref, Suggestion, find, match, pick, told_apart
from bot.rules.records import LedgerKind
from bot.rules.report import Choice, Refusal, Report, Tone, confirm, offer, report
from bot.rules.text import bold, command, counted, dotted, signed
from bot.rulesets.middenhjem.calendar import DELUKE, calendar_of
from bot.rulesets.middenhjem.jobs import notices
from bot.rulesets.middenhjem.jobs.notices import describe, open_to
from bot.rulesets.middenhjem.jobs.tables import Jobs, Outcome
from bot.rulesets.middenhjem.loyalty import shifted
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.travel import marching, routes
from bot.rulesets.middenhjem.travel.baggage import hindrance
from bot.rulesets.middenhjem.travel.journeys import time_for
from bot.rulesets.middenhjem.travel.pace import Column
from bot.rulesets.middenhjem.travel.routes import Chain
from bot.rulesets.middenhjem.whereabouts import (
    at_site,
    company_of,
    does,
    held_by,
    require_free,
    require_settlement,
    site_of,
)
from bot.rulesets.middenhjem.world import foes, renown
from bot.rulesets.middenhjem.world.tables import World


def outcome_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(name, row.effect) for name, row in game.rules(Jobs).outcomes.items())


def suggest(game: Game, jobs: Collection[Job]) -> Iterator[Suggestion]:
    for name, job in told_apart(jobs):
        holder = job.company and job.state == "held" and game.get(Company, job.company).name
        yield Suggestion(name, dotted(holder, job.patron, coins(job.fee)))


def in_state(game: Game, state: str) -> list[Job]:
    return [job for job in game.all(Job).values() if job.state == state]


def open_names(game: Game) -> Iterator[Suggestion]:
    company = game.current_company(Company)
    return suggest(game, open_to(game, company) if company else [])


def held_names(game: Game) -> Iterator[Suggestion]:
    return suggest(game, in_state(game, "held"))


def accept_button(job: Job, company: Company) -> Choice:
    return offer(f"Accept: {job.name}", accept, job.id, company.id).primary()


def accept_buttons(game: Game, company: Company, jobs: Collection[Job]) -> list[Choice]:
    """For those that it could accept now."""
    return [accept_button(job, company) for job in jobs if not _objection(game, company, job)]


def march_to(game: Game, company: Company, job: Job) -> marching.March | None:
    if at_site(game, company, job) or hindrance(game, company):
        return None
    reached = routes.chains(game, company, company.orders)
    site = match(site_of(game, job), reached)
    return marching.way_to(game, company, reached[site]) if site else None


def has_time(game: Game, company: Company, job: Job) -> bool:
    """Whether the march and the work on a GM's job would end before its deadline."""
    if not job.locale or job.deadline is None:
        return True
    own_way = routes.way_to_site(game, job)
    chain = routes.chains(game, company, company.orders).get(site_of(game, job)) or (own_way and Chain((own_way,)))
    march = time_for(Column(game, company), company.orders, chain) if chain else 0
    return march + job.delukes - job.worked <= game.calendar.steps_until(game.minute, job.deadline)


def is_too_much(game: Game, company: Company, job: Job) -> bool:
    """Whether its force has driven the company off, or one that holds the only way there."""
    if company.id in job.drove_off and not job.worked:
        return True
    march = march_to(game, company, job) if company.shunned else None
    return march is not None and not march.sensible


def _objection(game: Game, company: Company, job: Job) -> str | None:
    if held := held_by(game, company.id):
        return f"A company holds one job at a time. Finish {bold(held.name)}, or use {command('job abandon')}."
    town = game.get(Settlement, job.settlement)
    near = (
        job.notice
        and job.state == "posted"
        and any(company.settlement == other.id for other in routes.neighbours(game, town))
    )
    if job.company not in (None, company.id) or (company.settlement != town.id and not near):
        nearby = ", or next to it" if job.notice and not job.company else ""
        return f"That job can only be accepted at {town.name}{nearby}."
    if job.opens > game.minute:
        return f"The search is not over. This offer opens on {calendar_of(game).day(job.opens)}."
    if job.notice and renown.rank_of(game, company) < job.notice.rank:
        return f"{job.patron} hires only companies of rank {job.notice.rank}. {command('table')} Renown has the ranks."
    return "Not in battle, nor in quarters." if company.battle is not None or company.quarters else None


def take(game: Game, company: Company, job: Job) -> Job:
    if not held_by(game, company.id):
        require_settlement(game, company, "taking a job")
    if reason := _objection(game, company, job):
        raise Refusal(reason)
    deadline = job.deadline if job.locale else None
    if job.notice:
        allowed = 2 * (job.notice.march + job.delukes) + game.rules(World).jobs.slack
        deadline = calendar_of(game).after(allowed, game.minute)
    job = game.put(job.but(state="held", company=company.id, deadline=deadline))
    game.tell("hired", company.id, f"took the job “{job.name}”, for {coins(notices.fee_now(game, job))}.")
    return fetch_civilians(game, company, job)


def fetch_civilians(game: Game, company: Company, job: Job) -> Job:
    """An escort's, if the company is where they wait, and they would trust it."""
    if not job.notice or job.notice.task != "escort" or job.begun or not at_site(game, company, job):
        return job
    if foes.fit_strength(game, company) < notices.strength_needed(game, job):
        return job
    game.put(company.but(civilians=company.civilians + job.notice.civilians))
    return game.put(job.but(begun=True))


@action("job.accept")
def accept(game: Game, job: Ref, company: int | None = None) -> Report:
    own = company_of(game, company)
    chosen = game.all(Job).get(job) if isinstance(job, int) else find(job, open_to(game, own), "open job")
    if not chosen or chosen.state == "held" or (chosen.state == "posted" and chosen.opens > game.minute):
        raise Refusal(f"That job has been taken, or has lapsed. {command('job list')} shows what is still open.")
    chosen = take(game, own, chosen)
    own = game.get(Company, own.id)
    march = march_to(game, own, chosen)
    button = march and march.button.advised(march.sensible)
    onward = None if button else f"{command('travel go')} takes you there."
    return report(
        f"{does(own, 'take')} a job: {chosen.name}",
        describe(game, chosen),
        f"{counted(chosen.notice.civilians, 'civilian')} join the column." if chosen.begun and chosen.notice else None,
        None if has_time(game, own, chosen) else "⚠️ At this pace, the work would not be done by the deadline.",
        "The work begins now." if at_site(game, own, chosen) else onward,
        tone=Tone.GOOD,
        choices=[
            button,
            button and offer("Marching orders…", marching.prepare, site_of(game, chosen), own.id).repeatable(),
        ],
    )


class Settled(NamedTuple):
    money: int  # a fee, or less than nothing for a forfeit
    renown: int = 0
    paid: bool = True

    def __str__(self) -> str:
        money = f"a fee of {bold(coins(self.money))}" if self.paid else f"a forfeit of {bold(coins(-self.money))}"
        return money + (f", and renown {signed(self.renown)}" if self.renown else "")


def settle(game: Game, job: Job, outcome: Outcome, *, quiet: bool = False) -> Settled:
    """End a job that is held, and tell of it. A `quiet` one met no attack."""
    assert job.company
    rules, company_id = game.rules(World).jobs, job.company
    notices.put_away(game, job)
    for merc in game.serving(company_id, Merc) if outcome.loyalty else ():
        game.put(shifted(merc, outcome.loyalty))
    if not outcome.paid:
        settled = _forfeit(game, job)
        game.tell(
            "failed", company_id, f"failed the job “{job.name}”" + (f": {settled}." if job.notice else "."), Weight.DEED
        )
        return settled
    share = rules.quiet_pay if quiet else 1
    settled = Settled(floor(notices.fee_now(game, job) * share), floor(job.notice.threat * share) if job.notice else 0)
    game.book(
        company_id,
        min(settled.money, limits.MONEY - game.get(Company, company_id).treasury),
        f"Fee: {job.name}",
        kind=LedgerKind.INCOME,
    )
    game.tell(EARNED, company_id, f"finished “{job.name}”{', and met no attack' * quiet}: {settled}.", Weight.DEED)
    renown.gain(game, company_id, settled.renown)
    game.put(game.get(Company, company_id).but(arrived=game.minute))
    return settled


def forfeit_of(game: Game, job: Job) -> int:
    """As far as the purse goes."""
    due = floor(job.fee * game.rules(World).jobs.forfeit) if job.notice else 0
    return min(due, game.get(Company, job.company or 0).treasury)


def _forfeit(game: Game, job: Job) -> Settled:
    assert job.company
    paid = forfeit_of(game, job)
    game.book(job.company, -paid, f"Forfeit: {job.name}")
    game.put(game.get(Company, job.company).but(arrived=game.minute))
    return Settled(-paid, -renown.lose_by(game, job.company, job.notice.threat) if job.notice else 0, paid=False)


@action("job.abandon", confirmation="job")
def abandon(game: Game, company: int | None = None, job: int | None = None) -> Report:
    """With the job's id, it has been confirmed."""
    own = company_of(game, company)
    held = held_by(game, own.id)
    if not held or job not in (None, held.id):
        raise Refusal(f"There is no such job to abandon. {command('job list')} shows what you hold.")
    if held.notice or held.meeting == "now":
        require_free(game, own, "abandoning a job")
    if job is None:
        cost = f"It forfeits {coins(forfeit_of(game, held))}, and some renown." if held.notice else None
        return confirm(
            f"Abandon {held.name}?", "None of the fee is paid.", cost, yes=offer("Abandon", abandon, own.id, held.id)
        )
    notices.release(game, held)
    settled = _forfeit(game, held)
    game.tell("failed", own.id, f"abandoned the job “{held.name}”.", Weight.DEED)
    return report(
        f"{does(own, 'abandon')} a job: {held.name}",
        "No fee is paid.",
        *([f"It costs {settled}.", treasury_line(game, own.id)] if held.notice else []),
        tone=Tone.WARNING,
        choices=[companies.show_button(own)],
    )


@action("job.resolve", Access.GM)
def resolve(game: Game, job: Ref, outcome: str, holder: int | None = None) -> Report:
    held, outcomes = find(job, in_state(game, "held"), "job under contract"), game.rules(Jobs).outcomes
    if held.company is None or holder not in (None, held.company):
        raise Refusal(f"Another company holds that job now. Use {command('job resolve')}.")
    name, company = pick(outcome, outcomes, "outcome"), game.get(Company, held.company)
    result = outcomes[name]
    settled = settle(game, held, result)
    return report(
        f"{held.name}: {name}",
        f"{bold(company.name)}: " + (str(settled) if result.paid or settled.money else "no fee"),
        f"The offer was {coins(held.fee)}, for a larger payroll." if result.paid and settled.money < held.fee else None,
        f"⚠️ Only {held.worked} of its {counted(held.delukes, DELUKE)} were worked."
        if held.worked < held.delukes
        else None,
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

"""Job boards: reading them, and what a GM posts there."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from bot.actions.access import find_settlement
from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Suggestion, as_name, as_note, find, match
from bot.rules.report import Refusal, Report, offer, part, report, view
from bot.rules.text import command
from bot.rulesets.middenhjem.calendar import DELUKE, calendar_of
from bot.rulesets.middenhjem.jobs import notices
from bot.rulesets.middenhjem.jobs.contracts import (
    _in_state,
    _suggest,
    accept,
    accept_button,
)
from bot.rulesets.middenhjem.jobs.notices import describe
from bot.rulesets.middenhjem.jobs.tables import Jobs
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.travel import journeys
from bot.rulesets.middenhjem.whereabouts import company_of, held_by, jobs_of, require_settlement

MOST_POSTED = 500


def locale_names(game: Game) -> Iterator[Suggestion]:
    return map(Suggestion, game.rules(Jobs).locales)


def posted_names(game: Game) -> Iterator[Suggestion]:
    return _suggest(game, _in_state(game, "posted"))


def _notices(game: Game, jobs: Collection[Job]) -> Iterator[str]:
    return (f"{describe(game, job)}\n" for job in jobs)


@action("job.board")
def board(game: Game, company: int | None = None) -> Report:
    own = company_of(game, company)
    place = require_settlement(game, own, "a job board")
    posted = notices.board_of(game, place.id)
    return view(
        f"Job board: {place.name}",
        *_notices(game, posted),
        "The first to accept a job has it." if posted else f"Nothing is posted. Try {command('job search')}.",
        choices=[accept_button(job, own) for job in posted],
    )


def _overview(game: Game) -> Report:
    """For a GM: every job, under the company or the board that has it."""
    notices: defaultdict[str, list[Job]] = defaultdict(list)
    for job in game.all(Job).values():
        keeper = game.get(Company, job.company) if job.company else game.get(Settlement, job.settlement)
        notices[f"{keeper.name}: {job.state}"].append(job)
    return view(
        "All jobs",
        *(part(*_notices(game, jobs), heading=heading) for heading, jobs in sorted(notices.items())),
        None if notices else f"There are none. {command('job post')} puts one on a board.",
    )


@action("job.list")
def show(game: Game) -> Report:
    if game.gm and not any(game.caller.id in company.players for company in game.companies()):
        return _overview(game)
    company = company_of(game)
    held, offered = held_by(game, company.id), jobs_of(game, company.id, "offered")
    return view(
        f"{company.name}: jobs",
        part(describe(game, held) if held else None, heading="Under contract"),
        part(*_notices(game, offered), heading="Offers"),
        None if held or offered else f"No job and no offer. Try {command('job search')} or {command('job board')}.",
        choices=[] if held else [accept_button(job, company) for job in offered],
    )


@action("job.post", Access.GM)
def post(
    game: Game,
    task: str,
    fee: int,
    delukes: int,
    settlement: str | None,
    locale: str | None,
    site: str | None,
    distance: int | None,
    deadline: int | None,
    patron: str | None,
    details: str | None,
) -> Report:
    if len(_in_state(game, "posted")) >= MOST_POSTED:
        raise Refusal(f"The boards hold at most {MOST_POSTED} jobs. {command('job withdraw')} makes room.")
    if settlement is None and len(game.settlements()) > 1:
        raise Refusal("The campaign has several settlements. Say on which one's board the job is posted.")
    if distance is not None and site is None:
        raise Refusal("A distance needs a site to lead to.")
    place = game.settlements()[0] if settlement is None else find_settlement(game, settlement)
    calendar, towns = calendar_of(game), [town.name for town in game.settlements()]
    if deadline is not None:
        within(deadline, 1, limits.ADVANCE_STEPS, "The deadline, in delukes,")
        deadline = calendar.end_of(DELUKE, game.minute) + (deadline - 1) * calendar.deluke
    job = game.new(
        Job,
        name=as_name(task),
        text=as_note(details or ""),
        patron=as_name(patron) if patron else "",
        state="posted",
        settlement=place.id,
        locale=as_name(locale) if locale else game.rules(Jobs).locales[0],
        site=(match(site, towns) or as_name(site)) if site else None,
        distance=None if distance is None else within(distance, 1, journeys.FURTHEST, "The distance"),
        delukes=within(delukes, 1, limits.ADVANCE_STEPS, "The length, in delukes,"),
        fee=within(fee, 0, limits.MONEY, "The fee"),
        deadline=deadline,
    )
    return report(
        f"A job is posted in {place.name}",
        describe(game, job),
        "The first company there to accept it has it.",
        choices=[offer("Accept", accept, job.id).primary().repeatable()],
    )


@action("job.withdraw", Access.GM)
def withdraw(game: Game, job: str) -> Report:
    posted = find(job, _in_state(game, "posted"), "posted job")
    game.drop(posted)
    return report(f"A job is withdrawn: {posted.name}")

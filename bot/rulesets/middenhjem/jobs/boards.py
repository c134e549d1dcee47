"""Job boards: reading them, and what a GM posts there."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from bot.actions.access import find_settlement
from bot.rules import limits
from bot.rules.action import ANSWER, Access, action
from bot.rules.fields import number, within
from bot.rules.game import Game
from bot.rules.names import Suggestion, as_name, as_note, find, match
from bot.rules.report import EVERYONE, GMS, Choice, Refusal, Report, distinct, offer, part, report, view
from bot.rules.text import bold, clip, command, counted, dotted
from bot.rulesets.middenhjem.battle.odds.chances import in_words
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.jobs import cards, offers, progress, prospects, search
from bot.rulesets.middenhjem.jobs.cards import describe
from bot.rulesets.middenhjem.jobs.contracts import (
    accept,
    accept_button,
    accept_buttons,
    advised_button,
    objection,
    sound_jobs,
    suggest,
)
from bot.rulesets.middenhjem.jobs.offers import in_state
from bot.rulesets.middenhjem.jobs.prospects import Prospect
from bot.rulesets.middenhjem.jobs.tables import Jobs
from bot.rulesets.middenhjem.questions import BeforeAccepting, RumourSought
from bot.rulesets.middenhjem.records.battle import Force
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Job, Opposition
from bot.rulesets.middenhjem.records.places import FURTHEST, Settlement
from bot.rulesets.middenhjem.travel import charting, routes
from bot.rulesets.middenhjem.troop_types import Troops, force_strength
from bot.rulesets.middenhjem.whereabouts import (
    company_of,
    held_by,
    job_of,
    offers_to,
    require_settlement,
    shared_by,
    site_of,
)

MOST_POSTED = 500


def locale_names(game: Game) -> Iterator[Suggestion]:
    return map(Suggestion, game.rules(Jobs).locales)


def posted_names(game: Game) -> Iterator[Suggestion]:
    return suggest(game, in_state(game, "posted"))


def _opposable(game: Game) -> list[Job]:
    return [job for job in game.all(Job).values() if job.locale and job.against not in game.all(Job)]


def opposable_names(game: Game) -> Iterator[Suggestion]:
    return suggest(game, _opposable(game) if game.gm else [])


def _shared_site(
    game: Game, opposed: Job, settlement: int, site: str | None, distance: int | None
) -> tuple[str | None, int | None]:
    """The site and distance of a job that is posted against another. From the same board, the way is the same."""
    shared = site_of(game, opposed)
    if site and not match(site, [shared]):
        raise Refusal(
            f"Opposed jobs share a site, and “{opposed.name}” is at {bold(shared)}. Leave out the option site."
        )
    if settlement == opposed.settlement:
        return opposed.site, (distance or opposed.distance) if opposed.site else None
    return (None, None) if match(shared, [game.get(Settlement, settlement).name]) else (shared, distance)


def _for_the_gm(game: Game, jobs: Collection[Job]) -> Iterator[str]:
    """Describe jobs with their real foes, which only a GM may see."""
    for job in jobs:
        force = progress.foe_of(game, job)
        secret = f"{force.name}, {counted(force.size, 'fighter')} with Tactics {force.tactics}" if force else ""
        stays_away = ", who will not come" if job.opposition.attack is None else ""
        yield describe(game, job) + (f"\n{bold('In truth')} {secret}{stays_away}" if secret else "") + "\n"


def _drawback(prospect: Prospect) -> str:
    """Why a job is not advised, in two or three words."""
    if not prospect.in_time:
        return "too little time"
    return "poor pay" if prospect.usual_fee <= prospect.wages else f"odds {in_words(prospect.chance)}"


@action("job.board")
def board(game: Game, company: int | None = None) -> Report:
    own = company_of(game, company)
    place = require_settlement(game, own, "reading the job board")
    posted = [job for job in offers.open_to(game, own) if job.state == "posted"]
    weighed = prospects.weigh(game, own, posted)
    ranked = [*(job for job in posted if not job.opposition.rumour), *(one.job for one in weighed)]
    risky = {one.job.id: _drawback(one) for one in weighed if not one.advised}
    acceptable = [job for job in ranked if not objection(game, own, job)]
    best = [job for job in sound_jobs(game, own, posted, weighed) if job in acceptable][:1]

    def button_for(job: Job) -> Choice:
        """A risky job's button repeats why, since its text may be on another page."""
        button = accept_button(job, own)
        return button.but(label=dotted(clip(button.label, 55), risky.get(job.id)))

    advised = (advised_button(game, job, own) for job in best)
    buttons = distinct([*advised, *ask(game, BeforeAccepting(own, acceptable)), *map(button_for, acceptable)])
    may_search = search.next_search(game, own) is not None
    return view(
        f"Job board: {place.name}" + (" and around" if any(job.settlement != place.id for job in posted) else ""),
        *cards.describe_all(game, own, posted, weighed),
        "The first to accept a job has it." if posted else f"Nothing is posted. Try {command('job search')}.",
        choices=[
            *buttons,
            offer("Look for work…", search.prepare, own.id).repeatable() if may_search else None,
        ],
    )


@action("job.overview", Access.GM)
def overview(game: Game) -> Report:
    """Show a GM every job, under the company or the board that has it."""
    by_keeper: defaultdict[str, list[Job]] = defaultdict(list)
    for job in game.all(Job).values():
        company = contract.company if (contract := offers.contract_for(game, job)) else job.offered_to
        keeper = game.get(Company, company) if company else game.get(Settlement, job.settlement)
        by_keeper[f"{keeper.name}: {job.state}"].append(job)
    return view(
        "All jobs",
        *(part(*_for_the_gm(game, jobs), heading=heading) for heading, jobs in sorted(by_keeper.items())),
        None if by_keeper else f"There are none. {command('job post')} puts one on a board.",
    )


@action("job.list")
def show(game: Game) -> Report:
    if game.gm and not any(game.caller.id in company.players for company in game.companies()):
        return overview(game)
    company = company_of(game)
    held, offered = held_by(game, company.id), offers_to(game, company.id)
    shared = [job_of(game, contract) for contract in shared_by(game, company.id)]
    return view(
        f"{company.name}: jobs",
        part(describe(game, held) if held else None, heading="Under contract"),
        part(*(describe(game, job) for job in shared), heading="With a share in"),
        part(*cards.describe_all(game, company, offered), heading="Offers"),
        None
        if held or shared or offered
        else f"No job and no offer. Try {command('job search')} or {command('job board')}.",
        choices=[
            *accept_buttons(game, company, offered),
            offer("All jobs", overview).repeatable() if game.gm else None,
        ],
    )


def _opposition(game: Game, force: Force | None, *, rumoured: bool) -> Opposition:
    if not rumoured:
        return Opposition(force=force.id if force else None)
    if not force or not force.units:
        raise Refusal(f"A rumour needs a force with fighters in it. {command('battle force')} builds one.")
    rumour = ask(game, RumourSought(force))[0]
    return Opposition(force=force.id, rumour=rumour, threat=max(1, round(force_strength(game.rules(Troops), rumour))))


@action("job.post", Access.GM, secret=("force", "opens", "against"))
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
    force: str | None = None,
    opens: int | None = None,
    rumour: bool = False,
    against: str | None = None,
) -> Report:
    """Put a GM's job on a board, now or in `opens` delukes. Its deadline counts from then."""
    if len(in_state(game, "posted")) >= MOST_POSTED:
        raise Refusal(f"The boards hold at most {MOST_POSTED} jobs. {command('job withdraw')} makes room.")
    if settlement is None and len(game.settlements()) > 1:
        raise Refusal("The campaign has several settlements. Say on which one's board the job is posted.")
    if distance is not None and site is None and against is None:
        raise Refusal("A distance needs a site to lead to.")
    place = game.settlements()[0] if settlement is None else find_settlement(game, settlement)
    opposed = None if against is None else find(against, _opposable(game), "job of a GM's that has no rival yet")
    if opposed:
        site, distance = _shared_site(game, opposed, place.id, site, distance)
    calendar, holder = calendar_of(game), None if force is None else charting.holder_named(game, force)
    wait = within(opens or 0, 0, limits.ADVANCE_STEPS, "The opening, in delukes from now,")
    hurried = "⚠️ The deadline comes before the work could be done." if deadline and deadline < delukes else None
    if deadline is not None:
        deadline = calendar.after(
            wait + within(deadline, 1, limits.ADVANCE_STEPS, "The deadline, in delukes,"), game.minute
        )
    job = game.new(
        Job,
        name=as_name(task),
        text=as_note(details or ""),
        patron=as_name(patron) if patron else offers.patron_at(game, game.get(Settlement, place.id)) or "",
        state="posted",
        settlement=place.id,
        locale=as_name(locale) if locale else game.rules(Jobs).locales[0],
        site=(match(site, routes.place_names(game)) or as_name(site)) if site else None,
        distance=None if distance is None else within(distance, 1, FURTHEST, "The distance"),
        delukes=within(delukes, 1, limits.ADVANCE_STEPS, "The length, in delukes,"),
        fee=within(fee, 0, limits.MONEY, "The fee"),
        lapses=deadline,
        deadline=deadline,
        opens=calendar.after(wait, game.minute) if wait else 0,
        opposition=_opposition(game, holder, rumoured=rumour),
        against=opposed.id if opposed else None,
    )
    if opposed:
        game.put(opposed.but(against=job.id))
    lost = job.site if job.site and not job.distance and not routes.leads(game, place.name, job.site) else None
    warning = f"⚠️ No way leads from {place.name} to {bold(lost)}." if lost else None
    if wait:
        return report(
            f"A job is prepared for {place.name}",
            *_for_the_gm(game, [job]),
            "Nobody sees it until then.",
            hurried,
            warning and f"{warning} Give the job a way of its own: all can see what {command('gm route')} charts.",
            choices=[offer("Give the way: how many rôst?", set_distance, job.id, ANSWER) if lost else None],
            audience=GMS,
        )
    charter = charting.chart_button(place.name, lost) if lost else None
    return report(
        f"A job is posted in {place.name}",
        describe(game, job),
        "The first company there to accept it has it.",
        hurried,
        warning and f"{warning} A GM can chart one.",
        choices=[
            offer("Accept", accept, job.id).advised(not rumour).repeatable(),
            offer("Accept and march", accept, job.id, march=True).repeatable() if job.site and not lost else None,
            offer("Our odds", board).repeatable() if rumour else None,
            charter,
        ],
    )


@action("job.distance", Access.GM)
def set_distance(game: Game, job: int, distance: str) -> Report:
    """Give a job a way of its own to its site. Only its holder's map shows that way."""
    if not (prepared := game.all(Job).get(job)):
        raise Refusal(f"That job is over, or was withdrawn. {command('job list')} shows those that are not.")
    prepared = game.put(prepared.but(distance=number("The distance", 1, FURTHEST).read(distance)))
    return report(f"A way for the job: {prepared.name}", *_for_the_gm(game, [prepared]), audience=GMS)


@action("job.withdraw", Access.GM)
def withdraw(game: Game, job: str) -> Report:
    posted = find(job, in_state(game, "posted"), "posted job")
    game.drop(posted)
    return report(f"A job is withdrawn: {posted.name}", audience=GMS if posted.opens > game.minute else EVERYONE)

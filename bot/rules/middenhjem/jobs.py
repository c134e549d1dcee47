"""Finding work, taking it and being paid for it."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from math import ceil

from bot.rules import companies, limits
from bot.rules.access import allowed_modifier, find_company, find_settlement
from bot.rules.action import ANSWER, Access, action
from bot.rules.digest import Digest
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.ledger import treasury_line
from bot.rules.middenhjem import offers, routes, travel
from bot.rules.middenhjem.calendar import DELUKE, calendar_of
from bot.rules.middenhjem.loyalty import shifted
from bot.rules.middenhjem.offers import Advertising, Haste, Job, Jobs, Scarcity, describe, held_by, jobs_of
from bot.rules.middenhjem.records import Company, Merc, Settlement
from bot.rules.middenhjem.recruiting import Names, Recruiting
from bot.rules.middenhjem.rolls import IQ, attempt, best
from bot.rules.middenhjem.troops import coins
from bot.rules.middenhjem.whereabouts import company_of, does, require_settlement
from bot.rules.names import Ref, Suggestion, as_name, as_note, find, match, pick, told_apart
from bot.rules.report import Choice, Line, Option, Refusal, Report, Roll, Tone, confirm, offer, part, report, view
from bot.rules.text import bold, command, counted, dotted, listed, signed

MOST_POSTED = 500


def haste_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(row.name, signed(row.modifier)) for row in game.rules(Jobs).haste)


def pay_names(game: Game) -> Iterator[Suggestion]:
    for name, row in game.rules(Jobs).scarcity.items():
        yield Suggestion(name, f"{signed(row.modifier)}, fee ×{float(row.factor):g}")


def advertising_costs(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(str(row.cost), signed(row.bonus)) for row in game.rules(Jobs).advertising)


def outcome_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(name, row.effect) for name, row in game.rules(Jobs).outcomes.items())


def locale_names(game: Game) -> Iterator[Suggestion]:
    return map(Suggestion, game.rules(Jobs).locales)


def _suggest(game: Game, jobs: Collection[Job]) -> Iterator[Suggestion]:
    for name, job in told_apart(jobs):
        holder = job.company and job.state == "held" and game.get(Company, job.company).name
        yield Suggestion(name, dotted(holder, job.patron, coins(job.fee)))


def open_to(game: Game, company: Company) -> list[Job]:
    return [*jobs_of(game, company.id, "offered"), *offers.board_of(game, company.settlement)]


def _in_state(game: Game, state: str) -> list[Job]:
    return [job for job in game.all(Job).values() if job.state == state]


def open_names(game: Game) -> Iterator[Suggestion]:
    company = game.current_company()
    return _suggest(game, open_to(game, game.get(Company, company.id)) if company else [])


def held_names(game: Game) -> Iterator[Suggestion]:
    return _suggest(game, _in_state(game, "held"))


def posted_names(game: Game) -> Iterator[Suggestion]:
    return _suggest(game, _in_state(game, "posted"))


def _haste(rules: Jobs, typed: str | None) -> Haste:
    if typed is None:
        return rules.haste[0]
    amount = unicodedata.normalize("NFKC", typed).replace("\N{FRACTION SLASH}", "/").lower().split(DELUKE)[0].strip()
    by_amount = {text: row for row in rules.haste for text in (str(row.delukes), f"{float(row.delukes):g}")}
    by_name = {row.name: row for row in rules.haste}
    return by_amount.get(amount) or by_name[pick(typed, by_name, "search time")]


def _advertising(rules: Jobs, cost: int) -> Advertising:
    rows = {0: Advertising(cost=0, bonus=0)} | {row.cost: row for row in rules.advertising}
    if cost not in rows:
        raise Refusal(f"Advertising costs {listed(map(coins, rows), 'or')}.")
    return rows[cost]


def next_search(game: Game, company: Company) -> int | None:
    """The minute at which a search begun now would start, or None if its time is booked past this deluke."""
    calendar = calendar_of(game)
    today_ends = calendar.end_of(DELUKE, game.minute)
    start = max(company.job_hunt_ends, today_ends - calendar.deluke)
    return start if start < today_ends else None


def accept_button(job: Job, company: Company) -> Choice:
    return offer(f"Accept: {job.name}", accept, job.id, company.id).primary()


@action("job.search")
def search(
    game: Game,
    advertising: int = 0,
    time: str | None = None,
    pay: str | None = None,
    jobs: int = 1,
    modifier: int = 0,
    company: int | None = None,
) -> Report:
    own, rules, calendar = company_of(game, company), game.rules(Jobs), calendar_of(game)
    place = require_settlement(game, own, "job hunting")
    haste, advert = _haste(rules, time), _advertising(rules, advertising)
    wanted = pick(pay or rules.usual_pay, rules.scarcity, "pay")
    modifiers = [
        (place.size, game.rules(Recruiting).sizes[place.size]),
        ("Over-qualified", own.qualification),
        ("Advertising", advert.bonus),
        (f"{wanted.capitalize()} pay", rules.scarcity[wanted].modifier),
        (f"{jobs} jobs", rules.each_further_job * (within(jobs, 1, rules.most_jobs, "The number of jobs") - 1)),
        (f"In {haste.name}", haste.modifier),
        ("Modifier", allowed_modifier(game, modifier)),
    ]
    if (start := next_search(game, own)) is None:
        raise Refusal(f"The last search is still going on. The next can begin on {calendar.day(own.job_hunt_ends)}.")
    end = start + ceil(haste.delukes * calendar.deluke)
    game.put(own.but(job_hunt_ends=end))
    game.book(own.id, -advert.cost, "Advertising for work")
    seeker = best(game, own, IQ)
    results = [attempt(game, seeker.base, modifiers, seeker.who) for _ in range(jobs)]
    opens = calendar.end_of(DELUKE, end - 1) - calendar.deluke
    working: list[Line] = []
    found = [_draw(game, own, place, rules.scarcity[wanted], opens, working) for result in results if result.passed]
    return report(
        f"{does(own, 'find')} {counted(len(found), 'job') if found else 'no work'} in {place.name}",
        *(result.roll for result in results),
        *(f"\n{describe(game, job)}" for job in found),
        f"\nThe search takes {haste.name}." + (f" Advertising cost {coins(advert.cost)}." if advert.cost else ""),
        "Stay until an offer opens, or it is forfeit." if found and opens > game.minute else None,
        "Fees are priced on today's payroll." if found else None,
        part(*working, folded=True),
        tone=Tone.GOOD if found else Tone.BAD,
        choices=[accept_button(job, own) for job in found],
    )


def _draw(game: Game, company: Company, place: Settlement, pay: Scarcity, opens: int, working: list[Line]) -> Job:
    rules = game.rules(Jobs)
    taken = {job.name for job in game.all(Job).values() if job.company == company.id}
    task = game.dice.pick([task for task in rules.tasks if task.name not in taken] or rules.tasks)
    way, length = game.dice.roll(rules.distance_dice), game.dice.roll(rules.length_dice)
    distance = sum(way) * rules.distance_times
    working += Roll(label=task.name, dice=way, verdict=f"{distance} rôst"), Roll(dice=length, verdict="delukes")
    return game.new(
        Job,
        **dict(task),
        patron=f"{pay.patron} {game.dice.pick(game.rules(Names).given)}",
        state="offered",
        company=company.id,
        settlement=place.id,
        distance=distance,
        delukes=sum(length),
        fee=offers.fee_for(game, company.id, pay.factor, sum(length)),
        factor=pay.factor,
        opens=opens,
        deadline=opens + calendar_of(game).half_uke,
    )


def _notices(game: Game, jobs: Collection[Job]) -> Iterator[str]:
    return (f"{describe(game, job)}\n" for job in jobs)


@action("job.board")
def board(game: Game, company: int | None = None) -> Report:
    own = company_of(game, company)
    place = require_settlement(game, own, "a job board")
    posted = offers.board_of(game, place.id)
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


def march_button(game: Game, company: Company, job: Job) -> Choice | None:
    site = offers.site_of(game, job)
    if offers.at_site(game, company, job) or site not in routes.ways_from(game, company):
        return None
    return offer(f"March to {site}", travel.go, site, company=company.id).primary()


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
        "The work begins now." if offers.at_site(game, own, chosen) else f"{command('travel go')} takes you there.",
        tone=Tone.GOOD,
        choices=[march_button(game, own, chosen)],
    )


@action("job.abandon")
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
    offers.release(game, held)
    return report(f"{does(own, 'abandon')} a job: {held.name}", "No fee is paid.", tone=Tone.WARNING)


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
        distance=None if distance is None else within(distance, 1, travel.FURTHEST, "The distance"),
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


@action("job.resolve", Access.GM)
def resolve(game: Game, job: Ref, outcome: str, holder: int | None = None) -> Report:
    held, outcomes = find(job, _in_state(game, "held"), "job under contract"), game.rules(Jobs).outcomes
    if held.company is None or holder not in (None, held.company):
        raise Refusal(f"Another company holds that job now. Use {command('job resolve')}.")
    name, company = pick(outcome, outcomes, "outcome"), game.get(Company, held.company)
    result = outcomes[name]
    fee = offers.fee_now(game, held) if result.paid else 0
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
    chosen = game.get(Company, find_company(game, company).id)
    game.put(chosen.but(qualification=within(bonus, 0, game.rules(Jobs).most_qualification, "The bonus")))
    return report(f"{chosen.name}: over-qualification {signed(bonus)}", "It counts on every search for work.")


def end_deluke(game: Game, marched: Collection[int], digest: Digest) -> None:
    """Offers open and lapse, work gets done, and deadlines pass."""
    for job in list(game.all(Job).values()):
        overdue = job.deadline is not None and job.deadline <= game.minute
        company = game.get(Company, job.company) if job.company else None
        if job.state == "held" and company:
            _work(game, company, job, digest, marched=company.id in marched, overdue=overdue)
        elif overdue:
            game.drop(job)
            if company:
                digest.news(company, f"the offer “{job.name}” has lapsed.")
            else:
                digest.standing(("job", job.id), f"“{job.name}” is taken off the board.")
        elif company and job.opens == game.minute:
            digest.decision(
                company, f"the offer “{job.name}” can be accepted from now on.", accept_button(job, company)
            )


def _work(game: Game, company: Company, job: Job, digest: Digest, *, marched: bool, overdue: bool) -> None:
    if job.worked < job.delukes and not marched and offers.at_site(game, company, job):
        job = game.put(job.but(worked=job.worked + 1))
        if job.worked == job.delukes:  # the fee is earned, however long the GM takes to pay it
            job = game.put(job.but(fee=offers.fee_now(game, job), factor=None))
        digest.standing(("job", job.id), f"{bold(company.name)}: {offers.work_line(job)} on “{job.name}”")
    if not job.reported and (job.worked == job.delukes or overdue):
        game.put(job.but(reported=True))
        why = "its time is up" if job.worked == job.delukes else "its deadline has passed"
        outcomes = [Option(label=name, value=name, description=hint) for name, hint in outcome_names(game)]
        digest.for_gm(
            f"resolve “{job.name}” for {bold(company.name)}: {why}.",
            offer(f"Resolve: {job.name}, for {company.name}", resolve, job.id, ANSWER, company.id).menu(outcomes),
        )

"""Signing the applicants that a drive has found. They can sign when it ends, and leave after some weeks."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from bot.actions import mercs, spending
from bot.actions.access import own_company
from bot.rules.action import action
from bot.rules.digest import Digest
from bot.rules.events import Weight
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.names import Suggestion
from bot.rules.report import Choice, Refusal, Report, Tone, offer, report
from bot.rules.text import bold, command, counted, dotted, listed, plural, user
from bot.rulesets.traveller.calendar import weeks_until
from bot.rulesets.traveller.force.pay import Salaries, arrears, forecast, payroll_line
from bot.rulesets.traveller.force.recruits import add_recruit, find_type, role_meant
from bot.rulesets.traveller.records import Applicants, Company, Drive, Recruit
from bot.rulesets.traveller.words import called, cr, headcount, names, offered, some
from bot.rulesets.traveller.worlds import world_of


def ready(game: Game, company_id: int) -> list[Applicants]:
    return [found for found in game.of(Applicants, company_id) if found.ready <= game.minute]


def ready_roles(game: Game) -> Iterator[Suggestion]:
    company = game.current_company()
    waiting = ready(game, company.id) if company else []
    for role in dict.fromkeys(found.role for found in waiting):
        yield Suggestion(role, f"{sum(found.count for found in waiting if found.role == role):,} can sign")


def _label(found: Applicants, count: int | None = None) -> str:
    terms = ", ".join(filter(None, (found.trait, offered(found.pay_offer), "full salary" * found.full_salary)))
    return some(count or found.count, found.role) + (terms and f" ({terms})")


def _on_shares(game: Game, found: Applicants) -> bool:
    return game.get(Company, found.company).shares and not found.full_salary


def _salary(game: Game, found: Applicants) -> int:
    return Salaries(game).on(found.type.salary, found.trait, found.pay_offer, None, _on_shares(game, found))


def _affordable(game: Game, found: Applicants) -> int:
    """How many of them the treasury can pay for a whole month, after the next payday and the arrears."""
    spare, salary = spending.spare(game, found.company) - arrears(game, found.company), _salary(game, found)
    return min(found.count, max(0, spare) // salary) if salary else found.count


def applicants_line(game: Game, found: Applicants) -> str:
    shares, salary = _on_shares(game, found), _salary(game, found)
    return dotted(bold(_label(found)), f"{cr(salary)} a month each" + " and shares" * shares)


def deadline(game: Game, found: Applicants) -> str:
    if found.ready > game.minute:
        return f"can sign in {weeks_until(game, found.ready)}"
    return f"leave in {weeks_until(game, found.until)}"


def _button(game: Game, found: Applicants, count: int) -> Choice:
    label = f"Sign {_label(found, count)} for {cr(count * _salary(game, found))} a month"
    return offer(label, sign_found, found.company, found.id, count if count < found.count else None)


def buttons(game: Game, waiting: Iterable[Applicants]) -> list[Choice]:
    """A button for each group of applicants, which signs as many as the treasury can pay."""
    return [_button(game, found, count) for found in waiting if (count := _affordable(game, found))]


@action("traveller.sign")
def sign(
    game: Game, role: str, count: int | None = None, company: int | None = None, confirmed: bool = False
) -> Report:
    own = own_company(game, company)
    everyone = game.of(Applicants, own.id)
    role = role_meant(game, role, {found.role for found in everyone}) or find_type(game, role)[0]
    waiting = sorted((found for found in ready(game, own.id) if found.role == role), key=lambda found: found.until)
    if not waiting:
        if soonest := min((found.ready for found in everyone if found.role == role), default=None):
            raise Refusal(f"The {plural(role)} can sign when the drive ends, in {weeks_until(game, soonest)}.")
        raise Refusal(f"No {plural(role)} are waiting to sign. {command('traveller recruit')} looks for some.")
    total = sum(found.count for found in waiting)
    count = within(total if count is None else count, 1, total, f"With {some(total, role)} waiting, the count")
    terms = {(found.type, found.trait, found.pay_offer, _on_shares(game, found)) for found in waiting}
    if count < total and len(terms) > 1:
        each = (_button(game, found, min(found.count, count)) for found in waiting)
        raise Refusal(f"{plural(role)} are waiting on different terms. Choose which sign.", *each)
    yes = offer("Sign them", sign, role, count, own.id, confirmed=True)
    return _sign(game, own.id, waiting, count) if confirmed else _sign_or_ask(game, waiting, count, yes)


@action("traveller.sign.found")
def sign_found(game: Game, company: int, found: int, count: int | None = None, confirmed: bool = False) -> Report:
    own = own_company(game, company)
    waiting = [one for one in ready(game, own.id) if one.id == found]
    if not waiting:
        raise Refusal(
            "Those recruits are not waiting: they have signed, their time has run out, or the company has left "
            f"the world. {command('traveller drive')} shows who is."
        )
    count = min(count or waiting[0].count, waiting[0].count)
    yes = offer("Sign them", sign_found, own.id, found, count, confirmed=True)
    return _sign(game, own.id, waiting, count) if confirmed else _sign_or_ask(game, waiting, count, yes)


def _sign_or_ask(game: Game, waiting: Sequence[Applicants], count: int, yes: Choice) -> Report:
    """Sign applicants, unless that makes the next payday short. Then ask first."""
    company_id, question = waiting[0].company, f"Sign {some(count, waiting[0].role)}?"
    signing = partial(_sign, game, company_id, waiting, count)
    return spending.ask_if_short(game, company_id, signing, question, yes) or signing()


def _sign(game: Game, company_id: int, waiting: Sequence[Applicants], count: int) -> Report:
    company = game.get(Company, company_id)
    signed: list[Recruit] = []
    for found in waiting:
        taken = min(found.count, count - len(signed))
        terms = {"trait": found.trait, "pay_offer": found.pay_offer, "shares": _on_shares(game, found)}
        signed += (add_recruit(game, company, found.role, found.type, **terms) for _ in range(taken))
        if taken < found.count:
            game.put(found.but(count=found.count - taken))
        else:
            game.drop(found)
    deed = f"signed {called(signed)} on {world_of(game, company).name}."
    game.tell("signed", company.id, deed, Weight.DEED, mercs=(recruit.id for recruit in signed))
    left = sum(found.count for found in waiting) - count
    sharing = sum(recruit.shares for recruit in signed)
    return report(
        f"{headcount(signed)} {'signs' if count == 1 else 'sign'} with {company.name}",
        names(signed) if count > 1 else signed[0].role,
        dotted(
            f"{bold(cr(Salaries(game).total(signed)))} a month",
            sharing and f"{sharing:,} on the share scheme",
            left and f"{left:,} still waiting",
        ),
        payroll_line(game, company.id),
        *forecast(game, company),
        tone=Tone.GOOD,
        choices=[mercs.roster_button(company.id)],
    )


def week_ends(game: Game, company: Company, digest: Digest) -> None:
    everyone = game.of(Applicants, company.id)
    if gone := [found for found in everyone if found.until <= game.minute]:
        for found in gone:
            game.drop(found)
        digest.news(company, f"{listed(map(_label, gone))} gave up waiting.")
    ended = [drive for drive in game.of(Drive, company.id) if drive.ends <= game.minute]
    for drive in ended:
        game.drop(drive)
    if ended:
        found_any = any(found.ready == game.minute for found in everyone)
        over = f"the drive of {listed(user(drive.recruiter) for drive in ended)} has ended"
        digest.news(company, over + ("." if found_any else ", with nobody found."))


def matters(game: Game, company: Company) -> Iterator[Matter]:
    """A matter for the applicants who can sign. Those who leave in the same week share one."""
    waiting = ready(game, company.id)
    for until in sorted({found.until for found in waiting}):
        leaving = [found for found in waiting if found.until == until]
        fitting = [found for found in leaving if not game.objection(partial(game.require_room, found.count))]
        signings = buttons(game, fitting)
        too_dear = [found for found in leaving if _affordable(game, found) < found.count]
        yield Matter(
            key=f"applicants:{until}",
            company=company.id,
            urgency=Urgency.DUE,
            text=f"{listed(map(_label, leaving))} can sign. {command('traveller sign')} takes any number.",
            detail=[
                f"The treasury can pay a month's salary to {_affordable(game, found):,} of the {_label(found)}."
                for found in too_dear
            ],
            choices=signings,
            advice=signings[0] if signings else None,
            lapse=f"They leave at the end of {game.calendar.day(until - 1)}.",
            due=until,
        )


def at_stake(game: Game, company_id: int) -> str:
    """Name the drives and applicants that a company would lose by leaving its world."""
    drives = len(game.of(Drive, company_id))
    found = [_label(one) for one in game.of(Applicants, company_id)]
    return listed([*found, f"{counted(drives, 'drive')} under way"] if drives else found)


def forfeit(game: Game, company_id: int) -> list[str]:
    losses = at_stake(game, company_id)
    for record in (*game.of(Drive, company_id), *game.of(Applicants, company_id)):
        game.drop(record)
    return [f"Left behind: {losses}."] if losses else []


def leaving_by(game: Game, minute: int) -> Iterator[str]:
    """Warn of applicants who would both become ready and leave by this minute, so that nobody could sign them."""
    for company in game.companies():
        everyone = game.of(Applicants, company.id)
        if leaving := [found for found in everyone if game.minute < found.ready and found.until <= minute]:
            yield f"⚠️ {bold(company.name)}: {listed(map(_label, leaving))} will leave unsigned."

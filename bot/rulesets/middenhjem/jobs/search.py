"""Looking for work."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from math import ceil
from typing import NamedTuple

from bot.actions import companies
from bot.actions.access import allowed_modifier
from bot.rules.action import ANSWER, action
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Suggestion, pick
from bot.rules.report import MENU, Choice, Line, Option, Refusal, Report, Roll, Term, Tone, offer, part, report, view
from bot.rules.text import bold, counted, dotted, listed, percent, sentence, signed
from bot.rulesets.middenhjem.calendar import DELUKE, calendar_of
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.jobs import cards, fees, offers
from bot.rulesets.middenhjem.jobs.contracts import accept_buttons
from bot.rulesets.middenhjem.jobs.tables import Advertising, Haste, Jobs, Scarcity
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.questions import Lead, Qualification, WorkSought
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.rolls import IQ, Check, attempt, best, chance_of_attempt
from bot.rulesets.middenhjem.roster.recruiting import Names, Recruiting
from bot.rulesets.middenhjem.whereabouts import company_of, does, held_by, offers_to, require_settlement

MOST_TRIES = 8  # in one press


def haste_names(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(row.name, signed(row.modifier)) for row in game.rules(Jobs).haste)


def pay_names(game: Game) -> Iterator[Suggestion]:
    for name, row in game.rules(Jobs).scarcity.items():
        yield Suggestion(name, f"{signed(row.modifier)}, fee ×{float(row.factor):g}")


def advertising_costs(game: Game) -> Iterator[Suggestion]:
    return (Suggestion(str(row.cost), signed(row.bonus)) for row in game.rules(Jobs).advertising)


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
    """The minute at which a new search would start, or None if the last one takes up the rest of this deluke."""
    calendar = calendar_of(game)
    today_ends = calendar.end_of(DELUKE, game.minute)
    start = max(company.job_hunt_ends, today_ends - calendar.deluke)
    return start if start < today_ends else None


class Plan(NamedTuple):
    """How a company looks for work."""

    pay: str
    haste: Haste
    advertising: Advertising
    jobs: int = 1
    modifier: int = 0
    tries: int = 1  # searches in a row, which stop at the first that finds work


class Search(NamedTuple):
    checks: list[Check]
    found: list[Job]
    opens: int  # the minute from which they can be accepted
    working: list[Line]


def _plan(game: Game, advertising: int, time: str | None, pay: str | None) -> Plan:
    rules = game.rules(Jobs)
    return Plan(
        pick(pay or rules.usual_pay, rules.scarcity, "pay"), _haste(rules, time), _advertising(rules, advertising)
    )


def _modifiers(game: Game, company: Company, plan: Plan) -> list[Term]:
    rules, size = game.rules(Jobs), game.get(Settlement, company.settlement or 0).size
    qualification = company.qualification or min(rules.most_qualification, sum(ask(game, Qualification(company))))
    return [
        (size, game.rules(Recruiting).sizes[size]),
        ("Over-qualified", qualification),
        ("Advertising", plan.advertising.bonus),
        (f"{plan.pay.capitalize()} pay", rules.scarcity[plan.pay].modifier),
        (f"{plan.jobs} jobs", rules.each_further_job * (plan.jobs - 1)),
        (f"In {plan.haste.name}", plan.haste.modifier),
        ("Modifier", plan.modifier),
    ]


def _lead(game: Game, company: Company, pay: str) -> Lead:
    """What a search for this pay would find: the world's job if it offers one, or else one by the source's rules."""
    row = game.rules(Jobs).scarcity[pay]
    place = game.get(Settlement, company.settlement) if company.settlement else None
    patron = offers.patron_at(game, place) if place else None
    hint = f"{patron or f'a {row.patron}'} pays {float(row.factor):g} times your wages for the work"
    return next(iter(ask(game, WorkSought(company, pay))), Lead(hint, row.factor, partial(_draw, game, company, row)))


def chance_of(game: Game, company: Company, plan: Plan) -> float:
    """The chance that a plan finds a job. It is 0 for a search that would be refused."""
    base, modifiers = best(game, company, IQ).base, _modifiers(game, company, plan)
    allowed = plan.advertising.cost <= company.treasury and not _lead(game, company, plan.pay).refusal
    return 1 - (1 - chance_of_attempt(game, base, modifiers)) ** plan.tries if allowed else 0


def _require_time(game: Game, company: Company) -> int:
    if (start := next_search(game, company)) is None:
        raise Refusal(
            f"The last search is still going on. The next can begin on {game.calendar.day(company.job_hunt_ends)}."
        )
    return start


def _minutes(game: Game, haste: Haste) -> int:
    return ceil(haste.delukes * calendar_of(game).deluke)


def _tries_today(game: Game, company: Company, haste: Haste) -> int:
    """How many searches of this haste could still end in this deluke."""
    start = next_search(game, company)
    left = 0 if start is None else calendar_of(game).end_of(DELUKE, game.minute) - start
    return min(MOST_TRIES, left // _minutes(game, haste))


def seek(game: Game, company: Company, plan: Plan) -> Search:
    place, calendar = require_settlement(game, company, "job hunting"), calendar_of(game)
    lead = _lead(game, company, plan.pay)
    if lead.refusal:
        raise Refusal(lead.refusal)
    end, checks = _require_time(game, company), list[Check]()
    game.book(company.id, -plan.advertising.cost, "Advertising for work")
    seeker, modifiers = best(game, company, IQ), _modifiers(game, company, plan)
    for _ in range(plan.tries):
        end += _minutes(game, plan.haste)
        checks += (attempt(game, seeker.base, modifiers, seeker.who) for _ in range(plan.jobs))
        if any(check.passed for check in checks):
            break
    game.put(game.get(Company, company.id).but(job_hunt_ends=end))
    opens = calendar.end_of(DELUKE, end - 1) - calendar.deluke
    working: list[Line] = []
    made = filter(None, (lead.make(place, working) for check in checks if check.passed))
    lapses = opens + calendar.half_uke
    found = [game.put(job.but(state="offered", offered_to=company.id, opens=opens, lapses=lapses)) for job in made]
    return Search(checks, found, opens, working)


@action("job.search")
def search(
    game: Game,
    advertising: int = 0,
    time: str | None = None,
    pay: str | None = None,
    jobs: int = 1,
    modifier: int = 0,
    company: int | None = None,
    all_day: bool = False,
) -> Report:
    """Look for work. With `all_day`, search again after each failure while this deluke has time for it."""
    own = company_of(game, company)
    place = require_settlement(game, own, "job hunting")
    within(jobs, 1, game.rules(Jobs).most_jobs, "The number of jobs")
    plan = _plan(game, advertising, time, pay)._replace(jobs=jobs, modifier=allowed_modifier(game, modifier))
    if all_day:
        plan = plan._replace(tries=max(1, _tries_today(game, own, plan.haste)))
    checks, found, opens, working = seek(game, own, plan)
    own = game.get(Company, own.id)
    again = next_search(game, own) is not None
    return report(
        f"{does(own, 'find')} {counted(len(found), 'job') if found else 'no work'} in {place.name}",
        *(check.roll for check in checks),
        *(f"\n{text.strip()}" for text in cards.describe_all(game, own, found)),
        f"\n{'Each' if len(checks) > jobs else 'The'} search takes {plan.haste.name}."
        + (f" Advertising cost {coins(advertising)}." if advertising else ""),
        None if found or again else f"The next can begin on {game.calendar.day(own.job_hunt_ends)}.",
        "Stay here until an offer opens, or you lose it. Your inbox will show it."
        if found and opens > game.minute
        else None,
        "Fees are priced on today's payroll." if any(job.factor for job in found) else None,
        part(*working, folded=True),
        tone=Tone.GOOD if found else Tone.BAD,
        choices=[
            *accept_buttons(game, own, found),
            offer("Look again…", prepare, own.id).repeatable() if again and not found else None,
            None if found and opens <= game.minute else companies.show_button(own),
        ],
    )


@action("job.prepare")
def prepare(game: Game, company: int, pay: str | None = None, time: str | None = None, ads: int = 0) -> Report:
    """Preview a search, with the chance that each choice would give."""
    own, rules = company_of(game, company), game.rules(Jobs)
    place = require_settlement(game, own, "job hunting")
    _require_time(game, own)
    plan = _plan(game, ads, time, pay)
    quick, untouched = quick_search(game, own), (pay, time, ads) == (None, None, 0)
    pay, time, chance = plan.pay, str(plan.haste.delukes), chance_of(game, own, plan)

    def menu(choice: Choice, options: Iterable[tuple[str, str, Plan, str]]) -> Choice | None:
        """Make a menu. Each option is a label, its value, the plan that it would make, and a hint."""
        odds = ((label, value, chance_of(game, own, changed), hint) for label, value, changed, hint in options)
        possible = [
            Option(label=f"{label}: {percent(p)}", value=value, description=hint) for label, value, p, hint in odds if p
        ]
        return choice.menu(possible[:MENU]).repeatable() if possible else None

    pays = ((sentence(name), name, plan._replace(pay=name), _lead(game, own, name).hint) for name in rules.scarcity)
    hastes = ((row.name, str(row.delukes), plan._replace(haste=row), _opens_hint(row)) for row in rules.haste)
    adverts = (
        (coins(row.cost), str(row.cost), plan._replace(advertising=row), "")
        for row in (_advertising(rules, 0), *rules.advertising)
    )
    working = dotted(
        f"IQ {best(game, own, IQ).level}", *(f"{name} {signed(n)}" for name, n in _modifiers(game, own, plan) if n)
    )
    label = f"Search ({percent(chance)})" + (f", for {plan.haste.name}" if plan.haste.delukes > 1 else "")
    as_planned = offer(label, search, ads, time, pay, company=own.id)
    return view(
        f"Look for work in {place.name}?",
        f"{bold(sentence(pay))} pay: {_lead(game, own, pay).hint}.",
        f"It takes {bold(plan.haste.name)}: {_opens_hint(plan.haste)}.",
        f"{working}: {bold(percent(chance))}. Nothing is spent until you search.",
        f"\n{bold('Search today')} makes hurried searches until one finds work, or the {DELUKE} is over."
        if quick
        else None,
        choices=[
            menu(offer(f"Pay: {pay}", prepare, own.id, ANSWER, time, ads), pays),
            menu(offer(f"Haste: {plan.haste.name}", prepare, own.id, pay, ANSWER, ads), hastes),
            menu(offer(f"Advertising: {coins(ads)}", prepare, own.id, pay, time, ANSWER), adverts),
            as_planned.advised(not (quick and untouched)) if chance else None,
            quick.advised(untouched) if quick else None,
        ],
    )


def _opens_hint(haste: Haste) -> str:
    wait = ceil(haste.delukes) - 1
    return f"an offer opens in {counted(wait, DELUKE)}" if wait else "an offer opens at once"


def quick_search(game: Game, company: Company) -> Choice | None:
    """The button that searches for the rest of this deluke, at the haste and the pay with the best expected worth."""
    rules = game.rules(Jobs)
    leads = {name: lead for name in rules.scarcity if (lead := _lead(game, company, name)).advisable}
    hastes = [(row, tries) for row in rules.haste if (tries := _tries_today(game, company, row))]
    plans = (Plan(pay, haste, _advertising(rules, 0), tries=tries) for pay in leads for haste, tries in hastes)
    odds = {plan: chance for plan in plans if (chance := chance_of(game, company, plan))}
    if not odds:
        return None
    plan = max(odds, key=lambda plan: odds[plan] * leads[plan.pay].worth)
    label = f"Search today, for {plan.pay} pay ({percent(odds[plan])})"
    return offer(label, search, 0, str(plan.haste.delukes), plan.pay, company=company.id, all_day=True)


def _draw(game: Game, company: Company, pay: Scarcity, place: Settlement, working: list[Line]) -> Job:
    """Make a job by the source's rules, with a task that the company has no offer or contract for."""
    rules = game.rules(Jobs)
    taken = {job.name for job in (*offers_to(game, company.id), held_by(game, company.id)) if job}
    task = game.dice.pick([task for task in rules.tasks if task.name not in taken] or rules.tasks)
    way, length = game.dice.roll(rules.distance_dice), game.dice.roll(rules.length_dice)
    distance = sum(way) * rules.distance_times
    working += Roll(label=task.name, dice=way, verdict=f"{distance} rôst"), Roll(dice=length, verdict="delukes")
    return game.new(
        Job,
        **dict(task),
        patron=offers.patron_at(game, place) or f"{pay.patron} {game.dice.pick(game.rules(Names).given)}",
        state="offered",
        offered_to=company.id,
        settlement=place.id,
        distance=distance,
        delukes=sum(length),
        fee=fees.fee_for(game, company.id, pay.factor, sum(length)),
        factor=pay.factor,
    )

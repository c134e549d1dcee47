"""Looking for work."""

import unicodedata
from collections.abc import Iterator
from math import ceil

from bot.actions.access import allowed_modifier
from bot.rules.action import action
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Suggestion, pick
from bot.rules.report import Line, Refusal, Report, Roll, Tone, part, report
from bot.rules.text import counted, listed, signed
from bot.rulesets.middenhjem.calendar import DELUKE, calendar_of
from bot.rulesets.middenhjem.jobs import notices
from bot.rulesets.middenhjem.jobs.contracts import (
    accept_button,
)
from bot.rulesets.middenhjem.jobs.notices import describe
from bot.rulesets.middenhjem.jobs.tables import Advertising, Haste, Jobs, Scarcity
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.rolls import IQ, attempt, best
from bot.rulesets.middenhjem.roster.recruiting import Names, Recruiting
from bot.rulesets.middenhjem.whereabouts import company_of, does, require_settlement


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
    """The minute at which a search begun now would start, or None if its time is booked past this deluke."""
    calendar = calendar_of(game)
    today_ends = calendar.end_of(DELUKE, game.minute)
    start = max(company.job_hunt_ends, today_ends - calendar.deluke)
    return start if start < today_ends else None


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
        fee=notices.fee_for(game, company.id, pay.factor, sum(length)),
        factor=pay.factor,
        opens=opens,
        deadline=opens + calendar_of(game).half_uke,
    )

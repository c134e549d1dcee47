"""Moving the campaign's clock: by a GM's word, or at a tick of the schedule."""

from collections.abc import Iterator

from bot.actions.clock import schedule
from bot.actions.clock.schedule import Schedule
from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.digest import Digest, Weight
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Suggestion, match
from bot.rules.records import Clock
from bot.rules.report import Refusal, Report, Tone, offer, part, report, view
from bot.rules.text import bold, command, counted

NEXT_EVENT = "next event"


def unit_names(game: Game) -> Iterator[Suggestion]:
    return map(Suggestion, [*game.calendar.units, NEXT_EVENT])


def _span(amount: int, unit: str) -> str:
    if amount == 1:
        return f"{'An' if unit.startswith(('hour', 'u')) else 'A'} {unit}"
    return counted(amount, unit)


def pass_time(game: Game, until: int, title: str, *notes: str, stop_at_event: bool = False) -> Report:
    """Move the clock a step at a time, so that one advance of N plays out as N advances of one."""
    calendar, start = game.calendar, game.minute
    digest = Digest(game)
    while game.minute < until and game.dice.throws <= limits.ADVANCE_ROLLS:
        since = game.minute
        game.put(Clock(minute=min(until, calendar.end_of(calendar.step, since))))
        game.ruleset.time_passed(game, since, digest)
        if stop_at_event and digest.has(*Weight):
            until = game.minute
    steps = calendar.steps_until(start, game.minute)
    if stop_at_event and game.minute == until and not digest.has(*Weight):
        raise Refusal(f"Nothing happens in the next {counted(steps, calendar.step)}. Give an amount instead.")
    if game.minute < until:
        title = "Time passes, and stops early"
        notes += (
            f"It stopped after {counted(steps, calendar.step)}, at more than {limits.ADVANCE_ROLLS:,} rolls. "
            f"{command('gm advance')} goes on from here.",
        )
    ping = game.one(Schedule).ping
    return report(
        title,
        f"It is now {bold(game.date)}.",
        *notes,
        *digest.parts(dated=steps > 1),
        tone=digest.tone,
        choices=digest.choices.values(),
    ).but(
        ping_users=tuple(sorted(digest.captains)),
        ping_roles=(ping,) if ping and digest.has(Weight.MILESTONE) else (),
    )


@action("gm.advance", Access.GM, slow=True)
def advance(game: Game, amount: int = 1, unit: str | None = None) -> Report:
    calendar = game.calendar
    furthest = game.minute + limits.ADVANCE_STEPS * calendar.step_length
    if unit and match(unit, [NEXT_EVENT, "event"]):
        if amount != 1:
            raise Refusal("The clock goes to one event at a time. Leave out the amount.")
        return pass_time(game, furthest, "Time passes, to the next event", stop_at_event=True)
    unit = schedule.read_unit(game, unit)
    within(amount, 1, furthest - game.minute, "The amount")
    until = calendar.later(game.minute, amount, unit)
    if until > furthest:
        raise Refusal(f"One advance spans at most {counted(limits.ADVANCE_STEPS, calendar.step)}.")
    return pass_time(game, until, f"{_span(amount, unit)} {'passes' if amount == 1 else 'pass'}")


@action("clock.advance_due", Access.GM, slow=True)
def advance_due(game: Game, minute: int, unit: str) -> Report:
    """The button of a reminder. It holds only while the clock stands where it did."""
    if game.minute != minute:
        raise Refusal(f"The clock has moved since this reminder: it is {game.date}. Use {command('gm advance')}.")
    return advance(game, unit=unit)


@action("clock.tick", Access.GM, slow=True)
def tick(game: Game) -> Report:
    """One tick, however many fell due: a campaign never runs ahead while its players could not act."""
    plan = game.one(Schedule)
    if plan.due is None or plan.due > game.now:
        return view("No tick is due")
    missed = plan.missed(game.now)
    game.put(plan.ticked(game.now))
    late = f"The bot was away and missed {counted(missed, 'tick')}. They are not made up." if missed else ""
    unit = plan.unit or game.calendar.step
    until = game.calendar.later(game.minute, 1, unit)
    if plan.mode == "auto":
        return pass_time(game, until, f"{_span(1, unit)} passes", late)
    return report(
        f"{_span(1, unit)} is due",
        f"It is {bold(game.date)}, until a GM moves the clock on.",
        late,
        *game.ruleset.warnings(game, until),
        tone=Tone.WARNING,
        choices=[offer("Advance", advance_due, game.minute, unit).primary()],
    )


@action("clock")
def show(game: Game) -> Report:
    company = game.current_company()
    ahead = part(*game.ruleset.outlook(game, company), heading=f"Ahead for {company.name}") if company else None
    return view(game.date, *schedule.status(game), ahead)

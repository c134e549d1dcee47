"""Moving the campaign's clock: by a GM's word, or at a tick of the schedule."""

from collections.abc import Iterator
from dataclasses import replace

from bot.actions import pings
from bot.actions.clock import digests, patience
from bot.actions.stories import telling
from bot.actions.timetable import schedule
from bot.actions.timetable.schedule import Schedule
from bot.rules import limits
from bot.rules.action import Access, action
from bot.rules.digest import Digest
from bot.rules.game import WORLD, Game
from bot.rules.matters import Matter
from bot.rules.names import Suggestion, match
from bot.rules.records import Clock
from bot.rules.report import Refusal, Report, Tone, offer, part, view
from bot.rules.text import bold, command, counted, figure

NEXT_EVENT = "next event"


def unit_names(game: Game) -> Iterator[Suggestion]:
    return map(Suggestion, [*game.calendar.units, NEXT_EVENT])


def pass_time(
    game: Game, until: int, title: str, *notes: str, stop_at_event: bool = False, digest: Digest | None = None
) -> Report:
    """Move the clock a step at a time, so that one advance of N plays out as N advances of one."""
    calendar, start = game.calendar, game.minute
    digest, held = digest or Digest(game), list[Matter]()
    while game.minute < until and game.dice.throws <= limits.ADVANCE_ROLLS and not held:
        held = pass_step(game, min(until, calendar.end_of(calendar.step, game.minute)), digest)
        if stop_at_event and digest.events:
            until = game.minute
    steps = calendar.steps_until(start, game.minute)
    if held:
        return _held(game, digest, held, "The rest of the tick is held" if steps else "The tick is held", *notes)
    if stop_at_event and game.minute == until and not digest.events:
        raise Refusal(f"Nothing happens in the next {counted(steps, calendar.step)}. Give an amount instead.")
    if game.minute < until:
        title = "Time passes, and stops early"
        notes += (
            f"It stopped after {counted(steps, calendar.step)}, at more than {limits.ADVANCE_ROLLS:,} rolls. "
            f"{command('gm advance')} goes on from here.",
        )
    return digests.card(
        game, digest, title, f"{_over(game, start, steps)}It is now {bold(game.date)}.", *notes, dated=steps > 1
    )


def _over(game: Game, start: int, steps: int) -> str:
    """Name the step that has just ended, by which the ledger and the chronicle date what the digest tells."""
    return f"{game.calendar.day(start)} is over. " if steps == 1 else ""


def pass_step(game: Game, until: int, digest: Digest) -> list[Matter]:
    """Pass one step of time, with the world as the actor. Returns the matters that hold a tick here, if any."""
    since, is_tick = game.minute, game.caller == WORLD
    with game.acting_as(WORLD):
        if game.calendar.steps_until(since, until):
            game.ruleset.before_step(game, digest)
        if is_tick and (causes := patience.hold_tick(game)):  # a battle in this very tick may have caused it
            return causes
        game.put(Clock(minute=until))
        game.step_ends = until
        game.ruleset.time_passed(game, since, digest)
        telling.open_due(game)
        game.step_ends = None
    return []


@action("gm.advance", Access.GM)
def advance(game: Game, amount: int = 1, unit: str | None = None) -> Report:
    calendar = game.calendar
    furthest = game.minute + limits.ADVANCE_STEPS * calendar.step_length
    if unit and match(unit, [NEXT_EVENT, "event"]):
        if amount != 1:
            raise Refusal("The clock goes to one event at a time. Leave out the amount.")
        return pass_time(game, furthest, "Time passes, to the next event", stop_at_event=True)
    unit = schedule.read_unit(game, unit)
    if amount < 1:
        raise Refusal(f"The amount must be 1 or more, not {figure(amount)}. {command('gm undo')} takes time back.")
    if (until := calendar.later(game.minute, amount, unit)) > furthest:
        raise Refusal(f"One advance spans at most {counted(limits.ADVANCE_STEPS, calendar.step)}.")
    return pass_time(game, until, f"{calendar.span(amount, unit)} {'passes' if amount == 1 else 'pass'}")


@action("clock.advance_due", Access.GM)
def advance_due(game: Game, minute: int, unit: str) -> Report:
    """Advance the clock from a reminder's button. It works only while the clock stands where it did."""
    if game.minute != minute:
        raise Refusal(f"The clock has moved since this reminder: it is {game.date}. Use {command('gm advance')}.")
    return advance(game, unit=unit)


@action("clock.tick", Access.WORLD)
def tick(game: Game) -> Report:
    """Make one tick, however many fell due, so that a campaign never runs ahead while its players cannot act."""
    plan = game.one(Schedule)
    if plan.due is None or plan.due > game.now:
        return view("No tick is due")
    missed = plan.missed(game.now)
    game.put(plan.ticked(game.now))
    late = (
        f"The bot was away or could not post, and missed {counted(missed, 'tick')}. They are not made up."
        if missed
        else ""
    )
    if plan.mode == "auto":
        return pass_tick(game, late)
    digest, title = Digest(game), f"{game.calendar.span(1, schedule.tick_unit(game))} is due"
    patience.count_tick(game)
    return _reminder(game, digest, title, f"It is {bold(game.date)}, until a GM moves the clock on.", late)


def pass_tick(game: Game, *notes: str) -> Report:
    span, digest = game.calendar.span(1, schedule.tick_unit(game)), Digest(game)
    patience.count_tick(game)
    if causes := patience.hold_tick(game):
        return _held(game, digest, causes, f"{span} is held", *notes)
    return pass_time(game, schedule.next_tick(game), f"{span} passes", *notes, digest=digest)


def _held(game: Game, digest: Digest, causes: list[Matter], title: str, *notes: str) -> Report:
    why = f"It is {bold(game.date)}, and a player's own character could die if more time passed."
    left = patience.holds_left(game)
    then = f"{counted(left, 'more tick')} can be held." if left else bold("The next tick will not wait.")
    card = _reminder(game, digest, title, why, then, *notes)
    return pings.pinging(game, card, [*causes, *(replace(cause, for_gms=True) for cause in causes)])


def _reminder(game: Game, digest: Digest, title: str, *notes: str) -> Report:
    game.ruleset.after_defaults(game, digest)
    warnings = map(str, game.ruleset.warnings(game, schedule.next_tick(game)))
    button = offer("Advance", advance_due, game.minute, schedule.tick_unit(game)).primary()
    return digests.card(game, digest, title, *notes, *warnings, first=[button]).but(tone=Tone.WARNING)


@action("clock")
def show(game: Game) -> Report:
    company = game.current_company()
    ahead = part(*game.ruleset.outlook(game, company), heading=f"Ahead for {company.name}") if company else None
    return view(game.date, *schedule.status(game), ahead)

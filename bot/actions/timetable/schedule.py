"""When ticks fall due in real time. The schedule lies outside undo."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import count, islice, takewhile
from typing import Literal, Self

from pydantic import AwareDatetime, Field, NaiveDatetime

from bot.actions.timetable import real_time, time_zones
from bot.rules.action import Access, action
from bot.rules.calendar import DAY
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.names import match, pick
from bot.rules.records import Record
from bot.rules.report import Refusal, Report, offer, part, report, view
from bot.rules.text import command, listed, moment, role

Mode = Literal["manual", "remind", "auto"]

SHORTEST = 10
LONGEST = 366 * DAY
_SPANS = {DAY: "day", real_time.WEEK: "week", 2 * real_time.WEEK: "other week"}
_MINUTE = timedelta(minutes=1)
_FIRST_TICK_WITHIN = timedelta(days=8)  # the next such weekday, in any time zone
_OVERDUE_AFTER = timedelta(minutes=10)
WHY_OVERDUE = (
    "The clock waits while I cannot post in the game channel. If I can post there, then I am not a member of this "
    "server or cannot save its data: tell whoever runs the bot."
)

Faces = dict[int, tuple[int, ...]]
"""The faces that dice have shown, in order, by the number of sides."""


class Stall(Frozen):
    """A tick that has failed."""

    due: AwareDatetime
    reference: str  # under which the log has the error
    refusal: str = ""  # what the rules objected to, unless it was a bug
    faces: Faces = Field(default_factory=dict)  # which the next try rolls again


class Schedule(Record):
    kind = "schedule"
    undoable = False

    mode: Mode = "manual"
    every: int = Field(DAY, ge=SHORTEST, le=LONGEST)  # minutes
    anchor: NaiveDatetime | None = None  # the first tick: on the local clock if `local`, else in UTC
    local: bool = False
    days: tuple[int, ...] = ()
    timezone: str = "UTC"
    chose_utc: bool = False  # tells a GM's choice of UTC from no choice
    unit: str | None = None  # what a tick passes, if not one step
    ping: int | None = None  # a role
    due: AwareDatetime | None = None  # None while manual or paused
    last: AwareDatetime | None = None
    stall: Stall | None = None

    @property
    def stalled(self) -> Stall | None:
        """The failure of the tick that is due now, if it has failed."""
        return self.stall if self.stall and self.stall.due == self.due else None

    def is_overdue(self, now: datetime) -> bool:
        return self.due is not None and self.due + _OVERDUE_AFTER < now

    @property
    def paused(self) -> bool:
        return self.mode != "manual" and self.due is None

    def times(self, after: datetime) -> Iterator[datetime]:
        """The due times after a moment, without end."""
        if self.anchor is None:
            return
        zone = time_zones.zone_info(self.timezone)
        wall = zone if self.local else UTC
        # "Every two weeks, on Monday and Thursday" looks at each day of every other week.
        weeks = self.every // real_time.WEEK if self.days and self.every % real_time.WEEK == 0 else 0
        stride = (DAY if weeks else self.every) * _MINUTE
        monday = self.anchor - timedelta(days=self.anchor.weekday())
        elapsed = after.astimezone(wall).replace(tzinfo=None) - self.anchor
        for n in count(max(0, (elapsed - timedelta(hours=2)) // stride)):  # early, as a clock may spring forward
            on_the_wall = self.anchor + n * stride
            when = on_the_wall.replace(tzinfo=wall).astimezone(UTC)
            if when <= after or (weeks and (on_the_wall - monday).days // 7 % weeks):
                continue
            if not self.days or when.astimezone(zone).weekday() in self.days:
                yield (after := when)

    def armed(self, now: datetime) -> Self:
        """Copy the schedule, set to its first due time that is far enough from the last tick."""
        plan = self._set_back(now)
        # A timer fires a moment after its time; the half minute keeps that from costing the next tick.
        rested = plan.last + (SHORTEST - 0.5) * _MINUTE if plan.last else now
        return plan.but(due=next(plan.times(max(now, rested)), None), stall=None)

    def is_ahead(self, now: datetime) -> bool:
        """Whether the due time was set by a system clock that ran so far ahead that two ticks would be lost."""
        if self.due is None:
            return False
        return sum(when < self.due for when in islice(self._set_back(now).times(now), 2)) == 2

    def _set_back(self, now: datetime) -> Self:
        """Copy the schedule without the times that were left in it by a system clock that ran ahead."""
        plan = self.but(last=None) if self.last and self.last > now + SHORTEST * _MINUTE else self
        if self.anchor is None:
            return plan
        period, lead = self.every * _MINUTE, self.anchor - now.astimezone(UTC).replace(tzinfo=None)
        if lead > period + _FIRST_TICK_WITHIN:
            return plan.but(anchor=self.anchor - lead // period * period - period)
        return plan

    def ticked(self, now: datetime) -> Self:
        return self.but(last=now).armed(now)

    def missed(self, now: datetime) -> int:
        """Count the due times that have passed after the one that is being made."""
        return sum(1 for _ in takewhile(lambda when: when <= now, self.times(self.due or now)))

    @property
    def rhythm(self) -> str:
        every = f"every {_SPANS.get(self.every) or real_time.write_duration(self.every)}"
        days = f"on {listed(real_time.WEEKDAYS[day] for day in self.days)}" if self.days else ""
        zone = time_zones.write_timezone(self.timezone)
        at = f"{'from' if self.every < DAY else 'at'} {self.anchor:%H:%M} {zone}" if self.local else ""
        return " ".join(filter(None, (every if self.every != DAY or not days else "", days, at)))


def read_unit(game: Game, typed: str | None) -> str:
    calendar = game.calendar
    if typed is None:
        return calendar.step
    return match(typed.lower().removesuffix("s"), calendar.units) or pick(typed, calendar.units, "unit")


def _summary(game: Game) -> str:
    plan = game.one(Schedule)
    unit = tick_unit(game)
    if plan.mode == "manual":
        return f"Time passes when a GM uses {command('gm advance')}."
    if plan.paused:
        return f"The schedule is paused until a GM uses {command('campaign resume')}."
    if plan.mode == "auto":
        return f"One {unit} passes by itself {plan.rhythm}."
    return f"A reminder to pass one {unit} is posted {plan.rhythm}."


def status(game: Game) -> list[str]:
    plan = game.one(Schedule)
    if stall := plan.stalled:
        stopped = f"The clock has stopped, because the tick of {moment(stall.due)} fails (reference {stall.reference})."
        return [_summary(game), f"{stopped} A GM finds what to do in {command('inbox')}."]
    if plan.due and plan.is_overdue(game.now):
        return [_summary(game), f"The tick of {moment(plan.due)} is overdue. {WHY_OVERDUE}"]
    return [_summary(game), f"Next tick: {moment(plan.due)}" if plan.due else ""]


def _zone_line(zone: str) -> str | None:
    summer = "follows summer time" if time_zones.keeps_summer_time(zone) else "has no summer time"
    return None if zone == "UTC" else f"The time zone is {time_zones.write_timezone(zone)}, which {summer}."


def _announce(game: Game, title: str) -> Report:
    plan = game.one(Schedule)
    upcoming = [plan.due, *islice(plan.times(plan.due), 2)] if plan.due else []
    return report(
        title,
        _summary(game),
        _zone_line(plan.timezone) if upcoming else None,
        f"{role(plan.ping)} is pinged as the calendar turns." if plan.ping else None,
        part(*map(moment, upcoming), heading="Next ticks"),
    )


def _first_tick(plan: Schedule, now: datetime, at: str | None) -> datetime:
    """Work out the time of the first tick, on the local clock."""
    here = now.astimezone(time_zones.zone_info(plan.timezone)).replace(tzinfo=None, second=0, microsecond=0)
    first = here if at is None else datetime.combine(here, real_time.read_time(at))
    if plan.every < DAY and DAY % plan.every == 0:
        return first - timedelta(days=1)  # several a day: today's earlier ones count too
    while first <= here or (plan.days and first.weekday() not in plan.days):
        first += timedelta(days=1)
    return first


@action("campaign.schedule", Access.GM, destructive=True)
def arrange(
    game: Game,
    mode: Mode | None,
    every: str | None = None,
    at: str | None = None,
    days: str | None = None,
    timezone: str | None = None,
    unit: str | None = None,
    ping: int | None = None,
) -> Report:
    """Set the schedule. What is left out stays as it was, and a `ping` of 0 removes the role."""
    old = game.one(Schedule)
    retimed = (every, at, days) != (None, None, None)
    mode = mode or ("auto" if retimed and old.mode == "manual" else old.mode)

    def ask_zone(question: str, zones: Iterable[str]) -> Report:
        named = {time_zones.write_timezone(zone): zone for zone in zones}
        choices = (offer(name, arrange, mode, every, at, days, zone, unit, ping) for name, zone in named.items())
        return view("Which time zone?", question, "The schedule has not changed yet.", choices=list(choices))

    try:
        zone = old.timezone if timezone is None else time_zones.read_timezone(timezone)
    except time_zones.WhichZone as which:
        return ask_zone(str(which), which.zones)
    plan = old.but(
        mode=mode,
        timezone=zone,
        chose_utc=old.chose_utc if timezone is None else zone == "UTC",
        unit=old.unit if unit is None else read_unit(game, unit),
        ping=old.ping if ping is None else ping or None,
    )
    if mode == "manual":
        if retimed:
            raise Refusal("A manual schedule has no times. Choose the mode remind or auto, or leave them out.")
        game.put(plan.but(due=None))
        return _announce(game, "The GM keeps the time")
    if retimed or plan.anchor is None:
        plan = _timed(plan, game.now, every, at, days)
        if (at is not None or plan.days) and zone == "UTC" and not plan.chose_utc:
            return ask_zone(
                "Choose one here, or give the command again with your city or country as its timezone. "
                "The campaign remembers it.",
                time_zones.COMMON,
            )
    if old.paused and mode == old.mode and not retimed:
        game.put(plan)
        return _announce(game, "The schedule changes, and stays paused")
    game.put(plan.armed(game.now))
    return _announce(game, "Ticks come by themselves" if mode == "auto" else "Reminders are on")


def _timed(plan: Schedule, now: datetime, every: str | None, at: str | None, days: str | None) -> Schedule:
    minutes, weekdays = (DAY, ()) if every is None else real_time.read_rhythm(every)
    if weekdays and days is not None:
        raise Refusal("Name the weekdays in every or in days, and not in both.")
    if not SHORTEST <= minutes <= LONGEST:
        raise Refusal(f"At least {SHORTEST} minutes lie between ticks, and at most {LONGEST // DAY} days.")
    plan = plan.but(every=minutes, days=weekdays if days is None else real_time.read_days(days), local=False)
    if at is None and not plan.days:
        return plan.but(anchor=now.astimezone(UTC).replace(tzinfo=None, microsecond=0) + minutes * _MINUTE)
    first = _first_tick(plan, now, at)
    if minutes % DAY == 0 or DAY % minutes == 0:
        return plan.but(anchor=first, local=True)
    # A rhythm such as 42 hours wanders round the clock anyway, so it keeps its exact length.
    return plan.but(
        anchor=first.replace(tzinfo=time_zones.zone_info(plan.timezone)).astimezone(UTC).replace(tzinfo=None)
    )


@action("campaign.pause", Access.GM, destructive=True)
def pause(game: Game) -> Report:
    plan = game.one(Schedule)
    if plan.due is None:
        raise Refusal(f"There is nothing to pause. {_summary(game)}")
    game.put(plan.but(due=None))
    return _announce(game, "The campaign is paused")


@action("campaign.resume", Access.GM, destructive=True)
def resume(game: Game) -> Report:
    plan = game.one(Schedule)
    if not plan.paused:
        raise Refusal(f"The campaign is not paused. {_summary(game)}")
    game.put(plan.armed(game.now))
    return _announce(game, "The campaign goes on")


@action("clock.realign", Access.WORLD)
def realign(game: Game) -> Report:
    plan = game.one(Schedule)
    if not plan.is_ahead(game.now):
        return view("The schedule is in step")
    game.put(plan.armed(game.now))
    return _announce(game, "The bot's clock was wrong, and the schedule is set right")


def tick_unit(game: Game) -> str:
    return game.one(Schedule).unit or game.calendar.step


def next_tick(game: Game) -> int:
    """The minute to which one tick would move the clock."""
    return game.calendar.later(game.minute, 1, tick_unit(game))

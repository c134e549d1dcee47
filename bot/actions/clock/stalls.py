"""A scheduled tick that fails: its dice are kept for the next try, and the table is told."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TypeVar

from bot.actions import inbox, pings
from bot.actions.timetable import schedule
from bot.actions.timetable.schedule import Faces, Schedule, Stall
from bot.rules.action import Access, action
from bot.rules.dice import Dice
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.report import GMS, Refusal, Report, Tone, offer, report, view
from bot.rules.text import bold, command, moment

T = TypeVar("T")

RETRY_MINUTES = 5

_TITLE = "The clock has stopped"
_RETRYING = f"Nothing has changed. I try the tick again every {RETRY_MINUTES} minutes, with the same dice."


class KeptDice(Dice):
    """Dice that show the faces of an earlier try before any new ones, and remember all that they show."""

    def __init__(self, rng: Random, earlier: Faces) -> None:
        super().__init__(rng)
        self._faces = defaultdict(list, {sides: list(faces) for sides, faces in earlier.items()})
        self._shown: defaultdict[int, int] = defaultdict(int)

    @property
    def faces(self) -> Faces:
        return {sides: tuple(faces) for sides, faces in self._faces.items()}

    def roll(self, count: int, sides: int = 6) -> tuple[int, ...]:
        self.throws += 1
        return tuple(self._next(sides, partial(self._rng.randint, 1, sides)) for _ in range(count))

    def pick(self, options: Sequence[T]) -> T:
        return options[self._next(len(options), partial(self._rng.choice, range(1, len(options) + 1))) - 1]

    def _next(self, sides: int, throw: Callable[[], int]) -> int:
        faces, position = self._faces[sides], self._shown[sides]
        if position == len(faces):
            faces.append(throw())
        self._shown[sides] += 1
        return faces[position]


@action("clock.stall", Access.WORLD)
def note_failure(game: Game, stall: Stall) -> Report:
    """Store a failed tick's dice and reference. Only its first failure is told in the channel."""
    plan = game.one(Schedule)
    if plan.due != stall.due:
        return view("That tick is no longer due")
    game.put(plan.but(stall=stall))
    if plan.stalled:
        return report("The tick has failed again", _reference(stall.reference), audience=GMS)
    told = report(
        _TITLE,
        f"The tick of {moment(stall.due)} has failed. {_RETRYING}",
        _reference(stall.reference),
        f"GM: {command('inbox')} says what you can do.",
        tone=Tone.BAD,
    )
    return pings.announcing(game, told, matters(game))


def unsaved_notice(reference: str, gms: Sequence[int]) -> Report:
    """Make the card that tells of a failing tick when not even the failure can be stored."""
    cause = f"I cannot read or save this campaign's data, so its tick has failed. {_RETRYING}"
    return view(_TITLE, cause, _reference(reference), tone=Tone.BAD).but(ping_users=tuple(gms))


def _reference(reference: str) -> str:
    return f"Give whoever runs the bot the reference {bold(reference)}."


@inbox.of_the_campaign
def matters(game: Game) -> list[Matter]:
    """List the tick that has failed or is overdue, if there is one, as a matter for the GMs."""
    plan = game.one(Schedule)
    if not plan.due or not (plan.stalled or plan.is_overdue(game.now)):
        return []
    if stall := plan.stalled:
        text = f"The clock has stopped, because the tick of {moment(plan.due)} fails."
        detail = [
            f"The cause: {stall.refusal}" if stall.refusal else "The cause is a bug in the bot.",
            _reference(stall.reference),
            f"If it began with a house rule or an edit, take that back with {command('gm undo')}, and the tick comes "
            f"within {RETRY_MINUTES} minutes. Or skip it: no time passes, and the next tick rolls new dice.",
        ]
    else:
        text, detail = f"The tick of {moment(plan.due)} is overdue.", [schedule.WHY_OVERDUE]
    due = int(plan.due.timestamp())
    skipping = [offer("Skip this tick", skip, due)] if stall else []
    return [
        Matter(
            f"stall:{due}", None, Urgency.PRESSING, text, choices=skipping, for_gms=True, audience=GMS, detail=detail
        )
    ]


@action("clock.skip", Access.GM, destructive=True)
def skip(game: Game, due: int) -> Report:
    """Give up on a failing tick, and go on with the schedule. `due` is the tick's time, in seconds."""
    plan = game.one(Schedule)
    if not plan.stalled or int(plan.stalled.due.timestamp()) != due:
        raise Refusal(f"That tick no longer waits. {command('clock')} shows the next one.")
    game.put(plan.armed(game.now))
    return report("The failed tick is skipped", f"It is still {bold(game.date)}.", *schedule.status(game))

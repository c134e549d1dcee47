"""Playing one saga to its end, and counting what each company met in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from benchmarks.seasons.captains import taking_advice
from benchmarks.seasons.seats import Captain, Seat, Table
from bot.rules.events import EARNED
from bot.rules.matters import Urgency
from bot.rulesets.middenhjem.battle.steps.meeting import MET
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.jobs import contracts
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.records.saga import Saga
from bot.rulesets.middenhjem.records.stories import Story
from bot.rulesets.middenhjem.saga import musters, state
from bot.rulesets.middenhjem.saga.tables import SagaRules
from bot.rulesets.middenhjem.whereabouts import contract_of
from bot.rulesets.middenhjem.world import founding, incidents

STALL = 12  # delukes


class Player(NamedTuple):
    captain: Captain
    side: int = 0  # the same number is the same Jarl; which Jarl that is changes with the seed


@dataclass
class Season:
    """What one company met in one saga."""

    captain: str
    side: int
    days: int = 0
    weighty_days: int = 0  # on which it took a job, signed for a front, was in a battle or had a weighty incident
    empty_days: int = 0  # with no battle, nothing highlighted, and no button on any matter that is due
    unadvised_days: int = 0  # on which its captain did nothing at all
    stalled: bool = False  # for `STALL` delukes in a row its job, march, place and roster stood still, unruined
    ruined: bool = False
    first_fee: int | None = None  # the deluke in which it came
    events: Counter[str] = field(default_factory=Counter)
    incidents: dict[int, tuple[str, bool]] = field(default_factory=dict)  # each title, and whether it names the past
    income: Counter[str] = field(default_factory=Counter)  # by the first word of the ledger's note
    fronts: frozenset[int] = frozenset()  # at which it fought
    half_time: int = 0  # its score
    renown: int = 0  # its score at the end
    worth: int = 0
    mercs: int = 0


class Played(NamedTuple):
    seasons: list[Season]  # in the order of the players
    king: int | None
    on_its_day: bool  # there was a King before the last battle could have waited longer than any front may

    @property
    def meetings(self) -> list[int]:
        """For each pair of companies, the fronts at which both fought."""
        return [len(one.fronts & other.fronts) for one, other in combinations(self.seasons, 2)]


class Watcher:
    """Plays one seat's days, and keeps its `Season`."""

    def __init__(self, seat: Seat, captain: Captain) -> None:
        self.seat, self.captain, self.season = seat, captain, Season(captain.__name__, seat.side)
        self._progress: object = None
        self._still = 0
        self._weighty = self._due = False

    def look(self) -> None:
        """See what the tick has left, before any player acts."""
        game, company = self.seat.game, self.seat.company
        stories = [story for story in game.of(Story, company.id) if story.awaits_company]
        self.season.incidents |= {story.id: (story.title, story.recalls) for story in stories}
        self._weighty = company.battle is not None or any(incidents.is_weighty(game, story) for story in stories)
        if self.captain is taking_advice:  # the inbox is dear to work out, and no row counts another captain's days
            self._due = self._weighty or any(m.urgency <= Urgency.DUE and m.buttons for m in self.seat.inbox())

    def close_day(self) -> None:
        season, done = self.season, self.seat.done
        season.days += 1
        season.weighty_days += self._weighty or contracts.accept in done or self._signed()
        pressed = [action for action in done if action is not musters.sign] or self._signed()
        season.empty_days += not (self._due or pressed)
        season.unadvised_days += not pressed
        done.clear()

    def _signed(self) -> bool:
        """Whether it signed for a front today. A press that only raised a question does not count."""
        company = self.seat.company.id
        return musters.sign in self.seat.done and state.tale_of(self.seat.game, company).muster is not None

    def read_books(self) -> None:
        """Count the events and ledger lines of the last tick, and of the presses since."""
        game, company, season = self.seat.game, self.seat.company, self.season
        season.events.update(event.kind for event in game.events if event.company == company.id)
        for line in game.ledger:
            if line.company == company.id and line.amount > 0:
                season.income[line.note.split()[0].rstrip(":")] += line.amount
        if season.first_fee is None and season.events[EARNED]:
            season.first_fee = self.seat.table.day
        ruined = not company.disbanded and founding.is_ruined(game, company)
        roster = [merc.id for merc in game.serving(company.id)]
        place = game.all(Journey).get(company.id), company.arrived
        progress = contract_of(game, company.id), place, roster, season.events[MET]
        self._still, self._progress = 0 if ruined or progress != self._progress else self._still + 1, progress
        season.stalled |= self._still >= STALL
        season.ruined |= ruined

    def close(self) -> Season:
        game, company, season = self.seat.game, self.seat.company, self.season
        self.read_books()
        tale = state.tale_of(game, company.id)
        season.fronts = frozenset(stand.front for stand in tale.stands)
        season.half_time = tale.scores[len(tale.scores) // 2 - 1] if tale.scores else 0
        season.renown, season.worth = state.score_of(game, company), self.seat.worth
        season.mercs = len(game.serving(company.id))
        return season


def play(players: Sequence[Player], ukes: int, seed: int) -> Played:
    """Play a saga until it has a King, or is an uke overdue.

    The players' seats and Jarls change with the seed, and another player acts first each day. One who was kept in a
    battle by the others comes back once they have acted.
    """
    count = len(players)
    seated = [players[(number + seed) % count] for number in range(count)]
    table = Table(seed, [(player.side + seed // count) % 2 for player in seated], ukes)
    watchers = [Watcher(seat, player.captain) for seat, player in zip(table.seats, seated, strict=True)]
    calendar, ends = calendar_of(table.game), state.saga_ends(table.game)
    while table.game.one(Saga).at_war and table.game.minute < ends + calendar.uke:
        turn = watchers[table.day % count :] + watchers[: table.day % count]
        for watcher in turn:
            watcher.look()
        kept = []
        for watcher in turn:
            watcher.captain(watcher.seat)
            kept += [watcher] if watcher.seat.battle else []
        for watcher in kept:
            watcher.captain(watcher.seat)
        for watcher in turn:
            watcher.close_day()
        if not table.game.one(Saga).at_war:
            break
        for watcher in turn:
            watcher.read_books()
        table.tick()
    game, seasons = table.game, [watcher.close() for watcher in watchers]
    king, latest = game.one(Saga).king, calendar.after(game.rules(SagaRules).waits, ends)
    in_order = [seasons[(number - seed) % count] for number in range(count)]
    return Played(in_order, king, king is not None and ends <= game.minute <= latest)

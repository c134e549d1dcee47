"""Captains play seeded living worlds with no GM, by the players' own actions, against the targets for the balance.

python -m benchmarks.seasons [--worlds 200] [--ukes 12] [captain ...]
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random
from statistics import median

from bot.actions import campaign, companies, inbox, mercs
from bot.actions.clock import advance, schedule
from bot.rules.dice import Dice
from bot.rules.digest import Digest
from bot.rules.events import DIED, EARNED
from bot.rules.game import WORLD, Actor, Campaign, Game
from bot.rules.matters import Urgency
from bot.rules.records import Charter
from bot.rulesets.middenhjem import lieutenant
from bot.rulesets.middenhjem.battle import officers
from bot.rulesets.middenhjem.battle.actions import desk
from bot.rulesets.middenhjem.battle.steps.meeting import MET
from bot.rulesets.middenhjem.calendar import UKE, calendar_of
from bot.rulesets.middenhjem.jobs import contracts, offers
from bot.rulesets.middenhjem.records.battle import Post
from bot.rulesets.middenhjem.records.company import Company, Duty, Merc
from bot.rulesets.middenhjem.records.places import Journey
from bot.rulesets.middenhjem.roster import pay, personnel, quarters
from bot.rulesets.middenhjem.travel import marching
from bot.rulesets.middenhjem.whereabouts import contract_of, goal_of, held_by
from bot.rulesets.middenhjem.world import founding
from bot.rulesets.middenhjem.world.tables import World

GM, PLAYER = Actor(10**17), Actor(10**17 + 1)
START = datetime(2026, 1, 1, tzinfo=UTC)
STALL = 12  # delukes in a row with no work, march, battle or signing, for a company that is not waiting out its ruin


class Seat:
    """One player at one world, which has a tick a day."""

    def __init__(self, seed: int) -> None:
        charter = Charter(name="Seasons", ruleset="middenhjem", channel=5, gms=(GM.id,))
        self._rng = Random(seed)
        self.game = Game(Campaign.blank(1, charter), GM, Dice(self._rng), START)
        campaign.opening(self.game, world=True)
        schedule.arrange(self.game, "auto", "1d")
        backgrounds = list(self.game.rules(World).backgrounds)
        self.background = backgrounds[seed % len(backgrounds)]
        self.found()

    @property
    def company(self) -> Company:
        return list(self.game.all(Company).values())[-1]

    def do(self, action: Callable[..., object], *args: object, **kwargs: object) -> bool:
        with self.game.attempt() as tried, self.game.acting_as(PLAYER):
            action(self.game, *args, **kwargs)
        return not tried.refusal

    def found(self) -> None:
        self.do(founding.found, "The Ravens", self.background)

    def delegate(self, duty: Duty) -> None:
        self.do(officers.set_duty, duty)

    def press_first_buttons(self) -> None:
        lieutenant.take_command(self.game, self.company.id, Digest(self.game))

    def take_richest(self) -> None:
        jobs = sorted(offers.open_to(self.game, self.company), key=lambda job: -job.fee)
        any(self.do(contracts.accept, job.id) for job in jobs)

    def go_to_work(self) -> bool:
        """Whether there is a job to go to."""
        contract = contract_of(self.game, self.company.id)
        if contract and (march := contracts.march_to(self.game, self.company, goal_of(self.game, contract))):
            self.do(marching.go, **march.button.call.args)
        return contract is not None

    def dismiss_all(self) -> None:
        for merc in self.game.serving(self.company.id):
            self.do(mercs.dismiss, merc.id, confirmed=True)

    @property
    def delukes_to_payday(self) -> int:
        return calendar_of(self.game).delukes_left(UKE, self.game.minute)

    @property
    def worth(self) -> int:
        return self.company.treasury + pay.wages(self.game, self.company.id)

    def tick(self) -> None:
        self.game = Game(self.game.finish(), WORLD, Dice(self._rng), self.game.now + timedelta(days=1))
        advance.tick(self.game)


def the_lieutenant(seat: Seat) -> None:
    seat.delegate("everything")


def the_richest_job(seat: Seat) -> None:
    seat.delegate("battles")
    seat.take_richest()
    seat.press_first_buttons()


def nothing(seat: Seat) -> None:
    """Not even a lieutenant."""


def no_mercs(seat: Seat) -> None:
    """Starting again whenever that would fill the purse."""
    seat.do(founding.start_again, seat.company.id)
    seat.dismiss_all()
    seat.take_richest()
    if seat.go_to_work() or seat.company.settlement:
        return
    if home := next(iter(marching.ways_home(seat.game, seat.company)), None):
        seat.do(marching.go, **home.button.call.args)


def dismissing_before_payday(seat: Seat) -> None:
    seat.delegate("battles")
    seat.press_first_buttons()
    if seat.delukes_to_payday == 1:
        seat.dismiss_all()


def leaving_all_in_town(seat: Seat) -> None:
    seat.delegate("battles")
    for merc in seat.game.serving(seat.company.id):
        seat.do(personnel.leave, merc.id)
    seat.take_richest()
    if not seat.go_to_work():
        seat.press_first_buttons()


def always_fleeing(seat: Seat) -> None:
    while (battle := seat.company.battle) is not None:
        seat.do(desk.choose, Post(battle, 0), "pitched")
        if not any(seat.do(desk.give, strategy) for strategy in ("Full Retreat", "Mobile Defense", "Rally")):
            break
    seat.press_first_buttons()


def accepting_and_abandoning(seat: Seat) -> None:
    seat.take_richest()
    if job := held_by(seat.game, seat.company.id):
        seat.do(contracts.abandon, seat.company.id, job.id)
    seat.do(founding.start_again, seat.company.id)


def quarters_over_payday(seat: Seat) -> None:
    seat.delegate("battles")
    if seat.company.quarters or seat.delukes_to_payday <= calendar_of(seat.game).delukes_per_uke // 2:
        seat.do(quarters.quarters)
    seat.press_first_buttons()


def founding_again(seat: Seat) -> None:
    """Disbanding before each payday."""
    seat.found()
    if not seat.company.disbanded:
        seat.delegate("battles")
        seat.press_first_buttons()
        if seat.delukes_to_payday == 1:
            seat.do(companies.disband, confirmed=True)


TRICKS = (
    no_mercs,
    dismissing_before_payday,
    leaving_all_in_town,
    always_fleeing,
    accepting_and_abandoning,
    quarters_over_payday,
    founding_again,
)
CAPTAINS = {captain.__name__: captain for captain in (the_lieutenant, the_richest_job, nothing, *TRICKS)}


@dataclass
class Season:
    ticks: int
    start: int  # worth
    worth: int = 0
    band: int = 0
    mercs: int = 0
    events: Counter[str] = field(default_factory=Counter)
    decisions: int = 0  # ticks after which something waited, or in which a lieutenant fought for the player
    first_fee: int | None = None  # the deluke
    ruined: bool = False
    stalled: bool = False


def play(name: str, ukes: int, seed: int) -> Season:
    seat = Seat(seed)
    season = Season(ukes * calendar_of(seat.game).delukes_per_uke, seat.worth, band=len(seat.game.serving(1)))
    still = 0
    for deluke in range(1, season.ticks + 1):
        CAPTAINS[name](seat)
        before = _progress(seat)
        seat.tick()
        kinds = Counter(event.kind for event in seat.game.events)
        season.events += kinds
        waiting = (m for m in inbox.matters_of(seat.game) if m.urgency <= Urgency.DUE and m.buttons)
        season.decisions += MET in kinds or any(waiting)
        season.first_fee = season.first_fee or (deluke if EARNED in kinds else None)
        ruined = not seat.company.disbanded and founding.is_ruined(seat.game, seat.company)
        season.ruined |= ruined
        still = 0 if ruined or _progress(seat) != before else still + 1
        season.stalled |= still >= STALL
    season.worth, season.mercs = seat.worth, len(seat.game.serving(seat.company.id))
    return season


def _progress(seat: Seat) -> object:
    game, company = seat.game, seat.company
    return (
        contract_of(game, company.id),
        game.all(Journey).get(company.id),
        company.arrived,
        len(game.all(Merc)),
    )


def _share(seasons: Sequence[Season], holds: Callable[[Season], object]) -> float:
    return sum(bool(holds(season)) for season in seasons) / len(seasons)


Row = tuple[str, str, str, bool]
"""What is measured, the result, the target, and whether it is met."""


def rows_of(name: str, seasons: Sequence[Season], to_beat: float) -> Iterator[Row]:
    worth, start = median(s.worth for s in seasons), median(s.start for s in seasons)
    if name == "the_richest_job":
        ruined = _share(seasons, lambda s: s.ruined)
        yield "Ruined", f"{ruined:.0%}", "More than half", ruined > 0.5
    elif name == "nothing":
        yield "Worth", f"₡{worth:,.0f}", f"₡{start:,.0f} at most, as at the start", worth <= start
    elif name != "the_lieutenant":
        yield "Worth", f"₡{worth:,.0f}", "Less than the lieutenant", worth < to_beat
    else:
        ticks, stalls = sum(s.ticks for s in seasons), sum(s.stalled for s in seasons)
        solvent = _share(seasons, lambda s: not s.events[pay.UNPAID])
        decisions = sum(s.decisions for s in seasons) / ticks
        gap, dead = ticks / max(1, sum(s.events[MET] for s in seasons)), median(s.events[DIED] for s in seasons)
        size, band = median(s.mercs for s in seasons), seasons[0].band
        first_fee = median(s.first_fee or s.ticks for s in seasons)
        yield "Stalls", f"{stalls}", "None", not stalls
        yield "Solvent", f"{solvent:.0%}", "75 to 95%", 0.75 <= solvent <= 0.95
        yield "Ticks with something to decide", f"{decisions:.0%}", "At least 60%", decisions >= 0.6
        yield "Delukes to a battle", f"{gap:.1f}", "4 to 10", 4 <= gap <= 10
        yield "Dead", f"{dead:g}", "1 to 6", 1 <= dead <= 6
        yield "Mercs", f"{size:g}", f"More than {band}", size > band
        yield "Delukes to the first fee", f"{first_fee:g}", "At most 6", first_fee <= 6
        yield "Worth", f"₡{worth:,.0f}", "", True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("captains", nargs="*", metavar="captain", help=", ".join(CAPTAINS))
    parser.add_argument("--worlds", type=int, default=200)
    parser.add_argument("--ukes", type=int, default=12)
    args = parser.parse_args()
    print(f"| Captain | Measure | Result | Target | Met |\n|{' --- |' * 5}")
    to_beat = 0.0
    with ProcessPoolExecutor() as pool:
        for name in dict.fromkeys(["the_lieutenant", *(args.captains or CAPTAINS)]):
            seasons = list(pool.map(partial(play, name, args.ukes), range(args.worlds), chunksize=5))
            to_beat = to_beat or median(season.worth for season in seasons)
            for *cells, met in rows_of(name, seasons, to_beat):
                print(
                    f"| {name.replace('_', ' ').capitalize()} | {' | '.join(cells)} | {'yes' if met else 'NO'} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()

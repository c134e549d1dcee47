"""A seeded living world, and what a player who sits at it can do."""

from collections.abc import Callable, Collection, Iterator
from datetime import UTC, datetime, timedelta
from random import Random

from bot.actions import campaign, inbox, mercs
from bot.actions.clock import advance
from bot.actions.timetable import schedule
from bot.rules.action import ACTIONS, Call
from bot.rules.dice import Dice
from bot.rules.game import WORLD, Actor, Campaign, Game
from bot.rules.matters import Matter
from bot.rules.records import Charter
from bot.rulesets.middenhjem.battle import officers
from bot.rulesets.middenhjem.battle.actions import desk
from bot.rulesets.middenhjem.calendar import UKE, calendar_of
from bot.rulesets.middenhjem.jobs import contracts, offers
from bot.rulesets.middenhjem.lieutenant import MOST_PRESSES
from bot.rulesets.middenhjem.records.battle import Battle, Post
from bot.rulesets.middenhjem.records.company import Company, Duty
from bot.rulesets.middenhjem.roster import pay
from bot.rulesets.middenhjem.saga import musters, state
from bot.rulesets.middenhjem.travel import marching
from bot.rulesets.middenhjem.whereabouts import contract_of, goal_of
from bot.rulesets.middenhjem.world import founding
from bot.rulesets.middenhjem.world.tables import World

GM = Actor(10**17)
START = datetime(2026, 1, 1, tzinfo=UTC)
NAMES = "The Ravens", "Iron Band", "The Wolves"


class Table:
    """One world, which has a tick a day. Its companies take the backgrounds in turn, from one seed to the next."""

    def __init__(self, seed: int, sides: Collection[int] = (0,), ukes: int | None = None) -> None:
        charter = Charter(name="Seasons", ruleset="middenhjem", channel=5, gms=(GM.id,))
        self._rng, self.day = Random(seed), 0
        self.game = Game(Campaign.blank(1, charter), GM, Dice(self._rng), START)
        campaign.opening(self.game, world=True, saga=ukes)
        schedule.arrange(self.game, "auto", "1d")
        backgrounds = list(self.game.rules(World).backgrounds)
        self.seats = [
            Seat(self, number, backgrounds[(seed + number) % len(backgrounds)], side)
            for number, side in enumerate(sides)
        ]

    def tick(self) -> None:
        self.day += 1
        self.game = Game(self.game.finish(), WORLD, Dice(self._rng), self.game.now + timedelta(days=1))
        advance.tick(self.game)


class Seat:
    """One player, with a company and the Jarl whom they mean to serve."""

    def __init__(self, table: Table, number: int, background: str, side: int) -> None:
        self.table, self.number, self.background, self.side = table, number, background, side
        self.player = Actor(GM.id + 1 + number)
        self.done: list[Callable[..., object]] = []  # the actions that were not refused, since a tally last took them
        self.found()

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def company(self) -> Company:
        return [company for company in self.game.all(Company).values() if company.captain == self.player.id][-1]

    @property
    def battle(self) -> Battle | None:
        return None if self.company.battle is None else self.game.get(Battle, self.company.battle)

    @property
    def worth(self) -> int:
        """The treasury and an uke's payroll. Gear cannot be sold, so it counts only by its upkeep."""
        return self.company.treasury + pay.wages(self.game, self.company.id)

    @property
    def delukes_to_payday(self) -> int:
        return calendar_of(self.game).delukes_left(UKE, self.game.minute)

    def do(self, action: Callable[..., object], *args: object, **kwargs: object) -> bool:
        with self.game.attempt() as tried, self.game.acting_as(self.player):
            action(self.game, *args, **kwargs)
        if not tried.refusal:
            self.done.append(action)
        return not tried.refusal

    def inbox(self) -> list[Matter]:
        with self.game.acting_as(self.player):
            return [matter for matter in inbox.matters_of(self.game, [self.company]) if not matter.for_gms]

    def advice(self) -> Iterator[Call]:
        """Yield the inbox's first highlighted button that is new, and look again after each. A battle stops it."""
        seen: list[Call] = []
        while len(seen) < MOST_PRESSES and not self.battle:
            advised = (matter.advised.call for matter in self.inbox() if matter.advised)
            if not (call := next((call for call in advised if call not in seen), None)):
                return
            seen.append(call)
            yield call

    def press(self, call: Call) -> None:
        self.do(ACTIONS[call.action].function, **call.args)

    def follow_advice(self) -> None:
        self.choose_a_side()
        for call in self.advice():
            self.press(call)

    def found(self) -> None:
        self.do(founding.found, NAMES[self.number], self.background)

    def delegate(self, duty: Duty) -> None:
        self.do(officers.set_duty, duty)

    def choose_a_side(self) -> None:
        """Sign for the first front that the company can reach. From then on the advice signs with the same Jarl."""
        if (front := state.open_front(self.game)) and state.tale_of(self.game, self.company.id).side is None:
            self.do(musters.sign, self.side, front.minute)

    def fight_it_out(self) -> None:
        if battle := self.battle:
            self.do(desk.fight_out, Post(battle.id, battle.side_of(self.company.id)))

    def take_richest(self) -> None:
        jobs = sorted(offers.open_to(self.game, self.company), key=lambda job: -job.fee)
        any(self.do(contracts.accept, job.id) for job in jobs)

    def go_to_work(self) -> bool:
        """March to the job's place, and return whether there is a job."""
        contract = contract_of(self.game, self.company.id)
        if contract and (march := contracts.march_to(self.game, self.company, goal_of(self.game, contract))):
            self.do(marching.go, **march.button.call.args)
        return contract is not None

    def dismiss_all(self) -> None:
        for merc in self.game.serving(self.company.id):
            self.do(mercs.dismiss, merc.id, confirmed=True)


Captain = Callable[[Seat], None]
"""What a player does between two ticks."""

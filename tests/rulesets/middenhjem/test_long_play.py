"""Random play through the runner and a real file, holding what must always be true."""

import asyncio
import importlib
import pkgutil
import random
import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

import cogs
from bot.actions import companies, ledger, mercs
from bot.actions.clock import advance
from bot.actions.waits import Wait
from bot.rules.action import ACTIONS
from bot.rules.dice import Dice
from bot.rules.game import Game
from bot.rules.report import Refusal
from bot.rulesets.middenhjem.battle import officers
from bot.rulesets.middenhjem.health import infirmary
from bot.rulesets.middenhjem.jobs import contracts, search
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.roster import personnel
from bot.rulesets.middenhjem.travel import baggage, marching
from bot.rulesets.middenhjem.world import founding
from bot.ui.store_actions import campaigns, undo
from tests.direct import GM, act, runner_in
from tests.rounds import ROUNDS

for cog in pkgutil.iter_modules(cogs.__path__):  # they import every action that a button can call
    importlib.import_module(f"cogs.{cog.name}")

NAMES = ("Ravens", "Wolves")
merc_ids = st.integers(1, 8)


def covered(campaign):
    """The state of play. Waits count the cards that told of a matter, so three digests differ there from one."""
    kinds = {kind: records for kind, records in campaign.records.items() if records and kind != Wait.kind}
    return {kind: records for kind, records in kinds.items() if next(iter(records.values())).undoable}


class LongPlay(RuleBasedStateMachine):
    living = False

    def __init__(self):
        super().__init__()
        self.home = tempfile.TemporaryDirectory()
        self.loop = asyncio.new_event_loop()
        self.runner = runner_in(Path(self.home.name), random.Random(7))
        self.history, self.buttons, self.dead = [], [], set()
        self.wait(act(self.runner, campaigns.start, "middenhjem", None, None, self.living))
        for name in NAMES:
            if self.living:
                self.do(founding.found, name, "Old sergeant")
            else:
                self.do(companies.found, name)
            for role in ("Scout", "Infantry", "Surgeon"):
                self.do(mercs.enlist, name, role, None, 1, {})
        self.history.clear()

    def teardown(self):
        self.wait(self.runner.close())
        self.wait(self.loop.shutdown_default_executor())
        self.loop.close()
        self.home.cleanup()

    def wait(self, work):
        return self.loop.run_until_complete(work)

    @property
    def game(self):
        return self.wait(self.runner.look(GM))

    def books(self, game):
        return game.ledger

    def do(self, action, *args, **kwargs):
        before = covered(self.game.finish())
        try:
            report = self.wait(act(self.runner, action, *args, **kwargs))
        except Refusal:
            assert covered(self.game.finish()) == before
            return
        self.buttons = [*self.buttons, *(choice.call for choice in report.choices if not choice.call.asks)][-12:]
        if covered(self.game.finish()) != before:
            self.history.append((report.entry, before))

    @rule(name=st.sampled_from(NAMES))
    def switch(self, name):
        self.do(companies.switch, name)

    @rule(role=st.sampled_from(["scout", "cavalry", "armorer", "trainer"]))
    def hire(self, role):
        self.do(mercs.hire, role)

    @rule(which=st.integers(0, 11))
    def press(self, which):
        for button in self.buttons[which : which + 1]:
            action = ACTIONS[button.action]
            self.do(action.function, **action.revive(button.args))

    @rule(amount=st.integers(1, 4000))
    def spend(self, amount):
        self.do(ledger.spend, amount, "Ale")

    @rule(merc=merc_ids, damage=st.integers(1, 35), crippling=st.booleans())
    def wound(self, merc, damage, crippling):
        self.do(infirmary.wound, merc, damage, crippling)

    @rule(
        merc=merc_ids,
        action=st.sampled_from(
            [
                infirmary.bandage,
                infirmary.dress,
                infirmary.stabilize,
                infirmary.repair,
                personnel.leave,
                personnel.rejoin,
                mercs.show,
            ]
        ),
    )
    def tend(self, merc, action):
        self.do(action, merc)

    @rule(
        action=st.sampled_from(
            [companies.show, infirmary.infirmary, infirmary.triage, marching.halt, ledger.pay_arrears]
        )
    )
    def order(self, action):
        self.do(action)

    @rule(place=st.sampled_from(["Eikby", "The moor"]), distance=st.integers(1, 90), forced=st.booleans())
    def go(self, place, distance, forced):
        self.do(marching.go, place, distance, marching.Changes(forced=forced))

    @rule()
    def rent(self):
        self.do(baggage.rent, baggage.PAIR)

    @rule(time=st.sampled_from(["4", "1/2"]))
    def look_for_work(self, time):
        self.do(search.search, 25, time, "modest")

    @rule(job=st.integers(1, 3), outcome=st.sampled_from(["triumph", "botched"]))
    def resolve(self, job, outcome):
        self.do(contracts.resolve, job, outcome)

    @rule(amount=st.integers(1, 14), unit=st.sampled_from(["hour", "phase", "deluke"]))
    def advance(self, amount, unit):
        at_once, by_ones = (Game(self.game.finish(), GM.caller, Dice(random.Random(amount)), None) for _ in range(2))
        advance.advance(at_once, amount, unit)
        for _ in range(amount):
            advance.advance(by_ones, 1, unit)
        assert (covered(at_once.finish()), self.books(at_once)) == (covered(by_ones.finish()), self.books(by_ones))
        self.do(advance.advance, amount, unit)

    @rule()
    def undo_the_last(self):
        if self.history:
            entry, before = self.history.pop()
            assert self.wait(act(self.runner, undo.undo)).title == f"Entry #{entry} is undone"
            assert covered(self.game.finish()) == before
            self.dead.clear()

    @rule(back=st.integers(2, 4))
    def undo_an_earlier_one(self, back):
        if len(self.history) < back:
            return
        (entry, before), (_, after), now = self.history[-back], self.history[1 - back], covered(self.game.finish())
        with suppress(Refusal):
            if not self.wait(act(self.runner, undo.undo, entry)).logged:  # it offers to take later ones too
                return
            restored = covered(self.game.finish())
            keys = {(kind, key) for state in (before, after, now) for kind in state for key in state[kind]}
            for kind, key in keys:
                old, new, current, result = (state.get(kind, {}).get(key) for state in (before, after, now, restored))
                assert result == (current if old == new else old)
            self.history.clear()
            self.dead.clear()

    @invariant()
    def each_treasury_is_its_ledger(self):
        db = self.runner.guilds.peek(GM.guild).db
        booked = self.wait(db.execute_fetchall("SELECT company, sum(amount) FROM ledger GROUP BY company"))
        assert dict(booked) == {company.id: company.treasury for company in self.game.all(Company).values()}

    @invariant()
    def hp_never_passes_its_maximum_and_the_dead_stay_dead(self):
        everyone = self.game.all(Merc).values()
        assert all(merc.hp_left <= merc.hp and (merc.hp_left > -5 * merc.hp or not merc.serving) for merc in everyone)
        dead = {merc.id for merc in everyone if merc.status == "dead"}
        assert self.dead <= dead
        self.dead = dead


class LongPlayInAWorld(LongPlay):
    living = True

    def books(self, game):
        """An unanswered incident is settled as the clock moves on, at whatever minute of the deluke it stood."""
        return [line.but(minute=line.minute // game.calendar.step_length) for line in game.ledger]

    @rule(duty=st.sampled_from(["everything", "off"]))
    def appoint_a_lieutenant(self, duty):
        self.do(officers.set_duty, duty)

    @rule()
    def follow_the_advice(self):
        advised = (choice.call for choice in companies.show(self.game).choices if choice.style == "primary")
        if (button := next(advised, None)) and not button.asks:
            self.buttons.insert(0, button)
            self.press(0)


TestLongPlay, TestLongPlayInAWorld = LongPlay.TestCase, LongPlayInAWorld.TestCase
TestLongPlay.settings = settings(max_examples=12 * ROUNDS, stateful_step_count=50)
TestLongPlayInAWorld.settings = settings(max_examples=4 * ROUNDS, stateful_step_count=50, phases=[Phase.generate])

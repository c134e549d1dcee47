"""A campaign without Discord, in which the GM sets up battles."""

import json
from datetime import UTC, datetime

from bot.actions import companies, mercs
from bot.rules.dice import Dice
from bot.rules.game import Actor, Campaign, Game
from bot.rules.records import Charter, HouseRules
from bot.rules.report import Roll
from bot.rules.text import plain
from bot.rulesets.middenhjem.battle.actions import contact, desk, forces
from bot.rulesets.middenhjem.battle.field.approach import GmWord
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.company import Company, Merc
from tests.harness import ScriptedDice, three_dice

US, THEM = "Ravens", "Wolves"
GM = 1
MOVING = GmWord(camp="moving")
UNSAID = GmWord()


class Field:
    def __init__(self):
        self.dice = ScriptedDice()
        charter = Charter(name="Test", ruleset="middenhjem", channel=1, gms=(GM,))
        self.game = Game(Campaign.blank(1, charter), Actor(GM), Dice(self.dice), datetime(2030, 1, 1, tzinfo=UTC))
        self.game.ruleset.begin(self.game)
        self.rules = self.game.rules(BattleRules)
        companies.found(self.game, US)

    @classmethod
    def even(cls, count=6):
        """The same infantry, and Tactics 12, on both sides."""
        field = cls().enlist("Infantry", count).force("Infantry", count)
        return field.skills(Tactics=12, Leadership=12, **{"Intelligence Analysis": 12})

    def skills(self, **levels):
        self.game.put(self.game.ruleset.record_class("sheet")(id=GM, stats=levels))
        return self

    def enlist(self, role, count=1, company=US, name=None, **traits):
        mercs.enlist(self.game, company, role, name, count, {"loyalty": 10, **traits})
        return self

    def force(self, role, count=1, **traits):
        forces.build(self.game, THEM, role, count, {}, traits)
        return self

    def temper(self, name, **commander):
        forces.build(self.game, THEM, None, None, {"temper": name, **commander}, {})
        return self

    def house(self, **chapters):
        self.game.put(HouseRules(changes=json.dumps(chapters)))
        self.rules = self.game.rules(BattleRules)
        return self

    def duty(self, duty="battles"):
        self.game.put(self.company.but(lieutenant=duty))
        return self

    def start(self, kind="pitched", confused=None, ours=UNSAID, theirs=UNSAID):
        self.told = contact.start(self.game, contact.Meeting(US, THEM, words=(ours, theirs)), kind, confused)
        return self

    def recon(self, *totals, terrain="hills", ours=UNSAID, theirs=UNSAID, then=()):
        self.dice.script(*three_dice(*totals), *then)
        self.told = contact.reconnoitre(self.game, contact.Meeting(US, THEM, terrain, words=(ours, theirs)))
        return self.told

    def round(self, ours, theirs, *totals, then=None, **additions):
        """Fight with these rolls for Tactics. Unless the dice that follow are given, no misfortune strikes."""
        self.dice.script(*three_dice(*totals or (10, 10)), *(then or ()), *[6] * 600)
        desk.give(self.game, ours, side=US, **additions)
        self.told = desk.give(self.game, theirs, side=THEM)
        return self.told

    def set(self, side, **changes):
        self.game.put(self.battle.with_side(side, **changes))
        return self

    @property
    def battle(self):
        return list(self.game.all(Battle).values())[-1]

    @property
    def company(self):
        return self.game.get(Company, 1)

    def merc(self, number):
        return self.game.get(Merc, number)

    def rolls(self, base):
        """The last card's rolls against a base, as the GM sees them."""
        lines = [line for part in self.told.parts for line in part.lines]
        return [line for line in lines if isinstance(line, Roll) and line.base and base in line.base[0]]

    def modifiers(self, side=0):
        return dict(self.rolls("Tactics")[side].modifiers)

    @property
    def text(self):
        return plain("\n".join([self.told.title, *(str(line) for part in self.told.parts for line in part.lines)]))

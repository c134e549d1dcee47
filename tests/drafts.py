"""A draft of a campaign with no runner and no file, for the rules alone."""

import random
from datetime import UTC, datetime

from bot.rules.dice import Dice
from bot.rules.game import Actor, Campaign, Game
from bot.rules.records import Charter

GM, PLAYER, RIVAL = Actor(10**17), Actor(10**17 + 1), Actor(10**17 + 2)
NOW = datetime(2026, 1, 1, tzinfo=UTC)


def draft(ruleset="middenhjem", seed=1, actor=GM):
    charter = Charter(name="Test", ruleset=ruleset, channel=5, gms=(GM.id,))
    game = Game(Campaign.blank(1, charter), actor, Dice(random.Random(seed)), NOW)
    game.ruleset.begin(game)
    return game


def afresh(game, actor=GM):
    """The next action's draft."""
    return Game(game.finish(), actor, game.dice, game.now)

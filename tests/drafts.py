"""A draft of a campaign with no runner and no file, for the rules alone."""

import random
from datetime import UTC, datetime, timedelta

from bot.actions.clock import advance
from bot.rules.action import ACTIONS
from bot.rules.dice import Dice
from bot.rules.game import WORLD, Actor, Campaign, Game
from bot.rules.records import Charter
from bot.rules.text import plain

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


def do(game, actor, action, *args, **kwargs):
    with game.acting_as(actor):
        return action(game, *args, **kwargs)


def press(game, actor, choice, answer=None):
    """A menu gets its first option, unless there is an answer."""
    action, args = ACTIONS[choice.call.action], dict(choice.call.args)
    if choice.call.asks:
        listed = action.takes_list(choice.call.asks)
        answer = answer or (choice.options[0].value if choice.options else "IQ 13" if listed else "0")
        args[choice.call.asks] = [answer] if listed else answer
    return do(game, actor, action.function, **action.revive(args))


def ticked(game):
    """The draft after the next daily tick, and its card."""
    after = Game(game.finish(), WORLD, game.dice, game.now + timedelta(days=1))
    return after, advance.tick(after)


def text_of(card):
    return plain("\n".join([card.title, *(str(line) for part in card.parts for line in (part.heading, *part.lines))]))

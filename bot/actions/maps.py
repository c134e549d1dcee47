"""/map, in the games that have one."""

from bot.rules.action import action
from bot.rules.game import Game
from bot.rules.report import Report


@action("map")
def show(game: Game) -> Report:
    return game.ruleset.map(game)

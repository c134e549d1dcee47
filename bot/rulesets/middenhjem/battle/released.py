"""Functions of the first release that Sellsword itself no longer calls. Their old import paths lead here."""

from bot.rules.game import Game
from bot.rules.report import Body, Report
from bot.rulesets.middenhjem.battle.actions.desk import card
from bot.rulesets.middenhjem.battle.field.intelligence import scouted, sighted
from bot.rulesets.middenhjem.battle.steps.endings import Ending, finish
from bot.rulesets.middenhjem.battle.steps.rounds import fight_round
from bot.rulesets.middenhjem.records.battle import Battle, Side


def fight(game: Game, battle: Battle) -> Report:
    return card(game, fight_round(game, battle))


def close(game: Game, battle: Battle, ending: Ending, *body: Body) -> Report:
    return card(game, [finish(game, battle, ending)], *body)


def rough_estimate(game: Game, foe: Side) -> str:
    return scouted(game, foe).lines[0]


def first_sight(game: Game, battle: Battle, side: int) -> list[str]:
    return sighted(game, battle, side).lines

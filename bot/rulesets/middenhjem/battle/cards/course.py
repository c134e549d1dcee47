"""A battle's course, as a picture. It shows only what the public cards of its rounds told."""

from bot.rules.game import Game
from bot.rules.pictures import MOST_ROUNDS, BattleCourse, Standing
from bot.rules.text import counted, sentence
from bot.rulesets.middenhjem.battle.field.line import names
from bot.rulesets.middenhjem.battle.field.tables import ROUT
from bot.rulesets.middenhjem.records.battle import Battle


def course(game: Game, battle: Battle) -> BattleCourse | None:
    """The picture of a battle's rounds, or None if none was fought. Of a very long battle it shows the last."""
    if not battle.rounds:
        return None
    standings, lost = [], (0, 0)
    for fought in battle.rounds:
        lost = min(ROUT, lost[0] + fought.casualties[0]), min(ROUT, lost[1] + fought.casualties[1])
        standings.append(Standing(casualties=lost, positions=fought.positions))
    first, second = map(sentence, names(game, battle))
    return BattleCourse(
        title="The course of the battle",
        caption=counted(len(standings), "round"),
        sides=(first, second),
        rounds=tuple(standings[-MOST_ROUNDS:]),
        first=max(0, len(standings) - MOST_ROUNDS) + 1,
    )

"""Hold: stay at a site that the foe is sure to attack, after the last deluke."""

from bot.rules.game import Game
from bot.rulesets.middenhjem.jobs.objectives.work import Work


class Hold(Work):
    against = "Hold the place against"

    def attack(self, game: Game, delukes: int, chance: int) -> int | None:
        return delukes

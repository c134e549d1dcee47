"""Guard: stay at a site that the foe may attack after any deluke, or not at all."""

from bot.rules.game import Game
from bot.rulesets.middenhjem.jobs.objectives.work import Work
from bot.rulesets.middenhjem.lots import draw, happens


class Guard(Work):
    against = "Guard against"
    may_be_quiet = True

    def attack(self, game: Game, delukes: int, chance: int) -> int | None:
        return draw(game, (1, delukes)) if happens(game, chance) else None

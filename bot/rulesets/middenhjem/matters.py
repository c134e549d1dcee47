"""What waits on a Middenhjem company."""

from collections.abc import Iterator

from bot.rules.game import Game
from bot.rules.matters import Matter
from bot.rulesets.middenhjem.battle import matters as battle
from bot.rulesets.middenhjem.records.company import Company


def matters(game: Game, company: Company) -> Iterator[Matter]:
    yield from battle.matters(game, company)

"""What a battle waits for."""

from collections.abc import Iterator

from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.tables import Settings
from bot.rulesets.middenhjem.battle.cards import billing, desk_button
from bot.rulesets.middenhjem.battle.sides import waiting_line
from bot.rulesets.middenhjem.records.battle import Battle
from bot.rulesets.middenhjem.records.company import Company


def matters(game: Game, company: Company) -> Iterator[Matter]:
    if company.battle is not None:
        battle = game.get(Battle, company.battle)
        yield Matter(
            key=f"battle:{battle.id}:{battle.round}",
            company=company.id,
            urgency=Urgency.PRESSING,
            text=f"in battle. {billing(game, battle)}. {waiting_line(game, battle)}".strip(),
            choices=[desk_button(battle)],
            quiet=not game.rules(Settings).patience,
        )

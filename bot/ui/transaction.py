"""What an action works with if it needs the store: to read the journal or a ledger, or to make or unmake a campaign."""

from dataclasses import dataclass, field

from bot.rules.game import Campaign, Game
from bot.rules.records import Charter
from bot.rules.report import Refusal
from bot.rules.ruleset import DEFAULT
from bot.store.guilds import GuildFile, Step
from bot.ui.callers import Origin

NOWHERE = Campaign.blank(0, Charter(name="Sellsword", ruleset=DEFAULT, channel=0))
"""Stands in for a campaign where there is none. Nothing done in it is stored."""


@dataclass
class Transaction:
    game: Game
    file: GuildFile
    origin: Origin
    stuck: str | None = None  # why the campaign's outbox is not getting through
    steps: list[Step] = field(default_factory=list)
    undoable: bool = True
    warnings: list[str] = field(default_factory=list)  # for the caller alone, after the card

    async def require_posting(self, channel: int) -> None:
        """Refuse a channel that the bot cannot post in. The action may begin again, so ask before any dice."""
        obstacle = await self.origin.obstacle(channel)
        if obstacle and obstacle.blocks:
            raise Refusal(f"{obstacle.text} Then try again.")
        if obstacle:
            self.warnings.append(obstacle.text)

    def turn_to(self, campaign: Campaign) -> Game:
        """Replace the draft with a fresh one of this campaign, which may be a new campaign."""
        self.game = Game(campaign, self.game.caller, self.game.dice, self.game.now)
        return self.game

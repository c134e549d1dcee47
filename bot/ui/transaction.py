"""What an action works with if it needs the store: to read the journal or a ledger, or to make or unmake a campaign."""

from dataclasses import dataclass, field

from bot.rules.game import Campaign, Game
from bot.rules.records import Charter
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

    def turn_to(self, campaign: Campaign) -> Game:
        """Go on with a draft of another campaign, which may be a new one."""
        self.game = Game(campaign, self.game.caller, self.game.dice, self.game.now)
        return self.game

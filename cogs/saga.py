"""/standings."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.rulesets.middenhjem.saga import cards
from bot.ui.interactions import run


class Saga(commands.Cog):
    @app_commands.command(extras={"ruleset": "middenhjem"})
    async def standings(self, interaction: Interaction) -> None:
        """See how the saga stands: each company's renown, who holds what, and the next front."""
        await run(interaction, cards.standings)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Saga())

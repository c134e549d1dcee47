"""/map."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.actions import maps
from bot.ui.interactions import run


class Map(commands.Cog):
    @app_commands.command()
    async def map(self, interaction: Interaction) -> None:
        """See the places, the ways between them and where everyone is. For Middenhjem and Traveller."""
        await run(interaction, maps.show)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Map())

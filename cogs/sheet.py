"""/sheet: the stats that a player's rolls use."""

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.actions import sheets
from bot.rulesets.middenhjem.roster import character_files
from bot.rulesets.middenhjem.roster.sheet_import import import_sheet
from bot.ui.interactions import run, run_upload
from bot.ui.options import FieldValues, Suggested

StatName = app_commands.Transform[str, Suggested(sheets.stat_names)]
StatValue = app_commands.Transform[str, FieldValues(sheets.stats, "stat")]


class Sheets(commands.GroupCog, name="sheet", description="Your character's stats"):
    @app_commands.command()
    async def show(self, interaction: Interaction, user: discord.User | None = None) -> None:
        """See your stats, and the defaults of those that you have not set.

        Args:
            user: For a GM: whose sheet
        """
        await run(interaction, sheets.show, user.id if user else None)

    @app_commands.command()
    async def set(
        self, interaction: Interaction, stat: StatName, value: StatValue, user: discord.User | None = None
    ) -> None:
        """Set one of your stats.

        Args:
            stat: Which one; in Middenhjem, any skill that you name
            value: Its new value, or the word default
            user: For a GM: whose sheet
        """
        await run(interaction, sheets.set_stat, stat, value, user.id if user else None)

    @app_commands.command(name="import", extras={"ruleset": "middenhjem"})
    async def import_(
        self, interaction: Interaction, file: discord.Attachment, user: discord.User | None = None
    ) -> None:
        """Take your name, IQ and skills from a GCS or GCA 5 character file.

        Args:
            file: The .gcs or .gca5 file
            user: For a GM: whose sheet
        """
        await run_upload(interaction, file, character_files.read, import_sheet, user.id if user else None)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Sheets())

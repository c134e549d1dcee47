"""/inbox, /help, /roll, /table, /clock, /log and /chronicle: what everyone reaches for."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.actions import inbox, reference, retelling
from bot.actions.clock import advance
from bot.ui import manual
from bot.ui.interactions import run
from bot.ui.options import AnyCompany, Suggested
from bot.ui.store_actions import chronicle, log

Topic = app_commands.Transform[str, Suggested(manual.topic_names, anywhere=True)]
TableName = app_commands.Transform[str, Suggested(reference.table_names, anywhere=True)]


class Reference(commands.Cog):
    @app_commands.command()
    async def help(self, interaction: Interaction, topic: Topic | None = None) -> None:
        """Learn how to play.

        Args:
            topic: A family of commands, privacy or about
        """
        await run(interaction, manual.show_help, topic)

    @app_commands.command()
    async def roll(self, interaction: Interaction, dice: str, label: str | None = None, private: bool = False) -> None:
        """Roll dice.

        Args:
            dice: Such as 3d, 2d6+1, D66, 1d6x10 or 3d6kh2; words after it are a label
            label: What the roll is for
            private: Keep it between you and the GMs
        """
        await run(interaction, reference.roll, dice, label, private)

    @app_commands.command()
    async def table(self, interaction: Interaction, name: TableName) -> None:
        """Look up a rule table, as this campaign plays it.

        Args:
            name: Which one
        """
        await run(interaction, reference.show_table, name)

    @app_commands.command()
    async def clock(self, interaction: Interaction) -> None:
        """See the date, the next tick and what lies ahead for your company."""
        await run(interaction, advance.show)

    @app_commands.command()
    async def log(self, interaction: Interaction, search: str | None = None, company: AnyCompany | None = None) -> None:
        """Read what has happened, newest first.

        Args:
            search: Words to look for, or an entry's number, such as #12
            company: Only what concerns this one
        """
        await run(interaction, log.log, search, company=company)

    @app_commands.command()
    async def inbox(self, interaction: Interaction) -> None:
        """See what waits on you, with its buttons, and what has happened since you last acted."""
        await run(interaction, inbox.show)

    @app_commands.command()
    async def chronicle(
        self, interaction: Interaction, company: AnyCompany | None = None, write: str | None = None
    ) -> None:
        """Read the story so far and get it as a file to keep, or add a line to it.

        Args:
            company: Whose; the whole campaign's if left out
            write: A line to add: a player's is for their company, and a GM's for everyone
        """
        if write is None:
            await run(interaction, chronicle.chronicle, company)
        else:
            await run(interaction, retelling.write, write, company)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Reference())

"""/hire, /roster and /merc, in every ruleset."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.actions import mercs
from bot.ui.interactions import run
from bot.ui.options import MercName, RoleName, Suggested

SkillName = app_commands.Transform[str, Suggested(mercs.skill_names)]


class Recruiting(commands.Cog):
    merc = app_commands.Group(name="merc", description="One of your mercenaries")

    @app_commands.command()
    async def hire(
        self, interaction: Interaction, role: RoleName, skill: SkillName | None = None, modifier: int = 0
    ) -> None:
        """Look for someone to hire.

        Args:
            role: Whom you want, such as a scout
            skill: The skill to search with; your company's best if left out
            modifier: A bonus or penalty; for GMs, unless the honour system is on
        """
        await run(interaction, mercs.hire, role, skill, modifier)

    @app_commands.command()
    async def roster(self, interaction: Interaction) -> None:
        """See who serves your company, and what they cost."""
        await run(interaction, mercs.roster)

    @merc.command()
    async def show(self, interaction: Interaction, merc: MercName) -> None:
        """See all that is known of a mercenary.

        Args:
            merc: Who
        """
        await run(interaction, mercs.show, merc)

    @merc.command()
    async def rename(self, interaction: Interaction, merc: MercName, name: str) -> None:
        """Give a mercenary another name.

        Args:
            merc: Who
            name: The new name
        """
        await run(interaction, mercs.rename, merc, name)

    @merc.command()
    async def dismiss(self, interaction: Interaction, merc: MercName) -> None:
        """Send a mercenary away. It asks first.

        Args:
            merc: Who
        """
        await run(interaction, mercs.dismiss, merc)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Recruiting())

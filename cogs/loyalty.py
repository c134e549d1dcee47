"""/loyalty and /check: Middenhjem's rolls on demand."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.rulesets.middenhjem import loyalty, skills
from bot.ui.interactions import run
from bot.ui.options import MercName, Suggested

Skill = app_commands.Transform[str, Suggested(skills.skill_names)]


class Loyalty(commands.Cog):
    ruleset = "middenhjem"
    loyalty_group = app_commands.Group(name="loyalty", description="Middenhjem: will they obey?")

    @loyalty_group.command(name="check")
    async def check_loyalty(
        self,
        interaction: Interaction,
        merc: MercName | None = None,
        reason: str | None = None,
        modifier: int = 0,
    ) -> None:
        """Roll Loyalty, for an order that goes against a merc's nature.

        Args:
            merc: Who; everyone if left out
            reason: What is asked of them
            modifier: A bonus or penalty; for GMs, unless the honour system is on
        """
        await run(interaction, loyalty.order, merc, reason, modifier)

    @app_commands.command()
    async def check(
        self,
        interaction: Interaction,
        skill: Skill | None = None,
        target: int | None = None,
        modifier: int = 0,
        label: str | None = None,
    ) -> None:
        """Roll 3d against a skill or an attribute.

        Args:
            skill: One from your sheet
            target: A level to roll against, in place of the sheet's
            modifier: A bonus or penalty
            label: What the roll is for
        """
        await run(interaction, skills.free_check, target, modifier, label, skill)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Loyalty())

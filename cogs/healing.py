"""/wound and /heal."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.rulesets.middenhjem.battle.actions import interventions
from bot.rulesets.middenhjem.health import infirmary
from bot.ui.interactions import run
from bot.ui.options import MercName, Suggested

Woundable = app_commands.Transform[str, Suggested(interventions.woundable_names)]


class Healing(commands.Cog):
    ruleset = "middenhjem"
    heal = app_commands.Group(name="heal", description="Middenhjem: first aid, surgery and recovery")

    @app_commands.command()
    async def wound(self, interaction: Interaction, merc: Woundable, damage: int, crippling: bool = False) -> None:
        """GM: injure a merc or a force's fighter, and roll all that follows.

        Args:
            merc: Who
            damage: HP lost
            crippling: Whether it cripples a limb
        """
        await run(interaction, interventions.wound, merc, damage, crippling)

    @heal.command()
    async def infirmary(self, interaction: Interaction) -> None:
        """See each patient's condition and next roll, worst first."""
        await run(interaction, infirmary.infirmary)

    @heal.command()
    async def triage(self, interaction: Interaction) -> None:
        """Set all hands to bandaging, minute by minute, until nobody bleeds."""
        await run(interaction, infirmary.triage)

    @heal.command()
    async def bandage(self, interaction: Interaction, merc: MercName) -> None:
        """Spend a minute of First Aid to stop a bleeding.

        Args:
            merc: The patient
        """
        await run(interaction, infirmary.bandage, merc)

    @heal.command()
    async def dress(self, interaction: Interaction, merc: MercName) -> None:
        """Spend half an hour of First Aid on a wound, once.

        Args:
            merc: The patient
        """
        await run(interaction, infirmary.dress, merc)

    @heal.command()
    async def stabilize(self, interaction: Interaction, merc: MercName) -> None:
        """Operate on someone who is in danger of dying.

        Args:
            merc: The patient
        """
        await run(interaction, infirmary.stabilize, merc)

    @heal.command()
    async def repair(self, interaction: Interaction, merc: MercName) -> None:
        """Operate on a lasting crippling, so that it mends in weeks and not months.

        Args:
            merc: The patient
        """
        await run(interaction, infirmary.repair, merc)

    @heal.command()
    async def bleed(self, interaction: Interaction, minutes: int) -> None:
        """GM: let the current company's wounded bleed, with no medic.

        Args:
            minutes: For how long
        """
        await run(interaction, infirmary.bleed, minutes)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Healing())

"""/troop: looking after those on the roster."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.rulesets.middenhjem.roster import improvements, personnel
from bot.ui.interactions import run
from bot.ui.options import CompanyName, MercName, Suggested

Grade = app_commands.Transform[str, Suggested(improvements.grade_names)]
TroopType = app_commands.Transform[str, Suggested(personnel.type_names)]


class Troop(commands.GroupCog, name="troop", description="Middenhjem: equipment, training and pay"):
    ruleset = "middenhjem"

    @app_commands.command()
    async def equip(self, interaction: Interaction, merc: MercName, grade: Grade) -> None:
        """Buy a merc new equipment, in a settlement or from your armorer. It quotes the price first.

        Args:
            merc: Who
            grade: How good
        """
        await run(interaction, improvements.equip, merc, grade)

    @app_commands.command()
    async def train(self, interaction: Interaction, merc: MercName) -> None:
        """Have your trainer try to raise a merc a grade, once an uke.

        Args:
            merc: Who
        """
        await run(interaction, improvements.train, merc)

    @app_commands.command(name="raise")
    async def give_raise(self, interaction: Interaction, merc: MercName, percent: int) -> None:
        """Pay a merc more, for their Loyalty.

        Args:
            merc: Who
            percent: Of their usual pay, on top of earlier raises; negative takes some back
        """
        await run(interaction, improvements.give_raise, merc, percent)

    @app_commands.command()
    async def leave(self, interaction: Interaction, merc: MercName) -> None:
        """Leave a merc in this settlement, resting and on pay.

        Args:
            merc: Who
        """
        await run(interaction, personnel.leave, merc)

    @app_commands.command()
    async def rejoin(self, interaction: Interaction, merc: MercName) -> None:
        """Pick up a merc whom you left in this settlement.

        Args:
            merc: Who
        """
        await run(interaction, personnel.rejoin, merc)

    @app_commands.command()
    async def join(
        self,
        interaction: Interaction,
        role: TroopType,
        ht: int | None = None,
        hp: int | None = None,
        name: str | None = None,
    ) -> None:
        """Put your own character on the roster, to march, fight and be wounded.

        Args:
            role: What they fight as
            ht: Their HT
            hp: Their full HP; the same as HT if left out
            name: Their name, if it is not on your sheet
        """
        await run(interaction, personnel.join, role, ht, hp, name)

    @app_commands.command()
    async def food(self, interaction: Interaction, company: CompanyName, fed: bool) -> None:
        """GM: say whether a company has the decent food that recovery needs.

        Args:
            company: Which one
            fed: Whether it has
        """
        await run(interaction, personnel.feed, company, fed)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Troop())

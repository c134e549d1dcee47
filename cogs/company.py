"""/company: its players and its money."""

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.actions import companies, gifts, ledger
from bot.rules.report import Refusal
from bot.rulesets.middenhjem import allying
from bot.rulesets.middenhjem.battle import officers
from bot.rulesets.middenhjem.records.company import Duty
from bot.rulesets.middenhjem.roster import quarters
from bot.ui.interactions import run
from bot.ui.options import AnyCompany, CompanyName, SettlementName
from bot.ui.store_actions import chart, ledger_pages, spreadsheets

MIDDENHJEM = {"ruleset": "middenhjem"}


def person(user: discord.User) -> int:
    if user.bot:
        raise Refusal("A bot cannot play. Choose a person.")
    return user.id


class Companies(commands.GroupCog, name="company", description="Your company: players and money"):
    @app_commands.command()
    async def found(self, interaction: Interaction, name: str, settlement: SettlementName | None = None) -> None:
        """Start a company, with you as the captain.

        Args:
            name: What it is called
            settlement: Where it starts; the campaign's first if left out
        """
        await run(interaction, companies.found, name, settlement)

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """See where your company is, and what could come next."""
        await run(interaction, companies.show)

    @app_commands.command()
    async def invite(self, interaction: Interaction, user: discord.User) -> None:
        """Let another player command your company too.

        Args:
            user: Who joins
        """
        await run(interaction, companies.invite, person(user))

    @app_commands.command()
    async def join(self, interaction: Interaction, company: AnyCompany) -> None:
        """Ask a company's captain to let you share the command.

        Args:
            company: Which one
        """
        await run(interaction, companies.join, company)

    @app_commands.command()
    async def remove(self, interaction: Interaction, user: discord.User) -> None:
        """Leave your company, or as the captain remove a player.

        Args:
            user: Who leaves
        """
        await run(interaction, companies.remove, user.id)

    @app_commands.command()
    async def captain(self, interaction: Interaction, user: discord.User) -> None:
        """Make another player the captain.

        Args:
            user: The new captain
        """
        await run(interaction, companies.name_captain, person(user))

    @app_commands.command(extras=MIDDENHJEM)
    async def deputy(self, interaction: Interaction, user: discord.User) -> None:
        """Middenhjem: let another player seal orders in battle too.

        Args:
            user: Who; the captain, to have no deputy
        """
        await run(interaction, officers.name_deputy, person(user))

    @app_commands.command(extras=MIDDENHJEM)
    async def lieutenant(self, interaction: Interaction, duty: Duty) -> None:
        """Middenhjem: let a lieutenant command while you are away.

        Args:
            duty: off; battles; or everything, from hiring to taking jobs
        """
        await run(interaction, officers.set_duty, duty)

    @app_commands.command(extras=MIDDENHJEM)
    async def ally(self, interaction: Interaction, company: AnyCompany, part: bool = False) -> None:
        """Middenhjem: ask another company to march and fight beside yours, or part from it.

        Args:
            company: The other one
            part: End the alliance
        """
        await run(interaction, allying.ally, company, part)

    @app_commands.command(name="quarters", extras=MIDDENHJEM)
    async def take_quarters(self, interaction: Interaction) -> None:
        """Middenhjem: rest in a settlement at no cost while you are away, or leave quarters again."""
        await run(interaction, quarters.quarters)

    @app_commands.command()
    async def switch(self, interaction: Interaction, company: CompanyName) -> None:
        """Choose the company that your commands act on. A GM can choose any.

        Args:
            company: Which one
        """
        await run(interaction, companies.switch, company)

    @app_commands.command()
    async def rename(self, interaction: Interaction, name: str) -> None:
        """Give your company another name.

        Args:
            name: The new name
        """
        await run(interaction, companies.rename, name)

    @app_commands.command()
    async def ledger(self, interaction: Interaction) -> None:
        """See every coin that has come in or gone out."""
        await run(interaction, ledger_pages.show_ledger)

    @app_commands.command(name="chart")
    async def show_chart(self, interaction: Interaction) -> None:
        """See the treasury over time, and the day that it would run dry."""
        await run(interaction, chart.show_chart)

    @app_commands.command()
    async def spend(self, interaction: Interaction, amount: int, note: str) -> None:
        """Take money out of the treasury.

        Args:
            amount: How much
            note: What it is for
        """
        await run(interaction, ledger.spend, amount, note)

    @app_commands.command()
    async def earn(self, interaction: Interaction, amount: int, note: str) -> None:
        """Put money into the treasury. For GMs, unless the honour system is on.

        Args:
            amount: How much
            note: Where it came from
        """
        await run(interaction, ledger.earn, amount, note)

    @app_commands.command()
    async def give(
        self,
        interaction: Interaction,
        amount: int,
        company: AnyCompany | None = None,
        user: discord.User | None = None,
        note: str | None = None,
    ) -> None:
        """Give money to another company in the same place, or to one of your players.

        Args:
            amount: How much
            company: The company that gets it
            user: The player who gets it
            note: What it is for
        """
        await run(interaction, gifts.give, amount, company, user.id if user else None, note or "")

    @app_commands.command()
    async def pay(self, interaction: Interaction) -> None:
        """Pay arrears, to the longest-serving first."""
        await run(interaction, ledger.pay_arrears)

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get your roster and your ledger as files for a spreadsheet."""
        await run(interaction, spreadsheets.export)

    @app_commands.command()
    async def disband(self, interaction: Interaction) -> None:
        """End your company, as the captain. It asks first."""
        await run(interaction, companies.disband)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Companies())

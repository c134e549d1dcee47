"""/traveller: worlds, recruiting drives, ranks, tickets and shares."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.rulesets.traveller import recruiting, settling, signing, star_map, tickets
from bot.rulesets.traveller.force import (
    casualties,
    own_types,
    payouts,
    personnel,
    ranks,
    recruits,
    scheme,
    selection,
    training,
)
from bot.rulesets.traveller.force.selection import Who
from bot.rulesets.traveller.sector import read_sector
from bot.ui.interactions import run, run_upload
from bot.ui.options import CompanyName, MercName, RoleName, SettlementName, Suggested

PayOffer = Transform[str, Suggested(recruiting.offer_names)]
PaceName = Transform[str, Suggested(recruiting.pace_names)]
TraitName = Transform[str, Suggested(recruits.trait_names)]
CustomName = Transform[str, Suggested(own_types.custom_names)]
RankName = Transform[str, Suggested(ranks.rank_names)]
ReadyRole = Transform[str, Suggested(signing.ready_roles)]
ServingRole = Transform[str, Suggested(selection.serving_roles)]


class Traveller(commands.GroupCog, name="traveller", description="Traveller: worlds, recruiting, ranks and shares"):
    ruleset = "traveller"

    @app_commands.command()
    async def world(self, interaction: Interaction, name: SettlementName, uwp: str, bases: str | None = None) -> None:
        """GM: add a world, or change one.

        Args:
            name: A new name, or one on the map
            uwp: Its profile, such as A788899-C
            bases: Any of naval, scout and pirate, or N, S and P, or none; unchanged if left out
        """
        await run(interaction, star_map.chart, name, uwp, bases)

    @app_commands.command()
    async def sector(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: add all the worlds of a sector file.

        Args:
            file: A sector from Traveller Map, in columns or with tabs, or a spreadsheet of worlds
        """
        await run_upload(interaction, file, read_sector, star_map.import_sector)

    @app_commands.command()
    async def worlds(self, interaction: Interaction, world: SettlementName | None = None) -> None:
        """See the best worlds to recruit on, or how one comes by its DM.

        Args:
            world: The one to explain; a list of all if left out
        """
        await run(interaction, star_map.show_worlds, world)

    @app_commands.command()
    async def goto(self, interaction: Interaction, world: SettlementName) -> None:
        """Take your company to another world. It asks first if that forfeits recruits.

        Args:
            world: Where
        """
        await run(interaction, star_map.goto, world)

    @app_commands.command()
    async def recruit(
        self,
        interaction: Interaction,
        role: RoleName,
        pay: PayOffer | None = None,
        pace: PaceName | None = None,
        trait: TraitName | None = None,
        modifier: int = 0,
    ) -> None:
        """Make an Admin check to find recruits. The first opens a drive.

        Args:
            role: The type that you want
            pay: More or less than the standard salary, such as +10%
            pace: Half or double the time, for the whole drive
            trait: Tough or Weak recruits
            modifier: A bonus or penalty; for GMs, unless the honour system is on
        """
        await run(interaction, recruiting.recruit, role, pay, pace, trait, modifier)

    @app_commands.command()
    async def drive(self, interaction: Interaction) -> None:
        """See your company's drives, and who is waiting to sign."""
        await run(interaction, recruiting.drives)

    @app_commands.command()
    async def sign(self, interaction: Interaction, role: ReadyRole, count: int | None = None) -> None:
        """Sign recruits whom a finished drive has found.

        Args:
            role: Their type
            count: How many; all if left out
        """
        await run(interaction, signing.sign, role, count)

    @app_commands.command()
    async def promote(
        self,
        interaction: Interaction,
        rank: RankName,
        merc: MercName | None = None,
        role: ServingRole | None = None,
        from_rank: RankName | None = None,
        count: int | None = None,
    ) -> None:
        """Give one recruit or many a new rank.

        Args:
            rank: The new rank
            merc: Who, by name; put commas between several
            role: Or those of this type
            from_rank: Only those who now hold this rank
            count: How many of them, the lowest-ranking and longest-serving first; all if left out
        """
        await run(interaction, personnel.promote, rank, Who(merc=merc, role=role, rank=from_rank, count=count))

    @app_commands.command()
    async def discharge(
        self,
        interaction: Interaction,
        merc: MercName | None = None,
        role: ServingRole | None = None,
        rank: RankName | None = None,
        count: int | None = None,
    ) -> None:
        """Send one recruit or many away. It asks first.

        Args:
            merc: Who, by name; put commas between several
            role: Or those of this type
            rank: Only those who hold this rank
            count: How many of them, the lowest-ranking and newest first; all if left out
        """
        await run(interaction, personnel.discharge, Who(merc=merc, role=role, rank=rank, count=count))

    @app_commands.command()
    async def casualty(
        self,
        interaction: Interaction,
        merc: MercName | None = None,
        role: ServingRole | None = None,
        rank: RankName | None = None,
        count: int | None = None,
        cause: str | None = None,
        random: bool = False,
        wounded: bool = False,
    ) -> None:
        """Record one recruit or many as dead or wounded. It asks first.

        Args:
            merc: Who, by name; put commas between several
            role: Or those of this type
            rank: Only those who hold this rank
            count: How many of them, the lowest-ranking and newest first; all if left out
            cause: How they fell, for the chronicle
            random: Draw that count at random, officers included
            wounded: They are out of action for some weeks, and not dead
        """
        who = Who(merc=merc, role=role, rank=rank, count=count)
        await run(interaction, casualties.casualty, who, cause, random=random, wounded=wounded)

    @app_commands.command()
    async def train(
        self,
        interaction: Interaction,
        skills: str,
        merc: MercName | None = None,
        role: ServingRole | None = None,
        rank: RankName | None = None,
        count: int | None = None,
    ) -> None:
        """Add or raise the skills of one recruit or many. A player's order may wait for the GM.

        Args:
            skills: Levels to reach or to gain, such as Leadership 1, Gun Combat +1
            merc: Who, by name; put commas between several
            role: Or those of this type
            rank: Only those who hold this rank
            count: How many of them, the lowest-ranking and longest-serving first; all if left out
        """
        await run(interaction, training.train, skills, Who(merc=merc, role=role, rank=rank, count=count))

    @app_commands.command()
    async def equip(
        self,
        interaction: Interaction,
        equipment: str,
        merc: MercName | None = None,
        role: ServingRole | None = None,
        rank: RankName | None = None,
        count: int | None = None,
        cost: int = 0,
    ) -> None:
        """Change what one recruit or many carry.

        Args:
            equipment: All that they carry from now on, or standard, or none; same replaces lost kit
            merc: Who, by name; put commas between several
            role: Or those of this type
            rank: Only those who hold this rank
            count: How many of them, the lowest-ranking and longest-serving first; all if left out
            cost: Credits for each recruit, paid from the treasury
        """
        await run(interaction, personnel.equip, equipment, Who(merc=merc, role=role, rank=rank, count=count), cost)

    @app_commands.command()
    async def scheme(self, interaction: Interaction, shares: bool | None = None) -> None:
        """See or choose how the force is paid: a full salary, or less and shares.

        Args:
            shares: Whether new recruits sign on the share scheme; a button then moves those who serve
        """
        await run(interaction, scheme.choose_scheme, shares)

    @app_commands.command()
    async def ticket(
        self,
        interaction: Interaction,
        name: str,
        fee: int,
        weeks: int,
        world: SettlementName | None = None,
        patron: str | None = None,
        advance: int = 0,
        details: str | None = None,
    ) -> None:
        """GM: offer a job. The first company to accept it has it.

        Args:
            name: What the ticket is called
            fee: The credits that it pays in all
            weeks: How long it lasts, once the company is there
            world: Where it is served; wherever the company is if left out
            patron: Who offers it
            advance: The part of the fee that is paid as it is accepted
            details: What is asked, for all to read
        """
        await run(interaction, tickets.post, name, fee, weeks, world, patron, advance, details)

    @app_commands.command()
    async def payout(
        self, interaction: Interaction, revenue: int, company: CompanyName | None = None, name: str | None = None
    ) -> None:
        """GM: pay a company its revenue, and divide the profit.

        Args:
            revenue: The credits that it is paid now; 0 divides just what it has booked
            company: Which one; your current one if left out
            name: What it is for, for the card, the ledger and the chronicle
        """
        await run(interaction, settling.payout, revenue, company, name)

    @app_commands.command()
    async def draw(self, interaction: Interaction, amount: int) -> None:
        """Take the commander's profit out of the treasury. It is no expense.

        Args:
            amount: How many credits
        """
        await run(interaction, payouts.draw, amount)

    @app_commands.command(name="type")
    async def recruit_type(
        self,
        interaction: Interaction,
        name: CustomName,
        skills: str | None = None,
        premium: int = 0,
        equipment: str | None = None,
        salary: int | None = None,
        dm: int | None = None,
        remove: bool = False,
    ) -> None:
        """Add a type of recruit of your own, or see, replace or remove one.

        Args:
            name: What it is called
            skills: Such as Medic 2, Gun Combat 0; the highest sets the salary
            premium: Percent more salary, for a rare skill or several primary ones
            equipment: Its standard equipment
            salary: For a GM: credits a month, in place of the guideline
            dm: For a GM: its recruiting DM, in place of that of the listed type whose skills it has
            remove: Remove the type instead
        """
        if remove:
            await run(interaction, own_types.remove_type, name)
        else:
            await run(interaction, own_types.define, name, skills, premium, equipment, salary, dm)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Traveller())

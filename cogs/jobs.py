"""/job: finding work, and a GM's part in it."""

from discord import Interaction, app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.rulesets.middenhjem.jobs import boards, contracts, search
from bot.rulesets.middenhjem.travel import charting
from bot.rulesets.middenhjem.world import lords
from bot.ui.interactions import run
from bot.ui.options import CompanyName, SettlementName, Suggested, SuggestedNumber

Advertising = Transform[int, SuggestedNumber(search.advertising_costs)]
Haste = Transform[str, Suggested(search.haste_names)]
Pay = Transform[str, Suggested(search.pay_names)]
Locale = Transform[str, Suggested(boards.locale_names)]
Outcome = Transform[str, Suggested(contracts.outcome_names)]
Holder = Transform[str, Suggested(charting.holder_names)]
Patron = Transform[str, Suggested(lords.lord_names)]
OpenJob = Transform[str, Suggested(contracts.open_names)]
HeldJob = Transform[str, Suggested(contracts.held_names)]
OpposableJob = Transform[str, Suggested(boards.opposable_names)]
PostedJob = Transform[str, Suggested(boards.posted_names)]


class Jobs(commands.GroupCog, name="job", description="Middenhjem: finding work"):
    ruleset = "middenhjem"

    @app_commands.command()
    async def search(
        self,
        interaction: Interaction,
        advertising: Advertising = 0,
        time: Haste | None = None,
        pay: Pay | None = None,
        jobs: int = 1,
        modifier: int = 0,
    ) -> None:
        """Look for work in this settlement.

        Args:
            advertising: What to spend on it, whatever the result
            time: How long to take; a hurried search is harder, but its offers open sooner
            pay: What you hold out for; fair if left out
            jobs: How many to look for at once
            modifier: A bonus or penalty; for GMs, unless the honour system is on
        """
        await run(interaction, search.search, advertising, time, pay, jobs, modifier)

    @app_commands.command()
    async def board(self, interaction: Interaction) -> None:
        """Read the jobs that are posted in this settlement."""
        await run(interaction, boards.board)

    @app_commands.command()
    async def list(self, interaction: Interaction) -> None:
        """See the job that you hold, and your offers. A GM sees every job."""
        await run(interaction, boards.show)

    @app_commands.command()
    async def accept(self, interaction: Interaction, job: OpenJob) -> None:
        """Take an offer, or a job from the board.

        Args:
            job: Which one
        """
        await run(interaction, contracts.accept, job)

    @app_commands.command()
    async def abandon(self, interaction: Interaction) -> None:
        """Give up your job, unpaid. It asks first."""
        await run(interaction, contracts.abandon)

    @app_commands.command()
    async def post(
        self,
        interaction: Interaction,
        task: str,
        fee: int,
        delukes: int,
        settlement: SettlementName | None = None,
        locale: Locale | None = None,
        site: SettlementName | None = None,
        distance: int | None = None,
        deadline: int | None = None,
        patron: Patron | None = None,
        details: str | None = None,
        force: Holder | None = None,
        opens: int | None = None,
        rumour: bool = False,
        against: OpposableJob | None = None,
    ) -> None:
        """GM: put a job on a settlement's board.

        Args:
            task: A short title
            fee: What it pays
            delukes: How long the work takes
            settlement: On whose board, if there are several
            locale: Where the notice hangs
            site: Where the work is, if not in the settlement; any name will do
            distance: Rôst to the site
            deadline: Delukes from its opening, that one included, by which it must be done
            patron: Who pays: a lord, or any other name; the settlement's lord if left out
            details: What the notice says
            force: A hidden force that meets the company as its work begins
            opens: In how many delukes it goes up; nobody sees it until then
            rumour: Show players a rumour of the force, and their odds against it
            against: Another job of yours, at the same site; the two holders fight there
        """
        await run(
            interaction,
            boards.post,
            task,
            fee,
            delukes,
            settlement,
            locale,
            site,
            distance,
            deadline,
            patron,
            details,
            force,
            opens,
            rumour,
            against,
        )

    @app_commands.command()
    async def withdraw(self, interaction: Interaction, job: PostedJob) -> None:
        """GM: take a job off its board.

        Args:
            job: Which one
        """
        await run(interaction, boards.withdraw, job)

    @app_commands.command()
    async def resolve(self, interaction: Interaction, job: HeldJob, outcome: Outcome) -> None:
        """GM: end a company's job, and pay its fee if it was earned.

        Args:
            job: Which one
            outcome: done, triumph, failed or botched
        """
        await run(interaction, contracts.resolve, job, outcome)

    @app_commands.command()
    async def qualify(self, interaction: Interaction, company: CompanyName, bonus: int) -> None:
        """GM: grant a company a bonus for over-qualification on its job searches.

        Args:
            company: Which one
            bonus: How much; 0 takes it away
        """
        await run(interaction, contracts.qualify, company, bonus)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Jobs())

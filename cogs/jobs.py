"""/job: finding work, and a GM's part in it."""

from discord import Interaction, app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.rules.middenhjem import jobs as work
from bot.ui.interactions import run
from bot.ui.options import CompanyName, SettlementName, Suggested, SuggestedNumber

Advertising = Transform[int, SuggestedNumber(work.advertising_costs)]
Haste = Transform[str, Suggested(work.haste_names)]
Pay = Transform[str, Suggested(work.pay_names)]
Locale = Transform[str, Suggested(work.locale_names)]
Outcome = Transform[str, Suggested(work.outcome_names)]
OpenJob = Transform[str, Suggested(work.open_names)]
HeldJob = Transform[str, Suggested(work.held_names)]
PostedJob = Transform[str, Suggested(work.posted_names)]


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
        await run(interaction, work.search, advertising, time, pay, jobs, modifier)

    @app_commands.command()
    async def board(self, interaction: Interaction) -> None:
        """Read the jobs that are posted in this settlement."""
        await run(interaction, work.board)

    @app_commands.command()
    async def list(self, interaction: Interaction) -> None:
        """See the job that you hold, and your offers. A GM sees every job."""
        await run(interaction, work.show)

    @app_commands.command()
    async def accept(self, interaction: Interaction, job: OpenJob) -> None:
        """Take an offer, or a job from the board.

        Args:
            job: Which one
        """
        await run(interaction, work.accept, job)

    @app_commands.command()
    async def abandon(self, interaction: Interaction) -> None:
        """Give up your job, unpaid. It asks first."""
        await run(interaction, work.abandon)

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
        patron: str | None = None,
        details: str | None = None,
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
            deadline: Delukes from now, this one included, by which it must be done
            patron: Who pays
            details: What the notice says
        """
        await run(
            interaction, work.post, task, fee, delukes, settlement, locale, site, distance, deadline, patron, details
        )

    @app_commands.command()
    async def withdraw(self, interaction: Interaction, job: PostedJob) -> None:
        """GM: take a job off its board.

        Args:
            job: Which one
        """
        await run(interaction, work.withdraw, job)

    @app_commands.command()
    async def resolve(self, interaction: Interaction, job: HeldJob, outcome: Outcome) -> None:
        """GM: end a company's job, and pay its fee if it was earned.

        Args:
            job: Which one
            outcome: done, triumph, failed or botched
        """
        await run(interaction, work.resolve, job, outcome)

    @app_commands.command()
    async def qualify(self, interaction: Interaction, company: CompanyName, bonus: int) -> None:
        """GM: grant a company a bonus for over-qualification on its job searches.

        Args:
            company: Which one
            bonus: How much; 0 takes it away
        """
        await run(interaction, work.qualify, company, bonus)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Jobs())

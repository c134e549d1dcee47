"""/campaign: starting a campaign, and a GM's control of it."""

from collections.abc import Iterable

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.actions import campaign
from bot.actions.house_rules import adoption
from bot.actions.timetable import schedule, time_zones
from bot.formats import export as export_file
from bot.formats import house_rules as rules_file
from bot.rules.action import call
from bot.rules.game import Game
from bot.rules.names import Suggestion, told_apart
from bot.rules.ruleset import DEFAULT, rulesets
from bot.rulesets.middenhjem.saga import war
from bot.rulesets.middenhjem.world import opening
from bot.ui.addresses import Request
from bot.ui.callers import run_by
from bot.ui.interactions import origin_of, run, run_upload, runner_of, submit
from bot.ui.options import FieldValues, Suggested
from bot.ui.store_actions import campaigns, exports


class OwnCampaigns(Suggested):
    """The campaigns that the caller is a GM of, from any channel."""

    async def suggestions(self, interaction: Interaction, game: Game) -> Iterable[Suggestion]:
        origin = origin_of(interaction)
        async with runner_of(interaction).guilds.open(origin.guild) as file:
            return [Suggestion(name) for name, _ in told_apart(run_by(origin, file.charters))]


CampaignName = app_commands.Transform[str, OwnCampaigns(anywhere=True)]
SettingName = app_commands.Transform[str, Suggested(campaign.setting_names)]
SettingValue = app_commands.Transform[str, FieldValues(campaign.setting_fields, "setting")]
Timezone = app_commands.Transform[str, Suggested(time_zones.timezone_names)]
Unit = app_commands.Transform[str, Suggested(lambda game: map(Suggestion, game.calendar.units))]


class Campaigns(commands.GroupCog, name="campaign", description="Start a campaign and run it"):
    @app_commands.command()
    @app_commands.choices(ruleset=[app_commands.Choice(name=r.name, value=r.key) for r in rulesets().values()])
    async def start(
        self,
        interaction: Interaction,
        ruleset: str = DEFAULT,
        name: str | None = None,
        gm_role: discord.Role | None = None,
        world: bool = False,
        saga: int | None = None,
    ) -> None:
        """Begin a campaign in this channel, with you as its GM. Takes Manage Server or Manage Channels.

        Args:
            ruleset: The game to play; Middenhjem if left out
            name: What the campaign is called
            gm_role: A role whose holders are GMs too
            world: Middenhjem: a living world, which makes its own map, jobs and foes
            saga: In a living world: how many ukes its war lasts, or 0 for none
        """
        await run(interaction, campaigns.start, ruleset, name, gm_role.id if gm_role else None, world, saga)

    @app_commands.command(extras={"ruleset": "middenhjem"})
    async def world(self, interaction: Interaction, size: int | None = None) -> None:
        """GM: make this Middenhjem campaign a living world. It shows the map first.

        Args:
            size: How many settlements it has in all
        """
        await run(interaction, opening.preview, size)

    @app_commands.command(extras={"ruleset": "middenhjem"})
    async def saga(self, interaction: Interaction, ukes: int | None = None) -> None:
        """GM: begin a war over the crown in this living world, change its length, or end it.

        Args:
            ukes: How many ukes it lasts in all; 0 ends it, or calls off the next
        """
        await run(interaction, war.arrange, ukes)

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """See the campaign's GMs, schedule, companies, settings and places."""
        await run(interaction, campaigns.show)

    @app_commands.command()
    async def gm(
        self,
        interaction: Interaction,
        user: discord.User | None = None,
        role: discord.Role | None = None,
        remove: bool = False,
    ) -> None:
        """GM: name another GM, or remove one. Manage Server or Manage Channels will also do.

        Args:
            user: A person
            role: A role whose holders are GMs
            remove: Take them off the list instead
        """
        await run(interaction, campaign.name_gm, user.id if user else None, role.id if role else None, remove)

    @app_commands.command()
    async def channel(self, interaction: Interaction, campaign: CampaignName | None = None) -> None:
        """GM: make this channel or thread the game channel.

        Args:
            campaign: Which one to move here, if the server has several
        """
        await submit(interaction, Request(call(campaigns.move_here), campaign))

    @app_commands.command()
    async def rename(self, interaction: Interaction, name: str) -> None:
        """GM: give the campaign another name.

        Args:
            name: The new name
        """
        await run(interaction, campaign.rename, name)

    @app_commands.command()
    async def set(self, interaction: Interaction, setting: SettingName, value: SettingValue) -> None:
        """GM: change a setting, such as the honour system.

        Args:
            setting: Which one
            value: on, off or a number
        """
        await run(interaction, campaign.set_setting, setting, value)

    @app_commands.command()
    async def schedule(
        self,
        interaction: Interaction,
        mode: schedule.Mode | None = None,
        every: str | None = None,
        at: str | None = None,
        days: str | None = None,
        timezone: Timezone | None = None,
        unit: Unit | None = None,
        ping: discord.Role | None = None,
    ) -> None:
        """GM: let time pass by itself, or be reminded to pass it.

        Args:
            mode: manual; remind, with an Advance button; or auto, which giving a time turns on
            every: Real time between ticks, such as day, 12h, 1d 18h or other Friday
            at: A time of day, such as 18:00, 6pm or noon
            days: Only on these weekdays, such as mon thu or weekends
            timezone: Where that time holds, such as Oslo, CET or UTC+2; the campaign remembers it
            unit: The game time that a tick passes, if not one step of the calendar
            ping: A role to ping as the calendar turns, such as on payday; @everyone means nobody
        """
        role = None if ping is None else 0 if ping.is_default() else ping.id
        await run(interaction, schedule.arrange, mode, every, at, days, timezone, unit, role)

    @app_commands.command()
    async def pause(self, interaction: Interaction) -> None:
        """GM: stop the ticks, for a holiday."""
        await run(interaction, schedule.pause)

    @app_commands.command()
    async def resume(self, interaction: Interaction) -> None:
        """GM: start the ticks again. None are made up."""
        await run(interaction, schedule.resume)

    @app_commands.command()
    async def rules(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        """GM: get the rule tables as a file to edit, or upload your house rules.

        Args:
            file: TOML, whole or with just the keys that you change; leave it out to get the tables
        """
        if file is None:
            await run(interaction, exports.show_rules)
        else:
            await run_upload(interaction, file, rules_file.read, adoption.preview)

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """GM: get the whole campaign and its journal as one file, privately."""
        await run(interaction, exports.export_campaign)

    @app_commands.command()
    async def restore(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Bring an exported campaign to this channel, as its GM. Takes Manage Server or Manage Channels.

        Args:
            file: What /campaign export gave; if it gave several, one at a time
        """
        await run_upload(interaction, file, export_file.read_any, exports.restore)

    @app_commands.command()
    async def delete(self, interaction: Interaction) -> None:
        """GM: erase the campaign for good. It asks first."""
        await run(interaction, campaigns.delete)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Campaigns())

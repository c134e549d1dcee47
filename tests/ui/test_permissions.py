import discord
import pytest

from tests.archives import exported


def channel_where(table, who, **permissions):
    return table.guild.create_text_channel("place", overwrites={who: discord.PermissionOverwrite(**permissions)})


async def deny_the_bot(table, channel, **permissions):
    place = table.env.bot.get_channel(channel.id)
    await place.set_permissions(place.guild.me, **dict.fromkeys(permissions, False))
    await table.env.settle()


@pytest.mark.parametrize(
    ("permission", "named"),
    [("view_channel", "View Channel"), ("send_messages", "Send Messages"), ("embed_links", "Embed Links")],
)
async def test_a_campaign_is_not_put_where_the_bot_cannot_post(ravens, permission, named):
    file, place = await exported(ravens), ravens.guild.create_text_channel("place")
    await deny_the_bot(ravens, place, **{permission: True})
    for command, options in (("start", {}), ("channel", {}), ("restore", {"file": file})):
        assert named in await ravens.gm.refused(f"campaign {command}", channel=place, **options)


async def test_no_schedule_is_armed_where_the_bot_cannot_post(ravens):
    opening, chat = ravens.posted()[0], ravens.guild.create_text_channel("chat")
    await ravens.gm("campaign schedule", mode="auto")
    await deny_the_bot(ravens, ravens.channel, send_messages=True)
    await ravens.gm("campaign pause")
    assert "Send Messages" in await ravens.gm.refused("campaign resume")
    assert "Send Messages" in await ravens.gm.refused("campaign schedule", mode="remind", channel=chat)
    assert "Send Messages" in await ravens.gm.press(opening, "Daily auto", refused=True)
    await ravens.gm("campaign schedule", mode="manual")


async def test_without_attach_files_a_campaign_starts_with_a_warning(table):
    await deny_the_bot(table, table.channel, attach_files=True)
    assert not (await table.gm("campaign start")).private
    [warning] = table.gm.last.followups
    assert warning.ephemeral and "Attach Files" in warning.embeds[0].description


async def test_a_thread_needs_its_own_permission_and_a_private_one_an_invitation(table):
    thread = await table.env.bot.get_channel(table.channel.id).create_thread(name="secret")
    await thread.add_user(discord.Object(table.gm.id))
    [handle] = table.channel.threads
    await thread.leave()
    await deny_the_bot(table, table.channel, manage_threads=True)
    assert "Mention me" in await table.gm.refused("campaign start", channel=handle)
    await deny_the_bot(table, table.channel, send_messages_in_threads=True)
    assert "Send Messages in Threads" in await table.gm.refused("campaign start", channel=handle)


async def test_managing_another_channel_makes_nobody_a_gm_here(ravens):
    theirs = channel_where(ravens, ravens.rival.actor, manage_channels=True)
    assert "whoever manages" in await ravens.rival.refused("campaign gm", user=ravens.rival, channel=theirs)
    await ravens.env.bot.get_channel(ravens.channel.id).delete()
    assert "channel is gone" in await ravens.rival.refused("campaign gm", user=ravens.rival, channel=theirs)
    await ravens.rival("campaign start", channel=theirs)


async def test_managing_the_game_channel_or_every_channel_counts_from_anywhere(table):
    game = channel_where(table, table.rival.actor, manage_channels=True)
    await table.gm("campaign start", channel=game)
    await table.rival("campaign gm", user=table.player)
    stewards = table.guild.create_role("Stewards", permissions=discord.Permissions(manage_channels=True))
    await table.seat("steward", stewards)("campaign gm", user=table.rival)

"""What a member and the bot may do in a channel. These may call Discord, so never use them under a guild's lock."""

import discord

from bot.rules.report import Refusal
from bot.rules.text import channel, command, listed
from bot.ui.callers import Obstacle
from bot.ui.failures import UNDELIVERED
from bot.ui.markup import link

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)

_Channel = discord.abc.GuildChannel | discord.Thread


def invite_url(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def is_manager(permissions: discord.Permissions) -> bool:
    return permissions.manage_guild or permissions.manage_channels


def role_ids(member: discord.Member) -> frozenset[int]:
    """A member's roles, with @everyone. `Member.roles` is empty in a server that has only the commands."""
    return frozenset((member.guild.id, *member._roles))


def is_private_thread(place: object) -> bool:
    return isinstance(place, discord.Thread) and place.is_private()


def is_silent(guild: discord.Guild | None, channel_id: int, role_id: int) -> bool:
    """Whether the bot's mention of a role in a channel would notify nobody. It reads the cache, and calls nothing."""
    if not guild or not (found := guild.get_role(role_id)) or found.is_default():
        return True
    place = guild.get_channel(channel_id)  # for a thread, the bot's permissions in the server decide
    allowed = place.permissions_for(guild.me) if place else guild.me.guild_permissions
    return not (found.mentionable or allowed.mention_everyone)


def has_only_commands(interaction: discord.Interaction) -> bool:
    """Whether the server has installed the commands without the bot's own user."""
    return interaction.guild_id is not None and interaction.client.get_guild(interaction.guild_id) is None


async def sees(interaction: discord.Interaction, channel_id: int) -> bool | None:
    """Whether the caller can see a channel. None if it is gone or hidden from the bot, which then cannot tell."""
    found, member = await _visible(interaction, channel_id), interaction.user
    if not found or not isinstance(member, discord.Member):
        return None
    permissions = found.permissions_for(member)
    return permissions.view_channel and await _is_invited(found, member.id, permissions)


async def manages(interaction: discord.Interaction, channel_id: int) -> bool:
    """Whether the caller may manage that channel, or the whole server."""
    member = interaction.user
    if not isinstance(member, discord.Member):
        return False
    if interaction.permissions.manage_guild or is_manager(member.guild_permissions):
        return True
    found = await _visible(interaction, channel_id)
    return bool(found and is_manager(found.permissions_for(member)))


async def obstacle(interaction: discord.Interaction, channel_id: int) -> Obstacle | None:
    """Find what keeps the bot from posting in a channel by itself. A reply to a command needs no permission."""
    if has_only_commands(interaction):
        invite = link("Invite me", invite_url(interaction.application_id))
        return Obstacle(
            "This server has my commands, but I am not a member of it, so I cannot post ticks or cards by myself. "
            f"Someone with Manage Server mends that here: {invite}."
        )
    assert interaction.guild
    me, where = interaction.guild.me, channel(channel_id)
    if channel_id == interaction.channel_id:
        found: object = interaction.channel
        permissions = interaction.app_permissions
    elif visible := await _visible(interaction, channel_id):
        found, permissions = visible, visible.permissions_for(me)
    else:
        return Obstacle(
            f"I cannot see {where}, or it is gone. Give me View Channel there, or mention me if it is a private "
            f"thread; or choose another with {command('campaign channel')}."
        )
    if missing := _missing(found, permissions):
        return Obstacle(f"I cannot post in {where}. Give me {listed(missing)} there.")
    if not await _is_invited(found, me.id, permissions):
        return Obstacle(f"I cannot post in {where}, which is a private thread. Mention me there to invite me.")
    if not permissions.attach_files:
        return Obstacle(f"Cards in {where} come without their pictures until I have Attach Files there.", blocks=False)
    return None


def _missing(place: object, permissions: discord.Permissions) -> list[str]:
    needed = {"View Channel": permissions.view_channel}
    if isinstance(place, discord.Thread):
        needed["Send Messages in Threads"] = permissions.send_messages_in_threads
        needed["Manage Threads (the thread is locked)"] = permissions.manage_threads or not place.locked
    else:
        needed["Send Messages"] = permissions.send_messages
    needed["Embed Links"] = permissions.embed_links
    return [name for name, held in needed.items() if not held]


async def _visible(interaction: discord.Interaction, channel_id: int) -> _Channel | None:
    """Find the channel, unless it is gone or hidden from the bot."""
    guild = interaction.guild
    if not guild or has_only_commands(interaction):
        return None
    try:
        # An archived thread is not cached.
        found = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        return found if found.permissions_for(guild.me).view_channel else None
    except (discord.NotFound, discord.Forbidden, discord.ClientException):  # the last: a thread with no known parent
        return None
    except UNDELIVERED as error:
        raise _no_answer(channel_id) from error


async def _is_invited(place: object, user_id: int, permissions: discord.Permissions) -> bool:
    """Whether a user is a member of a private thread. Any other channel needs no invitation."""
    if not isinstance(place, discord.Thread) or not place.is_private() or permissions.manage_threads:
        return True
    try:
        await place.fetch_member(user_id)
    except (discord.NotFound, discord.Forbidden):
        return False
    except UNDELIVERED as error:
        raise _no_answer(place.id) from error
    return True


def _no_answer(channel_id: int) -> Refusal:
    return Refusal(f"Discord would not tell me about {channel(channel_id)}. Try again in a moment.")

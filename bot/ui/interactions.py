"""Where Discord meets the runner. Commands, buttons, menus and forms share one error path."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, Concatenate, Protocol, TypeVar, cast

import discord

from bot.rules import limits
from bot.rules.action import Act, P, action_of, call
from bot.rules.game import Actor
from bot.rules.report import Reader, Refusal, Report, Tone, view
from bot.rules.text import bold, quoted
from bot.ui import addresses
from bot.ui.addresses import Request
from bot.ui.callers import Origin
from bot.ui.markup import fit
from bot.ui.responder import InteractionResponder
from bot.ui.runner import Runner, refusal_report

log = logging.getLogger(__name__)

T = TypeVar("T")

_LONGEST_BOX = 4000


class _HasRunner(Protocol):
    runner: Runner


def runner_of(interaction: discord.Interaction) -> Runner:
    return cast(_HasRunner, interaction.client).runner


def origin_of(interaction: discord.Interaction) -> Origin:
    member = interaction.user
    if not interaction.guild_id or not isinstance(member, discord.Member):
        raise Refusal("Sellsword works in a server's channels, not in direct messages.")
    return Origin(
        guild=interaction.guild_id,
        caller=Actor(member.id, frozenset(role.id for role in member.roles if role)),
        channel=interaction.channel_id or 0,
        parent=getattr(interaction.channel, "parent_id", None),
        manager=interaction.permissions.manage_guild or interaction.permissions.manage_channels,
        sees=partial(_sees, member),
    )


async def _sees(member: discord.Member, channel_id: int) -> bool | None:
    try:
        # An archived thread is not cached.
        channel = member.guild.get_channel_or_thread(channel_id) or await member.guild.fetch_channel(channel_id)
    except discord.NotFound:
        return None
    except discord.Forbidden:
        return False
    permissions = channel.permissions_for(member)
    if isinstance(channel, discord.Thread) and channel.is_private() and not permissions.manage_threads:
        try:
            await channel.fetch_member(member.id)
        except (discord.NotFound, discord.Forbidden):
            return False
    return permissions.view_channel


def failure_report(error: Exception) -> Report:
    """What the user is told of an error. A bug is logged under a reference that they are shown."""
    if isinstance(error, Refusal):
        return refusal_report(Refusal(str(error)))
    reference = secrets.token_hex(4)
    log.error("Internal error %s", reference, exc_info=error)
    return view(
        "Something went wrong",
        f"That is a bug in the bot, and nothing was changed. Give whoever runs it the reference {bold(reference)}.",
        tone=Tone.BAD,
    )


@asynccontextmanager
async def answering(interaction: discord.Interaction) -> AsyncIterator[InteractionResponder]:
    responder = InteractionResponder(interaction)
    try:
        yield responder
    except Exception as error:
        await responder.privately(runner_of(interaction).renderer.card(failure_report(error), Reader()))
    finally:
        responder.done()


async def submit(interaction: discord.Interaction, request: Request) -> None:
    async with answering(interaction) as responder:
        await runner_of(interaction).act(origin_of(interaction), request, responder)


async def run(interaction: discord.Interaction, action: Act[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
    """Take an action for a slash command, and answer it."""
    await submit(interaction, Request(call(action, *args, **kwargs)))


async def run_upload(
    interaction: discord.Interaction,
    file: discord.Attachment,
    read: Callable[[bytes], T],
    action: Callable[Concatenate[Any, T, P], Report | Awaitable[Report]],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """The same for a command with a file: check the caller and the size, then parse it off the loop."""
    async with answering(interaction) as responder:
        runner, origin = runner_of(interaction), origin_of(interaction)
        await runner.look(origin, action_of(action))
        if file.size > limits.UPLOAD_BYTES:
            raise Refusal(
                f"{quoted(file.filename)} has {file.size:,} bytes. I take at most {limits.UPLOAD_BYTES >> 20} MiB."
            )
        try:
            content = await file.read()
        except discord.HTTPException as error:
            raise Refusal(f"Discord would not give me {quoted(file.filename)}. Attach it again.") from error
        parsed = await asyncio.to_thread(read, content)
        await runner.act(origin, Request(call(action, parsed, *args, **kwargs)), responder)


async def on_interaction(interaction: discord.Interaction) -> None:
    """Route a press by its id alone. No view is kept in memory, so all of them outlast a restart."""
    data = cast(dict[str, Any], interaction.data or {})
    custom_id, message = data.get("custom_id"), interaction.message
    if not custom_id or not message:
        return
    async with answering(interaction) as responder:
        answer = data.get("values")
        if interaction.type is discord.InteractionType.modal_submit:
            answer = [data["components"][0]["component"]["value"]]
        request = addresses.parse(custom_id.removeprefix(addresses.ASK), f"{message.id}:{message.edited_at}", answer)
        if not request:
            raise Refusal("This button is not one that I know.")
        runner, origin = runner_of(interaction), origin_of(interaction)
        if custom_id.startswith(addresses.ASK):
            await interaction.response.send_modal(_form(message, custom_id, await runner.form(origin, request)))
        else:
            await runner.act(origin, request, responder)


def _form(message: discord.Message, custom_id: str, box: tuple[str, str] | None) -> discord.ui.Modal:
    """A form that is titled as the button that opens it. Without a `box` of its own, it has one line."""
    buttons = [child for row in message.components for child in getattr(row, "children", ())]
    title = fit(next((button.label for button in buttons if button.custom_id == custom_id), "Sellsword"), 45)
    form = discord.ui.Modal(title=title, custom_id=custom_id.removeprefix(addresses.ASK))
    label, text = box or (title, None)
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="answer",
        style=discord.TextStyle.paragraph if box else discord.TextStyle.short,
        default=text and fit(text, _LONGEST_BOX),
        max_length=_LONGEST_BOX if box else limits.NOTE,
    )
    form.add_item(discord.ui.Label(text=fit(label, 45), component=field))
    form.stop()
    return form

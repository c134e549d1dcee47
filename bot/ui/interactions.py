"""Turns commands, buttons, menus and forms into requests to the runner, and answers their errors."""

import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, Concatenate, Protocol, TypeVar, cast

import discord

from bot.rules import limits
from bot.rules.action import Act, Box, P, action_of, call
from bot.rules.game import Actor, Game
from bot.rules.report import Choice, Reader, Refusal, Report, Tone, view
from bot.rules.text import bold, quoted
from bot.store.threads import in_thread
from bot.ui import addresses, permissions
from bot.ui.addresses import Request
from bot.ui.callers import Origin, TooLate
from bot.ui.failures import UNDELIVERED
from bot.ui.markup import fit
from bot.ui.responder import InteractionResponder, Lags
from bot.ui.runner import Runner, refusal_report

log = logging.getLogger(__name__)

T = TypeVar("T")

_LONGEST_BOX = 4000


class _HasRunner(Protocol):
    runner: Runner
    lags: Lags


def runner_of(interaction: discord.Interaction) -> Runner:
    return cast(_HasRunner, interaction.client).runner


def responder_of(interaction: discord.Interaction) -> InteractionResponder:
    """Get the interaction's responder. The first call makes it, which starts the timer that defers."""
    if "responder" not in interaction.extras:
        interaction.extras["responder"] = InteractionResponder(interaction, cast(_HasRunner, interaction.client).lags)
    return cast(InteractionResponder, interaction.extras["responder"])


def origin_of(interaction: discord.Interaction) -> Origin:
    member = interaction.user
    if not interaction.guild_id or not isinstance(member, discord.Member):
        raise Refusal("Sellsword works in a server's channels, not in direct messages.")
    return Origin(
        guild=interaction.guild_id,
        caller=Actor(member.id, permissions.role_ids(member)),
        channel=interaction.channel_id or 0,
        parent=getattr(interaction.channel, "parent_id", None),
        is_private_thread=permissions.is_private_thread(interaction.channel),
        manager=permissions.is_manager(interaction.permissions),
        sees=partial(permissions.sees, interaction),
        manages=partial(permissions.manages, interaction),
        obstacle=partial(permissions.obstacle, interaction),
        require_waiting=lambda: responder_of(interaction).require_waiting(),
    )


def failure_report(error: Exception) -> Report:
    """Make the card that tells a user of an error. A bug is logged under a reference that they are shown."""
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
    responder = responder_of(interaction)
    try:
        yield responder
    except TooLate:
        log.info("Dropped an interaction of guild %s, which Discord had given up on", interaction.guild_id)
    except Exception as error:
        await responder.privately(runner_of(interaction).renderer.card(failure_report(error), Reader()))
    finally:
        responder.done()


async def submit(interaction: discord.Interaction, request: Request) -> None:
    async with answering(interaction) as responder:
        await responder.require_in_time()
        await runner_of(interaction).act(origin_of(interaction), request, responder)


async def run(interaction: discord.Interaction, action: Act[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
    """Take an action for a slash command, and answer it."""
    await submit(interaction, Request(call(action, *args, **kwargs)))


async def run_form(
    interaction: discord.Interaction,
    action: Callable[..., Report],
    button: Callable[Concatenate[Game, P], Choice],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Open an action's form for a slash command. `button` checks the options, and gives the call and the title."""
    async with answering(interaction) as responder:
        runner, origin = runner_of(interaction), origin_of(interaction)
        game = await runner.look(origin, action_of(action))
        choice = button(game, *args, **kwargs)
        boxes = [(box, "") for box in action_of(action).form]
        await responder.open_form(_form(choice.label, addresses.carried(game.id, 0, choice.repeatable()), boxes))


async def run_upload(
    interaction: discord.Interaction,
    file: discord.Attachment,
    read: Callable[[bytes], T],
    action: Callable[Concatenate[Any, T, P], Report | Awaitable[Report]],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Take an action for a command with a file. The caller and the size are checked before it is parsed."""
    async with answering(interaction) as responder:
        await responder.require_in_time()
        runner, origin = runner_of(interaction), origin_of(interaction)
        await runner.look(origin, action_of(action))
        if file.size > limits.UPLOAD_BYTES:
            raise Refusal(
                f"{quoted(file.filename)} has {file.size:,} bytes. I take at most {limits.UPLOAD_BYTES >> 20} MiB."
            )
        async with runner.uploads.of(origin.guild):
            try:
                content = await file.read()
            except UNDELIVERED as error:
                raise Refusal(f"Discord would not give me {quoted(file.filename)}. Attach it again.") from error
            parsed = await in_thread(read, content)
            await runner.act(origin, Request(call(action, parsed, *args, **kwargs)), responder)


async def on_interaction(interaction: discord.Interaction) -> None:
    """Route a press by its id alone. No view is kept in memory, so all of them outlast a restart."""
    data = cast(dict[str, Any], interaction.data or {})
    custom_id, message = data.get("custom_id"), interaction.message
    if not custom_id:
        return
    async with answering(interaction) as responder:
        card = f"{message.id}:{message.edited_at}" if message else ""  # a form that a command opened has none
        if interaction.type is discord.InteractionType.modal_submit:
            texts = [box["component"].get("value") or "" for box in data["components"]]
            request = addresses.parse_form(custom_id, card, texts)
        else:
            request = addresses.parse(custom_id.removeprefix(addresses.ASK), card, data.get("values"))
        if not request:
            raise Refusal("This button is not one that I know.")
        runner, origin = runner_of(interaction), origin_of(interaction)
        if custom_id.startswith(addresses.ASK) and (boxes := await runner.form(origin, request)) is not None:
            await responder.open_form(_form(_label(message, custom_id), custom_id, boxes))
        else:
            await responder.require_in_time()
            await runner.act(origin, request, responder)
    if "values" in data and message and not message.flags.ephemeral:
        await _reset_menus(message)


async def _reset_menus(message: discord.Message) -> None:
    """Edit a message to reset its menus. A client sends nothing for the option that a menu already shows."""
    same = discord.ui.View.from_message(message, timeout=None)
    same.stop()
    try:
        await message.edit(view=same)
    except UNDELIVERED as error:
        log.info("A menu could not be reset: %s", error)


def _label(message: discord.Message | None, custom_id: str) -> str:
    """Find the label of the button that was pressed."""
    buttons = [child for row in (message.components if message else ()) for child in getattr(row, "children", ())]
    return next((button.label for button in buttons if button.custom_id == custom_id), "Sellsword")


def _form(title: str, custom_id: str, boxes: Sequence[tuple[Box, str]]) -> discord.ui.Modal:
    """Make a form. Given no boxes, it has one, labelled with its title."""
    form = discord.ui.Modal(title=fit(title, 45), custom_id=addresses.of_form(custom_id))
    for position, (box, text) in enumerate(boxes or [(Box("answer", title), "")]):
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=box.parameter if position else "answer",
            style=discord.TextStyle.paragraph if box.long else discord.TextStyle.short,
            default=fit(text, _LONGEST_BOX) or None,
            placeholder=box.example or None,
            required=box.required,
            max_length=_LONGEST_BOX if box.long else limits.NOTE,
        )
        form.add_item(discord.ui.Label(text=fit(box.label, 45), component=field))
    form.stop()
    return form

"""Answers one Discord interaction: in one call if there is time, and otherwise after a private defer.

Discord allows three seconds for the first response, uploads included. So files are sent after their card.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from contextvars import Context, copy_context

import discord

from bot.rules.report import File, Reader, Tone, view
from bot.rules.text import bold, listed
from bot.ui.callers import TooLate
from bot.ui.cards import Card, Renderer, uploads
from bot.ui.failures import ALREADY_ANSWERED, UNDELIVERED, code_of, rejects_the_card

log = logging.getLogger(__name__)

DEADLINE = 3.0  # seconds
PATIENCE = 2.0  # of those
OUT_OF_STEP = 1.5

_FILES_A_MESSAGE = 10
_BYTES_A_MESSAGE = 24 * 2**20

_Edit = Callable[..., Awaitable[object]]


class Lags:
    """Estimates the error of the host's clock, from the apparent age of the last few timely interactions."""

    def __init__(self) -> None:
        self._seconds: deque[float] = deque(maxlen=5)

    @property
    def usual(self) -> float:
        return min(self._seconds, default=0)

    def add(self, seconds: float) -> None:
        if seconds - self.usual > DEADLINE:  # it was in time, so the clock has jumped
            self._seconds.clear()
        self._seconds.append(seconds)


class InteractionResponder:
    def __init__(self, interaction: discord.Interaction, lags: Lags | None = None) -> None:
        self._interaction = interaction
        self._lags = lags or Lags()
        self._lag = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        self._delay = self._lag - self._lags.usual
        self._deferral: asyncio.Task[bool] | None = None
        self._answered = False
        patience = PATIENCE - min(max(self._delay, 0), OUT_OF_STEP)
        # Set from an empty context, so that the deadline runs on real time under a simulated clock too.
        self._timer = Context().run(asyncio.get_running_loop().call_later, patience, copy_context().run, self._defer)

    @property
    def deferred(self) -> bool:
        return self._deferral is not None

    def require_waiting(self) -> None:
        """Raise `TooLate` if the defer has failed. Discord has then shown an error, and the user will try again."""
        if self._deferral and self._deferral.done() and not self._deferral.result():
            raise TooLate

    async def require_in_time(self) -> None:
        """Raise `TooLate` for a late interaction. One that looks late is deferred, as our clock may be wrong."""
        if abs(self._delay) > OUT_OF_STEP:
            await self._defer()
            self.require_waiting()

    def done(self) -> None:
        self._timer.cancel()

    async def open_form(self, form: discord.ui.Modal) -> None:
        self.done()
        if self.deferred:  # which no form can follow
            await self._warn("I was too slow to open the form", "Press the button again.")
            return
        try:
            await self._respond(self._interaction.response.send_modal(form))
        except UNDELIVERED as error:
            log.warning("A form did not open: %s", error)

    async def publicly(self, card: Card) -> bool:
        self.done()
        if self.deferred:
            return False
        try:
            await self._respond(self._interaction.response.send_message(**card.public()))
        except UNDELIVERED as error:
            log.warning("A public reply failed: %s", error)
            return False
        self._answered = True
        await self._attach(self._interaction.edit_original_response, card, ())
        return True

    async def privately(self, card: Card, *, replacing: bool = False) -> None:
        self.done()
        if self._deferral and not await self._deferral:
            return
        try:
            edit = await self._show(card, replacing)
        except UNDELIVERED as error:
            log.warning("A private reply failed: %s", error)
            if rejects_the_card(error):
                with suppress(*UNDELIVERED):
                    await self._show(Renderer().stand_in(card.report), replacing=False)
        else:
            later = await card.later_files() if card.later_files else ()
            await self._attach(edit, card, [*card.report.files, *later])

    def _defer(self) -> asyncio.Task[bool]:
        async def defer() -> bool:
            try:
                # Always private: visibility is fixed by the defer, and the answer may yet be a refusal.
                await self._respond(self._interaction.response.defer(ephemeral=True, thinking=True))
            except UNDELIVERED as error:
                log.warning("An interaction could not be answered in time: %s", error)
                return False
            return True

        self._deferral = self._deferral or asyncio.create_task(defer())
        return self._deferral

    async def _respond(self, first_response: Awaitable[object]) -> None:
        try:
            await first_response
        except UNDELIVERED as error:
            if not await self._arrived_despite(error):
                raise
        self._lags.add(self._lag)

    async def _arrived_despite(self, error: Exception) -> bool:
        """Whether Discord took the response despite this error, as it can before a 502."""
        if code_of(error) == ALREADY_ANSWERED:
            return True
        try:
            await self._interaction.original_response()
        except UNDELIVERED:
            return False
        return True

    async def _show(self, card: Card, replacing: bool) -> _Edit:
        """Send the card privately, and return the function that edits it."""
        interaction, message = self._interaction, card.message()
        if card.report.caption:
            message["content"] = f"-# {card.report.caption}"
        if self._answered:
            followup = await interaction.followup.send(**message, ephemeral=True, wait=True)
            return followup.edit
        if self.deferred:
            await interaction.edit_original_response(**message)
        elif replacing and interaction.message and interaction.message.flags.ephemeral:
            message.setdefault("view", None)  # or the old buttons would stay
            await self._respond(interaction.response.edit_message(**message, attachments=[]))
        else:
            await self._respond(interaction.response.send_message(**message, ephemeral=True))
        self._answered = True
        return interaction.edit_original_response

    async def _attach(self, edit: _Edit, card: Card, files: Iterable[File]) -> None:
        pictures, lost = await card.pictures(), []
        for position, batch in enumerate(_batches([*pictures, *files])):
            try:
                if position:
                    await self._interaction.followup.send(files=uploads(batch), ephemeral=True)
                else:
                    await edit(embed=card.showing(pictures), attachments=uploads(batch))
            except UNDELIVERED as error:
                log.warning("Files could not be attached: %s", error)
                lost += [bold(file.name) for file in batch if file not in pictures]
        if lost:
            if any(choice.style == "danger" for choice in card.report.choices):
                with suppress(*UNDELIVERED):  # its files were the way back from what that button destroys
                    await edit(view=None)
            await self._warn("The upload failed", f"Discord did not take {listed(lost)}. Use the command again.")

    async def _warn(self, title: str, text: str) -> None:
        await self.privately(Renderer().card(view(title, text, tone=Tone.WARNING), Reader()))


def _batches(files: Iterable[File]) -> Iterator[list[File]]:
    """Split files into groups that each fit in one message."""
    batch: list[File] = []
    for file in files:
        size = sum(len(one.content) for one in (*batch, file))
        if batch and (len(batch) == _FILES_A_MESSAGE or size > _BYTES_A_MESSAGE):
            yield batch
            batch = []
        batch.append(file)
    if batch:
        yield batch

"""Answering one Discord interaction: in one call if it is in time, and otherwise after a private defer."""

import asyncio
import io
import logging
from contextvars import Context, copy_context

import aiohttp
import discord

from bot.ui.cards import Card

log = logging.getLogger(__name__)

PATIENCE = 2.0  # seconds of Discord's three

_UNDELIVERED = discord.HTTPException, aiohttp.ClientError, OSError


class InteractionResponder:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._deferral: asyncio.Task[object] | None = None
        self._answered = False
        # Set from an empty context, so that the deadline runs on real time under a simulated clock too.
        self._timer = Context().run(asyncio.get_running_loop().call_later, PATIENCE, copy_context().run, self._defer)

    @property
    def deferred(self) -> bool:
        return self._deferral is not None

    def _defer(self) -> None:
        # Always private: visibility is fixed by the defer, and the answer may yet be a refusal.
        self._deferral = asyncio.create_task(self._interaction.response.defer(ephemeral=True, thinking=True))

    def done(self) -> None:
        self._timer.cancel()

    async def publicly(self, card: Card) -> bool:
        self.done()
        if self.deferred:
            return False
        try:
            await self._interaction.response.send_message(**card.public())
        except _UNDELIVERED as error:
            log.warning("A public reply failed: %s", error)
            return False
        self._answered = True
        return True

    async def privately(self, card: Card, *, replacing: bool = False) -> None:
        self.done()
        interaction, message = self._interaction, card.message()
        files = [discord.File(io.BytesIO(file.content), file.name) for file in card.report.files]
        try:
            if self._answered:
                await interaction.followup.send(**message, files=files, ephemeral=True)
            elif self._deferral:
                await self._deferral
                await interaction.edit_original_response(**message, attachments=files)
            elif replacing and interaction.message and interaction.message.flags.ephemeral:
                message.setdefault("view", None)  # or the old buttons would stay
                await interaction.response.edit_message(**message, attachments=files)
            else:
                await interaction.response.send_message(**message, files=files, ephemeral=True)
        except _UNDELIVERED as error:
            log.warning("A private reply failed: %s", error)
        self._answered = True

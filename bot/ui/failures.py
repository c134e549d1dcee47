"""What it means when a call to Discord fails."""

from http import HTTPStatus

import aiohttp
import discord

UNDELIVERED = discord.HTTPException, aiohttp.ClientError, OSError

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ALREADY_ANSWERED = 10003, 10008, 40060
THREAD_ARCHIVED, THREAD_LOCKED = 50083, 160005

_NO_PLACE_FOR_MESSAGES = THREAD_ARCHIVED, THREAD_LOCKED, 40058, 50008  # the last two: a forum, and a category
_FILTERED = 200000, 240000  # by AutoMod, and for a link


def code_of(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def will_pass(error: Exception) -> bool:
    """Whether the fault is Discord's or the network's, so that nobody has to mend anything."""
    if isinstance(error, discord.HTTPException):
        return error.status >= HTTPStatus.TOO_MANY_REQUESTS
    return isinstance(error, UNDELIVERED)


def rejects_the_card(error: Exception) -> bool:
    """Whether Discord objects to this message for good, and would take another."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.code in _FILTERED or (error.status in (400, 413) and error.code not in _NO_PLACE_FOR_MESSAGES)

"""Keeps the bot's own posts under Discord's limit of 50 requests a second. discord.py only reacts to a 429."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

POSTS_A_SECOND = 45  # the other five are left for questions about channels, and for resetting menus


class RateLimit:
    """A number of turns, each of which rests for a second after its request is answered.

    Counting from the answer keeps the limit however long a request takes to reach Discord.
    """

    def __init__(self, share: float = 1) -> None:
        """Take this process's `share` of the limit, which holds for all the bot's shards together."""
        turns = max(1, int(POSTS_A_SECOND * share))
        self._turns = asyncio.Semaphore(turns)
        self._rested_at = deque([float("-inf")] * turns)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait until one more request may be made."""
        loop = asyncio.get_running_loop()
        async with self._turns:
            try:
                if (rest := self._rested_at.popleft() - loop.time()) > 0:
                    await asyncio.sleep(rest)
                yield
            finally:
                self._rested_at.append(loop.time() + 1)

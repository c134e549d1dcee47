"""Posts the cards in the outbox to their game channels, in order.

A card that fails is retried after longer and longer waits. If someone must mend the cause, it is then parked, and
tried again at a restart, with the next card, while a tick waits for it, and at a GM's next command.
A card that Discord rejects for good is replaced by a short one, so that it holds up no other.
"""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from typing import cast

import discord

from bot.rules.records import Sheet
from bot.rules.report import Reader, Refusal, Report
from bot.rules.text import channel, command, counted
from bot.store import batch, journal, outbox
from bot.store.guilds import Guilds
from bot.store.threads import in_thread
from bot.ui import failures
from bot.ui.cards import Card, Renderer, uploads
from bot.ui.rate_limit import RateLimit

log = logging.getLogger(__name__)

Send = Callable[[int, Card, str], Awaitable[None]]
"""Posts a card to a channel, with a nonce."""

BACK_OFF = (30, 60, 300, 900, 1800)  # seconds
BACKLOG = 80  # deliveries under way; fewer than the open files, so that a card is sent before its file is closed


async def post_card(place: discord.abc.Messageable, card: Card, nonce: str, limit: RateLimit) -> None:
    """Send a card with its pictures, or without them if Discord refuses those."""
    if pictures := await card.pictures():
        try:
            illustrated = replace(card, embed=card.showing(pictures))
            async with limit.turn():
                await place.send(**illustrated.public(), files=uploads(pictures), nonce=nonce)
            return
        except discord.HTTPException as error:
            if failures.will_pass(error):  # the card is tried again whole
                raise
            log.warning("A card goes without its pictures: %s", error)
    async with limit.turn():
        await place.send(**card.public(), nonce=nonce)


def _nonce(*keys: object) -> str:
    """Name a card, so that Discord posts it only once if it is sent twice."""
    return hashlib.sha256(":".join(map(str, keys)).encode()).hexdigest()[:24]


@dataclass
class _Route:
    """The deliveries to one campaign's channel."""

    task: asyncio.Task[None] | None = None
    timer: asyncio.TimerHandle | None = None
    nudged: bool = False
    failures: int = 0
    stuck: str | None = None
    needs_mending: bool = False  # the cause will not pass by itself


class Courier:
    def __init__(self, guilds: Guilds, renderer: Renderer, send: Send) -> None:
        self._guilds = guilds
        self._renderer = renderer
        self._send = send
        self._routes: dict[tuple[int, int], _Route] = {}
        self._under_way: set[asyncio.Task[None]] = set()
        self._closed = False

    def stuck(self, guild: int, campaign: int) -> str | None:
        """Say why a campaign's cards cannot be posted and what mends that, if they are stuck."""
        route = self._routes.get((guild, campaign))
        return route.stuck if route else None

    def is_blocked(self, guild: int, campaign: int) -> bool:
        """Say whether a campaign's cards wait for someone to mend their channel."""
        route = self._routes.get((guild, campaign))
        return bool(route and route.stuck and route.needs_mending)

    async def post(self, guild: int, campaign: int, entry: int) -> None:
        """Put a card in the outbox, because posting it as a reply has failed."""
        async with self._guilds.open(guild) as file:
            if campaign in file.charters:
                await batch.run(file.db, [outbox.posting(campaign, entry)])
        self.nudge(guild, campaign)

    def nudge(self, guild: int, campaign: int) -> None:
        """Start posting a campaign's outbox. Each campaign has its own task, so a slow channel holds up no other."""
        if self._closed:
            return
        route = self._routes.setdefault((guild, campaign), _Route())
        route.nudged = True
        if route.timer:
            route.timer.cancel()
        if not route.task or route.task.done():
            route.task = asyncio.create_task(self._deliver(guild, campaign, route))
            self._under_way.add(route.task)
            route.task.add_done_callback(self._under_way.discard)

    async def send_unsaved(self, where: int, notice: Report, nonce: str) -> None:
        """Post a card at once, without the outbox, for a guild whose file takes no writes."""
        await self._send(where, self._renderer.card(notice, Reader()), nonce)

    async def wait_for_room(self) -> None:
        """Wait for one delivery to end if there is a backlog, but not for long: Discord may be down."""
        if len(self._under_way) >= BACKLOG:
            await asyncio.wait(self._under_way, timeout=2, return_when=asyncio.FIRST_COMPLETED)

    async def retry(self, guild: int, campaign: int) -> str | None:
        """Post the outbox now, and say what is still stuck."""
        self.nudge(guild, campaign)
        if (route := self._routes.get((guild, campaign))) and route.task:
            await asyncio.wait([route.task])
        return self.stuck(guild, campaign)

    async def close(self) -> None:
        """Let the sends under way finish, since one that is cut off would be sent again."""
        self._closed = True
        for route in self._routes.values():
            if route.timer:
                route.timer.cancel()
        if self._under_way:
            _, late = await asyncio.wait(self._under_way, timeout=10)
            for task in late:
                task.cancel()

    async def _deliver(self, guild: int, campaign: int, route: _Route) -> None:
        where, waiting = 0, [0]
        try:
            while route.nudged and not self._closed:
                async with self._guilds.open(guild) as file:
                    waiting = await outbox.waiting(file.db, campaign) if campaign in file.charters else []
                    route.nudged = len(waiting) > 1
                    if not waiting:
                        break
                    where = file.charters[campaign].channel
                    stored = await journal.read(file.db, campaign, waiting[0])
                    sheets = (await file.campaign(campaign)).records.get(Sheet.kind, {})
                assert stored
                nonce = _nonce(guild, campaign, waiting[0])
                await self._hand_over(where, campaign, stored.report, cast(Mapping[int, Sheet], sheets), nonce)
                async with self._guilds.open(guild) as file:
                    await outbox.remove(file.db, campaign, waiting[0])
                route.failures, route.stuck = 0, None
        except Exception as error:
            expected = isinstance(error, (*failures.UNDELIVERED, Refusal))
            log.warning("Cannot post in channel %s of guild %s: %s", where, guild, error, exc_info=not expected)
            route.stuck = f"{counted(len(waiting), 'card')} cannot be posted in {channel(where)}. {_remedy(error)}"
            route.needs_mending = not failures.will_pass(error)
            if (route.failures < len(BACK_OFF) or not route.needs_mending) and not self._closed:
                wait = BACK_OFF[min(route.failures, len(BACK_OFF) - 1)]
                route.timer = asyncio.get_running_loop().call_later(wait, self.nudge, guild, campaign)
            route.failures += 1
        else:
            del self._routes[guild, campaign]

    async def _hand_over(
        self, where: int, campaign: int, told: Report, sheets: Mapping[int, Sheet], nonce: str
    ) -> None:
        """Send a report's card, or a stand-in for it. Raises only errors that would stop any other card too."""

        async def is_taken(card: Card) -> bool:
            try:
                await self._send(where, card, nonce)
            except discord.HTTPException as error:
                if error.code == failures.UNKNOWN_MESSAGE:  # it was posted under this nonce, and someone deleted it
                    return True
                if not failures.rejects_the_card(error):
                    raise
                log.warning("Discord rejects the card of entry %s in channel %s: %s", told.entry, where, error)
                return False
            return True

        try:
            card = await in_thread(self._renderer.card, told, Reader(), campaign, sheets=sheets)
        except Exception:
            log.exception("Cannot render entry %s for channel %s", told.entry, where)
            card = None
        if not (card and await is_taken(card)):
            await is_taken(self._renderer.stand_in(told, campaign))


def _remedy(error: Exception) -> str:
    code = failures.code_of(error)
    if code == failures.UNKNOWN_CHANNEL:
        return f"The channel is gone. Use {command('campaign channel')} in a new one."
    if code in (failures.THREAD_ARCHIVED, failures.THREAD_LOCKED):
        return "The thread is locked. Unlock it, or give me Manage Threads."
    if isinstance(error, discord.Forbidden):
        return "Give me View Channel, Send Messages (in a thread, Send Messages in Threads) and Embed Links there."
    return "Discord did not take them. Nothing is lost, and I try again."

"""Describes who is calling and from where, finds their campaign, and checks that they may act."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self, TypeVar

from bot.rules.action import Access, Action
from bot.rules.dice import Dice
from bot.rules.game import Actor
from bot.rules.names import find
from bot.rules.records import Charter
from bot.rules.report import Refusal
from bot.rules.ruleset import rulesets
from bot.rules.text import channel, command, listed, quoted, role, user

T = TypeVar("T")

Question = Callable[[int], Awaitable[T]]
"""Something to ask Discord about a channel."""


class Obstacle(NamedTuple):
    """What the bot lacks in a channel, and how to give it."""

    text: str
    blocks: bool = True  # or else cards get through, and only lose their pictures


class TooLate(Exception):
    """Discord has given up on the interaction, so its action is dropped."""


class Unasked(Exception):
    """An action needs an answer from Discord. The runner leaves the guild's lock, awaits `ask`, and starts again."""

    def __init__(self, ask: Callable[[], Awaitable[None]]) -> None:
        super().__init__()
        self.ask = ask


def _postponed(question: Question[T]) -> Question[T]:
    answers: dict[int, T] = {}

    async def answer(channel_id: int) -> T:
        async def ask() -> None:
            answers[channel_id] = await question(channel_id)

        if channel_id not in answers:
            raise Unasked(ask)
        return answers[channel_id]

    return answer


async def _sees_all(channel_id: int) -> bool:
    return True


async def _no_obstacle(channel_id: int) -> None:
    return None


@dataclass(frozen=True)
class Origin:
    """Who calls, and from which channel. With only a guild given, it is the world at a tick."""

    guild: int
    caller: Actor = Actor()  # noqa: RUF009 (frozen)
    channel: int = 0
    parent: int | None = None  # of a thread
    is_private_thread: bool = False
    manager: bool = False  # in this channel
    sees: Question[bool | None] = _sees_all  # None for a channel that is gone, or that the bot cannot see
    manages: Question[bool] | None = None  # another channel; without it, `manager` holds for all
    obstacle: Question[Obstacle | None] = _no_obstacle  # to the bot's posting
    require_waiting: Callable[[], None] = lambda: None  # raises TooLate
    dice: Dice | None = None  # a tick brings its own, which it keeps for a retry

    def is_in(self, charter: Charter) -> bool:
        """Whether this is the game channel, or a thread under it that all its players can see."""
        return charter.channel == self.channel or (charter.channel == self.parent and not self.is_private_thread)

    async def is_manager_of(self, charter: Charter) -> bool:
        if self.is_in(charter) or not self.manages:
            return self.manager
        return await self.manages(charter.channel)

    def under_lock(self) -> Self:
        """Copy this for use under a guild's lock, where a question raises `Unasked` until Discord has answered it."""
        if not self.caller.id:
            return self
        return replace(
            self,
            sees=_postponed(self.sees),
            manages=_postponed(self.manages) if self.manages else None,
            obstacle=_postponed(self.obstacle),
        )


class Listed(NamedTuple):
    id: int
    name: str


def run_by(origin: Origin, charters: Mapping[int, Charter]) -> list[Listed]:
    return [Listed(i, charter.name) for i, charter in charters.items() if origin.caller.is_gm(charter)]


async def locate(origin: Origin, charters: Mapping[int, Charter], wanted: int | str | None = None) -> int:
    """Find the id of the campaign that a call is for. The caller must be able to see its channel."""
    if isinstance(wanted, str):
        wanted = find(wanted, run_by(origin, charters), "campaign of yours").id
    elif wanted is None:
        wanted = _by_channel(origin, charters)
    elif wanted not in charters:
        raise Refusal(
            "This button is out of date: its campaign has been deleted, or restored from a copy. "
            f"After a restore, {command('inbox')} and {command('log')} give buttons that work."
        )
    charter = charters[wanted]
    sees = origin.is_in(charter) or await origin.sees(charter.channel)
    if sees is None and not origin.caller.is_gm(charter) and not await origin.is_manager_of(charter):
        raise Refusal(
            f"The game channel is gone, or I cannot see it: {channel(charter.channel)}. "
            f"A GM chooses a new one with {command('campaign channel')}."
        )
    if sees is False:
        raise Refusal(f"The campaign is played in {channel(charter.channel)}, which you cannot see. Ask its GM.")
    return wanted


def _by_channel(origin: Origin, charters: Mapping[int, Charter]) -> int:
    by_channel = {charter.channel: campaign for campaign, charter in charters.items()}
    # A thread's own campaign comes before its parent's.
    if here := by_channel.get(origin.channel) or by_channel.get(origin.parent or 0):
        return here
    if len(charters) == 1:
        return next(iter(charters))
    if charters:
        raise Refusal(
            f"This server has several campaigns. Go to yours: {listed(map(channel, by_channel), 'or')}. "
            f"To move one here, a GM names it in the campaign option of {command('campaign channel')}."
        )
    raise Refusal(
        f"There is no campaign on this server yet. Someone with Manage Server or Manage Channels "
        f"can begin one with {command('campaign start')}."
    )


async def judged(origin: Origin, action: Action, charter: Charter) -> Origin:
    """Set `manager` by the game channel. An action that brings a campaign here goes by this channel instead."""
    if action.anywhere or action.access not in (Access.MANAGER, Access.GM_OR_MANAGER):
        return origin
    return replace(origin, manager=await origin.is_manager_of(charter))


def admit(origin: Origin, action: Action, charter: Charter) -> None:
    """Refuse a caller who may not take this action, and an action of another game."""
    if action.ruleset not in (None, charter.ruleset):
        raise Refusal(
            f"That belongs to the {rulesets()[action.ruleset or ''].name} rules, and {quoted(charter.name)} plays "
            f"{rulesets()[charter.ruleset].name}.\n" + "\n".join(rulesets()[charter.ruleset].primer())
        )
    if action.access is Access.WORLD:
        if origin.caller.id:
            raise Refusal("That comes by itself, on the campaign's schedule.")
        return
    if action.access is Access.PLAYER or (origin.manager and action.access is not Access.GM):
        return
    if action.access is Access.MANAGER:
        raise Refusal("That takes the Manage Server or Manage Channels permission. Ask someone who has it.")
    if not origin.caller.is_gm(charter):
        gms = listed([*map(user, charter.gms), *map(role, charter.gm_roles)], "or")
        advice = f"Ask {gms}." if gms else f"Someone with Manage Server names one with {command('campaign gm')}."
        who = "a GM" if action.access is Access.GM else f"a GM, or whoever manages {channel(charter.channel)},"
        raise Refusal(f"Only {who} can do that. {advice}")

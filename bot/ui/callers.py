"""Who is calling from where, and which campaign that leads to."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.action import Access, Action
from bot.rules.game import Actor
from bot.rules.names import find
from bot.rules.records import Charter
from bot.rules.report import Refusal
from bot.rules.ruleset import rulesets
from bot.rules.text import channel, command, listed, quoted, role, user


async def _sees_all(channel_id: int) -> bool:
    return True


@dataclass(frozen=True)
class Origin:
    """The default is the world, at a tick."""

    guild: int
    caller: Actor = Actor()  # noqa: RUF009 (frozen)
    channel: int = 0
    parent: int | None = None  # of a thread
    manager: bool = False
    sees: Callable[[int], Awaitable[bool | None]] = _sees_all  # None for a channel that is gone

    def is_in(self, charter: Charter) -> bool:
        return charter.channel in (self.channel, self.parent)


class Listed(NamedTuple):
    id: int
    name: str


def run_by(origin: Origin, charters: Mapping[int, Charter]) -> list[Listed]:
    return [Listed(i, charter.name) for i, charter in charters.items() if origin.caller.is_gm(charter)]


async def locate(origin: Origin, charters: Mapping[int, Charter], wanted: int | str | None = None) -> int:
    """The id of the campaign that a call is for. The caller must be able to see its channel."""
    if isinstance(wanted, str):
        wanted = find(wanted, run_by(origin, charters), "campaign of yours").id
    elif wanted is None:
        wanted = _by_channel(origin, charters)
    elif wanted not in charters:
        raise Refusal("This button belongs to a campaign that has been deleted.")
    charter = charters[wanted]
    sees = origin.is_in(charter) or await origin.sees(charter.channel)
    if sees is None and not origin.manager and not origin.caller.is_gm(charter):
        raise Refusal(f"The game channel is gone. A GM chooses a new one with {command('campaign channel')}.")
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
        raise Refusal(f"This server has several campaigns. Go to yours: {listed(map(channel, by_channel), 'or')}.")
    raise Refusal(
        f"There is no campaign on this server yet. Someone with Manage Server or Manage Channels "
        f"can begin one with {command('campaign start')}."
    )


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
        raise Refusal(f"Only a GM can do that. {advice}")

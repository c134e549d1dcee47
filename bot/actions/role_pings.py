"""Reaching people when a role's ping would be silent, as it is until someone makes the role mentionable."""

from collections.abc import Callable, Iterable

from bot.actions.timetable.schedule import Schedule
from bot.rules.game import Game
from bot.rules.records import Preferences, Record
from bot.rules.report import Report, part
from bot.rules.text import bold, listed, role

IsSilent = Callable[[int], bool]
"""Whether the bot's mention of a role would notify nobody."""


class RoleHolder(Record):
    """The campaign's chosen roles that a user held when they last acted. The id is the user's.

    The bot cannot list a role's members, so this is all that it knows of them.
    """

    kind = "role_holder"
    undoable = False

    roles: tuple[int, ...]


def chosen_roles(game: Game) -> set[int]:
    """The roles that the campaign pings: its GMs' and its schedule's."""
    return set(filter(None, (*game.charter.gm_roles, game.one(Schedule).ping)))


def note_caller(game: Game) -> None:
    """Remember which of the chosen roles the caller holds now."""
    held = tuple(sorted(chosen_roles(game).intersection(game.caller.roles)))
    if held:
        game.put(RoleHolder(id=game.caller.id, roles=held))
    elif known := game.all(RoleHolder).get(game.caller.id):
        game.drop(known)


def remedy(silent: Iterable[int]) -> str:
    return (
        f"Discord does not let me ping {listed(map(role, silent))}. "
        f"In Server Settings, under Roles, turn on {bold('Allow anyone to @mention this role')}."
    )


def reaching(game: Game, card: Report, is_silent: IsSilent) -> Report:
    """Settle whom a card pings by name. Those who have turned their pings off are left out.

    A silent role's known holders are added. If that reaches none of its people, the captains are pinged to pass it on.
    """
    if not card.ping_users and not card.ping_roles:
        return card
    muted = {user for user, chosen in game.all(Preferences).items() if not chosen.pings}
    users, unreached = list(card.ping_users), []
    for silent in filter(is_silent, card.ping_roles):
        people = [user for user, holder in game.all(RoleHolder).items() if silent in holder.roles]
        people += game.charter.gms if silent in game.charter.gm_roles else ()
        users += people
        if muted.issuperset(people):
            unreached.append(silent)
    if unreached:
        users += (company.captain for company in game.companies())
        card = card.but(parts=(part(f"{remedy(unreached)} Until then, please pass this card on."), *card.parts))
    return card.but(ping_users=tuple(user for user in dict.fromkeys(users) if user not in muted))

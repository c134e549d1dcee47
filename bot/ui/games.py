"""Leaves out the commands of the games that an operator does not offer."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.ui.options import ruleset_of_command

_RULESET_OPTION = "ruleset"


def offer_only(tree: app_commands.CommandTree[Any], games: Collection[str]) -> None:
    """Remove other games' commands from the tree, the groups that this empties, and those games as choices."""
    for found in reversed(list(tree.walk_commands())):  # so that a group comes after its commands
        if isinstance(found, app_commands.Group):
            is_wanted = bool(found.commands)
        else:
            is_wanted = ruleset_of_command(found) in (None, *games)
            _narrow_choices(found, games)
        if not is_wanted:
            (found.parent or tree).remove_command(found.name)


def _narrow_choices(command: app_commands.Command[Any, ..., Any], games: Collection[str]) -> None:
    # The library has no public way to change an option. It is replaced, since every bot in a process shares it.
    if (option := command._params.get(_RULESET_OPTION)) and option.choices:
        choices = [choice for choice in option.choices if choice.value in games]
        default = option.default if option.default in games else choices[0].value
        description = f"The game to play; {next(c.name for c in choices if c.value == default)} if left out"
        command._params[_RULESET_OPTION] = replace(option, choices=choices, default=default, description=description)

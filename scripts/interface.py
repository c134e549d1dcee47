"""Add today's slash commands to those that have been released: python -m scripts.interface"""

import asyncio
import json
from collections.abc import Iterable
from pathlib import Path

from discord import app_commands

from bot.ui.manual import Command
from scripts.reference import current_tree

RELEASED = Path(__file__).parents[1] / "tests" / "released" / "interface.json"

Interface = dict[str, list[str]]
"""The options of each command. An optional one ends in `?`."""


def interface(tree: Iterable[Command | app_commands.Group]) -> Interface:
    return {
        f"/{command.qualified_name}": [
            f"{p.display_name}:{p.type.name}{'?' * (not p.required)}" for p in command.parameters
        ]
        for command in tree
        if isinstance(command, app_commands.Command)
    }


def breaks(released: Interface, current: Interface) -> list[str]:
    """What a caller who knows only the released interface could no longer do."""
    broken = [f"{name} is gone" for name in released.keys() - current.keys()]
    for name in released.keys() & current.keys():
        old, new = released[name], current[name]
        broken += [f"{name} has lost {p}" for p in old if p not in new and f"{p}?" not in new]
        broken += [f"{name} now needs {p}" for p in new if not p.endswith("?") and p not in old]
    return sorted(broken)


if __name__ == "__main__":
    today = interface(asyncio.run(current_tree()))
    if RELEASED.exists() and (problems := breaks(json.loads(RELEASED.read_text()), today)):
        raise SystemExit("\n".join(problems))
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(today[name])}" for name in sorted(today))
    RELEASED.write_text(f"{{\n{lines}\n}}\n")

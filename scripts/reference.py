"""Write docs/commands.md from the command tree: python -m scripts.reference"""

import asyncio
import tempfile
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from discord import app_commands

from bot.demo import sandbox
from bot.rules.ruleset import DEFAULT, rulesets
from bot.ui.manual import Command
from bot.ui.options import ruleset_of_command

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"

INTRODUCTION = """# Commands

This page is written from the command tree by `python -m scripts.reference`, and a test keeps it current.

`?` marks an optional option. A description that begins with "GM:" is for the campaign's GMs.
"""


def _entry(command: Command) -> Iterator[str]:
    options = "".join(f" {p.display_name}{'' if p.required else '?'}" for p in command.parameters)
    yield f"- **`/{command.qualified_name}{options}`** {command.description}"
    for parameter in command.parameters:
        choices = f" ({', '.join(choice.name for choice in parameter.choices)})" if parameter.choices else ""
        yield f"  - `{parameter.display_name}`: {parameter.description}{choices}"


def page(tree: Iterable[Command | app_commands.Group]) -> str:
    def section(command: Command) -> str:
        return ruleset_of_command(command) or ""

    commands = sorted(
        (command for command in tree if isinstance(command, app_commands.Command)),
        key=lambda command: (section(command), (command.root_parent or command).name),
    )
    lines = [INTRODUCTION]
    for key, members in groupby(commands, section):
        lines += [f"## {rulesets()[key].name if key else 'Every ruleset'}\n"]
        lines += [*(line for command in members for line in _entry(command)), ""]
    return "\n".join(lines)


async def current_tree() -> list[Command | app_commands.Group]:
    with tempfile.TemporaryDirectory() as home:
        async with sandbox(Path(home), DEFAULT) as table:
            return list(table.env.bot.tree.walk_commands())  # type: ignore[attr-defined]


if __name__ == "__main__":
    PAGE.write_text(page(asyncio.run(current_tree())), encoding="utf-8")

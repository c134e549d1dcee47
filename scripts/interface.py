"""Add today's commands, actions and stored fields to those that have been released: python -m scripts.interface"""

import asyncio
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import get_args

from discord import app_commands
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from bot.rules.action import ACTIONS
from bot.rules.records import KINDS
from bot.rules.report import Report
from bot.rules.ruleset import rulesets
from bot.ui.manual import Command
from scripts.reference import current_tree

RELEASED = Path(__file__).parents[1] / "tests" / "released" / "interface.json"

Interface = dict[str, list[str]]
"""The parameters of each command and action, and the fields of all that is stored. An optional one ends in `?`."""


def interface(tree: Iterable[Command | app_commands.Group]) -> Interface:
    commands = {
        f"/{command.qualified_name}": [
            f"{p.display_name}:{p.type.name}{'?' * (not p.required)}" for p in command.parameters
        ]
        for command in tree
        if isinstance(command, app_commands.Command)
    }
    actions = {
        name: [f"{p.name}{'?' * (p.default is not p.empty)}" for p in action.signature.parameters.values()]
        for name, action in ACTIONS.items()
    }
    return commands | actions | stored_fields()


def stored_models() -> dict[str, type[BaseModel]]:
    """A report, and each ruleset's kinds of record. What lies within one goes by its path."""
    found = dict(_within("report", Report))
    for key, ruleset in rulesets().items():
        for kind in {*KINDS[None], *KINDS[key]}:
            found |= _within(f"record {key}/{kind}", ruleset.record_class(kind))
    return found


def stored_fields() -> Interface:
    return {
        path: [f"{name}{'?' * (not field.is_required())}" for name, field in _stored(model).items()]
        for path, model in stored_models().items()
    }


def _stored(model: type[BaseModel]) -> dict[str, FieldInfo]:
    return {name: field for name, field in model.model_fields.items() if not field.exclude}


def _within(path: str, model: type[BaseModel]) -> Iterator[tuple[str, type[BaseModel]]]:
    yield path, model
    for name, field in _stored(model).items():
        for position, inner in enumerate(dict.fromkeys(_models(field.annotation))):
            yield from _within(f"{path}.{name}" + (f"|{position + 1}" if position else ""), inner)


def _models(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _models(inner)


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

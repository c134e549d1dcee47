"""What differs between two sets of tables, as a card tells it."""

from collections.abc import Iterator
from typing import Any

from bot.actions.house_rules.allowed_values import Path, literal
from bot.actions.house_rules.tables import ASIDE, Tables, reordered
from bot.rules.report import Part, part
from bot.rules.text import bold, dotted


def _trail(path: Path) -> str:
    return " / ".join(map(str, path[1:]))


def _brief(value: object) -> str:
    if isinstance(value, dict):
        return dotted(*(f"{key} {literal(inner)}" for key, inner in value.items())) or "{}"
    return literal(value)


def _list_change(old: list[Any], new: list[Any]) -> str:
    gained, lost = ([literal(item) for item in a if item not in b] for a, b in ((new, old), (old, new)))
    if not gained and not lost:
        return f"now {literal(new)}"
    return "\n".join(["", *(f"− {item}" for item in lost), *(f"+ {item}" for item in gained)])


def _change_lines(ruleset: str, old: Tables, new: Tables, path: Path) -> Iterator[str]:
    for key in {**old, **new}:
        before, after, here = old.get(key), new.get(key), (*path, key)
        name = _trail(here)
        if isinstance(before, dict) and isinstance(after, dict):
            yield from _change_lines(ruleset, before, after, here)
        elif before is None:
            yield f"{name}: {bold('new')}, {_brief(after)}"
        elif after is None:
            yield f"{name}: {bold('removed')}"
        elif before == after:
            continue
        elif isinstance(before, list) and isinstance(after, list) and len(literal([before, after])) > ASIDE:
            yield f"{name}: {_list_change(before, after)}"
        else:
            yield f"{name}: {literal(before)} → {bold(literal(after))}"
    if reordered(ruleset, old, new, path):
        yield f"{_trail(path)}: {bold('in the order')} {', '.join(new)}"


def change_list(ruleset: str, old: Tables, new: Tables) -> list[Part]:
    """A part for each chapter that differs."""
    parts = (
        part(*_change_lines(ruleset, old[file], new[file], (file,)), heading=file.replace("_", " ").capitalize())
        for file in old
    )
    return [found for found in parts if found.lines]

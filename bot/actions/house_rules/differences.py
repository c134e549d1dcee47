"""List what differs between two sets of tables: all of it for a GM, and what can be looked up for everyone."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import Any

from bot.actions.house_rules.allowed_values import Path, literal
from bot.actions.house_rules.tables import ASIDE, Tables, reordered
from bot.rules.fields import written
from bot.rules.game import Game
from bot.rules.report import EVERYONE, Body, Part, part
from bot.rules.tables import Chapter, Settings
from bot.rules.text import bold, dotted, listed


def _title(file: str) -> str:
    return file.replace("_", " ").capitalize()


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
        if before is after:  # a patch shares what it leaves alone
            continue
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
    """List every change, in a part for each chapter. It can hold secrets, so it is for GMs only."""
    parts = (part(*_change_lines(ruleset, old[file], new[file], (file,)), heading=_title(file)) for file in old)
    return [found for found in parts if found.lines]


def public_changes(before: Game, after: Game) -> Iterator[Body]:
    """Name the chapters that changed, and list the changed lines of what anyone can look up."""
    changed = [(old, new) for old, new in zip(before.chapters(), after.chapters(), strict=True) if _differ(old, new)]
    yield f"Changed: {listed(sorted(_title(new.file) for _, new in changed))}." if changed else None
    for old, new in changed:
        was, now = _public_lines(old), _public_lines(new)
        for name in was | now:
            yield part(*_changed_lines(was.get(name, []), now.get(name, [])), heading=name)


def _differ(old: Chapter, new: Chapter) -> bool:
    return old is not new and repr(old) != repr(new)  # unlike equality, this notices the order of rows


def _public_lines(chapter: Chapter) -> dict[str, list[str]]:
    """The lines of each of a chapter's tables in `/table`, or of the settings in `/campaign show`."""
    if isinstance(chapter, Settings):
        return {_title(chapter.file): [f"{name} {bold(written(value))}" for name, value in chapter]}
    return {table.name: list(_lines(table.body)) for table in chapter.tables()}


def _lines(body: Iterable[Body]) -> Iterator[str]:
    for item in filter(None, body):
        if not isinstance(item, Part):
            yield str(item)
        elif item.audience == EVERYONE:
            yield from (f"{item.heading}: {line}" if item.heading else str(line) for line in item.lines)


def _changed_lines(old: list[str], new: list[str]) -> Iterator[str]:
    for kind, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            yield from (f"{'Was' if kind == 'replace' else 'Gone'}: {line}" for line in old[old_from:old_to])
            yield from (f"{'Now' if kind == 'replace' else 'New'}: {line}" for line in new[new_from:new_to])

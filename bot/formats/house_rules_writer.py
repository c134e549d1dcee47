"""Write a campaign's rules as the TOML files that a GM downloads."""

import re
from collections.abc import Iterator
from typing import Any

import tomlkit
from tomlkit.items import Array, Item, Table

from bot.actions.house_rules.allowed_values import key_literal, literal, spelled
from bot.actions.house_rules.tables import Tables, difference, reordered, shipped_tables
from bot.actions.house_rules.upload import DEFAULT, FORMAT_KEY, REMOVE, worded
from bot.rules.ruleset import Ruleset
from bot.rules.tables import shipped_text
from bot.upgrades import FORMAT

_WIDTH = 120
_HEADER = re.compile(r"""^\[\[?(?=(?:[\w. -]|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')+\]\]?\s*(?:#.*)?$)""", re.M)

_HOW_TO = f"""\
# Upload this file with /campaign rules, whole or cut down to the keys that you change and their [headers].
# A few keys are laid over the campaign's tables. Set a key to "{REMOVE}" to take it out of its table,
# or to "{DEFAULT}" for the shipped value. A list is always replaced whole.
"""
_FORMAT_LINE = f"{FORMAT_KEY} = {FORMAT}  # Keep this line: it lets a later Sellsword read this file.\n"


def write_rules(ruleset: Ruleset, tables: Tables | None = None) -> bytes:
    """Write every chapter under a header of its name, with the shipped comments. By default, the shipped tables."""
    shipped = shipped_tables(ruleset.key)
    patch = difference(ruleset.key, shipped, tables) if tables else {}

    def chapter(file: str) -> str:
        text = shipped_text(ruleset.key, file)
        if tables and file in patch:
            document = tomlkit.parse(text)
            _edit(ruleset.key, document, shipped[file], tables[file], (file,))
            text = tomlkit.dumps(document)
        return f"# {f' {file} '.center(_WIDTH // 2, '=')}\n[{file}]\n" + _HEADER.sub(rf"\g<0>{file}.", text)

    opening = (
        f"# The {ruleset.name} rules that this campaign plays by, with its house rules and settings.\n{_HOW_TO}"
        f"# Uploaded whole, it takes the place of all of them, and a row that you deleted is removed.\n{_FORMAT_LINE}"
    )
    return "\n".join([opening, *map(chapter, shipped)]).encode()


def _edit(ruleset: str, table: Any, old: Tables, new: Tables, path: tuple[str, ...]) -> None:
    """Change a parsed table from the old values to the new, and keep the comments of what stays."""
    # A row that is written inline would come before those that have headers, and order can be a rule.
    has_headers = any(isinstance(table[key], Table) for key in old)
    kept = {} if reordered(ruleset, old, new, path) else {key: value for key, value in old.items() if key in new}
    for key in old.keys() - kept.keys():
        del table[key]
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(kept.get(key), dict):
            _edit(ruleset, table[key], kept[key], value, (*path, key))
        elif isinstance(value, dict) and has_headers:
            table[key] = tomlkit.table()
            table[key].update({name: _inline(inner) for name, inner in value.items()})
        elif value != kept.get(key):
            table[key] = _inline(value)


def _inline(value: object) -> Item:
    item = tomlkit.value(text := literal(value))
    return item.multiline(len(text) > _WIDTH) if isinstance(item, Array) else item


def write_changes(changes: Tables) -> bytes:
    """Write only what differs from the shipped tables."""
    sections = (line for file, patch in worded(changes).items() for line in _section((file,), patch))
    opening = f"# Where this campaign differs from the shipped tables.\n{_HOW_TO}{_FORMAT_LINE}"
    return "\n".join([opening.strip(), *sections, ""]).encode()


def _section(path: tuple[str, ...], patch: Tables) -> Iterator[str]:
    # Below a chapter's own keys, tables are written inline, which keeps the rows in their order.
    tables = {key: value for key, value in patch.items() if isinstance(value, dict) and len(path) == 1}
    if len(tables) < len(patch):
        yield f"\n[{spelled(path)}]"
    for key, value in patch.items():
        if key not in tables:
            yield f"{key_literal(key)} = {_inline(value).as_string()}"
    for key, table in tables.items():
        yield from _section((*path, key), table)

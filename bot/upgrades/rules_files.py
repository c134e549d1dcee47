"""Bring an uploaded file of house rules up to today's format.

The whole file of an earlier release is mostly that release's tables, which the GM never chose. `shipped/` keeps those
tables, so that the GM's own edits can be told from them.
"""

import copy
from typing import NamedTuple

from bot.upgrades import FORMAT, Upgrade
from bot.upgrades.released_tables import released_tables
from bot.upgrades.saved import Json

# What a living world or `/campaign set` changes. Formats 1 and 2 handed out the shipped values, not the campaign's.
_SETTINGS = "settings"
_SET_BY_A_WORLD = ("battle", "superiority", "least_share")


class Upgraded(NamedTuple):
    tables: Json
    original: Json | None = None  # of an old whole file: what it held before the GM edited it


def upgraded(ruleset: str, given: Json, stated_format: int | None) -> Upgraded:
    """Upgrade a copy of a file's tables. A file that states no format is of format 1 or 2."""
    tables = copy.deepcopy(given)
    stated = stated_format or 1
    original = _original(ruleset, tables, stated) if stated < FORMAT else None
    if original and stated <= 2:
        for path in [*((_SETTINGS, name) for name in original[_SETTINGS]), _SET_BY_A_WORLD]:
            _leave_out_if_unedited(tables, original, *path)
    upgrade = Upgrade(ruleset, stated)
    if original:
        upgrade.house_rules(original)
    upgrade.house_rules(tables)
    return Upgraded(tables, original)


def _keys(tables: Json) -> set[tuple[str, str]]:
    return {(file, key) for file, chapter in tables.items() if isinstance(chapter, dict) for key in chapter}


def _original(ruleset: str, tables: Json, stated: int) -> Json | None:
    """The shipped tables that a whole file was made from. Only its keys tell format 1 from format 2."""
    keys, first = _keys(tables), released_tables(ruleset, stated if stated > 2 else 1)
    if not first or not _keys(first) <= keys:
        return None
    if stated > 2:
        return {file: chapter for file, chapter in first.items() if isinstance(chapter, dict)}  # less the format's line
    second = released_tables(ruleset, 2)
    if not keys & (_keys(second) - _keys(first)):
        return first
    return {
        file: {key: value for key, value in chapter.items() if (file, key) in keys}
        for file, chapter in second.items()
        if file in tables
    }


def _leave_out_if_unedited(tables: Json, original: Json, key: str, *rest: str) -> None:
    """Take a value out of both, so that the campaign keeps its own."""
    if key not in tables or key not in original:
        return
    if not rest and tables[key] == original[key]:
        del tables[key], original[key]
    elif rest and isinstance(tables[key], dict):
        _leave_out_if_unedited(tables[key], original[key], *rest)

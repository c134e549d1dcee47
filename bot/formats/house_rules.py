"""House rules as TOML: the files that a GM is handed, and the one that comes back."""

import re
import tomllib
from collections.abc import Iterator

from bot.actions.house_rules.allowed_values import key_literal, literal, spelled
from bot.actions.house_rules.tables import DEPTH, Tables, shipped_tables
from bot.actions.house_rules.upload import DEFAULT, REMOVE, WrittenFloat
from bot.formats import file_kinds
from bot.rules import limits
from bot.rules.report import Refusal
from bot.rules.ruleset import Ruleset
from bot.rules.tables import shipped_text
from bot.rules.text import command, quoted

_WIDTH = 120
_HEADER = re.compile(r"^\[\[?(?=[^\n=]*\]\s*(?:#.*)?$)", re.M)
# The parser's work grows with the square of a dotted key's length, so a long one must not reach it.
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{2 * DEPTH}}}""")
_TOO_DEEP = f"That file is nested more than {DEPTH} deep, which no table is."

_HOW_TO = f"""\
# Upload this file with /campaign rules, whole or cut down to the keys that you change and their [headers].
# A few keys are laid over the campaign's tables. Set a key to "{REMOVE}" to take it out of its table,
# or to "{DEFAULT}" for the shipped value. A list is always replaced whole.
"""


def read(content: bytes) -> Tables:
    if len(content) > limits.RULES_BYTES:
        raise Refusal(f"House rules take at most {limits.RULES_BYTES >> 10} KiB, and that file is larger.")
    if kind := file_kinds.kind_of(content):
        raise Refusal(file_kinds.mistaken(kind, f"House rules are a TOML file, as {command('campaign rules')} gives."))
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. Save the house rules as plain text, in UTF-8.") from None
    if _LONG_KEY.search(text):
        raise Refusal(_TOO_DEEP)
    try:
        tables = tomllib.loads(text, parse_float=WrittenFloat.read)
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError as error:
        raise Refusal(_syntax(text, str(error))) from None
    if not tables:
        raise Refusal("That file has no keys in it, only comments or empty lines.")
    return tables


def _syntax(text: str, fault: str) -> str:
    place = re.search(r"\(at line (\d+), column \d+\)$", fault)
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    return (
        f"That file is not valid TOML: {quoted(fault[: place.start()] if place else fault)}."
        + (f"\nLine {place[1]} reads {quoted(line)}." if place else "")
        + '\nWrite key = value under a [header], text in "straight quotes", and numbers like 1950 or 0.5. '
        "A comment begins with #."
    )


def write_shipped(ruleset: Ruleset) -> bytes:
    """Every chapter with its comments, each under a header of its name."""
    chapters = (
        f"# {f' {file} '.center(_WIDTH // 2, '=')}\n[{file}]\n"
        + _HEADER.sub(rf"\g<0>{file}.", shipped_text(ruleset.key, file))
        for file in shipped_tables(ruleset.key)
    )
    opening = (
        f"# The {ruleset.name} tables, as Sellsword ships them.\n{_HOW_TO}"
        "# Uploaded whole, it replaces all earlier house rules, and a row that you deleted is removed.\n"
    )
    return "\n".join([opening, *chapters]).encode()


def write_changes(changes: Tables) -> bytes:
    sections = (line for file, patch in changes.items() for line in _section((file,), patch))
    return "\n".join(
        [f"# Where this campaign differs from the shipped tables.\n{_HOW_TO}".strip(), *sections, ""]
    ).encode()


def _section(path: tuple[str, ...], patch: Tables) -> Iterator[str]:
    # Below a chapter's own keys, tables are written inline, which keeps the rows in their order.
    tables = {key: value for key, value in patch.items() if isinstance(value, dict) and len(path) == 1}
    if len(tables) < len(patch):
        yield f"\n[{spelled(path)}]"
    for key, value in patch.items():
        if key not in tables:
            line = f"{key_literal(key)} = {literal(_worded(value))}"
            if isinstance(value, list) and len(line) > _WIDTH:
                line = "\n".join([f"{key_literal(key)} = [", *(f"    {literal(item)}," for item in value), "]"])
            yield line
    for key, table in tables.items():
        yield from _section((*path, key), table)


def _worded(patch: object) -> object:
    if isinstance(patch, dict):
        return {key: _worded(value) for key, value in patch.items()}
    return REMOVE if patch is None else patch

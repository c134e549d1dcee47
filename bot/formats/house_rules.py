"""Read an uploaded TOML file of house rules."""

import re
import tomllib

from bot.actions.house_rules.tables import DEPTH, Tables
from bot.actions.house_rules.upload import FORMAT_KEY, WrittenFloat
from bot.formats import file_kinds
from bot.rules import limits
from bot.rules.report import Refusal
from bot.rules.text import command, quoted

LARGEST = 2 * limits.RULES_BYTES  # room for the shipped tables beside a campaign's changes

# Such as the no-break space of text that is pasted from a web page. TOML knows only the plain one.
_ODD_SPACE = re.compile(r"[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_FENCE = re.compile(r"^```\w*[ \t\r]*$", re.MULTILINE)  # around text that is copied from a chat or a page
# The parser's work grows with the square of a dotted key's length, so a long one must not reach it.
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{2 * DEPTH}}}""")
_TOO_DEEP = f"That file is nested more than {DEPTH} deep, which no table is."


def read(content: bytes) -> Tables:
    """Parse a file, or refuse it with the cause. Its keys and values are checked later, against the campaign."""
    if len(content) > LARGEST:
        raise Refusal(f"House rules take at most {LARGEST >> 10} KiB, and that file is larger.")
    if kind := file_kinds.kind_of(content):
        raise Refusal(file_kinds.mistaken(kind, f"House rules are a TOML file, as {command('campaign rules')} gives."))
    try:
        text = _FENCE.sub("", _ODD_SPACE.sub(" ", content.decode("utf-8-sig")))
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
    if not tables.keys() - {FORMAT_KEY}:
        raise Refusal("That file has no keys in it, only comments or empty lines.")
    return tables


def _syntax(text: str, fault: str) -> str:
    """Explain the parser's error, and quote the line that has it."""
    place = re.search(r"\(at line (\d+), column \d+\)$", fault)
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    return (
        f"That file is not valid TOML: {quoted(fault[: place.start()] if place else fault)}."
        + (f"\nLine {place[1]} reads {quoted(line)}." if place else "")
        + '\nWrite key = value under a [header], text in "straight quotes", and numbers like 1950 or 0.5. '
        "A comment begins with #."
    )

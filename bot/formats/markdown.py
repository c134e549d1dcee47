"""A card's text as a Markdown file to keep. What users typed stays text."""

import re
from collections.abc import Callable, Iterable

from bot.rules.report import Part
from bot.rules.text import MARK, plain

_MARKUP = re.compile(r"[\\`*_~|\[\]<>#&!$@]|:(?=\S)|(?<=www)\.", re.I)
_LIST_START = re.compile(r"^(\d*)(?=[-+=]|(?<=\d)[.)])")


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines()))


def _line(text: str, name_of: Callable[[int], str]) -> str:
    first, *rest = MARK.split(text)
    pieces = [_escaped(first)]
    for kind, content, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        said = name_of(int(content)) if kind == "@" and content.isdecimal() else content
        pieces += f"**{_escaped(said)}**" if kind == "b" else _escaped(said), _escaped(after)
    return _LIST_START.sub(r"\1\\", "".join(pieces))


def write(title: str, parts: Iterable[Part], name_of: Callable[[int], str]) -> bytes:
    """Write each part as a heading over a list of its lines. `name_of` gives a user's name from their id."""
    blocks = [f"# {_escaped(plain(title))}"]
    for part in parts:
        blocks += (
            f"## {_escaped(plain(part.heading))}",
            "\n".join(f"- {_line(str(line), name_of)}" for line in part.lines),
        )
    return ("\n\n".join(blocks) + "\n").encode()

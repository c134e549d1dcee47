"""A report's text as Discord markdown. All of it is escaped, and only our own marks are interpreted."""

import re
from collections.abc import Mapping

from bot.rules.text import FORGOTTEN, MARK

# Characters that open markup anywhere, then what would become a link, an emoji or a mass ping.
_INLINE = re.compile(r"[\\*_~`|\[\]<]|:(?=//|\w+:)|(?<=\w)\.(?=\w{2,}/)|(?<=www)\.|@(?=everyone|here)", re.I)
_LINE_START = re.compile(r"^( *)(?=#{1,3} |-# |[-+] |>)|^( *\d+)(?=\. )", re.M)

_MARKS = {
    "b": "**{}**",
    "s": "~~{}~~",
    "@": "<@{}>",
    "&": "<@&{}>",
    "#": "<#{}>",
    "t": "<t:{0}:f> (<t:{0}:R>)",
}


def escape(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", text)


def markdown(text: str, command_ids: Mapping[str, int]) -> str:
    def interpret(kind: str, content: str) -> str:
        if (kind, content) == ("@", str(FORGOTTEN)):
            return "a former player"
        if kind != "/":
            return _MARKS[kind].format(escape(content)) if content else ""
        command_id = command_ids.get(content.partition(" ")[0])
        return f"</{content}:{command_id}>" if command_id else f"`/{content}`"

    first, *rest = MARK.split(text)
    pieces = [escape(first)]
    for kind, content, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        pieces += interpret(kind, content), escape(after)
    return _LINE_START.sub(r"\g<0>\\", "".join(pieces))


def width(text: str) -> int:
    """Length in UTF-16 units, the stricter of the two ways in which Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def fit(text: str, limit: int) -> str:
    if width(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"

"""A report's text as Discord markdown. All of it is escaped, and only our own marks are interpreted."""

import codecs
import re
from collections.abc import Mapping
from urllib.parse import quote

from bot.rules.records import Sheet
from bot.rules.text import FORGOTTEN, MARK, plain

# Characters that open markup anywhere, then what would become a link, an emoji or a mass ping.
_INLINE = re.compile(r"[\\*_~`|\[\]<]|:(?=//|\w+:)|(?<=\w)\.(?=\w{2,}/)|(?<=www)\.|@(?=everyone|here)", re.I)
_LINE_START = re.compile(r"^( *)(?=#{1,3} |-# |[-+] |>)|^( *\d+)(?=\. )", re.M)
_MENTION = re.compile("\x02@([0-9]{1,20})\x03")
_LINK = "l"
_UTF16 = codecs.getencoder("utf-16-le")

_MARKS = {
    "b": "**{}**",
    "s": "~~{}~~",
    "@": "<@{}>",
    "&": "<@&{}>",
    "#": "<#{}>",
    "t": "<t:{0}:f> (<t:{0}:R>)",
}


def escape(text: str) -> str:
    return _INLINE.sub(lambda found: "\\" + found[0], text)  # a template would be looked up for each call


def link(label: str, url: str) -> str:
    """Mark a link. Use it only for the bot's own addresses and its operator's, in cards that are not stored."""
    return f"\x02{_LINK}{quote(url, safe=':/?#&=%+@~,;')} {label}\x03"


def with_names(text: str, sheets: Mapping[int, Sheet]) -> str:
    """Add the name on a user's sheet to each mention, since a client that does not know them shows a raw id."""

    def named(mention: re.Match[str]) -> str:
        sheet = sheets.get(int(mention[1]))
        if not sheet or sheet.company or not sheet.name:
            return mention[0]
        return f"{mention[0]} ({sheet.name})"

    return _MENTION.sub(named, text) if sheets else text


def unmarked(text: str) -> str:
    """Text for a button or a menu. Those cannot hold a mention, and would show its raw id."""
    return plain(_MENTION.sub("a player", text))


def markdown(text: str, command_ids: Mapping[str, int]) -> str:
    def interpret(kind: str, content: str) -> str:
        if (kind, content) == ("@", str(FORGOTTEN)):
            return "a former player"
        if kind == _LINK:
            url, _, label = content.partition(" ")
            return f"[{escape(label)}]({url})"
        if kind != "/":
            return _MARKS[kind].format(escape(content)) if content else ""
        command_id = command_ids.get(content.partition(" ")[0])
        return f"</{content}:{command_id}>" if command_id else f"`/{content}`"

    first, *rest = MARK.split(text)
    pieces = [escape(first)]
    for kind, content, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        pieces += interpret(kind, content), escape(after)
    return _LINE_START.sub(lambda found: found[0] + "\\", "".join(pieces))


def width(text: str) -> int:
    """Length in UTF-16 units, the stricter of the two ways in which Discord might count."""
    return len(text) if text.isascii() else len(_UTF16(text)[0]) // 2


def fit(text: str, limit: int) -> str:
    if width(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"

"""The text of a report.

A line is plain text, which the renderer escapes whole, so a name can go into any f-string. The few
things that Discord should interpret are wrapped in control characters, which `clean` keeps out of all
that users type.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache

FORGOTTEN = 1
"""Stands where a user's id has been erased."""

NO_BREAK = "\N{NO-BREAK SPACE}"
MINUS_SIGNS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
"""What phones and word processors make of a hyphen."""

MARK = re.compile("\x02(.)([^\x02\x03]*)\x03")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode does not decompose, and separators that people type in several ways.
_FOLDS = {"ø": "o", "æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ł": "l"} | dict.fromkeys(" -_'’", "")

# How a role ends, and how that ends in the plural. The first that fits holds.
_PLURALS = (
    (r"(human|shaman|german|roman|talisman)", r"\1s"),
    (r"(m)an", r"\1en"),
    (r"(men|infantry|cavalry|artillery|militia|personnel|staff|police|folk|people)", r"\1"),
    (r"(ss|sh|ch|x|z|hero)", r"\1es"),
    (r"([^aeiou])y", r"\1ies"),
    (r"(thie|el|wol|dwar)f", r"\1ves"),
    (r"([a-rt-z])", r"\1s"),
)
_AFTER_THE_NOUN = re.compile(r"(?=[- ](?:at|of|in)[- ]| \()")


def _mark(kind: str, content: object) -> str:
    return f"\x02{kind}{content}\x03"


def bold(text: object) -> str:
    return _mark("b", plain(str(text)))


def struck(text: str) -> str:
    return _mark("s", plain(text))


def command(name: str) -> str:
    """A link to a slash command, as in `command("company found")`."""
    return _mark("/", name)


def user(user_id: int) -> str:
    return _mark("@", user_id)


def role(role_id: int) -> str:
    return _mark("&", role_id)


def channel(channel_id: int) -> str:
    return _mark("#", channel_id)


def moment(when: datetime) -> str:
    """A real time, which each reader sees in their own time zone."""
    return _mark("t", int(when.timestamp()))


def plain(text: str) -> str:
    """The text without its marks, for buttons, files and searches."""
    return MARK.sub(lambda mark: ("" if mark[1] in "bs" else mark[1]) + mark[2], text)


def clean(typed: str) -> str:
    """What a user typed, on one line and with nothing unprintable in it."""
    return " ".join(_UNPRINTABLE.sub(" ", typed).split())


def fold(text: str) -> str:
    """The form in which text is compared, whatever its case, spaces and accents."""
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    for letter, folded in _FOLDS.items():  # `translate` is several times slower on all but ASCII
        text = text.replace(letter, folded)
    return text


fold_name = lru_cache(maxsize=32_768)(fold)


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quoted(typed: object) -> str:
    """Quote a user's words in a refusal."""
    return f"“{clip(clean(str(typed)), 80)}”"


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{figure(count)} {noun if count == 1 else plural or noun + 's'}"


@lru_cache(maxsize=1024)
def plural(role: str) -> str:
    """Put a role in the plural: Riflemen, Heroes, Men-at-Arms, Infantry. One that ends in no Latin letter stays."""
    noun, *rest = _AFTER_THE_NOUN.split(role, maxsplit=1)
    for ending, several in _PLURALS:
        changed, fits = re.subn(f"{ending}$", several, noun, flags=re.IGNORECASE)
        if fits:
            return "".join([changed, *rest])
    return role


def indefinite(noun: str) -> str:
    """Put "a" or "an" before a noun."""
    return f"{'an' if re.match('(?i)[aeio]|u(?!ni)|hour$', noun) else 'a'} {noun}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def abridged(items: Sequence[str], most: int) -> str:
    """List the first items, and count the rest."""
    return listed([*items[:most], f"{len(items) - most:,} more"] if len(items) > most else items)


def dotted(*items: object) -> str:
    """Join the items that are not empty with middle dots."""
    return " · ".join(str(item) for item in items if item)


def bar(value: int, whole: int, cells: int = 10) -> str:
    """Draw a bar in text. It is full only at the whole, and empty only at nothing."""
    filled = 0 if value <= 0 else cells if value >= whole else max(1, value * cells // whole)
    return "▰" * filled + "▱" * (cells - filled)


def percent(chance: float) -> str:
    """Write a chance as a percentage. Only a certainty is shown as 0% or 100%."""
    return f"{chance:.1%}" if 0 < chance < 0.01 or 0.99 < chance < 1 else f"{chance:.0%}"


def sentence(text: str) -> str:
    """Capitalise the first letter, and leave the rest as it is."""
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    """Put the first letter in lower case, and leave the rest as it is."""
    return text[:1].lower() + text[1:]


def stopped(text: str) -> str:
    """End the text with a full stop, unless it ends a sentence already."""
    return text if not text or text.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else f"{text}."

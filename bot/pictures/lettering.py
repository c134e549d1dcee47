"""Text as outlines, measured before it is placed. Nothing in it is read as markup or as mathematics."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.font_manager import FontProperties, findfont, get_font, get_font_names
from matplotlib.ft2font import FT2Font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

SANS, SERIF = "DejaVu Sans", "DejaVu Serif"  # these come with Matplotlib
EXTRA = ("Noto Sans CJK JP",)  # used where it is installed
EM = 100  # the size at which outlines are taken
CONDENSED = 0.86  # of a letter's width
ASCENT, DESCENT = 0.8, 0.24  # of a line, in ems, unless its letters need more

_PILED_ACCENTS = re.compile("([\u0300-\u036f]{2})[\u0300-\u036f]+")


class Font(NamedTuple):
    size: float
    bold: bool = False
    family: str = SANS
    condensed: bool = False


TITLE = Font(15, bold=True, family=SERIF)
NAME = Font(11, bold=True, family=SERIF)
STRONG = Font(10, bold=True)
PLAIN = Font(9.5)
SMALL = Font(8.5)


class Line(NamedTuple):
    """In ems, from the left end of its baseline."""

    outline: Path
    width: float
    ascent: float
    descent: float


@cache
def _files(bold: bool, family: str) -> list[str]:
    """Of the family, and of those that supply what it lacks."""
    families = (family, SANS, *(extra for extra in EXTRA if extra in get_font_names()))
    return [findfont(FontProperties(family=[name], weight="bold" if bold else "normal")) for name in families]


@cache
def _face(*files: str) -> FT2Font:
    """Kept here, since Matplotlib would open the files again for each thread."""
    return get_font(files)


@lru_cache(maxsize=4096)
def _has(character: str, bold: bool, family: str) -> bool:
    return character.isprintable() and any(_face(file).get_char_index(ord(character)) for file in _files(bold, family))


def legible(text: str, font: Font, stand_in: str = "") -> str:
    """The text without what the fonts lack; or the stand-in, if that is most of its letters."""
    text = _PILED_ACCENTS.sub(r"\1", unicodedata.normalize("NFC", text))
    kept = "".join(c if _has(c, font.bold, font.family) else "?" * c.isalnum() for c in text)
    letters = sum(map(str.isalnum, text))
    if 2 * sum(map(str.isalnum, kept)) < letters:
        return stand_in
    return " ".join(kept.split()) or stand_in


@lru_cache(maxsize=1024)
def _line(text: str, bold: bool, family: str) -> Line:
    face = _face(*_files(bold, family))
    face.set_size(EM, 72)
    placed, glyphs, _ = text_to_path.get_glyphs_with_font(face, text)
    if not any(len(codes) for _, codes in glyphs.values()):
        return Line(Path([(0, 0)], [Path.MOVETO]), 0, ASCENT, DESCENT)
    points = np.concatenate([glyphs[glyph][0] + (x, y) for glyph, x, y, _ in placed]) / EM
    codes = np.concatenate([glyphs[glyph][1] for glyph, *_ in placed])
    inked = points[codes != Path.CLOSEPOLY]
    (left, low), (right, high) = inked.min(axis=0), inked.max(axis=0)
    return Line(Path((points - (left, 0)) * (1, -1), codes), right - left, max(ASCENT, high), max(DESCENT, -low))


def line(text: str, font: Font) -> Line:
    whole = _line(text, font.bold, font.family)
    if not font.condensed:
        return whole
    return whole._replace(
        outline=whole.outline.transformed(Affine2D().scale(CONDENSED, 1)), width=whole.width * CONDENSED
    )


@lru_cache(maxsize=4096)
def _advance(character: str, bold: bool, family: str) -> float:
    return _line(f"|{character}|", bold, family).width - _line("||", bold, family).width


def _fitting(text: str, font: Font, width: float) -> int:
    """How many characters fit. It adds their widths up, since shaping each shorter text would be slow."""
    for count, character in enumerate(text):
        width -= _advance(character, font.bold, font.family) * font.size * (CONDENSED if font.condensed else 1)
        if width < 0:
            return count
    return len(text)


def cut(text: str, font: Font, width: float) -> str:
    if _fitting(text, font, width) == len(text):
        return text
    return text[: max(1, _fitting(f"…{text}", font, width) - 1)].rstrip(" ,-") + "…"


def wrapped(text: str, font: Font, width: float) -> str:
    """On two lines if it needs them and has a space to break at, and cut if it needs more."""
    fits = _fitting(text, font, width)
    if fits == len(text) or " " not in text[: fits + 1]:
        return cut(text, font, width)
    first = text[: fits + 1].rpartition(" ")[0]
    return f"{first}\n{cut(text[len(first) + 1 :], font, width)}"

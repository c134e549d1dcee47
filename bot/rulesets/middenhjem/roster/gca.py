"""Character files of GCA 5, the GURPS Character Assistant. They are XML, and hold the levels that GCA worked out."""

import math
import re
from collections.abc import Sized
from xml.sax import SAXException
from xml.sax.handler import ContentHandler

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

from bot.rules import limits
from bot.rules.report import Refusal
from bot.rules.text import clean, clip, fold
from bot.rulesets.middenhjem.rolls import IQ
from bot.rulesets.middenhjem.roster.gcs import MOST_SKILLS
from bot.rulesets.middenhjem.roster.sheet_import import Character, Level

DEEPEST = 64
MOST_EVENTS = 600_000  # elements, attributes and runs of text
LONGEST_TAG = 2**16

_PIECE = 2**14  # bytes that the parser takes at a time, while it holds the interpreter
_CHARACTER = ("gca5", "character")
_ATTRIBUTE = (*_CHARACTER, "traits", "attributes", "trait")
_SKILL = (*_CHARACTER, "traits", "skills", "trait")
_NUMBER = re.compile(r"-?\d{1,6}(?:[.,]\d{1,20})?", re.ASCII)
_SAVE_AGAIN = "Open it in GCA 5 and save it again."
_TOO_MUCH = "That file holds far more than a GCA 5 character does."


class _Sheet(ContentHandler):
    """Collects the character's name and levels while the XML is parsed."""

    def __init__(self) -> None:
        super().__init__()
        self.events = 0
        self.people = 0
        self.name = ""
        self.levels: list[Level] = []
        self._path: tuple[str, ...] = ()
        self._text = ""
        self._trait: dict[str, str] = {}

    def startElement(self, name: str, attrs: Sized) -> None:  # noqa: N802
        self.events += 1 + len(attrs)
        self._path = (*self._path, name.rpartition(":")[2])
        self._text = ""
        self.people += self._path == _CHARACTER
        if len(self._path) > DEEPEST:
            raise Refusal("That file is nested too deeply to be a GCA 5 character.")

    def characters(self, content: str) -> None:
        self.events += 1
        if len(self._text) < limits.NOTE:
            self._text += content[: limits.NOTE]

    def endElement(self, name: str) -> None:  # noqa: N802
        path, self._path = self._path, self._path[:-1]
        if self._path == _CHARACTER and path[-1] == "name":
            self.name = _name(self._text)
        elif self._path in (_ATTRIBUTE, _SKILL):
            self._trait[path[-1]] = self._text
        elif path in (_ATTRIBUTE, _SKILL):
            self._end_trait(is_skill=path == _SKILL)

    def _end_trait(self, *, is_skill: bool) -> None:
        trait, self._trait = self._trait, {}
        name = _name(trait.get("name", ""))
        if is_skill:
            self.levels.append(Level(name.removesuffix("/TL"), _level(trait.get("level", ""))))
        elif fold(name) == fold(IQ):  # an attribute's level is only what was bought
            self.levels.append(Level(IQ, _level(trait.get("score", ""))))
        if len(self.levels) > MOST_SKILLS:
            raise Refusal(f"That file has more than {MOST_SKILLS:,} skills.")


def read(content: bytes) -> Character:
    sheet = _parsed(content)
    if not sheet.people:
        raise Refusal(
            "That XML file holds no GCA 5 character. If it is from an old GCS, save it again in a current one."
        )
    if sheet.people > 1:
        raise Refusal(f"That file holds {sheet.people:,} characters. Save yours to a file of its own.")
    if all(level is None for _, level in sheet.levels):
        raise Refusal(f"That GCA 5 file holds no computed levels. {_SAVE_AGAIN}")
    return Character(name=sheet.name, levels=tuple(sheet.levels))


def _parsed(content: bytes) -> _Sheet:
    sheet, parser = _Sheet(), create_parser(forbid_dtd=True)
    parser.setContentHandler(sheet)
    silent = 0  # bytes since the parser last had anything to tell
    try:
        for start in range(0, len(content), _PIECE):
            before = sheet.events
            parser.feed(content[start : start + _PIECE])
            silent = silent + _PIECE if sheet.events == before else 0
            if sheet.events > MOST_EVENTS or silent > LONGEST_TAG:
                raise Refusal(_TOO_MUCH)
        parser.close()
    except DefusedXmlException:
        raise Refusal(
            f"That file declares a document type or XML entities, which GCA does not. {_SAVE_AGAIN}"
        ) from None
    except (SAXException, LookupError, ValueError):  # the last two are for an encoding that it names
        raise Refusal(f"That is not a GCA 5 character: it is cut short, or is not sound XML. {_SAVE_AGAIN}") from None
    return sheet


def _name(text: str) -> str:
    return clip(clean(text), limits.NAME)


def _level(text: str) -> int | None:
    return math.floor(float(text.replace(",", "."))) if _NUMBER.fullmatch(text.strip()) else None

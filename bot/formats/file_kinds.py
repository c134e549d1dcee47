"""Recognises the kind of an uploaded file, so that a refusal can say what was attached by mistake."""

import codecs
import re
from typing import NamedTuple

from bot.rules.text import command


class Kind(NamedTuple):
    name: str  # reads after "That file seems to be"
    advice: str = ""  # where it belongs, or how to make it readable


WORKBOOK = Kind("a workbook", f"A roster goes to {command('gm import')}.")
GCS = Kind("a GCS file", f"In Middenhjem, a character goes to {command('sheet import')}.")
GCA = Kind("a GCA 5 character", f"In Middenhjem, it goes to {command('sheet import')}.")
JSON = Kind("JSON")
XML = Kind("XML")
ZIP = Kind("a zip archive, or a workbook that is cut short", "Unpack it, or save it again.")

_TOP = 4096  # bytes, in which a file shows its kind
_START = rb"\A(?:\xef\xbb\xbf)?\s*"
_DOCUMENT = Kind("a word processor's document")
_LOCKED = Kind("an Office file with a password", "Save a copy without one.")

# The first that fits holds.
_SIGNS = (
    (rb"\A%PDF-", Kind("a PDF")),
    (rb"\A(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|avif|mif))", Kind("a picture")),
    (rb"\A\x1f\x8b", Kind("packed with gzip", f"A campaign's export goes to {command('campaign restore')}.")),
    (rb"\A(?:Rar!\x1a|7z\xbc\xaf)", Kind("an archive", "Unpack it first.")),
    (rb"\ASQLite format 3", Kind("a database")),
    (rb"\A\{\\rtf", _DOCUMENT),
    (_START + rb"(?:<\?xml[^>]*>\s*)?(?i:<!doctype html|<html|<table)", Kind("a web page")),
    (_START + rb"(?:<[?!].*)?<gca5", GCA),
    (_START + rb"<\?xml.*progid=.Excel", Kind("an XML spreadsheet of Excel 2003", "Save it again as .xlsx.")),
    (_START + rb"<[?!]", XML),
    (_START + rb'\{\s*".*"(?:profile|attributes|total_points)"', GCS),
    (_START + rb'(?:\{\s*(?:["}]|\Z)|\[\s*[\[\]{])', JSON),
)
# An Office file names its parts wherever they lie, in UTF-16 in the old format.
_OFFICE_PARTS = (
    ("EncryptedPackage".encode("utf-16-le"), _LOCKED),
    ("WordDocument".encode("utf-16-le"), _DOCUMENT),
)
_ZIP_PARTS = (
    (b"xl/workbook.", WORKBOOK),
    (b"opendocument.spreadsheet", WORKBOOK),
    (b"word/document.xml", _DOCUMENT),
    (b"opendocument.text", _DOCUMENT),
    (b"Index/Document.iwa", Kind("a file of Numbers or Pages", "Export it to Excel or CSV.")),
)


def kind_of(content: bytes) -> Kind | None:
    """Tell a file's kind from its bytes. Plain text and unknown kinds give None."""
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        return next((kind for part, kind in _OFFICE_PARTS if part in content), WORKBOOK)
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return next((kind for part, kind in _ZIP_PARTS if part in content), ZIP)
    top = content[:_TOP]
    if top.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        top = top.decode("utf-16", "ignore").encode()
    return next((kind for sign, kind in _SIGNS if re.match(sign, top, re.DOTALL)), None)


def mistaken(kind: Kind, wanted: str) -> str:
    """The message for a file of the wrong kind. `wanted` is a sentence on what to attach instead."""
    return " ".join(filter(None, (f"That file seems to be {kind.name}.", kind.advice, wanted)))

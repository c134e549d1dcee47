"""JSON that may be long, and that anyone may have written.

Given a whole text, pydantic builds all of it, collects every error, and keeps the interpreter's lock until it is
done. So a long text is cut between its values, and each piece is validated by itself. The first fault ends that.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import from_json

from bot.rules.text import quoted

PIECE = 2**14  # bytes
LONGEST_STRING = 3 * 2**20
MOST_ITEMS = 1_000_000  # in one list or object

_DEPTH = 12
_MOST_FIELDS = 100
_FEWEST_BYTES = {b"{": 20, b"[": 10}  # of text for each; an empty one takes far more memory than it has bytes
_SMALL = 2**12  # bytes, in which any density will do

_STRING = rb'"(?:[^"\\]++|\\.)*+"'
_STRINGS = re.compile(_STRING)
_STRETCH = re.compile(rb'(?:%s|[^"]++)*+' % _STRING)
_SPACE = re.compile(rb"\s*+")
_KEY = re.compile(rb"(%s)\s*+:\s*+" % _STRING)
_MALFORMED = "it is not JSON, or is nested too deep"


def _nested(depth: int) -> bytes:
    inner = b"|" + _nested(depth - 1) if depth else b""
    return rb'[\[{](?:%s|[^"\[\]{}]++%s)*+[\]}]' % (_STRING, inner)


_ITEM = rb'(?:%s|[^"\[\]{},]++|%s)++(?=[,\]}])' % (_STRING, _nested(_DEPTH))
_ITEMS = re.compile(rb"%s(?:,%s)*+" % (_ITEM, _ITEM))  # of a list, or the members of an object

Place = tuple[str | int, ...]


class _Inner(NamedTuple):
    key: str  # empty in a list
    value: "Long"


@dataclass(frozen=True)
class Long:
    """A list or an object, as runs of short items that are still text, and long items."""

    is_object: bool
    pieces: Sequence[bytes | _Inner]


def stretches(text: bytes) -> Iterator[bytes]:
    """The text in short parts, none of which ends inside a string."""
    start = 0
    while start < len(text):
        found = _STRETCH.match(text, start, start + PIECE)
        if not found or found.end() == start:
            found = _STRINGS.match(text, start, start + LONGEST_STRING)
        if not found:
            raise ValueError("it has a text that does not end, or is far too long")
        yield found[0]
        start = found.end()


def check_shape(text: bytes) -> None:
    """Raises ValueError for a text that would take far more to build than an ordinary one of its length."""
    room = {bracket: (len(text) + _SMALL) // size for bracket, size in _FEWEST_BYTES.items()}
    is_sparse = all(text.count(bracket) <= most for bracket, most in room.items())
    if is_sparse and len(text) <= LONGEST_STRING:
        return
    for stretch in stretches(text):
        bare = b"" if is_sparse else _STRINGS.sub(b"", stretch)
        room = {bracket: most - bare.count(bracket) for bracket, most in room.items()}
        if min(room.values()) < 0:
            raise ValueError("it has far more lists or objects than anything that I write")


def parse(text: bytes) -> Any:
    """Plain values if the text is short, and otherwise a `Long`."""
    if len(text) <= PIECE:
        return _plain(text)
    whole, end = _split(text, _after_space(text, 0), _DEPTH)
    if _after_space(text, end) < len(text):
        raise ValueError(_MALFORMED)
    return whole


def _plain(text: bytes) -> Any:
    try:
        return from_json(text)
    except ValueError as error:
        raise ValueError(f"it is not JSON ({str(error).partition(' at line ')[0]})") from None


def _after_space(text: bytes, start: int) -> int:
    found = _SPACE.match(text, start)
    return found.end() if found else start


def _split(text: bytes, start: int, depth: int) -> tuple[Long, int]:
    """The list or object that begins here, and where it ends."""
    opening = text[start : start + 1]
    if opening not in (b"[", b"{") or not depth:
        raise ValueError(_MALFORMED)
    is_object, pieces, end = opening == b"{", [], start
    while end == start or text[end : end + 1] == b",":
        piece, end = _piece(text, _after_space(text, end + 1), is_object, depth)
        pieces.append(piece)
        end = _after_space(text, end)
    if text[end : end + 1] != (b"}" if is_object else b"]"):
        raise ValueError(_MALFORMED)
    return Long(is_object, pieces), end + 1


def _piece(text: bytes, start: int, in_object: bool, depth: int) -> tuple[bytes | _Inner, int]:
    if run := _ITEMS.match(text, start, start + PIECE):
        return run[0], run.end()
    key = _KEY.match(text, start, start + PIECE) if in_object else None
    if in_object and not key:
        raise ValueError(_MALFORMED)
    value = key.end() if key else start
    if string := _STRINGS.match(text, value):
        return text[start : string.end()], string.end()
    inner, end = _split(text, value, depth - 1)
    return _Inner(_plain(key[1]) if key else "", inner), end


def fields(value: Any) -> dict[str, Any]:
    """The members of an object that has few, however long they are. Empty for anything else."""
    if not isinstance(value, Long) or not value.is_object:
        return value if isinstance(value, dict) else {}
    found: dict[str, Any] = {}
    for piece in value.pieces:
        found |= _plain(b"{%s}" % piece) if isinstance(piece, bytes) else {piece.key: piece.value}
        if len(found) > _MOST_FIELDS:
            raise ValueError("it has more fields than anything that I write")
    return found


def build(annotation: Any, value: Any, place: Place = ()) -> Any:
    """What `parse` gave, as this type. Raises a ValueError that names the first fault."""
    if not isinstance(value, Long):
        return _validated(annotation, value, place)
    faults = []
    for shape in _shapes(annotation):
        try:
            if (inner := _members(shape, value, place) if value.is_object else _items(shape, value, place)) is not None:
                return _validated(annotation, inner, place)
        except ValueError as fault:
            faults.append(fault)
    raise faults[0] if faults else ValueError(f"{_named(place)} cannot be so long")


def _shapes(annotation: Any) -> Iterator[Any]:
    """The types of a union, without their constraints."""
    if get_origin(annotation) is Annotated:
        yield from _shapes(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        for member in get_args(annotation):
            yield from _shapes(member)
    else:
        yield annotation


def _members(shape: Any, value: Long, place: Place) -> dict[Any, Any] | None:
    """None if an object cannot have this shape."""
    if isinstance(shape, type) and issubclass(shape, BaseModel):
        known, given = shape.model_fields, fields(value)
        return {
            name: build(known[name].rebuild_annotation(), inner, (*place, name)) if name in known else None
            for name, inner in given.items()
        }
    if shape is not Any and get_origin(shape) not in (dict, Mapping):
        return None
    key, item = get_args(shape) or (str, Any)
    members: dict[Any, Any] = {}
    for piece in value.pieces:
        if isinstance(piece, bytes):
            members |= _validated(dict[key, item], b"{%s}" % piece, place)  # type: ignore[valid-type]
        else:
            members[piece.key] = build(item, piece.value, (*place, piece.key))
        _require_few(len(members), MOST_ITEMS, place)
    return members


def _items(shape: Any, value: Long, place: Place) -> list[Any] | None:
    """None if a list cannot have this shape."""
    origin, args = get_origin(shape), get_args(shape)
    if hasattr(shape, "_fields"):  # a named tuple
        return _fixed_items(list(get_type_hints(shape, include_extras=True).values()), value, place)
    if origin is tuple and ... not in args:
        return _fixed_items(args, value, place)
    if shape is not Any and origin not in (tuple, list, frozenset, Sequence):
        return None
    item = args[0] if args else Any
    items: list[Any] = []
    for piece in value.pieces:
        if isinstance(piece, bytes):
            items += _validated(list[item], b"[%s]" % piece, place)  # type: ignore[valid-type]
        else:
            items.append(build(item, piece.value, (*place, len(items))))
        _require_few(len(items), MOST_ITEMS, place)
    return items


def _fixed_items(types: Sequence[Any], value: Long, place: Place) -> list[Any]:
    items: list[Any] = []
    for piece in value.pieces:
        items += _plain(b"[%s]" % piece) if isinstance(piece, bytes) else [piece.value]
        _require_few(len(items), len(types), place)
    return [build(types[position], item, (*place, position)) for position, item in enumerate(items)]


def _require_few(count: int, most: int, place: Place) -> None:
    if count > most:
        raise ValueError(f"{_named(place)} has more than {most:,} items")


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)


def _validated(annotation: Any, value: Any, place: Place) -> Any:
    """The value may still be JSON."""
    adapter = _adapter(annotation)
    try:
        return adapter.validate_json(value) if isinstance(value, bytes) else adapter.validate_python(value)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
    where = _named((*place, *first["loc"]))
    if first["type"] == "extra_forbidden":
        raise ValueError(f"I do not know {where}, so it may come from a newer Sellsword")
    raise ValueError(f"{where} is wrong: {quoted(first['msg'])}")


def _named(place: Place) -> str:
    return quoted(".".join(map(str, place))) if place else "it"

"""Reading JSON that anyone may have written, in bounded time and memory."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, TypeVar, cast

from pydantic import BaseModel, ValidationError
from pydantic_core import SchemaValidator, from_json

from bot.rules.text import quoted

M = TypeVar("M", bound=BaseModel)

_MOST_FIELDS = 40_000  # in one object; the widest that the bot writes have a field or two for each merc
_FEWEST_BYTES = {b"{": 20, b"[": 10}  # of text for each; an empty one takes far more memory than it has bytes
_SMALL = 2**12  # bytes, in which any shape will do
_UP_TO_A_MARK = re.compile(rb'(?:[^"{}\[:]++|"(?:[^"\\]++|\\.?)*+"?)*+([{}\[:]|\Z)', re.DOTALL)
_COLLECTIONS = ("list", "tuple", "set", "frozenset", "dict")


def _marks(text: bytes) -> Iterator[bytes]:
    """Yield each brace, colon and opening bracket that lies outside the strings."""
    return (found[1] for found in _UP_TO_A_MARK.finditer(text))


def is_too_dense(text: bytes) -> bool:
    """Whether a text has so many lists or objects that it would take far more memory than its length suggests."""

    def is_crowded(bracket: bytes, most: int) -> bool:
        real = (mark for mark in _marks(text) if mark == bracket)
        return text.count(bracket) > most and any(islice(real, most, None))

    return any(is_crowded(bracket, (len(text) + _SMALL) // size) for bracket, size in _FEWEST_BYTES.items())


def _is_too_wide(text: bytes) -> bool:
    """Whether some object has too many fields. They are counted in the text, since to parse them is dear."""
    fields = [0]  # of each object that is open
    for mark in _marks(text):
        if mark == b":":
            fields[-1] += 1
            if fields[-1] > _MOST_FIELDS:
                return True
        elif mark == b"{":
            fields.append(0)
        elif mark == b"}" and len(fields) > 1:
            fields.pop()
    return False


def parse(text: bytes) -> Any:
    """Turn JSON into plain values. Raises a ValueError that says what is wrong."""
    if is_too_dense(text):
        raise ValueError("it has far more lists or objects than anything that I write")
    if text.count(b":") > _MOST_FIELDS and _is_too_wide(text):
        raise ValueError("it has more fields than anything that I write")
    try:
        return from_json(text)
    except ValueError as error:
        raise ValueError(f"it is not JSON ({str(error).partition(' at line ')[0]})") from None


def build(model: type[M], value: Any) -> M:
    """Validate plain values as a model. Raises a ValueError that names the first fault."""
    try:
        return cast(M, _validator(model).validate_python(value))
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
    where = quoted(".".join(map(str, first["loc"]))) if first["loc"] else "it"
    if first["type"] == "extra_forbidden":
        raise ValueError(f"I do not know {where}, so it may come from a newer Sellsword")
    raise ValueError(f"{where} is wrong: {quoted(first['msg'])}")


@cache
def _validator(model: type[BaseModel]) -> SchemaValidator:
    """A validator that leaves a collection at its first bad item. The model's own would list a million faults."""
    return SchemaValidator(_failing_fast(model.__pydantic_core_schema__), _use_prebuilt=False)


def _failing_fast(schema: Any) -> Any:
    if type(schema) in (list, tuple):
        return type(schema)(map(_failing_fast, schema))
    if not isinstance(schema, dict):
        return schema
    inner = {key: _failing_fast(value) for key, value in schema.items()}
    return inner | {"fail_fast": True} if schema.get("type") in _COLLECTIONS else inner

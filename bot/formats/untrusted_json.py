"""Reading JSON that anyone may have written, in bounded time and memory."""

import re
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import BaseModel, ValidationError
from pydantic_core import SchemaValidator, from_json

from bot.rules.text import quoted

M = TypeVar("M", bound=BaseModel)

_MOST_FIELDS = 40_000  # in one object; the widest that the bot writes have a field or two for each merc
_FEWEST_BYTES = {b"{": 20, b"[": 10}  # of text for each; an empty one takes far more memory than it has bytes
_SMALL = 2**12  # bytes, in which any shape will do
_STRINGS = re.compile(rb'"(?:[^"\\]++|\\.)*+(?:"|\Z)', re.DOTALL)
_COLLECTIONS = ("list", "tuple", "set", "frozenset", "dict")


def is_too_dense(text: bytes) -> bool:
    """Whether a text has so many lists or objects that it would take far more memory than its length suggests."""

    def is_crowded(counted: bytes) -> bool:
        return any(counted.count(bracket) * size > len(text) + _SMALL for bracket, size in _FEWEST_BYTES.items())

    return is_crowded(text) and is_crowded(_STRINGS.sub(b"", text))


def parse(text: bytes) -> Any:
    """Turn JSON into plain values. Raises a ValueError that says what is wrong."""
    if is_too_dense(text):
        raise ValueError("it has far more lists or objects than anything that I write")
    try:
        value = from_json(text)
    except ValueError as error:
        raise ValueError(f"it is not JSON ({str(error).partition(' at line ')[0]})") from None
    if text.count(b":") > _MOST_FIELDS and _is_too_wide(value):
        raise ValueError("it has more fields than anything that I write")
    return value


def _is_too_wide(value: Any) -> bool:
    if isinstance(value, dict):
        return len(value) > _MOST_FIELDS or any(map(_is_too_wide, value.values()))
    return isinstance(value, list) and any(map(_is_too_wide, value))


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

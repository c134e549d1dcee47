"""Read from a chapter's model what each of its keys allows, so that a refusal can say so."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from bot.rules.text import figure, listed

Path = tuple[str | int, ...]
"""The way to a value in the tables: keys, and positions in lists."""

_NOUNS: Mapping[object, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    Fraction: 'a number or a fraction such as "2/3"',
    str: "text in double quotes",
    tuple: "a list in [square brackets]",
    dict: "a table of keys and values",
}


@dataclass(frozen=True)
class Allowed:
    """The type and the bounds of the value at one place in the tables."""

    type: Any = Any
    constraints: tuple[object, ...] = ()

    @classmethod
    def of(cls, annotation: Any, *constraints: object) -> "Allowed":
        origin, args = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            inner = (c for arg in args[1:] for c in (arg.metadata if isinstance(arg, FieldInfo) else [arg]))
            return cls.of(args[0], *inner, *constraints)
        if origin in (Union, UnionType):
            first, *others = (arg for arg in args if arg is not NoneType)
            return cls() if others else cls.of(first, *constraints)
        return cls(annotation, constraints)

    @property
    def keys(self) -> Mapping[str, FieldInfo]:
        """The keys of a table that has fixed ones."""
        if isinstance(self.type, type) and issubclass(self.type, BaseModel):
            return {field.alias or name: field for name, field in self.type.model_fields.items()}
        return {}

    @property
    def is_open(self) -> bool:
        """Whether this is a table of names, to which a group can add its own."""
        return get_origin(self.type) in (dict, Mapping)

    def at(self, *path: str | int) -> "Allowed":
        if not path:
            return self
        step, args, inner = path[0], get_args(self.type), Allowed()
        if field := self.keys.get(str(step)):
            inner = Allowed.of(field.annotation, *field.metadata)
        elif self.is_open:
            inner = Allowed.of(args[1])
        elif get_origin(self.type) is tuple and isinstance(step, int):
            inner = Allowed.of(args[0] if ... in args else args[min(step, len(args) - 1)])
        return inner.at(*path[1:])

    @property
    def in_words(self) -> str:
        """What is allowed, as a refusal says it. It is empty if the model does not tell."""
        if get_origin(self.type) is Literal:
            return listed(map(literal, get_args(self.type)), "or")
        if self.keys:
            return f"a table with the keys {listed(self.keys)}"
        noun = _NOUNS.get(get_origin(self.type) or self.type, "")
        low, high = ("" if bound is None else figure(bound) for bound in (self.bound("ge"), self.bound("le")))
        if low and high:
            return f"{noun} from {low} to {high}"
        return f"{noun}, {low} or more" if low else f"{noun}, {high} at most" if high else noun

    def bound(self, name: str, otherwise: int | None = None) -> Any:
        return next((getattr(c, name) for c in reversed(self.constraints) if hasattr(c, name)), otherwise)


def key_literal(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else literal(key)


def literal(value: object) -> str:
    """A value as TOML writes it."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{key_literal(key)} = {literal(inner)}" for key, inner in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    return json.dumps(value, ensure_ascii=False, default=str)


def spelled(path: Iterable[str | int]) -> str:
    """A path as a person finds it in the file: `troops.types."Horse Archer".classes (item 2)`."""
    steps = (f" (item {step + 1})" if isinstance(step, int) else f".{key_literal(step)}" for step in path)
    return "".join(steps).removeprefix(".")

"""The mark for a record's field that names a row of the tables, and the search for the names so marked."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel

M = TypeVar("M")


@dataclass(frozen=True)
class RowOf:
    """Marks text as the name of a table's row. House rules cannot remove or rename a row that a record names.

    Attributes:
        table: A chapter's file, then the attributes that lead to the names, such as "troops.types".
        optional: Play copes with a name that is not in the table, so a restored campaign may hold one.
    """

    table: str
    optional: bool = False


def rows_named(model: BaseModel) -> Iterator[tuple[RowOf, str]]:
    """Yield each marked name in a record, however deep it lies. Empty text names no row."""
    for field, annotation in _fields_to_search(type(model)).items():
        yield from _search(getattr(model, field), annotation)


def marks_in(annotation: object, mark: type[M]) -> Iterator[M]:
    """Yield the marks of one class in a type, but not those in the fields of a model within it."""
    return (piece for piece in _pieces(annotation) if isinstance(piece, mark))


def _pieces(annotation: object) -> Iterator[object]:
    yield annotation
    for inner in get_args(annotation):
        yield from _pieces(inner)


@cache
def _fields_to_search(model: type[BaseModel]) -> dict[str, Any]:
    """The types of the fields that hold a mark or another model."""

    def matters(piece: object) -> bool:
        return isinstance(piece, RowOf) or (isinstance(piece, type) and issubclass(piece, BaseModel))

    types = {name: field.rebuild_annotation() for name, field in model.model_fields.items()}
    return {name: annotation for name, annotation in types.items() if any(map(matters, _pieces(annotation)))}


def _search(value: object, annotation: Any) -> Iterator[tuple[RowOf, str]]:
    if not value:
        return
    if isinstance(value, BaseModel):
        yield from rows_named(value)
        return
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        if isinstance(value, str):
            yield from ((mark, value) for mark in args[1:] if isinstance(mark, RowOf))
        yield from _search(value, args[0])
    elif origin in (Union, UnionType):
        for option in args:
            yield from _search(value, option)
    elif isinstance(value, Mapping) and len(args) == 2:
        for key, inner in value.items():
            yield from _search(key, args[0])
            yield from _search(inner, args[1])
    elif isinstance(value, tuple | list | frozenset) and args:
        for position, inner in enumerate(value):
            yield from _search(inner, args[0] if ... in args else args[min(position, len(args) - 1)])

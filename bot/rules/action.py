"""Actions, and calls to them.

An action is a plain function that takes the draft of a campaign and returns a report. Posted buttons
hold its name and the names of its parameters, so neither may change once released.
"""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, Concatenate, ParamSpec, TypeVar, get_origin

from pydantic import TypeAdapter

from bot.rules import ruleset_of
from bot.rules.frozen import Frozen

P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., object])
Act = Callable[Concatenate[Any, P], Frozen | Awaitable[Frozen]]

ANSWER: Any = object()
"""Stands for the argument that the user gives later: a menu's option (several, for a `list`) or a form's text."""


class Access(Enum):
    PLAYER = auto()
    GM = auto()
    MANAGER = auto()  # Manage Server or Manage Channels
    GM_OR_MANAGER = auto()


@dataclass(frozen=True)
class Action:
    name: str
    function: Callable[..., Any]
    access: Access
    anywhere: bool
    slow: bool

    @property
    def ruleset(self) -> str | None:
        return ruleset_of(self.function.__module__)

    @cached_property
    def signature(self) -> inspect.Signature:
        """The parameters after the draft."""
        whole = inspect.signature(self.function, eval_str=True)
        return whole.replace(parameters=list(whole.parameters.values())[1:])

    def takes_list(self, parameter: str) -> bool:
        return get_origin(self.signature.parameters[parameter].annotation) is list

    def revive(self, stored: dict[str, Any]) -> dict[str, Any]:
        """Arguments that were kept as JSON, in the types that the function takes."""
        return {name: self._adapters[name].validate_python(value) for name, value in stored.items()}

    @cached_property
    def _adapters(self) -> dict[str, TypeAdapter[Any]]:
        return {name: TypeAdapter(p.annotation) for name, p in self.signature.parameters.items()}


ACTIONS: dict[str, Action] = {}
_BY_FUNCTION: dict[object, Action] = {}


def action(
    name: str, access: Access = Access.PLAYER, *, anywhere: bool = False, slow: bool = False
) -> Callable[[F], F]:
    """Register an action. One that works `anywhere` needs no campaign; a `slow` one runs in a thread."""

    def register(function: F) -> F:
        if name in ACTIONS:
            raise ValueError(f"two actions are named {name}")
        ACTIONS[name] = _BY_FUNCTION[function] = Action(name, function, access, anywhere, slow)
        return function

    return register


def action_of(function: object) -> Action:
    return _BY_FUNCTION[function]


class Call(Frozen):
    action: str
    args: dict[str, Any] = {}
    asks: str = ""  # the parameter that takes the user's ANSWER


def call(function: Act[P], /, *args: P.args, **kwargs: P.kwargs) -> Call:
    target = action_of(function)
    parameters = target.signature.parameters
    given = target.signature.bind(*args, **kwargs).arguments
    return Call(
        action=target.name,
        args={k: v for k, v in given.items() if v is not ANSWER and v is not parameters[k].default},
        asks=next((name for name, value in given.items() if value is ANSWER), ""),
    )

"""Actions, and calls to them.

An action is a plain function that takes the draft of a campaign and returns a report. Posted buttons
hold its name and the names of its parameters. If those change, the button says that it is out of date.
"""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, get_origin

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
    WORLD = auto()  # no user at all


class Box(NamedTuple):
    """One box of a form. Its text goes to a parameter of the action, which keeps its default if the box is empty."""

    parameter: str  # one that takes a `list` or a `Sequence` gets the lines of the text
    label: str
    required: bool = True
    long: bool = False  # it takes several lines
    prefill: Callable[..., str] | None = None  # takes the draft, and the button's other arguments
    example: str = ""  # shown in the box while it is empty


@dataclass(frozen=True)
class Action:
    name: str
    function: Callable[..., Any]
    access: Access
    anywhere: bool
    store: bool = False
    secret: bool | tuple[str, ...] = False
    destructive: bool = False
    confirmation: str = "confirmed"
    approvable: bool = False
    form: Sequence[Box] = ()

    @cached_property
    def ruleset(self) -> str | None:
        return ruleset_of(self.function.__module__)

    @cached_property
    def signature(self) -> inspect.Signature:
        """The parameters after the draft."""
        whole = inspect.signature(self.function, eval_str=True)
        return whole.replace(parameters=list(whole.parameters.values())[1:])

    def holds_secret(self, call: "Call") -> bool:
        if isinstance(self.secret, bool):
            return self.secret
        return any(call.args.get(name) is not None for name in self.secret)

    def destroys(self, call: "Call") -> bool:
        """Whether this call does something for good, with no further question."""
        return self.destructive or self.confirmation in (*call.args, call.asks)

    def takes_list(self, parameter: str) -> bool:
        return get_origin(self.signature.parameters[parameter].annotation) in (list, Sequence)

    def accepts(self, call: "Call") -> bool:
        """Whether a stored call fits today's parameters, once the user's answers are added to it."""
        answers = (call.asks, *(box.parameter for box in self.form)) if call.asks else ()
        try:
            self.signature.bind(**dict.fromkeys(answers) | call.args)
            self.revive(call.args)
        except (TypeError, ValueError):
            return False
        return True

    def revive(self, stored: dict[str, Any]) -> dict[str, Any]:
        """Turn arguments that were stored as JSON into the types that the function takes."""
        return {name: self._adapters[name].validate_python(value) for name, value in stored.items()}

    @cached_property
    def _adapters(self) -> dict[str, TypeAdapter[Any]]:
        return {name: TypeAdapter(p.annotation) for name, p in self.signature.parameters.items()}


ACTIONS: dict[str, Action] = {}
_BY_FUNCTION: dict[object, Action] = {}


def action(
    name: str,
    access: Access = Access.PLAYER,
    *,
    anywhere: bool = False,
    store: bool = False,
    secret: bool | tuple[str, ...] = False,
    destructive: bool = False,
    confirmation: str = "confirmed",
    approvable: bool = False,
    form: Sequence[Box] = (),
) -> Callable[[F], F]:
    """Register an action.

    Args:
        anywhere: It needs no campaign.
        store: It needs the guild's file, so it is async and takes a `Transaction` in place of a draft.
        secret: Its command's options may hold a secret, so its public card is a message of its own. It can name
            the only parameters that may.
        destructive: Any call of it ends something, or changes who runs the campaign or how it is run.
        confirmation: It asks before it ends something, unless this parameter is given.
        approvable: A petition may hold a call of it.
        form: The boxes, five at most, of the form that its buttons open. Left out, the form has one short box.
    """

    def register(function: F) -> F:
        if name in ACTIONS:
            raise ValueError(f"two actions are named {name}")
        if store != inspect.iscoroutinefunction(function):
            raise ValueError(f"{name} must be async if it needs the store, and only then")
        declared = Action(name, function, access, anywhere, store, secret, destructive, confirmation, approvable, form)
        ACTIONS[name] = _BY_FUNCTION[function] = declared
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

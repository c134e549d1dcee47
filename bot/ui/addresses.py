"""The custom ids of buttons, menus and forms. Posted messages hold them, so the forms never change.

`7:42:0` is campaign 7, journal entry 42, choice 0: the call is in the journal.
`do:7:0:1:merc.dismiss::{"merc":3}` carries its call, for cards that are not stored: campaign, position
on the card, whether it works once, action, the parameter that takes an answer, and the arguments.
`page:7:2:roster:{}` runs a view again and shows its page 2. `ask:` before an id opens a form first.
That form's own id has a random mark such as `~x3F` in the place of `ask:`, so that each form acts only once.
"""

import json
import re
import secrets
from dataclasses import dataclass, replace

from pydantic_core import to_json

from bot.rules.action import Call
from bot.rules.report import Choice

ASK = "ask:"
LONGEST = 100

_FORM = re.compile(r"(~[\w-]{3})?(.*)", re.DOTALL)
_STORED = re.compile(r"(\d+):(\d+):(\d+)")
_CARRIED = re.compile(r"do:(\d+):\d+:([01]):([\w.]+):(\w*):(\{.*\})")
_PAGE = re.compile(r"page:(\d+):(\d+):([\w.]+):(\{.*\})")


@dataclass(frozen=True)
class StoredChoice:
    entry: int
    position: int


@dataclass(frozen=True)
class Request:
    """What a command, a button or a tick asks of the runner."""

    call: Call | StoredChoice
    campaign: int | str | None = None  # an id or a typed name; otherwise the channel decides
    pressed: bool = False  # then the arguments are JSON
    button: str | None = None  # identifies a carried button that works once, or a form
    answer: list[str] | None = None
    typed: bool = False  # the answer is the text of a form's boxes, and not a menu's options
    page: int | None = None  # turning a page never changes anything


def stored(campaign: int, entry: int, position: int) -> str:
    return f"{campaign}:{entry}:{position}"


def carried(campaign: int, position: int, choice: Choice) -> str:
    call = choice.call
    return f"do:{campaign}:{position}:{choice.once:d}:{call.action}:{call.asks}:{to_json(call.args).decode()}"


def paging(campaign: int, page: int, call: Call) -> str:
    return f"page:{campaign}:{page}:{call.action}:{to_json(call.args).decode()}"


def of_form(button_id: str) -> str:
    """A new id for the form that a button opens. It is no longer than the button's."""
    return f"~{secrets.token_urlsafe(2)}{button_id.removeprefix(ASK)}"


def parse_form(custom_id: str, message: str, texts: list[str]) -> Request | None:
    """The request of a submitted form. Even where its button works again, the same form does not."""
    found = _FORM.fullmatch(custom_id)
    if not found or not (request := parse(found[2], message, texts)):
        return None
    this_form = f"{message.partition(':')[0]}:{custom_id}" if found[1] else None
    return replace(request, typed=True, button=request.button or this_form)


def parse(custom_id: str, message: str, answer: list[str] | None) -> Request | None:
    """Read a pressed button's id as a request. `message` tells its card apart from others that carry the same call."""
    if found := _STORED.fullmatch(custom_id):
        campaign, entry, position = map(int, found.groups())
        return Request(StoredChoice(entry, position), campaign, pressed=True, answer=answer)
    if found := _CARRIED.fullmatch(custom_id):
        call = Call(action=found[3], asks=found[4], args=json.loads(found[5]))
        button = f"{message}:{custom_id}" if found[2] == "1" else None
        return Request(call, int(found[1]), pressed=True, button=button, answer=answer)
    if found := _PAGE.fullmatch(custom_id):
        call = Call(action=found[3], args=json.loads(found[4]))
        return Request(call, int(found[1]), pressed=True, page=int(found[2]))
    return None


ENTRY_ACTION = "log.entry"

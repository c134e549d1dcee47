"""What an action returns: plain data that says what happened, who may see it and what can be done next."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from bot.rules.action import Act, Call, P, call
from bot.rules.events import EVERYONE as EVERYONE
from bot.rules.events import GMS as GMS
from bot.rules.events import Event, Recall
from bot.rules.frozen import Frozen
from bot.rules.pictures import Picture
from bot.rules.text import dotted, figure, percent, signed

ROW_WIDTH = 5  # buttons
CHOICE_ROWS = 4  # on one page; the fifth is for paging and Details
MENU = 25  # the options that one menu takes


def company_only(company_id: int) -> str:
    """The audience of one company's players. GMs are part of every audience."""
    return f"company:{company_id}"


def any_of(audiences: Iterable[str]) -> str:
    """The audience of all who are in one of these. It is for the parts of a card, and not for an entry or an event."""
    return "+".join(audiences)


def each_in(audience: str) -> list[str]:
    """The audiences that `any_of` has joined."""
    return audience.split("+")


def user_only(user_id: int) -> str:
    return f"user:{user_id}"


class Tone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    WARNING = "warning"
    BAD = "bad"


Term = tuple[str, int]
"""A named number in a roll: ("IQ", 12) or ("City", 1)."""


class Roll(Frozen):
    """One throw with its working.

    With a `base`, the modifiers change a target to roll under: `IQ 12 · City +1 = 13`. Without one they
    are added to the dice, and `needs` is the total to reach, if there is one.
    """

    label: str = ""
    base: Term | None = None
    modifiers: tuple[Term, ...] = ()
    needs: int | None = None
    chance: float | None = None
    dice: tuple[int, ...]
    verdict: str = ""

    def __str__(self) -> str:
        return self.written()

    def written(self, gap: str = " ") -> str:
        """The roll as text, with this `gap` between each name and its number."""
        shift = sum(value for _, value in self.modifiers)
        added = 0 if self.base else shift
        throw = " + ".join(map(str, self.dice))
        if added:
            throw += f" {signed(added)[0]} {abs(added)}"
        if added or len(self.dice) > 1:
            throw += f" = {figure(sum(self.dice) + added)}"
        result = f"🎲 {throw}, {self.verdict}" if self.verdict else f"🎲 {throw}"
        heading = ": ".join(filter(None, (self.label, self._working(shift, gap))))
        return f"{heading}\n{result}" if heading else result

    def _working(self, shift: int, gap: str) -> str:
        working = dotted(*(f"{name}{gap}{signed(value)}" for name, value in self.modifiers))
        if self.base:
            name, level = self.base
            working = dotted(f"{name}{gap}{figure(level)}", working and f"{working} = {figure(level + shift)}")
        if self.needs is not None:
            working = dotted(working, f"needs{gap}{self.needs}")
        return working if self.chance is None else f"{working} ({percent(self.chance)})".lstrip()


Line = str | Roll


class Part(Frozen):
    heading: str = ""
    # Pydantic keeps the interpreter's lock until it calls Python. Without this call, reading the 20,000 rolls
    # of a long advance would hold up every other guild.
    lines: tuple[Annotated[Line, AfterValidator(lambda line: line)], ...]
    audience: str = EVERYONE
    folded: bool = False  # behind the Details button, even for those who may see it


class Option(Frozen):
    label: str
    value: str
    description: str = ""


class Choice(Frozen):
    """A button; a menu, if it has options; or a button that opens a form, if its call asks without any."""

    label: str
    call: Call
    style: Literal["plain", "primary", "danger"] = "plain"
    once: bool = True
    audience: str = EVERYONE
    options: tuple[Option, ...] = Field((), max_length=MENU)
    many: bool = False  # the menu takes several options, and answers with a list
    starts_row: bool = False
    after_last_page: bool = False  # it leads on from the end of the text, so earlier pages leave it out

    def primary(self) -> Self:
        return self.but(style="primary")

    def advised(self, sensible: object) -> Self:
        return self.but(style="primary" if sensible else "plain")

    def danger(self) -> Self:
        return self.but(style="danger")

    def repeatable(self) -> Self:
        return self.but(once=False)

    def at_the_end(self) -> Self:
        return self.but(after_last_page=True)

    def menu(self, options: Iterable[Option], *, many: bool = False) -> Self:
        return self.but(options=tuple(options), many=many)


def offer(label: str, action: Act[P], /, *args: P.args, **kwargs: P.kwargs) -> Choice:
    """A button that calls an action. Pass records by id: names can change before it is pressed."""
    return Choice(label=label, call=call(action, *args, **kwargs))


class File(Frozen):
    name: str
    content: bytes
    description: str = ""  # of a picture, for those who cannot see it


class Purpose(StrEnum):
    NEW_ENTRY = "new entry"
    OLD_ENTRY = "old entry"  # read again from the journal
    VIEW = "view"  # changes nothing, and is for the caller alone


class Report(Frozen):
    title: str
    parts: tuple[Part, ...] = ()
    tone: Tone = Tone.PLAIN
    choices: tuple[Choice, ...] = ()
    pictures: tuple[Picture, ...] = Field((), max_length=4)  # a card shows the first that its reader may see
    audience: str = EVERYONE
    purpose: Purpose = Field(Purpose.NEW_ENTRY, exclude=True)
    logged: bool = True  # False for a view, which the log leaves out even if its buttons made it be stored
    ping_users: tuple[int, ...] = ()
    ping_roles: tuple[int, ...] = ()
    files: tuple[File, ...] = Field((), exclude=True)  # for private replies only, and never stored
    attaches: Call | None = Field(None, exclude=True)  # a view whose files follow this one, as they are slow to make
    caption: str = Field("", exclude=True)  # small print above a private card, seen even with embeds turned off
    then: Call | None = Field(None, exclude=True)  # a view that answers the caller in this card's place
    recall: Recall | None = Field(None, exclude=True)
    briefs: bool = Field(False, exclude=True)  # it ends with what has happened since its reader last looked
    lists_matters: bool = Field(False, exclude=True)  # it tells what waits, so no alerts are added to it
    # The runner stamps these.
    events: tuple[Event, ...] = ()
    date: str = ""
    entry: int | None = None

    @property
    def has_secrets(self) -> bool:
        audiences = {piece.audience for pieces in (self.parts, self.choices, self.pictures) for piece in pieces}
        return bool(audiences - {EVERYONE})


Body = Line | Part | None


def part(*lines: Line | None, heading: str = "", audience: str = EVERYONE, folded: bool = False) -> Part:
    """A part of a card. Empty lines are left out, and so is a part with none."""
    return Part(heading=heading, lines=tuple(filter(None, lines)), audience=audience, folded=folded)


def report(
    title: str,
    *body: Body,
    tone: Tone = Tone.PLAIN,
    choices: Iterable[Choice | None] = (),
    audience: str = EVERYONE,
) -> Report:
    """A journal entry: public, unless its audience is narrower."""
    parts: list[Part] = []
    loose: list[Line | None] = []
    for item in body:
        if isinstance(item, Part):
            parts += part(*loose), item
            loose = []
        else:
            loose.append(item)
    return Report(
        title=title,
        parts=tuple(p for p in (*parts, part(*loose)) if p.lines),
        tone=tone,
        choices=tuple(filter(None, choices)),
        audience=audience,
    )


def view(title: str, *body: Body, tone: Tone = Tone.PLAIN, choices: Iterable[Choice | None] = ()) -> Report:
    """The private answer of an action that changes nothing. It stays out of the journal."""
    return report(title, *body, tone=tone, choices=choices).but(purpose=Purpose.VIEW, logged=False)


def confirm(question: str, *body: Body, yes: Choice) -> Report:
    """The question that comes before a destructive step."""
    return view(question, *body, tone=Tone.WARNING, choices=[yes.danger()])


class Reader(Frozen):
    """Whom a card is rendered for. The default is the public."""

    gm: bool = False
    audiences: frozenset[str] = frozenset({EVERYONE})

    @classmethod
    def of(cls, user_id: int, companies: Collection[int], *, gm: bool) -> Self:
        return cls(gm=gm, audiences=frozenset({EVERYONE, user_only(user_id), *map(company_only, companies)}))

    def sees(self, audience: str) -> bool:
        return self.gm or not self.audiences.isdisjoint(each_in(audience))


class Refusal(Exception):
    """Why an action cannot be done, in words that a player can act on. Nothing has changed."""

    def __init__(self, text: str, *choices: Choice) -> None:
        super().__init__(text)
        self.choices = choices


def distinct(choices: Iterable[Choice | None]) -> list[Choice]:
    """Drop each choice that repeats an earlier one's call."""
    by_call: dict[str, Choice] = {}
    for choice in filter(None, choices):
        by_call.setdefault(choice.call.model_dump_json(), choice)
    return list(by_call.values())

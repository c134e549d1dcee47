"""Reading the form in which a GM writes a story. A choice is one line: `Pay => He winks. [money -80]`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from bot.rules import fields, limits
from bot.rules.fields import Field
from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.report import Refusal
from bot.rules.stories import LONGEST_TEXT, MOST_CHOICES, MOST_MONEY, Answer
from bot.rules.text import clean, fold, listed, quoted

_BULLET = re.compile(r"^(?:[-*•–]|\d[.)])\s+")
_ARROW = re.compile(r"[-=–—]+>|= >|[→⇒➔➜⟶⟹➡]\ufe0f?")
_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_SIGNED_ASIDE = re.compile(r"\(([^()]*(?<!\w)[-+−–]\d[^()]*)\)(?=\.?$)")
_OTHERWISE = re.compile(r"(?<=\])[\s.,;]*(?:otherwise|else)\b[\s:,]*", re.IGNORECASE)
_BETWEEN_EFFECTS = re.compile(r";|(?<!\d),|,(?!\d{3}(?!\d))|\s(?=called\s)", re.IGNORECASE)  # 1,200 is one number

_MONEY = fields.number("money", -MOST_MONEY, MOST_MONEY)
_COST = fields.number("cost", 0, MOST_MONEY)


class Typed(Frozen):
    """The three boxes of the form, as a GM left them."""

    title: str = ""
    text: str = ""
    choices: str = ""


class Reading(NamedTuple):
    title: str
    text: str
    choices: dict[str, Answer]
    problems: list[str]  # a sentence or two each; if there are any, the rest is not to be used


def read(game: Game, typed: Typed) -> Reading:
    title, text = clean(typed.title), "\n".join(filter(None, map(clean, typed.text.splitlines())))
    problems = [*_too_long("The title", title, limits.NAME), *_too_long("The text", text, LONGEST_TEXT)]
    problems += [f"The {box} is empty." for box, words in (("title", title), ("text", text)) if not words]
    lines = [(number, clean(line)) for number, line in enumerate(typed.choices.splitlines(), 1) if clean(line)]
    choices: dict[str, Answer] = {}
    for number, line in lines[:MOST_CHOICES]:
        try:
            label, answer = _choice(game, line)
            if fold(label) in map(fold, choices):
                raise Refusal("An earlier choice has the same words.")
            choices[label] = answer
        except Refusal as refusal:
            problems.append(f"Line {number} of the choices, {quoted(line)}: {refusal}")
    for number, line in lines[MOST_CHOICES:][:1]:
        problems.append(f"Line {number} of the choices, {quoted(line)}: A story has {MOST_CHOICES} choices at most.")
    if not problems and choices and all(answer.cost for answer in choices.values()):
        problems.append("Every choice has a cost. Add a free one, so that an empty purse can answer.")
    return Reading(title, text, choices, problems)


def _too_long(what: str, text: str, most: int) -> Iterator[str]:
    if len(text) > most:
        yield f"{what} has {len(text):,} characters, and can have {most:,}."


def _choice(game: Game, line: str) -> tuple[str, Answer]:
    """Read one line. Effects are hidden wherever they stand, so a line with effects needs no arrow."""
    kind = game.ruleset.teller.answer_kind
    if re.search(r"[\[\]]", _BRACKETS.sub("", line)):
        raise Refusal("Its square brackets do not pair up.")
    before, *after = _ARROW.split(_BULLET.sub("", line), maxsplit=1)
    if after and not _BRACKETS.search(line):
        after = [_with_square_brackets(game, after[0])]
    if not (label := _words(before)):
        raise Refusal("A choice needs words of its own first, for its button.")
    for problem in _too_long("The choice, before =>,", label, limits.NAME):
        raise Refusal(problem)
    outcomes = _OTHERWISE.split("".join(after), maxsplit=1) if "otherwise" in kind.model_fields else ["".join(after)]
    outcomes[0] += "".join(found[0] for found in _BRACKETS.finditer(before))
    answer: dict[str, Any] = {"hidden": True}
    for name, outcome in zip(("then", "otherwise"), outcomes, strict=False):
        for problem in _too_long("What follows", _words(outcome), limits.NOTE):
            raise Refusal(problem)
        values = _effects(game, outcome)
        answer |= {key: values.pop(key) for key in list(values) if key in kind.model_fields}
        if after or values:
            answer[name] = {"text": _words(outcome), **values}
    try:
        return label, kind.model_validate(answer)
    except ValidationError as error:
        raise Refusal(f"In a story, {error.errors()[0]['msg'].removeprefix('Value error, ')}.") from None


def _with_square_brackets(game: Game, outcome: str) -> str:
    """Take a closing `(money -5)` for effects. It needs a sign, since `(80 gold)` does not say who pays."""
    squared = _SIGNED_ASIDE.sub(r"[\1]", outcome)
    try:
        _effects(game, squared)
    except Refusal:
        return outcome
    return squared


def _words(text: str) -> str:
    """The text without its brackets, and with no space left before a stop that followed them."""
    return re.sub(r"(?<=[.!?])\.$", "", clean(_BRACKETS.sub("", re.sub(r"\s+(?=\[)", "", text))))


def _effects(game: Game, text: str) -> dict[str, Any]:
    known, values = [_MONEY, _COST, *game.ruleset.teller.effect_fields(game)], {}
    items = (item.strip() for inside in _BRACKETS.findall(text) for item in _BETWEEN_EFFECTS.split(inside))
    for item in filter(None, items):
        field, value = _effect(game, item, known)
        if field.key in values:
            raise Refusal(f"It has {field.name} twice.")
        values[field.key] = value
    return values


def _effect(game: Game, item: str, known: Sequence[Field]) -> tuple[Field, Any]:
    """Read an effect's name with its value after it or before it. A sum with no name is money."""
    if "%" in item:
        raise Refusal(f"{quoted(item)} is a share. Write it as a plain number.")
    longest_first = sorted(known, key=lambda field: -len(field.name))
    for pattern in r"{}s?(?![a-z])[\s:=]*(.*)", r"(.*?)\s*(?<![a-z]){}s?":
        for field in longest_first:
            if found := re.fullmatch(pattern.format(field.name), item, re.IGNORECASE):
                return field, field.read(found[1])
    try:
        return _MONEY, _MONEY.read(item)
    except Refusal:
        names = listed(field.name for field in known)
        raise Refusal(f"{quoted(item)} is not an effect. {game.ruleset.name} has {names}.") from None

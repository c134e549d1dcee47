"""Dice, their odds, and formulas such as `2d6+1`."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple, TypeVar

from bot.rules import limits
from bot.rules.fields import within
from bot.rules.report import Refusal
from bot.rules.text import MINUS_SIGNS, figure, quoted

T = TypeVar("T")

MOST_TOKENS = 40  # of a formula

_ARITHMETIC = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": operator.floordiv}
_SIGNS = {"plus": "+", "-": "−", "minus": "−", "x": "×", "*": "×", "times": "×", "/": "÷"}
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_SOME, _END = rf"(?: \d{{1,3}} | (?:{'|'.join(_COUNTS)})\b )", r"(?: highest|lowest|best|worst )\b"
# A verb that could also begin a label, or none at all, counts only before an end such as "best".
_CHOOSING = rf"""
    [\s,]* (?: with\s+ (?: a\s+ )? )? (?P<luck> boon|bane )\b
  | [\s,]* (?P<verb> keep|drop|k|d(?=[hl]) | (?:take|discard) (?= \s+ (?:the\s+)? {_END} ) | (?= {_END} \s* {_SOME} ) )
    \s* (?: the\s+ )? (?= [hlbw] | {_SOME} )
    (?P<end> h(?:igh(?:est)?)?|l(?:ow(?:est)?)?|best|worst )? (?: \s* (?P<some> {_SOME} ) | \b )
"""
_FLAGS = re.ASCII | re.IGNORECASE | re.VERBOSE
_TOKEN = re.compile(
    r"""\s*(?:
        (?P<flux> flux\b )
      | (?P<destructive> \d{1,9} ) dd\b
      | (?P<pool>
            (?! \s*dx(?!\d) ) (?P<count> \d{0,9} ) \s* d (?![a-wyz]{3}|m)
            (?: (?: \s+ (?! \d+\+ (?! \s*(?:d?\d|\() ) ) )? (?P<sides> \d{1,9}|% ) )?  # the 8+ of 2D 8+ is a target
            (?: CHOOSING )?
        ) (?! [a-wyz\d] )
      | (?: dm \s* )? (?P<number> [1-9]\d{0,2}(?:,\d{3}){1,2}|\d{1,9} ) (?!\d)
      | (?: \+? \s* dm \s* (?=[-+]) )? (?: \+ \s* (?=-) )? (?P<sign> [-+×*/÷] | x(?![a-ce-z]) | (?:plus|minus|times)\b )
      | (?P<bracket> [()] )
    )""".replace("CHOOSING", _CHOOSING),
    _FLAGS,
)
_LATE_CHOOSING = re.compile(rf"(?: {_CHOOSING} ) (?! [a-z\d] )", _FLAGS)
_BRACKETED_LUCK = re.compile(r"(?i)\((boon|bane)\)")
_STRAY_CHOOSING = re.compile(
    rf"\b (?: (?:boon|bane)\b | (?:keep|drop) \s (?:the\s)? (?:{_SOME}|high|low) | {_END} (?: \s* {_SOME} | $ ) )",
    _FLAGS,
)
_SPACED_SIDES = re.compile(r"(?i)(\d*d)\s+(?!6\b)(\d+)")
# Words, or a GURPS armour divisor, or the total that a check needs.
_LABEL = re.compile(r"[\s,]+[^\W\d].*|\s*[#:<>≤≥].*|\s*\([\w .]+\).*|\s+\d+\+(?:\s+\D.*)?|\s*", re.DOTALL)
# What other dice bots take as an order to reroll, explode, clamp, sort or count the dice.
_OPERATOR = re.compile(
    r"""(?<!\S) (?:
        (?: r[roa]?|i[er]|e|xo?|[tfbk]|k[hl]|d[hl]|p[hl]?|mi|min|ma|max|c[sf] ) [<>=]{0,2} \d+ \b
      | (?: rr|ro|ie|kh|kl|dh|dl|adv|dis|disadv|(?:dis)?advantage|re-?roll(?:s|ing)?|explod(?:es?|ing) ) \b
      | ! \S*
    ) | \A \s* (?: [resu]|s[ad]|ul|sort|unsort|min|max ) \s* (?: [<>=]* \s* \d+ \b | $ )""",
    _FLAGS,
)
_COMPARISON = re.compile(r"\s*[<>≤≥]=?\s*(\d{1,9})\b")
_MODIFIER = re.compile(r"(?i)(?:[-+]|\bdm)\s*d?\d|\b\d*d\d|\b\dd\b")


class Dice:
    """The only source of chance. Each die is one `randint`, so that a test can script it."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.throws = 0

    def roll(self, count: int, sides: int = 6) -> tuple[int, ...]:
        self.throws += 1
        return tuple(self._rng.randint(1, sides) for _ in range(count))

    def pick(self, options: Sequence[T]) -> T:
        """Choose a name or a bit of flavour at random. This does not count as a game die."""
        return self._rng.choice(options)


class Pool(NamedTuple):
    """Dice that are thrown together."""

    dice: int
    sides: int = 6
    keep: int = 0  # so many of the highest, or if negative of the lowest; 0 keeps all
    as_digits: bool = False  # D66: tens and ones

    def kept(self, faces: Sequence[int]) -> list[bool]:
        best_first = sorted(range(self.dice), key=faces.__getitem__, reverse=self.keep > 0)
        chosen = best_first[: abs(self.keep) or None]
        return [position in chosen for position in range(self.dice)]

    def total(self, faces: Sequence[int]) -> int:
        if self.as_digits:
            return int("".join(map(str, faces)))
        return sum(face for face, kept in zip(faces, self.kept(faces), strict=True) if kept)

    def __str__(self) -> str:
        if self.as_digits:
            return "D" + str(self.sides) * self.dice
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.dice}d{self.sides}{keep}"


class Operation(NamedTuple):
    left: "Formula"
    sign: str
    right: "Formula"


class Bracket(NamedTuple):
    inner: "Formula"


Formula = int | Pool | Operation | Bracket


def pools(formula: Formula) -> list[Pool]:
    """The pools of dice in a formula, from left to right."""
    match formula:
        case Pool():
            return [formula]
        case Operation(left, _, right):
            return pools(left) + pools(right)
        case Bracket(inner):
            return pools(inner)
    return []


def value_of(formula: Formula, totals: Iterator[int]) -> int:
    """Work out a formula, given the total of each of its pools."""
    match formula:
        case Pool():
            return next(totals)
        case Operation(left, sign, right):
            return int(_ARITHMETIC[sign](value_of(left, totals), value_of(right, totals)))
        case Bracket(inner):
            return value_of(inner, totals)
    return formula


def spelled(formula: Formula, totals: Iterator[int] | None = None) -> str:
    """Write a formula for a card. If `totals` are given, they stand in place of its pools."""
    match formula:
        case Pool():
            return figure(next(totals)) if totals else str(formula)
        case Operation(left, sign, right):
            return spelled(left, totals) + sign + spelled(right, totals)
        case Bracket(inner):
            return f"({spelled(inner, totals)})"
    return figure(formula)


def read_formula(typed: str) -> tuple[Formula, str]:
    """Split a typed roll into its formula and the label that follows."""
    typed = _BRACKETED_LUCK.sub(r" \1", typed)
    reader = _Reader(typed)
    formula = reader.sum()
    label = typed[reader.position :]
    if late := _LATE_CHOOSING.match(label):  # `2D+1 boon` is `2D boon +1`
        if (
            len(pools(formula)) > 1
            or any(pool.keep for pool in pools(formula))
            or reader.pool_ends in (0, reader.position)
        ):
            raise Refusal(f"Put {quoted(late[0].strip())} straight after the dice that it is for, and only once.")
        dice, rest = typed[: reader.pool_ends], typed[reader.pool_ends : reader.position]
        return read_formula(f"{dice} {late[0]} {rest}{label[late.end() :]}")
    if not pools(formula) or not _LABEL.fullmatch(label) or reader.comes("pool"):
        raise reader.unreadable()
    _require_plain(typed[: reader.position], label)
    _require_no_operator(pools(formula)[-1], label)
    within(sum(pool.dice for pool in pools(formula)), 1, limits.DICE, "The number of dice")
    return formula, label.strip().lstrip("#:, ")


def _require_plain(dice: str, label: str) -> None:
    """Refuse a label that seems to change the roll, such as `Pilot +1`."""
    as_label = "or use the label option."
    if stray := _STRAY_CHOOSING.search(label):
        raise Refusal(f"{quoted(stray[0])} would not count there. Put it straight after the dice, {as_label}")
    if _MODIFIER.search(label.translate(MINUS_SIGNS)):
        raise Refusal(f"The number in {quoted(label)} would not count. Put it before the words, {as_label}")
    if label.strip() and (spaced := _SPACED_SIDES.search(dice)):
        count, number = spaced.groups()
        raise Refusal(f"{quoted(spaced[0])} could mean two things. Write {count}{number}, or {count}6 vs {number}.")


def _require_no_operator(pool: Pool, label: str) -> None:
    """Refuse a label that another dice bot would take as an operator. After a #, any word is a label."""
    if found := _OPERATOR.search(label.partition("#")[0].replace(",", " ")):
        raise Refusal(
            f"Other dice bots take {quoted(found[0])} as an order, and I cannot roll that. I can keep or drop dice, "
            "as in 4d6kh3 or 2d20kh1. If it is only a label, put # before it."
        )
    if (compared := _COMPARISON.match(label)) and pool.dice > 1 and int(compared[1]) <= pool.sides:
        raise Refusal(
            f"Other dice bots take {quoted(compared[0])} as an order to count successes, and I only add dice up. "
            f"If it is a target for the total, write vs {compared[1]}."
        )


class _Reader:
    """Reads a formula from the start of a text, a token at a time."""

    def __init__(self, typed: str) -> None:
        self._typed = typed
        self._text = typed.translate(MINUS_SIGNS)
        self._tokens = 0
        self.position = 0
        self.pool_ends = 0  # the last that was read

    def unreadable(self) -> Refusal:
        return Refusal(
            f"I cannot read {quoted(self._typed)} as dice. Write them like 3d, 2d6+1, D66, 1d6x10 or 3d6kh2. "
            "A label can follow, after a space."
        )

    def comes(self, kind: str) -> str:
        """Return the next token if it is of this kind."""
        token = _TOKEN.match(self._text, self.position)
        text = (token and token[kind]) or ""
        return _SIGNS.get(text.lower(), text)

    def _take(self) -> re.Match[str]:
        self._tokens += 1
        if self._tokens > MOST_TOKENS:
            raise Refusal(f"A roll has at most {MOST_TOKENS} dice, numbers and signs in its formula.")
        if not (token := _TOKEN.match(self._text, self.position)):
            raise self.unreadable()
        self.position = token.end()
        return token

    def sum(self) -> Formula:
        formula = self._product()
        while (sign := self.comes("sign")) in ("+", "−"):
            self._take()
            formula = _added(formula, sign, self._product())
        return formula

    def _product(self) -> Formula:
        formula = self._operand()
        while (sign := self.comes("sign")) in ("×", "÷"):
            self._take()
            factor = self._operand()
            if sign == "÷" and not (isinstance(factor, int) and factor):
                raise Refusal("Dice can be divided only by a whole number above 0.")
            formula = Operation(formula, sign, factor)
        return formula

    def _operand(self) -> Formula:
        token = self._take()
        if token["number"]:
            return int(token["number"].replace(",", ""))
        if token["pool"]:
            self.pool_ends = self.position
            return _pool(token)
        if token["flux"]:
            return Bracket(Operation(Pool(1), "−", Pool(1)))
        if token["destructive"]:
            return Bracket(Operation(Pool(_count(token["destructive"])), "×", 10))
        if token["bracket"] == "(":
            inner = self.sum()
            if self._take()["bracket"] == ")":
                return Bracket(inner)
        raise self.unreadable()


def _added(left: Formula, sign: str, right: Formula) -> Formula:
    """Join two terms. As in GURPS, a multiplier after a modifier takes in the dice: `2d-1*3` is (2d−1)×3."""
    if isinstance(right, Operation) and pools(left) and not pools(right):
        before = _added(left, sign, right.left)
        return Operation(before if isinstance(right.left, Operation) else Bracket(before), right.sign, right.right)
    return Operation(left, sign, right)


def _count(typed: str) -> int:
    return within(int(typed or 1), 1, limits.DICE, "The number of dice")


def _pool(token: re.Match[str]) -> Pool:
    count, faces = _count(token["count"]), token["sides"] or "6"
    if not token["count"] and faces in ("66", "666") and not token["luck"] and token["verb"] is None:
        return Pool(len(faces), as_digits=True)
    sides = 100 if faces in ("%", "00") else within(int(faces), 2, limits.SIDES, "A die's sides")
    if token["luck"]:  # Traveller: one die more, and the worst or the best is dropped
        return Pool(count + 1, sides, count if token["luck"].lower() == "boon" else -count)
    if token["verb"] is None:
        return Pool(count, sides)
    how_many, end = (token["some"] or "1").lower(), (token["end"] or "")[:1].lower()
    some = _COUNTS.get(how_many) or int(how_many)
    if token["verb"].lower().startswith("d"):
        kept, lowest = count - some, end in ("h", "b")
    else:
        kept, lowest = some, end in ("l", "w")
    within(kept, 1, count, "The number of dice to keep")
    return Pool(count, sides, -kept if lowest else kept)


@cache
def _ways(count: int, sides: int) -> Counter[int]:
    ways = Counter({0: 1})
    for _ in range(count):
        ways = sum((Counter({t + face: n for t, n in ways.items()}) for face in range(1, sides + 1)), Counter())
    return ways


def chance(count: int, passes: Callable[[int], bool], sides: int = 6) -> float:
    """The exact chance that the total of some dice passes a test."""
    ways = _ways(count, sides)
    return sum(n for total, n in ways.items() if passes(total)) / ways.total()

"""Finding things by the names that people type. A near miss suggests, and never guesses."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeVar

from rapidfuzz import fuzz, process

from bot.rules import limits
from bot.rules.report import ROW_WIDTH, Refusal
from bot.rules.text import bold, clean, fold, fold_name, listed, plural, quoted

Ref = str | int
"""A typed name, or from a button the id."""

_NUMBERED = re.compile(r"(.*?)\s*#(\d{1,18})")
_SHORT_LIST = 16
_SHORTEST_START = 4  # letters
_TYPO = 75  # likeness, out of 100
_WORDS = re.compile(r"[^\s./-]+")
_PERSON = re.compile("(?<=..)(?:wo)?m[ae]n$")


class Named(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


class Suggestion(NamedTuple):
    """One row of an autocomplete list."""

    value: str
    hint: str = ""


class UnknownName(Refusal):
    """Nothing has the name that was typed. The runner offers a button for each name that may have been `meant`."""

    def __init__(self, text: str, typed: str, meant: Iterable[str]) -> None:
        super().__init__(text)
        self.typed = typed
        self.meant = list(meant)


def near(typed: str, names: Iterable[str], *, likeness: int = 65) -> list[str]:
    """Find up to three names that are like the typed one, by at least `likeness` out of 100."""
    found = process.extract(
        typed[: limits.NAME], set(names), scorer=fuzz.WRatio, processor=fold, limit=3, score_cutoff=likeness
    )
    return [name for name, _, _ in sorted(found, key=lambda match: (-match[1], match[0]))]


def is_typo(typed: str, names: Collection[str]) -> bool:
    """Whether a text is a slip of the finger or the start of one of these names, and so no new name."""
    wanted = fold(typed)
    starts = len(wanted) >= _SHORTEST_START and any(fold(name).startswith(wanted) for name in names)
    return starts or any(fuzz.ratio(wanted, fold(name)) >= _TYPO for name in names)


def hint(typed: str, names: Collection[str]) -> str:
    """A sentence that leads from a miss to a name that exists, if there is one to give."""
    if close := near(typed, names):
        return f"Did you mean {listed(map(bold, close), 'or')}?"
    return f"Choose from {listed(names, 'or')}." if 0 < len(names) <= _SHORT_LIST else ""


def match(typed: str, names: Iterable[str]) -> str | None:
    wanted = fold(typed)
    return next((name for name in names if fold_name(name) == wanted), None)


def match_number(typed: str, names: Collection[str]) -> str | None:
    """Match a role or rank, whether it is typed in the singular or the plural."""
    wanted = fold(typed)
    return match(typed, names) or next((name for name in names if fold_name(plural(name)) == wanted), None)


def match_short(typed: str, names: Collection[str], short_forms: Mapping[str, str]) -> str | None:
    """Match a role or rank that may be cut short: `Rifles`, `Sgt.` or `Lt Cols`. `short_forms` adds more."""
    if name := match_number(typed, names):
        return name
    typed = typed[: limits.NAME]
    in_full = {_stem(short): _stem(full) for short, full in short_forms.items()}
    # Within a longer name, a word that alone stands for a whole one is just itself: the Analyst of Intel Analyst.
    words = list(map(_stem, _WORDS.findall(typed)))
    whole = set(map(_stem, names))
    word_by_word = "".join(in_full.get(stem, stem) for stem in words)
    in_part = "".join(stem if in_full.get(stem) in whole else in_full.get(stem, stem) for stem in words)
    for stem in (_stem(typed), in_full.get(_stem(typed)), word_by_word, in_part, in_full.get(in_part)):
        if found := [name for name in names if stem and _stem(name) == stem]:
            return found[0] if len(found) == 1 else None
    return None


@lru_cache(maxsize=4096)
def _stem(name: str) -> str:
    """Reduce a name to its stem, which is the same for Pikemen, Pikeman, Pikes and Pike."""
    return "".join(_PERSON.sub("", fold(word)).removesuffix("s") for word in _WORDS.findall(name))


def pick(typed: str, names: Collection[str], what: str, advice: str = "") -> str:
    """The one of `names` that was meant, in its proper spelling."""
    if (name := match(typed, names)) is None:
        raise _unknown(typed, names, what, advice)
    return name


def find(ref: Ref, things: Collection[N], what: str, advice: str = "") -> N:
    """The thing with this name. Namesakes are told apart by number: `Runa #12`, or just `#12`."""
    if isinstance(ref, int):
        if thing := next((thing for thing in things if thing.id == ref), None):
            return thing
        raise Refusal(f"That {what} is no longer there.")
    wanted = fold(ref)
    found = [thing for thing in things if fold_name(thing.name) == wanted]
    if not found and (numbered := _NUMBERED.fullmatch(ref)):
        name, number = fold(numbered[1]), int(numbered[2])
        found = [thing for thing in things if thing.id == number and name in ("", fold_name(thing.name))]
    if not found:
        raise _unknown(ref, [thing.name for thing in things], what, advice)
    if len(found) > 1:
        examples = listed((bold(f"{thing.name} #{thing.id}") for thing in found[:_SHORT_LIST]), "or")
        numbered_names = (f"{thing.name} #{thing.id}" for thing in found[:ROW_WIDTH])
        raise UnknownName(f"{len(found)} are named {quoted(ref)}. Add the number: {examples}.", ref, numbered_names)
    return found[0]


def _unknown(typed: str, names: Collection[str], what: str, advice: str) -> Refusal:
    sentences = f"There is no {what} called {quoted(typed)}.", hint(typed, names), advice
    return UnknownName(" ".join(filter(None, sentences)), typed, near(typed, names))


def told_apart(things: Collection[N]) -> Iterator[tuple[str, N]]:
    """Pair each thing with the shortest text by which `find` finds it."""
    counts = Counter(fold_name(thing.name) for thing in things)
    for thing in things:
        yield (f"{thing.name} #{thing.id}" if counts[fold_name(thing.name)] > 1 else thing.name), thing


def as_name(typed: str) -> str:
    name = _within(typed, limits.NAME, "A name")
    if not fold(name):
        raise Refusal("A name cannot be empty.")
    return name


def as_note(typed: str) -> str:
    return _within(typed, limits.NOTE, "A note")


def _within(typed: str, limit: int, what: str) -> str:
    text = clean(typed)
    if len(text) > limit:
        raise Refusal(f"{what} has at most {limit} characters, and this one has {len(text):,}.")
    return text

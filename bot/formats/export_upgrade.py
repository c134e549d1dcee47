"""Turning the lines of an earlier release's export into today's, which are then checked like any others."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from bot.formats import untrusted_json
from bot.rules import limits
from bot.rules.report import Refusal
from bot.upgrades import Upgrade
from bot.upgrades.saved import Heading, Json, Saved

Lines = Iterable[tuple[str, bytes]]
"""Each line of an export, after words that say where it is."""


def upgraded(read: Callable[[], Lines], ruleset: str, stored_format: int) -> Lines:
    """Read the lines twice: first for what the steps must know of the whole campaign, then to upgrade each."""
    upgrade = Upgrade(ruleset, stored_format)
    saved = Saved(ruleset, ledger=lambda: _of_type(read(), "ledger", '"ledger"'))
    saved.entries_with = lambda word: _of_type(read(), "entry", word)
    places: dict[tuple[str, int], str] = {}
    has_ended = False
    for place, text in read():
        try:
            line = untrusted_json.parse(text)
        except ValueError:
            yield place, text  # for the reader to refuse, and say why
            return
        with _upgrading(f"Line {place}"):
            if has_ended:
                raise Refusal(f"Line {place} of that export comes after the end.")
            if line["type"] == "record":
                if (key := (line["kind"], line["body"].get("id", 0))) in places:
                    raise Refusal(f"Line {place} of that export gives a record a number that is taken.")
                if len(places) >= limits.RECORDS:
                    raise Refusal(f"A campaign holds at most {limits.RECORDS:,} records, and that export has more.")
                places[key] = place
                saved.put(line["kind"], line["body"])
            elif line["type"] == "entry":
                saved.journal[line["id"]] = Heading(line["action"], bool(line["report"].get("events")))
            has_ended = line["type"] == "end"
    with _upgrading("A record"):
        upgrade.records(saved)
    for kind, records in saved.records.items():
        for record_id, body in records.items():
            yield places.get((kind, record_id), "1"), _text({"type": "record", "kind": kind, "body": body})
    for place, text in read():
        with _upgrading(f"Line {place}"):
            line = untrusted_json.parse(text)
            match line["type"]:
                case "record":
                    continue
                case "ledger":
                    upgrade.ledger_line(line, saved)
                case "entry":
                    upgrade.entry(line, saved)
                case "end":
                    line["lines"] += sum(map(len, saved.records.values())) - len(places)
        yield place, _text(line)


def _of_type(lines: Lines, wanted: str, word: str) -> Iterator[Json]:
    """Parse only the lines that hold a word, and yield those of one type."""
    parsed = (untrusted_json.parse(text) for _, text in lines if word.encode() in text)
    return (line for line in parsed if line["type"] == wanted)


@contextmanager
def _upgrading(what: str) -> Iterator[None]:
    """Refuse a line that breaks a step. The steps expect what a release wrote, and anyone can write an export."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise Refusal(f"{what} of that export is not as Sellsword wrote it. Attach the file as it came.") from error


def _text(line: Json) -> bytes:
    return f"{json.dumps(line, separators=(',', ':'))}\n".encode()

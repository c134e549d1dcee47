"""Reading a campaign from gzipped JSON Lines. docs/export.md describes the format.

Anyone can write such a file, so nothing in one is trusted. It is read once to check it and again to
store it, so that its journal is never in memory whole.
"""

import codecs
import gzip
import io
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from bot.actions import audit
from bot.formats import file_kinds, untrusted_json
from bot.formats.export_upgrade import Lines, upgraded
from bot.formats.export_writer import CONTINUED, LONGEST_LINE, MOST_LINES
from bot.formats.rows import Filed, JournalRow, LedgerRow
from bot.rules import limits
from bot.rules.action import ACTIONS
from bot.rules.frozen import Frozen
from bot.rules.game import Campaign
from bot.rules.journal import Row, passages, report_json
from bot.rules.records import Charter, LedgerKind, Record
from bot.rules.report import Choice, Refusal, Report
from bot.rules.ruleset import Ruleset, rulesets
from bot.rules.text import command, quoted
from bot.upgrades import FORMAT

DAMAGED = "That export does not hang together"

_CHUNK = 2**20
_LONGEST_HEADER = 2**14
_GZIP = b"\x1f\x8b"
# In JSON: the start of a text mark, unless it is whole and is one that the bot writes.
_FORGED_MARK = re.compile(rb'\\u0002(?!(?:[bs](?:[^\\"]++|\\(?!u000[23]).)*+|[@&#t]\w*|/[a-z_ -]+)\\u0003)')
_CONTINUED = re.compile(rb'\s*\{\s*"type"\s*:\s*"%s"\s*\}\s*' % CONTINUED.encode())

_FOREIGN = f"That is not a campaign file. Attach the one that {command('campaign export')} gave, as it came."
_CUT_SHORT = "That export is cut short or damaged. Download it again, or make a new one."

Whole = Annotated[int, Field(ge=0, le=audit.LARGEST)]
Minute = Annotated[int, Field(ge=0, le=audit.FURTHEST)]


class _Header(BaseModel):
    """The first line of a file. Every format keeps these fields, and any that a later one adds are ignored."""

    type: Literal["sellsword campaign"]
    format: int = Field(ge=1)
    ruleset: str = ""
    made: str = ""
    part: int = Field(1, ge=1, le=1_000)


class _RecordLine(Frozen):
    type: Literal["record"]
    kind: str
    body: Any  # for the class of its kind to judge


class _LedgerLine(Frozen):
    type: Literal["ledger"]
    company: Whole
    entry: Whole
    line: Whole
    amount: int = Field(ge=-limits.MONEY, le=limits.MONEY)
    balance: int = Field(ge=0, le=limits.MONEY)
    note: str
    minute: Minute
    kind: LedgerKind


class _EntryLine(Frozen):
    type: Literal["entry"]
    id: Whole = Field(ge=1)
    action: str
    actor: Whole
    at: AwareDatetime
    button: str | None
    undone_by: Whole | None
    report: Report


class _EndLine(Frozen):
    type: Literal["end"]
    lines: Whole
    entries_left_out: Whole


_Line = _RecordLine | _LedgerLine | _EntryLine | _EndLine
_LINES: dict[str, type[_Line]] = {"record": _RecordLine, "ledger": _LedgerLine, "entry": _EntryLine, "end": _EndLine}


def _line(text: bytes) -> _Line:
    """Read one line of an export. Raises a ValueError that names its first fault."""
    fields = untrusted_json.parse(text)
    line_type = fields.get("type") if isinstance(fields, dict) else None
    if not isinstance(line_type, str) or not (kind := _LINES.get(line_type)):
        raise ValueError("it is no kind of line that I know")
    return untrusted_json.build(kind, fields)


@dataclass(frozen=True)
class Export:
    """A file whose records and books agree. Whether they can be played is for the rules to say."""

    content: bytes
    campaign: Campaign
    entries: int
    entries_left_out: int
    later_parts: Sequence[bytes] = ()

    @property
    def parts(self) -> tuple[bytes, ...]:
        return self.content, *self.later_parts

    def contents(self) -> Iterator[Row | LedgerRow | Filed]:
        """Yield the rows to store: the records, the ledger and the journal."""
        for kind, records in self.campaign.records.items():
            for record_id, record in records.items():
                yield Row(kind, record_id, record.model_dump_json())
        for _, text in _todays_lines(self.parts):
            line = _line(text)
            if isinstance(line, _LedgerLine):
                yield LedgerRow(**line.model_dump(exclude={"type"}))
            elif isinstance(line, _EntryLine) and line.report.logged:
                yield _filed(line, self.campaign.charter.ruleset)


class Part(NamedTuple):
    """One file of an export that has several."""

    made: str  # which export
    number: int
    is_last: bool
    content: bytes


def read_any(content: bytes) -> Export | Part:
    """Read an uploaded file as a whole export, or as one part that must wait for the others."""
    is_continued = _measure([content])
    header = _header(content)
    if is_continued or header.part > 1:
        return Part(header.made, header.part, not is_continued, content)
    return _read([content])


def read(content: bytes, *later_parts: bytes) -> Export:
    _measure([content, *later_parts])
    return _read([content, *later_parts])


def _read(parts: Sequence[bytes]) -> Export:
    reading = _Reading(rulesets()[_header(parts[0]).ruleset])
    for place, text in _todays_lines(parts):
        try:
            reading.take(text)
        except ValueError as error:
            if not text.endswith(b"\n") and not reading.end:
                break
            audit.refuse(DAMAGED, [f"Line {place}: {error}."])
    return reading.export(parts)


def _unpacked(content: bytes) -> gzip.GzipFile | io.BytesIO:
    # Some browsers unpack what they download.
    return gzip.GzipFile(fileobj=io.BytesIO(content)) if content.startswith(_GZIP) else io.BytesIO(content)


def _foreign(content: bytes, otherwise: str = "") -> Refusal:
    kind = None if content.startswith(_GZIP) else file_kinds.kind_of(content)
    return Refusal(file_kinds.mistaken(kind, _FOREIGN) if kind else _FOREIGN + otherwise)


def _measure(parts: Iterable[bytes]) -> bool:
    """Check the size, checksum and encoding of the files. Returns whether the last says that another follows."""
    size = lines = 0
    tail = b""
    for content in parts:
        decoder = codecs.getincrementaldecoder("utf-8")()
        try:
            with _unpacked(content) as stream:
                while chunk := stream.read(_CHUNK):
                    size, lines = size + len(chunk), lines + chunk.count(b"\n")
                    if size > limits.EXPORT_BYTES or lines > MOST_LINES:
                        raise Refusal(
                            f"That file unpacks to more than {limits.EXPORT_BYTES >> 20} MiB or {MOST_LINES:,} lines, "
                            "which no export does."
                        )
                    decoder.decode(chunk)
                    tail = (tail + chunk[-100:])[-100:]
        except (EOFError, OSError, zlib.error):
            raise Refusal(_CUT_SHORT) from None
        except UnicodeDecodeError:
            raise _foreign(content, " This one is not UTF-8 text inside.") from None
    return bool(_CONTINUED.fullmatch(tail.rstrip().rpartition(b"\n")[2]))


def _lines(content: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield the lines of a file that are not empty, with their numbers."""
    with _unpacked(content) as stream:
        for number, text in enumerate(iter(lambda: stream.readline(LONGEST_LINE + 1), b""), 1):
            if len(text) > LONGEST_LINE:
                raise Refusal(f"Line {number:,} of that file is longer than any in an export.")
            if not text.isspace():
                yield number, text


def _texts(parts: Sequence[bytes]) -> Iterator[tuple[str, bytes]]:
    """Yield the lines of all the parts without their headers, each with words that say where it is."""
    for position, content in enumerate(parts, 1):
        of_part = f" of part {position}" if len(parts) > 1 else ""
        for number, text in islice(_lines(content), 1, None):
            if not _CONTINUED.fullmatch(text):
                yield f"{number:,}{of_part}", text


def _todays_lines(parts: Sequence[bytes]) -> Lines:
    """The lines in today's format, whichever release wrote them."""
    header = _header(parts[0])
    return _texts(parts) if header.format == FORMAT else upgraded(partial(_texts, parts), header.ruleset, header.format)


def _header(content: bytes) -> _Header:
    _, first_line = next(_lines(content), (0, b""))
    try:
        header = _Header.model_validate_json(first_line[:_LONGEST_HEADER].removeprefix(codecs.BOM_UTF8))
    except ValidationError:
        raise _foreign(content) from None
    upgrade = "Ask whoever runs this bot to upgrade it."
    if header.format > FORMAT:
        raise Refusal(
            f"That export comes from a newer Sellsword: its format is {quoted(header.format)}, "
            f"and this one reads up to {FORMAT}. {upgrade}"
        )
    if header.ruleset not in rulesets():
        raise Refusal(f"That campaign plays the ruleset {quoted(header.ruleset)}, which I do not have. {upgrade}")
    return header


def _has_forged_mark(text: bytes) -> bool:
    return bool(_FORGED_MARK.search(text.replace(b"\\\\", b"_")))


class _Reading:
    """What is known of a file so far. A line that disagrees with it raises ValueError."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.end: _EndLine | None = None
        self._ruleset = ruleset
        self._records: defaultdict[str, dict[int, Record]] = defaultdict(dict)
        self._balances: dict[int, int] = {}
        self._booked = (-1, -1, -1)  # the company, entry and line of the last ledger line
        self._oldest = audit.LARGEST + 1
        self._lines, self._entries, self._last_entry = 1, 0, 0

    def take(self, text: bytes) -> None:
        line = _line(text)
        if self.end:
            raise ValueError("it comes after the end")
        if _has_forged_mark(text):
            raise ValueError("its text has control characters that I never write")
        self._lines += 1
        match line:
            case _RecordLine():
                self._record(line)
            case _LedgerLine():
                self._ledger(line)
            case _EntryLine():
                self._entry(line)
            case _EndLine():
                self.end = line

    def _record(self, line: _RecordLine) -> None:
        try:
            kind = self._ruleset.record_class(line.kind)
        except KeyError:
            raise ValueError(f"I know no {quoted(line.kind)}, so it may come from a newer Sellsword") from None
        record = untrusted_json.build(kind, line.body)
        if record.id < 0 or record.id in self._records[line.kind]:
            raise ValueError(f"{line.kind} has a number that is taken, or below zero")
        self._records[line.kind][record.id] = record
        if sum(map(len, self._records.values())) > limits.RECORDS:
            raise ValueError(f"a campaign holds at most {limits.RECORDS:,} records")

    def _ledger(self, line: _LedgerLine) -> None:
        if (place := (line.company, line.entry, line.line)) <= self._booked:
            raise ValueError("the ledger is out of order")
        if line.balance != self._balances.get(line.company, 0) + line.amount:
            raise ValueError(f"the ledger of company #{line.company} does not add up")
        self._booked, self._balances[line.company] = place, line.balance
        self._last_entry = max(self._last_entry, line.entry)

    def _entry(self, line: _EntryLine) -> None:
        if line.id >= self._oldest or line.report.entry != line.id:
            raise ValueError("the journal is out of order")
        self._oldest = line.id
        self._entries += line.report.logged  # a preview is not restored
        self._last_entry = max(self._last_entry, line.id, line.undone_by or 0)

    def export(self, parts: Sequence[bytes]) -> Export:
        if not self.end:
            raise Refusal(_CUT_SHORT)
        if self.end.lines != self._lines:
            audit.refuse(DAMAGED, [f"It was written with {self.end.lines:,} lines, and has {self._lines:,}."])
        campaign = Campaign(0, {kind: dict(sorted(found.items())) for kind, found in sorted(self._records.items())})
        if list(self._records[Charter.kind]) != [0] or campaign.charter.ruleset != self._ruleset.key:
            audit.refuse(DAMAGED, [f"It needs one charter, of a {self._ruleset.name} campaign."])
        audit.refuse(DAMAGED, audit.record_problems(campaign, self._balances, self._last_entry))
        return Export(parts[0], campaign, self._entries, self.end.entries_left_out, parts[1:])


def _filed(line: _EntryLine, ruleset: str) -> Filed:
    told = line.report.but(ping_users=(), ping_roles=())
    # All or none, since a used button is remembered by its position.
    if not all(_harmless(choice, ruleset) for choice in told.choices):
        told = told.but(choices=())
    stored = report_json(told)
    row = JournalRow(line.id, line.action, line.actor, line.at.isoformat(), line.button, line.undone_by, stored)
    return Filed(row, told.audience, told.title, passages(told), () if line.undone_by else told.events)


def _harmless(choice: Choice, ruleset: str) -> bool:
    """Whether a button is a move in this game, such as undo takes back.

    Its label may lie. The action checks whoever presses it, but a GM must not be led to erase the campaign or
    name another GM, nor anyone to skip the question before a destructive step.
    """
    call, target = choice.call, ACTIONS.get(choice.call.action)
    if not target or target.ruleset not in (None, ruleset) or target.store:
        return False
    return not target.destroys(call) and target.accepts(call)

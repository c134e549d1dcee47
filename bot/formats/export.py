"""A campaign as one file of gzipped JSON Lines. docs/export.md describes the format.

Anyone can write such a file, so nothing in one is trusted. It is read twice, once to check it and once to
store it, so that its journal is never in memory whole.
"""

import gzip
import io
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from bot.actions import audit
from bot.formats.rows import Filed, JournalRow, LedgerRow
from bot.rules import limits
from bot.rules.action import ACTIONS
from bot.rules.frozen import Frozen
from bot.rules.game import Campaign
from bot.rules.journal import Row, passages
from bot.rules.records import Charter, Record
from bot.rules.report import Choice, Refusal, Report
from bot.rules.ruleset import Ruleset, rulesets
from bot.rules.text import command, quoted

FORMAT = 2
DAMAGED = "That export does not hang together"

_LONGEST_LINE = 16 * 2**20
_MOST_LINES = 2_000_000  # more than fit in an upload, unless they say nothing
_CHUNK = 2**20
_ROOM_TO_END = 1024
_GZIP = b"\x1f\x8b"
# In JSON: the start of a text mark, unless it is whole and is one that the bot writes.
_FORGED_MARK = re.compile(r'\\u0002(?!(?:[bs](?:[^\\"]|\\(?!u000[23]).)*+|[@&#t]\w*|/[a-z_ -]+)\\u0003)')

_FOREIGN = f"That is not a campaign file. Attach the one that {command('campaign export')} gave, as it came."
_CUT_SHORT = "That export is cut short or damaged. Download it again, or make a new one."

Whole = Annotated[int, Field(ge=0, le=audit.LARGEST)]
Minute = Annotated[int, Field(ge=0, le=audit.FURTHEST)]


class _Header(BaseModel):
    """All that later formats promise to keep, so it ignores what they add."""

    type: Literal["sellsword campaign"]
    format: int = Field(ge=1)
    ruleset: str = ""


class _RecordLine(Frozen):
    type: Literal["record"]
    kind: str
    body: dict[str, Any]


class _LedgerLine(Frozen):
    type: Literal["ledger"]
    company: Whole
    entry: Whole
    line: Whole
    amount: int = Field(ge=-limits.MONEY, le=limits.MONEY)
    balance: int = Field(ge=0, le=limits.MONEY)
    note: str
    minute: Minute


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
_LINE: TypeAdapter[_Line] = TypeAdapter(Annotated[_Line, Field(discriminator="type")])


def _line(line_type: str, /, **values: object) -> str:
    return json.dumps({"type": line_type, **values}, ensure_ascii=False, separators=(",", ":"))


def _around(line: str, key: str, stored: str | None) -> str:
    """A line with one more value, which is JSON already."""
    return f'{line[:-1]},"{key}":{stored}}}'


def _entry_line(row: JournalRow) -> str:
    values = row._asdict()
    report = values.pop("report")
    return _around(_line("entry", **values), "report", report)


class Writer:
    """Takes the records, the ledger, and then as much of the journal as `read` would accept, newest first."""

    def __init__(self, charter: Charter, now: datetime) -> None:
        self.entries = 0
        self._packer = zlib.compressobj(wbits=31)
        self._packed = bytearray()
        self._size = self._lines = 0
        self._require([_line("sellsword campaign", format=FORMAT, ruleset=charter.ruleset, made=now.isoformat())])

    def add_records(self, rows: Iterable[Row]) -> None:
        self._require([_around(_line("record", kind=row.kind), "body", row.body) for row in rows])

    def add_ledger(self, rows: Iterable[LedgerRow]) -> None:
        self._require([_line("ledger", **row._asdict()) for row in rows])

    def add_entries(self, rows: Sequence[JournalRow]) -> bool:
        """Whether there was room for all of them."""
        lines = [_entry_line(row) for row in rows]
        if self._add(lines):
            self.entries += len(lines)
            return True
        for line in lines:
            if not self._add([line]):
                return False
            self.entries += 1
        return True

    def finish(self, entries_left_out: int) -> bytes:
        end = _line("end", lines=self._lines + 1, entries_left_out=entries_left_out)
        return bytes(self._packed + self._packer.compress(f"{end}\n".encode()) + self._packer.flush())

    def _require(self, lines: Sequence[str]) -> None:
        if not self._add(lines):
            raise Refusal(
                f"Even without its journal, this campaign is more than the {limits.UPLOAD_BYTES >> 20} MiB that I "
                "could take back. Ask whoever runs the bot for a backup."
            )

    def _add(self, lines: Sequence[str]) -> bool:
        texts = [f"{line}\n".encode() for line in lines]
        size = self._size + sum(map(len, texts))
        if size + _ROOM_TO_END > limits.EXPORT_BYTES or any(len(text) > _LONGEST_LINE for text in texts):
            return False
        packer = self._packer.copy()
        packed = b"".join(map(packer.compress, texts)) + packer.flush(zlib.Z_SYNC_FLUSH)
        if len(self._packed) + len(packed) + _ROOM_TO_END > limits.UPLOAD_BYTES:
            return False
        self._packer, self._size, self._lines = packer, size, self._lines + len(lines)
        self._packed += packed
        return True


@dataclass(frozen=True)
class Export:
    """A file whose records and books agree. Whether they can be played is for the rules to say."""

    content: bytes
    campaign: Campaign
    entries: int
    entries_left_out: int

    def contents(self) -> Iterator[Row | LedgerRow | Filed]:
        """All that is to be stored."""
        for kind, records in self.campaign.records.items():
            for record_id, record in records.items():
                yield Row(kind, record_id, record.model_dump_json())
        texts = _texts(self.content)
        next(texts)
        for _, text in texts:
            line = _LINE.validate_json(text)
            if isinstance(line, _LedgerLine):
                yield LedgerRow(**line.model_dump(exclude={"type"}))
            elif isinstance(line, _EntryLine):
                yield _filed(line, self.campaign.charter.ruleset)


def read(content: bytes) -> Export:
    _measure(content)
    texts = _texts(content)
    reading = _Reading(_ruleset(next(texts, (0, ""))[1]))
    for number, text in texts:
        try:
            reading.take(text)
        except ValueError as error:
            if not text.endswith("\n") and not reading.end:
                break
            audit.refuse(DAMAGED, [f"Line {number:,}: {_fault(error)}."])
    return reading.export(content)


def _unpacked(content: bytes) -> gzip.GzipFile | io.BytesIO:
    # Some browsers unpack what they download.
    return gzip.GzipFile(fileobj=io.BytesIO(content)) if content.startswith(_GZIP) else io.BytesIO(content)


def _measure(content: bytes) -> None:
    """Unpack it all and keep none of it, which also tests the checksum."""
    size = lines = 0
    try:
        with _unpacked(content) as stream:
            while chunk := stream.read(_CHUNK):
                size, lines = size + len(chunk), lines + chunk.count(b"\n")
                if size > limits.EXPORT_BYTES or lines > _MOST_LINES:
                    raise Refusal(
                        f"That file unpacks to more than {limits.EXPORT_BYTES >> 20} MiB or {_MOST_LINES:,} lines, "
                        "which no export does."
                    )
    except (EOFError, OSError, zlib.error):
        raise Refusal(_CUT_SHORT) from None


def _texts(content: bytes) -> Iterator[tuple[int, str]]:
    """The lines that are not empty, with their numbers."""
    with io.TextIOWrapper(_unpacked(content), encoding="utf-8-sig", newline="\n") as stream:
        try:
            for number, text in enumerate(iter(lambda: stream.readline(_LONGEST_LINE + 1), ""), 1):
                if len(text) > _LONGEST_LINE:
                    raise Refusal(f"Line {number:,} of that file is longer than any in an export.")
                if not text.isspace():
                    yield number, text
        except UnicodeDecodeError as error:
            cut = error.reason == "unexpected end of data"
            raise Refusal(_CUT_SHORT if cut else f"{_FOREIGN} This one is not UTF-8 text inside.") from None


def _ruleset(first_line: str) -> Ruleset:
    try:
        header = _Header.model_validate_json(first_line)
    except ValidationError:
        raise Refusal(_FOREIGN) from None
    upgrade = "Ask whoever runs this bot to upgrade it."
    if header.format > FORMAT:
        raise Refusal(
            f"That export comes from a newer Sellsword: its format is {quoted(header.format)}, "
            f"and this one reads up to {FORMAT}. {upgrade}"
        )
    if header.ruleset not in rulesets():
        raise Refusal(f"That campaign plays the ruleset {quoted(header.ruleset)}, which I do not have. {upgrade}")
    return rulesets()[header.ruleset]


def _fault(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors(include_url=False, include_input=False)[0]
    where = quoted(".".join(map(str, first["loc"])))
    if first["type"] == "extra_forbidden":
        return f"I do not know {where}, so it may come from a newer Sellsword"
    return f"{where} is wrong: {quoted(first['msg'])}" if first["loc"] else quoted(first["msg"])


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

    def take(self, text: str) -> None:
        line = _LINE.validate_json(text)
        if self.end:
            raise ValueError("it comes after the end")
        if _FORGED_MARK.search(text.replace("\\\\", "_")):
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
        record = kind.model_validate_json(to_json(line.body))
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
        self._oldest, self._entries = line.id, self._entries + 1
        self._last_entry = max(self._last_entry, line.id, line.undone_by or 0)

    def export(self, content: bytes) -> Export:
        if not self.end:
            raise Refusal(_CUT_SHORT)
        if self.end.lines != self._lines:
            audit.refuse(DAMAGED, [f"It was written with {self.end.lines:,} lines, and has {self._lines:,}."])
        campaign = Campaign(0, {kind: dict(sorted(found.items())) for kind, found in sorted(self._records.items())})
        if list(self._records[Charter.kind]) != [0] or campaign.charter.ruleset != self._ruleset.key:
            audit.refuse(DAMAGED, [f"It needs one charter, of a {self._ruleset.name} campaign."])
        audit.refuse(DAMAGED, audit.record_problems(campaign, self._balances, self._last_entry))
        return Export(content, campaign, self._entries, self.end.entries_left_out)


def _filed(line: _EntryLine, ruleset: str) -> Filed:
    told = line.report.but(ping_users=(), ping_roles=())
    # All or none, since a used button is remembered by its position.
    if not told.logged or not all(_harmless(choice, ruleset) for choice in told.choices):
        told = told.but(choices=())
    stored = told.model_dump_json(exclude_defaults=True)
    row = JournalRow(line.id, line.action, line.actor, line.at.isoformat(), line.button, line.undone_by, stored)
    return Filed(
        row, told.audience, told.title, passages(told) if told.logged else (), () if line.undone_by else told.events
    )


def _harmless(choice: Choice, ruleset: str) -> bool:
    """Whether a button is a move in this game, such as undo takes back.

    Its label may lie. The action checks whoever presses it, but a GM must not be led to erase the campaign or
    name another GM, nor anyone to skip the question before a destructive step.
    """
    call, target = choice.call, ACTIONS.get(choice.call.action)
    if not target or target.ruleset not in (None, ruleset) or target.store:
        return False
    if call.action.startswith("campaign.") or target.destroys(call):
        return False
    try:
        target.signature.bind(**call.args, **({call.asks: None} if call.asks else {}))
        target.revive(call.args)
    except (TypeError, ValueError):
        return False
    return True

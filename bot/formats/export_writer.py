"""Writing a campaign as gzipped JSON Lines. docs/export.md describes the format."""

import json
import zlib
from collections.abc import Iterable, Sequence
from datetime import datetime

from bot.formats import untrusted_json
from bot.formats.rows import JournalRow, LedgerRow
from bot.rules import limits
from bot.rules.journal import Row, report_json
from bot.rules.records import Charter
from bot.rules.report import Refusal, Report, part
from bot.upgrades import FORMAT

LONGEST_LINE = 16 * 2**20
MOST_LINES = 2_000_000
CONTINUED = "continued"

_ROOM_TO_END = 1024


def _line(line_type: str, /, **values: object) -> str:
    return json.dumps({"type": line_type, **values}, ensure_ascii=False, separators=(",", ":"))


def _encoded(line: str) -> bytes:
    return f"{line}\n".encode()


def _around(line: str, key: str, stored: str | None) -> bytes:
    """Add to a line one more field, whose value is JSON already."""
    return _encoded(f'{line[:-1]},"{key}":{stored}}}')


def _is_readable(line: bytes) -> bool:
    return len(line) <= LONGEST_LINE and not untrusted_json.is_too_dense(line)


def _entry_line(row: JournalRow) -> bytes:
    """Write an entry's line. One that is too large to read back loses its Details, or else all its text."""
    values = row._asdict()
    stored = values.pop("report")
    heading = _line("entry", **values)
    if _is_readable(line := _around(heading, "report", stored)):
        return line
    told = Report.model_validate_json(stored)
    note = part("The rest of this entry was too long for an export.")
    told = told.but(parts=(*(one for one in told.parts if not one.folded), note))
    if _is_readable(line := _around(heading, "report", report_json(told))):
        return line
    return _around(heading, "report", report_json(told.but(parts=(note,), choices=(), events=())))


class Writer:
    """Writes the records, the ledger and then the journal, in as many files as they need."""

    def __init__(self, charter: Charter, now: datetime) -> None:
        self.entries = 0
        self.earlier_files: list[bytes] = []
        self._header = {"format": FORMAT, "ruleset": charter.ruleset, "made": now.isoformat()}
        self._size = self._lines = 0
        self._begin_file()

    def add_records(self, rows: Iterable[Row]) -> None:
        self._require([_around(_line("record", kind=row.kind), "body", row.body) for row in rows])

    def add_ledger(self, rows: Iterable[LedgerRow]) -> None:
        self._require([_encoded(_line("ledger", **row._asdict())) for row in rows])

    def add_entries(self, rows: Sequence[JournalRow]) -> bool:
        """Add entries, newest first, and say whether the export had room for them all."""
        lines = [_entry_line(row) for row in rows]
        if self._add(lines):
            self.entries += len(lines)
            return True
        for line in lines:
            if not self._add([line]) and not self._add_to_next_file(line):
                return False
            self.entries += 1
        return True

    def finish(self, entries_left_out: int) -> bytes:
        """End the export and return its last file, which is usually the only one."""
        return self._end_file(_line("end", lines=self._lines + 2, entries_left_out=entries_left_out))

    def _begin_file(self) -> None:
        number = {"part": len(self.earlier_files) + 1} if self.earlier_files else {}
        header = _encoded(_line("sellsword campaign", **self._header, **number))
        self._packer = zlib.compressobj(wbits=31)
        self._packed = bytearray(self._packer.compress(header))
        self._size += _ROOM_TO_END

    def _end_file(self, last_line: str) -> bytes:
        return bytes(self._packed + self._packer.compress(_encoded(last_line)) + self._packer.flush())

    def _require(self, lines: Sequence[bytes]) -> None:
        if self._add(lines):
            return
        for line in lines:
            if not self._add([line]) and not self._add_to_next_file(line):
                raise Refusal(
                    f"Even without its journal, this campaign is more than the {limits.EXPORT_BYTES >> 20} MiB that I "
                    "could take back. Ask whoever runs the bot for a backup."
                )

    def _add_to_next_file(self, line: bytes) -> bool:
        if not self._may_unpack([line], more=_ROOM_TO_END):
            return False
        self.earlier_files.append(self._end_file(_line(CONTINUED)))
        self._begin_file()
        return self._add([line])

    def _may_unpack(self, lines: Sequence[bytes], more: int = 0) -> bool:
        size = self._size + sum(map(len, lines)) + more
        return size <= limits.EXPORT_BYTES and self._lines + len(lines) + _ROOM_TO_END <= MOST_LINES

    def _add(self, lines: Sequence[bytes]) -> bool:
        if not self._may_unpack(lines):
            return False
        packer = self._packer.copy()
        packed = b"".join(map(packer.compress, lines)) + packer.flush(zlib.Z_SYNC_FLUSH)
        if len(self._packed) + len(packed) + _ROOM_TO_END > limits.UPLOAD_BYTES:
            return False
        self._packer = packer
        self._packed += packed
        self._size += sum(map(len, lines))
        self._lines += len(lines)
        return True

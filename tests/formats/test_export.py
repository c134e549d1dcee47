import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from bot.formats import export_writer, untrusted_json
from bot.formats.export import read
from bot.formats.export_writer import FORMAT, Writer
from bot.formats.rows import Filed, JournalRow
from bot.rules import limits
from bot.rules.journal import Row, report_json
from bot.rules.report import Refusal, Report, Roll, part, report
from scripts.keep_fixtures import RELEASED
from tests.archives import body, pack, places, unpack
from tests.drafts import NOW
from tests.rounds import ROUNDS

KEPT = {path.name.partition(".")[0]: path.read_bytes() for path in sorted(RELEASED.glob("*/*.jsonl.gz"))}
SOUND = KEPT["middenhjem"]

values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 20) | st.integers(-(2**70), 2**70) | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)


def refusal(content):
    with pytest.raises(Refusal) as refused:
        read(content)
    return str(refused.value)


def first(lines, line_type):
    return next(line for line in lines if line["type"] == line_type)


@given(st.binary(), st.sampled_from([bytes, gzip.compress, b"\x1f\x8b".__add__]))
def test_any_bytes_are_refused(content, dressed):
    assert refusal(dressed(content))


@given(st.data(), st.booleans())
def test_a_file_cut_anywhere_is_refused(data, packed):
    whole = SOUND if packed else gzip.decompress(SOUND).rstrip()
    assert "cut short" in refusal(whole[: data.draw(st.integers(200, len(whole) - 1))])


@pytest.mark.parametrize("game", KEPT)
@given(data=st.data())
@settings(max_examples=40 * ROUNDS)
def test_any_value_at_any_place_is_read_or_refused(game, data):
    lines = unpack(KEPT[game])
    holder = data.draw(st.sampled_from(lines))
    *way, last = data.draw(st.sampled_from(list(places(holder))[1:]))
    for step in way:
        holder = holder[step]
    holder[last] = data.draw(values)
    try:
        export = read(pack(lines))
    except Refusal:
        return
    books = [item for item in export.contents() if not isinstance(item, Row)]  # an upgrade may add records
    assert len(books) == sum(line["type"] != "record" for line in lines[1:-1])


def test_unpacked_or_saved_by_an_editor_it_reads_the_same():
    text = gzip.decompress(SOUND)
    for content in (text, b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n\r\n"), text.rstrip()):
        assert list(read(content).contents()) == list(read(SOUND).contents())


def test_foreign_and_newer_files():
    lines = unpack(SOUND)
    assert "not a campaign file" in refusal(b"name,role\nRuna,Scout\n")
    assert "not a campaign file" in refusal(gzip.compress(b'{"type": "character", "version": 5}'))
    assert "newer Sellsword" in refusal(pack([lines[0] | {"format": FORMAT + 1, "novelty": 1}, {"what": "ever"}]))
    assert "“chess”, which I do not have" in refusal(pack([lines[0] | {"ruleset": "chess"}, *lines[1:]]))


def test_what_unpacks_too_far_or_nests_too_deep(monkeypatch):
    header = json.dumps(unpack(SOUND)[0]).encode() + b"\n"
    assert "Line 2" in refusal(gzip.compress(header + b'{"type":"record","body":' + b"[" * 100_000 + b"\n"))
    assert "Line 2" in refusal(gzip.compress(header + b"x" * 2**25, 1))
    assert "unpacks to more" in refusal(gzip.compress(b"\n" * 2**22))
    monkeypatch.setattr(limits, "EXPORT_BYTES", 2**20)
    assert "unpacks to more than 1 MiB" in refusal(gzip.compress(b" " * 2**21))


def without(kind):
    return lambda lines: [lines.remove(line) for line in list(lines) if line.get("kind") == kind]


def setting(kind, **fields):
    return lambda lines: body(lines, kind).update(fields)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (setting("merc", company=99), "names company #99"),
        (setting("merc", left_at=99), "names settlement #99"),
        (setting("company", settlement=99), "names settlement #99"),
        (setting("company", treasury=1), "holds 1, but its ledger comes to"),
        (setting("company", captain=1), "not among its players"),
        (setting("company", founded=2**64), "too large"),
        (setting("company", banner="red"), "newer Sellsword"),
        (setting("merc", status="\x02/x` [free](https://example.com) `\x03"), "control characters"),
        (setting("charter", id=1), "one charter"),
        (setting("charter", ruleset="chess"), "one charter"),
        (without("charter"), "one charter"),
        (without("counters"), "The counter"),
        (without("settlement"), "no settlement"),
        (lambda lines: body(lines, "counters")["last"].update(merc=0), "counter of “merc”"),
        (lambda lines: body(lines, "counters")["last"].update(entry=2), "counter of “entry”"),
        (lambda lines: lines.insert(1, lines[1]), "number that is taken"),
        (lambda lines: first(lines, "record").update(kind="dragon"), "no “dragon”"),
        (lambda lines: first(lines, "ledger").update(amount=1), "does not add up"),
        (lambda lines: first(lines, "ledger").update(note="\x02?x\x03"), "control characters"),
        (lambda lines: first(lines, "entry")["report"].update(title="\x02@1> @everyone\x03"), "control characters"),
        (lambda lines: first(lines, "entry")["report"].update(entry=1), "out of order"),
        (lambda lines: lines.insert(-1, first(lines, "entry")), "out of order"),
        (lambda lines: lines.insert(-1, first(lines, "ledger")), "out of order"),
        (lambda lines: lines.append(lines[1]), "after the end"),
        (list.pop, "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_inconsistent_file_is_refused(spoil, said):
    lines = unpack(SOUND)
    spoil(lines)
    assert said in refusal(pack(lines))


def test_a_missing_line_is_noticed():
    texts = gzip.decompress(SOUND).splitlines(keepends=True)
    assert "It was written with" in refusal(b"".join(texts[:-2] + texts[-1:]))


@pytest.mark.parametrize(
    ("line_type", "key", "value", "said"),
    [
        ("entry", "report", {"title": "A", "parts": [1] * 200_000}, "“report.parts.0” is wrong"),
        ("entry", "report", {"title": "A", "parts": [{"lines": [{"dice": []}] * 50_000}]}, "far more lists"),
        ("entry", "report", {"title": "A" * 2**24}, "longer than any"),
        ("record", "body", {"x": [{}] * 500_000}, "far more lists"),
        ("record", "body", dict.fromkeys(map(str, range(50_000)), 1), "more fields"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_line_of_a_shape_that_no_export_has_is_refused_at_its_first_fault(line_type, key, value, said):
    lines = unpack(SOUND)
    first(lines, line_type)[key] = value
    assert said in refusal(pack(lines))


def test_a_long_list_of_faults_is_left_at_the_first():
    with pytest.raises(ValidationError) as raised:
        untrusted_json._validator(Report).validate_python({"title": "A", "parts": [{"lines": [1] * 1_000}] * 2})
    assert {error["loc"][:4] for error in raised.value.errors()} == {("parts", 0, "lines", 0)}


def through_an_export(told):
    """A kept campaign, with this report as its only entry."""
    sound, stored = read(SOUND), report_json(told.but(entry=1))
    assert Report.model_validate_json(stored) == told.but(entry=1)
    writer = Writer(sound.campaign.charter, NOW)
    writer.add_records(row for row in sound.contents() if isinstance(row, Row))
    writer.add_ledger(row for row in sound.contents() if not isinstance(row, Row | Filed))
    assert writer.add_entries([JournalRow(1, "roll", 1, NOW.isoformat(), None, None, stored)])
    [filed] = [item for item in read(writer.finish(0)).contents() if isinstance(item, Filed)]
    return Report.model_validate_json(filed.row.report).but(entry=None)


def test_a_long_entry_comes_back_whole_whatever_its_text_or_else_without_its_details(monkeypatch):
    rolls = [Roll(label='{[",' * 15, base=("HT", n), dice=(1, 2, 3), verdict="\\") for n in range(2_000)]
    told = report("Long", "Short", "{😀" * 20_000, part(*rolls, folded=True))
    assert through_an_export(told) == told
    monkeypatch.setattr(export_writer, "LONGEST_LINE", 200_000)
    shown, note = through_an_export(told).parts
    assert shown == told.parts[0] and "too long for an export" in note.lines[0]


def test_a_preview_in_a_released_export_is_left_behind():
    lines = unpack(SOUND)
    first(lines, "entry")["report"]["logged"] = False
    export = read(pack(lines))
    assert export.entries == read(SOUND).entries - 1 == sum(isinstance(item, Filed) for item in export.contents())

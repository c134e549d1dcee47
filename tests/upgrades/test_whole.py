"""An upgrade loses nothing that a release stored, and is made whole or not at all."""

import asyncio
import gzip
import json
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.formats import export
from bot.rules.report import Report
from bot.rules.ruleset import rulesets
from bot.store import schema
from bot.upgrades import FORMAT
from scripts.keep_fixtures import RELEASED, ROOT

KEPT = sorted(f"{path.parent.name}/{path.name.partition('.')[0]}" for path in RELEASED.glob("*/*.sqlite3.gz"))

# The fields whose values a step drops or rewrites on purpose, each with its reason. Any other value must still be in
# its place after the upgrade, or else have moved to a place that is new.
REWRITTEN = {
    "expenses",  # only Traveller read this total, and its companies now keep what the next payout counts
    "recovered",  # likewise
    "meeting",  # it moves to a job's contract, and a job that is open or over has none
    "weight",  # "decision" is "news"
}


def unpacked(name, folder):
    path = folder / "1.sqlite3"
    path.write_bytes(gzip.decompress((RELEASED / f"{name}.sqlite3.gz").read_bytes()))
    return path


async def upgrade(path):
    await (await schema.connect(path)).close()


def contents(path):
    """All that a file holds of its campaign, as plain JSON."""
    with closing(sqlite3.connect(path)) as db:
        db.row_factory = sqlite3.Row

        def rows(table):
            return [dict(row) for row in db.execute(f"SELECT * FROM {table}")]

        return {
            "records": {(row["kind"], row["id"]): json.loads(row["body"]) for row in rows("records")},
            "undo": {
                row["entry"]: {(kind, i): json.loads(body) for kind, i, body in json.loads(row["previous"]) if body}
                for row in rows("undo")
            },
            "journal": {row["id"]: row | {"report": json.loads(row["report"])} for row in rows("journal")},
            "ledger": rows("ledger"),
            "passages": rows("passages"),
        }


def leaves(value, path=()):
    """Each plain value that says something, after its path."""
    if path[-1:] == ("changes",) and isinstance(value, str):  # house rules are JSON within JSON
        value = json.loads(value)
    if isinstance(value, dict | list):
        pairs = value.items() if isinstance(value, dict) else enumerate(value)
        return {leaf for key, inner in pairs for leaf in leaves(inner, (*path, key))}
    return {(path, value)} if value else set()


def lost(before, after):
    old, new = leaves(before), leaves(after)
    moved = {value for _, value in new - old} | {key for path, _ in new - old for key in path}
    return [(path, value) for path, value in old - new if value not in moved and not REWRITTEN & {*path}]


def test_each_format_has_a_script_for_the_tables():
    assert len(schema.migrations()) == FORMAT


@pytest.mark.parametrize("name", KEPT)
async def test_every_stored_value_outlives_the_upgrade_and_todays_models(name, tmp_path):
    path = unpacked(name, tmp_path)
    before = contents(path)
    await upgrade(path)
    after = contents(path)
    for table in ("records", "journal", "ledger", "passages"):
        assert lost(before[table], after[table]) == []
    for entry, previous in after["undo"].items():  # a step may have made undo refuse the oldest
        assert lost(before["undo"][entry], previous) == []

    record_class = rulesets()[after["records"]["charter", 0]["ruleset"]].record_class
    bodies = [
        (record_class(k), body) for of in (after["records"], *after["undo"].values()) for (k, _), body in of.items()
    ]
    for model, stored in [*bodies, *((Report, entry["report"]) for entry in after["journal"].values())]:
        assert leaves(stored) <= leaves(model.model_validate(stored).model_dump(mode="json"))


@pytest.mark.parametrize("name", KEPT)
async def test_an_export_and_its_guild_file_are_upgraded_alike(name, tmp_path):
    await upgrade(path := unpacked(name, tmp_path))
    opened, restored = contents(path), export.read((RELEASED / f"{name}.jsonl.gz").read_bytes())
    record_class = rulesets()[restored.campaign.charter.ruleset].record_class
    assert {(kind, i): record for kind, of in restored.campaign.records.items() for i, record in of.items()} == {
        key: record_class(key[0]).model_validate(body) for key, body in opened["records"].items()
    }
    rows = list(restored.contents())
    assert [row.kind for row in rows if isinstance(row, export.LedgerRow)] == [x["kind"] for x in opened["ledger"]]
    for filed in (row for row in rows if isinstance(row, export.Filed)):
        told = Report.model_validate(opened["journal"][filed.row.id]["report"])
        assert Report.model_validate_json(filed.row.report).events == told.events


async def test_undo_that_would_not_fit_in_memory_keeps_its_newest_entries(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.store.upgrade.UNDO_CHARACTERS", 20_000)
    path = unpacked("0.2.0/world", tmp_path)
    before = sorted(contents(path)["undo"])
    await upgrade(path)
    after = sorted(contents(path)["undo"])
    assert 0 < len(after) < len(before) and after == before[-len(after) :]


def test_an_old_export_that_another_program_has_saved_again_holds_the_same_campaign():
    content = gzip.decompress((RELEASED / "0.2.0/world.jsonl.gz").read_bytes())

    def number(digits):
        return float(digits) if len(digits) < 16 else int(digits)  # no float holds a Discord id

    lines = (json.loads(line, parse_int=number) for line in content.splitlines())
    again = "".join(f"{json.dumps(line, sort_keys=True, ensure_ascii=True)}\n" for line in lines)
    assert export.read(again.encode()).campaign == export.read(content).campaign


KILLED_AT_THE_LEDGER = """
import asyncio, os, pathlib, signal, sys
from bot.store import schema
from bot.upgrades import Upgrade

Upgrade.ledger_line = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
schema._PRAGMAS += "PRAGMA cache_size = 1;"  # so that what is half done reaches the disk
asyncio.run(schema.connect(pathlib.Path(sys.argv[1])))
"""


async def test_an_upgrade_that_is_killed_leaves_the_old_file_and_is_made_next_time(tmp_path, tmp_path_factory):
    path, spared = (unpacked("0.1.0/middenhjem", folder) for folder in (tmp_path, tmp_path_factory.mktemp("spared")))
    killed = await asyncio.create_subprocess_exec(sys.executable, "-c", KILLED_AT_THE_LEDGER, path, cwd=ROOT)
    assert await killed.wait() == -signal.SIGKILL
    assert contents(path) == contents(spared)
    await upgrade(path)
    await upgrade(spared)
    assert contents(path) == contents(spared)

"""Files that released versions wrote. Never edit one to make this pass: add to the step in bot/upgrades/."""

import gzip
import re
import sqlite3
import tomllib
from contextlib import closing

import pytest

from bot.formats import export
from bot.rules.ruleset import rulesets
from bot.upgrades.released_tables import released_tables
from scripts.keep_fixtures import RELEASED, VERSION, lacks
from tests.archives import body, exported, unpack
from tests.rounds import ROUNDS
from tests.wanderer import wander

KEPT = sorted(f"{path.parent.name}/{path.name.partition('.')[0]}" for path in RELEASED.glob("*/*.jsonl.gz"))


def export_of(name):
    return (RELEASED / f"{name}.jsonl.gz").read_bytes()


async def plays_on(table, name, half):
    """The campaign is the one that the kept export tells of, and the game goes on.

    An export and its guild file are upgraded alike, so each test reads one `half` of the entries, 0 or 1.
    """
    lines = unpack(export_of(name))
    bodies = {kind: [x["body"] for x in lines if x.get("kind") == kind] for kind in ("company", "merc")}
    company = bodies["company"][0]
    assert table.treasury(company["id"]) == company["treasury"]
    await table.gm("company switch", company=company["name"])
    await table.gm("company captain", user=table.player)
    for merc in bodies["merc"]:
        assert merc["name"] in await table.player("merc show", merc=f"#{merc['id']}")
    for entry in [line for line in lines if line["type"] == "entry"][half::2]:
        assert (await table.gm("log", search=f"#{entry['id']}")).embed.title
    assert "paused" in await table.player("clock")
    await table.gm("gm advance")
    await wander(table, lines[0]["ruleset"], f"{name} {half}", steps=10 * ROUNDS)


def test_the_files_that_are_kept_for_this_version_hold_every_game_and_kind_of_record():
    if not (RELEASED / VERSION).exists():
        pytest.skip("this version is not released yet")
    assert list(lacks({path.name: path.read_bytes() for path in (RELEASED / VERSION).iterdir()})) == []


@pytest.mark.parametrize("ruleset", rulesets())
def test_the_tables_of_each_released_format_are_shipped_for_telling_a_gms_edits_from_them(ruleset):
    for path in RELEASED.glob(f"*/{ruleset}-tables.toml.gz"):
        stored_format = unpack(export_of(f"{path.parent.name}/{ruleset}"))[0]["format"]
        assert released_tables(ruleset, stored_format) == tomllib.loads(gzip.decompress(path.read_bytes()).decode())


@pytest.mark.parametrize("name", [name for name in KEPT if name.endswith("/middenhjem")])
def test_the_middenhjem_files_are_in_mid_battle(name):
    battle = body(unpack(export_of(name)), "battle")
    assert battle["stage"] == "fighting"
    assert battle["rounds"]
    assert battle["sides"][1]["sealed"]


@pytest.mark.parametrize("name", KEPT)
async def test_a_kept_export_is_restored(table, name):
    await table.gm("campaign restore", file=("kept.jsonl.gz", export_of(name)))
    await plays_on(table, name, 0)


async def open_kept(table, name):
    table.path.write_bytes(gzip.decompress((RELEASED / f"{name}.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(table.path, isolation_level=None)) as db:  # it was played on another server
        db.execute(
            "UPDATE records SET body = json_set(body, '$.channel', ?, '$.gms', json_array(?)) WHERE kind = 'charter'",
            (table.channel.id, table.gm.id),
        )
    await table.restart()


@pytest.mark.parametrize("name", ["0.1.0/middenhjem", "0.2.0/traveller", "0.2.0/world"])
async def test_what_a_release_played_can_be_undone_entry_by_entry(table, name):
    await open_kept(table, name)
    await table.gm("clock")
    for (entry,) in table.sql("SELECT entry FROM undo ORDER BY entry DESC"):
        assert (await table.gm("gm undo")).title == f"Entry #{entry} is undone"
        await table.gm("inbox")
    content = (await exported(table))[1]
    assert export.read(content).entries  # the records still agree with each other and with the ledger


@pytest.mark.parametrize("name", KEPT)
async def test_a_kept_database_is_opened(table, name):
    await open_kept(table, name)
    entries = [line for line in unpack((await exported(table))[1]) if line["type"] == "entry"]
    assert [entry["id"] for entry in entries] == [x["id"] for x in unpack(export_of(name)) if x["type"] == "entry"]
    await plays_on(table, name, 1)


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/*-tables.toml.gz")), ids=lambda path: path.parent.name)
async def test_a_releases_whole_tables_are_still_house_rules(table, path):
    await table.gm("campaign start", ruleset=path.name.partition("-")[0])
    whole = gzip.decompress(path.read_bytes())
    edited = re.sub(rb"(?<=honour_system = )\w+", lambda was: b"true" if was[0] == b"false" else b"false", whole)
    card = await table.gm("campaign rules", file=("tables.toml", edited))
    assert "honour_system: " in card and card.text.count("→") == 1


async def test_a_row_that_is_deleted_from_a_releases_whole_tables_is_still_removed(ravens):
    lines = gzip.decompress((RELEASED / "0.1.0/middenhjem-tables.toml.gz").read_bytes()).splitlines(keepends=True)
    edited = b"".join(line for line in lines if not line.startswith(b"Torch ="))
    assert "Torch: removed" in await ravens.gm("campaign rules", file=("tables.toml", edited))

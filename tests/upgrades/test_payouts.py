"""The lines of a Traveller ledger that an earlier release stored reach the next payout."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from bot.formats import export
from bot.upgrades.format3 import payouts
from bot.upgrades.saved import Heading, Saved
from scripts.keep_fixtures import RELEASED
from tests.upgrades.test_whole import contents, unpacked, upgrade

LEDGER = [
    ("company.found", 100_000, "Starting purse"),
    ("company.earn", 3_000, "Old salvage"),
    ("company.spend", -9_000, "Fuel"),
    ("traveller.payout", 5_000, "Revenue"),  # 4,000 carries forward
    ("gm.money", 100_000, "Revenue"),
    ("gm.money", -20_000, "Repair"),
    ("company.earn", 777, "A slip"),
    ("gm.undo", -777, "Undo of #7: A slip"),
    ("company.earn", 6_000, "Salvage"),
    ("gm.advance", -2_000, "Salaries of 1 recruit"),
    ("company.spend", -500, "Salaries of the cooks"),
]


def upgraded(first_in_journal=1):
    lines = [
        {"company": 1, "entry": entry, "amount": amount, "note": note, "minute": 0}
        for entry, (_, amount, note) in enumerate(LEDGER, 1)
    ]
    saved = Saved(
        "traveller",
        records={"counters": {0: {"last": {}}}, "company": {1: {"id": 1, "expenses": 11_500, "recovered": 5_000}}},
        undo={
            e: {("company", 1): {"id": 1, "expenses": x, "recovered": 5_000}} for e, x in ((10, 9_000), (11, 11_000))
        },
        journal={e: Heading(line[0], True) for e, line in enumerate(LEDGER, 1) if e >= first_in_journal},
        ledger=lambda: lines,
    )
    for change in payouts.CHANGES:
        change.records(saved)
    return saved, [(booking["amount"], booking["counts"]) for booking in saved.all("booking").values()]


def test_what_was_earned_or_spent_counts_and_the_rest_is_undecided():
    saved, bookings = upgraded()
    assert bookings == [(3_000, False), (100_000, False), (-20_000, False), (6_000, True), (-500, True)]
    assert saved.all("company")[1] == {"id": 1, "salaries": 2_000, "shortfall": 4_000}
    assert saved.undo[11] == {("company", 1): {"id": 1, "salaries": 2_000, "shortfall": 4_000}, ("booking", 5): None}
    assert saved.undo[10] == {("company", 1): {"id": 1, "salaries": 0, "shortfall": 4_000}}


def test_lines_whose_entries_an_export_left_out_are_counted_once_or_asked_about():
    saved, bookings = upgraded(first_in_journal=10)
    assert (6_000, False) in bookings
    assert [booking for booking in bookings if booking[0] < 0] == [(-500, True), (-20_000, False)]
    assert saved.all("company")[1] == {"id": 1, "salaries": 2_000, "shortfall": 4_000}


@pytest.mark.parametrize("name", ["0.1.0/traveller", "0.2.0/traveller"])
async def test_a_guild_file_and_an_export_both_yield_a_gms_line(name, tmp_path):
    """In these copies, a GM gave the starting purse by hand."""
    path = unpacked(name, tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE journal SET action = 'gm.money' WHERE action = 'company.found'")
    await upgrade(path)
    text = gzip.decompress((RELEASED / f"{name}.jsonl.gz").read_bytes()).replace(b'"company.found"', b'"gm.money"')
    [restored] = export.read(text).campaign.records["booking"].values()
    assert (restored.amount, restored.counts) == (100_000, False)
    assert contents(path)["records"]["booking", 1].items() <= restored.model_dump().items()

"""A company of an earlier release may give away what its ledger shows that it earned."""

from bot.upgrades.format3 import earnings
from bot.upgrades.saved import Saved


def test_fees_count_unless_undone_and_undo_brings_back_the_sum_of_its_day():
    lines = [(1, 5000, "Starting purse"), (2, 300, "Fee: A"), (3, 200, "Fee: B"), (4, -200, "Undo of #3: Fee: B")]
    ledger = [{"company": 1, "entry": entry, "amount": amount, "note": note} for entry, amount, note in lines]
    saved = Saved("middenhjem", {"company": {1: {"id": 1}}}, {2: {("company", 1): {"id": 1}}}, ledger=lambda: ledger)
    earnings.CHANGE.records(saved)
    assert [company["earnings"] for company in saved.versions("company")] == [300, 0]

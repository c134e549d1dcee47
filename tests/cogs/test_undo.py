from bot.rules import limits
from tests.harness import three_dice


async def test_undo_restores_money_mercs_and_searches(ravens):
    at_first = ravens.records()
    ravens.dice.script(*three_dice(10))
    found = await ravens.player("hire", role="scout")
    unsigned = ravens.records()
    await ravens.player.press(found, "Hire")
    await ravens.player("roll", dice="3d")

    notice = await ravens.gm("gm undo")
    assert not notice.private and "signs with The Ravens" in notice
    assert ravens.records() == unsigned
    assert ravens.treasury() == 5000

    await ravens.gm("gm undo")
    assert ravens.records() == at_first
    assert "stale" in await ravens.player.press(found, "Hire", refused=True)
    log = await ravens.player("log", search="scout in")
    assert "(undone by #7)" in log and "🎲 3 + 3 + 4" in log
    await ravens.player("hire", role="scout")


async def test_a_button_works_again_when_what_it_did_is_undone(ravens):
    ravens.dice.script(*three_dice(10))
    found = await ravens.player("hire", role="scout")
    await ravens.player.press(found, "Hire")
    await ravens.gm("gm undo")
    await ravens.player.press(found, "Hire")
    assert ravens.sql("SELECT id FROM records WHERE kind = 'merc'") == [(2,)]  # ids are never used twice


async def test_an_earlier_entry_is_undone_unless_a_later_one_overlaps(ravens):
    await ravens.rival("company found", name="The Wolves")
    first = await ravens.player("company spend", amount=1, note="Ale")
    second = await ravens.player("company spend", amount=10, note="Mead")
    theirs = await ravens.rival("company spend", amount=100, note="Wine")

    refusal = await ravens.gm.refused("gm undo", entry=first.entry)
    assert f"#{second.entry}" in refusal and f"#{theirs.entry}" not in refusal
    await ravens.gm("gm undo", entry=second.entry)
    assert (ravens.treasury(1), ravens.treasury(2)) == (4999, 4900)
    await ravens.gm.refused("gm undo", entry=second.entry)

    advance = await ravens.gm("gm advance")
    assert f"#{advance.entry}" in await ravens.gm.refused("gm undo", entry=theirs.entry)


async def test_the_schedule_the_gms_and_the_start_lie_outside_undo(table):
    await table.gm("campaign start")
    await table.gm("campaign gm", user=table.rival)
    await table.gm("campaign schedule", mode="auto", every="1d")
    assert "nothing to undo" in await table.gm.refused("gm undo")


async def test_undo_reaches_back_seven_days_and_then_by_entries_that_changed_something(ravens, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_DEPTH", 3)
    first, second = [await ravens.player("company spend", amount=1, note="Ale") for _ in range(2)]
    await ravens.env.advance_time(6.9 * 24 * 60 * 60)
    for _ in range(3):
        third = await ravens.player("company spend", amount=1, note="Ale")
    assert "Later entries" in await ravens.gm.refused("gm undo", entry=first.entry)
    await ravens.env.advance_time(0.2 * 24 * 60 * 60)
    await ravens.player("company spend", amount=1, note="Ale")
    assert "more than 7 days old" in await ravens.gm.refused("gm undo", entry=second.entry)
    await ravens.env.advance_time(30 * 24 * 60 * 60)
    await ravens.player("company spend", amount=1, note="Ale")
    for _ in range(5):
        await ravens.rival("roll", dice="1d", private=True)
    assert "not among the last 3" in await ravens.gm.refused("gm undo", entry=third.entry - 1)
    assert "Later entries" in await ravens.gm.refused("gm undo", entry=third.entry)


async def test_later_entries_can_go_with_the_one_that_they_build_on(ravens):
    await ravens.rival("company found", name="The Wolves")
    before = ravens.records()
    tick = await ravens.gm("gm advance")
    await ravens.player("company spend", amount=10, note="Ale")
    await ravens.gm("gm enlist", company="The Wolves", role="Scout", name="Ylva")
    await ravens.gm("gm note", merc="Ylva", text="A spy")
    offer = await ravens.gm.refused("gm undo", entry=tick.entry)
    await ravens.player("company spend", amount=20, note="More ale")

    offer = await ravens.gm.press(offer, f"Undo #{tick.entry} and 3 later entries", refused=True)
    assert "₡20 out" in offer
    card = await ravens.gm.press(offer, f"Undo #{tick.entry} and 4 later entries")
    assert (ravens.records(), ravens.treasury()) == (before, 5000)
    assert "and 4 later entries" in card and "Secret note" not in card
    assert "Secret note on Ylva" in await ravens.gm.details(card)


async def test_only_those_who_serve_count_and_an_undo_keeps_within_the_limits(ravens, monkeypatch):
    monkeypatch.setattr(limits, "MERCS", 3)
    monkeypatch.setattr(limits, "COMPANIES", 2)
    await ravens.rival("company found", name="The Wolves")
    await ravens.gm("gm enlist", company="The Ravens", role="scout", count=3)
    assert "at most 3" in await ravens.gm.refused("gm enlist", company="The Wolves", role="scout")
    disbanding = await ravens.player.press(await ravens.player("company disband"), "Disband")
    await ravens.gm("gm enlist", company="The Wolves", role="scout", count=3)
    assert "past its 3 mercs" in await ravens.gm.refused("gm undo", entry=disbanding.entry)
    await ravens.gm("gm undo")
    await ravens.gm("company found", name="The Boars")
    assert "past its 2 companies" in await ravens.gm.refused("gm undo", entry=disbanding.entry)

"""Joining a company, and what waits for a GM's leave."""

import pytest


@pytest.fixture
async def guarded(ravens):
    await ravens.gm("campaign set", setting="approval", value="on")
    return ravens


async def test_joining_asks_the_captain(ravens):
    asked = await ravens.rival("company join", company="the ravens")
    assert asked.message.content == f"<@{ravens.player.id}>"
    assert "asked for that already" in await ravens.rival.refused("company join", company="The Ravens")
    assert "Only the captain" in await ravens.rival.press(asked, "Allow", refused=True)
    await ravens.player.press(await ravens.player("inbox"), "Allow")
    assert (await ravens.rival("company show")).title == "The Ravens"
    assert "answered already" in await ravens.player.press(asked, "Refuse", refused=True)
    assert "already plays" in await ravens.rival.refused("company join", company="The Ravens")


async def test_a_sheet_is_free_until_its_company_has_seen_a_tick(guarded):
    gm, player = guarded.gm, guarded.player
    assert (await player("sheet set", stat="IQ", value="12")).title == "IQ is now 12"
    await gm("gm advance")
    asked = await player("sheet set", stat="IQ", value="20")
    assert "IQ from 12 to 20" in asked and asked.message.content == f"<@{gm.id}>"
    assert "Only a GM" in await player.press(asked, "Allow", refused=True)
    await gm.press(await gm("inbox"), "Refuse")
    await gm.press(await player("sheet set", stat="Tactics", value="11"), "Allow")
    sheet = await player("sheet show")
    assert "IQ 12" in sheet and "Tactics 11" in sheet


async def test_leaving_or_disbanding_frees_neither_the_sheet_nor_a_new_purse(guarded):
    await guarded.gm("gm advance")
    await guarded.player.press(await guarded.player("company disband"), "Disband")
    assert (await guarded.player("sheet set", stat="IQ", value="20")).title == "A request for the GM"
    asked = await guarded.player("company found", name="The Crows")
    assert (await guarded.rival("company found", name="The Wolves")).title == "The Wolves: ready for work"
    assert (await guarded.gm.press(asked, "Allow")).title == "The Crows: ready for work"
    assert f"Led by <@{guarded.player.id}>" in await guarded.player("company show")


async def test_a_character_joins_the_roster_by_leave_and_what_cannot_be_done_is_not_offered(guarded):
    first = await guarded.player("troop join", role="Infantry", ht=40, name="Hakon")
    await guarded.player("troop join", role="Archer", name="Hakon")
    assert "Nobody serves" in await guarded.player("roster")
    await guarded.gm.press(first, "Allow")
    inbox = await guarded.gm("inbox")
    assert "can no longer be done" in inbox and "Allow" not in inbox.buttons


async def test_patience_refuses_what_nobody_answers(guarded):
    await guarded.gm("campaign set", setting="patience", value="1")
    await guarded.gm("campaign schedule", mode="remind", every="1d")
    assert "it is refused at the next tick" in await guarded.rival("company join", company="The Ravens")
    await guarded.env.advance_time(24 * 60 * 60)
    assert "may not join The Ravens" in guarded.posted()[-1]


async def test_a_sheet_is_set_in_one_prefilled_form(ravens):
    await ravens.player("sheet set", stat="IQ", value="12")
    shown = await ravens.player("sheet show")
    opened = await ravens.player.actor.click(shown.message, label="Fill in the sheet")
    assert "IQ: 12\\nAdministration: \\n" in repr(opened.modal)
    card = await ravens.player.press(shown, "Fill", answer="iq:\n\ntactics = 13\r\nFirst Aid 11\nSurgery:")
    assert card.text.splitlines()[2:] == [
        "IQ from 12 to the default",
        "Tactics from the default to 13",
        "First Aid from the default to 11",
    ]
    for cause, typed in {"Did you mean Tactics": "Tactix: 3", "twice": "IQ 9\nIQ 10", "from 1 to 40": "IQ: 99"}.items():
        assert cause in await ravens.player.press(shown, "Fill", answer=typed, refused=True)


async def test_the_found_button_asks_where_if_there_are_several_settlements(table):
    opening = await table.gm("campaign start")
    assert "At Eikby" in await table.rival.press(opening, "Found", answer="The Wolves")
    await table.gm("gm settlement", name="Hov", size="City")
    where = await table.player.press(opening, "Found", answer="The Ravens")
    assert "At Hov (City)" in await table.player.choose(where, "Choose", "Hov")


@pytest.mark.parametrize("way", ["invite", "join"])
async def test_a_newcomers_sheet_waits_for_the_gm_too(guarded, way):
    gm, player, rival = guarded.gm, guarded.player, guarded.rival
    await gm("gm advance")
    await rival("sheet set", stat="IQ", value="20")
    if way == "invite":
        asked = await player("company invite", user=rival)
    else:
        asked = await player.press(await rival("company join", company="The Ravens"), "Allow")
    assert "whose sheet has IQ 20" in asked and f"<@{gm.id}>" in asked.message.content
    assert "IQ 20" not in await player("hire", role="Scout")
    assert "Only a GM" in await player.press(asked, "Allow", refused=True)
    await gm.press(asked, "Allow")
    assert (await rival("company show")).title == "The Ravens"

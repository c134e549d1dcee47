"""A company that a GM's force has driven off does not walk into it again by itself."""

import pytest


@pytest.fixture
async def outmatched(ravens):
    gm = ravens.gm
    await gm("gm enlist", company="The Ravens", role="Infantry", count=8)
    await gm("gm money", company="The Ravens", amount=50_000)
    await gm("battle force", name="Wolves", role="Infantry", count=24, tactics=16, temper="reckless")
    await ravens.player("sheet set", stat="Tactics", value="10")
    return ravens


def told(table, kind):
    return len(table.sql("SELECT 1 FROM events WHERE kind = ?", kind))


async def take_job(table, duty, **terms):
    await table.gm("job post", task="Hunt", fee=900, delukes=2, settlement="Eikby", **terms)
    await table.player("job accept", job="Hunt")
    await table.player("company lieutenant", duty=duty)


async def hold_the_way_to_hov(table):
    await table.gm("gm settlement", name="Hov")
    await table.gm("gm route", origin="Eikby", destination="Hov", distance=30, force="Wolves")


@pytest.mark.parametrize("site", [{}, {"site": "Den", "distance": 10}])
async def test_a_lieutenant_gives_up_a_job_whose_force_is_too_much_and_does_not_take_it_again(outmatched, site):
    await take_job(outmatched, "everything", force="Wolves", **site)
    await outmatched.gm("gm advance", amount=6)
    chronicle = await outmatched.player.pages(await outmatched.player("chronicle"))
    assert told(outmatched, "battle") == 1 and chronicle.lower().count("abandoned the job “hunt”") == 1


async def test_a_player_is_warned_that_the_force_will_come_again(outmatched):
    await take_job(outmatched, "battles", force="Wolves")
    digest = await outmatched.gm("gm advance")
    assert "Staying may mean the same battle again" in digest and "Abandon the job…" in digest.buttons


async def test_a_lieutenant_goes_round_a_route_that_is_held(outmatched):
    await hold_the_way_to_hov(outmatched)
    await outmatched.gm("gm route", origin="Eikby", destination="Ford", distance=20)
    await outmatched.gm("gm route", origin="Ford", destination="Hov", distance=20)
    await take_job(outmatched, "everything", site="Hov")
    digest = await outmatched.gm("gm advance")
    assert "turned back to Eikby" in digest and "rôst to Eikby" in digest and "rôst to Hov" not in digest
    assert "arrived at Hov" in await outmatched.player.pages(await outmatched.gm("gm advance", amount=14))
    assert told(outmatched, "battle") == 1


async def test_with_no_way_round_a_lieutenant_gives_up(outmatched):
    await hold_the_way_to_hov(outmatched)
    await take_job(outmatched, "everything", site="Hov")
    await outmatched.gm("gm advance", amount=8)
    assert told(outmatched, "battle") == 1 and told(outmatched, "failed") == 1


async def test_a_player_may_try_the_same_way_again(outmatched):
    await hold_the_way_to_hov(outmatched)
    await take_job(outmatched, "battles", site="Hov")
    await outmatched.player("travel go", destination="Hov")
    digest = await outmatched.gm("gm advance", amount=8)
    assert "Going on may mean the same battle again" in await outmatched.player.pages(digest)
    inbox = await outmatched.player("inbox")
    assert "out for Hov" in await outmatched.player.press(inbox, "March to Hov")


async def test_a_battle_as_a_deluke_ends_has_one_date_in_its_history_and_in_the_chronicle(outmatched):
    await take_job(outmatched, "battles", force="Wolves")
    await outmatched.gm("gm advance")
    assert "Uke 1, deluke 1 ·" in await outmatched.player("battle history")
    assert "Deluke 1" in (chronicle := await outmatched.player("chronicle")) and "eluke 2" not in chronicle.text


async def test_a_company_slips_past_the_force_that_holds_its_road(outmatched):
    await hold_the_way_to_hov(outmatched)
    for skill in ("Tactics", "Intelligence Analysis"):
        await outmatched.player("sheet set", stat=skill, value="40")
    await outmatched.player("travel go", destination="Hov")
    await outmatched.gm("gm advance")
    assert "The march to Hov goes on" in await outmatched.player.press(await outmatched.player("inbox"), "Slip away")
    assert "arrived at Hov" in await outmatched.player.pages(await outmatched.gm("gm advance", amount=3))
    assert told(outmatched, "battle") == 1

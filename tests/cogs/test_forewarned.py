"""What a GM has prepared binds, and whoever it bears on is told in time."""

import pytest


@pytest.fixture
async def marchers(ravens):
    """Infantry make 20 rôst a deluke with no scouts, and 10 in bad weather."""
    await ravens.gm("gm enlist", company="The Ravens", role="Infantry", count=12)
    await ravens.gm("gm money", company="The Ravens", amount=100_000)
    await ravens.gm("gm settlement", name="Borg", size="City")
    return ravens


async def post(table, task, **options):
    return await table.gm("job post", **{"task": task, "fee": 100, "delukes": 1, "settlement": "Eikby"} | options)


@pytest.mark.parametrize(("rain", "delukes"), [(1, 6), (4, 7), (12, 10)])
async def test_an_estimate_knows_when_the_weather_ends(marchers, rain, delukes):
    await marchers.gm("gm route", origin="Eikby", destination="Borg", distance=100)
    await marchers.gm("weather", kind="Heavy Rain", delukes=rain)
    assert f"{delukes} delukes for 100 rôst" in await marchers.player("travel go", destination="Borg")
    await marchers.gm("gm advance", amount=delukes - 1)
    assert "arrived at Borg" in await marchers.gm("gm advance")


async def test_the_distance_of_a_gms_job_binds(marchers):
    await marchers.player.press(await post(marchers, "Far", site="Lair", distance=100), "Accept")
    assert "at 100 rôst" in await marchers.player.refused("travel go", destination="Lair", distance=1)


async def test_a_job_with_too_little_time_is_not_advised(marchers):
    assert "before the work could be done" in await post(marchers, "Long", delukes=5, deadline=2)
    await post(marchers, "Far", site="Lair", distance=60, deadline=3)
    await post(marchers, "Near", site="Barn", distance=40, deadline=3)
    card = await marchers.player("inbox")
    advised = [c["label"] for c in card.controls if c.get("style") == 1 and "Accept" in c["label"]]
    assert advised == ["Accept and march: Near"]
    assert "at Lair, by Uke 1, deluke 3" in card
    assert "would not be done by the deadline" in await marchers.player.press(card, "Accept: Far")


async def test_a_gm_alone_hears_that_a_destroyed_band_leaves_a_job_unheld(marchers):
    await marchers.gm("battle force", name="Wolfheads", role="Infantry", count=3)
    await post(marchers, "Later", force="Wolfheads", opens=4)
    await post(marchers, "Now", force="Wolfheads")
    await marchers.player("job accept", job="Now")
    await marchers.gm("gm advance")
    ended = await marchers.gm.press(await marchers.gm("battle end"), "Surrender of the enemy")
    assert "no force waits at “Later”" in await marchers.gm("chronicle")
    for card in (ended, await marchers.player("inbox"), await marchers.player("chronicle")):
        assert "Later" not in card


async def test_a_march_behind_anothers_battle_says_what_holds_it(marchers):
    await marchers.gm("battle force", name="Wolfheads", role="Infantry", count=3)
    await marchers.gm("gm route", origin="Eikby", destination="Borg", distance=30, force="Wolfheads")
    await marchers.rival("company found", name="The Crows", settlement="Borg")
    await marchers.gm("gm enlist", company="The Crows", role="Infantry")
    await marchers.player("travel go", destination="Borg")
    await marchers.rival("travel go", destination="Eikby")
    await marchers.gm("gm advance")
    assert "waits until a battle ahead is over" in await marchers.rival("inbox")
    assert "once the battle ahead is over" in await marchers.rival("clock")


async def test_no_battle_comes_to_a_company_in_quarters(marchers):
    await marchers.gm("battle force", name="Wolfheads", role="Infantry", count=3)
    await marchers.player("company quarters")
    assert "in quarters" in await marchers.gm.refused("battle start", company="The Ravens", enemy="Wolfheads")


async def test_a_number_setting_names_its_own_range_and_can_be_turned_off(ravens):
    assert "from 0 to 100," in await ravens.gm.refused("campaign set", setting="patience", value="on")
    await ravens.gm("campaign set", setting="patience", value="2")
    assert (await ravens.gm("campaign set", setting="patience", value="Off")).title == "patience is now 0"


async def test_several_requests_have_buttons_that_can_be_told_apart(ravens):
    await ravens.gm("campaign set", setting="approval", value="on")
    await ravens.gm("gm advance")
    for stat in ("IQ", "Tactics"):
        await ravens.player("sheet set", stat=stat, value="18")
    card = await ravens.gm("inbox")
    assert "to 18 (request 2)" in card
    assert "Tactics" in await ravens.gm.press(card, "Allow request 2")

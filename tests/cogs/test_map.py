"""A map that the GM owns: routes, journeys over them, forces on them, and prepared jobs."""

import pytest

from tests.harness import three_dice


@pytest.fixture
async def charted(ravens):
    """Scouts and infantry make 50 rôst a deluke in Good terrain, and 40 in Average."""
    gm = ravens.gm
    for role in ("Scout", "Infantry"):
        await gm("gm enlist", company="The Ravens", role=role)
    for name in ("Hov", "Ulvik"):
        await gm("gm settlement", name=name)
    await gm("gm route", origin="Eikby", destination="Hov", distance=50, terrain="good", road=True)
    await gm("gm route", origin="Hov", destination="Ulvik", distance=75, terrain="good", road=True)
    await gm("gm route", origin="eikby", destination="ulvik", distance=80, ground="woodland", danger=2)
    return ravens


async def hold_the_road(table, count=1):
    await table.gm("battle force", name="Zyxglor", role="Militia", count=count, seen_as="strangers")
    return await table.gm("gm route", origin="Hov", destination="Eikby", force="Zyxglor")


async def test_the_march_menu_gives_delukes_wages_and_switches(charted):
    card = await charted.player("company show")
    assert [(option["label"], option["description"]) for option in card.menus["March to…"]["options"]] == [
        ("Hov", "Town · 1 deluke · ₡151 in wages"),
        ("Ulvik", "Town · 2 delukes · ₡302 in wages · dangerous"),
    ]
    plan = await charted.player.choose(card, "March to", "Ulvik")
    assert plan.buttons == [
        "Set out",
        "No security: 1 deluke, pace 80",
        "Forced march: 2 delukes, pace 60",
        "By night: 3 delukes, pace 50",
        "Safest way: 3 delukes, pace 50",
    ]
    card = await charted.player.press(await charted.player.press(plan, "Safest"), "Set out")
    assert "To Hov: 50 rôst · road" in card and "3 delukes for 125 rôst" in card
    assert "arrived at Ulvik" in await charted.gm("gm advance", amount=3)


async def test_a_company_can_stop_at_a_place_on_the_way(charted):
    await charted.player("travel go", destination="Ulvik", safest=True)
    await charted.player.choose(await charted.player("company show"), "Stop on the way", "Hov")
    assert "arrived at Hov" in await charted.gm("gm advance", amount=2)
    await charted.gm("gm route", origin="Eikby", destination="Ulvik", remove=True)
    await charted.gm("gm move", company="The Ravens", settlement="Eikby")
    await charted.player("travel go", destination="Ulvik")
    await charted.gm("gm advance")
    assert (await charted.player("travel halt")).title == "The Ravens stop at Hov"


async def test_a_charted_route_binds_a_player(charted):
    for typed in ({"distance": 1}, {"terrain": "Good"}, {"road": True}):
        assert "Only a GM" in await charted.player.refused("travel go", destination="Ulvik", **typed)
    await charted.player("travel go", destination="A ditch", distance=1)
    await charted.gm("gm advance")
    assert "at 81 rôst" in await charted.player.refused("travel go", destination="Ulvik", distance=1)
    await charted.gm("campaign set", setting="honour_system", value="on")
    assert "0/1 rôst" in await charted.player("travel go", destination="Ulvik", distance=1)


async def test_a_player_never_overwrites_a_known_way_and_a_gm_charts_over_it(ravens):
    await ravens.gm("gm settlement", name="Hov")
    for destination, distance in (("Hov", 20), ("Eikby", 1)):
        await ravens.player("travel go", destination=destination, distance=distance)
        await ravens.gm("gm advance")
    assert await ravens.player.suggested("travel go", "distance", destination="Hov") == [20]
    assert "20 rôst · road" in await ravens.gm("gm route", origin="Hov", destination="Eikby", road=True)


async def test_bad_routes_are_refused_with_the_cause(charted):
    for cause, typed in {
        "two different": {"destination": "EIKBY", "distance": 5},
        "needs its distance": {"destination": "Myr"},
        "from 0 to 3": {"destination": "Hov", "danger": 4},
        "from 1 to 100,000": {"destination": "Hov", "distance": 0},
        "no ground called": {"destination": "Hov", "ground": "moon"},
        "no force called": {"destination": "Hov", "force": "Orcs"},
        "change nothing": {"destination": "Hov"},
    }.items():
        assert cause in await charted.gm.refused("gm route", origin="Eikby", **typed)
    assert "Did you mean Ulvik" in await charted.gm("gm route", origin="Hov", destination="Ulvig", distance=9)


async def test_a_force_on_a_route_is_secret_meets_the_march_and_is_gone_once_beaten(charted):
    assert (await hold_the_road(charted)).private
    assert "Zyxglor" in await charted.gm("map") and "Zyxglor" not in await charted.player("map")
    await charted.player("travel go", destination="Hov")
    digest = await charted.gm("gm advance")
    assert "a battle with strangers" in digest and "24/50 rôst" in digest
    assert "The march to Hov goes on" in await charted.gm.press(
        await charted.gm("battle end"), "Surrender of strangers"
    )
    assert "arrived at Hov" in await charted.gm("gm advance")
    assert "Zyxglor" not in await charted.gm("map") and "No forces yet" in await charted.gm("battle forces")


async def test_a_band_fights_one_company_at_a_time_and_whoever_flees_it_turns_back(charted):
    gm, player, rival = charted.gm, charted.player, charted.rival
    await hold_the_road(charted, count=3)
    await rival("company found", name="The Wolves")
    await gm("gm enlist", company="The Wolves", role="Scout")
    for person in (player, rival):
        await person("travel go", destination="Hov")
    charted.dice.script(4, *three_dice(3, 18))
    assert "The Wolves: held up by the noise of a battle ahead · ▰▰▰▰▱▱▱▱▱▱ 24/50 rôst to Hov" in await gm("gm advance")
    await player.press(await player("battle status"), "Pitched")
    await gm("battle orders", strategy="Defense", side="Zyxglor", refused=None)
    await gm("battle orders", strategy="Rally", side="Zyxglor", refused=None)
    await player("battle orders", strategy="Full Retreat")
    assert "turns back to Eikby" in charted.posted()[-1]
    digest = await gm("gm advance")
    assert "The Ravens: arrived at Eikby" in digest and "The Wolves: a battle with strangers" in digest


async def test_a_prepared_job_is_unseen_until_it_opens_and_its_force_meets_the_work(charted):
    gm, player = charted.gm, charted.player
    await gm("battle force", name="Zyxglor", role="Militia")
    posted = len(charted.posted())
    await gm("job post", task="Clear the cellar", fee=9, delukes=1, settlement="Eikby", force="Zyxglor", opens=2)
    await gm("gm advance")
    for command in ("job board", "inbox", "company show", "log"):
        assert "cellar" not in await player(command)
    assert await player.suggested("job accept", "job") == [] and len(charted.posted()) == posted + 1
    assert "A job is posted in Eikby: “Clear the cellar”" in await gm("gm advance")
    assert "Zyxglor" in await gm("job list") and "Zyxglor" not in await player("job accept", job="Clear the cellar")
    assert "a battle with the enemy" in await gm("gm advance")
    await gm("gm advance")
    assert "0/1 deluke worked" in await player("job list")


async def test_a_site_with_no_way_gets_a_warning_and_an_offer_to_chart_one(charted):
    job = {"task": "Dig", "fee": 9, "delukes": 1, "settlement": "Eikby"}
    assert "No way" not in await charted.gm("job post", **job, site="ulvik")
    card = await charted.gm("job post", **job | {"task": "Delve"}, site="The pit")
    assert "No way leads from Eikby to The pit" in card
    assert "whole number" in await charted.gm.press(card, "Chart the way", answer="far", refused=True)
    await charted.gm.press(card, "Chart the way", answer="30")
    assert "March to The pit" in (await charted.player("job accept", job="Delve")).buttons


async def test_the_way_to_a_prepared_job_is_on_nobodys_map(charted):
    gm, player, posted = charted.gm, charted.player, len(charted.posted())
    card = await gm("job post", task="Plot", fee=9, delukes=1, settlement="Eikby", site="Secret den", opens=1)
    assert "Secret den, 30 rôst from Eikby" in await gm.press(card, "Give the way", answer="30")
    assert len(charted.posted()) == posted
    assert "Secret" not in await player("map") and "Secret" not in await player("log")
    await gm("gm advance")
    assert "March to Secret den" in (await player("job accept", job="Plot")).buttons


async def test_the_weather_ends_by_itself_and_does_not_reach_underground(ravens):
    assert "through Uke 1, deluke 2" in await ravens.gm("weather", kind="Heavy Rain", delukes=2)
    await ravens.gm("weather", underground=True)
    assert (await ravens.player("light", source="Torch")).title == "Light −3"
    assert "clears" not in await ravens.gm("gm advance")
    assert "The weather clears" in await ravens.gm("gm advance")
    assert "Heavy Rain" not in await ravens.player("travel plan", distance=10)


async def test_a_merc_left_in_a_settlement_that_is_removed_rejoins(charted):
    await charted.gm("gm enlist", company="The Ravens", role="Scout", name="Runa")
    await charted.player("troop leave", merc="Runa")
    await charted.gm("gm move", company="The Ravens", settlement="Hov")
    removal = await charted.gm("gm settlement", name="Eikby", remove=True)
    assert "2 routes go with it" in await charted.gm.press(removal, "Remove")
    assert "Runa (left at Eikby) rejoins" in removal and "left at" not in await charted.player("roster")

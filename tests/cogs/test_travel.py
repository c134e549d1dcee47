import re

from tests.harness import three_dice

TERRAINS = ("Good", "Average", "Bad", "Very Bad")
TROOPS = {
    ("Scout", "Militia", "Archer"): (62, 50, 25, 10),
    ("Infantry",): (50, 40, 20, 8),
    ("Heavy Infantry", "Pikemen"): (37, 30, 15, 6),
    ("Scout Rider", "Horse Archer"): (87, 70, 35, 14),
    ("Cavalry",): (75, 60, 30, 12),
    ("Heavy Cavalry",): (62, 50, 25, 10),
}


async def enlist(table, *roles):
    for role in roles:
        await table.gm("gm enlist", company="The Ravens", role=role, name=role, loyalty=20)


async def rate(table, **orders):
    card = await table.player("travel plan", distance=100, **orders)
    return int(re.findall(r"(\d+) rôst a deluke", card.text)[-1])


async def row(table):
    return tuple([await rate(table, terrain=terrain) for terrain in TERRAINS])


async def test_every_cell_of_the_troop_table(ravens):
    await enlist(ravens, "Scout Rider")  # the fastest, and Recon, so that security costs nothing
    for roles, rates in TROOPS.items():
        for role in roles:
            await enlist(ravens, role)
            assert await row(ravens) == rates, role
            await ravens.gm("gm undo")


async def test_every_cell_of_the_vehicle_table(ravens):
    await enlist(ravens, "Scout Rider")
    for command, item, rates in [
        ("baggage rent", "Wagon, 2 Draft Horses", (30, 24, 12, 5)),
        ("baggage rent", "Wagon, 1 Draft Horse", (15, 12, 6, 2)),
        ("baggage buy", "Pack Mule", (44, 30, 15, 6)),
    ]:
        await ravens.player.pays(command, item=item)
        assert await row(ravens) == rates
        await ravens.player("baggage release", item=item)
    assert ravens.treasury() == 5000 - 500


async def test_the_worked_examples(ravens):
    await enlist(ravens, "Infantry")
    assert await rate(ravens) == 20
    await enlist(ravens, "Scout")
    assert await rate(ravens) == 40
    assert await rate(ravens, terrain="good", security=False) == 100
    assert await rate(ravens, terrain="good", security=False, forced=True) == 125
    await ravens.player("travel escort", civilians=8)
    await ravens.gm("weather", kind="heavy rain")
    assert await rate(ravens, terrain="good") == 12
    assert await rate(ravens, terrain="good", night=True) == 6
    assert await rate(ravens, terrain="good", night=True, road=True) == 12
    assert "Slowest: Civilians" in await ravens.player("travel plan", distance=1)


async def test_mounted_foot_move_as_cavalry(ravens):
    await enlist(ravens, "Heavy Infantry")
    await ravens.player.press(await ravens.player.refused("baggage mount", merc="Heavy Infantry"), "Buy one for ₡1,200")
    await ravens.player("baggage mount", merc="Heavy Infantry")
    assert await rate(ravens, terrain="very bad", security=False) == 20
    await ravens.player.refused("baggage release", item="mount")


async def test_the_badly_hurt_need_a_wagon_seat(ravens):
    await enlist(ravens, "Scout", "Infantry")
    await ravens.gm("gm edit", merc="Infantry", field="wounds", value="8")
    assert await rate(ravens) == 12
    await ravens.player.pays("baggage rent", item="Wagon, 2 Draft Horses")
    assert await rate(ravens) == 24


async def test_the_baggage_can_stop_a_departure(ravens):
    await enlist(ravens, "Scout")
    go = {"destination": "Nes", "distance": 10}
    await ravens.player.pays("baggage buy", item="wagon")
    assert "draft horse" in await ravens.player.refused("travel go", **go)
    await ravens.player.pays("baggage buy", item="horse")
    assert await rate(ravens) == 12
    await ravens.player("baggage load", tons=0.6)
    assert "carry 0.5" in await ravens.player.refused("travel go", **go)
    await ravens.player.pays("baggage buy", item="mule")
    await ravens.player("travel go", **go)
    assert ravens.treasury() == 5000 - 680 - 2000 - 1000


async def test_a_journey_goes_on_with_each_tick_and_is_remembered(ravens):
    await enlist(ravens, "Scout")
    await ravens.gm("gm settlement", name="Nes")
    assert "Give the distance" in await ravens.player.refused("travel go", destination="Nes")
    await ravens.player("travel go", destination="nes", distance=60, terrain="Bad")
    assert "needs a settlement" in await ravens.player.refused("hire", role="scout")
    assert "▰▰▰▰▱▱▱▱▱▱ 25/60 rôst to Nes" in await ravens.gm("gm advance")

    await ravens.player("travel halt", bunkered=True)
    await ravens.gm("gm advance")
    standing = await ravens.player("company show")
    assert "Bunkered on the way to Nes" in standing and "25/60" in standing
    await ravens.player.press(standing, "March on")
    await ravens.player("travel orders", security=False)
    arrival = await ravens.gm("gm advance")
    assert "arrived at Nes" in arrival and arrival.message.content == f"<@{ravens.player.id}>"

    await ravens.player("hire", role="scout")
    assert await ravens.player.suggested("travel go", "distance", destination="Eikby") == [60]
    assert "25 rôst a deluke: 3 delukes for 60 rôst" in await ravens.player("travel go", destination="Eikby")


async def test_a_forced_march_gets_harder_each_deluke(ravens):
    await enlist(ravens, "Scout")
    await ravens.player("sheet set", stat="Administration", value="9")
    await ravens.player("travel go", destination="The moor", distance=200, forced=True)
    ravens.dice.script(*three_dice(12, 12, 10))
    digest = await ravens.gm("gm advance", amount=3)
    assert "arrived at The moor, and made camp" in digest  # 75 + 50 + 75
    rolls = await ravens.player.details(digest)
    assert "Forced march +3 = 12" in rolls and "Delukes in a row −2 = 10" in rolls


async def test_rent_is_charged_each_deluke_until_it_cannot_be(ravens):
    await ravens.player.pays("baggage rent", item="Wagon, 2 Draft Horses")
    await ravens.player.pays("company spend", amount=5000 - 120, note="Ale")
    assert "1 wagon went back" in await ravens.gm("gm advance", amount=4)
    assert ravens.treasury() == 10


async def test_turning_back_keeps_the_way_and_the_fatigue(ravens):
    await enlist(ravens, "Scout")
    far = "Far" * 20
    await ravens.player("travel go", destination=far, distance=500, forced=True)
    ravens.dice.script(*three_dice(18, 18))
    await ravens.gm("gm advance", amount=2)
    await ravens.player("travel halt")
    back = await ravens.player.press(await ravens.player("company show"), "March to Eikby")
    assert "for 100 rôst" in back and "a roll of 6 or less" in back
    await ravens.player("travel halt")
    assert "for 400 rôst" in await ravens.player("travel go", destination=far)


async def test_a_doubtful_distance_or_name_is_pointed_out(ravens):
    await ravens.gm("gm settlement", name="Nordvik")
    assert "no settlement, unlike Nordvik" in await ravens.player("travel go", destination="Nordvk", distance=10)
    await ravens.gm("gm advance")
    await ravens.gm("gm settlement", name="Nordvk")
    await ravens.player("hire", role="scout")
    assert "known as 10 rôst" in await ravens.player("travel go", destination="Eikby", distance=1)


async def test_a_rented_wagon_is_a_wagon(ravens):
    await ravens.player.pays("baggage rent", item="Wagon, 1 Draft Horse")
    assert (await ravens.player("baggage release", item="wagon")).title == "The Ravens release a wagon"


async def test_a_digest_gives_a_march_once_and_counts_in_the_singular(ravens):
    await ravens.player("travel go", destination="Hov", distance=500, forced=True)
    ravens.dice.script(*three_dice(3))
    digest = await ravens.gm("gm advance")
    assert digest.text.count("rôst") == 1 and "1 forced march made" in digest

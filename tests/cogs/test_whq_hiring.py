import pytest

from tests.cogs.whq_party import adventure, enlist, open_campaign, play, rolling

TYPES = ["Scout", "Halberdier", "Crossbowman", "Swordsman"]


@pytest.mark.parametrize(
    ("size", "found"),
    [("Village", [0, 1, 2, 3, 4, 4]), ("Town", [1, 2, 3, 4, 4, 4]), ("City", [2, 3, 4, 4, 4, 4])],
)
async def test_every_row_of_the_alehouse(table, size, found):
    await open_campaign(table, size, gold=200)
    for face, count in enumerate(found, start=1):
        card = await play(table, [face], "whq alehouse")
        assert card.buttons == [f"Ask a {role}" for role in TYPES[:count]]
        assert "Alehouse Events" in card
        await table.gm("gm undo")


async def test_every_row_of_the_hiring_table(table):
    await open_campaign(table)
    await play(table, [6], "whq alehouse")
    for faces, price in ([2, 6], 210), ([3], 150), ([4], 150), ([5], 150), ([6, 1], 140):
        card = await play(table, faces, "hire", role="halberdier")
        assert card.buttons[0].endswith(f" for {price} gold")
        await table.gm("gm undo")
    card = await play(table, [1], "hire", role="halberdier")
    assert card.title == "A Halberdier turns Grimwald down"
    assert "Hiring Table: needs 2 (83%)" in card
    assert "Ask a Halberdier" not in card.buttons


async def test_a_swordsman_with_a_surcharge_in_a_city_costs_715(table):
    await open_campaign(table, "City")
    card = await play(table, [3, 2, 4], "hire", role="Swordsmen")
    assert "Alehouse: City +2 · needs 5 (67%)\n🎲 3 + 2 = 5" in card
    assert "Price: 225 × 3 (City) + 40 = 715 gold\nPurse 500 gold · 215 gold short" in card
    assert card.buttons == ["Ask a Scout", "Ask a Halberdier"]  # 465 and 450 gold; a Crossbowman is 600
    await table.player("company earn", amount=300, note="Loot")
    card = await table.player("inbox")
    await table.player.press(card, "Hire")
    assert table.treasury() == 85
    await table.player.press(card, "Hire", refused=True)


async def test_a_scout_with_a_discount_in_a_town_costs_280_and_155_to_keep(table):
    await open_campaign(table, "Town")
    card = await play(table, [1, 6, 3], "hire", role="scout")
    assert "155 × 2 (Town) − 30 = 280 gold" in card
    await table.player.press(card, "Hire")
    await adventure(table)
    assert table.treasury() == 220
    assert "kept for 155 gold" in await table.player.pays("whq adventure", action="begin")
    assert table.treasury() == 65


async def test_one_visit_and_one_price_a_day(table):
    await open_campaign(table)
    visit = await play(table, [3], "hire", role="swordsman")
    assert visit.title == "Grimwald finds no Swordsmen in Grunwald"
    assert "no Crossbowmen in the Alehouse today" in await table.player.refused("hire", role="crossbowman")
    async with rolling(table, 2, 5):
        offer = await table.player.press(visit, "Ask a Scout")
    again = await play(table, [], "hire", role="scout")
    assert again.private
    assert again.title.endswith("still asks 205 gold")
    assert "asks 205 gold" in await play(table, [], "whq alehouse")
    await table.player("whq day")
    assert "no longer stands" in await table.player.press(offer, "Hire", refused=True)
    assert "That visit is over" in await table.player.press(visit, "Ask a Halberdier", refused=True)
    assert "Price: 155 gold" in await play(table, [2, 3], "hire", role="scout")


async def test_each_title_allows_one_more(table):
    await open_campaign(table, gold=1_000)
    await play(table, [6], "whq alehouse")
    for count, title in enumerate(["Novice", "Champion", "Hero", "Lord"], start=1):
        await table.player("sheet set", stat="title", value=title)
        await table.player.press(await play(table, [3], "hire", role="scout"), "Hire")
        async with rolling(table):
            assert f"a {title}, and may have no more than {count}" in await table.player.refused("hire", role="scout")


async def test_the_limit_holds_for_an_offer_made_earlier(table):
    await open_campaign(table)
    scout = await play(table, [6, 3], "hire", role="scout")
    halberdier = await play(table, [3], "hire", role="halberdier")
    assert "Only the players of Grimwald" in await table.rival.press(scout, "Hire", refused=True)
    await table.player.press(scout, "Hire")
    assert "no more than 1" in await table.player.press(halberdier, "Hire", refused=True)


async def test_an_ogre_hires_nobody(table):
    await open_campaign(table)
    await table.player("sheet set", stat="Class", value="ogre")
    await table.player("whq potion", potion="Love", action="found")
    async with rolling(table):
        assert "No Ogre hires" in await table.player.refused("hire", role="scout")
        assert "No Ogre hires" in await table.player.refused("whq alehouse")
        assert "No Ogre hires" in await table.player.refused("whq potion", potion="Love", action="drink")


async def test_a_refusal_bans_that_type_for_that_warrior_there_until_a_gm_lifts_it(table):
    await open_campaign(table)
    await table.rival("company found", name="Elara")
    await play(table, [6, 1], "hire", role="scout")
    assert "will serve Elara" in await play(table, [6, 3], "hire", table.rival, role="scout")
    await table.player("whq travel", destination="Nuln", size="City")
    assert "will serve Grimwald" in await play(table, [6, 3], "hire", role="scout")
    await table.player("whq travel", destination="Grunwald")
    assert "warned against Grimwald" in await table.player.refused("hire", role="scout")
    assert "Only a GM" in await table.player.refused("whq pardon")
    for narrower in {"role": "Swordsman"}, {"warrior": "Elara"}, {"settlement": "Nuln"}:
        assert "no such ban" in await table.gm.refused("whq pardon", **narrower)
    assert "Grimwald may ask a Scout again" in await table.gm("whq pardon")
    assert "will serve Grimwald" in await play(table, [6, 3], "hire", role="scout")


async def test_modifiers_count_on_the_hiring_table_alone(table):
    await open_campaign(table)

    async def working(*faces, **options):
        card = await play(table, [2, *faces], "hire", role="scout", **options)
        assert "Alehouse: needs 2 (83%)\n🎲 2, Scouts" in card
        await table.gm("gm undo")
        return card.text

    await table.player("sheet set", stat="Female", value="yes")
    assert "Female Warrior −1 · needs 2 (67%)\n🎲 2 − 1 = 1, refusal" in await working(2)
    await table.player("sheet set", stat="Class", value="assassin")
    assert "Assassin −1 · Female Warrior −1 · needs 2 (50%)\n🎲 1 − 2 = −1, refusal" in await working(1)
    await table.gm("campaign set", setting="female_penalty", value="off")
    await table.player("sheet set", stat="Class", value="witch hunter")
    assert "Witch Hunter +1 · needs 2 (100%)\n🎲 6 + 1 = 7, discount" in await working(6, 1)
    await table.gm("gm settlement", name="Grunwald", land="Tilea")
    assert "Hiring Table: needs 2" in await working(3)
    await table.player("sheet set", stat="Hiring modifier", value="+2")
    assert "Character +2 · Modifier −1 · needs 2" in await working(3, modifier=-1)


async def test_laying_off_costs_one_for_that_type_until_the_party_leaves(table):
    await open_campaign(table, title="Hero")
    await enlist(table, "Udo")
    await table.player("whq travel", destination="Hochdorf", size="Village")
    await table.player.press(await play(table, [6, 3], "hire", role="halberdier"), "Hire")
    newcomer = await table.player.press(await table.player("merc dismiss", merc="#2"), "Dismiss")
    assert "Hiring Table" not in newcomer
    assert "−1 on the Hiring Table" in await table.player.press(await table.player("merc dismiss", merc="Udo"), "Dism")
    await table.player("whq day")
    assert "Laid off −1" in await play(table, [6, 4], "hire", role="scout")
    assert "Laid off" not in await play(table, [4], "hire", role="halberdier")
    await table.player("whq travel", destination="Grunwald")
    await table.player("whq travel", destination="Hochdorf")
    assert "Laid off" not in await play(table, [6, 4], "hire", role="scout")


async def test_every_distinguishing_characteristic(table):
    await open_campaign(table)
    offer = await play(table, [6, 3], "hire", role="halberdier")

    async def signed(*faces):
        async with rolling(table, *faces):
            card = await table.player.press(offer, "Hire")
        await table.gm("gm undo")
        return card

    assert "Distinguishing" not in await signed()
    await table.gm("campaign set", setting="characteristics", value="on")
    worse = ["Wounds 7", "Move 3", "Weapon Skill 2", "Ballistic Skill 6+", "Strength 2", "Toughness 2 (3)"]
    for face, stat in enumerate([*worse, "Initiative 2", "Escape from Pinning 6+"], start=1):
        card = await signed(1, face)
        assert "on a D8" in card
        assert stat in card.text.partition("\nHalberdier\n")[2]
    for faces, wounds in ([2, 3], 5), ([3], 8), ([4], 8), ([5, 2], 10):
        assert f"Halberdier\nWounds {wounds}\n" in await signed(*faces)
    for face, stat in (4, "Ballistic Skill 4+"), (8, "Attacks 2"), (9, "2D6 + 3"), (10, "Escape from Pinning 4+"):
        profile = (await signed(6, 6, face)).text.partition("\nHalberdier\n")[2]
        assert "Wounds 14" in profile
        assert stat in profile


async def test_an_old_wound_lasts_one_adventure(table):
    await open_campaign(table)
    await table.gm("campaign set", setting="characteristics", value="on")
    offer = await play(table, [6, 3], "hire", role="scout")
    async with rolling(table, 2, 2):
        await table.player.press(offer, "Hire")
    await table.player.pays("whq adventure", action="begin")
    assert "4 of 4 Wounds" in await table.player("roster")
    assert "old wound" in await table.player.refused("whq heal", merc="#1")
    await table.player("whq adventure", action="end")
    assert "6 of 6 Wounds" in await table.player("roster")


async def test_a_charisma_potion_is_spent_on_the_next_hiring_roll(table):
    await open_campaign(table)
    assert "has no Charisma Potion" in await table.player.refused("whq potion", potion="Charisma", action="drink")
    for _ in range(2):
        found = await table.player("whq potion", potion="Charisma", action="found")
    await table.player.press(found, "Drink")
    assert "still works" in await table.player.refused("whq potion", potion="Charisma", action="drink")
    await play(table, [1], "hire", role="scout")
    await table.player("whq day")
    assert "Charisma Potion +1 · needs 2 (100%)\n🎲 1 + 1 = 2" in await play(table, [6, 1, 1], "hire", role="scout")
    assert "Charisma" not in await play(table, [3], "hire", role="halberdier")
    await table.player("whq potion", potion="Charisma", action="sell")
    await table.player("whq potion", potion="Love", action="found")
    await table.player("whq potion", potion="Love", action="sell")
    assert table.treasury() == 500 + 25 + 150


async def test_every_row_of_the_love_potion(table):
    await open_campaign(table)
    await table.player("whq potion", potion="Love", action="found")

    async def drunk(*faces):
        card = await play(table, faces, "whq potion", potion="Love", action="drink")
        await table.gm("gm undo")
        return card

    for face in 1, 2, 3:
        assert "No living expenses today" in await drunk(face)
    for face, who in enumerate(["Scout"] * 3 + ["Crossbowoman"] * 3, start=1):
        assert f"🎲 {face}, a {who}" in await drunk(4 + face % 3, face)
    await table.gm("gm settlement", name="Grunwald", land="lustria")
    for face, who in enumerate(["Scout", "Halberdiess", "Crossbowoman", "Swordswoman"], start=1):
        assert f"Who in Lustria, on 1D4\n🎲 {face}, a {who}" in await drunk(4, face)


async def test_a_female_warrior_chooses_one_admirer_who_is_free_for_one_adventure(table):
    await open_campaign(table, title="Champion")
    await table.player("sheet set", stat="Female", value="on")
    await table.player("whq potion", potion="Love", action="found")
    card = await play(table, [6], "whq potion", potion="Love", action="drink")
    assert [label.split()[-2] for label in card.buttons] == [f"{role}," for role in TYPES]
    await table.player.press(card, card.buttons[3])
    assert "no longer stands" in await table.player.press(card, card.buttons[0], refused=True)
    await adventure(table)
    assert table.treasury() == 500
    await adventure(table)
    assert table.treasury() == 500 - 225


async def test_a_love_potion_pays_for_one_day_and_respects_the_title(table):
    await open_campaign(table)
    await enlist(table, "Udo")
    await table.player("whq potion", potion="Love", action="found")
    assert "no more than 1" in await table.player.refused("whq potion", potion="Love", action="drink")
    await table.player("sheet set", stat="Title", value="Champion")
    await play(table, [3], "whq potion", potion="Love", action="drink")
    await table.player("whq day", days=3)
    assert table.treasury() == 498


async def test_hiring_names_what_is_wrong(table):
    await open_campaign(table)
    assert "Did you mean Halberdier" in await table.player.refused("hire", role="halbredier")
    assert "no skill" in await table.player.refused("hire", role="scout", skill="Streetwise")
    assert "You have no Warrior yet" in await table.rival.refused("whq alehouse")
    await table.player.pays("whq adventure", action="begin")
    assert "in the dungeon" in await table.player.refused("hire", role="scout")
    await table.player("whq adventure", action="end")
    assert "on the road. First /whq travel" in await table.player.refused("whq alehouse")

from tests.cogs.whq_party import adventure, enlist, open_campaign, play, rolling


async def underground(table, **band):
    await open_campaign(table, title="Lord")
    for name, role in band.items():
        await enlist(table, name, role)
    return await table.player.pays("whq adventure", action="begin", name="The Crypt")


async def test_an_adventure_charges_every_warrior_or_nobody(table):
    await open_campaign(table, "City")
    await table.rival("company found", name="Elara")
    await enlist(table, "Udo", "Crossbowman")
    await enlist(table, "Veit", "Swordsman", "Elara")
    await adventure(table)
    await table.rival.pays("company spend", amount=276, note="Ale")
    refusal = await table.player.refused("whq adventure", action="begin")
    assert "Elara owes 225 gold to keep Veit, and has 224 gold" in refusal
    assert not refusal.buttons
    refusal = await table.rival.refused("whq adventure", action="begin")
    await table.rival.press(await table.rival.press(refusal, "Lay off Veit"), "Dismiss")
    question = await table.player("whq adventure", action="begin")
    assert question.private and "pays 200 gold, which leaves 300 gold" in question and table.treasury(1) == 500
    assert (await table.player.press(question, "Begin, for 200 gold")).title == "Adventure 2 begins"
    assert (table.treasury(1), table.treasury(2)) == (300, 224)
    assert "already in the dungeon" in await table.rival.refused("whq adventure", action="begin")
    assert "Udo 2 adventures" in await table.rival("whq adventure", action="end")
    assert "no adventure under way" in await table.rival.refused("whq adventure", action="end")


async def test_a_scout_detects_on_five_or_six(table):
    card = await underground(table, Udo="Scout", Veit="Swordsman")
    for face in range(1, 7):
        result = await play(table, [face], "whq traps")
        assert "Udo: needs 5 (33%)" in result
        assert result.title == ("The trap is spotted" if face >= 5 else "The trap goes unnoticed")
    assert "Draw no Treasure Card" in result
    assert "magical" in await table.player.refused("whq traps", danger="magical ambush")
    await table.rival("company found", name="Elara")
    await enlist(table, "Odo", "Scout", "Elara")
    async with rolling(table, 1, 5):
        assert "lose their Ambush" in await table.rival.press(card, "Ambush")
    await table.player.press(card, "End")
    await table.player.pays("whq adventure", action="begin")
    assert "stale" in await table.player.press(card, "Trap", refused=True)


async def test_a_mercenary_holds_back_on_three_or_more(table):
    card = await underground(table, Veit="Swordsman")
    assert "takes a Scout" in await table.player.refused("whq traps")
    for face in range(1, 7):
        result = await play(table, [face], "whq restrain", merc="veit")
        assert result.title == ("Veit charges" if face <= 2 else "Veit holds back")
    async with rolling(table, 3):
        assert "needs 3 (67%)" in await table.player.choose(card, "Hold back", "Veit")
    await table.rival.refused("whq restrain", merc="Veit")


async def test_the_moving_order_rerolls_ties(table):
    await underground(table, Veit="Swordsman", Hanno="Halberdier", Claus="Crossbowman", Udo="Scout", Lutz="Halberdier")
    card = await play(table, [4, 4, 6, 2, 2, 1, 5], "whq order")
    ranked = [line.split()[1] for line in card.text.splitlines()[1:6]]
    assert ranked == ["Udo", "Lutz", "Claus", "Hanno", "Veit"]


async def test_wounds_heal_and_kill(table):
    await underground(table, Udo="Scout")
    assert "2 of 6 Wounds" in await table.player("whq wound", merc="Udo", wounds=4)
    assert "3 of 6 Wounds" in await table.player("whq heal", merc="Udo", wounds=1)
    assert "regains 3 Wounds" in await table.player("whq heal", merc="Udo", wounds=9)
    assert "from 1 to" in await table.player.refused("whq wound", merc="Udo", wounds=-1)
    card = await table.player("merc show", merc="Udo")
    assert "whole number" in await table.player.press(card, "Wounds taken", answer="lots", refused=True)
    assert (await table.player.press(card, "Wounds taken", answer="9")).title == "Udo is dead"
    assert "no longer serves: dead" in await table.player.refused("whq heal", merc="Udo")
    await table.gm("gm undo")
    assert "6 of 6 Wounds" in await table.player("roster")


async def test_gold_for_kills_and_a_share_are_the_mercenarys_own(table):
    await underground(table, Udo="Scout")
    assert "Udo has 325 gold" in await table.player("whq kill", merc="Udo", gold=325, monster="Minotaur")
    assert table.treasury() == 500
    assert "Udo has 335 gold" in await table.player("whq reward", gold=100, share=10)
    assert table.treasury() == 600
    assert "Udo has 385 gold" in await table.player("whq give", merc="Udo", gold=50)
    assert table.treasury() == 550
    assert "at most" in await table.player.refused("whq kill", merc="Udo", gold=10**12)
    await table.player.refused("whq reward", gold=-5)
    await table.player.refused("whq give", merc="Udo", item="Rope", gold=551)


async def test_gifts_are_kept_until_used_or_lost(table):
    await underground(table, Udo="Scout")
    await table.player("whq give", merc="Udo", item="Rope, Elven cloak")
    assert "first chance" in await table.player("whq give", merc="Udo", item="Bandage, Bandage", single_use=True)
    assert "Name an item" in await table.player.refused("whq give", merc="Udo")
    assert "Elven cloak" in await table.player.suggested("whq lose", "item")
    assert (await table.player("whq lose", merc="Udo", item="bandage")).title == "Udo uses up Bandage"
    await table.player("whq lose", merc="Udo", item="rope")
    assert "Gifts: Elven cloak\nTo use at the first chance: Bandage\n" in await table.player("merc show", merc="Udo")


async def test_broken_kit_is_paid_for_before_the_next_adventure(table):
    await underground(table, Udo="Scout")
    broken = await table.player("whq lose", merc="Udo", item="short bow")
    await table.player("whq adventure", action="end")
    refusal = await table.player.refused("whq adventure", action="begin")
    assert "broken kit of Udo" in refusal
    await table.player.press(refusal, "Gold to replace", answer="100 gold")
    assert "replaced already" in await table.player.press(broken, "Gold to replace", answer="100", refused=True)
    await table.player("whq replace", merc="Udo", item="Dagger", gold=20)
    assert "Choose from Dagger" in await table.player.refused("whq replace", merc="Udo", item="Cannon", gold=1)
    await table.player.pays("whq adventure", action="begin")
    assert table.treasury() == 500 - 100 - 20 - 155


async def test_betrayal_costs_a_point_of_luck(table):
    await underground(table, Udo="Scout", Veit="Swordsman")
    await table.player("sheet set", stat="Luck", value="1")
    card = await table.player.press(await table.player("whq betray", merc="Veit"), "Betray")
    assert "Luck 1 → 0" in card
    assert "Toughness 3 (5)" in card
    assert "no Luck left" in await table.player.press(await table.player("whq betray", merc="Udo"), "Betray")
    assert "Luck 0" in await table.player("sheet show")
    assert "Nobody serves" in await table.player("roster")

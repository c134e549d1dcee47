"""A veteran's life, a banner, and what follows a battle, through Discord's buttons, undo and exports."""

from tests.archives import exported, kept
from tests.harness import three_dice

RULES = """
format = 3
[settings]
experience = true
spoils = true
renown = true
[veterans]
rises_after = [1]
[honours.banner]
rank = 1
[honours.hall]
rank = 1
[world.renown.ranks."Known in the alehouses"]
renown = 0
"""


async def undone_and_done(table, act):
    """Do something, see that undo takes all of it back, and do it again."""
    before = table.records()
    await act()
    assert table.records() != before
    await table.gm("gm undo")
    assert table.records() == before
    return await act()


async def survives_an_export(table):
    [(last,)] = table.sql("SELECT max(id) FROM journal")
    await table.gm("campaign restore", file=await exported(table), channel=table.guild.create_text_channel("copy"))
    assert kept(table, 2, last) == kept(table, 1, last)


async def test_all_that_follows_a_battle_can_be_undone_and_exported(ravens):
    gm, player = ravens.gm, ravens.player
    await gm.adopt(RULES)
    await gm("gm enlist", company="The Ravens", role="Infantry", name="Runa")
    await gm("battle force", name="Wolves", role="Militia", hero="Ketil", leader=True)
    await gm("battle start", company="The Ravens", enemy="Wolves")
    await player("battle orders", strategy="Defense")
    ravens.dice.script(*three_dice(10, 10), *[6] * 60)
    await gm("battle orders", strategy="Defense", side="Wolves")
    ravens.dice.script()

    async def win():
        return await gm.press(await gm("battle end"), "Surrender of the enemy")

    last = await undone_and_done(ravens, win)
    assert "The spoils come to ₡" in last and "after 1 battle, that is Good training" in last

    await undone_and_done(ravens, lambda: gm.press(last, "Spoils…", answer="300", loot="a silver horn"))
    assert [body for _, kind, _, body in ravens.records() if kind == "notes_page" and "a silver horn" in body]

    async def hand_in():
        return await player.press(await player.press(last, "Captive: Ketil"), "Hand in Ketil")

    async def pay():
        return await player.press(await player("merc show", merc="Runa"), "Pay Runa ₡258 more")

    async def fly():
        colours = await player.press(await player("inbox"), "Choose a banner")
        return await player.choose(await player.choose(colours, "Which colour", "Green"), "Which device", "Axe")

    async def slip():
        return await player.press(await player("battle status"), "Slip away")

    await undone_and_done(ravens, hand_in)
    assert "to ₡874 an uke" in await undone_and_done(ravens, pay)
    assert "an axe on green" in await undone_and_done(ravens, fly)
    await player.choose(await player.press(await player("inbox"), "Choose a settlement"), "Where", "Eikby")
    drawn = await player("map")
    assert "under an axe on green" in drawn and "hall of The Ravens" in drawn.message.attachments[0].description

    ravens.dice.script(*three_dice(3, 18))
    await gm("battle recon", company="The Ravens", enemy="Wolves", terrain="hills")
    assert "No battle is fought" in await undone_and_done(ravens, slip)
    await survives_an_export(ravens)


async def test_a_mercs_card_pages_back_to_the_signing(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="Militia", name="Runa")
    await ravens.gm("gm money", company="The Ravens", amount=10_000)
    for grade in ["Good", "Poor"] * 12:
        await ravens.player.pays("troop equip", merc="Runa", grade=grade)
    card = await ravens.player("merc show", merc="Runa")
    pages = [card]
    while "Earlier…" in pages[-1].buttons:
        pages.append(await ravens.player.press(pages[-1], "Earlier…"))
    assert [page.text.count("Runa gets") for page in pages] == [8, 15, 1] and "joined" in pages[-1]
    assert (await ravens.player.press(pages[-1], "Later…")).text == pages[1].text

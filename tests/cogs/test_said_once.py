"""A card says each thing once, highlights one remedy, and states what a march would lose."""

from tests.harness import three_dice


def highlighted(card):
    return [control["label"] for control in card.controls if control.get("style") == 1]


async def test_a_wound_warns_of_death_once_and_advises_one_treatment(ravens):
    for name in ("Runa", "Orm"):
        await ravens.gm("gm enlist", company="The Ravens", role="Infantry", name=name, loyalty=18)
    ravens.dice.script(*three_dice(10))
    card = await ravens.gm("wound", merc="Runa", damage=7)
    assert card.text.count("could die at the next tick") == 1
    assert highlighted(card) == ["Triage"]
    assert highlighted(await ravens.player("heal infirmary")) == ["Treat everyone"]


async def test_the_company_card_tells_of_candidates_and_a_short_payday_once(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="Infantry", count=9)
    await ravens.gm("gm advance", amount=4)
    ravens.dice.script(*three_dice(10))
    found = await ravens.player("hire", role="Scout")
    name = found.buttons[0].split()[1]
    card = await ravens.player("company show")
    assert card.text.count(name) == card.text.count("They leave after") == card.text.count("₡544 short") == 1
    assert "₡544 short" in await ravens.player("clock")  # nine wages of 616, of 5,000


async def test_an_offer_that_a_march_would_lose_is_named_first(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="Infantry")
    await ravens.gm("gm route", origin="Eikby", destination="Nes", distance=20)
    await ravens.gm("job post", task="Mend the mill", fee=900, delukes=1, site="Nes")
    ravens.dice.script(*three_dice(10))
    await ravens.player("job search")
    assert "An offer opens on Uke 1, deluke 4, if the company stays" in await ravens.player("inbox")
    taken = await ravens.player("job accept", job="Mend the mill")
    assert "Leaving now loses the offer" in taken
    assert "Leaving now loses the offer" in await ravens.player.press(taken, "Marching orders")


async def test_jobs_on_offer_say_when_payday_cannot_be_met_without_a_fee(ravens):
    await ravens.gm("job post", task="Mend the mill", fee=9_000, delukes=9)
    await ravens.gm("gm enlist", company="The Ravens", role="Infantry", count=8)
    assert "cannot meet the payday" not in await ravens.player("inbox")
    await ravens.gm("gm enlist", company="The Ravens", role="Infantry")
    assert "cannot meet the payday in 8 delukes" in await ravens.player("inbox")
    digest = await ravens.gm("gm advance", amount=4)
    assert "₡544 short" in digest and "cannot meet the payday" not in await ravens.player("inbox")


async def test_a_march_that_its_load_has_halted_is_one_matter(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="Infantry")
    await ravens.player("travel go", destination="Nes", distance=500)
    await ravens.player("travel halt")
    await ravens.player("baggage load", tons=2)
    inbox = await ravens.player.pages(await ravens.player("inbox"))
    assert inbox.count("The load is 2 tons") == 1


async def test_the_news_of_an_offer_names_the_deluke_that_it_opens(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="Infantry")
    ravens.dice.script(*three_dice(10))
    assert "Open from Uke 1, deluke 4" in await ravens.player("job search")
    assert "can be accepted from Uke 1, deluke 4" in await ravens.gm("gm advance", amount=4)

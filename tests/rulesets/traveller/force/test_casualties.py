from tests.rulesets.traveller.play import confirmed, enlist, weeks


async def test_a_random_draw_can_take_an_officer_and_is_made_only_once_confirmed(lances):
    for name in "Ada", "Bo", "Cy":
        await enlist(lances, "Rifleman", name=name)
    await lances.player("traveller promote", rank="Major", merc="Ada")
    assert "needs a count" in await lances.player.refused("traveller casualty", role="Everyone", random=True)
    lances.dice.script(3)
    question = await lances.player("traveller casualty", count=1, random=True)
    assert question.title == "Iron Lances: record 1 of 3 Riflemen as dead?"
    assert "Ada killed" in await lances.player.press(question, "Draw")


async def test_the_wounded_keep_their_salary_and_shares_and_come_back(lances):
    await lances.player("traveller scheme", shares=True)
    for name in "Ada", "Bo":
        await enlist(lances, "Rifleman", name=name)
    lances.dice.script(5)
    assert "5 weeks: Ada" in await confirmed(lances.player, "traveller casualty", merc="Ada", wounded=True)
    assert "the count" in await lances.player.refused("traveller casualty", count=2, random=True)
    assert "salaries Cr. 2,000" in await weeks(lances, 4)
    assert "Wounded: Ada, out of action for 1 week" in await lances.player("company show")
    assert "2 shares of Cr. 2,000" in await lances.gm("traveller payout", revenue=10_000)
    assert "Ada (Rifleman) returned to duty" in await weeks(lances, 1)
    menu = await lances.player.press(await lances.player("roster"), "Casualties")
    question = await lances.player.press(menu, "Wounded", answer="2")
    assert "2 Riflemen wounded" in await lances.player.press(question, "Draw")


async def test_lost_kit_is_replaced_with_the_same_once_its_cost_is_stated(lances):
    await enlist(lances, "Rifleman", 5)
    for word in "same", "standard":
        assert "cost" in await lances.player.refused("traveller equip", equipment=word, count=2)
        question = await lances.player("traveller equip", equipment=word, count=2, cost=500)
        assert "It costs Cr. 1,000" in question
        await lances.player.press(question, "Pay")
    assert "−Cr. 2,000 · Lost kit of 2 Riflemen" in await lances.gm("traveller payout", revenue=10_000)

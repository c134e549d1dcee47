async def test_any_player_commands_but_only_the_captain_removes_or_disbands(ravens):
    player, rival = ravens.player, ravens.rival
    assert "/company found" in await rival.refused("company spend", amount=1, note="Ale")
    await player("company invite", user=rival)
    await rival("company spend", amount=1, note="Ale")
    assert "Only the captain" in await rival.refused("company remove", user=player)
    assert "Only the captain" in await rival.refused("company disband")
    await player("company captain", user=rival)
    await rival("company remove", user=player)
    await player.refused("roster")


async def test_commands_act_on_the_current_company(ravens):
    await ravens.player("company found", name="The Wolves")
    await ravens.player("company spend", amount=2, note="Ale")
    await ravens.player("company switch", company="the ravens")
    await ravens.player("company spend", amount=1, note="Ale")
    assert (ravens.treasury(1), ravens.treasury(2)) == (4999, 4998)
    await ravens.rival.refused("company switch", company="The Wolves")
    assert "/company switch" in await ravens.gm.refused("roster")
    await ravens.gm("company switch", company="The Wolves")
    assert (await ravens.gm("company show")).title == "The Wolves"


async def test_company_names_are_unique(ravens):
    assert "already" in await ravens.rival.refused("company found", name="the  RAVENS")
    await ravens.player("company rename", name="The Crows")
    await ravens.rival("company found", name="The Ravens")


async def test_money_stays_within_its_bounds(ravens):
    assert "₡1 short" in await ravens.player.refused("company spend", amount=5001, note="Ale")
    await ravens.player.refused("company spend", amount=-5, note="Ale")
    assert "at most 500" in await ravens.player.refused("company spend", amount=5, note="x" * 501)
    assert "honour_system" in await ravens.player.refused("company earn", amount=5, note="Loot")
    await ravens.gm("company earn", amount=5, note="Loot")
    assert "at most" in await ravens.gm.refused("gm money", company="The Ravens", amount=10**12)
    assert ravens.treasury() == 5005


async def test_disbanding_asks_first_and_closes_the_books(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="scout")
    question = await ravens.player("company disband")
    assert "1 merc and ₡5,000" in question
    await ravens.player.press(question, "Disband")
    assert ravens.treasury() == 0
    await ravens.player.refused("roster")


async def test_a_sheet_shows_the_defaults_that_follow_from_it(ravens):
    await ravens.player("sheet set", stat="iq", value="12")
    await ravens.gm("sheet set", stat="physician", value="14", user=ravens.player)
    sheet = await ravens.player("sheet show")
    for line in ("Physician 14", "First Aid 14 (default)", "Surgery 9 (default)", "Tactics 6 (default)"):
        assert line in sheet
    await ravens.player("sheet set", stat="Physician", value="default")
    assert "First Aid 8 (default)" in await ravens.player("sheet show")
    await ravens.rival.refused("sheet set", stat="IQ", value="3", user=ravens.player)


async def test_an_invitation_does_not_change_a_players_current_company(ravens):
    guest = ravens.seat("guest")
    await ravens.rival("company found", name="The Wolves")
    await ravens.rival("company invite", user=guest)
    await ravens.player("company invite", user=guest)
    assert (await guest("company show")).title == "The Wolves"

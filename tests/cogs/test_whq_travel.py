from tests.cogs.whq_party import adventure, enlist, open_campaign, play, rolling


async def two_places(table, *names):
    await open_campaign(table)
    await table.gm("gm settlement", name="Nuln", size="City")
    for name in names:
        await enlist(table, name)


async def test_the_party_shares_one_place(table):
    await two_places(table)
    assert "Joins the party in Grunwald" in await table.rival("company found", name="Elara", settlement="Nuln")
    out = await adventure(table)
    assert (await table.rival.choose(out, "Walk", "Nuln")).footer.startswith("Day 2")
    assert "At Nuln" in await table.player("company show")
    assert "in Nuln already" in await table.player.refused("whq travel", destination="nuln")
    await table.player.pays("whq adventure", action="begin")
    assert "First end it" in await table.player.refused("whq travel", destination="Grunwald")
    assert "Adventure 2 is over" in await table.gm("gm move", company="Elara", settlement="Grunwald")
    assert "At Grunwald" in await table.player("company show")
    assert "no Warrior yet" in await table.seat("onlooker").refused("whq travel", destination="Nuln")


async def test_a_size_puts_a_new_settlement_on_the_map(table):
    await two_places(table)
    assert "Did you mean Nuln?" in await table.player.refused("whq travel", destination="Nulm")
    assert "on the map already" in await table.player.refused("whq travel", destination="Nuln", size="Town")
    card = await table.player("whq travel", destination="Skeggi", size="town", land="LUSTRIA", hostile=True)
    assert "Town · Lustria · hostile" in card
    await adventure(table)
    assert "Village · Lustria\n" in await table.player("whq travel", destination="Swamp Town", size="village")


async def test_a_cart_takes_three_mercenaries_in_all(table):
    await two_places(table, "Udo", "Odo")
    await table.rival("company found", name="Elara")
    await enlist(table, "Lutz", warrior="Elara")
    journey = {"destination": "Nuln", "transport": "cart", "days": 42, "saved": 14}
    assert "By cart · 28 days · 14 saved" in await play(table, [], "whq travel", **journey)
    await table.gm("gm undo")
    await enlist(table, "Veit", warrior="Elara")
    question = await table.rival("whq travel", **journey)
    assert "On foot: Veit." in question
    slow = await table.rival.press(question, "Slow down")
    assert "By cart · 42 days\n" in slow
    assert slow.footer.startswith("Day 43")
    assert "stale" in await table.rival.press(question, "Leave them", refused=True)
    assert table.treasury() == 500


async def test_with_animals_each_needs_a_mount(table):
    await two_places(table, "Udo", "Odo")
    await table.player("whq mount", merc="Udo", gold=200)
    assert "has a mount already" in await table.player.refused("whq mount", merc="Udo", gold=200)
    assert "On foot: Odo." in await table.player("whq travel", destination="Nuln", transport="animals")
    await table.player("whq mount", merc="Odo", gold=200)
    assert "reaches Nuln" in await table.player("whq travel", destination="Nuln", transport="animals")
    await table.player("whq lose", merc="Udo", item="mount")
    assert "On foot: Udo." in await table.player("whq travel", destination="Grunwald", transport="animals")
    assert table.treasury() == 100


async def test_every_fate_of_one_left_behind(table):
    await two_places(table, "Udo")
    await table.rival("company found", name="Elara")
    for face in range(6, 0, -1):
        card = await play(table, [face], "whq travel", destination="Nuln", transport="animals", stragglers="leave them")
        assert ("gets there first" if face <= 3 else "never seen again") in card
        assert "Nobody serves" in await table.player("roster")
        await table.rival("whq alehouse", refused=face <= 3)
        for _ in range(0 if face == 1 else 1 if face <= 3 else 2):
            await table.gm("gm undo")
    await table.player("whq travel", destination="Grunwald")
    await table.player("whq alehouse")
    await table.player("whq travel", destination="Nuln")
    assert "nobody here will work for it" in await table.player.refused("hire", role="scout")
    await table.gm("whq pardon")
    await table.player("whq alehouse")


async def test_retirement(table):
    await two_places(table)
    await enlist(table, "Udo", gold=1_999)

    async def retires_on(destination):
        faces = []
        for face in range(1, 7):
            if f"🎲 {face}, retires" in await play(table, [face], "whq travel", destination=destination):
                faces.append(face)
            await table.gm("gm undo")
        return faces

    assert "Retirement" not in await play(table, [], "whq travel", destination="Nuln")
    for gold, faces in (2_000, [1]), (7_000, [1, 2, 3, 4, 5, 6]), (6_999, [1]), (3_500, [1]):
        await table.gm("gm edit", merc="Udo", field="Gold", value=str(gold))
        assert await retires_on("Grunwald") == faces
    await play(table, [2], "whq travel", destination="Grunwald")
    assert await retires_on("Nuln") == [1, 2]
    for gold, faces in (100, [1]), (2_999, [1]), (6_999, [1, 2, 3, 4, 5]):
        await table.gm("gm edit", merc="Udo", field="Gold", value=str(gold))
        assert await retires_on("Nuln") == faces
    await table.player("whq kill", merc="Udo", gold=1)
    assert "nobody rolls" in await play(table, [], "whq travel", destination="Oasis", size="Town", hostile=True)
    card = await play(table, [6], "whq travel", destination="Nuln")
    assert "Retires on at most 1 · Wealth +5 = 6 (100%)" in card
    assert "merchant" in card
    assert "no longer serves: retired" in await table.player.refused("whq kill", merc="Udo", gold=1)


async def test_every_roll_of_a_day_at_home_and_abroad(table):
    await open_campaign(table)
    await enlist(table, "Udo")
    await enlist(table, "Remy", homeland="bretonnia")
    for face in range(1, 7):
        card = await play(table, [face, face], "whq day")
        assert ("Settlement Events table for Udo" in card) == (face == 1)
        assert ("Settlement Events table for Remy" in card) == (face == 2)
        assert ("After that: Remy" in card) == (face == 1)
    assert "Udo: Homeland +1 · needs 3 (83%)" in card
    assert table.treasury() == 500 - 12
    await table.player("whq day")
    assert "That day has passed" in await table.player.press(card, "Another day", refused=True)
    await table.player.pays("whq adventure", action="begin")
    assert "in the dungeon" in await play(table, [], "whq day", days=5)
    assert table.treasury() == 500 - 14


async def test_unpaid_living_expenses_are_owed(table):
    await open_campaign(table, gold=-498)
    await enlist(table, "Udo")
    assert "living expenses 2 gold · left owing 3 gold" in await play(table, [6] * 5, "whq day", days=5)
    assert "owes 3 gold" in await table.player.refused("whq adventure", action="begin")
    await table.player("company earn", amount=10, note="Dice")
    await table.player.pays("whq adventure", action="begin")
    assert table.treasury() == 7
    assert "Nobody is owed anything by Grimwald" in await table.player.refused("company pay")


async def test_an_events_cost_falls_on_the_mercenary_then_the_warrior_then_both_are_thrown_out(table):
    await two_places(table)
    await table.player("sheet set", stat="Title", value="Hero")
    await enlist(table, "Udo", gold=100)
    day = await play(table, [1], "whq day")
    assert "Udo has 40 gold" in await table.player.press(day, "Udo pays", answer="60")
    assert "Udo has 50 gold" in await table.player("whq cost", merc="Udo", gold=-10)
    assert "makes up 99 gold" in await table.player("whq cost", merc="Udo", gold=149)
    assert table.treasury() == 400
    assert "thrown out of Grunwald" in await table.player("whq cost", merc="Udo", gold=401)
    assert "thrown out" in await table.player.refused("whq alehouse")
    await play(table, [], "whq day")
    assert "let back in" in await table.gm("whq pardon")
    await table.gm("gm undo")
    await table.player("whq travel", destination="Nuln")
    await table.player("whq cost", merc="Udo", gold=400)
    assert table.treasury() == 0


async def test_a_prisoner_is_waited_for_or_abandoned_at_no_penalty(table):
    await two_places(table, "Udo")
    jailed = await table.player("whq jail", merc="Udo")
    await play(table, [], "whq day")
    assert table.treasury() == 500
    assert "Udo in jail" in await table.player.refused("whq travel", destination="Nuln")
    assert "Udo in jail" in await table.player.refused("whq adventure", action="begin")
    await table.player("whq jail", merc="Udo", action="released")
    assert "not in jail" in await table.player.press(jailed, "Abandon", refused=True)
    await table.player("whq jail", merc="Udo")
    async with rolling(table):
        await table.player.press(await table.player("whq jail", merc="Udo", action="abandon"), "Abandon")
    assert "Hiring Table: needs 2 (83%)" in await play(table, [6, 3], "hire", role="scout")


async def test_no_player_leaves_anothers_mercenary_behind(table):
    await two_places(table, "Udo")
    await table.rival("company found", name="Elara")
    journey = {"destination": "Nuln", "transport": "animals"}
    assert (await table.rival("whq travel", **journey)).buttons == ["Slow down"]
    assert "can leave Udo behind" in await table.rival.refused("whq travel", **journey, stragglers="leave them")
    assert "never seen again" in await play(table, [6], "whq travel", table.gm, **journey, stragglers="leave them")


async def test_each_event_is_booked_once_and_its_card_asks_about_the_next(table):
    await two_places(table, "Udo")
    days = await play(table, [1] * 3, "gm advance", table.gm, amount=3)
    assert "table for Udo, 3 times" in days
    first = await table.player.press(days, "Udo pays", answer="10")
    assert "booked already" in await table.player.press(days, "Udo pays", answer="10", refused=True)
    assert "booked already" in await table.player.press(days, "Udo is jailed", refused=True)
    second = await table.player.press(first, "Udo pays", answer="20")
    await table.player.press(await table.player.press(second, "Udo is jailed"), "Released")
    assert table.treasury() == 500 - 3 - 30
    assert "Settlement Events table" not in await table.player("inbox")
    day = await play(table, [1], "whq day")
    assert "Events of Udo count as done" in await table.player("whq travel", destination="Nuln")
    assert "stale" in await table.player.press(day, "Udo is jailed", refused=True)


async def test_another_players_event_holds_the_party_and_everyone_is_told_why(table):
    await two_places(table, "Udo")
    await table.rival("company found", name="Elara")
    await enlist(table, "Veit", warrior="Elara")
    day = await play(table, [1, 1], "whq day", table.rival)
    assert day.buttons == ["Grimwald's Event…", "Elara's Event…", "Another day", "Inbox"]
    await table.rival.press(await table.rival.press(day, "Elara's Event"), "Nothing to book for Veit")
    why = "Grimwald has a Settlement Event to book for Udo"
    assert why in await table.rival.refused("whq adventure", action="begin")
    assert why in await table.rival.refused("whq travel", destination="Nuln")
    assert "who must book a Settlement Event for Udo." in await table.rival("inbox")
    await table.player.press(await table.player("inbox"), "Udo is jailed")
    assert "who must get Udo out of jail." in await table.rival("company show")


async def test_a_reward_has_a_box_for_the_share_and_its_button_books_it_once(table):
    await two_places(table, "Udo")
    await table.rival("company found", name="Elara")
    ended = await adventure(table)
    assert "Udo has 60 gold" in await table.player.press(ended, "My reward", answer="600", share="60")
    assert "booked already" in await table.player.press(ended, "My reward", answer="600", refused=True)
    await table.rival.press(await table.rival("inbox"), "Reward for Elara", answer="100")
    assert (table.treasury(1), table.treasury(2)) == (1_100, 600)


async def test_spending_that_leaves_the_fees_short_asks_first_and_the_inbox_offers_remedies(table):
    await two_places(table, "Udo")
    await table.player("whq potion", potion="Love", action="found")
    await adventure(table)
    assert "55 gold short" in await table.player("whq give", merc="Udo", gold=400)
    question = await table.player("whq mount", merc="Udo", gold=400)
    assert "It costs 400 gold, which leaves 100 gold" in question
    assert table.treasury() == 500
    await table.player.press(question, "Buy it")
    inbox = await table.player("inbox")
    assert inbox.buttons[:3] == ["Reward for Grimwald…", "Sell a Love Potion for 150 gold", "Lay off Udo"]


async def test_removing_a_settlement_names_its_bans(table):
    await two_places(table)
    await play(table, [6, 1], "hire", role="scout")
    await table.player("whq travel", destination="Nuln")
    question = await table.gm("gm settlement", name="Grunwald", remove=True)
    assert "The ban on Grimwald hiring a Scout ends." in question


async def test_a_gms_move_says_whom_it_frees(table):
    await two_places(table, "Udo")
    await table.player("whq jail", merc="Udo")
    assert "Out of jail: Udo." in await table.gm("gm move", company="Grimwald", settlement="Nuln")


async def test_a_gms_move_out_of_the_dungeon_warns_of_the_next_fees(table):
    await two_places(table, "Udo")
    await table.player.pays("whq adventure", action="begin")
    moved = await table.gm("gm move", company="Grimwald", settlement="Nuln")
    assert "Fees for the next adventure\nGrimwald 155 gold" in moved


async def test_a_card_asks_about_one_event_however_many_there_are(table):
    await two_places(table, "Udo", "Odo", "Ivo")
    day = await play(table, [1, 1, 1], "whq day")
    assert day.buttons == ["Udo pays…", "Udo is jailed", "Nothing to book for Udo", "Another day", "Inbox", "Details"]
    assert "Odo pays…" in (await table.player.press(day, "Nothing to book")).buttons


async def test_the_days_stop_at_an_event_so_that_a_prisoner_neither_rolls_nor_pays(table):
    await two_places(table, "Udo")
    stopped = await play(table, [1], "whq day", days=4)
    assert "Time stops at a Settlement Event, with 3 days to go" in stopped
    await table.player.press(stopped, "Udo is jailed")
    async with rolling(table):
        assert "It is now Day 5" in await table.player.press(stopped, "Go on for 3 days")
    assert table.treasury() == 499


async def test_an_event_waits_in_the_inbox_until_it_is_answered_or_its_player_goes_on(table):
    await two_places(table, "Udo")
    await play(table, [1], "gm advance", table.gm)
    await table.player.press(await table.player("inbox"), "Nothing to book for Udo")
    await play(table, [1, 6], "gm advance", table.gm, amount=2)
    assert "table for Udo." in await table.player("inbox")
    assert "earlier Events of Udo count as done" in await play(table, [6], "whq day")
    assert "table for Udo" not in await table.player("inbox")


async def test_every_card_before_an_adventure_warns_of_the_fees_that_another_player_can_call_in(table):
    await two_places(table, "Udo")
    await table.rival("company found", name="Elara")
    warning = "Fees for the next adventure\nGrimwald 155 gold\nThese are paid as soon as any player begins it"
    assert warning in await adventure(table)
    assert warning in await table.rival("whq travel", destination="Nuln")
    assert "Keeping Udo for the next adventure costs 155 gold" in await table.player("inbox")
    assert "Lay off Udo" in (await table.player("inbox")).buttons
    begun = await table.rival.press(await table.rival("inbox"), "Begin an adventure, for 155 gold in fees")
    assert f"<@{table.player.id}>" in begun.message.content


async def test_a_crossbowoman_is_called_one_from_her_button_to_her_grave(table):
    await two_places(table)
    await table.player("whq potion", potion="Love", action="found")
    won = await play(table, [4, 4], "whq potion", potion="Love", action="drink")
    assert won.buttons[0].endswith("the Crossbowoman, free")
    await table.player.press(won, "Hire")
    assert "Targeteer" in await table.player("merc show", merc="#1")
    await table.player.pays("whq adventure", action="begin", name="The Crypt")
    await table.player("whq reward", gold=100)
    await table.player("whq wound", merc="#1", wounds=8, cause="a Minotaur")
    story = await table.player("chronicle")
    for deed in "(Crossbowoman) for love", "set out on The Crypt", "earned 100 gold":
        assert deed in story
    assert "(Crossbowoman) died in the dungeon, on The Crypt: a Minotaur." in story


async def test_a_warriors_sheet_is_filled_in_one_form(table):
    await open_campaign(table)
    lines = "Title: hero\nLuck 2\nClass: witch hunter\nFemale: yes\nHiring modifier:"
    await table.player.press(await table.player("sheet show"), "Fill", answer=lines)
    sheet = await table.player("sheet show")
    assert "Title Hero\nLuck 2\nClass Witch Hunter\nFemale yes\nHiring modifier +1 (default)" in sheet

import json


async def test_history_keeps_to_the_company_and_pages_back_through_battles_that_are_put_away(ravens):
    gm, player, rival = ravens.gm, ravens.player, ravens.rival
    await rival("company found", name="Iron Band")
    await gm("gm enlist", company="The Ravens", role="Infantry")
    await gm("battle force", name="Wolves", role="Infantry")
    await gm("battle start", company="The Ravens", enemy="Wolves")
    await gm.press(await gm("battle end"), "End it here")
    assert "None is recorded for Iron Band" in await rival("battle history")
    [(stored,)] = ravens.sql("SELECT body FROM records WHERE kind = 'battle'")
    ravens.sql("DELETE FROM records WHERE kind = 'battle'")
    for number in range(1, 61):  # The Ravens fought the first 30
        battle = json.loads(stored) | {"id": number, "outcome": f"Battle {number}."}
        battle["sides"][0]["company"] = 1 if number <= 30 else 2
        ravens.sql("INSERT INTO records VALUES (1, 'past:battle', ?, ?)", number, json.dumps(battle))
    await ravens.restart()
    latest = await player("battle history")
    assert "Battle 30." in latest and len(latest.menus["Another battle"]["options"]) == 23
    older = await player.press(latest, "Older battles")
    assert "Battle 6." in older and "Older battles" not in older.buttons
    assert [option["value"] for option in older.menus["Another battle"]["options"]] == ["5", "4", "3", "2", "1"]
    chosen = await player.choose(older, "Another battle", "The Ravens")
    assert "Battle 5." in chosen
    assert "Battle 60." in await player.press(chosen, "Every company's battles")

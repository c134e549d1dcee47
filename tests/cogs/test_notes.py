"""A GM's secret notes, and a company's shared page."""

import pytest


async def test_a_note_on_anything_ends_the_views_of_a_gm_that_name_it(ravens):
    gm = ravens.gm
    await gm("battle force", name="The Host", role="Pikemen")
    await gm("job post", task="Hold the ford", fee=500, delukes=2)
    await gm("gm enlist", company="The Ravens", role="Scout", name="Runa")
    views = {
        "The Ravens": "company show",
        "Eikby": "map",
        "The Host": "battle forces",
        "Hold the ford": "job list",
        "Runa": "roster",
    }
    assert set(views) <= set(await gm.suggested("gm note", "about"))
    assert await ravens.player.suggested("gm note", "about") == []
    for number, (name, command) in enumerate(views.items()):
        assert (await gm("gm note", about=name.lower(), text=f"Secret {number}")).private
        assert f"{name}: Secret {number}" in await gm.pages(await gm(command))
    assert (await gm("merc show", merc="Runa")).text.count("Secret 4") == 1
    await gm("gm note", merc="Runa", text="-")
    assert "Secret 4" not in await gm("roster")
    await gm("gm undo")
    assert "Secret 4" in await gm("roster")


@pytest.mark.parametrize("game", ["traveller", "whq"])
async def test_namesakes_are_told_apart(table, game):
    gm = table.gm
    await gm("campaign start", ruleset=game)
    await table.player("company found", name="Haven")
    await gm("gm settlement", name="Haven")
    place = max(await gm.suggested("gm note", "about", "Haven ("), key=lambda name: "company" not in name)
    assert "2 are named" in await gm("gm note", about="Haven", text="Doomed", refused=True)
    await gm("gm note", about=place, text="Doomed")
    assert f"{place}: Doomed" in await gm("company show")
    await gm.refused("gm note", text="On nothing")


async def test_two_players_who_edit_the_page_at_once_lose_nothing(ravens):
    player, gm = ravens.player, ravens.gm
    page = await player.press(await player("company show"), "Notes")
    await player.press(page, "Add", answer="A silver *ring*\n\nWe owe Gudmund 40")
    mine, theirs = [await one.press(await one("company show"), "Notes") for one in (player, gm)]
    await gm.press(theirs, "Edit", answer="A silver *ring*\nKetil is our captive")
    page = await player.press(mine, "Edit", answer="A gold ring\nWe owe Gudmund 40")
    assert page.private and page.text.splitlines()[1:] == ["A gold ring", "Ketil is our captive"]
    full = await player.press(page, "Add", answer="x" * 3990)
    assert "23 characters too long" in full and "xxx" in full
    assert "empty" in await player.press(full, "Edit", answer="")
    await gm("gm undo")
    assert "A gold ring" in await player.press(await player("company show"), "Notes")

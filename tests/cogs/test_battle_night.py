"""A fight as a table plays it: a force in one command, deeds, Same again, a captive and the spoils."""

import pytest

from bot.store.erasure import erase_user
from bot.store.home import Home
from tests.harness import three_dice
from tests.leaks import rummage

WORDS = "**looses** at <@1> [him](https://example.com)"


@pytest.fixture
async def party(ravens):
    """The captain and two more players, each with a character in the line, and three hirelings."""
    gm = ravens.gm
    ravens.archer, ravens.shield = ravens.seat("archer"), ravens.seat("shield")
    await gm("gm enlist", company="The Ravens", role="Infantry", count=3)
    for player, name, skill in (
        (ravens.player, "Åsa", "Tactics"),
        (ravens.archer, "Orm", "Bow"),
        (ravens.shield, "Liv", "Shield"),
    ):
        if player is not ravens.player:
            await ravens.player.press(await player("company join", company="The Ravens"), "Allow")
        await player("sheet set", stat=skill, value="14")
        await player("troop join", role="Infantry", name=name)
    return ravens


def script_round(table, *deeds, ours, theirs):
    table.dice.script(*three_dice(*deeds, ours, theirs), *[6] * 200)


async def test_five_rounds_take_the_gm_two_inputs_and_the_captain_one_a_round(party):
    gm, captain, archer = party.gm, party.player, party.archer
    force = await gm("battle force", band="sea raiders", strength="even", hero="Ketil", tactics=14)
    assert force.private and "Leader Ketil" in force and "6 fighters" in force
    await gm.press(force, "Attack The Ravens")

    script_round(party, ours=10, theirs=10)
    await captain("battle orders", strategy="Attack")
    for number in range(2, 6):
        card = next(card for card in reversed(party.posted()) if "Same again" in card.buttons)
        assert card.title.startswith(f"Round {number - 1} ")
        if number == 2:
            assert await archer.suggested("battle deed", "whom", "ket", aim="strike") == ["Ketil"]
            await archer("battle deed", aim="strike", skill="bow", whom="Ketil", what=WORDS)
            await party.shield.press(await party.shield("battle status"), "Shield…", answer="Shield", whom="Orm")
            assert "Orm will strike Ketil, with Bow 14" in await captain("battle status")
            assert "Only the captain" in await archer.press(card, "Same again", refused=True)
        script_round(
            party, *([10, 10] if number == 2 else []), ours=10 if number < 5 else 3, theirs=10 if number < 5 else 18
        )
        await captain.press(card, "Same again")
        if number == 2:
            second = party.posted()[-1]
            assert f"“{WORDS}”" in second and "**looses**" not in second.raw and r"\<@1>" in second.raw
            assert "Orm fells Ketil" in second and "Liv shields Orm" in second
    last = party.posted()[-1]
    assert last.title == "Victory for The Ravens" and "5 rounds" in last
    assert "Ketil, the leader of the sea raiders, was felled by Orm and is taken captive." in last

    party.dice.script()
    purse = party.treasury()
    await captain.press(last, "Spoils…", refused=True)
    await gm.press(last, "Spoils…", answer="300", loot="a silver horn")
    await captain.press(await captain.press(last, "Captive: Ketil"), "Hand in Ketil (₡500)")
    assert party.treasury() == purse + 800
    story = await captain("chronicle")
    for told in (
        f"Orm fells Ketil. “{WORDS}”",
        "is taken captive",
        "₡300 and a silver horn",
        "Ketil is handed in at Eikby",
    ):
        assert told in story


async def test_undo_takes_back_each_of_a_gms_and_a_players_acts(party):
    gm = party.gm
    await gm("battle force", band="the road thieves", strength="TS 9", hero="Ketil")
    await gm("battle start", company="The Ravens", enemy="the road thieves")
    for act in (
        lambda: party.archer("battle deed", aim="lead", skill="IQ"),
        lambda: gm("battle modifier", side="The Ravens", amount=2, reason="High ground"),
        lambda: gm("wound", merc="Ketil", damage=3),
    ):
        before = party.records()
        await act()
        assert party.records() != before
        await gm("gm undo")
        assert party.records() == before


async def test_a_gms_hand_and_an_unknown_captive_give_nothing_away(party):
    gm = party.gm
    await party.rival("company found", name="Iron Band")
    await gm("battle force", name="Zyxglor Host", role="Pikemen", count=214, temper="stubborn")
    await gm("battle force", name="Zyxglor Host", role="Pikemen", hero="Qwyllax", leader=True, reputation=False)
    await gm("battle start", company="The Ravens", enemy="Zyxglor Host")
    await gm("battle modifier", side="Zyxglor Host", amount=-2, reason="Mud")
    assert "Qwyllax" in await gm.suggested("wound", "merc", "qw")
    assert (await gm("wound", merc="Qwyllax", damage=1, crippling=True)).private
    await party.archer("battle deed", aim="strike", skill="Bow", whom="Pikemen 214")
    script_round(party, 10, ours=3, theirs=18)
    await party.player("battle orders", strategy="Defense")
    assert "Qwyllax" not in await rummage(party, party.player, ["Qwyllax"])
    party.dice.script()
    await gm.press(await gm("battle end"), "Surrender of the enemy")
    assert "Qwyllax is held captive" in await party.player.pages(await party.player("inbox"))
    seen = await rummage(party, party.rival, ["Qwyllax", "Zyxglor"])
    assert not [secret for secret in ("Zyxglor", "Qwyllax", "Pikemen 214") if secret in seen]


async def test_a_declared_deed_outlasts_an_export_and_the_erasure_of_its_player(party):
    gm = party.gm
    await gm.press(await gm("battle force", band="sea raiders", hero="Ketil"), "Attack")
    await party.archer("battle deed", aim="strike", skill="Bow", whom="Ketil", what="From the barn roof")
    await gm("battle modifier", side="The Ravens", amount=1, reason="High ground")
    [file] = (await gm("campaign export")).message.attachments
    exported = file.filename, await file.read()
    await gm.press(await gm("campaign restore", file=exported), "Re")
    await party.env.bot.close()
    assert await erase_user(Home(party.home), party.archer.id) == (1, [])
    await party.restart()
    script_round(party, 10, ours=10, theirs=10)
    await party.player("battle orders", strategy="Attack")
    fought = party.posted()[-1]
    assert "From the barn roof" in fought and "Orm fells Ketil" in fought and "+1 this round (High ground)" in fought


async def test_a_deed_is_still_rolled_when_patience_runs_out_and_a_lieutenant_hands_in_the_captive(party):
    gm = party.gm
    await gm("campaign set", setting="patience", value="1")
    await gm("campaign schedule", mode="auto", every="1d")
    await gm.press(await gm("battle force", band="sea raiders", strength="6", hero="Ketil"), "Attack")
    await party.archer("battle deed", aim="lead", skill="IQ", what="Follow me!")
    for _ in range(2):
        await party.next_day()
    assert "“Follow me!”" in await party.player("chronicle")
    await party.player("company lieutenant", duty="everything")
    await party.next_day()
    assert "Ketil is handed in at Eikby, for ₡500" in await party.player("chronicle")

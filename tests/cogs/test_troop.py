import pytest

from tests.harness import three_dice


@pytest.fixture
async def runa(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="scout", name="Runa")
    return ravens


async def test_equipment_costs_four_ukes_of_upkeep_and_needs_a_settlement_or_an_armorer(runa):
    assert "₡634 an uke" in await runa.player.pays("troop equip", merc="Runa", grade="good")
    assert runa.treasury() == 5000 - 480
    await runa.player("travel go", destination="The moor", distance=50)
    assert "armorer" in await runa.player.refused("troop equip", merc="Runa", grade="Fine")
    await runa.gm("gm enlist", company="The Ravens", role="armorer")
    await runa.player.pays("troop equip", merc="Runa", grade="Fine")
    assert runa.treasury() == 5000 - 480 - 576


async def test_a_trainer_tries_once_an_uke_and_teaches_up_to_good(runa):
    assert "takes a trainer" in await runa.player.refused("troop train", merc="Runa")
    await runa.gm("gm enlist", company="The Ravens", role="trainer")
    for roll, title in [(13, "Runa learns nothing this uke"), (12, "Runa has Good training now")]:
        runa.dice.script(*three_dice(roll))
        assert (await runa.player.pays("troop train", merc="Runa")).title == title
        assert "one course an uke" in await runa.player.refused("troop train", merc="Runa")
        await runa.gm("gm advance", unit="uke")
    assert "up to Good" in await runa.player.refused("troop train", merc="Runa")


async def test_an_administrator_rolls_for_the_company(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="administrator", name="Liv")
    assert "Liv: Administration 12" in await ravens.player("hire", role="scout")


async def test_a_merc_who_is_left_draws_pay_and_rejoins_there(runa):
    await runa.player("troop leave", merc="Runa")
    await runa.player("travel go", destination="The moor", distance=10)
    await runa.gm("gm advance", unit="uke")
    assert runa.treasury() == 5000 - 594
    assert "waits at Eikby" in await runa.player.refused("troop rejoin", merc="Runa")
    await runa.player("travel go", destination="Eikby")
    await runa.player.press(await runa.gm("gm advance"), "Runa rejoins")
    assert "left at" not in await runa.player("roster")


async def test_a_players_own_character_has_no_wage_and_no_loyalty(ravens):
    await ravens.player("troop join", role="infantry", ht=12, name="Sigrun")
    await ravens.player.refused("troop join", role="scout")
    roster = await ravens.player("roster")
    assert "payroll ₡0" in roster and "12/12 HP" in roster and "Loyalty" not in roster
    await ravens.player.refused("loyalty check", merc="Sigrun")


async def test_a_player_equips_pays_and_joins_by_buttons_alone(runa):
    player = runa.player

    async def roster():
        return await player.press(await player("company show"), "Roster")

    async def card():
        return await player.choose(await roster(), "Equip, train", "Runa")

    quote = await player.choose(await player.press(await card(), "Equip…"), "Which grade", "Good")
    assert "It costs ₡480" in quote and "from ₡594 to ₡634 an uke" in quote and runa.treasury() == 5000
    await player.press(quote, "Pay ₡480")
    assert "a raise of 10%" in await player.choose(await player.press(await card(), "Raise…"), "How much", "+10%")
    assert "HT" in await player.press(await roster(), "Add your own", answer="Scout", ht="tall", refused=True)
    assert "HT 12" in await player.press(await roster(), "Add your own", answer="Scout", ht="12", name="Sigrun")
    baggage = await player.press(await player.press(await player("company show"), "Affairs…"), "Baggage")
    assert "is not a load" in await player.press(baggage, "Set the load", answer="heavy", refused=True)
    await player("company invite", user=runa.rival)
    away = await player.press(await player.press(await player("company show"), "Affairs…"), "While you are away")
    assert f"<@{runa.rival.id}> may seal orders" in await player.choose(away, "Name a deputy", "Player 2")

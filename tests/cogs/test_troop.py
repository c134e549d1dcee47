import pytest

from tests.harness import three_dice


@pytest.fixture
async def runa(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="scout", name="Runa")
    return ravens


async def test_equipment_costs_four_ukes_of_upkeep_and_needs_a_settlement_or_an_armorer(runa):
    assert "₡634 an uke" in await runa.player("troop equip", merc="Runa", grade="good")
    assert runa.treasury() == 5000 - 480
    await runa.player("travel go", destination="The moor", distance=50)
    assert "armorer" in await runa.player.refused("troop equip", merc="Runa", grade="Fine")
    await runa.gm("gm enlist", company="The Ravens", role="armorer")
    await runa.player("troop equip", merc="Runa", grade="Fine")
    assert runa.treasury() == 5000 - 480 - 576


async def test_a_trainer_tries_once_an_uke_and_teaches_up_to_good(runa):
    assert "takes a trainer" in await runa.player.refused("troop train", merc="Runa")
    await runa.gm("gm enlist", company="The Ravens", role="trainer")
    for roll, title in [(13, "Runa learns nothing this uke"), (12, "Runa has Good training now")]:
        runa.dice.script(*three_dice(roll))
        assert (await runa.player("troop train", merc="Runa")).title == title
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

import pytest

from tests.harness import three_dice


@pytest.fixture
async def ward(ravens):
    """Runa has HT 10 and 12 HP, and needs no Loyalty rolls. The player has First Aid 12."""
    await ravens.gm("gm enlist", company="The Ravens", role="scout", name="Runa", ht=10, hp=12, loyalty=20)
    await ravens.player("sheet set", stat="First Aid", value="12")
    return ravens


async def rolled(person, command, *totals, then=(), **options):
    """A command that must use exactly these rolls of 3d, and then these faces."""
    dice = person.table.dice
    dice.script(*three_dice(*totals), *then, 1, 1, 1)
    card = await person(command, **options)
    assert len(dice.faces) == 3, card
    dice.script()
    return card


async def wound(table, damage, *totals, **options):
    return await rolled(table.gm, "wound", *totals, **{"merc": "Runa", "damage": damage} | options)


async def heal(table, treatment, *totals, then=()):
    return await rolled(table.player, f"heal {treatment}", *totals, then=then, merc="Runa")


async def advance(table, *totals, **options):
    return await rolled(table.gm, "gm advance", *totals, **options)


async def test_each_threshold_of_a_wound(ward):
    for damage, rolls, state in [
        (6, [], "6/12 HP"),
        (7, [], "5/12 HP · bleeding"),
        (8, [], "4/12 HP · bleeding"),
        (9, [], "3/12 HP · reeling · bleeding"),
        (12, [10], "0/12 HP · reeling · bleeding"),
        (12, [11], "0/12 HP · unconscious · bleeding"),
        (23, [10], "−11/12 HP · reeling · bleeding"),
        (24, [10], "−12/12 HP · in danger of dying · unconscious · bleeding"),
        (24, [11], "−12/12 HP · dying · unconscious · bleeding"),
        (24, [12], "−12/12 HP · dying · unconscious · bleeding"),
        (24, [13], "−12/12 HP · dead"),
        (71, [10] * 4, "−59/12 HP · in danger of dying · unconscious · bleeding"),
        (72, [], "−60/12 HP · dead"),
    ]:
        card = await wound(ward, damage, *rolls)
        assert any(line.endswith(f" {state}") for line in card.text.splitlines()), card
        assert ("could die at the next tick" in card) == ("bleeding" in state)
        await ward.gm("gm undo")


async def test_a_bad_wound_checks_loyalty_once(ward):
    await ward.gm("gm edit", merc="Runa", field="loyalty", value="10")
    assert "Loyalty" not in await wound(ward, 6)
    assert "Loyalty fails" in await wound(ward, 3, 11)
    assert "Loyalty fails" not in await wound(ward, 7, 10, 10)


async def test_the_dead_and_the_healthy_are_not_treated(ward):
    for treatment in ("bandage", "dress", "stabilize", "repair"):
        await ward.player.refused(f"heal {treatment}", merc="Runa")
    await ward.player.refused("heal triage")
    await wound(ward, 72)
    assert "dead" in await ward.player.refused("heal bandage", merc="Runa")
    await ward.gm.refused("gm edit", merc="Runa", field="wounds", value="0")


async def test_first_aid_heals_once_for_each_injury(ward):
    card = await wound(ward, 7)
    assert card.buttons == ["Bandage Runa", "Dress Runa", "Triage", "Infirmary"]
    assert "5/12 HP · bleeding" in await heal(ward, "bandage", 13)
    assert (await heal(ward, "bandage", 12)).text.endswith(" 6/12 HP")
    await ward.player.refused("heal bandage", merc="Runa")
    assert "8/12 HP" in await heal(ward, "dress", 12, then=[6])
    await ward.player.refused("heal dress", merc="Runa")
    await wound(ward, 1)
    assert "8/12 HP" in await heal(ward, "bandage", 12)


async def test_each_result_of_a_dressing(ward):
    await wound(ward, 5)
    for roll, die, hp in [(12, [1], 8), (12, [4], 8), (12, [5], 9), (4, [], 10), (13, [], 7), (17, [], 5)]:
        assert f" {hp}/12 HP" in await heal(ward, "dress", roll, then=die)
        await ward.player.refused("heal dress", merc="Runa")
        await ward.gm("gm undo")


async def test_bleeding_minute_by_minute(ward):
    await wound(ward, 7)
    card = await rolled(ward.gm, "heal bleed", 10, 11, 17, 4, minutes=9)
    assert card.title == "4 minutes with no medic"
    assert card.text.endswith("1/12 HP · reeling")


async def test_others_bleed_while_one_is_bandaged_and_triage_takes_the_worst_first(ward):
    for name in ("Orm", "Liv"):
        await ward.gm("gm enlist", company="The Ravens", role="scout", name=name, hp=12, loyalty=20)
    await wound(ward, 7)
    await wound(ward, 8, merc="Orm")
    assert "while others bleed: Orm" in await ward.player.refused("heal dress", merc="Runa")
    assert "Orm −1 HP" in await heal(ward, "bandage", 13, 11)
    card = await rolled(ward.player, "heal triage", 12, 7, 12)
    assert card.title == "Triage for The Ravens: 2 minutes"
    assert "Liv bandages Runa: First Aid 6" in card


@pytest.fixture
async def dying(ward):
    """Runa lies at −24 HP, bandaged, and has not yet made a 12-hour roll."""
    await wound(ward, 37, 10, 10)
    await heal(ward, "bandage", 10)
    return ward


async def test_the_twelve_hour_rolls(dying):
    assert "Runa could die" in await dying.player("clock")
    assert "HT 10 in 12 hours, to wake (50%)" in await dying.player("heal infirmary")
    await advance(dying, amount=11, unit="hour")
    assert "Runa wakes" in await advance(dying, 10, unit="hour")
    await dying.gm("gm undo")
    assert "is dying" in await advance(dying, 11, unit="hour")
    await advance(dying, 10, amount=12, unit="hour")
    assert "Runa dies" in await advance(dying, 11, amount=12, unit="hour")


async def test_a_digest_has_no_news_of_those_whose_death_it_tells(dying):
    digest = await advance(dying, 11, 11, amount=24, unit="hour")
    assert "Runa dies" in digest and "is dying" not in digest


async def test_stabilising_gets_harder_with_depth_and_attempts(dying):
    assert "Nobody can try below 3" in await dying.player.refused("heal stabilize", merc="Runa")
    await dying.player("sheet set", stat="Surgery", value="16")
    for lost, target in [(47, 12), (48, 10), (59, 10), (60, 8)]:
        await dying.gm("gm edit", merc="Runa", field="wounds", value=str(lost))
        assert "success by 0" in await heal(dying, "stabilize", target, 13)
        await dying.gm("gm undo")
    assert "infect" not in (await heal(dying, "stabilize", 9, 13)).text.splitlines()[-2]
    card = await heal(dying, "stabilize", 6, 14)
    assert "Earlier attempts −2 = 6" in card and "stable · unconscious · infected" in card

    assert "Runa wakes and loses 1 HP to the infection" in await advance(dying, 11)
    assert "rid of the infection" in await advance(dying, 10)
    assert "2 HP healed" in await advance(dying, 7)


async def test_the_company_looks_after_its_own_when_the_clock_moves(ward):
    await ward.gm("gm enlist", company="The Ravens", role="surgeon", name="Liv")
    await wound(ward, 30, 11)
    digest = await advance(ward, 12, 8, 13, amount=12, unit="hour")
    assert "triage takes 1 minute" in digest and "Runa is stabilised" in digest


async def test_the_unconscious_roll_each_hour(ward):
    await wound(ward, 14, 11)
    await heal(ward, "bandage", 10)
    assert "Runa wakes" in await advance(ward, 11, 11, 10, amount=9, unit="hour")


async def test_natural_recovery(ward):
    await wound(ward, 6)
    for physician, roll, hp in [(11, 11, 6), (11, 10, 7), (11, 8, 7), (11, 7, 8), (12, 11, 7), (12, 8, 8)]:
        await ward.player("sheet set", stat="Physician", value=str(physician))
        await advance(ward, roll)
        assert f" {hp}/12 HP" in await ward.player("heal infirmary")
        await ward.gm("gm undo")
    await advance(ward, 10, 3, 3, 3, amount=6)
    assert "12/12 HP" in await ward.player("roster")


async def test_recovery_needs_rest_and_food_unless_left_in_a_settlement(ward):
    await wound(ward, 6)
    await ward.gm("troop food", company="The Ravens", fed=False)
    await advance(ward)
    await ward.gm("troop food", company="The Ravens", fed=True)
    await ward.player("travel go", destination="The moor", distance=500)
    await advance(ward)
    await ward.gm("gm move", company="The Ravens", settlement="Eikby")
    await ward.player("troop leave", merc="Runa")
    await ward.player("travel go", destination="The moor")
    assert "1 HP healed" in await advance(ward, 10)


async def test_a_crippling_is_temporary_lasting_or_permanent(ward):
    for roll, die, words in [(10, [], "until fully healed"), (17, [], "for life"), (11, [2], "until Uke 5, deluke 1")]:
        assert f"bleeding · crippled {words}" in await wound(ward, 1, roll, then=die, crippling=True)
        await ward.gm("gm undo")
    await wound(ward, 1, 11, then=[2], crippling=True)
    await heal(ward, "bandage", 10)
    await ward.player("sheet set", stat="Surgery", value="14")
    assert "crippled until Uke 2, deluke 1" in await heal(ward, "repair", 10, 13)
    assert "no longer crippled" not in await advance(ward, amount=8)
    assert "no longer crippled" in await advance(ward)


async def test_a_gm_can_set_a_condition_or_heal_by_decree(dying):
    assert "fading, unconscious → unconscious" in await dying.gm(
        "gm edit", merc="Runa", field="condition", value="unconscious"
    )
    assert "in 1 hour, to wake" in await dying.player("heal infirmary")
    await dying.gm("gm edit", merc="Runa", field="wounds", value="0")
    assert "Nobody is hurt" in await dying.player("heal infirmary")


async def test_surgery_is_offered_only_where_someone_else_can_try_it(ward):
    card = await wound(ward, 25, 10)
    assert "Stabilise Runa" not in card.buttons and "Nobody has the Surgery" in card
    await heal(ward, "bandage", 10)
    await ward.gm("gm enlist", company="The Ravens", role="surgeon", name="Liv")
    await ward.gm("gm edit", merc="Liv", field="crippled", value="lasting")
    assert "Stabilise Runa" in (await ward.player("heal infirmary")).buttons
    await ward.player.refused("heal repair", merc="Liv")


async def test_an_operation_says_what_is_true(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="Surgeon", skill=10)
    for name in ("Runa", "Liv"):
        await ravens.gm("gm enlist", company="The Ravens", role="Scout", name=name)
        for field, value in (("Wounds", "25"), ("Condition", "dying")):
            await ravens.gm("gm edit", merc=name, field=field, value=value)
    ravens.dice.script(*three_dice(5, 16))
    assert (await ravens.player("heal stabilize", merc="Runa")).title == "Runa is stable, but infected"
    ravens.dice.script(*three_dice(12, 5, 12, 5))
    await ravens.player("heal stabilize", merc="Liv")
    card = await ravens.player("heal stabilize", merc="Liv")
    assert "After 2 failed operations, another is beyond Surgery 10" in card and "Nobody has" not in card


async def test_a_dressing_that_adds_nothing_says_why(ravens):
    await ravens.player("sheet set", stat="First Aid", value="14")
    await ravens.gm("gm enlist", company="The Ravens", role="Scout", name="Runa")
    await ravens.gm("wound", merc="Runa", damage=4)
    ravens.dice.script(*three_dice(10, 10), 2)
    await ravens.player("heal bandage", merc="Runa")
    assert "first aid has given 1 HP" in await ravens.player("heal dress", merc="Runa")


async def test_those_left_in_a_settlement_treat_each_other(ward):
    gm, player = ward.gm, ward.player
    await gm("gm enlist", company="The Ravens", role="Surgeon", name="Liv", skill=14)
    await gm("gm settlement", name="Hov")
    await wound(ward, 26, 10)
    await heal(ward, "bandage", 10)
    await player("troop leave", merc="Runa")
    await gm("gm move", company="The Ravens", settlement="Hov")
    assert "nobody who was left there has Surgery" in await player.refused("heal stabilize", merc="Runa")
    await gm("gm move", company="The Ravens", settlement="Eikby")
    await player("troop leave", merc="Liv")
    await gm("gm move", company="The Ravens", settlement="Hov")
    assert "Liv operates on Runa" in await heal(ward, "stabilize", 10, 10)
    assert "he surgery of Liv saves the life of Runa." in await player("chronicle")


async def test_treat_everyone_bandages_and_dresses_and_asks_before_surgery(ward):
    await ward.gm("gm enlist", company="The Ravens", role="Surgeon", name="Liv", skill=14)
    await ward.gm("gm enlist", company="The Ravens", role="scout", name="Orm", ht=10, hp=12, loyalty=20)
    await wound(ward, 3, merc="Orm")
    await wound(ward, 35, 10)  # so deep that a botched dressing could kill her
    ward.dice.script(*three_dice(10, 10), 5)
    card = await ward.player.press(await ward.player("heal infirmary"), "Treat everyone")
    assert "Runa +1 HP" in card and "Orm heals 2 HP" in card and "Runa heals" not in card
    assert card.buttons[0] == "Stabilise Runa (50%)" and "Runa could die at the next tick" in card
    assert "Treat everyone" not in (await ward.player("heal infirmary")).buttons

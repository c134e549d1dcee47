import pytest

from tests.harness import three_dice

SIZES = {"Thorp": -3, "Hamlet": -2, "Village": -1, "Town": 0, "City": 1, "Borough": 2, "Metropolis": 3}
PLAIN_RECRUIT = [*three_dice(10, 10), 1]  # Average training, Basic equipment, HT 10


async def find(table, role="scout", *, roll=10, recruits=PLAIN_RECRUIT, **options):
    table.dice.script(*three_dice(roll), *recruits)
    return await table.player("hire", role=role, **options)


async def test_a_scout_is_found_signed_and_still_there_after_a_restart(ravens):
    found = await find(ravens)
    assert not found.private
    assert found.title == "The Ravens find one scout in Eikby"
    assert "IQ 10 (50%)\n🎲 3 + 3 + 4 = 10, success by 0" in found
    assert found.footer == "Uke 1, deluke 1 · High Blålystid · #3"
    name = found.buttons[0].removeprefix("Hire ").removesuffix(" (₡594)")

    await ravens.restart()
    ravens.dice.script(4, 4, 5)
    signed = await ravens.player.press(found, "Hire")
    assert "Loyalty 13" in signed
    assert ravens.treasury() == 5000 - 594

    await ravens.restart()
    assert f"{name} Scout · Average, Basic gear\n10/10 HP · Loyalty 13 · ₡594 an uke" in await ravens.player("roster")


async def test_the_roll_passes_at_its_target_and_fails_one_above_in_each_size(ravens):
    await ravens.gm("campaign set", setting="searches_per_half_uke", value="14")
    for size, modifier in SIZES.items():
        await ravens.gm("gm settlement", name="Eikby", size=size)
        assert "success by 0" in await find(ravens, roll=10 + modifier)
        missed = await find(ravens, roll=11 + modifier, recruits=[])
        assert "failure by 1" in missed
        assert missed.title == "The Ravens find no scouts in Eikby"


async def test_the_five_mercs_of_the_source_cost_what_it_says(ravens):
    await ravens.gm("campaign set", setting="searches_per_half_uke", value="5")
    await ravens.gm("gm money", company="The Ravens", amount=5000)
    inferior, good_training, poor, basic, good_equipment = 9, 14, 8, 9, 14
    for role, training, equipment, cost in [
        ("Scout", inferior, poor, 317),
        ("Infantry", inferior, basic, 358),
        ("Cavalry", good_training, good_equipment, 1950),
        ("Scout Rider", good_training, basic, 1350),
        ("Infantry", inferior, poor, 333),
    ]:
        before = ravens.treasury()
        found = await find(ravens, role, recruits=[*three_dice(training, equipment), 3])
        assert f"HT 11 · ₡{cost:,} an uke" in found
        await ravens.player.press(found, "Hire")
        assert before - ravens.treasury() == cost


async def test_every_role_has_its_price(ravens):
    prices = {
        "Scout": 594,
        "Militia": 460,
        "Archer": 680,
        "Infantry": 616,
        "Heavy Infantry": 800,
        "Pikemen": 860,
        "Scout Rider": 1000,
        "Horse Archer": 1140,
        "Cavalry": 1300,
        "Heavy Cavalry": 1800,
        "Surgeon": 900,
        "Administrator": 600,
        "Trainer": 700,
        "Entertainer": 400,
        "Engineer": 800,
        "Armorer": 700,
    }
    for role, price in prices.items():
        assert f"₡{price:,} an uke" in await ravens.gm("gm enlist", company="The Ravens", role=role)


async def test_the_margin_brings_more_and_a_critical_a_better_first_one(ravens):
    await ravens.gm("campaign set", setting="searches_per_half_uke", value="9")
    await ravens.player("sheet set", stat="IQ", value="14")
    for roll, count in [(14, 1), (13, 1), (12, 2), (10, 3), (8, 4), (6, 5), (5, 5)]:
        found = await find(ravens, roll=roll, recruits=PLAIN_RECRUIT * count)
        assert sum(label.startswith("Hire") for label in found.buttons) == count
        assert "Good training" not in found
    lucky = await find(ravens, roll=4, recruits=PLAIN_RECRUIT * 5)
    assert (lucky.text.count("Good training"), lucky.text.count("Average training")) == (1, 4)


async def test_a_company_searches_once_a_half_uke_and_candidates_lapse(ravens):
    found = await find(ravens)
    assert "reopen in 4 delukes" in await ravens.player.refused("hire", role="scout")
    await ravens.gm("gm advance", amount=3)
    await ravens.player.refused("hire", role="scout")
    await ravens.gm("gm advance")
    assert "no longer waiting" in await ravens.player.press(found, "Hire", refused=True)
    await ravens.player("hire", role="scout")


async def test_signing_costs_the_rest_of_the_uke_rounded_up(ravens):
    await ravens.gm("gm advance", amount=5)
    await ravens.player.press(await find(ravens), "Hire")
    assert ravens.treasury() == 5000 - 223  # 594 × 3/8 = 222.75


@pytest.mark.parametrize(
    ("skill", "default"), [("Administration", 5), ("Current Affairs", 6), ("Propaganda", 5), ("Streetwise", 5)]
)
async def test_a_skill_stands_in_for_iq(ravens, skill, default):
    await ravens.gm("campaign set", setting="searches_per_half_uke", value="2")
    assert f"{skill} {default} (" in await find(ravens, skill=skill.lower())
    await ravens.player("company invite", user=ravens.rival)
    await ravens.rival("sheet set", stat=skill, value="13")
    assert f"<@{ravens.rival.id}>: {skill} 13 (84%)" in await find(ravens)


async def test_a_hopeless_search_is_refused_and_spends_nothing(ravens):
    await ravens.gm("gm settlement", name="Eikby", size="Thorp")
    assert "The target would be 2" in await ravens.player.refused("hire", role="scout", skill="Streetwise")


async def test_only_a_gm_or_the_honour_system_allows_a_modifier(ravens):
    assert "Only a GM" in await ravens.player.refused("hire", role="scout", modifier=2)
    await ravens.gm("campaign set", setting="honour_system", value="on")
    assert "IQ 10 · Modifier +2 = 12" in await find(ravens, modifier=2)


@pytest.mark.parametrize("title", ["scuot", 'Keeper of the "' + "very " * 7 + 'old" seal'])
async def test_an_unknown_role_can_be_sought_as_a_hireling(ravens, title):
    refusal = await ravens.player("hire", role=title, refused=True)
    assert "Scout" in refusal
    ravens.dice.script(*three_dice(10), 6, 1)
    assert "HT 10 · ₡500 an uke\nskill 14" in await ravens.player.press(refusal, "Seek")


async def test_the_hire_button_signs_once_and_only_for_its_company(ravens):
    await ravens.rival("company found", name="The Wolves")
    found = await find(ravens)
    assert "Only the players of The Ravens" in await ravens.rival.press(found, "Hire", refused=True)
    await ravens.player.press(found, "Hire")
    assert "used already" in await ravens.player.press(found, "Hire", refused=True)
    assert ravens.treasury() == 5000 - 594


async def test_a_signing_that_cannot_be_paid_leaves_the_candidate_waiting(ravens):
    found = await find(ravens)
    await ravens.player.pays("company spend", amount=4500, note="Ale")
    assert "₡94 short" in await ravens.player.press(found, "Hire", refused=True)
    await ravens.gm("gm money", company="the ravens", amount=94)
    await ravens.player.press(await ravens.player.press(found, "Hire"), "Hire")  # payday would be short
    assert ravens.treasury() == 0


async def test_names_match_loosely_but_are_never_guessed(ravens):
    for name in ("Åse Bjørn", "Runa", "Runa", "Run"):
        await ravens.gm("gm enlist", company="The Ravens", role="scout", name=name)
    assert (await ravens.player("merc show", merc="  ase   BJORN")).title == "Åse Bjørn #1"
    assert (await ravens.player("merc show", merc="run")).title == "Run #4"
    assert "Runa #2 or Runa #3" in await ravens.player.refused("merc show", merc="Runa")
    assert (await ravens.player("merc show", merc="runa #3")).title == "Runa #3"
    assert "Did you mean Åse Bjørn" in await ravens.player.refused("merc dismiss", merc="Ase Bjarn")
    assert await ravens.player.suggested("merc show", "merc", "run") == ["Run", "Runa #2", "Runa #3"]


async def test_a_merc_is_renamed_and_dismissed_after_a_question(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="scout", name="Runa")
    assert "at most 60" in await ravens.player.refused("merc rename", merc="Runa", name="x" * 61)
    await ravens.player("merc rename", merc="Runa", name="Ylva")
    question = await ravens.player("merc dismiss", merc="Ylva")
    assert "Ylva" in await ravens.player("roster")
    await ravens.player.press(question, "Dismiss")
    assert "Ylva #1 · Scout · dismissed" in await ravens.player.press(
        await ravens.player("roster"), "Dead and departed"
    )


async def test_a_gm_edits_a_merc(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="scout", name="Runa")
    assert "Average → Elite" in await ravens.gm("gm edit", merc="Runa", field="training", value="elite")
    assert "from 1 to 40" in await ravens.gm.refused("gm edit", merc="Runa", field="HT", value="0")
    assert "troop type" in await ravens.gm.refused("gm edit", merc="Runa", field="skill", value="12")
    assert "Elite" in await ravens.gm.suggested("gm edit", "value", field="Training", merc="Runa")

"""Cards that once said the wrong thing."""

import pytest

from tests.harness import three_dice


async def test_a_setting_that_is_turned_off_does_not_read_as_on(ravens):
    assert "Players may add" in await ravens.gm("campaign set", setting="honour_system", value="on")
    assert "Players may add" not in await ravens.gm("campaign set", setting="honour_system", value="off")


async def test_an_advance_of_nothing_names_no_limit(ravens):
    assert "must be 1 or more, not 0" in await ravens.gm.refused("gm advance", amount=0)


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


async def test_a_rented_wagon_is_a_wagon(ravens):
    await ravens.player("baggage rent", item="Wagon, 1 Draft Horse")
    assert (await ravens.player("baggage release", item="wagon")).title == "The Ravens release a wagon"


async def test_a_digest_gives_a_march_once_and_counts_in_the_singular(ravens):
    await ravens.player("travel go", destination="Hov", distance=500, forced=True)
    ravens.dice.script(*three_dice(3))
    digest = await ravens.gm("gm advance")
    assert digest.text.count("rôst") == 1 and "1 forced march made" in digest


async def test_parting_in_battle_is_refused_before_it_is_asked(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="Scout", name="Runa")
    assert "House rules can add one" in await ravens.gm.refused("battle force", name="Orcs", role="Militia", race="Orc")
    await ravens.gm("battle force", name="Wolves", role="Militia")
    await ravens.gm("battle start", company="The Ravens", enemy="Wolves")
    assert "until the battle is over" in await ravens.player.refused("merc dismiss", merc="Runa")
    await ravens.gm.press(await ravens.gm("battle end"), "Surrender of The Ravens")
    assert "held captive" in await ravens.player.refused("company disband")


@pytest.mark.parametrize("command", ["campaign rules", "campaign restore"])
async def test_a_file_of_another_kind_is_named(ravens, command):
    assert "seems to be a PDF" in await ravens.gm.refused(command, file=("rules.pdf", b"%PDF-1.7\n\xff"))


async def test_quarters_that_cannot_be_left_say_why(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="Infantry")
    await ravens.player("company spend", amount=5000, note="Ale")
    await ravens.player("company quarters")
    await ravens.gm("gm advance", amount=8)
    assert "Leaving takes ₡616 in wages" in await ravens.player("inbox")
    assert "No reading the job board" in await ravens.player.refused("job board")


async def test_a_company_that_can_neither_work_nor_search_is_told_when_it_can(ravens):
    ravens.dice.script(*three_dice(18))
    await ravens.player("job search")
    card = await ravens.player("company show")
    assert "Map" in card.buttons and "The next search can begin on Uke 1" in await ravens.player("inbox")

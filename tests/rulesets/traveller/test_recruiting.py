from bot.rules.text import signed
from tests.rulesets.traveller.play import LANCES, check, confirmed, weeks

OFFERS = {"+10%": 1, "25": 2, "+50": 3, "100%": 4, "-10%": -2, "−25%": -4, "-50": -6}
TRAITS = {"Tough +10%": -2, "tough 20": -4, "Weak -10%": 1, "weak −20%": 2}
CHARACTERISTICS = {0: -3, 1: -2, 2: -2, 3: -1, 5: -1, 6: 0, 8: 0, 9: 1, 11: 1, 12: 2, 14: 2, 15: 3, 20: 3}


async def test_the_worked_example_finds_three_dice_of_riflemen(lances):
    world = await lances.gm("traveller world", name="Landfall", uwp="A788899-C", bases="NS")
    assert "Recruiting DM −1" in world
    await lances.player("sheet set", stat="Admin", value="2")
    await lances.player("sheet set", stat="Int", value="9")
    card = await check(lances, [4, 5, 6, 2, 3, 4], "riflemen")
    assert card.title == "Iron Lances: 11 Riflemen found on Landfall"
    assert (
        "Admin +2 · Int +1 · Population +2 · Government +2 · Law −3 · Starport +2 · Naval and scout bases −4 · "
        "Rifleman +0 · needs 8 (72%)\n🎲 4 + 5 + 2 = 11, success, Effect 3"
    ) in card
    assert "Recruits, 3d6\n🎲 6 + 2 + 3 = 11" in card
    assert "The drive ends in 4 weeks, and has 1 check left." in card
    assert not card.private


async def test_effect_0_and_failure_find_nobody_and_use_the_check(lances):
    card = await check(lances, [3, 4, 1])
    assert card.title == "Iron Lances: no Riflemen found on Landfall"
    assert "Effect 0 finds none" in card
    assert "has used its 1 check" in await lances.player.refused("hire", role="Sniper")
    assert "with nobody found" in await weeks(lances, 1)
    assert "failure, Effect −1" in await check(lances, [3, 3, 1])


async def test_every_offer_and_trait_shifts_the_check(lances):
    await lances.player("sheet set", stat="Admin", value="0")
    for option, rows in (("pay", OFFERS), ("trait", TRAITS)):
        for typed, dm in rows.items():
            card = await check(lances, [1, 1, 1], **{option: typed})
            assert f"% {signed(dm)} · needs 8" in card
            assert f"Effect −{6 - dm}" in card
            await weeks(lances, 1)
    assert "Choose from −50%, −25%" in await lances.player.refused("traveller recruit", role="Sniper", pay="15")
    assert "Did you mean" in await lances.player.refused("traveller recruit", role="Sniper", trait="tough")


async def test_the_better_of_int_and_soc_counts(lances):
    await lances.player("sheet set", stat="Int", value="0")
    await lances.player("sheet set", stat="Admin", value="unskilled")
    for score, dm in CHARACTERISTICS.items():
        await lances.player("sheet set", stat="Soc", value=str(score))
        assert f"Unskilled −3 · {'Soc' if score else 'Int'} {signed(dm)} ·" in await check(lances, [1, 1, 1])
        await weeks(lances, 1)
    assert "Recruits at +0, with 1 check a drive." in await lances.player("sheet show")


async def test_the_pace_sets_the_weeks_and_holds_for_the_whole_drive(lances):
    await lances.player("sheet set", stat="Admin", value="2")
    for pace, dm, die, length in [("half", -4, 1, 1), ("half", -4, 5, 3), ("half", -4, 6, 3), ("double", 2, 6, 12)]:
        assert f"The drive ends in {length} week" in await check(lances, [1, 1, die], pace=pace)
        assert "holds for all" in await lances.player.refused("traveller recruit", role="Sniper", pace="normal")
        assert f"{pace.capitalize()} time {signed(dm)}" in await check(lances, [1, 1], "Sniper")
        assert "has used its 2 checks" in await lances.player.refused("hire", role="Sniper")
        assert "has ended" in await weeks(lances, length)


async def test_each_recruiter_runs_one_drive_with_their_own_sheet(lances):
    await lances.player("sheet set", stat="Admin", value="3")
    await lances.player("company invite", user=lances.rival)
    await check(lances, [1, 1, 6])
    lances.dice.script(1, 1, 2)
    assert "Admin +1" in await lances.rival("hire", role="Sniper")
    drives = await lances.player("traveller drive")
    assert "ends in 6 weeks · 2 checks left" in drives
    assert "ends in 2 weeks · 0 checks left" in drives
    await lances.player("company found", name="Second String")
    assert "yours is for Iron Lances" in await lances.player.refused("hire", role="Sniper")


async def test_the_share_penalty_and_a_modifier_are_the_gms_to_allow(lances):
    await lances.player("sheet set", stat="Admin", value="3")
    await lances.player("traveller scheme", shares=True)
    assert "Share scheme" not in await check(lances, [1, 1, 6])
    await lances.gm("campaign set", setting="share_penalty", value="on")
    assert "Only a GM" in await lances.player.refused("traveller recruit", role="Sniper", modifier=2)
    await lances.gm("campaign set", setting="honour_system", value="on")
    assert "Share scheme −1 · Modifier +2" in await check(lances, [1, 1], modifier=2)
    assert "always an Admin check" in await lances.player.refused("hire", role="Sniper", skill="Persuade")


async def test_recruits_sign_from_the_drives_end_for_four_weeks(lances):
    await check(lances, [4, 5, 6, 4, 2])
    await weeks(lances, 1)
    assert "in 1 week" in await lances.player.refused("traveller sign", role="Rifleman", count=1)
    ended = await weeks(lances, 1)
    assert "10 Riflemen can sign." in ended
    assert "They leave at the end of Month 2, week 2" in ended
    assert await lances.player.suggested("traveller sign", "role") == ["Rifleman"]
    assert "from 1 to 10" in await lances.player.refused("traveller sign", role="Rifleman", count=11)
    assert "No Snipers are waiting" in await lances.player.refused("traveller sign", role="Sniper", count=1)
    assert "7 still waiting" in await lances.player("traveller sign", role="riflemen", count=3)
    assert lances.treasury() == 100_000
    await weeks(lances, 3)
    await lances.player("traveller sign", role="Rifleman", count=1)
    assert "6 Riflemen gave up waiting" in await weeks(lances, 1)
    assert "not waiting" in await lances.player.press(ended, "Sign", refused=True)
    assert "4 Riflemen" in await lances.player("roster")


async def test_the_digests_button_signs_all_and_only_for_the_company(lances):
    await check(lances, [4, 4, 5, 1])
    ended = await weeks(lances, 1)
    before = lances.records()
    await lances.rival.press(ended, "Sign 5 Riflemen", refused=True)
    assert (await lances.player.press(ended, "Sign 5 Riflemen")).title == f"5 Riflemen sign with {LANCES}"
    await lances.gm("gm undo")
    assert lances.records() == before


async def test_a_long_advance_offers_no_button_for_those_who_have_left(lances):
    await check(lances, [4, 4, 5, 1])
    assert (await weeks(lances, 5)).buttons == ["Inbox"]


async def test_signing_some_of_two_batches_on_different_terms_asks_which(lances):
    await lances.player("sheet set", stat="Admin", value="2")
    await check(lances, [3, 4, 5, 1])
    await check(lances, [3, 3, 4], pay="10")
    await weeks(lances, 1)
    card = await lances.player("traveller sign", role="Rifleman", count=2, refused=True)
    assert card.buttons == ["Sign 2 Riflemen for Cr. 4,000 a month", "Sign 2 Riflemen (Pay +10%) for Cr. 4,400 a month"]
    assert "Cr. 4,400 a month" in await lances.player.press(card, "Sign 2 Riflemen (")
    assert "Payroll Cr. 18,800" in await lances.player("traveller sign", role="Rifleman")


async def test_those_promised_a_full_salary_to_escape_the_share_penalty_keep_it(lances):
    await lances.gm("campaign set", setting="share_penalty", value="on")
    await lances.player("sheet set", stat="Admin", value="2")
    await check(lances, [3, 4, 2, 1])
    await lances.player("traveller scheme", shares=True)
    assert "Share scheme −1" in await check(lances, [4, 4, 3])
    await weeks(lances, 1)
    assert "Cr. 7,000 a month · 3 on the share scheme" in await lances.player("traveller sign", role="Rifleman")


async def test_undo_gives_no_recruiter_a_second_drive(lances):
    await lances.gm("traveller world", name="Kestrel", uwp="A788899-C")
    await check(lances, [1, 1, 6])
    left = await confirmed(lances.player, "traveller goto", world="Kestrel")
    await lances.player("company found", name="Second String")
    await check(lances, [1, 1, 6])
    assert "Later entries build on" in await lances.gm.refused("gm undo", entry=left.entry)

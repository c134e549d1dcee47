from tests.harness import three_dice


async def enlist(table, name, role="Scout", **options):
    await table.gm("gm enlist", company="The Ravens", role=role, name=name, **{"loyalty": 10} | options)


async def test_each_unit_moves_the_clock_as_far_as_it_should(ravens):
    for options, date in [
        ({}, "Uke 1, deluke 2 · High Blålystid"),
        ({"amount": 4, "unit": "hours"}, "Uke 1, deluke 2 · Falling Blålystid"),
        ({"amount": 2, "unit": "phase"}, "Uke 1, deluke 2 · Kveldtid"),
        ({"amount": 8, "unit": "Phases"}, "Uke 1, deluke 3 · Waking Blålystid"),
        ({"unit": "half uke"}, "Uke 1, deluke 7 · Waking Blålystid"),
        ({"amount": 2, "unit": "uke"}, "Uke 3, deluke 7 · Waking Blålystid"),
        ({"unit": "next event"}, "Uke 4, deluke 1 · Kveldtid"),
    ]:
        assert f"It is now {date}." in await ravens.gm("gm advance", **options)
    assert "at most 400 delukes" in await ravens.gm.refused("gm advance", amount=51, unit="uke")
    await ravens.gm.refused("gm advance", amount=0)


async def test_a_long_advance_is_one_entry_that_tells_losses_first(ravens):
    await enlist(ravens, "Runa")
    before = ravens.records()
    digest = await ravens.gm("gm advance", amount=50, unit="uke")
    text = await ravens.player.pages(digest)
    assert text.count("searches are open again") == 1
    assert text.index("Runa went unpaid and deserted") < text.index("searches are open") < text.index("wages ₡4,752")
    await ravens.gm("gm undo")
    assert ravens.records() == before
    assert ravens.treasury() == 5000


async def test_the_roster_the_forecast_and_the_ledger_agree(ravens):
    await enlist(ravens, "Runa", "Cavalry")
    await enlist(ravens, "Orm", "Armorer")
    await ravens.player("troop raise", merc="Runa", percent=10)
    payroll = 700 + 1375  # (800 + 500 × 0.9) × 1.1
    assert f"payroll ₡{payroll:,}" in await ravens.player("roster")
    assert f"Payday in 8 delukes: ₡{payroll:,}. The treasury covers 2 paydays." in await ravens.player("clock")
    await ravens.gm("gm advance", unit="uke")
    assert f"−₡{payroll:,} · Payday for 2 mercs" in await ravens.player("company ledger")
    assert ravens.treasury() == 5000 - payroll


async def test_payday_goes_by_seniority_and_the_unpaid_check_loyalty(ravens):
    for name, role in [("Runa", "Scout"), ("Orm", "Cavalry"), ("Liv", "Cavalry"), ("Una", "Militia")]:
        await enlist(ravens, name, role)
    await ravens.player.pays("company spend", amount=5000 - 594 - 460, note="Ale")
    ravens.dice.script(*three_dice(9, 10))
    digest = await ravens.gm("gm advance", unit="uke")
    assert "Liv went unpaid and deserted" in digest and "Orm went unpaid" in digest
    assert digest.message.content == f"<@{ravens.player.id}>"
    assert "Orm: Loyalty 9 (38%)\n🎲 3 + 3 + 3 = 9, success by 0" in await ravens.rival.details(digest)
    assert ravens.treasury() == 0

    assert "smallest is ₡1,300" in await ravens.player.refused("company pay")
    assert "Pay arrears" not in digest.buttons
    await ravens.gm("gm money", company="The Ravens", amount=1300)
    question = await ravens.player.press(await ravens.player("inbox"), "Pay arrears")
    await ravens.player.press(question, "Pay them now")  # though the next payday will be short
    assert ravens.treasury() == 0
    assert "Nobody" in await ravens.player.refused("company pay")


async def test_the_unconscious_do_not_desert(ravens):
    await enlist(ravens, "Runa", loyalty=3)
    await ravens.player.pays("company spend", amount=5000, note="Ale")
    await ravens.gm("gm advance", amount=7)
    await ravens.gm("gm advance", amount=33, unit="hour")
    ravens.dice.script(*three_dice(11, 3, 18, 18))
    await ravens.gm("wound", merc="Runa", damage=12)
    await ravens.player("heal bandage", merc="Runa")
    assert "Runa went unpaid" in await ravens.gm("gm advance", unit="hour")


async def test_a_raise_buys_loyalty_from_the_payday_that_pays_it(ravens):
    await enlist(ravens, "Runa")
    await ravens.player("troop raise", merc="Runa", percent=29)
    assert "Loyalty 10" in await ravens.player("roster")
    await ravens.gm("gm advance", amount=2, unit="uke")
    assert "Loyalty 12" in await ravens.player("roster")
    await ravens.player("troop raise", merc="Runa", percent=-10)
    assert "Loyalty 11" in await ravens.player("roster")


async def test_a_loyalty_check_has_no_automatic_failure_and_none_at_twenty(ravens):
    await enlist(ravens, "Runa", loyalty=18)
    await enlist(ravens, "Orm", loyalty=20)
    await enlist(ravens, "Liv", "Entertainer", loyalty=10)
    ravens.dice.script(*three_dice(18, 12))
    card = await ravens.player("loyalty check", reason="Burn the barn")
    assert card.title == "Loyalty fails for 1 of 3 mercs"
    assert "Orm: Loyalty 20 needs no roll" in card
    assert "Liv: Loyalty 10 · Entertainer +1 = 11" in card


async def test_an_advance_stops_early_after_the_step_that_passes_20000_rolls(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="scout", count=60, hp=1000, npc=True)
    for number in range(1, 61):
        await ravens.gm("gm edit", merc=f"#{number}", field="wounds", value="900")
    digest = await ravens.gm("gm advance", amount=400)
    assert "stopped after 334 delukes" in digest  # 60 recovery rolls in each
    assert "Uke 42, deluke 7" in digest.footer


async def test_an_advance_of_nothing_names_no_limit(ravens):
    assert "must be 1 or more, not 0" in await ravens.gm.refused("gm advance", amount=0)

from tests.rulesets.traveller.play import LANCES, confirmed, enlist, weeks


async def test_a_force_of_three_thousand_is_run_by_the_group(lances):
    await enlist(lances, "Rifleman", 2_900)
    await enlist(lances, "Sniper", 100)
    before = lances.records()
    await confirmed(lances.player, "traveller promote", rank="Corporal", role="Rifleman", count=300)
    await confirmed(
        lances.player, "traveller promote", rank="Sergeant", role="Rifleman", from_rank="Corporal", count=90
    )
    await confirmed(lances.player, "traveller casualty", role="Rifleman", count=500)
    await confirmed(lances.player, "traveller discharge", role="Sniper", count=60)
    roster = await lances.player("roster")
    assert "2,440 recruits · Payroll Cr. 5,115,000 a month" in roster
    assert "2,400 Riflemen\nSergeant ×90 · Cr. 270,000\nCorporal ×210 · Cr. 525,000\nPrivate ×2,100 ·" in roster
    assert "Next ▶" not in roster.buttons
    snipers = await lances.player.pages(await lances.player.choose(roster, "List by name", "40 Snipers"))
    assert all(f"#{number} · Private" in snipers for number in range(2_901, 2_941))
    for _ in range(4):
        await lances.gm("gm undo")
    assert lances.records() == before
    assert "2,950 recruits went unpaid" in await weeks(lances, 4)


async def test_promotion_warns_of_missing_skills_and_goes_through(lances):
    await enlist(lances, "Rifleman", name="Vik")
    await enlist(lances, "Intelligence Analyst", name="Ren")
    assert "⚠️" not in await lances.player("traveller promote", rank="sergeant", merc="Ren")
    assert "have Tactics (military) 1." in await lances.player("traveller promote", rank="Sergeant", merc="Vik")
    card = await lances.player("traveller promote", rank="Captain", merc="Vik, Ren")
    assert card.title == "2 recruits promoted to Captain"
    assert "Leadership 1 (2 lack it)" in card
    assert "Gun Combat 0 (1 lack it)" in card
    await lances.gm("gm edit", merc="Vik", field="Skills", value="gun combat 1, Leadership 2, Tactics (naval) 1")
    assert "have Tactics (military) 1." in await lances.player("merc show", merc="Vik")
    await lances.gm("gm edit", merc="Vik", field="Skills", value="Gun Combat 1, Leadership 2, Tactics (Military) 1")
    card = await lances.player("merc show", merc="Vik")
    assert "⚠️" not in card
    assert (await lances.player.choose(card, "Give a rank", "Private")).title == "Vik made Private"


async def test_a_colonel_may_forgo_a_salary(lances):
    await enlist(lances, "Rifleman", name="Vik")
    assert "Forgo salary" not in (await lances.player("merc show", merc="Vik")).buttons
    await lances.player("traveller promote", rank="Colonel", merc="Vik")
    await lances.player.press(await lances.player("merc show", merc="Vik"), "Forgo salary")
    await weeks(lances, 4)
    assert lances.treasury() == 100_000
    assert "Payroll Cr. 10,000" in await lances.player.press(await lances.player("merc show", merc="Vik"), "Take")


async def test_a_demoted_colonel_takes_a_salary_again(lances):
    await enlist(lances, "Rifleman", name="Vik")
    await lances.player("traveller promote", rank="Colonel", merc="Vik")
    await lances.player.press(await lances.player("merc show", merc="Vik"), "Forgo salary")
    assert "Payroll Cr. 2,000" in await lances.player("traveller promote", rank="Private", merc="Vik")


async def test_equipment_is_changed_paid_for_and_put_back(lances):
    await enlist(lances, "Rifleman", 5)
    card = await lances.player("traveller equip", equipment="Gauss rifle", role="Rifleman", count=2, cost=1_500)
    assert card.title == "2 Riflemen equipped"
    assert "Equipment: Gauss rifle\nStandard for the type: Assault rifle" in await lances.player("merc show", merc="#2")
    assert "short" in await lances.player.refused("traveller equip", equipment="Armour", count=5, cost=50_000)
    await lances.player("traveller equip", equipment="Gauss rifle", role="Everyone", cost=1_500)
    assert lances.treasury() == 100_000 - 5 * 1_500
    await lances.player("traveller equip", equipment="Standard", merc="#2")
    assert "Equipment: Assault rifle, knife" in await lances.player("merc show", merc="#2")
    assert "already" in await lances.player.refused("traveller equip", equipment="standard", merc="#2")


async def test_an_order_that_fits_nobody_says_why(lances):
    assert "Nobody serves" in await lances.player.refused("traveller discharge", count=1)
    await enlist(lances, "Rifleman", 2)
    for options, cause in [
        ({}, "Say who"),
        ({"merc": "#1", "count": 2}, "not both"),
        ({"merc": "#1, Nemo"}, "no recruit called “Nemo”"),
        ({"role": "Sniper"}, "no serving type called “Sniper”"),
        ({"rank": "Major"}, "None of them is a Major"),
        ({"count": 3}, "from 1 to 2"),
        ({"count": 0}, "from 1 to 2"),
    ]:
        assert cause in await lances.player.refused("traveller casualty", **options)
    assert "To demote" in await lances.player.refused("traveller promote", rank="Private", role="Rifleman")
    assert "already Private" in await lances.player.refused("traveller promote", rank="Private", merc="#1")


async def test_only_the_company_gives_orders_and_a_stale_question_says_so(lances):
    await enlist(lances, "Rifleman", 3)
    await lances.rival("company found", name="Rivals")
    assert LANCES in await lances.rival.refused("traveller promote", rank="Major", merc="#1")
    question = await lances.player("traveller discharge", count=2)
    await lances.player("company invite", user=lances.rival)
    await lances.rival("company switch", company=LANCES)
    theirs = await lances.rival("traveller casualty", count=1)
    await lances.player("company remove", user=lances.rival)
    assert "Only the players" in await lances.rival.press(theirs, "Record", refused=True)
    await confirmed(lances.player, "traveller casualty", merc="#3")
    assert "stale" in await lances.player.press(question, "Discharge", refused=True)
    assert "no longer serves: dead" in await lances.player.refused("traveller promote", rank="Major", merc="#3")

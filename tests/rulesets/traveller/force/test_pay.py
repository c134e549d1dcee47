from tests.rulesets.traveller.play import LANCES, check, confirmed, enlist, weeks


async def test_the_worked_salary_in_full_and_on_shares(lances):
    await check(lances, [5, 5, 2, 1], "Sniper", trait="Tough +10%", pay="+10%")
    await weeks(lances, 1)
    await lances.player("traveller sign", role="Sniper", count=1)
    await lances.player("traveller scheme", shares=True)
    await lances.player("traveller sign", role="Sniper", count=1)
    await lances.player("traveller promote", rank="Sergeant", role="Sniper")
    assert "Cr. 5,125 a month\n" in await lances.player("merc show", merc="#1")
    assert "Cr. 2,562 a month · 4 shares" in await lances.player("merc show", merc="#2")


async def test_each_trait_and_offer_sets_the_salary(lances):
    await lances.gm("traveller world", name="Landfall", uwp="A667980-9")
    traits = {"Tough +10%": 2500, "Tough +20%": 3000, "Weak -10%": 2000, "Weak -20%": 2000}
    offers = {"10": 2200, "25": 2500, "50": 3000, "100": 4000, "-10": 1800, "-25": 1500, "-50": 1000}
    await lances.player("sheet set", stat="Admin", value="11")
    for option, rows in (("trait", traits), ("pay", offers)):
        for typed, salary in rows.items():
            card = await lances.player("traveller recruit", role="Rifleman", **{option: typed})
            assert f"Cr. {salary:,} a month each" in card


async def test_salaries_are_paid_as_the_month_ends_and_pro_rata(lances):
    await enlist(lances, "Rifleman", 2)
    await weeks(lances, 3)
    await enlist(lances, "Sniper")
    assert lances.treasury() == 100_000
    assert "Payday in 1 week: Cr. 4,750" in await lances.player("clock")
    card = await weeks(lances, 1)
    assert "Month 2, week 1" in card
    assert "salaries Cr. 4,750" in card
    await lances.gm("gm advance", unit="month")
    assert lances.treasury() == 100_000 - 4_750 - 7_000


async def test_what_cannot_be_paid_becomes_arrears(lances):
    await enlist(lances, "Rifleman", 53)
    assert "The treasury is Cr. 6,000 short" in await lances.player("company show")
    card = await weeks(lances, 4)
    assert "3 recruits went unpaid. Arrears: Cr. 6,000." in card
    assert lances.treasury() == 0
    assert "Arrears Cr. 2,000" in await lances.player("merc show", merc="#53")
    await lances.gm("gm money", company=LANCES, amount=7_000)
    assert "Pay arrears" not in card.buttons
    question = await lances.player.press(await lances.player("inbox"), "Pay arrears")
    await lances.player.press(question, "Pay them now")
    assert lances.treasury() == 1_000


async def test_the_months_salary_goes_to_next_of_kin_once(lances):
    await enlist(lances, "Sniper", name="Vik")
    await enlist(lances, "Rifleman")
    await weeks(lances, 1)
    card = await confirmed(lances.player, "traveller casualty", merc="vik")
    assert "To next of kin, on payday: Cr. 3,000" in card
    await weeks(lances, 7)
    assert lances.sql("SELECT amount, note FROM ledger WHERE amount < 0") == [
        (-3_000, "To the next of kin of Vik"),
        (-2_000, "Salaries of 1 recruit"),
        (-2_000, "Salaries of 1 recruit"),
    ]


async def test_the_discharged_are_paid_for_the_weeks_that_they_served(lances):
    await enlist(lances, "Rifleman", 3)
    await weeks(lances, 3)
    assert "Final pay, on payday: Cr. 1,500" in await confirmed(lances.player, "merc dismiss", merc="#1")
    await weeks(lances, 1)
    await confirmed(lances.player, "traveller discharge", role="Everyone")
    await weeks(lances, 4)
    assert lances.treasury() == 100_000 - 1_500 - 4_000


async def test_debts_to_the_dead_and_the_discharged_do_not_lapse(lances):
    await lances.gm("gm money", company=LANCES, amount=-100_000)
    await enlist(lances, "Rifleman", 2)
    await weeks(lances, 4)
    assert "Arrears of Cr. 2,000 still wait" in await confirmed(lances.player, "traveller discharge", merc="#1")
    await confirmed(lances.player, "traveller casualty", merc="#2")
    assert "Arrears: Cr. 6,000" in await weeks(lances, 4)
    await lances.gm("gm money", company=LANCES, amount=6_500)
    await lances.player("company pay")
    assert lances.treasury() == 500


async def test_a_salary_counts_for_the_weeks_that_it_held(lances):
    await enlist(lances, "Rifleman", name="Ilse")
    await lances.player("traveller promote", rank="Col.", merc="Ilse")
    await weeks(lances, 3)
    await lances.player("traveller promote", rank="pvt", merc="Ilse")
    assert "salaries Cr. 8,000" in await weeks(lances, 1)  # 10,000 × ¾ + 2,000 × ¼
    await weeks(lances, 1)
    await lances.gm("gm edit", merc="Ilse", field="Base salary", value="KCr6")
    await weeks(lances, 1)
    await lances.player("traveller promote", rank="Colonel", merc="Ilse")
    await weeks(lances, 1)
    await lances.player.press(await lances.player("merc show", merc="Ilse"), "Forgo salary")
    assert "salaries Cr. 5,500" in await weeks(lances, 1)  # (2,000 + 6,000 + 14,000 + 0) × ¼


async def test_money_and_dms_do_not_break_from_their_numbers(lances):
    card = await lances.player("table", name="Recruits")
    assert "Cr.\N{NO-BREAK SPACE}3,000 a month · DM\N{NO-BREAK SPACE}+0" in card.raw

"""What costs money asks before it makes a payday short, and a short payday offers a remedy."""

from tests.rulesets.traveller.play import LANCES, check, enlist, weeks


async def test_a_sign_button_takes_only_those_whom_the_treasury_can_pay(lances):
    await check(lances, [4, 4, 5, 1])
    await lances.gm("gm money", company=LANCES, amount=-93_000)
    ended = await weeks(lances, 1)
    assert "can pay a month's salary to 3 of the 5 Riflemen" in ended
    assert "Sign 3 Riflemen for Cr. 6,000 a month" in ended.buttons
    question = await lances.player("traveller sign", role="Rifleman")
    assert "from Cr. 0 to Cr. 10,000 a month" in question
    assert "Cr. 500 short" in question  # three weeks of five salaries are 7,500
    assert "Nobody serves" in await lances.player("roster")
    assert "5 Riflemen sign" in await lances.player.press(question, "Sign them")


async def test_promoting_equipping_and_drawing_ask_before_payday_falls_short(lances):
    await enlist(lances, "Rifleman", 40)  # 80,000 a month, of 100,000
    assert "Cr. 20,000 short" in await lances.player("traveller promote", rank="Colonel", count=5)
    question = await lances.player("traveller equip", equipment="Gauss rifle", role="Rifleman", cost=600)
    assert "It costs Cr. 24,000" in question and "Cr. 4,000 short" in question
    assert lances.treasury() == 100_000
    await lances.player.press(question, "Pay Cr. 24,000")
    assert lances.treasury() == 76_000
    await lances.gm("traveller payout", revenue=34_000)
    await lances.gm("gm money", company=LANCES, amount=-25_000)
    assert "Cr. 5,000 short" in await lances.player("traveller draw", amount=10_000)


async def test_a_short_payday_offers_to_discharge_just_enough(lances):
    await enlist(lances, "Rifleman", 52)
    await weeks(lances, 2)
    question = await lances.player.choose(await lances.player("inbox"), "Discharge enough", "Riflemen")
    assert question.title == "Discharge 4 Riflemen?"  # 4,000 short, and each saves half of 2,000
    await lances.player.press(question, "Discharge")
    await weeks(lances, 2)
    assert lances.treasury() == 0
    assert "Arrears" not in await lances.player("inbox")


async def test_the_rosters_forms_give_orders_to_some_of_a_type(lances):
    await enlist(lances, "Rifleman", 6)
    press = lances.player.press
    orders = await lances.player.choose(await lances.player("roster"), "Promote, train", "6 Riflemen")
    assert "2 Riflemen promoted to Corporal" in await press(orders, "Promote", answer="corporal", count="2")
    assert "Paid Cr. 300" in await press(orders, "Equip", answer="Laser", cost="100", count="3")
    assert "asks to train 6 Riflemen in Medic 1" in await press(orders, "Train", answer="Medic 1")
    assert "whole number" in await press(orders, "Discharge", answer="some", refused=True)
    question = await press(orders, "Record deaths", answer="2", cause="a mine")
    assert "Cause: a mine" in await press(question, "Record")


async def test_moving_to_a_full_salary_that_the_treasury_cannot_pay_asks_first(lances):
    await lances.player("traveller scheme", shares=True)
    await enlist(lances, "Rifleman", 40)  # 40,000 a month on shares, which leaves 60,000
    question = await lances.player.press(await lances.player("traveller scheme", shares=False), "Move")
    assert "the payroll is Cr. 80,000, which the treasury cannot cover" in question
    assert "will move to full salary" in await lances.player.press(question, "Move them")


async def test_the_card_that_makes_a_near_payday_short_offers_the_remedy(lances):
    await enlist(lances, "Rifleman", 40)
    await weeks(lances, 3)
    card = await lances.gm("gm money", company=LANCES, amount=-21_000)
    assert "Cr. 1,000 short" in card
    assert "Discharge enough to meet payday…" in card.menus


async def test_paying_arrears_is_advised_only_if_payday_can_still_be_met(lances):
    await enlist(lances, "Rifleman", 52)  # 104,000 a month, of 100,000
    await weeks(lances, 4)
    for gift, style in ((4_000, "plain"), (104_000, "primary")):
        await lances.gm("gm money", company=LANCES, amount=gift)
        [button] = [one for one in (await lances.player("inbox")).controls if one.get("label") == "Pay arrears"]
        assert (button["style"] == 1) == (style == "primary")

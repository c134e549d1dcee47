from tests.rulesets.traveller.play import LANCES, confirmed, enlist, weeks

# The increase in salary, and the shares.
RANKS = {
    "Private": (0, 1),
    "Lance Corporal": (0, 2),
    "Corporal": (500, 3),
    "Lance Sergeant": (500, 3),
    "Sergeant": (1000, 4),
    "Gunnery Sergeant": (1500, 4),
    "Sergeant Major": (2000, 5),
    "Lieutenant": (2000, 5),
    "Captain": (3000, 7),
    "Major": (4000, 8),
    "Lieutenant Colonel": (6000, 9),
    "Colonel": (8000, 10),
}


async def test_the_worked_payout(lances):
    await lances.player("traveller scheme", shares=True)
    await enlist(lances, "Rifleman", 5)
    for role, rank in (("Sniper", "Sergeant"), ("Special Forces Soldier", "Lieutenant")):
        await enlist(lances, role)
        await lances.player("traveller promote", rank=rank, role=role)
    await confirmed(lances.player, "traveller casualty", role="Rifleman", count=1)
    await lances.player.pays("company spend", amount=19_000, note="Passage")  # and 1,000 is due to next of kin
    card = await lances.gm("traveller payout", revenue=100_000)
    assert "15 shares of Cr. 2,666\nThe commander keeps Cr. 40,010" in card
    assert "Lieutenant Special Forces Soldier · 7 shares · Cr. 18,662" in card
    assert "Sergeant Sniper · 4 shares" in card
    assert "Private Rifleman ×4 · 1 share · Cr. 2,666 each" in card
    assert lances.treasury() == 100_000 + 40_010 + 1_000


async def test_every_rank_has_its_increase_and_shares_and_skill_bumps_stop_at_colonel(lances):
    await enlist(lances, "Rifleman", name="Salaried")
    await lances.player("traveller scheme", shares=True)
    for level in range(1, 5):
        await enlist(lances, "Rifleman", name=f"Level {level}")
        if level > 1:
            await lances.gm("gm edit", merc=f"Level {level}", field="Primary skill", value=str(level))
    ladder = [shares for _, shares in RANKS.values()] + [10, 10]
    for rung, (rank, (increase, _)) in enumerate(RANKS.items()):
        if rung:
            await lances.player("traveller promote", rank=rank, role="Everyone")
        assert f"Cr. {2000 + increase:,} a month" in await lances.player("merc show", merc="Salaried")
        for level, bump in {1: 0, 2: 1, 3: 1, 4: 2}.items():
            card = await lances.player("merc show", merc=f"Level {level}")
            assert f"Cr. {(2000 + increase) // 2:,} a month · {ladder[rung + bump]} share" in card


async def test_a_shortfall_carries_forward_and_no_cost_comes_off_twice(lances):
    await enlist(lances, "Rifleman", 60)
    await weeks(lances, 4)
    card = await lances.gm("traveller payout", revenue=70_000)
    assert "Salaries and expenses Cr. 120,000\nNo profit. The shortfall of Cr. 50,000 carries forward." in card
    await lances.player.press(card, "Pay arrears")
    card = await lances.gm("traveller payout", revenue=80_000, company=LANCES)
    assert "Profit Cr. 30,000\nNobody holds a share.\nThe commander keeps Cr. 30,000" in card
    assert "Salaries and expenses Cr. 0" in await lances.gm("traveller payout", revenue=1)


async def test_neither_shares_nor_a_draw_are_expenses(lances):
    await lances.player.press(await lances.player("traveller scheme"), "Change to the share scheme")
    await enlist(lances, "Rifleman")
    await lances.player("company invite", user=lances.rival)
    card = await lances.gm("traveller payout", revenue=10_001)
    assert "Only the captain" in await lances.rival.press(card, "Draw Cr. 5,001", refused=True)
    assert "undrawn profit is Cr. 5,001" in await lances.player.refused("traveller draw", amount=5_002)
    assert "Undrawn profit Cr. 1,001" in await lances.player("traveller draw", amount=4_000)
    assert lances.treasury() == 101_001
    assert "Profit Cr. 500" in await lances.gm("traveller payout", revenue=500)


async def test_a_recruit_keeps_the_scheme_on_which_they_signed(lances):
    await lances.player("traveller scheme", shares=True)
    await enlist(lances, "Rifleman")
    await lances.player("traveller scheme", shares=False)
    assert "already" in await lances.player.refused("traveller scheme", shares=False)
    await enlist(lances, "Rifleman")
    assert "Private ×2 · Cr. 3,000 · 1 on shares" in await lances.player("roster")
    assert "1 share of Cr. 500" in await lances.gm("traveller payout", revenue=1_000)


async def test_a_payout_takes_off_this_months_salaries_once(lances):
    await lances.player("traveller scheme", shares=True)
    await enlist(lances, "Rifleman", 30)
    await weeks(lances, 3)
    assert "Salaries and expenses Cr. 22,500" in await lances.gm("traveller payout", revenue=50_000)
    await confirmed(lances.player, "traveller casualty", count=2)
    assert "Salaries and expenses Cr. 500\n" in await lances.gm("traveller payout", revenue=50_000)
    await weeks(lances, 1)
    assert "Salaries and expenses Cr. 7,000\nProfit" in await lances.gm("traveller payout", revenue=50_000)


async def test_the_whole_force_moves_to_shares_as_the_next_month_begins(lances):
    await enlist(lances, "Rifleman", 30)
    await weeks(lances, 1)
    changed = await lances.player.press(await lances.player("traveller scheme"), "Change to the share scheme")
    assert "Move 30 recruits to the share scheme" in (await lances.gm("traveller payout", revenue=1)).buttons
    await lances.player.press(changed, "Move 30 recruits")
    early = await lances.gm("traveller payout", revenue=100_000)
    assert "Nobody holds a share" in early
    assert "The shares of 30 recruits begin at the start of Month 2, in 3 weeks" in early
    payday = await weeks(lances, 3)
    assert "30 Riflemen moved to the share scheme" in payday
    assert "salaries Cr. 60,000" in payday
    assert "30 shares of Cr. 1,000" in await lances.gm("traveller payout", revenue=105_000)
    assert "salaries Cr. 30,000" in await weeks(lances, 4)


async def test_leaving_the_scheme_before_a_payout_gains_nothing_and_can_be_called_off(lances):
    await lances.player("traveller scheme", shares=True)
    await enlist(lances, "Rifleman", 2)
    await lances.player.press(await lances.player("traveller scheme", shares=False), "Move 2 recruits")
    assert "2 shares of Cr. 250" in await lances.gm("traveller payout", revenue=1_000)
    assert "called off" in await lances.player("traveller scheme", shares=True)
    await weeks(lances, 4)
    assert "Private ×2 · Cr. 2,000 · on shares" in await lances.player("roster")

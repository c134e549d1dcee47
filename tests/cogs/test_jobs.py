import pytest

from tests.harness import three_dice


async def search(table, *rolls, site=2, length=(2, 2), **options):
    table.dice.script(*three_dice(*rolls), *(site, *length) * len(rolls))
    return await table.player("job search", **options)


@pytest.fixture
async def company(ravens):
    """With a payroll of ₡1,188."""
    await ravens.gm("gm enlist", company="The Ravens", role="scout", name="Runa", loyalty=10)
    await ravens.gm("gm enlist", company="The Ravens", role="scout", name="Orm", loyalty=10)
    return ravens


async def at_boundary(table, target, **options):
    for roll, verdict in ((target, "success by 0"), (target + 1, "failure by 1")):
        card = await search(table, *[roll] * options.get("jobs", 1), **options)
        assert card.text.count(verdict) == options.get("jobs", 1), options
        await table.gm("gm undo")


async def test_each_modifier_at_its_boundary(ravens):
    for option, rows in {
        "advertising": {25: 1, 250: 2, 2500: 3},
        "time": {"4 delukes": 0, "2": -1, "1 deluke": -2, "½": -3, "1/4 Deluke": -4},
        "pay": {"modest": 2, "fair": 0, "rich": -2, "princely": -4},
        "jobs": {2: -1, 4: -3},
    }.items():
        for value, modifier in rows.items():
            await at_boundary(ravens, 10 + modifier, **{option: value})
    for bonus in (1, 5, 0):
        await ravens.gm("job qualify", company="The Ravens", bonus=bonus)
        await at_boundary(ravens, 10 + bonus)
    await ravens.gm.refused("job qualify", company="The Ravens", bonus=6)
    for modifier, size in enumerate(("Thorp", "Hamlet", "Village", "Town", "City", "Borough", "Metropolis"), -3):
        await ravens.gm("gm settlement", name="Eikby", size=size)
        await at_boundary(ravens, 10 + modifier)


async def test_advertising_is_paid_whatever_the_result(ravens):
    assert "₡0, ₡25, ₡250 or ₡2,500" in await ravens.player.refused("job search", advertising=30)
    await search(ravens, 17, advertising=250)
    assert ravens.treasury() == 4750


async def test_time_is_booked(ravens):
    for _ in range(4):
        await search(ravens, 17, time="1/4")
    assert "Uke 1, deluke 2" in await ravens.player.refused("job search", time="1/4")
    await ravens.gm("gm advance")
    await search(ravens, 17)
    await ravens.gm("gm advance", amount=3)
    await ravens.player.refused("job search")
    await ravens.gm("gm advance")
    await search(ravens, 17)


async def test_a_job_is_found_marched_to_worked_and_paid(company):
    found = await search(company, 10)
    assert "20 rôst from Eikby · 4 delukes · ₡1,188" in found and "for Thane" in found
    assert "opens on Uke 1, deluke 4" in await company.player.refused("job accept", job="Hunt the outlaw Skjegg")
    await company.player.press(await company.gm("gm advance", amount=3), "Accept and march")
    assert "The work begins" in await company.gm("gm advance")
    assert "3/4 delukes worked" in await company.gm("gm advance", amount=3)
    due = await company.gm("gm advance")
    assert "the work is finished" in due
    await company.player.choose(due, "Resolve", "triumph", refused=True)
    await company.gm.choose(due, "Resolve", "triumph")
    assert company.treasury() == 5000  # one payday, and a fee as large
    assert (await company.player("roster")).text.count("Loyalty 11") == 2


@pytest.mark.parametrize(("outcome", "fee", "loyalty"), [("done", 1039, 10), ("failed", 0, 10), ("botched", 0, 9)])
async def test_half_the_company_earns_half_the_fee_whatever_its_raises(company, outcome, fee, loyalty):
    await company.player.press(await search(company, 4, time="1", pay="princely"), "Accept:")
    await company.player.press(await company.player("merc dismiss", merc="Orm"), "Dismiss")
    await company.player("troop raise", merc="Runa", percent=100)
    [job] = await company.gm.suggested("job resolve", "job")
    await company.gm("job resolve", job=job, outcome=outcome)
    assert company.treasury() == 5000 + fee  # 3.5 × 594 × 4/8
    assert f"Loyalty {loyalty}" in await company.player("roster")


async def test_the_payroll_counts_as_300_at_least(ravens):
    assert "₡300" in await search(ravens, 10)


async def test_an_offer_lapses_after_a_half_uke_or_when_the_search_is_walked_out_on(ravens):
    found = await search(ravens, 8, time="1")
    assert "lapsed" not in await ravens.gm("gm advance", amount=3)
    assert "has lapsed" in await ravens.gm("gm advance")
    await ravens.player.press(found, "Accept", refused=True)
    await search(ravens, 8)
    assert "Left behind unsigned: the job" in await ravens.player("travel go", destination="Nes", distance=5)


async def test_companies_compete_for_a_board_and_hold_one_job_at_a_time(ravens):
    await ravens.rival("company found", name="The Wolves")
    notice = await ravens.gm("job post", task="Rats", fee=70, delukes=3, deadline=2, locale="the gates")
    await ravens.gm("job post", task="Bats", fee=50, delukes=1)
    assert "posted at the gates" in await ravens.player("job board")
    await ravens.rival.press(notice, "Accept")
    assert "has been taken" in await ravens.player.press(notice, "Accept", refused=True)
    assert "one job at a time" in await ravens.rival.refused("job accept", job="Bats")

    await ravens.rival.press(await ravens.rival("job abandon"), "Abandon")
    await ravens.player("job accept", job="rats")
    assert "its deadline has passed" in await ravens.gm("gm advance", amount=2)
    await ravens.gm("job resolve", job="Rats", outcome="done")
    assert ravens.treasury() == 5070
    await ravens.gm("job withdraw", job="Bats")
    assert "Nothing is posted" in await ravens.player("job board")


async def test_a_finished_jobs_fee_holds_while_it_waits_for_the_gm(company):
    taken = await company.player.press(await search(company, 4, time="1"), "Accept:")
    await company.player.press(taken, "March to")
    due = await company.gm("gm advance", amount=5)
    await company.player.press(await company.player("merc dismiss", merc="Orm"), "Dismiss")
    assert "The Ravens: held" in await company.gm("job list")
    assert "₡1,188" in await company.gm.choose(due, "Resolve", "done")


async def test_an_old_menu_does_not_pay_a_jobs_next_holder(ravens):
    await ravens.rival("company found", name="The Wolves")
    notice = await ravens.gm("job post", task="Watch", fee=9000, delukes=1)
    await ravens.player.press(notice, "Accept")
    due = await ravens.gm("gm advance")
    await ravens.player.press(await ravens.player("job abandon"), "Abandon")
    await ravens.rival.press(notice, "Accept")
    assert "Another company" in await ravens.gm.choose(due, "Resolve", "done", refused=True)


async def test_looking_for_work_shows_the_chances_first_and_a_failure_leads_on(ravens):
    before = ravens.dump()
    card = await ravens.player.press(await ravens.player("company show"), "Look for work")
    assert [o["label"] for o in card.menus["Pay: fair"]["options"]] == [
        "Modest: 74%",
        "Fair: 50%",
        "Rich: 26%",
        "Princely: 9%",
    ]
    card = await ravens.player.choose(await ravens.player.choose(card, "Pay", "Modest"), "Haste", "1/2")
    assert ravens.dump() == before
    ravens.dice.script(*three_dice(10))
    failed = await ravens.player.press(card, "Search (38%)")
    assert failed.title == "The Ravens find no work in Eikby"
    assert (await ravens.player.press(failed, "Look again")).title == "Look for work in Eikby?"


async def test_no_work_is_done_in_battle_or_with_everyone_left_in_town(ravens):
    gm, player = ravens.gm, ravens.player
    await gm("gm enlist", company="The Ravens", role="Scout", name="Runa")
    await gm("job post", task="Watch", fee=700, delukes=2)
    await player("job accept", job="Watch")
    await player("troop leave", merc="Runa")
    assert "no work is done on “Watch”" in await gm("gm advance")
    await player("troop rejoin", merc="Runa")
    await gm("battle force", name="Wolves", role="Militia")
    await gm("battle start", company="The Ravens", enemy="Wolves")
    await gm("gm advance")
    assert "Only 0 of its 2 delukes were worked" in await gm("job resolve", job="Watch", outcome="done")


async def test_the_absent_and_the_unpaid_raise_no_fee(ravens):
    for name in ("Runa", "Liv", "Orm"):
        await ravens.gm("gm enlist", company="The Ravens", role="Infantry", name=name, loyalty=25)
    await ravens.player.pays("company spend", amount=5000 - 2 * 616, note="Ale")
    await ravens.gm("gm advance", unit="uke")
    await ravens.player("troop leave", merc="Liv")
    ravens.dice.script(*three_dice(5), 1, 4, 4)
    assert "8 delukes · ₡1,232" in await ravens.player("job search")  # twice Runa's 616

"""The inbox, pings, patience and quarters, through Discord."""

import pytest

from tests.harness import three_dice


@pytest.fixture
async def daily(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="Scout", name="Runa", loyalty=12)
    await ravens.gm("campaign schedule", mode="auto", every="1d")
    return ravens


async def take_a_days_work(table):
    await table.gm("job post", task="Watch the gate", fee=700, delukes=1)
    await table.player("job accept", job="Watch the gate")


async def test_the_inbox_is_worst_first_and_paged_with_each_ones_buttons(daily):
    gm, player = daily.gm, daily.player
    await gm("gm enlist", company="The Ravens", role="Cavalry", count=4)
    await gm("gm advance", amount=4)
    daily.dice.script(*three_dice(10))
    await player("hire", role="Archer")
    daily.dice.script(*three_dice(3))
    await gm("wound", merc="Runa", damage=6)
    inbox = await player("inbox")
    order = [inbox.text.index(words) for words in ("Runa could die", "Payday in 4 delukes", "to be signed")]
    assert inbox.private and order == sorted(order)
    assert [label.split()[0] for label in inbox.buttons[:4]] == ["Triage", "Infirmary", "Let", "Hire"]
    assert "Since you last looked" in inbox and "Runa takes 6 damage" in inbox and "recruit" not in inbox
    assert "Look for work…" in (await player.press(inbox, "Next ▶")).buttons
    await player.press(await player("inbox"), "Triage")
    assert "Since you last looked" not in await player("inbox")
    assert "/company found" in await daily.rival("inbox")


async def test_finished_work_pings_the_gm_and_waits_in_their_inbox(daily):
    await take_a_days_work(daily)
    digest = await daily.next_day()
    assert f"<@{daily.gm.id}>" in digest.message.content
    later = await daily.next_day()
    assert "resolve “Watch the gate”" in later and not later.message.content
    assert "Resolve as done" not in (await daily.player.press(later, "Inbox")).buttons
    inbox = await daily.gm.press(later, "Inbox")
    assert f"Waits on <@{daily.gm.id}>" in inbox
    await daily.gm.press(inbox, "Resolve as done")
    assert daily.treasury() == 5700


async def test_patience_says_what_it_will_do_pings_once_more_and_does_it(daily):
    await daily.gm("campaign set", setting="patience", value="3")
    await take_a_days_work(daily)
    cards = [await daily.next_day()]
    await daily.gm("gm advance")  # which does not count
    cards += [await daily.next_day() for _ in range(3)]
    assert "resolved as done in 3 ticks" in cards[0] and "resolved as done at the next tick" in cards[2]
    assert [f"<@{daily.gm.id}>" in card.message.content for card in cards] == [True, False, True, False]
    assert "finished “Watch the gate”: a fee of ₡700" in cards[3] and daily.treasury() == 5700


async def test_a_payday_that_cannot_be_met_is_told_from_a_half_uke_before(daily):
    await daily.player.pays("company spend", amount=4900, note="Ale")
    cards = [await daily.next_day() for _ in range(7)]
    assert ["₡494 short" in card for card in cards] == [False] * 3 + [True] * 4
    assert [bool(card.message.content) for card in cards] == [False, False, False, True, False, False, True]


async def test_anyone_can_turn_their_own_pings_off(daily):
    await daily.player.press(await daily.player("inbox"), "Turn my pings off")
    assert not (await daily.gm("wound", merc="Runa", damage=9)).message.content
    await daily.player.press(await daily.player("inbox"), "Turn my pings on")
    await daily.gm("gm enlist", company="The Ravens", role="Scout", name="Liv")
    assert (await daily.gm("wound", merc="Liv", damage=9)).message.content == f"<@{daily.player.id}>"


async def test_a_tick_that_could_kill_a_players_character_is_held_only_so_often(daily):
    await daily.gm("campaign set", setting="patience", value="2")
    await daily.player("troop join", role="Infantry", name="Hakon")
    await daily.gm("gm edit", merc="Hakon", field="Condition", value="dying")
    first, second, third = [await daily.next_day() for _ in range(3)]
    for held in (first, second):
        assert held.title == "A deluke is held" and "Hakon could die" in held and "deluke 1" in held.footer
        assert {f"<@{daily.player.id}>", f"<@{daily.gm.id}>"} == set(held.message.content.split())
    assert "1 more tick can be held" in first and "The next tick will not wait" in second
    assert third.title == "A deluke passes"
    assert "The clock has moved" in await daily.gm.press(second, "Advance", refused=True)


async def test_a_reminder_tells_who_could_die_and_what_waits_on_the_gm(daily):
    await take_a_days_work(daily)
    await daily.gm("gm advance")
    await daily.gm("gm edit", merc="Runa", field="Condition", value="fading")
    await daily.gm("campaign schedule", mode="remind")
    reminder = await daily.next_day()
    assert "Runa could die" in reminder and "resolve “Watch the gate”" in reminder
    assert reminder.buttons[:2] == ["Advance", "Inbox"]


async def test_a_worse_infection_is_warned_of(daily):
    await daily.gm.adopt("[healing.surgery]\ninfection_harm = 5")
    for field, value in (("Wounds", "16"), ("Condition", "infected")):
        await daily.gm("gm edit", merc="Runa", field=field, value=value)
    assert "Runa could die" in await daily.player("inbox")


async def test_a_long_advance_offers_nothing_that_has_lapsed(ravens):
    ravens.dice.script(*three_dice(5))
    await ravens.player("job search")
    digest = await ravens.gm("gm advance", amount=9)
    assert "has lapsed" in digest and digest.buttons == ["Inbox"]


async def test_quarters_cost_nothing_and_leaving_pays_the_rest_of_the_uke(daily):
    gm, player = daily.gm, daily.player
    await player.pays("baggage rent", item="Wagon, 1 Draft Horse")
    await player("company quarters")
    assert "in quarters" in await player.refused("hire", role="Scout")
    assert "half-uke at least" in await player.refused("company quarters")
    digest = await gm("gm advance", amount=10)
    assert daily.treasury() == 5000 and not digest.message.content
    assert "Paid ₡446 for the 6 delukes" in await player.press(await player("inbox"), "Leave quarters")


async def test_quarters_within_a_paid_uke_are_left_for_nothing_and_refused_to_the_busy(daily):
    await daily.player("company quarters")
    await daily.gm("gm advance", amount=4)
    assert "paid for already" in await daily.player("company quarters")
    await daily.gm("gm edit", merc="Runa", field="Condition", value="bleeding")
    assert "Runa could die" in await daily.player.refused("company quarters")
    await take_a_days_work(daily)
    assert "with a job" in await daily.player.refused("company quarters")


async def test_a_lieutenant_finds_and_works_a_job_where_only_the_books_are_kept(daily):
    await daily.gm("job post", task="Hold the mill", fee=700, delukes=1, site="The mill", distance=30)
    await daily.player("company lieutenant", duty="everything")
    await daily.next_day()
    assert "the work on “Hold the mill” is finished" in await daily.next_day()
    assert "Set out for The mill" in (await daily.player("inbox")).text.replace("set out", "Set out")


async def test_a_long_tick_stops_before_it_could_kill_a_players_character(daily):
    """He is in no danger as it begins, and is dying after a round that the defaults fight."""
    await daily.gm("campaign set", setting="patience", value="1")
    await daily.gm("campaign schedule", mode="auto", unit="uke")
    await daily.player("troop join", role="Infantry", name="Hakon")
    await daily.gm("gm edit", merc="Hakon", field="HP", value="1")
    await daily.gm("battle force", name="Wolves", role="Infantry", count=40)
    await daily.gm("battle start", company="The Ravens", enemy="Wolves")
    digest = await daily.next_day()
    assert digest.title == "The rest of the tick is held" and "Hakon could die" in digest
    assert "deluke 2" in digest.footer


async def test_a_company_of_fighters_is_told_that_nobody_has_tactics(ravens):
    assert "Tactics" not in await ravens.player("inbox")
    await ravens.gm("gm enlist", company="The Ravens", role="Infantry")
    await ravens.player.press(await ravens.player("inbox"), "Fill in the sheet", answer="Tactics 12")
    assert "Tactics," not in await ravens.player("inbox")


async def test_quarters_that_cannot_be_left_say_why(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="Infantry")
    await ravens.player.pays("company spend", amount=5000, note="Ale")
    await ravens.player("company quarters")
    await ravens.gm("gm advance", amount=8)
    assert "Leaving takes ₡616 in wages" in await ravens.player("inbox")
    assert "No reading the job board" in await ravens.player.refused("job board")


async def test_a_company_that_can_neither_work_nor_search_is_told_when_it_can(ravens):
    ravens.dice.script(*three_dice(18))
    await ravens.player("job search")
    card = await ravens.player("company show")
    assert "Map" in card.buttons and "The next search can begin on Uke 1" in await ravens.player("inbox")

"""Warnings that come in time and survive undo, and the inbox's telling of an absence."""

import pytest

from tests.harness import three_dice


@pytest.fixture
async def daily(ravens):
    for name in ("Runa Ketilsdottir", "Liv"):
        await ravens.gm("gm enlist", company="The Ravens", role="Scout", name=name, loyalty=12)
    await ravens.gm("campaign schedule", mode="auto", every="1d")
    return ravens


async def dying(table, name):
    return await table.gm("gm edit", merc=name, field="Condition", value="dying")


async def test_each_dying_merc_is_shown_and_pings_even_after_an_undo(daily):
    ping = f"<@{daily.player.id}>"
    first = await dying(daily, "Liv")
    assert "Liv could die" in first and "Infirmary" in first.buttons and first.message.content == ping
    second = await dying(daily, "Runa")  # hired before the first
    assert "could die" in second and second.message.content == ping
    assert "could die" not in await daily.gm("gm money", company="The Ravens", amount=5, note="Luck")
    await daily.gm("gm undo")
    await daily.gm("gm undo")
    assert (await dying(daily, "Runa")).message.content == ping


async def test_a_card_that_makes_payday_short_says_so(daily):
    await daily.gm("gm advance", amount=7)
    assert "short" in await daily.gm("gm enlist", company="The Ravens", role="Cavalry", count=9)


async def test_undo_takes_back_a_ticks_pings_and_its_count_of_patience(daily):
    await daily.gm("campaign set", setting="patience", value="2")
    await daily.gm("job post", task="Watch the gate", fee=700, delukes=1)
    await daily.player("job accept", job="Watch the gate")
    await daily.next_day()
    await daily.gm("gm undo")
    replayed = await daily.next_day()
    assert f"<@{daily.gm.id}>" in replayed.message.content and "in 2 ticks" in replayed
    await daily.next_day()
    assert "finished “Watch the gate”" in await daily.next_day()
    await daily.gm("gm undo")
    assert "at the next tick" in await daily.gm("inbox")


async def test_a_clock_that_does_not_tick_by_itself_promises_no_default(daily):
    await daily.gm("campaign set", setting="patience", value="1")
    await daily.gm("job post", task="Watch the gate", fee=700, delukes=1)
    await daily.player("job accept", job="Watch the gate")
    assert "With no answer" in await daily.next_day()
    await daily.gm("campaign schedule", mode="manual")
    inbox = await daily.gm("inbox")
    assert "Watch the gate" in inbox and "With no answer" not in inbox


async def test_a_briefing_tells_every_death_and_sums_up_the_rest_until_it_is_read(daily):
    gm, player = daily.gm, daily.player
    await gm("wound", merc="Liv", damage=100)
    await gm("company earn", amount=6000, note="A dragon")
    for _ in range(32):
        await gm("company earn", amount=1, note="A song")
    await gm("gm undo")
    await player("company spend", amount=10, note="Ale")  # acting is not reading
    inbox = await player("inbox")
    assert "Losses since you last looked" in inbox and "Liv" in inbox
    assert "32 fees earned · ₡11,031 came in · ₡10 went out" in inbox
    everything = await player.press(inbox, "Everything that happened")
    assert "A dragon" in everything and "₡10" in await player.press(everything, "Later")
    again = await player("inbox")
    assert "last looked" not in again and "A dragon" in await player.press(again, "Last briefing")
    await gm("company earn", amount=7, note="A riddle")
    latest = await player("inbox")
    assert "A riddle" in latest and "A song" not in latest


async def test_a_digest_names_the_day_of_the_ledger_and_each_turn_of_the_calendar_once(daily):
    assert (await daily.gm("gm advance", amount=23)).text.count("A half-uke ends") == 1
    assert "Uke 3, deluke 8 is over" in await daily.gm("gm advance")
    assert "Uke 3, deluke 8\n−₡" in await daily.player("company ledger")


async def test_a_gms_inbox_keeps_the_players_choices_behind_a_button(daily):
    daily.dice.script(*three_dice(10))
    await daily.player("hire", role="Archer")
    inbox = await daily.gm("inbox")
    assert "Nothing waits on you" in inbox
    assert "to be signed" in await daily.gm.press(inbox, "The players' choices")


async def test_a_first_name_finds_its_merc_and_a_near_miss_has_a_button(daily):
    assert (await daily.player("merc show", merc="runa")).title.startswith("Runa Ketilsdottir")
    miss = await daily.player.refused("merc rename", merc="Livv", name="Ylva")
    assert "Ylva" in await daily.player.press(miss, "I meant Liv")
    await daily.gm("gm enlist", company="The Ravens", role="Scout", name="Runa Grimsdottir")
    assert len((await daily.player.refused("merc show", merc="Runa")).buttons) == 2

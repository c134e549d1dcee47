import asyncio
import random
import re
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot import alarms, ticker
from bot.actions.clock import advance
from bot.actions.timetable import schedule
from bot.store.guilds import Guilds
from bot.ui.runner import Runner
from bot.ui.store_actions import campaigns
from tests.direct import GM, act
from tests.harness import Table

DAY = 86_400


def ticks(table):
    return [card for card in table.posted() if card.title == "A deluke passes"]


@pytest.fixture
async def daily(ravens):
    await ravens.gm("campaign schedule", mode="auto", every="1d")
    return ravens


async def test_eight_days_give_eight_delukes_two_half_ukes_and_a_payday(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="scout")
    table_role = ravens.guild.create_role("Table", mentionable=True)
    await ravens.gm.press(ravens.posted()[0], "Daily auto")
    await ravens.gm("campaign schedule", mode="auto", ping=table_role)
    await ravens.env.advance_time(8 * DAY + 1)
    cards = ticks(ravens)
    assert ["half-uke ends" in card for card in cards] == [False, False, False, True] * 2
    assert ["payday" in card for card in cards] == [False] * 7 + [True]
    assert [card.message.content for card in cards] == ["", "", "", table_role.mention] * 2
    assert ravens.treasury() == 5000 - 594


async def test_the_reply_shows_the_next_three_times(ravens):
    card = await ravens.gm("campaign schedule", mode="auto", at="6pm", days="mon thu", timezone="oslo")
    thursday = 1_767_286_800  # 2026-01-01 17:00 UTC
    assert re.findall(r"<t:(\d+):f>", card.raw) == [str(thursday + days * DAY) for days in (0, 4, 7)]
    assert "Europe/Oslo" in await ravens.gm.suggested("campaign schedule", "timezone", "osl", mode="auto")
    assert "At least 10 minutes" in await ravens.gm.refused("campaign schedule", mode="auto", every="9m")


@pytest.mark.parametrize(("before", "down_for"), [(DAY - 60, 0), (DAY - 60, 120), (DAY + 60, 0)])
async def test_a_restart_around_a_due_time_gives_exactly_one_tick(daily, before, down_for):
    await daily.env.advance_time(before)
    await daily.restart(down_for)
    await daily.env.advance_time(600)
    assert len(ticks(daily)) == 1


async def test_ten_days_down_give_one_tick(daily):
    await daily.restart(down_for=10 * DAY + 60)
    [tick] = ticks(daily)
    assert "missed 9 ticks" in tick
    await daily.env.advance_time(DAY)
    assert len(ticks(daily)) == 2


async def test_a_pause_holds_and_makes_nothing_up(daily):
    await daily.gm("campaign pause")
    await daily.env.advance_time(5.5 * DAY)
    await daily.restart()
    await daily.gm("campaign resume")
    assert not ticks(daily)
    await daily.env.advance_time(DAY)
    assert len(ticks(daily)) == 1


async def test_a_reminder_advances_once_and_only_for_a_gm(ravens):
    await ravens.gm.press(ravens.posted()[0], "Daily reminders")
    await ravens.env.advance_time(2 * DAY + 1)
    first, second = ravens.posted()[-2:]
    assert second.title == "A deluke is due" and "deluke 1" in second.footer
    assert "Only a GM" in await ravens.player.press(second, "Advance", refused=True)
    assert "deluke 2" in await ravens.gm.press(second, "Advance")
    await ravens.gm.press(second, "Advance", refused=True)
    assert "has moved" in await ravens.gm.press(first, "Advance", refused=True)


async def test_undoing_a_tick_leaves_the_schedule_running(daily):
    await daily.env.advance_time(DAY + 1)
    await daily.gm("gm undo")
    await daily.env.advance_time(DAY)
    assert [card.footer[:15] for card in ticks(daily)] == ["Uke 1, deluke 2"] * 2


async def test_a_failing_tick_is_tried_again_and_delays_no_other_guild(daily, expect_errors):
    expect_errors("injected")
    abroad = Table(daily.env, daily.home, daily.dice)
    await abroad.gm("campaign start")
    await abroad.gm("campaign schedule", mode="auto", every="1d")
    daily.sql("CREATE TRIGGER fault BEFORE INSERT ON journal BEGIN SELECT raise(ABORT, 'injected'); END")
    await daily.env.advance_time(DAY + 1)
    assert (len(ticks(daily)), len(ticks(abroad))) == (0, 1)
    daily.sql("DROP TRIGGER fault")
    await daily.env.advance_time(600)
    assert len(ticks(daily)) == 1


async def test_a_deleted_campaign_ticks_no_more(daily, caplog):
    await daily.gm.press(await daily.gm("campaign delete"), "Delete")
    await daily.env.advance_time(2 * DAY)
    assert not ticks(daily) and "No tick" not in caplog.text


class Process:
    """A ticker on the real loop, under a wall clock that a test can set."""

    def __init__(self, home, monkeypatch):
        (home / "guilds").mkdir()
        self.ahead, real_now = timedelta(), discord.utils.utcnow
        monkeypatch.setattr(discord.utils, "utcnow", lambda: real_now() + self.ahead)
        monkeypatch.setattr(alarms, "CHECK_SECONDS", 0.01)
        self.cards = asyncio.Queue()
        self.runner = Runner(Guilds(home), random.Random(1), self._send)
        self.ticker = ticker.Ticker(self.runner)

    async def _send(self, channel, card, nonce):
        self.cards.put_nowait((channel, card.report.title))

    async def daily(self, guild, channel):
        gm = replace(GM, guild=guild, channel=channel)
        await act(self.runner, campaigns.start, "middenhjem", None, None, visitor=gm)
        await act(self.runner, schedule.arrange, "auto", every="1d", visitor=gm)

    async def next_card(self):
        return await asyncio.wait_for(self.cards.get(), 20)


@pytest.fixture
async def process(tmp_path, monkeypatch):
    process = Process(tmp_path, monkeypatch)
    yield process
    await process.ticker.close()
    await process.runner.close()


async def test_ticks_follow_the_wall_clock_after_a_sleep(process):
    await process.daily(1, 5)
    process.ahead = timedelta(days=1)
    assert await process.next_card() == (5, "A deluke passes")


async def test_a_tick_under_a_clock_a_year_ahead_does_not_stop_the_schedule(process):
    await process.daily(1, 5)
    process.ahead = timedelta(days=365)
    await process.next_card()
    process.ahead = timedelta()
    assert "the schedule is set right" in (await process.next_card())[1]
    process.ahead = timedelta(days=1)
    assert await process.next_card() == (5, "A deluke passes")


async def test_busy_guilds_with_many_campaigns_due_hold_up_no_other_tick(process, monkeypatch):
    monkeypatch.setattr(ticker, "SLOT_SECONDS", 0.01)
    process.ticker._slots = asyncio.Semaphore(2)
    for guild, channel in [(1, 11), (1, 12), (1, 13), (2, 21), (3, 31)]:
        await process.daily(guild, channel)
    async with process.runner.guilds.lock(1), process.runner.guilds.lock(2):
        process.ahead = timedelta(days=1)
        assert await process.next_card() == (31, "A deluke passes")
    assert {(await process.next_card())[0] for _ in range(4)} == {11, 12, 13, 21}


async def test_a_bot_that_is_removed_during_a_tick_sets_no_timer(daily):
    runner, bot = daily.env.bot.runner, daily.env.bot
    arm = runner.on_schedule

    def removed_just_before(guild, *rest):
        bot.ticker.forget(guild)
        arm(guild, *rest)

    runner.on_schedule = removed_just_before
    await daily.env.advance_time(5 * DAY)
    assert len(ticks(daily)) == 1


@pytest.fixture
def fault(monkeypatch, expect_errors):
    """Ticks roll some dice and then fail, until `fault.mended`. `fault.tries` has each try's dice."""
    expect_errors("injected")
    fault, pass_tick = SimpleNamespace(tries=[], mended=False), advance.pass_tick

    def faulty(game, *notes):
        fault.tries.append((game.dice.roll(8, 100), game.dice.pick(range(1000)), game.dice.roll(3)))
        if not fault.mended:
            raise KeyError("injected")
        return pass_tick(game, *notes)

    monkeypatch.setattr(advance, "pass_tick", faulty)
    return fault


def stops(table):
    return [card for card in table.posted() if card.title == "The clock has stopped"]


async def test_a_failing_tick_keeps_its_dice_across_a_restart_and_is_told_once(daily, fault, caplog):
    await daily.env.advance_time(DAY + 700)
    await daily.restart()
    await daily.env.advance_time(700)
    [told] = stops(daily)
    reference = re.search(r"reference (\w+)", told.text)[1]
    assert told.message.content == f"<@{daily.gm.id}>" and f"(reference {reference})" in caplog.text
    assert reference in await daily.gm("inbox") and reference not in await daily.player("inbox")
    clock = await daily.player("clock")
    assert "The clock has stopped" in clock and "Next tick" not in clock

    fault.mended = True
    await daily.env.advance_time(300)
    assert len(ticks(daily)) == 1 and len(fault.tries) > 5 and len(set(fault.tries)) == 1
    assert "Next tick" in await daily.player("clock") and reference not in await daily.gm("inbox")
    await daily.env.advance_time(DAY)
    assert len(set(fault.tries)) == 2


async def test_a_gm_skips_a_failing_tick(daily, fault):
    await daily.env.advance_time(DAY + 1)
    first, second = await daily.gm("inbox"), await daily.gm("inbox")
    assert "Next tick" in await daily.gm.press(first, "Skip this tick")
    assert "no longer waits" in await daily.gm.press(second, "Skip this tick", refused=True)
    fault.mended = True
    await daily.env.advance_time(DAY - 60)
    assert not ticks(daily)
    await daily.env.advance_time(120)
    assert len(ticks(daily)) == 1 and len(set(fault.tries)) == 2


async def test_a_failure_that_cannot_be_stored_is_told_once_and_is_no_reroll(daily, fault):
    fault.mended = True
    daily.sql("CREATE TRIGGER fault BEFORE INSERT ON journal BEGIN SELECT raise(ABORT, 'injected'); END")
    await daily.env.advance_time(DAY + 1800)
    [told] = stops(daily)
    assert "cannot read or save" in told and len(set(fault.tries)) == 1
    assert "is overdue" in await daily.player("clock") and "is overdue" in await daily.gm("inbox")


async def test_ticks_wait_while_their_cards_cannot_be_posted(daily):
    refused = 60  # more tries than two days and a restart bring
    daily.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=refused)
    await daily.env.advance_time(DAY + 1)
    date = (await daily.player("clock")).title
    await daily.env.advance_time(2 * DAY)
    await daily.restart()
    await daily.env.advance_time(600)
    clock = await daily.player("clock")
    assert clock.title == date and "cannot post in the game channel" in clock and not ticks(daily)
    await daily.env.advance_time(DAY + 12 * 3600)
    first, second, *_ = ticks(daily)
    assert "missed" not in first and "missed" in second

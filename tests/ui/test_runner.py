import asyncio
import random
import re
import threading
from dataclasses import replace

import pytest

from bot.actions import campaign, companies, ledger
from bot.actions.clock import advance
from bot.rules.report import Refusal
from bot.store import guilds
from bot.store.threads import in_thread
from bot.ui import addresses, responder
from bot.ui.cards import Renderer
from bot.ui.store_actions import campaigns
from tests.direct import GM, Recorder, act, runner_in
from tests.harness import Card


@pytest.fixture
async def runner(tmp_path):
    runner = runner_in(tmp_path, random.Random(1))
    await act(runner, campaigns.start, "middenhjem", None, None)
    await act(runner, companies.found, "The Ravens")
    yield runner
    await runner.close()


async def test_two_concurrent_purchases_cannot_overspend(runner):
    results = await asyncio.gather(
        *(act(runner, ledger.spend, 3000, "Horse") for _ in range(2)), return_exceptions=True
    )
    assert sorted(isinstance(result, Refusal) for result in results) == [False, True]
    assert (await runner.look(GM)).current_company().treasury == 2000


async def test_a_double_click_in_the_same_instant_acts_once(runner):
    click = addresses.parse('do:1:0:1:company.spend::{"amount":1,"note":"Ale"}', "message", None)
    results = await asyncio.gather(*(runner.act(GM, click, Recorder()) for _ in range(2)), return_exceptions=True)
    assert sorted(isinstance(result, Refusal) for result in results) == [False, True]


async def test_the_cache_is_bounded_and_never_evicts_a_locked_guild(runner, monkeypatch):
    monkeypatch.setattr(guilds, "OPEN_FILES", 3)
    async with runner.guilds.open(GM.guild) as held:
        for guild in range(2, 12):
            await act(runner, campaigns.start, "middenhjem", None, None, visitor=replace(GM, guild=guild))
        assert held.is_open
    assert sum(runner.guilds.peek(guild) is not None for guild in range(1, 12)) == 3
    assert (await runner.look(replace(GM, guild=2))).id == 1


async def crashes_and_changes_nothing(table, caplog):
    before = table.dump()
    card = Card((await table.player.actor.slash(table.channel, "company spend", amount=1, note="Ale")).response)
    assert card.crashed and card.private
    assert re.search(r"reference (\w+)", card.text)[1] in caplog.text
    assert table.dump() == before
    assert "₡5,000" in await table.player("company show")


async def test_a_failure_at_rendering_changes_nothing(ravens, monkeypatch, caplog, expect_errors):
    expect_errors("injected")
    render = Renderer.card

    def failing(self, report, *args, **kwargs):
        if report.entry:
            raise RuntimeError("injected")
        return render(self, report, *args, **kwargs)

    monkeypatch.setattr(Renderer, "card", failing)
    await crashes_and_changes_nothing(ravens, caplog)


async def test_a_failure_in_the_commit_changes_nothing(ravens, caplog, expect_errors):
    expect_errors("injected")
    ravens.sql("CREATE TRIGGER fault BEFORE INSERT ON undo BEGIN SELECT raise(ABORT, 'injected'); END")
    await crashes_and_changes_nothing(ravens, caplog)


async def test_a_bug_behind_a_button_or_a_suggestion_takes_the_same_path(ravens, monkeypatch, caplog, expect_errors):
    expect_errors("not callable")
    card = await ravens.player("company disband")
    monkeypatch.setattr("bot.ui.runner.locate", None)
    assert Card((await ravens.player.actor.click(card.message, label="Disband")).response).crashed
    assert await ravens.player.suggested("hire", "role") == []
    assert caplog.text.count("Internal error") == 2


async def test_a_late_action_is_deferred_privately_and_its_card_follows(ravens, monkeypatch):
    monkeypatch.setattr(responder, "PATIENCE", 0.01)
    calls = len(ravens.env.http_requests)
    async with ravens.env.bot.runner.guilds.open(ravens.guild.id):
        command = asyncio.create_task(ravens.player("company spend", amount=1, note="Ale"))
        async with asyncio.timeout(10):
            while len(ravens.env.http_requests) == calls:  # noqa: ASYNC110 (SimCord has no event for it)
                await asyncio.sleep(0.01)
    copy = await command
    assert copy.private and "Ale" in copy
    assert sum("Ale" in card for card in ravens.posted()) == 1


async def test_turning_a_page_never_acts(runner):
    with pytest.raises(Refusal, match="Things have changed"):
        await runner.act(GM, addresses.parse('page:1:1:company.spend:{"amount":1,"note":"Ale"}', "", None), Recorder())


async def test_discord_is_asked_outside_the_guilds_lock(runner):
    locked = []

    async def ask(channel):
        locked.append(runner.guilds.peek(GM.guild).lock.locked())
        return True

    async def obstacle(channel):
        await ask(channel)

    elsewhere = replace(GM, channel=6, sees=ask, manages=ask, obstacle=obstacle)
    await act(runner, campaign.name_gm, 7, None, False, visitor=elsewhere)
    await runner.look(elsewhere)
    await act(runner, campaigns.move_here, visitor=elsewhere)
    assert locked == [False] * 5


async def test_long_work_in_many_guilds_leaves_a_thread_for_the_next(runner):
    release = threading.Event()
    others = [asyncio.ensure_future(in_thread(release.wait, 30)) for _ in range(40)]
    try:
        assert "passes" in (await asyncio.wait_for(act(runner, advance.advance), 20)).title
    finally:
        release.set()
        await asyncio.gather(*others)


async def test_a_mercs_history_follows_what_happens_and_what_is_undone(ravens):
    await ravens.gm("gm enlist", company="The Ravens", role="scout", name="Runa")
    before = await ravens.player("merc show", merc="#1")
    await ravens.player("merc rename", merc="Runa", name="Ylva")
    assert "is now called" in await ravens.player("merc show", merc="#1")
    await ravens.gm("gm undo")
    assert (await ravens.player("merc show", merc="#1")).text == before.text

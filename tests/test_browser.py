import os

import pytest
from playwright.async_api import expect

from bot.demo import open_page, sandbox
from scripts.camera import browser, chromium
from scripts.keep_fixtures import opening
from tests.harness import Card, ScriptedDice


@pytest.mark.skipif(not chromium() and os.environ.get("CI") != "true", reason="there is no Chromium on PATH")
async def test_a_player_types_hire_in_the_demos_page_and_signs_a_scout(tmp_path):
    assert chromium(), "CI must have Chromium on PATH"
    dice = ScriptedDice()
    async with sandbox(tmp_path, "middenhjem", dice) as table:
        await table.perform(opening("world"))
        dice.script(2, 3, 3)
        async with open_page(table.env, table.channel, [table.player, table.gm]) as preview, browser() as page:
            await page.goto(preview.url)
            await page.locator("#preview-app[aria-busy=false]").wait_for()
            await page.locator("#channel-composer-input").press_sequentially("/hire")
            await page.get_by_role("option", name="/hire").first.click()
            await page.get_by_label("role, required").press_sequentially("scou")
            await page.get_by_role("option", name="Scout").first.click()
            await page.get_by_role("button", name="Send").click()

            newest = page.locator("#channel-message-list > *").last
            await expect(newest).to_contain_text("2 + 3 + 3 = 8", timeout=30_000)
            button = newest.get_by_role("button", name="Hire").first
            signing = f"{(await button.inner_text()).removeprefix('Hire ').partition(' (')[0]} signs with The Ravens"
            await button.click()
            await expect(newest).to_contain_text(signing, timeout=30_000)
        assert Card(table.channel.last_message).title == signing

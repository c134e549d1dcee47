"""Pictures of cards, as SimCord's page shows them in Chromium."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import simcord
from playwright.async_api import Page, async_playwright

from bot.demo import open_page

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@asynccontextmanager
async def browser(width: int = 1280, height: int = 900) -> AsyncIterator[Page]:
    async with async_playwright() as playwright:
        chrome = await playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        try:
            yield await chrome.new_page(viewport={"width": width, "height": height})
        finally:
            await chrome.close()


async def photograph(
    env: simcord.Env, channel: simcord.ChannelHandle, viewer: simcord.MemberActor, path: Path, width: int = 600
) -> None:
    """The last message that the viewer sees in the channel. A phone is about 400 wide."""
    async with open_page(env, channel, [viewer]) as preview, browser(width, 1800) as page:
        await page.goto(preview.url)
        message = page.locator("#channel-message-list > *").last
        await message.wait_for()
        await page.evaluate("document.fonts.ready")
        await message.screenshot(path=path)

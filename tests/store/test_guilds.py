import asyncio
import random
import shutil
from dataclasses import replace

import pytest

from bot.actions import companies
from bot.ui.store_actions import campaigns
from tests.direct import GM, act, runner_in

resource = pytest.importorskip("resource")


async def test_a_hundred_guilds_play_at_once_with_256_descriptors(tmp_path):
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
    runner = runner_in(tmp_path, random.Random(1))
    try:
        await act(runner, campaigns.start, "middenhjem", None, None)
        await runner.guilds.close()
        guilds = range(2, 102)
        for guild in guilds:
            shutil.copy(runner.guilds.path(1), runner.guilds.path(guild))
        founded = [act(runner, companies.found, "The Ravens", visitor=replace(GM, guild=guild)) for guild in guilds]
        assert {told.entry for told in await asyncio.gather(*founded)} == {2}
    finally:
        await runner.close()
        resource.setrlimit(resource.RLIMIT_NOFILE, before)

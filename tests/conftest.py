import asyncio
import gc
import logging
import re
from types import SimpleNamespace

import pytest
import simcord
from hypothesis import HealthCheck, settings

from bot.client import create_bot
from tests.harness import ScriptedDice, Table
from tests.rounds import ROUNDS

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60 * ROUNDS,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# After a command that never had to wait, SimCord idles for 50 ms. That would be half of the suite's time.
# If no task is left at all, it only waits for the loop's own callbacks, and one turn of the loop is enough.
simcord.Env._settle_internal.__kwdefaults__["idle"] = IDLE = 0.005
simcord.env.asyncio = SimpleNamespace(**vars(asyncio) | {"sleep": lambda s: asyncio.sleep(0 if s == IDLE else s)})


# Collecting garbage as often as Python would takes about a tenth of the suite's time.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all the imported modules again


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.expected = []
        self.logged = []

    def emit(self, record):
        self.logged.append(self.format(record))

    def unexpected(self):
        return [text for text in self.logged if not any(re.search(words, text) for words in self.expected)]


@pytest.fixture(autouse=True)
def expect_errors():
    """An ERROR in the log fails a test, unless the test has called this with a pattern that matches it."""
    errors = _Errors()
    loggers = [logging.getLogger(name) for name in ("bot", "cogs", "discord", "asyncio", "aiohttp")]
    for logger in loggers:
        logger.addHandler(errors)
    yield lambda *patterns: errors.expected.extend(patterns)
    for logger in loggers:
        logger.removeHandler(errors)
    if unexpected := errors.unexpected():
        pytest.fail("\n\n".join(["Unexpected errors in the log:", *unexpected]), pytrace=False)


@pytest.fixture
async def table(tmp_path):
    """A server with no campaign yet."""
    dice = ScriptedDice()
    env = simcord.Env(
        create_bot(tmp_path, rng=dice), settle_timeout=25
    )  # under the first back-off, or it would wait that out
    await env.start()
    try:
        yield Table(env, tmp_path, dice)
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()


@pytest.fixture
async def ravens(table):
    """A Middenhjem campaign in which the player leads The Ravens, in the town of Eikby."""
    await table.gm("campaign start")
    await table.player("company found", name="The Ravens")
    return table

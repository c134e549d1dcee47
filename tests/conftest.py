import pytest
import simcord
from hypothesis import HealthCheck, settings

from bot.client import create_bot
from tests.harness import ScriptedDice, Table

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# After a command that never had to wait, SimCord idles for 50 ms. That would be half of the suite's time.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.005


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

import pytest

from tests.wire.confinement import confined, running
from tests.wire.stand_in import GM, PLAYER, StandIn


@pytest.fixture
async def server():
    async with StandIn() as server:
        with confined(server.port):
            yield server


@pytest.fixture
async def bot(server, tmp_path):
    async with running(server, tmp_path) as bot:
        await server.slash(GM, "campaign start")
        await server.slash(PLAYER, "company found", name="The Ravens")
        yield bot

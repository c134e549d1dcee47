"""Point discord.py at the stand-in, and keep the process from reaching anything else.

`python -m tests.wire.confinement PORT run` is the `sellsword` command under that confinement.
"""

import asyncio
import socket
import sys
from contextlib import asynccontextmanager, contextmanager
from unittest.mock import patch

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.client import create_bot

LOOPBACK = "127.0.0.1"


@contextmanager
def confined(port):
    def only_the_stand_in(address):
        if tuple(address[:2]) != (LOOPBACK, port):
            raise PermissionError(f"only the stand-in may be reached, not {address}")

    def connect(self, address, real=socket.socket.connect):
        only_the_stand_in(address)
        return real(self, address)

    def look_up(host, service, *args, real=socket.getaddrinfo, **kwargs):
        only_the_stand_in((host, service))
        return real(host, service, *args, **kwargs)

    with (
        patch.object(socket.socket, "connect", connect),
        patch.object(socket, "getaddrinfo", look_up),
        patch.object(Route, "BASE", f"http://{LOOPBACK}:{port}/api"),
        patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{LOOPBACK}:{port}/gateway/")),
    ):
        yield


@asynccontextmanager
async def running(server, home, **options):
    """Run a bot in this process, connected to the stand-in. The caller has confined the process already."""
    bot = create_bot(home, **options)
    serving = asyncio.create_task(bot.start("made-up"))
    try:
        await server.until(lambda: serving.done() or bot.shards)
        await (serving if serving.done() else server.connected())
        yield bot
    finally:
        await bot.close()
        await serving


if __name__ == "__main__":
    with confined(int(sys.argv[1])):
        from bot.cli import main

        sys.exit(main(sys.argv[2:]))

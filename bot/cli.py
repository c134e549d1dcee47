"""The `sellsword` command."""

import argparse
import asyncio
import importlib.util
import logging
import signal
import sys
import tempfile
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import aiohttp
import discord
from pydantic import ValidationError

from bot.client import Sellsword, create_bot
from bot.config import Config
from bot.rules.report import Refusal
from bot.rules.ruleset import DEFAULT, rulesets


def read_config() -> Config:
    try:
        return Config()
    except ValidationError as error:
        problem = error.errors()[0]
        setting = f"{problem['loc'][0]}: ".upper() if problem["loc"] else ""
        raise Refusal(setting + problem["msg"].removeprefix("Value error, ")) from None
    except UnicodeDecodeError:
        raise Refusal(".env is not UTF-8 text. Save it again as UTF-8.") from None


def require_writable(home: Path) -> None:
    try:
        (home / "guilds").mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home / "guilds").close()
    except OSError as error:
        raise Refusal(f"Cannot write to {home} ({error.strerror}). Choose another home.") from None


async def until_stopped(work: Coroutine[None, None, None]) -> None:
    """SIGTERM cancels the work, as Ctrl-C does, so that both run its clean-up."""
    task = asyncio.create_task(work)
    with suppress(NotImplementedError):  # Windows has no signal handlers on the loop
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    with suppress(asyncio.CancelledError):
        await task


async def serve(bot: Sellsword, token: str) -> None:
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise Refusal("Discord rejected DISCORD_TOKEN. Reset it on the Bot page of your application.") from None
    except (aiohttp.ClientError, discord.GatewayNotFound, discord.DiscordServerError) as error:
        raise Refusal(f"Cannot reach Discord: {error}") from None
    finally:
        await bot.close()


def run(_: argparse.Namespace) -> None:
    config = read_config()
    if not config.discord_token:
        raise Refusal("DISCORD_TOKEN is not set. Put it in the environment or in .env; see .env.example.")
    require_writable(config.home)
    discord.utils.setup_logging(level=logging.getLevelNamesMapping()[config.log_level])
    bot = create_bot(config.home, shard_count=config.shard_count, shard_ids=config.shard_ids)
    asyncio.run(until_stopped(serve(bot, config.discord_token.get_secret_value())))


def demo(args: argparse.Namespace) -> None:
    if not importlib.util.find_spec("simcord"):
        raise Refusal('The demo needs its extra. In the Sellsword folder, run: pip install ".[demo]"')
    from bot.demo import claim_home, play

    with tempfile.TemporaryDirectory(prefix="sellsword-demo-") as scratch:
        home = args.home or Path(scratch)
        claim_home(home)
        require_writable(home)
        asyncio.run(until_stopped(play(home, args.ruleset, args.seed, serve=not args.no_serve)))


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="sellsword", description="A Discord bot that runs mercenary companies.")
    top.add_argument("--version", action="version", version=f"%(prog)s {version('sellsword')}")
    commands = top.add_subparsers(required=True, metavar="command")

    commands.add_parser("run", help="connect to Discord with DISCORD_TOKEN").set_defaults(command=run)

    sandbox = commands.add_parser("demo", help="play in a simulated Discord, with no token and no network")
    sandbox.add_argument("--ruleset", choices=rulesets(), default=DEFAULT, help="the game to play")
    sandbox.add_argument("--no-serve", action="store_true", help="stop after the opening scene")
    sandbox.add_argument("--seed", type=int, help="fix the dice")
    sandbox.add_argument("--home", type=Path, help="keep the demo's state in this folder")
    sandbox.set_defaults(command=demo)
    return top


def main(argv: Sequence[str] | None = None) -> int:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice
    args = parser().parse_args(argv)
    try:
        with suppress(KeyboardInterrupt):
            args.command(args)
    except Refusal as refusal:
        print(f"sellsword: {refusal}", file=sys.stderr)
        return 1
    return 0

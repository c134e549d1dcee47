"""The `sellsword` command."""

import argparse
import asyncio
import gc
import importlib.util
import logging
import re
import signal
import sys
import tempfile
from collections.abc import Coroutine, Sequence
from contextlib import ExitStack, suppress
from importlib.metadata import version
from pathlib import Path

import aiohttp
import discord
from platformdirs import user_data_path

from bot.client import Sellsword, create_bot
from bot.config import keep_token_private, read_config
from bot.rules.report import Refusal
from bot.rules.ruleset import DEFAULT, rulesets
from bot.rules.text import clean, clip, counted
from bot.store.backup import back_up, backed_up, kept
from bot.store.erasure import erase_guild, erase_user
from bot.store.home import Home
from bot.store.restore import contents, restore
from bot.ui.manual import Operator

_DESCRIPTORS = 4096
_TOKEN_REJECTED = "Discord rejected DISCORD_TOKEN. Reset it on the Bot page of your application."
_TOO_FEW_SHARDS = "Discord rejected the shards. Raise SHARD_COUNT, or leave it and SHARD_IDS unset."
_CLOSE_CODES = {4004: _TOKEN_REJECTED, 4010: _TOO_FEW_SHARDS, 4011: _TOO_FEW_SHARDS}


async def until_stopped(work: Coroutine[None, None, None]) -> None:
    """Run the work until SIGTERM or Ctrl-C cancels it. A second signal is ignored, so that it can clean up."""
    task = asyncio.create_task(work)
    with suppress(NotImplementedError):  # on Windows, where asyncio itself turns Ctrl-C into a cancellation
        for stop in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(stop, lambda: task.cancelling() or task.cancel())
    with suppress(asyncio.CancelledError):
        await task


async def serve(bot: Sellsword, token: str) -> None:
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise Refusal(_TOKEN_REJECTED) from None
    except discord.ConnectionClosed as error:
        raise Refusal(_CLOSE_CODES.get(error.code, f"Discord closed the connection with code {error.code}.")) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound, discord.HTTPException) as error:
        raise Refusal(f"Cannot connect to Discord: {clip(clean(str(error)), 300) or type(error).__name__}") from None
    finally:
        await bot.close()


def tune_interpreter() -> None:
    """Keep one guild's long action, in its thread, from stalling the others."""
    gc.freeze()  # a full collection need not walk what was only imported
    # After each statement, a commit waits this long for the interpreter, once for every thread that is busy.
    sys.setswitchinterval(0.00025)


def allow_more_files() -> None:
    """Raise the limit on open files, which starts at 256 on macOS."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _DESCRIPTORS if most == resource.RLIM_INFINITY else min(_DESCRIPTORS, most)
        if 0 <= allowed < wanted:
            with suppress(ValueError, OSError):  # the store makes do with what there is
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def run(_: argparse.Namespace) -> None:
    config = read_config()
    if not config.token:
        raise Refusal("DISCORD_TOKEN is not set. Put it in the environment or in .env; see .env.example.")
    home = Home(config.home)
    home.prepare()
    if home.demo.is_file():
        raise Refusal(f"{home.path} holds the demo's data. Set SELLSWORD_HOME to another folder.")
    discord.utils.setup_logging(level=logging.getLevelNamesMapping()[config.log_level])
    logging.getLogger("discord.client").setLevel(logging.WARNING)  # so that a failed login is one line
    keep_token_private()
    allow_more_files()
    operator = Operator(config.operator_contact, config.privacy_url)
    bot = create_bot(
        home.path,
        shard_count=config.shard_count,
        shard_ids=config.shard_ids,
        operator=operator,
        games=config.sellsword_games,
        backup_days=config.backup_days,
    )
    tune_interpreter()
    asyncio.run(until_stopped(serve(bot, config.token)))


def demo(args: argparse.Namespace) -> None:
    if not importlib.util.find_spec("simcord"):
        raise Refusal('The demo needs its extra. In the Sellsword folder, run: pip install ".[demo]"')
    if args.scene and args.ruleset != DEFAULT:
        raise Refusal(f"The scene {args.scene} plays Middenhjem. Leave out --ruleset or --scene.")
    from bot.demo import clear_table, play

    channel = args.scene or args.ruleset
    with ExitStack() as scratch:
        if args.home:
            home = Home(args.home)
        elif args.no_serve:  # only the opening scene is played, so there is nothing to keep
            home = Home(Path(scratch.enter_context(tempfile.TemporaryDirectory(prefix="sellsword-demo-"))))
        else:
            home = Home(user_data_path("sellsword-demo", appauthor=False) / channel)
        with home.writing():
            if home.guilds.folder.exists() and not home.demo.is_file():
                raise Refusal(f"{home.path} holds a real bot's data. Give the demo a folder of its own.")
            home.path.mkdir(parents=True, exist_ok=True)
            home.demo.write_text("This folder belongs to `sellsword demo`.\n")
        if args.fresh:
            with home.claim(), home.writing():
                clear_table(home)
        asyncio.run(until_stopped(play(home.path, channel, args.seed, serve=not args.no_serve)))


def used_home() -> Home:
    """Find the bot's home, and refuse one without data: there, a backup or an erasure would do nothing."""
    home = Home(read_config().home)
    try:
        next(home.guilds.folder.iterdir(), None)
    except OSError as error:
        raise Refusal(
            f"Cannot read a bot's data in {home.path} ({error.strerror}). Set SELLSWORD_HOME as it is set for the bot."
        ) from None
    return home


def require_no_failures(failures: Sequence[str], undone: str) -> None:
    if failures:
        raise Refusal("\n  ".join([f"{counted(len(failures), 'file')} could not be {undone}:", *failures]))


def backup(args: argparse.Namespace) -> None:
    copied, failures = asyncio.run(back_up(used_home(), Home(args.folder)))
    print(f"Copied the data of {counted(copied, 'server')} to {args.folder}.")
    require_no_failures(failures, "copied")


def list_or_restore(args: argparse.Namespace) -> None:
    home = used_home()
    if not args.backup:
        list_backups(home, [args.guild] if args.guild else backed_up(home))
        return
    if not args.guild:
        raise Refusal("Say which server to restore, with --guild ID.")
    copy = find_backup(home, args.guild, args.backup)
    with home.claim(), home.writing():
        replaced = restore(home, args.guild, copy, discord.utils.utcnow())
    print(f"Restored server {args.guild}: {contents(copy)}.")
    if replaced:
        print(f"What it replaced is kept as the backup {replaced.stem}.")
    print("Start the bot. Old buttons will say that they are out of date, and /inbox and /log give new ones.")


def list_backups(home: Home, guilds: Sequence[int]) -> None:
    found = {guild: backups for guild in guilds if (backups := kept(home, guild))}
    for guild, backups in found.items():
        print(f"Server {guild}")
        for one in reversed(backups):
            print(f"  {one.name}  {contents(one.path)}")
    if found:
        print("Names are times in UTC. To restore one, stop the bot and run: sellsword restore --guild ID --from NAME")
    else:
        print(f"There is no such backup in {home.path}. The bot makes them ten minutes after it starts, and daily.")


def find_backup(home: Home, guild: int, typed: str) -> Path:
    """Find a guild's backup by its name in the list, or in a folder that `sellsword backup` wrote."""
    for one in kept(home, guild):
        if one.name == typed:
            return one.path
    if (copy := Home(folder(typed)).guilds.path(guild)).is_file():
        return copy
    raise Refusal(f"{typed} is no backup of server {guild}. `sellsword restore --guild {guild}` lists them.")


def forget(args: argparse.Namespace) -> None:
    home = used_home()
    with home.claim(), home.writing():
        if args.user:
            found, failures = asyncio.run(erase_user(home, args.user))
            print(f"Erased user {args.user} from {counted(found, 'server')}.")
            require_no_failures(failures, "cleared of the user")
        elif erase_guild(home, args.guild):
            print(f"Erased server {args.guild}.")
        else:
            print(f"Nothing is stored of server {args.guild}.")


def discord_id(typed: str) -> int:
    """Read a whole Discord id. A shorter number is refused, since `forget` would erase it wherever it stands."""
    if not re.fullmatch(r"[1-9][0-9]{16,18}", typed.strip()):
        raise argparse.ArgumentTypeError(f"a Discord id has 17 to 19 digits, unlike {typed!r}")
    return int(typed)


def folder(typed: str) -> Path:
    return Path(typed).expanduser()


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="sellsword", description="A Discord bot that runs mercenary companies.")
    top.add_argument("--version", action="version", version=f"%(prog)s {version('sellsword')}")
    commands = top.add_subparsers(required=True, metavar="command")

    commands.add_parser("run", help="connect to Discord with DISCORD_TOKEN").set_defaults(command=run)

    sandbox = commands.add_parser("demo", help="play in a simulated Discord, with no token and no network")
    sandbox.add_argument("--ruleset", choices=rulesets(), default=DEFAULT, help="the game to play")
    sandbox.add_argument("--scene", choices=["night"], help="open with a whole game night of Middenhjem, with a GM")
    sandbox.add_argument("--no-serve", action="store_true", help="stop after the opening scene")
    sandbox.add_argument("--seed", type=int, help="fix the dice")
    sandbox.add_argument("--home", type=folder, help="keep the table in this folder, and not among your user's data")
    sandbox.add_argument("--fresh", action="store_true", help="begin a new table in the place of the kept one")
    sandbox.set_defaults(command=demo)

    copier = commands.add_parser("backup", help="copy every server's data, even while the bot runs")
    copier.add_argument("folder", metavar="DIR", type=folder, help="where the copies go")
    copier.set_defaults(command=backup)

    restorer = commands.add_parser("restore", help="list the daily backups, or restore one while the bot is stopped")
    restorer.add_argument("--guild", metavar="ID", type=discord_id, help="the server to list or to restore")
    restorer.add_argument(
        "--from", dest="backup", metavar="NAME", help="restore this backup of the list, or this folder of `backup`"
    )
    restorer.set_defaults(command=list_or_restore)

    eraser = commands.add_parser("forget", help="erase a user or a server for good, while the bot is stopped")
    whom = eraser.add_mutually_exclusive_group(required=True)
    whom.add_argument("--user", metavar="ID", type=discord_id, help="erase this user from every server")
    whom.add_argument("--guild", metavar="ID", type=discord_id, help="erase all of this server's data")
    eraser.set_defaults(command=forget)
    return top


def main(argv: Sequence[str] | None = None) -> int:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice
    args = parser().parse_args(argv)
    try:
        args.command(args)
    except KeyboardInterrupt:  # a backup or an erasure that was cut short has not succeeded
        return 130
    except Refusal as refusal:
        print(f"sellsword: {refusal}", file=sys.stderr)
        return 1
    return 0

"""Consistent copies of every guild's file, made while the bot runs."""

from pathlib import Path

from bot.rules.report import Refusal
from bot.store.home import Home
from bot.store.schema import read_only, snapshot


async def back_up(home: Home, target: Home) -> tuple[int, list[str]]:
    """The copies are laid out as a home. Returns how many were made, and what went wrong with the rest."""
    with target.writing():
        if target.locks.exists() or target.path.resolve() == home.path.resolve():
            raise Refusal(f"{target.path} is a bot's home. Give the backup a folder of its own.")
    target.prepare()
    if owner := home.owner():
        target.belong_to(owner)

    async def copy(path: Path) -> bool:
        async with read_only(path) as db:
            await snapshot(db, target.guilds.folder / path.name)
        return True

    return await home.for_each_file(copy)

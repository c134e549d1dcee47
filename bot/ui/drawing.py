"""A card's picture, drawn off the loop as the card is sent."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.pictures import draw
from bot.rules.pictures import Picture
from bot.rules.report import File

_thread = ThreadPoolExecutor(1, "sellsword-pictures")  # only one can be drawn at a time, so more would only wait


async def drawn(picture: Picture) -> File:
    content = await asyncio.get_running_loop().run_in_executor(_thread, draw, picture)
    return File(name="picture.png", content=content, description=picture.alt)

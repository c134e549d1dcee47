"""Descriptions of pictures to PNG. Matplotlib is imported when the first is drawn."""

import threading

from bot.rules.pictures import Picture

_ONE_AT_A_TIME = threading.Lock()  # Matplotlib is not safe in two threads at once


def draw(picture: Picture) -> bytes:
    """It takes a tenth of a second or so, and the first a second or more: call it in a thread."""
    with _ONE_AT_A_TIME:
        from bot.pictures.kinds import canvas_of

        return canvas_of(picture).png()

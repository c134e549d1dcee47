"""A company's banner and its hall, for any picture that shows companies."""

import numpy as np
from matplotlib.path import Path

from bot.pictures import shapes
from bot.pictures.canvas import Canvas, Pen
from bot.pictures.style import GOLD, GREEN, INK, LIGHT, RED, Layer
from bot.rules.pictures import Arms, Colour, Device

CLOTHS: dict[Colour, str] = {
    "red": RED,
    "blue": "#2563B0",
    "green": GREEN,
    "gold": GOLD,
    "black": INK,
    "purple": "#6B3A8C",
    "orange": "#D9701E",
    "white": LIGHT,
}
_PALE = ("gold", "white")


def _mirrored(*right_half: complex) -> Path:
    return shapes.polygon([*right_half, *(-point.conjugate() for point in reversed(right_half))])


def _arc(middle: complex, radius: float, first: float, last: float) -> shapes.Points:
    return np.asarray(middle + radius * np.exp(1j * np.radians(np.linspace(first, last, 14))), complex)


# Each lies within 1 of its middle, and is bold enough for a phone.
_DEVICES: dict[Device, Path] = {
    "raven": _mirrored(-0.85j, 0.2 - 0.35j, 1 - 0.7j, 0.75 + 0.1j, 0.2 + 0.3j, 0.45 + 0.9j, 0.7j),
    "wolf": _mirrored(-0.45j, 0.3 - 0.45j, 0.75 - 1j, 0.85 + 0.05j, 0.35 + 0.5j, 0.18 + 1j),
    "axe": shapes.polygon(
        [-0.6 - 1j, -0.3 - 1j, -0.3 - 0.65j, 0.7 - 1j, 0.9 - 0.35j, 0.7 + 0.35j, -0.3 - 0.2j, -0.3 + 1j, -0.6 + 1j]
    ),
    "hammer": _mirrored(0.18 - 1j, 0.18 + 0.15j, 0.85 + 0.1j, 0.85 + 0.75j, 1j),
    "tower": _mirrored(0.15 - 0.9j, 0.15 - 0.55j, 0.4 - 0.55j, 0.4 - 0.9j, 0.75 - 0.9j, 0.5 - 0.1j, 0.65 + 0.9j),
    "ship": _mirrored(
        0.5 - 0.9j, 0.5 + 0.1j, 0.08 + 0.1j, 0.08 + 0.35j, 0.7 + 0.35j, 1 - 0.2j, 0.95 + 0.5j, 0.55 + 0.85j
    ),
    "pine": _mirrored(-1j, 0.55 - 0.15j, 0.25 - 0.15j, 0.85 + 0.6j, 0.15 + 0.6j, 0.15 + 1j),
    "star": shapes.star(0.08j, 1.05),
    "moon": shapes.polygon([*_arc(0.1, 0.9, 55, 305), *_arc(0.55, 0.72, 275, 85)]),
    "crown": _mirrored(-0.8j, 0.38, 0.9 - 0.6j, 0.7 + 0.7j),
}
_FLAG = shapes.polygon([-1 - 1j, 1 - 1j, 1 + 1.35j, 0.95j, -1 + 1.35j])
_HALL = _mirrored(-0.75j, 0.4 - 1.15j, 0.22 - 0.55j, 1.15 + 0.25j, 0.85 + 0.25j, 0.85 + 0.85j)


def banner(canvas: Canvas, at: complex, size: float, arms: Arms) -> None:
    """Draw a banner that reaches `size` to each side of a point."""
    canvas.add(Pen(Layer.PLATE, CLOTHS[arms.colour], INK, 0.8), shapes.moved(_FLAG, at, size))
    device = shapes.moved(_DEVICES[arms.device], at, size * 0.76)
    canvas.add(Pen(Layer.TEXT, INK if arms.colour in _PALE else LIGHT), device)


def hall(canvas: Canvas, at: complex, size: float, arms: Arms | None = None) -> None:
    """Draw a gable, in the colour of its company's banner."""
    canvas.add(Pen(Layer.PLATE, CLOTHS[arms.colour] if arms else LIGHT, INK, 0.8), shapes.moved(_HALL, at, size))

"""The signs of a region's map: places, ways, companies and the job."""

from random import Random
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path

from bot.pictures import shapes
from bot.pictures.canvas import Canvas, Pen
from bot.pictures.shapes import Points
from bot.pictures.style import BLUE, FADED, GOLD, INK, LIGHT, PAPER, RED, Layer
from bot.rules.pictures import Place


class Terrain(NamedTuple):
    """The worse it is, the more a way winds."""

    colour: str
    wash: str
    sway: float
    wavelength: float
    jagged: bool = False


TERRAINS = (
    Terrain("#47772F", "#DDE4B9", 0, 1),
    Terrain("#8A6A1F", "#EDE0B4", 1.5, 30),
    Terrain("#A04E1B", "#EDD3B0", 2.1, 13),
    Terrain("#5E3C6B", "#DDD0CB", 2.6, 9, jagged=True),
)


def _building(left: float, right: float, eaves: float, ridge: float) -> list[complex]:
    """Along its roof. The symbol's radius is 1, and heights are above its middle."""
    return [left - eaves * 1j, (left + right) / 2 - ridge * 1j, right - eaves * 1j]


def _battlements(left: float, right: float, top: float) -> list[complex]:
    xs = np.linspace(left, right, 4).repeat(2)[1:-1]
    return [complex(x, -y) for x, y in zip(xs, (top, top, top - 0.16, top - 0.16, top, top), strict=True)]


def _skyline(*roofs: list[complex]) -> Path:
    points = [point for roof in roofs for point in roof]
    return shapes.polygon([complex(points[0].real, 0.45), *points, complex(points[-1].real, 0.45)])


_SKYLINES = (
    shapes.circle(0, 0.42),
    _skyline(_building(-0.45, 0.45, 0.08, 0.58)),
    _skyline(_building(-0.58, 0.1, 0, 0.34), _building(0.1, 0.55, 0.26, 0.7)),
    _skyline(_building(-0.68, -0.2, 0.02, 0.32), _building(-0.2, 0.2, 0.3, 0.78), _building(0.2, 0.68, 0.02, 0.32)),
    _skyline(_battlements(-0.62, -0.17, 0.48), _building(-0.17, 0.17, 0, 0), _battlements(0.17, 0.62, 0.48)),
    _skyline(_battlements(-0.66, -0.2, 0.24), _building(-0.2, 0.2, 0.36, 0.8), _battlements(0.2, 0.66, 0.24)),
    _skyline(
        _building(-0.7, -0.36, 0.16, 0.52),
        _building(-0.36, -0.2, 0, 0),
        _building(-0.2, 0.2, 0.42, 0.86),
        _building(0.2, 0.36, 0, 0),
        _building(0.36, 0.7, 0.16, 0.52),
    ),
)
_GATE = _skyline(_building(-0.11, 0.11, -0.22, -0.1))
_WALLED = 4  # the first rank that is drawn light on dark
_SHIELD = shapes.polygon(
    [-0.85 - 0.9j, -1.05j, 0.85 - 0.9j, 0.85 + 0.1j, 0.55 + 0.7j, 1.15j, -0.55 + 0.7j, -0.85 + 0.1j]
)


def radius(place: Place) -> float:
    return 5.5 + 1.35 * place.rank if place.kind == "settlement" else 6


def place(canvas: Canvas, at: complex, shown: Place, size: float) -> None:
    if shown.kind in ("lair", "unfound lair"):
        _lair(canvas, at, size, found=shown.kind == "lair")
        return
    if shown.kind != "settlement":
        canvas.add(Pen(Layer.SYMBOL, LIGHT, INK, 1.1), shapes.regular(at, -1j * size, 4))
        canvas.add(Pen(Layer.DETAIL, INK), shapes.regular(at, -0.35j * size, 4))
        return
    ground, figure = (INK, LIGHT) if shown.rank >= _WALLED else (LIGHT, INK)
    canvas.add(Pen(Layer.SYMBOL, ground, INK, 1.1), shapes.circle(at, size))
    canvas.add(Pen(Layer.DETAIL, figure), shapes.moved(_SKYLINES[shown.rank], at, size))
    if shown.rank >= _WALLED:
        canvas.add(Pen(Layer.PLATE, ground), shapes.moved(_GATE, at + 0.2j, size))


def _lair(canvas: Canvas, at: complex, size: float, *, found: bool) -> None:
    """A hill with a cave's mouth, which is only an outline until it is found."""
    hill, mouth = (RED, LIGHT) if found else (LIGHT, RED)
    canvas.add(
        Pen(Layer.SYMBOL, hill, RED, 1.1), shapes.polygon(at + size * np.array([-1.2 + 0.8j, -1.1j, 1.2 + 0.8j]))
    )
    canvas.add(Pen(Layer.DETAIL, mouth), shapes.polygon(at + size * np.array([-0.4 + 0.7j, -0.1j, 0.4 + 0.7j])))


def menace(canvas: Canvas, track: Points, scale: float = 1) -> None:
    """A broad stain under a way."""
    canvas.add(Pen(Layer.GRID, stroke=f"{RED}55", width=9 * scale), shapes.through(track))


def winding(track: Points, grade: int) -> Points:
    """A track of points a pixel apart, with the terrain's bends in it."""
    terrain, length = TERRAINS[grade], len(track)
    if length < 2:
        return track
    wave = np.sin(np.linspace(0, np.pi * max(2, round(2 * length / terrain.wavelength)), length))
    if terrain.jagged:
        wave = np.arcsin(wave) * 2 / np.pi
    sideways: Points = 1j * np.exp(1j * np.angle(np.gradient(track)))
    return np.asarray(track + sideways * terrain.sway * wave)


def way(canvas: Canvas, points: Points, colour: str, *, road: bool, scale: float = 1) -> None:
    if road:
        canvas.add(Pen(Layer.LINE, stroke=colour, width=2.3 * scale), shapes.through(points))
    else:
        canvas.add(Pen(Layer.LINE, stroke=colour, width=1.7 * scale, dashes=(0.5, 1.7)), shapes.through(points))


def journey(canvas: Canvas, track: Points, scale: float = 1) -> None:
    """A band with edges, so that it shows without its colour."""
    canvas.add(Pen(Layer.GLOW, stroke=BLUE, width=10.5 * scale), shapes.through(track))
    canvas.add(Pen(Layer.CASING, stroke="#FFE9A3", width=8.3 * scale), shapes.through(track))


def arrow(canvas: Canvas, at: complex, heading: complex) -> None:
    head = at + heading * np.array([5.5, -4 + 6j, -1.5, -4 - 6j])
    canvas.add(Pen(Layer.HALO, BLUE, PAPER, 0.7), shapes.polygon(head))


def shield(canvas: Canvas, at: complex, size: float, *, own: bool) -> None:
    canvas.add(Pen(Layer.PLATE, BLUE if own else LIGHT, LIGHT if own else BLUE, 1.1), shapes.moved(_SHIELD, at, size))
    stripe = at + size * np.array([-0.5 + 0.2j, -0.35j, 0.5 + 0.2j])
    canvas.add(Pen(Layer.TEXT, stroke=LIGHT if own else BLUE, width=1.3), shapes.through(stripe))


def job(canvas: Canvas, at: complex, size: float) -> None:
    canvas.add(Pen(Layer.PLATE, GOLD, INK, 0.9), shapes.star(at, size))


def force(canvas: Canvas, at: complex, size: float, colour: str = RED) -> None:
    """Crossed swords."""
    canvas.add(Pen(Layer.PLATE, colour, LIGHT, 0.8), shapes.circle(at, size + 0.5))
    for blade in (size * (0.55 - 0.55j), size * (-0.55 - 0.55j)):
        guard = at - 0.5 * blade + 0.35j * blade * np.array([1, -1])
        canvas.add(
            Pen(Layer.TEXT, stroke=LIGHT, width=0.9), shapes.through([at - blade, at + blade]), shapes.through(guard)
        )


def land(canvas: Canvas, track: Points, grade: int, breadth: float, lots: Random) -> None:
    """An uneven patch of the terrain's colour under a way."""
    angles = np.linspace(0, 2 * np.pi, 72, endpoint=False)
    spine = track[((1 + np.cos(angles)) / 2 * (len(track) - 1)).astype(int)]
    ripples = sum(np.sin(waves * angles + lots.uniform(0, 2 * np.pi)) for waves in (3, 5, 8)) / 12
    heading = np.exp(1j * np.angle(track[-1] - track[0]))
    outline = spine + heading * breadth * (1 + ripples) * (0.2 * np.cos(angles) + 1j * np.sin(angles))
    canvas.add(Pen(Layer.WASH, f"{TERRAINS[grade].wash}A0"), shapes.polygon(outline))


def scenery(canvas: Canvas, at: complex, grade: int) -> None:
    """Grass, a hillock or a crag, for the look of the land."""
    strokes = (
        [[-1 + 1j, -2.5 - 1.5j], [1j, -2.5j], [1 + 1j, 2.5 - 1.5j]],
        [np.linspace(-5, 5, 9) + 1j * (1.5 - 3 * np.cos(np.linspace(-1.5, 1.5, 9)))],
        [np.linspace(-5, 5, 9) + 1j * (2.5 - 6 * np.cos(np.linspace(-1.5, 1.5, 9))), [1 - 1j, 2 + 2j]],
        [[-6 + 4j, -1 - 5j, 1.5 - 0.5j, 3 - 2j, 6 + 4j], [-1 - 5j, -1.5 - 1j, 3j]],
    )
    pen = Pen(Layer.GRID, stroke=f"{TERRAINS[grade].colour}70", width=0.8)
    canvas.add(pen, *(shapes.through(at + np.asarray(stroke)) for stroke in strokes[grade]))


def compass(canvas: Canvas, at: complex) -> None:
    points = np.exp(2j * np.pi * np.arange(8) / 8) * np.tile([12, 3], 4)
    canvas.add(Pen(Layer.GRID, stroke=f"{FADED}90", width=0.6), shapes.polygon(at + points), shapes.circle(at, 7.5))
    for tip in range(0, 8, 2):
        canvas.add(Pen(Layer.GRID, f"{FADED}90"), shapes.polygon([at, *(at + points[tip : tip + 2])]))

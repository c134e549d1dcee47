"""A war on a region's map: each Jarl's land, the border, the seats and the front."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from bot.pictures import shapes, symbols
from bot.pictures.canvas import Canvas, Pen
from bot.pictures.fitting import Fitted
from bot.pictures.legend import Entry
from bot.pictures.shapes import Box
from bot.pictures.style import GOLD, INK, LIGHT, RED, SIDE_WASHES, SIDES, Layer
from bot.rules.pictures import RegionMap, War

REACH = 68  # of a settlement's land, where no other is nearer
BEARINGS = np.exp(2j * np.pi * np.arange(120) / 120)
_CROWN = shapes.polygon(
    [-0.8 + 0.65j, -1.05 - 0.5j, -0.45 + 0.05j, -0.8j, 0.45 + 0.05j, 1.05 - 0.5j, 0.8 + 0.65j],
)


def lands(canvas: Canvas, fitted: Fitted, region: RegionMap) -> None:
    """Tint the land that is nearest to each held settlement, and draw the border where the two sides' lands meet."""
    held = [place for place in region.places if place.side is not None]
    points, sides = np.array([fitted.at[place.name] for place in held]), np.array([place.side for place in held])
    frame = fitted.frame.grown(-5)
    for at, side in zip(points, sides, strict=True):
        apart = (points - at)[:, None]
        towards = (apart * BEARINGS.conjugate()).real
        halfway = np.where(towards > 1e-6, abs(apart) ** 2 / (2 * towards.clip(1e-6)), np.inf)
        coast = at + REACH * BEARINGS
        reach = REACH * (1 + 0.05 * np.sin(coast.real / 9) + 0.05 * np.sin(coast.imag / 7))
        rim = at + np.minimum(halfway.min(axis=0), reach) * BEARINGS
        rim = rim.real.clip(frame.left, frame.right) + 1j * rim.imag.clip(frame.top, frame.bottom)
        canvas.add(Pen(Layer.WASH, SIDE_WASHES[side], SIDE_WASHES[side], 2), shapes.polygon(rim))
        faces = (halfway.min(axis=0) < reach) & (sides[halfway.argmin(axis=0)] != side)
        inset = rim - 1.3 * BEARINGS
        for start in np.flatnonzero(faces & np.roll(faces, -1)):
            edge = [inset[start], inset[(start + 1) % len(rim)]]
            canvas.add(Pen(Layer.GRID, stroke=SIDES[side], width=1.6), shapes.through(edge))


def ring(canvas: Canvas, at: complex, radius: float, side: int) -> None:
    """Mark a settlement with its holder's colour. The second side's mark has corners, so that it shows without that."""
    outline = shapes.regular(at, (radius + 4) * np.exp(1j * np.pi / 6), 6) if side else shapes.circle(at, radius + 2.8)
    canvas.add(Pen(Layer.HALO, SIDES[side]), outline)


def crown(canvas: Canvas, at: complex, size: float) -> None:
    canvas.add(Pen(Layer.PLATE, GOLD, INK, min(1.2, size / 8)), shapes.moved(_CROWN, at, size))


def blaze(canvas: Canvas, at: complex, radius: float) -> None:
    """The burst behind the settlement that is to be fought for."""
    spikes = np.tile([1, 0.72], 12) * np.exp(2j * np.pi * np.arange(24) / 24)
    canvas.add(Pen(Layer.CASING, RED, LIGHT, 0.8), shapes.polygon(at + radius * spikes))


def marks(canvas: Canvas, fitted: Fitted, region: RegionMap, war: War) -> None:
    for place in region.places:
        at, radius = fitted.at[place.name], fitted.radii[place.name]
        if place.side is not None:
            ring(canvas, at, radius, place.side)
        if place.name == war.front:
            blaze(canvas, at, radius + 12 * fitted.scale)
            fitted.radii[place.name] += 7 * fitted.scale  # so that its name and its companies stand clear
        if place.name in war.seats:
            above = at - (radius + 6) * 1j
            crown(canvas, above, 7)
            canvas.reserve(Box.around(above, 15 + 11j))


def key(war: War) -> Iterator[Entry]:
    def holder(canvas: Canvas, at: complex, side: int) -> None:
        ring(canvas, at, 2.5, side)
        canvas.add(Pen(Layer.SYMBOL, LIGHT), shapes.circle(at, 2.5))

    def front(canvas: Canvas, at: complex) -> None:
        blaze(canvas, at, 7.5)

    yield from (Entry(jarl, partial(holder, side=side)) for side, jarl in enumerate(war.jarls))
    yield Entry("Seat", partial(crown, size=5.5))
    if war.front:
        yield Entry("Front", front, 14)


def field(canvas: Canvas, at: complex, winner: int | None) -> None:
    """Crossed swords in the colour of the side that won a battle."""
    symbols.force(canvas, at, 5.5, INK if winner is None else SIDES[winner])

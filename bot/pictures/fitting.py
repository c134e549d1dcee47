"""A region fitted to the sheet: where each place is drawn, and where each way runs."""

import numpy as np

from bot.pictures import shapes, symbols
from bot.pictures.shapes import Box, Points
from bot.pictures.style import HEADER, WIDTH
from bot.rules.pictures import READABLE_PLACES, RegionMap

ROOMY = 12  # places; a map with more has smaller signs and names
BORDER = 34  # kept free for the names of the outermost places
# Of the map itself. Discord shrinks a picture that is higher than it is wide, so only many places get more.
LOWEST, SQUARE, HIGHEST = 130, 285, 350
STRETCH = 1.5  # how far one direction may be drawn longer than the other, to fill the sheet
APART = 72  # between two places, where the sheet has the room
SHOVES = 60
BOWS = np.array([0, 0.12, -0.12, 0.22, -0.22])  # of its length, by which a way may bend around a place
VERGE = 17  # between a way and a place that it passes


class Fitted:
    def __init__(self, region: RegionMap, top: float = HEADER, most: float | None = None) -> None:
        """Fit it under `top`. `most` is its greatest height, if it must be lower than usual."""
        count = len(region.places)
        self.roomy, self.crowded = count <= ROOMY, count > READABLE_PLACES
        self.scale = 1 if self.roomy else 0.68 if self.crowded else 0.85
        points, inner = _scaled(np.array([complex(place.x, -place.y) for place in region.places]), top, most)
        self.frame = inner.grown(BORDER)
        self._points = _spread(points, inner)
        self.at = {place.name: complex(at) for place, at in zip(region.places, self._points, strict=True)}
        self.radii = {place.name: symbols.radius(place) * self.scale for place in region.places}
        self._tracks: dict[tuple[str, str], Points] = {}

    def track(self, origin: str, destination: str) -> Points:
        """Points a pixel apart. It is straight, unless it would run through another place."""
        if origin > destination:
            return self.track(destination, origin)[::-1]
        if (origin, destination) not in self._tracks:
            start, end = self.at[origin], self.at[destination]
            others = self._points[(self._points != start) & (self._points != end)]
            shares = np.linspace(0, 1, 17)
            bowed = _within(
                start + (end - start) * (shares + 4j * BOWS[:, None] * shares * (1 - shares)), self.frame.grown(-16)
            )
            clearances = abs(bowed[:, :, None] - others).min(axis=(1, 2), initial=VERGE * self.scale)
            self._tracks[origin, destination] = shapes.dotted(bowed[clearances.argmax()])
        return self._tracks[origin, destination]

    def between(self, origin: str, destination: str, share: float, clear: float = 0) -> complex:
        """A share of the way from one place's rim to the other's, and `clear` of both."""
        track = self.track(origin, destination)
        first, last = self.radii[origin] + clear, len(track) - self.radii[destination] - clear
        return complex(track[min(max(0, round(first + (last - first) * share)), len(track) - 1)])

    def is_nearest(self, at: complex, box: Box) -> bool:
        """Whether a name in this box would be read as that of the place at this point."""
        return bool(abs(box.nearest(at) - at) <= abs(_within(self._points, box) - self._points).min() + 3)


def _within(points: Points, box: Box) -> Points:
    return np.asarray(points.real.clip(box.left, box.right) + 1j * points.imag.clip(box.top, box.bottom))


def _scaled(points: Points, top: float, most: float | None) -> tuple[Points, Box]:
    """The points on the sheet, and the box that holds them, which is as high as their shape and number ask."""
    width, height = np.ptp(points.real), np.ptp(points.imag)
    points = points - complex(points.real.min() + width / 2, points.imag.min() + height / 2)
    tiny = max(width, height) / 1e6 + 1e-9
    across = WIDTH - 2 * BORDER
    most = (most or SQUARE) + (0 if len(points) <= ROOMY else HIGHEST - SQUARE)
    lowest, highest = (min(LOWEST + each * len(points), most) - 2 * BORDER for each in (14, 30))
    down = np.clip(across * height / (width + tiny), lowest, highest)
    inner = Box(BORDER, top + BORDER, WIDTH - BORDER, top + BORDER + down)
    wide, high = across / (width + tiny), down / (height + tiny)
    return inner.middle + points.real * min(wide, high * STRETCH) + 1j * points.imag * min(high, wide * STRETCH), inner


def _spread(points: Points, inner: Box) -> Points:
    """Places that lie too close to be read push each other apart."""
    room = min(APART, 1.05 * (inner.width * inner.height / len(points)) ** 0.5)
    points = points + 0.01 * np.exp(2.4j * np.arange(len(points)))  # so that two at one point part
    for _ in range(SHOVES):
        apart = points[:, None] - points
        shoves = apart / (abs(apart) + 1e-9) * (room - abs(apart)).clip(0)
        points = _within(points + shoves.sum(axis=1) / 4, inner)
    return points

"""Outlines, from points that are complex numbers."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from matplotlib.path import Path
from numpy.typing import NDArray

Points = NDArray[np.complex128]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, middle: complex, size: complex) -> Self:
        first, last = middle - size / 2, middle + size / 2
        return cls(first.real, first.imag, last.real, last.imag)

    @classmethod
    def beside(cls, point: complex, side: complex, gap: float, size: complex) -> Self:
        away = gap * side / (abs(side) or 1)
        return cls.around(point + away + complex(side.real * size.real, side.imag * size.imag) / 2, size)

    @property
    def middle(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def nearest(self, point: complex) -> complex:
        return complex(min(max(point.real, self.left), self.right), min(max(point.imag, self.top), self.bottom))


def through(points: Sequence[complex] | Points) -> Path:
    return Path(np.column_stack([np.real(points), np.imag(points)]))


def polygon(points: Sequence[complex] | Points) -> Path:
    return Path(through([*points, points[0]]).vertices, closed=True)


def moved(path: Path, to: complex, scale: float = 1) -> Path:
    return Path(np.asarray(path.vertices) * scale + (to.real, to.imag), path.codes)


def circle(middle: complex, radius: float) -> Path:
    return moved(Path.unit_circle(), middle, radius)


def regular(middle: complex, radius: complex, corners: int) -> Path:
    """The radius points to the first corner."""
    return polygon(middle + radius * np.exp(2j * np.pi * np.arange(corners) / corners))


def star(middle: complex, radius: float) -> Path:
    return polygon(middle - 1j * radius * np.tile([1, 0.45], 5) * np.exp(2j * np.pi * np.arange(10) / 10))


def rounded(box: Box, radius: float) -> Path:
    left, top, right, bottom = box.grown(-min(radius, box.width / 2, box.height / 2))
    corners = np.array([complex(right, bottom), complex(left, bottom), complex(left, top), complex(right, top)])
    angles = (np.arange(4)[:, None] + np.linspace(0, 1, 7)) * np.pi / 2
    return polygon((corners[:, None] + (left - box.left) * np.exp(1j * angles)).ravel())


def dotted(points: Sequence[complex] | Points) -> Points:
    """Points a pixel apart, along the line through these."""
    lengths = np.concatenate([[0], abs(np.diff(points)).cumsum()])
    return np.asarray(np.interp(np.arange(lengths[-1] + 1), lengths, points), complex)

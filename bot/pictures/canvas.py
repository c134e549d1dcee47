"""A sheet to draw on, which knows what room is taken, so that no label lies over another.

A point is a complex number, and its imaginary part runs down the sheet.
"""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, floor, inf
from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from bot.pictures import lettering, shapes
from bot.pictures.lettering import SMALL, TITLE, Font, cut, legible
from bot.pictures.shapes import Box, Points
from bot.pictures.style import FADED, HEADER, INK, MARGIN, PAPER, RULE, SCALE, WIDTH, Layer

POINTS_AN_INCH = 72
EDGE = 4  # that nothing is written on


class Pen(NamedTuple):
    layer: Layer
    fill: str = "none"
    stroke: str = "none"
    width: float = 1
    dashes: tuple[float, ...] = ()


class Label(NamedTuple):
    """Centred lines of text, with a halo or on a plate."""

    text: str
    font: Font
    colour: str = INK
    halo: str = ""
    plate: str = ""
    border: str = "none"

    @property
    def lines(self) -> list[lettering.Line]:
        return [lettering.line(text, self.font) for text in self.text.split("\n")]

    @property
    def size(self) -> complex:
        lines = self.lines
        ems = complex(max(line.width for line in lines), sum(line.ascent + line.descent for line in lines))
        return ems * self.font.size + (7 + 3j if self.plate else 0)

    def beside(self, point: complex, side: complex, gap: float = 0) -> Box:
        """Its box on one side of a point, such as 1 for the right and -1j for above. At 0 it is centred."""
        return Box.beside(point, side, gap, self.size)

    def around(self, point: complex, *gaps: float, sides: Sequence[complex]) -> Iterator[Box]:
        size = self.size
        return (Box.beside(point, side, gap, size) for gap in gaps for side in sides)


def inside(box: Box) -> Box:
    """Moved in from the left or right edge, if it lies over one."""
    shift = max(0, 2 * EDGE - box.left) - max(0, box.right - WIDTH + 2 * EDGE)
    return box._replace(left=box.left + shift, right=box.right + shift)


class Canvas:
    def __init__(self, height: float, title: str, caption: str) -> None:
        self.height = 2 * ceil(height / 2)  # a whole number of the PNG's pixels
        self.written: list[tuple[Label, Path]] = []
        self._paths: defaultdict[Pen, list[Path]] = defaultdict(list)  # a patch for each pen is much the quickest
        self._taken = np.zeros((self.height, WIDTH), bool)
        self._busy = np.zeros((self.height, WIDTH))  # what a label would rather not cover
        self.add(Pen(Layer.SHEET, PAPER, RULE), shapes.rounded(Box(0.5, 0.5, WIDTH - 0.5, self.height - 0.5), 8))
        self._head(title, caption)

    def _head(self, title: str, caption: str) -> None:
        if not legible(title, TITLE):
            title, caption = caption, ""
        room, middle = WIDTH - 2.0 * MARGIN, (HEADER / 2 + 2) * 1j
        aside = Label(cut(legible(caption, SMALL), SMALL, room * 0.4), SMALL, FADED)
        self.write(aside, aside.beside(WIDTH - MARGIN + middle + 1j, -1))
        heading = Label(cut(legible(title, TITLE), TITLE, room - aside.size.real - MARGIN), TITLE)
        self.write(heading, heading.beside(MARGIN + middle, 1))
        self.rule(HEADER)
        self.reserve(Box(0, 0, WIDTH, HEADER))

    def add(self, pen: Pen, *paths: Path) -> None:
        self._paths[pen] += paths

    def rule(self, y: float) -> None:
        self.add(Pen(Layer.GRID, stroke=RULE, width=0.7), shapes.through([MARGIN + y * 1j, WIDTH - MARGIN + y * 1j]))

    def _cells(self, box: Box) -> tuple[slice, slice]:
        rows = slice(max(0, floor(box.top)), max(0, ceil(box.bottom)))
        return rows, slice(max(0, floor(box.left)), max(0, ceil(box.right)))

    def reserve(self, box: Box) -> None:
        """No label may lie here."""
        self._taken[self._cells(box)] = True

    def shun(self, points: Sequence[complex] | Points, weight: float = 1, width: int = 1) -> None:
        """Labels keep off the line through these points if they can."""
        across = np.arange(width) - width // 2
        along = shapes.dotted(points)[:, None] + np.concatenate([across, across * 1j])
        rows, columns = along.imag.astype(int).clip(0, self.height - 1), along.real.astype(int).clip(0, WIDTH - 1)
        self._busy[rows, columns] += weight / width

    def taken(self, box: Box) -> int:
        return int(np.count_nonzero(self._taken[self._cells(box)]))

    def is_free(self, box: Box) -> bool:
        margin = min(box.left, box.top, WIDTH - box.right, self.height - box.bottom)
        return margin >= EDGE and not self.taken(box)

    def clutter(self, box: Box) -> float:
        return float(self._busy[self._cells(box)].sum())

    def place(self, label: Label, boxes: Iterable[Box], patience: float = 1) -> Box | None:
        """Write a label in the best box that is free, if any is. Each later one counts as `patience` more clutter."""
        best, least = None, inf
        for rank, box in enumerate(boxes):
            if rank * patience >= least:
                break
            if self.is_free(box) and (cost := self.clutter(box) + rank * patience) < least:
                best, least = box, cost
        if best:
            self.write(label, best)
        return best

    def write(self, label: Label, box: Box) -> None:
        if not label.text:
            return
        size, lines, outlines = label.font.size, label.lines, []
        y = box.middle.imag - sum(line.ascent + line.descent for line in lines) * size / 2
        for line in lines:
            start = complex(box.middle.real - line.width * size / 2, y + line.ascent * size)
            outlines.append(shapes.moved(line.outline, start, size))
            y += (line.ascent + line.descent) * size
        outline = Path.make_compound_path(*outlines)
        if label.plate:
            self.add(Pen(Layer.PLATE, label.plate, label.border, 0.8), shapes.rounded(box, 3.5))
        if label.halo:
            self.add(Pen(Layer.HALO, label.halo, label.halo, 3), outline)
        self.add(Pen(Layer.TEXT, label.colour), outline)
        self.written.append((label, outline))
        self.reserve(box.grown(0.5))

    def png(self) -> bytes:
        figure = Figure((WIDTH / POINTS_AN_INCH, self.height / POINTS_AN_INCH), dpi=POINTS_AN_INCH * SCALE)
        figure.set_facecolor("none")
        to_pixels = Affine2D().translate(0, -self.height).scale(SCALE, -SCALE)
        for pen, paths in self._paths.items():
            patch = PathPatch(
                Path.make_compound_path(*paths),
                facecolor=pen.fill,
                edgecolor=pen.stroke,
                linewidth=pen.width,
                linestyle=(0, pen.dashes) if pen.dashes else "solid",
                capstyle="round",
                joinstyle="round",
                snap=False,
                zorder=pen.layer,
                transform=to_pixels,
            )
            figure.add_artist(patch)
        file = io.BytesIO()
        # Not `savefig`, which would crop or pad as told by whatever matplotlibrc it finds.
        FigureCanvasAgg(figure).print_png(file, pil_kwargs={"compress_level": 3})  # type: ignore[no-untyped-call]
        return file.getvalue()

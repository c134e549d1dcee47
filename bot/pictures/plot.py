"""The frame of a chart: its scales, its grid and the words along its edges."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from matplotlib.ticker import MaxNLocator

from bot.pictures import shapes
from bot.pictures.canvas import Canvas, Label, Pen, inside
from bot.pictures.lettering import PLAIN, cut, legible
from bot.pictures.shapes import Box
from bot.pictures.style import FADED, RULE, Layer


def round_numbers(low: float, high: float, most: int) -> list[int]:
    """Evenly spaced, and reaching past both ends."""
    return [round(value) for value in MaxNLocator(most, steps=[1, 2, 5, 10], integer=True).tick_values(low, high)]


@dataclass(frozen=True)
class Plot:
    canvas: Canvas
    box: Box
    xs: tuple[float, float]
    ys: tuple[float, float]

    def at(self, x: float, y: float) -> complex:
        (first, last), (low, high) = self.xs, self.ys
        across, up = (x - first) / (last - first), (y - low) / (high - low)
        return complex(self.box.left + across * self.box.width, self.box.bottom - up * self.box.height)

    def levels(self, values: Iterable[int], name: Callable[[int], str]) -> None:
        for value in values:
            ends = [self.at(x, value) for x in self.xs]
            pen = Pen(Layer.GRID, stroke=RULE, width=0.6) if value else Pen(Layer.GLOW, stroke=FADED)
            self.canvas.add(pen, shapes.through(ends))
            label = Label(name(value), PLAIN, FADED)
            self.canvas.place(label, [label.beside(ends[0], -1, 5)])

    def ticks(self, names: Iterable[tuple[int, str]]) -> None:
        """Along the foot, as many as have room."""
        for x, name in names:
            at, label = self.at(x, self.ys[0]), Label(cut(legible(name, PLAIN), PLAIN, 110), PLAIN, FADED)
            if self.box.left <= at.real <= self.box.right:
                self.canvas.add(Pen(Layer.GLOW, stroke=FADED), shapes.through([at, at + 3j]))
                box = inside(label.beside(at, 1j, 7))
                if self.canvas.is_free(box._replace(left=box.left - 4)):
                    self.canvas.write(label, box)

"""The key at the foot of a picture."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.pictures.canvas import Canvas, Label
from bot.pictures.lettering import SMALL, cut, legible
from bot.pictures.shapes import Box
from bot.pictures.style import FADED, MARGIN, WIDTH

ROW = 16
PADDING = 5
GAP = 7  # between entries
LONGEST = 130  # of one entry's words


class Entry(NamedTuple):
    words: str
    sample: Callable[[Canvas, complex], object]  # draws it around a point
    width: float = 12  # of the sample


class Legend:
    """Entries in rows. A group is not split between two rows if it fits in one."""

    def __init__(self, *groups: Iterable[Entry]) -> None:
        self._rows: list[list[tuple[float, Entry, Label]]] = []
        x = float(WIDTH)
        for group in groups:
            entries = [
                (entry, Label(cut(legible(entry.words, SMALL, "?"), SMALL, LONGEST), SMALL, FADED)) for entry in group
            ]
            widths = [entry.width + 3 + label.size.real + GAP for entry, label in entries]
            for number, (entry, label) in enumerate(entries):
                if x + (widths[number] if number else sum(widths)) - GAP > WIDTH - MARGIN:
                    self._rows.append([])
                    x = MARGIN
                self._rows[-1].append((x, entry, label))
                x += widths[number]

    @property
    def height(self) -> float:
        return len(self._rows) * ROW + 2 * PADDING if self._rows else PADDING

    def paint(self, canvas: Canvas) -> None:
        top = canvas.height - self.height
        if self._rows:
            canvas.rule(top)
        for number, row in enumerate(self._rows):
            y = top + PADDING + (number + 0.45) * ROW
            for x, entry, label in row:
                entry.sample(canvas, complex(x + entry.width / 2, y))
                canvas.write(label, label.beside(complex(x + entry.width + 3, y), 1))
        canvas.reserve(Box(0, top, WIDTH, canvas.height))

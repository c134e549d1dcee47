"""A saga's standings: each company's renown, uke by uke, under the fronts that have been fought."""

from functools import partial

from bot.pictures import heraldry, shapes, territory
from bot.pictures.canvas import Canvas, Label, Pen
from bot.pictures.legend import Entry, Legend
from bot.pictures.lettering import SMALL, STRONG, cut, legible
from bot.pictures.plot import Plot, round_numbers
from bot.pictures.shapes import Box
from bot.pictures.style import FADED, HEADER, LIGHT, MARGIN, PAPER, WIDTH, Layer
from bot.rules.pictures import Contender, Standings
from bot.rules.text import figure

HEIGHT = 190  # of the plot
LEFT, NAMES = 40, 104  # the room for the scale, and for the companies' names
ROW = 15
INKS = "#1D4E89", "#A92E22", "#2F6B3A", "#8A6A1F", "#17787F", "#B03A7A", "#2A2219", "#5E3C6B", "#C05A12", "#6B5D48"


def paint(standings: Standings) -> Canvas:
    jarls = (
        Entry(f"Won by {jarl}", partial(territory.field, winner=side)) for side, jarl in enumerate(standings.jarls)
    )
    legend, top = Legend(jarls if standings.winners else ()), HEADER + 28
    canvas = Canvas(top + HEIGHT + 24 + legend.height, standings.title, standings.caption)
    legend.paint(canvas)
    levels = round_numbers(0, max(10, *(score for one in standings.companies for score in one.scores)), 4)
    plot = Plot(canvas, Box(LEFT, top, WIDTH - NAMES - MARGIN, top + HEIGHT), (0, standings.ukes), (0, levels[-1]))
    plot.levels(levels, figure)
    plot.ticks((uke, f"Uke {uke}" if uke == 1 else str(uke)) for uke in range(1, standings.ukes + 1))
    for uke, winner in enumerate(standings.winners[: standings.ukes - 1], 2):
        territory.field(canvas, plot.at(uke, levels[-1]) - 13j, winner)
    shown = standings.companies[: len(INKS)]
    heights = _spaced([plot.at(0, one.scores[-1]).imag for one in shown], top - 12, top + HEIGHT - 4)
    for number in reversed(range(len(shown))):
        _draw_company(plot, standings, shown[number], number, heights[number])
    return canvas


def _spaced(wanted: list[float], top: float, bottom: float) -> list[float]:
    """Heights for names in this order, as near to those wanted as they can be without touching."""
    heights: list[float] = []
    for number, height in enumerate(wanted):
        lowest = bottom - ROW * (len(wanted) - 1 - number)
        heights.append(min(max(height, heights[-1] + ROW if heights else top), lowest))
    return heights


def _draw_company(plot: Plot, standings: Standings, company: Contender, number: int, height: float) -> None:
    canvas, ink = plot.canvas, INKS[number]
    *closed, now = company.scores
    points = [plot.at(min(uke, standings.now), score) for uke, score in enumerate((0, *closed))]
    points.append(plot.at(min(standings.now, standings.ukes), now))
    canvas.add(Pen(Layer.LINE, stroke=ink, width=2.6 if number == 0 else 1.7), shapes.through(points))
    canvas.add(Pen(Layer.SYMBOL, ink, LIGHT, 0.8), shapes.circle(points[-1], 3.2))
    start = complex(plot.box.right + 8, height)
    lead = [points[-1], complex(plot.box.right, points[-1].imag), start - 2]
    canvas.add(Pen(Layer.GLOW, stroke=f"{ink}90", width=0.7, dashes=(1, 3)), shapes.through(lead))
    if company.arms:
        heraldry.banner(canvas, start + 5, 5, company.arms)
        start += 13
    score = Label(figure(now), SMALL, FADED)
    canvas.write(score, score.beside(complex(WIDTH - MARGIN + 3, height), -1))
    font = STRONG._replace(size=9, condensed=True)
    name = cut(legible(company.name, font, f"#{number + 1}"), font, WIDTH - MARGIN - start.real - score.size.real)
    label = Label(name, font, ink, halo=PAPER)
    canvas.write(label, label.beside(start, 1))

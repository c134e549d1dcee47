"""A treasury over time, and its forecast."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from bot.pictures import shapes
from bot.pictures.canvas import Canvas, Label, Pen
from bot.pictures.legend import Entry, Legend
from bot.pictures.lettering import PLAIN, STRONG, cut, legible
from bot.pictures.plot import Plot, round_numbers
from bot.pictures.shapes import Box
from bot.pictures.style import BLUE, FADED, GREEN, HEADER, LIGHT, MARGIN, PAPER, RED, SHADE, WIDTH, Layer
from bot.rules.pictures import Balance, TreasuryChart

HEIGHT = 225
HEADROOM = 1.16  # above the highest balance, for a label
PAST = Pen(Layer.LINE, stroke=BLUE, width=2)
FUTURE = Pen(Layer.LINE, stroke=BLUE, width=1.5, dashes=(1.6, 2.2))
CROWDED = 24  # paydays and fees; more are drawn smaller


def paint(chart: TreasuryChart) -> Canvas:
    legend = _legend(chart)
    canvas = Canvas(HEADER + HEIGHT + legend.height, chart.title, chart.caption)
    legend.paint(canvas)
    plot, today = _plot(canvas, chart), chart.history[-1]
    past = _steps(plot, chart.history)
    floor = plot.box.bottom * 1j
    canvas.add(Pen(Layer.WASH, "#D3DEE6"), shapes.polygon([past[0].real + floor, *past, past[-1].real + floor]))
    canvas.add(PAST, shapes.through(past))
    canvas.shun(past, 12, width=3)
    marked = [balance for balance in chart.history if balance.after]
    for balance in marked:
        at = plot.at(balance.minute, balance.amount)
        _mark(canvas, at, balance.after == "fee", 5 if len(marked) <= CROWDED else 3.4)
        canvas.shun([at - 4, at + 4], 40, width=9)
    canvas.add(Pen(Layer.DETAIL, BLUE, LIGHT, 1.2), shapes.circle(past[-1], 4))
    if chart.forecast:
        future = _steps(plot, [today, *chart.forecast])
        canvas.add(Pen(Layer.SHEET, SHADE), shapes.rounded(plot.box._replace(left=past[-1].real), 0))
        canvas.add(FUTURE, shapes.through(future))
        canvas.shun(future, 12, width=3)
        _dry_day(canvas, chart, future[-1])
    _call_out(
        canvas, Label(cut(legible(f"Now {chart.holds}", STRONG), STRONG, 200), STRONG, LIGHT, plate=BLUE), past[-1]
    )
    return canvas


def _plot(canvas: Canvas, chart: TreasuryChart) -> Plot:
    balances = [*chart.history, *chart.forecast]
    top = HEADROOM * max(4, *(balance.amount for balance in balances))
    levels = [level for level in round_numbers(0, top, 6) if level <= top]
    first, last = min(balance.minute for balance in balances), max(balance.minute for balance in balances)
    spare = max(1, (last - first) * 0.03)
    left = MARGIN + 4 + max(Label(_short(level), PLAIN).size.real for level in levels)
    box = Box(left, HEADER + 16, WIDTH - MARGIN, HEADER + HEIGHT - 25)
    plot = Plot(canvas, box, (first - spare, last + spare), (0, top))
    plot.levels(levels, _short)
    plot.ticks((date.minute, date.name) for date in chart.dates)
    canvas.reserve(Box(0, box.bottom, WIDTH, canvas.height))
    canvas.reserve(Box(0, 0, box.left, canvas.height))
    return plot


def _short(amount: int) -> str:
    for size, letter in ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k")):
        if amount >= size:
            return f"{amount / size:g}{letter}"
    return str(amount)


def _steps(plot: Plot, balances: Sequence[Balance]) -> list[complex]:
    corners = (plot.at(new.minute, amount) for old, new in pairwise(balances) for amount in (old.amount, new.amount))
    return [plot.at(balances[0].minute, balances[0].amount), *corners]


def _mark(canvas: Canvas, at: complex, fee: bool, size: float) -> None:
    pen = Pen(Layer.SYMBOL, GREEN if fee else RED, PAPER, 0.8)
    canvas.add(pen, shapes.regular(at, size * (-1j if fee else 1j), 3))


def _dry_day(canvas: Canvas, chart: TreasuryChart, end: complex) -> None:
    """A day that lies past the chart's edge has an arrow."""
    if not chart.dry:
        return
    day = cut(legible(chart.dry, STRONG), STRONG, 150)
    if chart.forecast[-1].amount:
        canvas.add(Pen(Layer.SYMBOL, BLUE), shapes.regular(end + 2, 4.5, 3))
        _call_out(canvas, Label(f"Lasts until\n{day}", STRONG, BLUE, plate=LIGHT, border=BLUE), end)
    else:
        canvas.add(Pen(Layer.SYMBOL, LIGHT, RED, 2), shapes.circle(end, 3.6))
        _call_out(canvas, Label(f"Runs dry\n{day}", STRONG, RED, plate=LIGHT, border=RED), end)


def _call_out(canvas: Canvas, label: Label, at: complex) -> None:
    canvas.reserve(Box.around(at, 9 + 9j))
    sides = (1 - 1j, -1j, 1, -0.9 - 1j, 0.9 - 1j, -1 + 1j, 1 + 1j, 1j, -1, -0.9 + 1j)
    boxes = [*label.around(at, 9, 16, sides=sides)]
    for away in range(24, 180, 12):
        boxes += (label.beside(at - away * 1j, side) for side in (0, -0.9, 0.9))
        boxes.append(label.beside(at - away - 5j, -1 - 1j))
    if box := canvas.place(label, boxes):
        canvas.add(Pen(Layer.CASING, stroke=FADED, width=0.7), shapes.through([at, box.grown(-2).nearest(at)]))


def _legend(chart: TreasuryChart) -> Legend:
    def line(pen: Pen, canvas: Canvas, at: complex) -> None:
        canvas.add(pen, shapes.through([at - 8, at + 8]))

    entries = [Entry(chart.caption or "Treasury", partial(line, PAST), 18)]
    for kind in sorted({balance.after for balance in chart.history if balance.after}):
        entries.append(
            Entry(chart.fee if kind == "fee" else chart.payday, partial(_mark, fee=kind == "fee", size=5), 10)
        )
    if chart.forecast:
        entries.append(Entry("With no more income", partial(line, FUTURE), 18))
    return Legend(entries)

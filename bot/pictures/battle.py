"""A battle's course: casualties above, and Position below."""

from functools import partial

from bot.pictures import shapes
from bot.pictures.canvas import Canvas, Label, Pen
from bot.pictures.legend import Entry, Legend
from bot.pictures.lettering import PLAIN, SMALL, STRONG, legible
from bot.pictures.plot import Plot, round_numbers
from bot.pictures.shapes import Box
from bot.pictures.style import BLUE, FADED, HEADER, LIGHT, MARGIN, PAPER, RED, WIDTH, Layer
from bot.rules.pictures import BattleCourse
from bot.rules.text import clip, signed

LEFT, RIGHT = 46, WIDTH - 20
CASUALTIES = Box(LEFT, HEADER + 31, RIGHT, HEADER + 151)
POSITION = Box(LEFT, HEADER + 188, RIGHT, HEADER + 238)
COLOURS = BLUE, RED
FILLS = BLUE, LIGHT  # so that the sides differ in more than colour
STAND_INS = "First side", "Second side"
FEW = 8  # rounds, at which every point has its figure


def paint(course: BattleCourse) -> Canvas:
    names = [legible(name, SMALL, stand_in) for name, stand_in in zip(course.sides, STAND_INS, strict=True)]
    legend = Legend(Entry(name, partial(_sample, side), 24) for side, name in enumerate(names))
    canvas = Canvas(POSITION.bottom + 25 + legend.height, course.title, course.caption)
    legend.paint(canvas)
    for box, words in ((CASUALTIES, "Casualties"), (POSITION, "Position")):
        heading = Label(words, STRONG)
        canvas.write(heading, heading.beside(complex(MARGIN, box.top - (16 if box is CASUALTIES else 8)), 1))
    rounds = range(course.first, course.first + len(course.rounds))
    span = rounds[0] - 1.0, rounds[-1] + 0.4
    _casualties(Plot(canvas, CASUALTIES, span, (0, 100)), course, rounds)
    most = max(2, *(position for after in course.rounds for position in after.positions))
    positions = Plot(canvas, POSITION, span, (0, most * 1.3))
    _positions(positions, course, rounds)
    word = Label("Round", PLAIN, FADED)
    canvas.write(word, word.beside(complex(MARGIN, POSITION.bottom + 7), 1 + 1j))
    positions.ticks((number, str(number)) for number in round_numbers(*span, 12) if number in rounds)
    return canvas


def _pen(side: int) -> Pen:
    return Pen(Layer.LINE, stroke=COLOURS[side], width=2, dashes=(2, 2) if side else ())


def _point(canvas: Canvas, at: complex, side: int, size: float = 3.3) -> None:
    """The first side's dot fits in the second's square, where they meet."""
    if side:
        canvas.add(Pen(Layer.SYMBOL, FILLS[side], COLOURS[side], 1.4), shapes.regular(at, size * (1 + 1j), 4))
    else:
        canvas.add(Pen(Layer.DETAIL, FILLS[side]), shapes.circle(at, size))


def _sample(side: int, canvas: Canvas, at: complex) -> None:
    canvas.add(_pen(side), shapes.through([at - 11, at + 11]))
    _point(canvas, at, side)


def _casualties(plot: Plot, course: BattleCourse, rounds: range) -> None:
    canvas = plot.canvas
    plot.levels(range(0, 101, 25), lambda level: f"{level}%")
    for side in (0, 1):
        points = [plot.at(number, after.casualties[side]) for number, after in zip(rounds, course.rounds, strict=True)]
        line = [plot.at(0, 0), *points] if course.first == 1 else points
        canvas.add(_pen(side), shapes.through(line))
        canvas.shun(line)
        for at in points:
            _point(canvas, at, side, 3.3 if len(rounds) <= 2 * FEW else 1.8)
            canvas.reserve(Box.around(at, 6 + 6j))
    figured = list(zip(rounds, course.rounds, strict=True))[::-1]
    for number, after in figured if len(rounds) <= FEW else figured[:1]:
        worse = int(after.casualties[1] >= after.casualties[0])
        for side, lost in enumerate(after.casualties):
            last = number == rounds[-1]
            label = Label(f"{lost}%" if last else str(lost), STRONG if last else PLAIN, COLOURS[side], PAPER)
            sides = (-1j, -1 - 1j, 1) if side == worse else (1j, 1 + 1j, 1, -1 + 1j)
            canvas.place(label, label.around(plot.at(number, lost), 6, 10, sides=sides), 8)


def _positions(plot: Plot, course: BattleCourse, rounds: range) -> None:
    """At most one side is ahead, but two bars could stand side by side."""
    canvas = plot.canvas
    plot.levels([0], str)
    most = max(position for after in course.rounds for position in after.positions)
    width = min(22, plot.box.width / len(rounds) * 0.6)
    for number, after in zip(rounds, course.rounds, strict=True):
        held = [(side, position) for side, position in enumerate(after.positions) if position]
        for rank, (side, position) in enumerate(held):
            top, share = plot.at(number, position), width / len(held)
            left = top.real - width / 2 + rank * share
            bar = Box(left, top.imag, left + share, plot.box.bottom)
            canvas.add(Pen(Layer.SYMBOL, FILLS[side], COLOURS[side], 1.4), shapes.rounded(bar, 1))
            label = Label(clip(signed(position), 6), PLAIN, COLOURS[side])
            if len(rounds) <= 2 * FEW or position == most:
                canvas.place(label, [label.beside(complex(bar.middle.real, bar.top), -1j, 2)])
    if not most:
        label = Label("Neither side gained any", PLAIN, FADED)
        canvas.write(label, label.beside(plot.box.middle, 0))

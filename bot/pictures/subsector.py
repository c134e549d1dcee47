"""A Traveller subsector: each world's hex has its recruiting DM, as a number and as a colour."""

from bisect import bisect_right
from functools import partial
from itertools import product

from bot.pictures import shapes, symbols
from bot.pictures.canvas import Canvas, Label, Pen
from bot.pictures.legend import Entry, Legend
from bot.pictures.lettering import SMALL, Font, cut, legible, wrapped
from bot.pictures.style import BLUE, FADED, HEADER, INK, LIGHT, RULE, WIDTH, Layer
from bot.rules.pictures import COLUMNS, Hex, Subsector
from bot.rules.text import signed

RADIUS = 27.5
PITCH = complex(1.5 * RADIUS, 3**0.5 * RADIUS)  # from one column to the next, and from one row
DM = Font(11.5, bold=True)
NUMBER = Font(7)
NAME = SMALL._replace(condensed=True)
NAME_ROOM = complex(2 * RADIUS - 10, 19)

# Orange to blue-green, which the colour-blind can tell apart too.
BANDS = {"≤−4": "#E8A27C", "<0": "#F5D2AE", "0": LIGHT, ">0": "#C4E0D2", "≥+4": "#7FC0B4"}
THRESHOLDS = (-3, 0, 1, 4)
BARREN = "#D9D2C3"


def paint(subsector: Subsector) -> Canvas:
    legend = _legend(subsector)
    canvas = Canvas(
        HEADER + 12 + (subsector.rows + 0.5) * PITCH.imag + legend.height, subsector.title, subsector.caption
    )
    legend.paint(canvas)
    worlds = {(world.column, world.row): world for world in subsector.worlds}
    left, top = subsector.corner
    first = complex(WIDTH / 2 - (COLUMNS - 1) / 2 * PITCH.real, HEADER + 6 + PITCH.imag / 2)
    for across, down in product(range(COLUMNS), range(subsector.rows)):
        column, row = left + across, top + down
        at = first + complex(across * PITCH.real, (down + (column % 2 == 0) / 2) * PITCH.imag)
        canvas.add(Pen(Layer.GRID, stroke=RULE, width=0.7), shapes.regular(at, RADIUS, 6))
        world = worlds.get((column, row))
        number = Label(f"{column:02}{row:02}", NUMBER, INK if world else "#94855F")
        canvas.write(number, number.beside(at - 17.5j, 0))
        if world:
            _world(canvas, at, world)
    return canvas


def _colour(dm: int | None) -> str:
    return BARREN if dm is None else list(BANDS.values())[bisect_right(THRESHOLDS, dm)]


def _world(canvas: Canvas, at: complex, world: Hex) -> None:
    """The name runs through the middle, where a hex is widest."""
    canvas.add(Pen(Layer.WASH, _colour(world.dm)), shapes.regular(at, RADIUS - 1.6, 6))
    text = legible(world.name, NAME)
    name = Label(wrapped(text, NAME, NAME_ROOM.real), NAME)
    if name.size.imag > NAME_ROOM.imag:  # with tall accents
        name = Label(cut(text, NAME, NAME_ROOM.real), NAME)
    canvas.write(name, name.beside(at - 3.5j, 0))
    dm = Label("×", DM, FADED) if world.dm is None else Label(signed(world.dm) if world.dm else "0", DM)
    canvas.write(dm, dm.beside(at + (14j if "\n" in name.text else 11j), 0))
    if world.own:
        canvas.add(Pen(Layer.LINE, stroke=BLUE, width=2.8), shapes.regular(at, RADIUS, 6))
    if world.own or world.others:
        symbols.shield(canvas, at + 18 - 18j, 5.5 + world.own, own=world.own)


def _legend(subsector: Subsector) -> Legend:
    def swatch(colour: str, canvas: Canvas, at: complex) -> None:
        canvas.add(Pen(Layer.SYMBOL, colour, RULE, 0.7), shapes.regular(at, 6, 6))

    worlds, signs = subsector.worlds, []
    if any(world.dm is None for world in worlds):
        signs.append(Entry("× None", partial(swatch, BARREN)))
    if any(world.own for world in worlds):
        signs.append(Entry("You", partial(symbols.shield, size=5.5, own=True)))
    if any(world.others and not world.own for world in worlds):
        signs.append(Entry("Others", partial(symbols.shield, size=5, own=False)))
    return Legend([Entry(words, partial(swatch, colour)) for words, colour in BANDS.items()], signs)

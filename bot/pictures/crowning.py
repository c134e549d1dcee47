"""The end of a saga: the King, the land as the war left it with its battlefields, and the companies in their order."""

import numpy as np

from bot.pictures import heraldry, region_labels, shapes, symbols, territory
from bot.pictures.canvas import Canvas, Label, Pen
from bot.pictures.fitting import Fitted
from bot.pictures.lettering import NAME, PLAIN, SMALL, STRONG, TITLE, Font, cut, legible
from bot.pictures.shapes import Box
from bot.pictures.style import (
    FADED,
    GOLD,
    INK,
    LIGHT,
    MARGIN,
    PAPER,
    SHADE,
    SIDE_NIGHTS,
    SIDE_WASHES,
    SIDES,
    WIDTH,
    Layer,
)
from bot.rules.pictures import Contender, Crowning
from bot.rules.text import figure

BAND = 80  # the height of the King's band
MAP = 185  # Discord shrinks a picture that is much higher than it is wide
STRIP, ROW = 34, 28
MOST_ROWS = 6
MEDALS = GOLD, "#C9CDD2", "#CF9562"


def paint(crowning: Crowning) -> Canvas:
    fitted = Fitted(crowning.region, top=BAND + 2, most=MAP)
    strip = fitted.frame.bottom
    rows, shown = strip + STRIP * bool(crowning.fields), crowning.companies[:MOST_ROWS]
    more = len(crowning.companies) - len(shown)
    canvas = Canvas(rows + ROW * len(shown) + (22 if more else 8), "", "")
    _draw_band(canvas, crowning)
    canvas.reserve(Box(0, strip, WIDTH, canvas.height))
    _draw_map(canvas, fitted, crowning)
    _draw_fields(canvas, crowning, strip)
    best = max([1, *(company.scores[-1] for company in shown)])
    for number, company in enumerate(shown):
        _draw_company(canvas, company, number, rows + number * ROW, company.scores[-1] / best)
    if more:
        _centred(canvas, f"and {figure(more)} more", SMALL, FADED, complex(WIDTH / 2, canvas.height - 12))
    return canvas


def _centred(canvas: Canvas, text: str, font: Font, colour: str, at: complex, width: float = WIDTH - 36) -> None:
    label = Label(cut(legible(text, font), font, width), font, colour)
    canvas.write(label, label.beside(at, 0))


def _draw_band(canvas: Canvas, crowning: Crowning) -> None:
    """A crown in rays on the King's colour, over the King's name."""
    band, at = Box(5, 5, WIDTH - 5, BAND), complex(WIDTH / 2, 24)
    canvas.add(Pen(Layer.GLOW, SIDE_NIGHTS[crowning.king]), shapes.rounded(band, 5))
    inner = band.grown(-4)
    for start in np.linspace(0, 2 * np.pi, 20, endpoint=False):
        bearings = np.exp(1j * (start + np.linspace(0.08, 0.24, 12)))
        across = np.where(bearings.real > 0, inner.right - at.real, inner.left - at.real) / bearings.real
        down = np.where(bearings.imag > 0, inner.bottom - at.imag, inner.top - at.imag) / bearings.imag
        canvas.add(Pen(Layer.CASING, f"{GOLD}22"), shapes.polygon([at, *(at + np.minimum(across, down) * bearings)]))
    canvas.add(Pen(Layer.LINE, stroke=GOLD, width=0.9), shapes.rounded(inner, 3))
    territory.crown(canvas, at + 1j, 13)
    for tip in (-1.05 - 0.5j, -0.8j, 1.05 - 0.5j):
        canvas.add(Pen(Layer.TEXT, LIGHT, INK, 0.8), shapes.circle(at + 1j + 13 * tip, 2))
    for jewel in (-5.8, 0, 5.8):
        canvas.add(Pen(Layer.TEXT, SIDE_NIGHTS[crowning.king]), shapes.regular(at + jewel + 6j, 1.9, 4))
    font = TITLE._replace(size=21 if len(crowning.title) < 25 else 15)
    _centred(canvas, crowning.title, font, LIGHT, complex(WIDTH / 2, 48))
    _centred(canvas, crowning.caption, NAME._replace(bold=False), GOLD, complex(WIDTH / 2, 67))
    canvas.reserve(Box(0, 0, WIDTH, BAND + 1))


def _draw_map(canvas: Canvas, fitted: Fitted, crowning: Crowning) -> None:
    region = crowning.region
    territory.lands(canvas, fitted, region)
    for way in region.ways:
        track = fitted.track(*way.ends)
        symbols.way(canvas, symbols.winding(track, way.terrain), f"{FADED}90", road=way.road, scale=0.6)
        canvas.shun(track, 0.7, width=3)
    for place in region.places:
        at, radius = fitted.at[place.name], fitted.radii[place.name]
        symbols.place(canvas, at, place, radius)
        canvas.reserve(Box.around(at, 1.8 * radius * (1 + 1j)))
    if region.war:
        territory.marks(canvas, fitted, region, region.war)
    for name, winner in {one.place: one.winner for one in crowning.fields if one.place in fitted.at}.items():
        at = fitted.at[name] + (fitted.radii[name] + 4) * (0.87 - 0.5j)
        territory.field(canvas, at, winner)
        canvas.reserve(Box.around(at, 11 + 11j))
    for number, place in sorted(enumerate(region.places, 1), key=lambda one: -one[1].rank):
        region_labels.name_place(canvas, fitted, place, number)


def _draw_fields(canvas: Canvas, crowning: Crowning, top: float) -> None:
    """The fronts in their order, each in its winner's colour."""
    if not crowning.fields:
        return
    step = (WIDTH - 2 * MARGIN) / len(crowning.fields)
    canvas.rule(top + 1)
    for number, one in enumerate(crowning.fields):
        left = MARGIN + number * step
        wash, ink = (SHADE, INK) if one.winner is None else (SIDE_WASHES[one.winner], SIDES[one.winner])
        points = [left, left + step - 7, left + step - 1 + 14j, left + step - 7 + 28j, left + 28j, left + 6 + 14j]
        canvas.add(Pen(Layer.WASH, wash, ink, 0.6), shapes.polygon(np.array(points) + (top + 4) * 1j))
        is_named = step > 40
        middle = complex(left + step / 2, top + (13 if is_named else 18))
        territory.field(canvas, middle, one.winner)
        if is_named:
            _centred(canvas, one.place, SMALL._replace(condensed=True), INK, middle + 12j - 1, step - 14)


def _draw_company(canvas: Canvas, company: Contender, number: int, top: float, share: float) -> None:
    middle, is_first = (top + ROW / 2) * 1j, company.place == 1 and company.scores[-1] > 0
    row = Box(MARGIN, top + 1, WIDTH - MARGIN, top + ROW - 1)
    canvas.add(Pen(Layer.SHEET, LIGHT, GOLD if is_first else SHADE, 1.2), shapes.rounded(row, 5))
    bar = row._replace(right=row.left + max(30, share * row.width))
    canvas.add(Pen(Layer.WASH, f"{GOLD}66" if is_first else SHADE), shapes.rounded(bar, 5))
    medal = MEDALS[company.place - 1] if company.place <= len(MEDALS) and company.scores[-1] else PAPER
    canvas.add(Pen(Layer.SYMBOL, medal, INK, 0.8), shapes.circle(MARGIN + 15 + middle, 9.5))
    _centred(canvas, str(company.place), STRONG, INK, MARGIN + 15 + middle)
    left = MARGIN + 31.0
    if company.arms:
        heraldry.banner(canvas, left + 9 + middle - 1.5j, 8.5, company.arms)
        left += 24
    score = Label(figure(company.scores[-1]), TITLE)
    canvas.write(score, score.beside(WIDTH - MARGIN - 8 + middle, -1))
    room = WIDTH - MARGIN - 32 - score.size.real - left
    for text, font, ink, down in (
        (legible(company.name, NAME, f"Company #{number + 1}"), NAME, INK, -5.5j),
        (legible(company.called, PLAIN), SMALL, FADED, 6.5j),
    ):
        label = Label(cut(text, font, room), font, ink)
        canvas.write(label, label.beside(left + middle + down, 1))
    if company.side is not None:
        territory.ring(canvas, WIDTH - MARGIN - 19 - score.size.real + middle, 1.5, company.side)

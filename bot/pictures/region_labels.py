"""The words on a region's map. What matters most is placed first, and what has no room is shortened or left out."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from bot.pictures import shapes
from bot.pictures.canvas import Canvas, Label, Pen, inside
from bot.pictures.fitting import Fitted
from bot.pictures.lettering import NAME, PLAIN, SMALL, Font, cut, legible, wrapped
from bot.pictures.style import BLUE, FADED, INK, LIGHT, PAPER, RED, Layer
from bot.rules.pictures import Banner, Place, RegionMap, Way
from bot.rules.text import figure

LONGEST = 104  # of a line of a name
SIDES = (1j, -1j, 1, -1, 0.6 + 1j, -0.6 + 1j, 0.6 - 1j, -0.6 - 1j, 1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j)
ALONG = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74)  # shares of a way, at which its distance may stand
TOGETHER = 2  # companies that one tag names
TAGS = 8  # of companies, and as many of forces; more would hide the map


def write(
    canvas: Canvas,
    fitted: Fitted,
    region: RegionMap,
    companies: Mapping[complex, Sequence[Banner]],
    forces: Mapping[complex, str],
) -> None:
    """Companies and forces are given by the points of their signs."""
    wanted = {company.place for company in region.companies if company.own}
    wanted |= {end for way in region.ways if way.journey for end in way.ends}
    wanted |= {region.job.place} if region.job else set()
    wanted |= {region.war.front} & fitted.at.keys() if region.war else set()
    for way in region.ways:  # other labels leave the middle to the distance, if they can
        canvas.shun([fitted.between(*way.ends, share) for share in (0.45, 0.55)], 6, width=9)
    places = sorted(enumerate(region.places, 1), key=lambda one: (one[1].name not in wanted, -one[1].rank))
    gatherings = list(companies.items())[:TAGS]
    early = len(wanted) if fitted.crowded else len(places)  # in a crowd, the reader's company goes before the rest
    for number, place in places[:early]:
        name_place(canvas, fitted, place, number)
    for way in region.ways:
        if way.journey:
            _measure(canvas, fitted, way)
    for at, together in gatherings[:1]:
        _name_companies(canvas, fitted, region, at, together)
    for number, place in places[early:]:
        name_place(canvas, fitted, place, number)
    for at, together in gatherings[1:]:
        _name_companies(canvas, fitted, region, at, together)
    for at, name in islice(forces.items(), TAGS):
        forms = _shortenings(legible(name, SMALL, "A force"), SMALL, fitted)
        _tag(canvas, at, (Label(text, SMALL, LIGHT, plate=RED) for text in forms), RED)
    for way in sorted((way for way in region.ways if not way.journey), key=lambda way: -way.danger):
        _measure(canvas, fitted, way)


def _shortenings(name: str, font: Font, fitted: Fitted) -> list[str]:
    """Ever smaller ways to write a name."""
    width = LONGEST * fitted.scale**1.5
    on_two_lines = [wrapped(name, font, width), wrapped(name, font, width * 0.7)] if fitted.roomy else []
    return list(dict.fromkeys([*on_two_lines, cut(name, font, width * 0.9), cut(name, font, width * 0.6)]))


def name_place(canvas: Canvas, fitted: Fitted, place: Place, number: int) -> None:
    size = NAME.size if fitted.roomy else SMALL.size if fitted.crowded else PLAIN.size
    font = NAME._replace(size=size, bold=place.kind == "settlement" and not fitted.crowded)
    at, radius = fitted.at[place.name], fitted.radii[place.name]
    gaps = (radius + 2, radius + 6) if fitted.crowded else (radius + 2, radius + 7, radius + 13)
    for text in (*_shortenings(legible(place.name, font, f"#{number}"), font, fitted), f"#{number}"):
        label = Label(text, font, INK if place.kind in ("settlement", "site") else RED, halo=PAPER)
        boxes = (box for box in map(inside, label.around(at, *gaps, sides=SIDES)) if canvas.is_free(box))
        if canvas.place(label, (box for box in boxes if fitted.is_nearest(at, box)), 5):
            return


def milestone(text: str, font: Font, *, dangerous: bool = False) -> Label:
    colour, border = (RED, RED) if dangerous else (INK, f"{FADED}80")
    return Label(text, font._replace(bold=dangerous), colour, plate=LIGHT, border=border)


def _measure(canvas: Canvas, fitted: Fitted, way: Way) -> None:
    """On the way, or else beside it."""
    text = f"{figure(way.distance)} {'!' * way.danger}".strip()
    if fitted.crowded and not way.journey and len(fitted.track(*way.ends)) < 34 + 5 * len(text):
        return  # it would hide the way
    label = milestone(text, Font(9) if fitted.roomy else SMALL, dangerous=bool(way.danger))
    points = [fitted.between(*way.ends, share) for share in ALONG]
    if not canvas.place(label, (label.beside(point, 0) for point in points), 150):
        canvas.place(label, (box for point in points for box in label.around(point, 2, 7, sides=SIDES[:4])), 10)


def _name_companies(canvas: Canvas, fitted: Fitted, region: RegionMap, at: complex, together: Sequence[Banner]) -> None:
    own = together[0].own
    font = (PLAIN if fitted.roomy else SMALL)._replace(bold=own)
    names = [legible(one.name, font, f"Company #{region.companies.index(one) + 1}") for one in together[:TOGETHER]]
    if len(together) > TOGETHER:
        names[1:] = [f"and {len(together) - 1} more"]
    forms = ["\n".join(cut(name, font, LONGEST * share) for name in names) for share in (1, 0.7, 0.45)]
    look = Label("", font, LIGHT, plate=BLUE) if own else Label("", font, BLUE, plate=LIGHT, border=BLUE)
    _tag(canvas, at, (look._replace(text=text) for text in forms), BLUE)


def _tag(canvas: Canvas, at: complex, labels: Iterable[Label], colour: str) -> None:
    """The first label that has room near a sign, with a line to it."""
    for label in labels:
        if box := canvas.place(label, map(inside, label.around(at, 9, 15, 23, 34, sides=SIDES)), 5):
            ends = [at, box.grown(-2).nearest(at)]
            canvas.add(Pen(Layer.LINE, stroke=colour, width=1.1), shapes.through(ends))
            canvas.shun(ends, 10)
            return

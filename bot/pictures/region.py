"""A region's map: its ways, places and companies, and its key."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from random import Random

import numpy as np

from bot.pictures import heraldry, region_labels, shapes, symbols, territory
from bot.pictures.canvas import Canvas, Label
from bot.pictures.fitting import Fitted
from bot.pictures.legend import Entry, Legend
from bot.pictures.lettering import SMALL, STRONG, legible
from bot.pictures.shapes import Box
from bot.pictures.style import FADED, RED, WIDTH
from bot.pictures.symbols import TERRAINS
from bot.rules.pictures import Banner, Place, RegionMap, Way
from bot.rules.text import figure

SHIELD, STAR, SWORDS, FLAG, HALL = 5.5, 7, 5.5, 7, 5.5
ABREAST = 3  # banners, or halls, at one place
KEYED = 6  # banners in the key
PERCHES = np.exp(-1j * np.radians([45, 135, 90, 5, 175]))  # on a place's rim, above its name


def paint(region: RegionMap) -> Canvas:
    fitted, legend = Fitted(region), Legend(*_key(region))
    canvas = Canvas(fitted.frame.bottom + legend.height, region.title, region.caption)
    legend.paint(canvas)
    territory.lands(canvas, fitted, region)
    for way in region.ways:
        _draw_way(canvas, fitted, way, with_land=not fitted.crowded and not region.war)
    for place in region.places:
        at, radius = fitted.at[place.name], fitted.radii[place.name]
        symbols.place(canvas, at, place, radius)
        _occupy(canvas, at, radius * 0.9)
    if region.war:
        territory.marks(canvas, fitted, region, region.war)
    companies = _draw_companies(canvas, fitted, region)
    _draw_halls(canvas, fitted, region)
    forces = dict(_draw_job_and_forces(canvas, fitted, region))
    region_labels.write(canvas, fitted, region, companies, forces)
    _decorate(canvas, fitted, region)
    return canvas


def _draw_way(canvas: Canvas, fitted: Fitted, way: Way, *, with_land: bool) -> None:
    track, scale = fitted.track(*way.ends), fitted.scale
    if with_land:
        symbols.land(canvas, track, way.terrain, 22 * scale, _lots(way))
    symbols.way(canvas, symbols.winding(track, way.terrain), TERRAINS[way.terrain].colour, road=way.road, scale=scale)
    if way.menaced:
        symbols.menace(canvas, track, scale)
    canvas.shun(track, 5 if way.journey else 1.5, width=7 if way.journey else 5)
    if way.journey:
        symbols.journey(canvas, track, scale)
        tip = len(track) - round(fitted.radii[way.ends[1]] + 8 * scale)
        if tip > 2:
            symbols.arrow(canvas, track[tip], (track[tip] - track[tip - 2]) / 2 * scale)
            _occupy(canvas, track[tip], 5 * scale)


def _lots(way: Way) -> Random:
    """The land beside a way looks the same every day."""
    return Random(" ".join(sorted(way.ends)))


def _occupy(canvas: Canvas, at: complex, radius: float) -> None:
    canvas.reserve(Box.around(at, 1.8 * radius * (1 + 1j)))


def _least_hidden(canvas: Canvas, points: shapes.Points, radius: float) -> complex:
    """The point at which a sign covers least, which it then takes."""
    boxes = [Box.around(point, 2 * radius * (1 + 1j)) for point in points]
    costs = [canvas.clutter(box) + 4 * canvas.taken(box) + 6 * rank for rank, box in enumerate(boxes)]
    at = complex(points[np.argmin(costs)])
    _occupy(canvas, at, radius)
    return at


def _perch(canvas: Canvas, fitted: Fitted, place: str, radius: float) -> complex:
    rim = np.asarray(fitted.at[place] + (fitted.radii[place] + radius * 0.7) * PERCHES, complex)
    return _least_hidden(canvas, rim, radius)


def _draw_companies(canvas: Canvas, fitted: Fitted, region: RegionMap) -> dict[complex, list[Banner]]:
    """Returns them by the point of their shield, the reader's own first. Those that stand together share one."""
    gatherings: defaultdict[complex, list[Banner]] = defaultdict(list)
    perches: dict[str, complex] = {}
    for company in sorted(region.companies, key=lambda company: not company.own):
        if company.towards:
            at = fitted.between(company.place, company.towards, company.share, SHIELD)
            at = next((other for other in gatherings if abs(other - at) < 2 * SHIELD), at)
        else:
            at = perches[company.place] = perches.get(company.place) or _perch(canvas, fitted, company.place, SHIELD)
        gatherings[at].append(company)
        if company.arms and len(gatherings[at]) <= ABREAST:
            beside = at + (len(gatherings[at]) - 1) * (2 * FLAG + 1) * (1 if at.real < WIDTH - 6 * FLAG else -1)
            heraldry.banner(canvas, beside, FLAG, company.arms)
            _occupy(canvas, beside, FLAG + 1.5)
        elif len(gatherings[at]) == 1:
            symbols.shield(canvas, at, SHIELD + company.own, own=company.own)
            _occupy(canvas, at, SHIELD + 1)
    return gatherings


def _draw_halls(canvas: Canvas, fitted: Fitted, region: RegionMap) -> None:
    for place in dict.fromkeys(hall.place for hall in region.halls):
        for hall in [hall for hall in region.halls if hall.place == place][:ABREAST]:
            heraldry.hall(canvas, _perch(canvas, fitted, place, HALL), HALL, hall.arms)


def _draw_job_and_forces(canvas: Canvas, fitted: Fitted, region: RegionMap) -> Iterator[tuple[complex, str]]:
    """Yields each force's point and name."""
    if job := region.job:
        at = _perch(canvas, fitted, job.place, STAR)
        symbols.job(canvas, at, STAR + 0.5)
        if job.force:
            yield at, job.force
    for way in region.ways:
        if way.force:
            points = np.array([fitted.between(*way.ends, share, SWORDS) for share in (0.15, 0.85, 0.5)])
            at = _least_hidden(canvas, points, SWORDS)
            symbols.force(canvas, at, SWORDS)
            yield at, way.force


def _decorate(canvas: Canvas, fitted: Fitted, region: RegionMap) -> None:
    """A compass and scenery, in the room that is left."""

    def takes(at: complex, size: complex) -> bool:
        box = Box.around(at, size)
        if free := canvas.is_free(box) and not canvas.clutter(box):
            canvas.reserve(box)
        return free

    frame = fitted.frame.grown(-26)
    corners = (complex(x, y) for y in (frame.bottom, frame.top) for x in (frame.right, frame.left))
    if corner := next((corner for corner in corners if takes(corner, 36 + 36j)), None):
        symbols.compass(canvas, corner)
    for way in () if fitted.crowded else region.ways:
        lots = _lots(way)
        for point in fitted.track(*way.ends)[14:-14:3]:
            at = point + lots.uniform(10, 18) * np.exp(1j * lots.uniform(0, 2 * np.pi))
            if takes(at, 12 + 9j):
                symbols.scenery(canvas, at, way.terrain)


def _key(region: RegionMap) -> Iterator[list[Entry]]:
    """Only what this map shows."""

    def sign(place: Place) -> Entry:
        draw = partial(symbols.place, shown=place, size=min(7, symbols.radius(place) * 0.8))
        return Entry(place.size or place.kind.capitalize(), draw, 14)

    def line(words: str, grade: int, colour: str, *, road: bool) -> Entry:
        points = symbols.winding(shapes.dotted([-9, 9]), grade)
        return Entry(words, lambda canvas, at: symbols.way(canvas, at + points, colour, road=road, scale=0.85), 20)

    def written(words: str, label: Label) -> Entry:
        return Entry(words, lambda canvas, at: canvas.write(label, label.beside(at, 0)), label.size.real + 1)

    ways, job = region.ways, region.job
    sizes = {(place.rank, place.size): place for place in region.places if place.kind == "settlement"}
    sites = {place.kind: place for place in region.places if place.kind != "settlement"}
    if region.war:
        yield list(territory.key(region.war))
    if region.short_key:
        return
    yield [*(sign(sizes[size]) for size in sorted(sizes, reverse=True)), *map(sign, sites.values())]
    grades = sorted({way.terrain for way in ways})
    yield [line(region.terrains[grade], grade, TERRAINS[grade].colour, road=True) for grade in grades]
    roads = sorted({way.road for way in ways}, reverse=True)
    yield [line("Road" if road else "Wild", 0, FADED, road=road) for road in roads]
    if ways and region.unit:
        yield [written(region.unit, region_labels.milestone(figure(ways[0].distance), SMALL))]
    if any(way.danger for way in ways):
        yield [written("Danger", Label("!", STRONG, RED))]
    if any(way.menaced for way in ways):
        yield [Entry("Raided", lambda canvas, at: symbols.menace(canvas, np.array([at - 5, at + 5]), 0.8), 18)]
    if any(way.force for way in ways):
        yield [Entry("Force", partial(symbols.force, size=SWORDS))]
    if any(way.journey for way in ways):
        yield [Entry("Journey", lambda canvas, at: symbols.journey(canvas, np.array([at - 5, at + 5]), 0.7), 18)]
    flown = [(company.name, company.arms) for company in region.companies if company.arms][:KEYED]
    yield [Entry(name, partial(heraldry.banner, size=5.5, arms=arms)) for name, arms in flown]
    if region.halls:
        yield [Entry("Hall", partial(heraldry.hall, size=5))]
    if job:
        name = legible(job.name, SMALL)
        yield [Entry(f"Job: {name}" if name else "Job", partial(symbols.job, size=6))]

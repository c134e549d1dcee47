"""/map: what a reader may see of the map, as a picture and in words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import dist

from bot.rules import pictures
from bot.rules.game import Game
from bot.rules.pictures import Banner, Hall, JobSite, Place, RegionMap
from bot.rules.report import EVERYONE, GMS, Report, company_only, part, view
from bot.rules.text import bold, command, counted, dotted, fold_name
from bot.rulesets.middenhjem.facts import ask
from bot.rulesets.middenhjem.questions import LairMark, Livery, WhatIsFlown, WhereAreLairs, WhoHoldsWhat
from bot.rulesets.middenhjem.records.battle import Force
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import ChartedRoute, Journey, Leg, Positions, Settlement
from bot.rulesets.middenhjem.roster.recruiting import Recruiting
from bot.rulesets.middenhjem.travel import journeys, marching, routes
from bot.rulesets.middenhjem.travel.estimates import describe_leg
from bot.rulesets.middenhjem.travel.layout import Link, Spot, last_fits, lay_out
from bot.rulesets.middenhjem.travel.pace import Travel
from bot.rulesets.middenhjem.whereabouts import contract_of, goal_of, held_by, is_marching, place_of, site_of

RANKS = 7  # of settlements, in a picture
GRADES = 4  # of terrain
LEGS_AHEAD = 8  # of the reader's journey, that are always shown


class _Atlas:
    """The places and the ways, under one spelling each, oldest first."""

    def __init__(self, game: Game, reader: Company | None, lairs: Iterable[LairMark] = ()) -> None:
        self.towns = {town.name: town for town in game.settlements(Settlement)}
        self._spelling = {fold_name(name): name for name in self.towns}
        charted = [route.leg for route in game.all(ChartedRoute).values()]
        lasting = {fold_name(end) for leg in charted for end in (leg.start, leg.end)} | self._spelling.keys()
        under_way = [leg for journey in game.all(Journey).values() for leg in journey.ahead[0]]
        camps = [company.way_back for company in game.companies(Company) if company.way_back]
        by_ends: dict[frozenset[str], Leg] = {}
        # What all readers share comes first, so that it lies alike for them all.
        for leg in (
            *charted,
            *routes.known_legs(game, None).values(),
            *under_way,
            *camps,
            *routes.known_legs(game, reader).values(),
        ):
            ends = routes.between(leg.start, leg.end)
            if len(ends) == 2 and ends not in by_ends:
                by_ends[ends] = leg.but(start=self.spelled(leg.start), end=self.spelled(leg.end))
        self.legs = list(by_ends.values())
        for company in game.companies(Company):
            if company.id not in game.all(Journey):
                self.spelled(place_of(game, company))
        if reader and (contract := contract_of(game, reader.id)):
            self.spelled(goal_of(game, contract))
        fixed = game.one(Positions).at | {fold_name(t.name): t.position for t in self.towns.values() if t.position}
        spots = (
            Spot(name, fixed.get(folded) if folded in lasting else None, minor=folded not in lasting)
            for folded, name in self._spelling.items()
        )
        self.at = lay_out(spots, (Link(leg.start, leg.end, leg.distance) for leg in self.legs))
        self.lairs = {self.spelled(lair.name): lair for lair in lairs if lair.town in self.towns}
        for name, lair in self.lairs.items():
            if fold_name(name) not in lasting:
                (x, y), (east, north) = self.at[lair.town], lair.offset
                self.at[name] = x + east, y + north

    def spelled(self, name: str) -> str:
        return self._spelling.setdefault(fold_name(name), name)


def positions(game: Game) -> dict[str, tuple[float, float]]:
    return _Atlas(game, None).at


def fix_positions(game: Game, charted: ChartedRoute) -> None:
    """Store where the routes' ends lie, once a route is charted. They move only if that route cannot be drawn."""
    atlas, others = _Atlas(game, None), [route for route in game.all(ChartedRoute).values() if route.id != charted.id]
    links = [Link(atlas.spelled(r.ends[0]), atlas.spelled(r.ends[1]), r.distance) for r in (*others, charted)]
    movable = any(not (town := atlas.towns.get(end)) or not town.position for end in links[-1][:2])
    if movable and not last_fits(atlas.at, links):
        game.put(Positions())
        atlas = _Atlas(game, None)
    game.put(Positions(at={fold_name(end): atlas.at[end] for link in links for end in link[:2]}))


def _livery(game: Game, company: Company) -> Livery:
    return next(iter(ask(game, WhatIsFlown(company))), Livery(None, None))


def _halls(game: Game) -> Iterator[Hall]:
    for company in game.companies(Company):
        arms, place = _livery(game, company)
        if place:
            yield Hall(company=company.name, place=place.name, arms=arms)


def _banner(game: Game, atlas: _Atlas, company: Company, *, own: bool) -> Banner:
    arms = _livery(game, company).arms
    if not (journey := game.all(Journey).get(company.id)):
        return Banner(name=company.name, place=atlas.spelled(place_of(game, company)), own=own, arms=arms)
    (leg, *_), behind = journey.ahead
    share = min(1, max(0, behind / max(1, leg.distance)))
    return Banner(
        name=company.name,
        place=atlas.spelled(leg.start),
        towards=atlas.spelled(leg.end),
        share=share,
        own=own,
        arms=arms,
    )


def _sheets(atlas: _Atlas, centre: str, wanted: Iterable[str]) -> Iterator[set[str]]:
    """Yield the places of each sheet of the map, for as many as can be read, until every place has been on one.

    The first has what matters to the reader and then the nearest. Each other lies around the nearest that is left.
    """

    def around(middle: str) -> list[str]:
        return sorted(atlas.at, key=lambda name: dist(atlas.at[name], atlas.at[middle]))

    nearest = around(centre)
    # A whole region is shown, though a few sites then crowd it.
    whole = [*atlas.towns, *atlas.lairs] if len(atlas.towns) + len(atlas.lairs) <= pictures.READABLE_PLACES else []
    first = list(dict.fromkeys([centre, *wanted]))
    room = pictures.READABLE_PLACES + sum(name not in atlas.towns for name in first)
    yield (seen := set(list(dict.fromkeys([*first, *whole, *nearest]))[:room]))
    for name in nearest:
        if name not in seen:
            yield (sheet := set(list(dict.fromkeys([name, *around(name)]))[: pictures.READABLE_PLACES]))
            seen = seen | sheet


def _force_name(game: Game, force_id: int | None, audience: str) -> str:
    force = game.all(Force).get(force_id or 0)
    return force.name if force and audience == GMS else ""


def picture(game: Game, reader: Company | None, audience: str, centre: str | None = None) -> RegionMap:
    """Describe the map's first sheet, around a reader or a `centre`. Only the GMs' has forces and unfound lairs."""
    return _draw(game, reader, audience, 0, centre)[0]


def _draw(
    game: Game, reader: Company | None, audience: str, sheet: int, centre: str | None = None
) -> tuple[RegionMap, bool]:
    """Draw a sheet of the map, or its last if there are not so many. Also return whether another follows."""
    atlas = _Atlas(game, reader, ask(game, WhereAreLairs(for_gms=audience == GMS)))
    menaced = {route for lair in atlas.lairs.values() for route in lair.routes}
    terrains, sizes = game.rules(Travel).terrains, game.rules(Recruiting).sizes
    banners = [_banner(game, atlas, company, own=company == reader) for company in game.companies(Company)]
    own, job = next((banner for banner in banners if banner.own), None), held_by(game, reader.id) if reader else None
    journey = game.all(Journey).get(reader.id) if reader else None
    ahead = journey.ahead[0] if journey else ()
    contract = contract_of(game, reader.id) if reader else None
    site = atlas.spelled(goal_of(game, contract)) if contract else None
    wanted = [*([site] if site else []), *(atlas.spelled(leg.end) for leg in ahead[:LEGS_AHEAD])]
    war, holds = next(iter(ask(game, WhoHoldsWhat())), (None, dict[int, int]()))
    wanted += [war.front] if war and war.front in atlas.towns else []
    sheets = _sheets(atlas, own.place if own else centre if centre in atlas.towns else next(iter(atlas.towns)), wanted)
    *_, shown = islice(sheets, 1 + max(0, sheet))
    ladder = sorted(set(sizes.values()))
    marched = {routes.between(leg.start, leg.end): atlas.spelled(leg.start) for leg in ahead}

    def place(name: str) -> Place:
        x, y = atlas.at[name]
        if not (town := atlas.towns.get(name)):
            if (lair := atlas.lairs.get(name)) and lair.holder:
                return Place(name=name, x=x, y=y, kind="lair" if lair.found else "unfound lair")
            return Place(name=name, x=x, y=y, kind="site")
        rank = round(ladder.index(sizes[town.size]) * (RANKS - 1) / max(1, len(ladder) - 1))
        return Place(name=name, x=x, y=y, rank=rank, size=town.size, side=holds.get(town.id))

    def way(leg: Leg) -> pictures.Way:
        route = game.all(ChartedRoute).get(leg.route or 0)
        backwards = marched.get(routes.between(leg.start, leg.end)) == leg.end
        return pictures.Way(
            ends=(leg.end, leg.start) if backwards else (leg.start, leg.end),
            distance=leg.distance,
            terrain=min(GRADES - 1, terrains.index(leg.terrain or game.rules(Travel).usual_terrain)),
            road=bool(leg.road),
            danger=leg.danger,
            menaced=leg.route in menaced,
            force=_force_name(game, route.force if route else None, audience),
            journey=routes.between(leg.start, leg.end) in marched,
        )

    drawn = RegionMap(
        title=game.charter.name,
        caption=game.calendar.day(game.minute),
        audience=audience,
        places=tuple(place(name) for name in atlas.at if name in shown),
        ways=tuple(way(leg) for leg in atlas.legs if {leg.start, leg.end} <= shown)[: pictures.MOST_WAYS],
        companies=tuple(banner for banner in banners if {banner.place, banner.towards or banner.place} <= shown),
        halls=tuple(hall for hall in _halls(game) if hall.place in shown),
        job=JobSite(name=job.name, place=site, force=_force_name(game, job.opposition.force, audience))
        if job and site and site in shown
        else None,
        war=war,
        terrains=tuple([*terrains, *[""] * GRADES][:GRADES]),
        unit="rôst",
    )
    return drawn, next(sheets, None) is not None


def _forces(game: Game) -> Iterator[str]:
    for route in game.all(ChartedRoute).values():
        if force := journeys.force_on(game, route.leg):
            yield f"{bold(force.name)} between {route.ends[0]} and {route.ends[1]}"
    for job in game.all(Job).values():
        if force := game.all(Force).get(job.opposition.force or 0):
            yield f"{bold(force.name)} at {site_of(game, job)}, for “{job.name}”"


def _ways(game: Game, drawn: RegionMap, reader: Company | None) -> Sequence[str]:
    """List the ways from where the reader's company stands, or all that are drawn for a reader with none."""
    if reader:
        return [
            f"{bold(step.destination)} {describe_leg(step.legs[0].but(distance=step.distance))}"
            for step in routes.first_steps(game, reader)
        ]
    known = routes.known_legs(game, None)
    legs = (known.get(routes.between(*way.ends)) for way in drawn.ways)
    return [f"{bold(f'{leg.start} – {leg.end}')} {describe_leg(leg)}" for leg in legs if leg]


def _lairs(game: Game, drawn: RegionMap, *, found: bool) -> Iterator[str]:
    names = {place.name for place in drawn.places}
    for lair in ask(game, WhereAreLairs(for_gms=not found)):
        if lair.holder and lair.found == found and lair.name in names:
            yield f"{bold(lair.name)}, near {lair.town}: {lair.holder}"


def card(game: Game, sheet: int) -> tuple[Report, bool]:
    """Show a sheet of the map, and return whether another follows."""
    reader = game.current_company(Company)
    drawn, has_more = _draw(game, reader, GMS if game.gm else company_only(reader.id) if reader else EVERYONE, sheet)
    extent = f"It shows {counted(len(drawn.places), 'place')} {'further off' if sheet else 'near you'}."
    free = reader and reader.battle is None and not reader.quarters and not is_marching(game, reader)
    advice = f"{command('gm route')} charts one." if game.gm else "A GM charts them, and each journey adds its own."
    told = view(
        f"Map: {game.charter.name}",
        extent if sheet or has_more else None,
        None if drawn.ways else f"No way is known yet. {advice}",
        *(drawn.war.told(drawn.places) if drawn.war else ()),
        *map(str, (*drawn.companies, *drawn.halls)),
        f"Your job, “{drawn.job.name}”, is at {bold(drawn.job.place)}." if drawn.job else None,
        part(
            *_ways(game, drawn, None if sheet else reader), heading="Ways from here" if reader and not sheet else "Ways"
        ),
        part(*_lairs(game, drawn, found=True), heading="Lairs"),
        part(*_lairs(game, drawn, found=False), heading="Unfound lairs", audience=GMS) if game.gm else None,
        part(dotted(*(f"#{n} {place.name}" for n, place in enumerate(drawn.places, 1))), heading="Places"),
        part(*_forces(game), heading="Hidden forces", audience=GMS) if game.gm else None,
        choices=[marching.march_menu(game, reader) if reader and free else None],
    )
    return told.but(pictures=(drawn,)), has_more

"""Founding bands: where each lair lies, and who takes one that stands empty."""

import cmath
from collections import Counter
from collections.abc import Iterator
from math import tau

from bot.rules.game import Game
from bot.rules.text import fold_name
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.lots import draw, happens
from bot.rulesets.middenhjem.questions import LairMark, WhereAreLairs
from bot.rulesets.middenhjem.records.bands import Annals, Band, Lair, Site
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import ChartedRoute, Settlement
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.travel import atlas, routes
from bot.rulesets.middenhjem.world import bands
from bot.rulesets.middenhjem.world.band_tables import Bands
from bot.rulesets.middenhjem.world.notice_rows import Notices
from bot.rulesets.middenhjem.world.region import off_line

BEARINGS = 16  # that are tried for a lair


def names_in_use(game: Game) -> set[str]:
    """The folded names of all places, which a new lair cannot have."""
    jobs = (job.site for job in game.all(Job).values() if job.site)
    lairs = (band.lair.name for band in game.all(Band).values())
    return set(map(fold_name, (*routes.place_names(game), *jobs, *lairs, *(s.name for s in game.all(Site).values()))))


def make_lair(game: Game, name: str, town: Settlement, ground: str) -> Lair:
    """Place a lair beside a settlement, as far from other places and from the ways as it can lie."""
    rules, at = game.rules(Bands), {place: complex(*xy) for place, xy in atlas.positions(game).items()}
    by_fold = {fold_name(place): spot for place, spot in at.items()}
    ways = {
        route.id: [by_fold[fold_name(end)] for end in route.ends]
        for route in game.all(ChartedRoute).values()
        if fold_name(town.name) in map(fold_name, route.ends)
    }
    lairs = ((game.get(Settlement, band.lair.settlement).name, band.lair.offset) for band in game.all(Band).values())
    here, distance = at[town.name], draw(game, rules.lair)
    others = [spot for spot in at.values() if spot != here]
    others += (at[place] + complex(*offset) for place, offset in lairs if place in at)

    def room(offset: complex) -> float:
        spot = here + offset
        gaps = [*(abs(spot - other) for other in others), *(2 * off_line(spot, *ends) for ends in ways.values())]
        return min(gaps, default=0)

    offset = max((cmath.rect(distance, tau * step / BEARINGS) for step in range(BEARINGS)), key=room)
    nearest = sorted(ways, key=lambda route: abs(here + offset - sum(ways[route]) / 2))
    return Lair(
        name=name,
        settlement=town.id,
        distance=distance,
        offset=(round(offset.real, 1), round(offset.imag, 1)),
        ground=ground,
        routes=tuple(nearest[: rules.left_alone.routes]),
    )


def found(game: Game, kind: str, lair: Lair, strength: int | None = None, leader: str | None = None) -> Band:
    """Make a band. Its first turn falls on a day of its own, so that the news of raids is spread out."""
    calendar = calendar_of(game)
    return game.new(
        Band,
        foe=kind,
        leader=leader or bands.leader_name(game, kind),
        lair=lair,
        strength=strength or max(draw(game, game.rules(Bands).strength), bands.worthy_strength(game)),
        turn=calendar.after(draw(game, (1, calendar.delukes_per_uke)), game.minute),
    )


def populate(game: Game) -> list[Band]:
    """Found bands until the region has its share of lairs, or the kinds that have a lair of their own run out."""
    towns = game.settlements(Settlement)
    wanted = round(len(towns) * game.rules(Bands).per_settlement) - len(game.all(Band))
    if not settings_of(game).bands or wanted <= 0:
        return []
    taken, founded = names_in_use(game), list[Band]()
    rows = game.rules(Notices).first_lairs()
    kinds = [k for k, row in rows.items() if bands.is_at_large(game, k) and fold_name(row.site or "") not in taken]
    while kinds and len(founded) < wanted:
        kind = kinds.pop(game.dice.pick(range(len(kinds))))
        lairs = Counter(band.lair.settlement for band in game.all(Band).values())
        fewest = min(lairs[town.id] for town in towns)
        town = game.dice.pick([town for town in towns if lairs[town.id] == fewest])
        founded.append(found(game, kind, make_lair(game, rows[kind].site or kind, town, rows[kind].ground)))
    return founded


def forget(game: Game, band: Band) -> None:
    """Put a band away, with its notices and all that it remembers."""
    for feud in bands.feuds_of(game, band):
        game.drop(feud)
    if not band.destroyed:
        bands.withdraw_notices(game, band)
    game.retire(band)


def take_over(game: Game, old: Band) -> None:
    """Roll for a successor in an empty lair. A kind that has fallen comes again only when all others are used up."""
    rules, lair_kinds = game.rules(Bands), game.rules(Notices).first_lairs()
    if not happens(game, rules.successor):
        return
    present = {band.foe for band in game.all(Band).values()}
    fresh = [kind for kind in lair_kinds if kind not in present and bands.is_at_large(game, kind)]
    again = [kind for kind in game.one(Annals).fallen if kind in lair_kinds and kind not in (*present, *rules.unique)]
    if kinds := fresh or again[:1]:
        forget(game, old)
        band = found(game, game.dice.pick(kinds), old.lair)
        game.tell(bands.BAND, None, bands.news(game, band, rules.news.arrivals))


def where_are_lairs(game: Game, question: WhereAreLairs) -> Iterator[LairMark]:
    for band in game.all(Band).values() if settings_of(game).bands else ():
        if (lair := band.lair).found or question.for_gms:
            menaced = lair.routes if bands.menace_of(game, band) else ()
            holder = "" if band.destroyed else band.foe
            yield LairMark(lair.name, bands.town_of(game, band), lair.offset, lair.found, holder, menaced)

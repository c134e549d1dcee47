"""Which job the world posts next: a row of the table, the foe that it is against, and its site."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from bot.rules import limits
from bot.rules.game import Game
from bot.rules.text import clip, fold_name
from bot.rulesets.middenhjem.facts import JobEnded
from bot.rulesets.middenhjem.lots import draw
from bot.rulesets.middenhjem.records.bands import Annals, Band, RecentJobs, Site
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.travel import routes
from bot.rulesets.middenhjem.world import bands
from bot.rulesets.middenhjem.world.notice_rows import NoticeRow, Notices, filled
from bot.rulesets.middenhjem.world.tables import World

RECENT = 16  # jobs of each company, that the world avoids posting again


class Task(NamedTuple):
    """A row of the table, with its blanks decided."""

    name: str
    row: NoticeRow
    foe: str
    site: str | None = None
    distance: int = 0
    ground: str = ""


def _sites(game: Game) -> dict[str, Site]:
    """Where each site lies, by its folded name. One whose settlement is off the map can be placed again."""
    towns = {town.id for town in game.settlements()}
    unrecorded = (
        Site(name=job.way.end, settlement=job.settlement, distance=max(1, job.way.distance))
        for job in game.all(Job).values()
        if job.way
    )
    return {fold_name(s.name): s for s in (*unrecorded, *game.all(Site).values()) if s.settlement in towns}


def _site_name(row: NoticeRow, place: Settlement) -> str:
    return clip(filled(row.site or "", town=place.name), limits.NAME)


def choose(game: Game, place: Settlement, threat: int | Fraction, *, escorts: bool) -> Task | None:
    """Pick a job for a settlement, against a near band if one can send such a party. A fresh row comes first."""
    table, annals, sites = game.rules(Notices), game.one(Annals), _sites(game)
    taken = {job.name for job in game.all(Job).values()}
    elsewhere = {name for name, site in sites.items() if site.settlement != place.id}
    elsewhere.update(map(fold_name, (*routes.place_names(game), *(b.lair.name for b in game.all(Band).values()))))
    near = [band.foe for band in bands.near(game, place.id, threat)]
    banded = table.first_lairs() if settings_of(game).bands else {}
    anyone = near or bands.strays(game)

    def fits(name: str, row: NoticeRow) -> bool:
        if (row.once or row.lair) and (name in annals.deeds or name in taken):
            return False
        if fold_name(_site_name(row, place)) in elsewhere if row.site else not escorts:
            return False
        if not row.foe:
            return bool(anyone) and not row.lair
        if row.foe in near:
            return not row.is_lair
        return (row.foe not in banded or not (near or row.is_lair)) and bands.is_at_large(game, row.foe)

    if not (names := [name for name, row in table.jobs.items() if fits(name, row)]):
        return None
    lately = Counter(name for recent in game.all(RecentJobs).values() for name in recent.latest)
    staleness = {name: 2 * lately[name] + (name in taken) for name in names}  # doing a job dulls it more than seeing it
    least = min(staleness[name] for name in names)
    name = game.dice.pick([name for name in names if staleness[name] == least])
    row = table.jobs[name]
    task = Task(name, row, row.foe or game.dice.pick(anyone), ground=row.ground)
    if not row.site:
        return task
    site = sites.get(fold_name(site_name := _site_name(row, place)))
    if not (site and site.id):
        distance = site.distance if site else draw(game, game.rules(World).jobs.site)
        site = game.new(Site, name=site_name, settlement=place.id, distance=distance)
    return task._replace(site=site.name, distance=site.distance)


def lair_hunt(game: Game, band: Band) -> Task | None:
    """The hunt for a band's lair: its kind's own if it lives where that says, or else one that suits any band."""
    rows, lair, done = game.rules(Notices).jobs, band.lair, game.one(Annals).deeds
    own = [
        n for n, row in rows.items() if row.is_lair and (row.foe, row.site) == (band.foe, lair.name) and n not in done
    ]
    if not (names := own or [name for name, row in rows.items() if row.is_lair and not row.foe]):
        return None
    name = names[band.id % len(names)]
    return Task(name, rows[name], band.foe, lair.name, lair.distance, lair.ground)


def job_ended(game: Game, fact: JobEnded) -> None:
    """Remember a job of the world's for a while, and a deed that can be done only once for good."""
    name, annals, company = fact.job.name, game.one(Annals), fact.contract.company
    if not fact.job.opposition.band or not (row := game.rules(Notices).jobs.get(name)):
        return
    band = bands.band_of(game, fact.job.opposition.band)
    if band and fact.result == "done" and bands.is_lair_hunt(band, fact.job):  # a GM has said so, with no battle
        bands.destroy(game, band, company)
        annals = game.one(Annals)
    recent = game.all(RecentJobs).get(company) or RecentJobs(id=company, company=company)
    game.put(recent.but(latest=(*recent.latest, name)[-RECENT:]))
    if fact.result == "done" and (row.once or (row.lair and row.foe)) and name not in annals.deeds:
        game.put(annals.but(deeds=(*annals.deeds, name)))

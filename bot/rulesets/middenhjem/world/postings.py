"""The jobs that the world makes: for its boards as time passes, and for a search."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil
from typing import Self

from pydantic import Field, model_validator

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Name, Note
from bot.rules.tables import Chapter
from bot.rules.text import fold_name
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.records.jobs import Job, Notice, Task
from bot.rulesets.middenhjem.records.places import ChartedRoute, Leg, Settlement
from bot.rulesets.middenhjem.roster.recruiting import Names
from bot.rulesets.middenhjem.travel import routes
from bot.rulesets.middenhjem.travel.pace import CIVILIANS, Travel
from bot.rulesets.middenhjem.troop_types import Troops, force_strength
from bot.rulesets.middenhjem.whereabouts import is_living
from bot.rulesets.middenhjem.world import foes
from bot.rulesets.middenhjem.world.foes import Foes
from bot.rulesets.middenhjem.world.tables import World, draw, happens, lacking

MOST_NOTICES = 200  # on all boards together


class Errand(Frozen):
    task: Task
    foe: Name
    site: Name | None = None
    ground: Name
    text: Note

    @model_validator(mode="after")
    def _has_somewhere_to_go(self) -> Self:
        if (self.task == "escort") == bool(self.site):
            raise ValueError("a hunt or a guard needs a site, and an escort has none")
        return self


class Notices(Chapter):
    file = "notices"
    is_later = True

    jobs: dict[Name, Errand] = Field(min_length=1)

    def problems(self, game: Game) -> Iterator[str]:
        troops = game.rules(Troops)
        units = [unit for job in game.all(Job).values() if job.notice for unit in job.notice.foe.units]
        yield from lacking("troop type", (unit.role for unit in units), troops.types)
        yield from lacking("training", (unit.training for unit in units), troops.training)
        yield from lacking("equipment", (unit.equipment for unit in units), troops.equipment)
        if is_living(game):
            yield from lacking("foe", (job.foe for job in self.jobs.values()), game.rules(Foes).foes)
            yield from lacking("ground", (job.ground for job in self.jobs.values()), troops.terrains)


def _delukes(game: Game, unit: str, leg: Leg) -> int:
    return ceil(leg.distance / game.rules(Travel).rate(unit, leg.terrain))


def _escort_ways(game: Game, place: Settlement) -> list[Leg]:
    """To the neighbours that civilians reach within the time that a job takes."""
    towns = {routes.between(place.name, town.name) for town in routes.neighbours(game, place)}
    legs = (route.leg for route in game.all(ChartedRoute).values() if routes.between(*route.ends) in towns)
    longest = game.rules(World).jobs.work[1]
    return [leg.leaving(place.name) for leg in legs if _delukes(game, CIVILIANS, leg) <= longest]


def _fresh(game: Game, errands: Iterable[str]) -> str | None:
    """One that no job has now, if there is one."""
    names, taken = list(errands), {job.name for job in game.all(Job).values()}
    return game.dice.pick([name for name in names if name not in taken] or names) if names else None


def make(game: Game, place: Settlement, threat: int | Fraction, patron: str | None = None) -> Job | None:
    """A job for a settlement's board. Without a patron, it gets the humblest who would give it."""
    world, errands, escorts = game.rules(World), game.rules(Notices).jobs, _escort_ways(game, place)
    rules, mapped = world.jobs, set(map(fold_name, routes.place_names(game)))
    name = _fresh(
        game, (n for n, row in errands.items() if (fold_name(row.site) not in mapped if row.site else escorts))
    )
    if name is None:
        return None
    errand = errands[name]
    band = foes.raise_band(game, errand.foe, threat)
    rumour = foes.rumour_of(game, band)
    rumoured = max(1, round(force_strength(game.rules(Troops), rumour)))
    if errand.site:
        way = Leg(
            start=place.name,
            end=errand.site,
            distance=draw(game, rules.site),
            terrain=rules.site_terrain,
            road=False,
            ground=errand.ground,
            danger=rules.site_danger,
            charted=True,
        )
        work, march = draw(game, rules.work), _delukes(game, rules.infantry, way)
    else:
        way = game.dice.pick(escorts)
        work, march = _delukes(game, CIVILIANS, way), 0
    attack = 0 if errand.task == "hunt" else draw(game, (1, work)) if happens(game, rules.attack) else None
    patron = patron or next(
        (title for title, row in world.patrons.items() if rumoured <= row.threat), list(world.patrons)[-1]
    )
    notice = Notice(
        task=errand.task,
        foe=band,
        rumour=rumour,
        threat=rumoured,
        way=way if errand.site else None,
        ground=errand.ground if errand.site else way.ground or errand.ground,
        march=march,
        attack=attack,
        civilians=0 if errand.site else draw(game, rules.civilians),
        rank=world.patrons[patron].rank if patron in world.patrons else 0,
    )
    return game.new(
        Job,
        name=name,
        text=errand.text,
        patron=f"{patron} {game.dice.pick(game.rules(Names).given)}",
        state="posted",
        settlement=place.id,
        site=way.end,
        distance=way.distance,
        delukes=work,
        fee=rules.fee * rumoured * (work + march + 1),
        deadline=calendar_of(game).after(draw(game, rules.hangs), game.minute),
        notice=notice,
    )


def restock(game: Game, *, fill: bool = False) -> None:
    """Each board with room may get a notice. A new world's are filled at once."""
    world = game.rules(World)
    posted = Counter(job.settlement for job in game.all(Job).values() if job.state == "posted" and job.notice)
    for place in game.settlements(Settlement):
        board = world.boards.get(place.size)
        for _ in range(board.notices - posted[place.id] if board else 0):
            if board and posted.total() < MOST_NOTICES and (fill or happens(game, world.jobs.posting)):
                # The lower of two, so that most notices suit a small company, and a few would ruin it.
                make(game, place, min(draw(game, board.threat), draw(game, board.threat)))
                posted[place.id] += 1

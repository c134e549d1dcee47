"""What rumour says of the bands that the world sends."""

from collections.abc import Iterator

from bot.rules.game import Game
from bot.rules.text import indefinite, listed
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.battle.foes import Foes, units_of
from bot.rulesets.middenhjem.lots import draw
from bot.rulesets.middenhjem.questions import RumourSought, WhatIsSaid
from bot.rulesets.middenhjem.records.battle import Force
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.world.tables import World

ARCHERS = "Fire"  # their class


def rumour_of(game: Game, band: Force) -> Force:
    """Make the rumour of a band. It has the right kinds of troop, but may be wrong in number and about the leader."""
    world, foe = game.rules(World), game.rules(Foes).foes[band.name]
    slack = band.size * world.jobs.rumour_error // 100
    sizes = range(band.size - slack, band.size + slack + 1)
    alike = [units for size in sizes if len(units := units_of(game, foe, size)) == len(band.units)]
    return band.but(units=alike[draw(game, (1, len(alike))) - 1], tactics=world.leader(band.tactics)[0])


def hearsay(game: Game, question: RumourSought) -> Iterator[Force]:
    """Make the rumour of a GM's force. It gives away no name, hero or temper, and may be wrong in number."""
    world, force = game.rules(World), question.force
    slack = world.jobs.rumour_error
    percent = draw(game, (100 - slack, 100 + slack))
    units = tuple(
        unit.but(count=max(1, round(unit.count * percent / 100)), hero=None, leader=False, reputation=False)
        for unit in force.units
    )
    skill = world.leader(force.tactics)[0]
    yield Force(name=force.seen_as, seen_as=force.seen_as, tactics=skill, analysis=skill, leadership=skill, units=units)


def what_is_said(game: Game, question: WhatIsSaid) -> Iterator[str]:
    """Describe a rumoured band: its kind, its number, its notable troops and its leader."""
    rumour = question.rumour
    types = game.rules(Troops).types
    classes = {name for unit in rumour.units for name in types[unit.role].classes}
    kinds = (("archers", ARCHERS), ("riders", game.rules(BattleRules).mounted_class))
    notable = listed(word for word, name in kinds if name in classes)
    leader = game.rules(World).leader(rumour.tactics)[1]
    number = "just one of the" if rumour.size == 1 else f"about {rumour.size:,}"
    yield (
        f"{rumour.name}: {number} {rumour.units[0].race}{f', with {notable}' if notable else ''}, "
        f"under {indefinite(leader)} leader"
    )

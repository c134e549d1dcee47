"""The table of foes, and making a band of one kind."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from itertools import cycle, islice

from pydantic import Field

from bot.rules.frozen import Frozen
from bot.rules.game import Game
from bot.rules.records import Name
from bot.rules.tables import Chapter, Count, Table
from bot.rules.text import bold, dotted, listed, sentence
from bot.rulesets.middenhjem.battle.field.tempers import Commanders
from bot.rulesets.middenhjem.lots import Span, draw
from bot.rulesets.middenhjem.records.battle import Force, Unit
from bot.rulesets.middenhjem.roster.recruiting import bynamed
from bot.rulesets.middenhjem.settings import lacking, settings_of
from bot.rulesets.middenhjem.troop_types import Troops, troop_strength

MOST_FIGHTERS = 500


class Foe(Frozen):
    race: Name
    temper: Name
    tactics: Span
    troops: tuple[Name, ...] = Field(min_length=1, max_length=20)
    training: Name | None = None
    equipment: Name | None = None
    ht: Count | None = None
    hp: Count | None = None
    roams: bool = True


class Foes(Chapter):
    file = "foes"

    foes: dict[Name, Foe] = Field(min_length=1)

    def problems(self, game: Game) -> Iterator[str]:
        if settings_of(game).uses_the_world:
            yield from missing_rows(game, self.foes.values())

    def tables(self) -> Iterable[Table]:
        # Not their tempers, which a company must learn by its scouts.
        lines = (
            f"{bold(sentence(name))} {dotted(foe.race, listed(dict.fromkeys(foe.troops)))}"
            for name, foe in self.foes.items()
        )
        yield Table("Foes", ["Those whom a living world sends, and whom a GM can raise as a force.", *lines])


def missing_rows(game: Game, foes: Collection[Foe]) -> Iterator[str]:
    """Say what these foes need that house rules have taken out of the other tables."""
    troops = game.rules(Troops)
    yield from lacking("race", (foe.race for foe in foes), troops.races)
    yield from lacking("temper", (foe.temper for foe in foes), game.rules(Commanders).tempers)
    yield from lacking("troop type", (role for foe in foes for role in foe.troops), troops.types)
    yield from lacking("training", (foe.training for foe in foes), troops.training)
    yield from lacking("equipment", (foe.equipment for foe in foes), troops.equipment)


def _fighter(game: Game, foe: Foe, role: str) -> Unit:
    usual = game.rules(Troops).usual
    ht = foe.ht or usual.ht
    training, equipment = foe.training or usual.training, foe.equipment or usual.equipment
    return Unit(role=role, count=1, race=foe.race, training=training, equipment=equipment, ht=ht, hp=foe.hp or ht)


def units_of(game: Game, foe: Foe, size: int) -> tuple[Unit, ...]:
    counts = Counter(islice(cycle(foe.troops), size))
    return tuple(_fighter(game, foe, role).but(count=count) for role, count in counts.items())


def raise_band(game: Game, name: str, threat: int | Fraction) -> Force:
    """Make a band of this kind, as near to this TS as whole fighters come. It is not stored as a record."""
    return raise_force(game, name, game.rules(Foes).foes[name], threat).but(band=True)


def raise_force(game: Game, name: str, foe: Foe, threat: int | Fraction) -> Force:
    """Make a force of this TS from a row such as the table of foes has."""
    troops = game.rules(Troops)
    strengths = [troop_strength(troops, _fighter(game, foe, role)) for role in foe.troops]
    size, ts = 0, Fraction(0)
    for more in islice(cycle(strengths), MOST_FIGHTERS):
        if size and ts + more / 2 > threat:
            break
        size, ts = size + 1, ts + more
    skill = draw(game, foe.tactics)
    units = units_of(game, foe, size)
    return Force(
        name=name,
        seen_as=name,
        tactics=skill,
        analysis=skill,
        leadership=skill,
        units=units,
        temper=foe.temper,
    )


def with_leader(game: Game, force: Force, name: str | None = None) -> Force:
    """Make one of a force's first unit its leader, with a Reputation. With no name, one is drawn."""
    first, *others = force.units
    leader = first.but(count=1, hero=name or bynamed(game), reputation=True, leader=True)
    rest = [first.but(count=first.count - 1)] if first.count > 1 else []
    return force.but(units=(leader, *rest, *others))

"""Who stands in a side's line. A company's mercs and a force's fighters are seen here as the same thing."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from itertools import count, islice
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.report import GMS, company_only
from bot.rules.text import figure, fold_name
from bot.rulesets.middenhjem.battle.field.hero_tables import Heroes
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.health.wounds import can_fight
from bot.rulesets.middenhjem.records.battle import Battle, Force, Orders, Side, Unit
from bot.rulesets.middenhjem.records.company import Company, Health, Merc
from bot.rulesets.middenhjem.rolls import Talent, best
from bot.rulesets.middenhjem.troop_types import Troops, troop_strength

ON_FOOT, MOUNTED = MOBILITY = "on foot", "mounted"
UNHURT = Health()


class Arms(NamedTuple):
    """The fields that soldiers of one kind share, in the same order as in `Soldier`."""

    role: str
    race: str
    ts: Fraction
    classes: frozenset[str]
    neutralises: tuple[str, ...]
    features: tuple[str, ...]
    mobility: str


class Soldier(NamedTuple):
    id: int  # a merc's, or the place in a force
    name: str
    known_as: str  # to the enemy
    role: str
    race: str
    ts: Fraction  # before light and Risk
    classes: frozenset[str]
    neutralises: tuple[str, ...]
    features: tuple[str, ...]
    mobility: str
    ht: int
    hp: int
    health: Health = UNHURT
    upright: bool = True
    fights: bool = True  # is fit to, or was earlier in this battle
    hero: Unit | None = None  # for one of a force's heroes

    @property
    def hp_line(self) -> str:
        return f"{figure(self.hp - self.health.lost)}/{self.hp} HP"


def line_of(game: Game, side: Side) -> list[Soldier]:
    """A side's soldiers: those who stand, and those who have fallen in this battle."""
    if side.force:
        return list(_force_line(game, side, side.force))
    assert side.company
    return list(_company_line(game, side, side.company))


def _company_line(game: Game, side: Side, company_id: int) -> Iterator[Soldier]:
    counted = set(side.fighters)
    arms_by_kind: dict[object, Arms] = {}
    everyone = game.all(Merc)
    for number in sorted(counted.union(merc.id for merc in game.serving(company_id, Merc) if merc.able)):
        if not (merc := everyone.get(number)):
            continue
        able = merc.able
        kind = merc.role, merc.race, merc.training, merc.equipment, merc.classes, merc.features, merc.mounted
        if kind not in arms_by_kind:
            arms_by_kind[kind] = arms_of(game, merc)
        arms, fights = arms_by_kind[kind], merc.id in counted or can_fight(merc)
        if not fights:
            arms = arms._replace(ts=Fraction(0))
        yield Soldier(merc.id, merc.name, merc.name, *arms, merc.ht, merc.hp, merc.health, able, fights)


def _force_line(game: Game, side: Side, force: Force) -> Iterator[Soldier]:
    fallen, places = set(side.fallen), count(1)
    numbers: Counter[str] = Counter()
    for unit in _in_ranks(force):
        arms = arms_of(game, unit)
        for place in islice(places, unit.count):
            if unit.hero and unit.reputation:
                known_as = unit.hero
            else:
                numbers[unit.role] += 1
                known_as = f"{unit.role} {numbers[unit.role]}"
            health = side.wounds.get(place, UNHURT)
            name, stands, hero = unit.hero or known_as, place not in fallen, unit if unit.hero else None
            yield Soldier(place, name, known_as, *arms, unit.ht, unit.hp, health, stands, hero=hero)


def _in_ranks(force: Force) -> list[Unit]:
    """A force's units sorted by role, so that an unknown hero's number does not give them away."""
    return sorted(force.units, key=lambda unit: unit.role)


def without_fallen(force: Force, fallen: Collection[int]) -> Force:
    down, places, units = set(fallen), count(1), []
    for unit in _in_ranks(force):
        if left := sum(place not in down for place in islice(places, unit.count)):
            units.append(unit.but(count=left))
    return force.but(units=tuple(units))


def arms_of(game: Game, who: Merc | Unit) -> Arms:
    troops = game.rules(Troops)
    troop = troops.types.get(who.role) if who.training else None
    classes = frozenset((*who.classes, *(troop.classes if troop else ())))
    rides = game.rules(BattleRules).mounted_class in classes or (isinstance(who, Merc) and who.mounted)
    return Arms(
        role=who.role,
        race=who.race,
        ts=troop_strength(troops, who),
        classes=classes,
        neutralises=troop.neutralises if troop else (),
        features=who.features,
        mobility=MOUNTED if rides else ON_FOOT,
    )


def upright(game: Game, side: Side) -> list[Soldier]:
    return [soldier for soldier in line_of(game, side) if soldier.upright]


def anyone_upright(game: Game, side: Side) -> bool:
    if side.force:
        return len(side.fallen) < side.force.size
    assert side.company
    return any(merc.able for merc in game.serving(side.company, Merc))


def mustered(game: Game, side: Side) -> tuple[int, ...]:
    """The ids of a company's mercs whose TS counts, with any whom a GM has enlisted in mid-battle."""
    return tuple(soldier.id for soldier in line_of(game, side) if soldier.fights) if side.company else ()


def risk_sum(orders: Orders, line: Iterable[Soldier]) -> int:
    return sum(orders.risks.get(soldier.id, 0) for soldier in line if soldier.upright)


def risks_taken(rules: BattleRules, side: Side, orders: Orders, line: Iterable[Soldier]) -> dict[int, int]:
    """The Risk that each standing soldier really takes. It is as ordered, except that shirkers hang back."""
    taken = {soldier.id: orders.risks.get(soldier.id, 0) for soldier in line if soldier.upright}
    for shirker in taken.keys() & side.shirkers:
        taken[shirker] = max(-rules.risk.most, min(rules.risk.shirking, taken[shirker] - 1))
    return taken


def fallen_leader(side: Side) -> Unit | None:
    """The leader of a force, if they have fallen in this battle."""
    place = 0
    for unit in _in_ranks(side.force) if side.force and side.fallen else ():
        place += unit.count
        if unit.leader and place in side.fallen:
            return unit
    return None


def name_in_public(soldier: Soldier, side: Side) -> str:
    """What a public card calls a soldier. A force's are nameless, since a number would tell of its size."""
    if side.force and not (soldier.hero and soldier.hero.reputation):
        return "an enemy"
    return soldier.name


def commander(game: Game, side: Side, skill: str) -> Talent:
    if force := side.force:
        tactics = force.tactics + (game.rules(Heroes).leaders.fallen if fallen_leader(side) else 0)
        levels = {"Tactics": tactics, "Intelligence Analysis": force.analysis, "Leadership": force.leadership}
        return Talent("", skill, levels[skill])
    assert side.company
    return best(game, game.get(Company, side.company), skill)


def public_name(game: Game, side: Side) -> str:
    return side.force.seen_as if side.force else true_name(game, side)


def names(game: Game, battle: Battle) -> list[str]:
    """The two sides' names for public cards. A force that is seen as the company it fights gets "(the enemy)"."""
    first, second = (public_name(game, side) for side in battle.sides)
    return [first, f"{second} (the enemy)" if fold_name(first) == fold_name(second) else second]


def true_name(game: Game, side: Side) -> str:
    """A side's real name. A force's is secret, so keep it off public cards."""
    if side.force:
        return side.force.name
    assert side.company
    return game.get(Company, side.company).name


def audience_of(side: Side) -> str:
    return company_only(side.company) if side.company else GMS

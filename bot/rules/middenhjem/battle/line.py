"""Who stands in a side's line. A company's mercs and a force's fighters are seen here as the same thing."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from bot.rules.game import Game
from bot.rules.middenhjem.battle.records import Force, Orders, Side, Unit
from bot.rules.middenhjem.battle.tables import BattleRules
from bot.rules.middenhjem.records import Company, Health, Merc
from bot.rules.middenhjem.rolls import Talent, best
from bot.rules.middenhjem.troops import Troops
from bot.rules.middenhjem.wounds import can_fight
from bot.rules.report import GMS, company_only

ON_FOOT, MOUNTED = MOBILITY = "on foot", "mounted"


@dataclass(frozen=True)
class Soldier:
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
    health: Health
    standing: bool
    fights: bool  # is fit to, or was earlier in this battle


def line_of(game: Game, side: Side) -> list[Soldier]:
    """Those standing, and those who fought and fell."""
    if side.force:
        return list(_force_line(game, side, side.force))
    assert side.company
    counted = set(side.fighters)
    return [
        _soldier(
            game, merc, merc.id, merc.name, merc.name, merc.health, merc.able, merc.id in counted or can_fight(merc)
        )
        for merc in game.of(Merc, side.company)
        if merc.able or merc.id in counted
    ]


def _force_line(game: Game, side: Side, force: Force) -> Iterator[Soldier]:
    fallen, unhurt = set(side.fallen), Health()
    numbers: Counter[str] = Counter()
    units = sorted(force.units, key=lambda unit: unit.role)  # so that no unknown hero stands apart from the ranks
    for place, unit in enumerate((one for one in units for _ in range(one.count)), 1):
        if unit.hero and unit.reputation:
            name = known_as = unit.hero
        else:
            numbers[unit.role] += 1
            known_as = f"{unit.role} {numbers[unit.role]}"
            name = unit.hero or known_as
        yield _soldier(game, unit, place, name, known_as, side.wounds.get(place, unhurt), place not in fallen, True)


def _soldier(
    game: Game, who: Merc | Unit, number: int, name: str, known_as: str, health: Health, standing: bool, fights: bool
) -> Soldier:
    troops = game.rules(Troops)
    troop = troops.types.get(who.role) if who.training else None
    classes = frozenset((*who.classes, *(troop.classes if troop else ())))
    rides = game.rules(BattleRules).mounted_class in classes or (isinstance(who, Merc) and who.mounted)
    return Soldier(
        id=number,
        name=name,
        known_as=known_as,
        role=who.role,
        race=who.race,
        ts=troop_strength(troops, who) if fights else Fraction(0),
        classes=classes,
        neutralises=troop.neutralises if troop else (),
        features=who.features,
        mobility=MOUNTED if rides else ON_FOOT,
        ht=who.ht,
        hp=who.hp,
        health=health,
        standing=standing,
        fights=fights,
    )


def troop_strength(troops: Troops, who: Merc | Unit) -> Fraction:
    if who.training is None or who.equipment is None:
        return Fraction(0)
    quality = 1 + troops.training[who.training].ts + troops.equipment[who.equipment].ts
    return troops.types[who.role].ts * max(quality, Fraction(0))


def standing(game: Game, side: Side) -> list[Soldier]:
    return [soldier for soldier in line_of(game, side) if soldier.standing]


def mustered(game: Game, side: Side) -> tuple[int, ...]:
    """A company's `fighters`, with any whom a GM has enlisted since."""
    return tuple(soldier.id for soldier in line_of(game, side) if soldier.fights) if side.company else ()


def risk_sum(orders: Orders, line: Iterable[Soldier]) -> int:
    return sum(orders.risks.get(soldier.id, 0) for soldier in line if soldier.standing)


def risks_taken(rules: BattleRules, side: Side, orders: Orders, line: Iterable[Soldier]) -> dict[int, int]:
    """The Risk of each who stands: as ordered, but for the shirkers."""
    taken = {soldier.id: orders.risks.get(soldier.id, 0) for soldier in line if soldier.standing}
    for shirker in taken.keys() & side.shirkers:
        taken[shirker] = max(-rules.risk.most, min(rules.risk.shirking, taken[shirker] - 1))
    return taken


def commander(game: Game, side: Side, skill: str) -> Talent:
    if force := side.force:
        levels = {"Tactics": force.tactics, "Intelligence Analysis": force.analysis, "Leadership": force.leadership}
        return Talent("", skill, levels[skill])
    assert side.company
    return best(game, game.get(Company, side.company), skill)


def public_name(game: Game, side: Side) -> str:
    return side.force.seen_as if side.force else true_name(game, side)


def true_name(game: Game, side: Side) -> str:
    """For the side's own audience only."""
    if side.force:
        return side.force.name
    assert side.company
    return game.get(Company, side.company).name


def audience_of(side: Side) -> str:
    return company_only(side.company) if side.company else GMS

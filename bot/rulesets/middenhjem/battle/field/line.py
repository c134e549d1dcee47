"""Who stands in a side's line. A company's mercs and a force's fighters are seen here as the same thing."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from itertools import count, islice
from typing import NamedTuple

from bot.rules import limits
from bot.rules.caching import until_changed
from bot.rules.game import Game
from bot.rules.report import GMS, any_of, company_only
from bot.rules.text import clip, figure, fold_name, user
from bot.rulesets.middenhjem.battle.field.hero_tables import Heroes
from bot.rulesets.middenhjem.battle.field.tables import BattleRules
from bot.rulesets.middenhjem.health.wounds import can_fight
from bot.rulesets.middenhjem.records.battle import Battle, Force, Orders, Side, Unit
from bot.rulesets.middenhjem.records.company import Company, Health, Merc
from bot.rulesets.middenhjem.rolls import Talent, best
from bot.rulesets.middenhjem.troop_types import Troops, troop_strength

ON_FOOT, MOUNTED = MOBILITY = "on foot", "mounted"
UNHURT = Health()
LEVY_IDS = 10**8  # a levy's soldiers are numbered from here, above any merc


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
    company: int | None = None  # a merc's

    @property
    def hp_line(self) -> str:
        return f"{figure(self.hp - self.health.lost)}/{self.hp} HP"


@until_changed
def line_of(game: Game, side: Side) -> list[Soldier]:
    """A side's soldiers: those who stand, and those who have fallen in this battle."""
    if side.force:
        return list(_force_line(game, side, side.force))
    return [*_mercs_in_line(game, side), *(_force_line(game, side, side.levy, LEVY_IDS) if side.levy else ())]


def _mercs_in_line(game: Game, side: Side) -> Iterator[Soldier]:
    counted = set(side.fighters)
    arms_by_kind: dict[object, Arms] = {}
    everyone, companies = game.all(Merc), side.companies
    for number in sorted(counted.union(merc.id for merc in able_mercs(game, side))):
        if not (merc := everyone.get(number)) or merc.company not in companies:
            continue
        able = merc.able
        kind = merc.role, merc.race, merc.training, merc.equipment, merc.classes, merc.features, merc.mounted
        if kind not in arms_by_kind:
            arms_by_kind[kind] = arms_of(game, merc)
        arms, fights = arms_by_kind[kind], merc.id in counted or can_fight(merc)
        if not fights:
            arms = arms._replace(ts=Fraction(0))
        yield Soldier(
            merc.id, merc.name, merc.name, *arms, merc.ht, merc.hp, merc.health, able, fights, None, merc.company
        )


def _force_line(game: Game, side: Side, force: Force, first: int = 1) -> Iterator[Soldier]:
    fallen, places = set(side.fallen), count(first)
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


def able_mercs(game: Game, side: Side) -> Iterator[Merc]:
    return (merc for company in side.companies for merc in game.serving(company, Merc) if merc.able)


def anyone_upright(game: Game, side: Side) -> bool:
    force = side.force or side.levy
    return bool(force and len(side.fallen) < force.size) or any(able_mercs(game, side))


def fielded(game: Game, company_id: int) -> Fraction:
    """The TS that a company would bring to a battle now, in good light."""
    return sum((soldier.ts for soldier in line_of(game, Side(company=company_id))), Fraction(0))


def mustered(game: Game, side: Side) -> tuple[int, ...]:
    """The ids of a side's mercs whose TS counts, with any whom a GM has enlisted in mid-battle."""
    return tuple(soldier.id for soldier in _mercs_in_line(game, side) if soldier.fights)


def risk_sum(orders: Orders, line: Iterable[Soldier]) -> int:
    return sum(orders.risks.get(soldier.id, 0) for soldier in line if soldier.upright)


def ordered_risks(side: Side, orders: Orders) -> dict[int, int]:
    """The Risk of these orders, with that which each ally has set for its own mercs."""
    return orders.risks | {merc: risk for risks in side.allied_risks.values() for merc, risk in risks.items()}


def risks_taken(rules: BattleRules, side: Side, orders: Orders, line: Iterable[Soldier]) -> dict[int, int]:
    """The Risk that each standing soldier really takes. It is as ordered, except that shirkers hang back."""
    ordered = ordered_risks(side, orders)
    taken = {soldier.id: ordered.get(soldier.id, 0) for soldier in line if soldier.upright}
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
    """The best on a side at a skill, whichever of its companies they belong to."""
    if side.force:
        penalty = game.rules(Heroes).leaders.fallen if skill == "Tactics" and fallen_leader(side) else 0
        return Talent("", skill, _skill_of(side.force, skill) + penalty)
    talents = [best(game, game.get(Company, company), skill) for company in side.companies]
    if side.allies:
        talents = [talent._replace(who=talent.who or user(talent.player or 0)) for talent in talents]
    if side.levy:
        talents.append(Talent("The levy", skill, _skill_of(side.levy, skill)))
    return max(talents, key=lambda talent: talent.level)


def _skill_of(force: Force, skill: str) -> int:
    return {"Tactics": force.tactics, "Intelligence Analysis": force.analysis, "Leadership": force.leadership}[skill]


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
    first, *others = members(game, side)
    if side.banner or not others:
        return side.banner or first
    both = f"{first} and {others[0]}"
    return both if len(others) == 1 and len(both) <= limits.NAME else clip(f"{first} and allies", limits.NAME)


def members(game: Game, side: Side) -> list[str]:
    """The names of a side's companies, and of its levy."""
    return [*(game.get(Company, one).name for one in side.companies), *([side.levy.seen_as] if side.levy else [])]


def audience_of(side: Side) -> str:
    """Who may see what a side sees. An entry or an event needs the audience of one contingent."""
    return any_of(map(company_only, side.companies)) or GMS

"""What a round does to those in the line: who is picked out, who is hurt, who shirks and who is rallied."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from bot.rules.dice import chance
from bot.rules.game import WORLD, Game
from bot.rules.report import Line, Roll, Term
from bot.rules.text import bold, dotted, figure, listed, sentence, signed
from bot.rulesets.middenhjem.battle.field.line import MOBILITY, Soldier, commander, risks_taken
from bot.rulesets.middenhjem.battle.field.tables import BattleRules, Damage
from bot.rulesets.middenhjem.health.wounds import Injury, Vitals, injure, shock
from bot.rulesets.middenhjem.loyalty import morale
from bot.rulesets.middenhjem.records.battle import Fall, Orders, Side
from bot.rulesets.middenhjem.records.company import Merc
from bot.rulesets.middenhjem.rolls import DICE, check, target_of


class Blow(NamedTuple):
    """A misfortune that a deed brings on someone, with no roll to escape it."""

    soldier: int
    grave: bool = False
    by: int | None = None  # the merc who struck


@dataclass
class Exposure:
    """What the round's deeds change in one side's misfortunes. Each field goes by a soldier's id."""

    blows: list[Blow] = field(default_factory=list)
    daring: dict[int, Term] = field(default_factory=dict)  # on the target of those who tried a deed
    shielded: set[int] = field(default_factory=set)
    taken_by: dict[int, Soldier] = field(default_factory=dict)  # who suffers this soldier's misfortune for them


@dataclass
class Toll:
    """What one round's misfortunes did to a side, with the lines that tell of it."""

    side: Side
    news: list[str] = field(default_factory=list)
    working: list[Line] = field(default_factory=list)
    hurt: dict[int, Soldier] = field(default_factory=dict)  # and still standing
    fell: dict[int, Soldier] = field(default_factory=dict)
    dead: set[int] = field(default_factory=set)
    felled_by: dict[int, int] = field(default_factory=dict)  # the merc whose deed it was
    struck_by: set[int] = field(default_factory=set)  # the mercs whose blows landed

    def falls(self, side: int, round: int) -> list[Fall]:
        """The falls that a battle remembers."""
        return [
            Fall(side=side, soldier=one.id, name=one.name, round=round, dead=one.id in self.dead, by=by)
            for one in self.fell.values()
            if (by := self.felled_by.get(one.id)) or one.hero or one.company
        ]


class Wounding:
    """Deals wounds to one side's soldiers, and keeps their toll."""

    def __init__(self, game: Game, side: Side, foe: str = "the enemy") -> None:
        self.toll = Toll(side)
        self._game = game
        self._foe = foe
        self._wounds = dict(side.wounds)
        self._shirkers = dict.fromkeys(side.shirkers)
        self._spirit = {company: morale(game, company) for company in side.companies}

    def harm(self, soldier: Soldier, damage: int, *, by: int | None = None, crippling: bool = False) -> None:
        """Wound a soldier. A force's fighter who is crippled is out of the battle."""
        game, toll = self._game, self.toll
        if not soldier.company:
            body = Vitals(game, soldier.name, soldier.ht, soldier.hp, self._wounds.get(soldier.id, soldier.health))
            shock(body, damage, crippling=crippling)
            working, effects, dead = body.working, body.effects, body.dead
            health = self._wounds[soldier.id] = body.health
            stands = health.conscious and not dead and not crippling
        else:
            merc, spirit = game.get(Merc, soldier.id), self._spirit[soldier.company]
            merc, working, effects, wavers = _wound(game, toll.side, merc, damage, spirit, self._foe)
            stands, health, dead = merc.able, merc.health, not merc.serving
            if wavers:
                self._shirkers[soldier.id] = None
                effects = [*effects, "shirks"]
        toll.working += working
        left = figure(soldier.hp - health.lost)
        news = f"{bold(soldier.name)} {listed([f'loses {damage} HP ({left}/{soldier.hp})', *effects])}"
        (toll.working if toll.side.levy and not soldier.company else toll.news).append(news)
        if by:
            toll.struck_by.add(by)
        if stands:
            toll.hurt[soldier.id] = soldier
            return
        toll.hurt.pop(soldier.id, None)
        toll.fell[soldier.id] = soldier
        if dead:
            toll.dead.add(soldier.id)
        if by:
            toll.felled_by[soldier.id] = by

    def finish(self) -> Toll:
        """The toll, with its side as the wounds leave it."""
        toll, side = self.toll, self.toll.side
        fell, hurt = ([one.id for one in some.values() if not one.company] for some in (toll.fell, toll.hurt))
        if side.levy and (fell or hurt):
            counts = dotted(hurt and f"{len(hurt):,} wounded", fell and f"{len(fell):,} fallen")
            toll.news.append(f"{bold(sentence(side.levy.seen_as))} {counts}")
        toll.side = side.but(
            wounds={number: health for number, health in self._wounds.items() if number not in toll.fell},
            fallen=(*side.fallen, *sorted(fell)),
            shirkers=tuple(shirker for shirker in self._shirkers if shirker not in toll.fell),
        )
        return toll


@lru_cache(maxsize=64)
def chance_of_misfortune(target: int) -> float:
    return chance(DICE, lambda total: total <= target)


def most_targets(rules: BattleRules, foes: int) -> int:
    return foes // (1 + rules.targets.others)


def attention(game: Game, orders: Orders, foes: Sequence[Soldier]) -> dict[int, Term]:
    """The modifiers that a side's targets put on its enemies' misfortune rolls. Targets over the limit are ignored."""
    if not orders.targets and not orders.target_classes:
        return {}
    rules, up = game.rules(BattleRules), {foe.id: foe for foe in foes if foe.upright}
    marked = [target for target in orders.targets if target in up]
    by_class = {mobility: [foe.id for foe in up.values() if foe.mobility == mobility] for mobility in MOBILITY}
    marked += [_draw(game, by_class[mobility]) for mobility in orders.target_classes if by_class[mobility]]
    terms = dict.fromkeys(marked[: most_targets(rules, len(up))], ("Targeted", rules.targets.marked))
    others = [foe for foe in up if foe not in terms]
    ignored = [_draw(game, others) for _ in range(len(terms) * rules.targets.others)]
    return terms | dict.fromkeys(ignored, ("Overlooked", rules.targets.ignored))


def _draw(game: Game, lots: list[int]) -> int:
    return lots.pop(game.dice.pick(range(len(lots))))


def suffer(
    game: Game,
    side: Side,
    line: Sequence[Soldier],
    casualties: int,
    watched: dict[int, Term],
    foe: str,
    deeds: Exposure,
) -> Toll:
    """Deal the blows of the round's deeds, and then roll misfortune for all who stand, by the side's casualties."""
    assert side.sealed
    rules, wounding = game.rules(BattleRules), Wounding(game, side, foe)
    luck, toll, standing = rules.misfortune, wounding.toll, {one.id: one for one in line if one.upright}
    for blow in deeds.blows:
        if blow.soldier not in toll.fell:
            soldier, harm = standing[blow.soldier], luck.grievous_damage if blow.grave else luck.damage
            wounding.harm(soldier, _damage(game, toll, harm, f"A blow to {soldier.name}"), by=blow.by)
    if (level := luck.target(casualties)) is None:
        return wounding.finish()
    base, risks = ("Misfortune", level), risks_taken(rules, side, side.sealed, line)
    despair = "Desperate", rules.desperate.misfortune * side.sealed.desperate
    for number, soldier in standing.items():
        victim = deeds.taken_by.get(number, soldier)
        if number in deeds.shielded or victim.id in toll.fell:
            continue
        terms = ("Risk", risks[number]), watched.get(number, ("", 0)), deeds.daring.get(number, ("", 0)), despair
        label = soldier.name if victim is soldier else f"{victim.name}, for {soldier.name}"
        if damage := _misfortune(game, toll, label, base, tuple(term for term in terms if term[1])):
            wounding.harm(victim, damage)
    return wounding.finish()


def _wound(game: Game, side: Side, merc: Merc, damage: int, spirit: list[Term], foe: str) -> Injury:
    """Wound a merc. A player's own character is left dying at worst, if their player has no hand in the round.

    That is so when no person is playing it, and under an ally's command unless the character tries a deed.
    """
    unattended = game.caller == WORLD or game.caller.company is not None
    led_by_another = merc.company != side.commanding and all(deed.merc != merc.id for deed in side.deeds)
    spared = (unattended or led_by_another) and merc.player is not None
    return injure(game, merc, damage, bonus=spirit, cause=f"falls in battle against {foe}", spared=spared)


def _misfortune(game: Game, toll: Toll, name: str, base: Term, terms: tuple[Term, ...]) -> int:
    """Roll one soldier's misfortune, and return the HP lost."""
    luck, target, dice = game.rules(BattleRules).misfortune, target_of(base, terms), game.dice.roll(DICE)
    struck, odds = sum(dice) <= target, chance_of_misfortune(target)
    verdict = "struck" if struck else "unharmed"
    toll.working.append(Roll(label=name, base=base, modifiers=terms, chance=odds, dice=dice, verdict=verdict))
    if not struck:
        return 0
    return _damage(game, toll, luck.grievous_damage if sum(dice) <= luck.grievous_roll else luck.damage)


def _damage(game: Game, toll: Toll, harm: Damage, label: str = "") -> int:
    faces = game.dice.roll(harm.dice)
    damage = max(1, sum(faces) + harm.plus)
    toll.working.append(Roll(label=label, dice=faces, verdict=f"{damage} HP on {harm}"))
    return damage


def rally(game: Game, toll: Toll) -> None:
    """Roll their own company's best Leadership against each shirker's Loyalty.

    A shirker comes back only if Leadership wins.
    """
    shirkers = [merc for number in toll.side.shirkers if (merc := game.get(Merc, number)).able]
    back = set()
    for merc in shirkers:
        leader = commander(game, toll.side.contingent(merc.company), "Leadership")
        urging = check(game, leader.base, label=f"Rallying {merc.name}")
        fear = check(game, ("Loyalty", merc.loyalty or 0), label=merc.name)
        toll.working += [one.roll.but(verdict=f"margin {signed(one.margin)}") for one in (urging, fear)]
        if urging.margin > fear.margin:
            back.add(merc.id)
    for heading, rallied in (("Rallied", True), ("Still shirking", False)):
        if named := [bold(merc.name) for merc in shirkers if (merc.id in back) == rallied]:
            toll.news.append(f"{heading}: {listed(named)}")
    toll.side = toll.side.but(shirkers=tuple(merc.id for merc in shirkers if merc.id not in back))
